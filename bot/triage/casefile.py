"""All that a moderator can see of one case."""

import re
from dataclasses import dataclass

from bot.casework import loading
from bot.casework.runtime import Runtime
from bot.conversation.case import NO_MESSAGE, Case, Role
from bot.conversation.offer import Offer
from bot.diagnosis.result import Diagnosis
from bot.dialogue import wording
from bot.locales import say
from bot.reading.report import Report
from bot.storage import deliveries, outbox
from bot.storage.deliveries import Delivery
from bot.storage.tables import OutboxRow
from bot.storage.transaction import Transaction
from bot.triage.access import Moderation
from bot.triage.stats import Action, action_log
from knowledge.writeup import Writeup

NEAREST = 3


@dataclass(frozen=True)
class Line:
    at: float
    role: Role
    name: str
    text: str
    """Markdown from the bot. From anyone else, plain text."""
    delivery: Delivery | None = None
    """For what the bot posted, in its own name or a moderator's."""
    offer: Offer | None = None


@dataclass(frozen=True)
class CaseFile:
    case: Case
    diagnosis: Diagnosis
    """As of now. Its matches and losers hold the reasoning, and its report the facts with their sources."""
    nearest: tuple[Writeup, ...]
    conversation: tuple[Line, ...]
    actions: tuple[Action, ...]
    link: str | None

    @property
    def overwritten(self) -> tuple[Offer, ...]:
        """The answers whose message has since been given another text."""
        shown = [line.offer for line in self.conversation]
        return tuple(offer for offer in self.case.offers if offer not in shown)


def open_file(moderation: Moderation, case_id: int) -> CaseFile:
    """The case with its conversation, its diagnosis as of now, and what moderators did."""
    case, diagnoser = moderation.case(case_id), moderation.diagnoser
    diagnosis = loading.diagnose(moderation.runtime, moderation.transaction, case)
    # Answers worked out from a fact table belong to one report, and cannot be sent as a card.
    nearest = {one.id: one.writeup for one in diagnosis.matches if one.id in diagnoser.writeups}
    if len(nearest) < NEAREST:
        nearest |= {one.id: one for one in diagnoser.search(case.diagnosis.headline, NEAREST)}
    return CaseFile(
        case,
        diagnosis,
        tuple(nearest.values())[:NEAREST],
        _conversation(moderation, case),
        tuple(action_log(moderation, case_id=case.id)),
        moderation.runtime.link(case),
    )


def _conversation(moderation: Moderation, case: Case) -> tuple[Line, ...]:
    sent = {delivery.key: delivery for delivery in deliveries.of_cases(moderation.session, [case.id])[case.id]}
    offers = {offer.outbox_key: offer for offer in case.offers}
    parts = {part.id: part for part in case.parts}
    lines = []
    for at, post in outbox.posts(moderation.session, OutboxRow.case_id == case.id):
        if part := parts.pop(NO_MESSAGE + post.id, None):  # a moderator's reply, which the bot posts
            lines.append(Line(at, part.role, part.person.name, part.whole, sent.get(post.id)))
        else:
            lines.append(Line(at, Role.BOT, "", post.reply.answer.markdown(), sent.get(post.id), offers.get(post.id)))
    written = [Line(part.at, part.role, part.person.name, part.whole) for part in parts.values()]
    return tuple(sorted([*written, *lines], key=lambda line: line.at))


def bug_report(moderation: Moderation, case_id: int) -> str:
    """The case as a report to file upstream."""
    return write_report(moderation.runtime, moderation.transaction, moderation.case(case_id))


def write_report(runtime: Runtime, transaction: Transaction, case: Case) -> str:
    """Markdown in the framework's template, from the redacted text, without the author's name."""
    templates, language = loading.report_templates(runtime, transaction.session, case.community), case.language
    report = loading.diagnose(runtime, transaction, case).report
    template = templates.get(report.project or "") or templates.get(report.framework or "", ())
    items = [(item.key, item.labels[language]) for item in template]
    if not items:
        items = [
            (key, wording.field_label(key, language)) for key in wording.SHOWN_FACTS if report.environment.get(key)
        ]
    if _ran_on_cpu(report) and all(key != "gpu" for key, _ in items):
        items.append(("gpu", wording.field_label("gpu", language)))
    if all(key != "log" for key, _ in items):
        items.append(("log", say("triage.report_log", language)))
    missing = say("triage.report_missing", language)
    return "\n\n".join(f"### {label}\n{_value(key, case, report) or missing}" for key, label in items) + "\n"


def _ran_on_cpu(report: Report) -> bool:
    return report.environment.get("has_gpu") == "false"


def _value(key: str, case: Case, report: Report) -> str:
    if key in ("log", "steps", "code"):
        return _block({"log": report.text, "steps": report.prose, "code": report.code}[key])
    if key in ("gpu", "cuda", "cudnn", "driver") and _ran_on_cpu(report) and not report.environment.get(key):
        return say("triage.report_cpu_only", case.language)
    value = case.diagnosis.headline if key == "title" else report.environment.get(key)
    return f"`{value.replace('`', chr(39))}`" if value else ""


def _block(text: str) -> str:
    """A fence longer than any inside it, so that the text is kept exactly and stays text."""
    ticks = "`" * max([3, *(len(run) + 1 for run in re.findall(r"`+", text))])
    return f"{ticks}\n{text.strip()}\n{ticks}" if text.strip() else ""
