"""Tells the moderators once when many people report the same error, with the versions that they share."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from sqlalchemy import func, select

from bot.clock import DAY, HOUR
from bot.conversation.case import Case
from bot.conversation.events import Place, digest
from bot.conversation.replies import Reply, Tone
from bot.dialogue import wording
from bot.dialogue.presentation import button
from bot.locales import say
from bot.markup import code, fence
from bot.replies.answer import Answer, Section
from bot.storage import cases, outbox
from bot.storage.communities import person_key
from bot.storage.tables import CaseRow, SurgeRow
from bot.storage.transaction import Transaction
from knowledge.writeup import Language

SURGE_PEOPLE = 3
NEW_ERROR_HOURS = 6
"""How long an error that was never seen before has to reach that many people."""
_CASES_COMPARED = 50
_VERSIONS_SHOWN = 6
_VERSION_FACTS = ("project_version", "framework_version", "python", "cuda", "cudnn", "driver")


def announce(transaction: Transaction, before: Case, case: Case, place: Place, language: Language) -> bool:
    """Posts the notice if the case starts a surge. Returns whether its error has been announced, now or before."""
    row = transaction.session.get(SurgeRow, (case.community, case.diagnosis.fingerprint))
    is_new_member = case.diagnosis.fingerprint != before.diagnosis.fingerprint
    if row is None and is_new_member and _is_surging(transaction, case):
        row = SurgeRow(community=case.community, fingerprint=case.diagnosis.fingerprint, announced_at=transaction.now)
        transaction.session.add(row)
        _post(transaction, case, row.announced_at, place, language)
    elif row and transaction.now - row.announced_at < DAY:
        # Versions often come later, in answer to the bot's questions. An edit notifies nobody.
        has_news = is_new_member or case.diagnosis.environment != before.diagnosis.environment
        if has_news and outbox.person_of(transaction, _key(case, row.announced_at)):
            _post(transaction, case, row.announced_at, place, language)
    return row is not None


def _is_surging(transaction: Transaction, case: Case) -> bool:
    """More people in an hour than in the day before, or an error that nobody had before these hours."""

    def people(start: float, end: float) -> int:
        same = (CaseRow.community == case.community, CaseRow.fingerprint == case.diagnosis.fingerprint)
        during = (CaseRow.opened_at > start, CaseRow.opened_at <= end)
        return transaction.session.scalar(select(func.count(CaseRow.author.distinct())).where(*same, *during)) or 0

    now, window = transaction.now, NEW_ERROR_HOURS * HOUR
    if people(now - window, now) < SURGE_PEOPLE:
        return False
    last_hour = people(now - HOUR, now)
    return not people(0, now - window) or last_hour >= max(SURGE_PEOPLE, people(now - HOUR - DAY, now - HOUR) + 1)


def _key(case: Case, announced_at: float) -> str:
    return digest("surge", case.community, case.diagnosis.fingerprint, announced_at)


def _post(transaction: Transaction, case: Case, announced_at: float, place: Place, language: Language) -> None:
    same = (CaseRow.community == case.community, CaseRow.fingerprint == case.diagnosis.fingerprint)
    since = CaseRow.opened_at > announced_at - NEW_ERROR_HOURS * HOUR
    group = cases.find(transaction.session, *same, since, limit=_CASES_COMPARED, lock=False)
    people = transaction.session.scalar(select(func.count(CaseRow.author.distinct())).where(*same, since))
    first = min([*group, case], key=lambda member: member.opened_at)
    span = wording.duration(transaction.now - first.opened_at, language)
    lines = [say("triage.alert_surge", language, people=people, span=span), fence(first.diagnosis.headline, 200)]
    if shared := _shared_versions(
        list({(member.place.platform, member.author.id): member for member in group}.values())
    ):
        versions = " · ".join(f"{wording.escape(name)} {code(version, 30)} ×{count}" for name, version, count in shared)
        lines.append(say("triage.alert_surge_versions", language, versions=versions))
    opener = button("triage.button_open_group", language, "surge", case.community, case.diagnosis.fingerprint)
    reply = Reply(Answer("", (Section("", "\n".join(lines)),)), ((opener,),), Tone.WARNING)
    outbox.put(transaction, _key(case, announced_at), place, reply, person_key(first.place.platform, first.author.id))


def _shared_versions(group: Sequence[Case]) -> list[tuple[str, str, int]]:
    """Each version that at least two people gave and nobody contradicts, with how many gave it."""
    given: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for case in group:
        for name, version in _versions(case).items():
            given[name][version.partition("+")[0]] += 1
    shared = [(name, *counts.most_common(1)[0]) for name, counts in given.items() if len(counts) == 1]
    return sorted((entry for entry in shared if entry[2] > 1), key=lambda entry: -entry[2])[:_VERSIONS_SHOWN]


def _versions(case: Case) -> dict[str, str]:
    facts = case.diagnosis.environment
    packages = {name.removeprefix("packages."): value for name, value in facts.items() if name.startswith("packages.")}
    # A framework's or project's version is usually also there under its package's name.
    named = {
        facts.get(name.removesuffix("_version"), name) if name.endswith("_version") else name: facts[name]
        for name in _VERSION_FACTS
        if name in facts and not (name.endswith("_version") and facts[name] in packages.values())
    }
    return packages | named
