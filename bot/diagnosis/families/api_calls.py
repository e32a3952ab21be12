"""A class member or a keyword argument that only some releases have.

These errors do not say which library the class or function is from, and users' own have the same names. So the
report has to show the library, and the user's version has to agree, before the answer is sure.
"""

import re
from collections.abc import Iterator

from bot.diagnosis.candidate import Candidate
from bot.diagnosis.families.api_skew import Skew, explain_skew, user_position
from bot.diagnosis.families.api_sources import keyword_successor, successor
from bot.diagnosis.families.cards import Translations
from bot.diagnosis.families.installed import installed
from bot.diagnosis.families.lookups import Lookup
from bot.diagnosis.history.dating import date_report
from bot.reading.report import Report
from knowledge.api_history import ApiHistory, Keyword, history_of, roots_with
from knowledge.history.catalog import Catalog

_CONSTRUCTORS = ("__init__", "init", "__new__")
_CALL = re.compile(r"\b([A-Z]\w{2,79}+)\(", re.ASCII)
_DECORATED_CALL = re.compile(r"\b(?:f|fn|func|function|init|wrapped)\(.*\*\*")
_TOO_MANY = re.compile(
    r"\b([A-Z]\w{0,79})\.(\w{1,80})\(\) takes (?:from \d+ to )?(\d{1,2}) positional arguments? but (\d{1,2}) "
)
_MOST_WRAPPED = 3
_MOST_UNSHOWN = 5
# Shorter names, such as Model, load or Trainer, are anybody's.
_DISTINCTIVE = re.compile(r"[A-Z]\w+[a-z][A-Z]\w+|[A-Z]{3,}[a-z]{3,}|[a-z]+_\w+_\w+")


def explain_member(lookup: Lookup, report: Report, histories: Catalog) -> Iterator[Candidate]:
    """Name the release in which a class gained or lost a member."""
    # A library asks for a private member of objects that it takes for its own, whatever their version.
    if lookup.name.startswith("_") or re.search(rf"\bclass {lookup.owner}\b", report.text):
        return
    # A wrapper passes the look-up on to what it wraps, and each raises in turn.
    wrapped = re.findall(rf"'([A-Z]\w{{0,79}})' object has no attribute '{lookup.name}'", report.text)
    for named in list(dict.fromkeys([lookup.owner, *wrapped]))[:_MOST_WRAPPED]:
        for history, owner in _owners(named, lookup.name, report, histories):
            member = history.member(owner, lookup.name)
            # An attribute that a method sets can be missing for other reasons, as in an object from an old pickle.
            if member.seen and not member.open and lookup.asking_package() != history.root:
                suspects, replacement = member.owner & ~member.seen, successor(history.names, lookup.name, owner)
                subject = f"{owner}.{lookup.name}"
                yield from _explain(lookup, report, history, subject, member.seen, suspects, named, replacement)
                return


def explain_keyword(lookup: Lookup, report: Report, histories: Catalog) -> Iterator[Candidate]:
    """Name the release in which a callable gained or lost a keyword."""
    called = _called(lookup, report, histories)
    named, dot, method = called.partition(".")
    if not called or re.search(rf"\b(?:class|def) {named}\(", report.code):
        return
    for history, owner in _owners(named, lookup.name, report, histories):
        if keyword := _the_one(history.keywords(owner + dot + method, lookup.name), report):
            subject, suspects = f"{keyword.path}({lookup.name}=…)", keyword.possible & ~keyword.seen
            replacement = keyword_successor(history.names, owner + dot + method, lookup.name, keyword.seen)
            yield from _explain(lookup, report, history, subject, keyword.seen, suspects, called, replacement)
            return


def explain_extra_argument(report: Report, histories: Catalog) -> Iterator[Candidate]:
    """One package passes another's method more arguments than it takes, and a later release takes them."""
    root = report.root
    found = _TOO_MANY.search(root.text) if root else None
    if not root or not found or not root.frames:
        return
    owner, method, taken, given = found[1], found[2], int(found[3]) - 1, int(found[4]) - 1
    for history in _libraries(owner, method, report, histories):
        signatures = [
            entry for place in history.names.definitions(owner) for entry in history.names.signatures(place, method)
        ]
        short = [releases for parameters, releases in signatures if len(parameters) == taken]
        longer = [
            (releases, names)
            for names, releases in signatures
            if short and len(names) >= given and releases > min(short)
        ]
        if longer and given > 0 and root.frames[-1].package not in (None, history.root):
            lookup = Lookup("keyword", f"{owner}.{method}", min(longer)[1][given - 1], root.text, root.frames)
            yield from explain_keyword(lookup, report, histories)
            return


def _called(lookup: Lookup, report: Report, histories: Catalog) -> str:
    owner, _, function = lookup.owner.rpartition(".")
    if function not in _CONSTRUCTORS:
        return lookup.owner
    if owner:
        return owner
    # Before Python 3.10 the message leaves the class out, but the traceback shows the call.
    passing = [line for line in report.text.splitlines() if f"{lookup.name}=" in line and len(line) < 400]
    calls = {call for line in passing for call in _CALL.findall(line.partition(f"{lookup.name}=")[0])}
    return calls.pop() if len(calls) == 1 else _called_in_frames(report, histories)


def _called_in_frames(report: Report, histories: Catalog) -> str:
    """The class that the innermost frame calls, or whose own method builds it. A decorator's frame is passed over."""
    for excerpt, frame in date_report(report, histories).stack[::-1][:_MOST_WRAPPED]:
        if calls := _CALL.findall(excerpt.source):
            return calls[0] if len(calls) == 1 else ""
        if frame and frame.places and (not excerpt.source or "cls(" in excerpt.source):
            return frame.lines.name(frame.places[-1].chunk).rpartition(".")[0]
        if not _DECORATED_CALL.search(excerpt.source):
            break
    return ""


def _owners(name: str, part: str, report: Report, histories: Catalog) -> Iterator[tuple[ApiHistory, str]]:
    """The libraries that have a class, and then those whose classes it derives from, each with its class's name."""
    libraries = list(_libraries(name, part, report, histories))
    yield from ((history, name) for history in libraries)
    for history in libraries[:_MOST_WRAPPED]:
        bases = (base for found in history.names.definitions(name) for base in history.names.foreign_bases(found))
        for module, base_name in dict.fromkeys(base[:2] for base in bases):
            if other := history_of(module, histories):
                yield other, base_name.rpartition(".")[2]


def _libraries(name: str, part: str, report: Report, histories: Catalog) -> Iterator[ApiHistory]:
    roots = roots_with(name, histories)
    lowered = report.text.lower() if roots else ""
    shown = [root for root in roots if _is_named(root, lowered) or root in report.environment.frameworks]
    shown.sort(key=lambda root: (not _is_named(root, lowered), root != report.framework, -len(root)))
    # A rare name, or a member or keyword of several words, may also be from a library that the report does not show.
    is_telling = _DISTINCTIVE.fullmatch(name) or ("_" in part.strip("_") and len(roots) <= _MOST_UNSHOWN)
    for root in dict.fromkeys([*shown, *(roots if is_telling else ())]):
        if history := history_of(root, histories):
            yield history


def is_shown(root: str, report: Report) -> bool:
    """Tell whether the report names a library or is about its framework."""
    lowered = report.text.lower()
    return root in report.environment.frameworks or _is_named(root.removeprefix("pytorch_"), lowered)


def _is_named(root: str, lowered: str) -> bool:
    """`pytorch` names torch, and `ctrl` does not name trl."""
    return bool(re.search(rf"(?:(?<![a-z])|py){re.escape(root.lower())}", lowered))


def _the_one(keywords: list[Keyword], report: Report) -> Keyword | None:
    """Several functions may share a name: the report has to spell out the path, unless they agree."""
    spelled = [one for one in keywords if ".".join(one.path.split(".")[-2:]) + "(" in report.text]
    if spelled:
        return spelled[0]
    return keywords[0] if keywords and all(not one.seen & ~keywords[0].seen for one in keywords) else None


def _explain(
    lookup: Lookup,
    report: Report,
    history: ApiHistory,
    subject: str,
    seen: int,
    suspects: int,
    owner: str,
    replacement: Translations | None,
) -> Iterator[Candidate]:
    user = installed(history.distribution, report)
    position = user_position(history, user, seen)
    if not suspects or (
        position is not None and 0 <= position < len(history.releases) and not suspects >> position & 1
    ):
        return
    is_theirs = bool(_DISTINCTIVE.fullmatch(owner.partition(".")[0])) or subject.partition("(")[0] + "(" in report.text
    # A decorator may go on taking a keyword for years after it has left the signature.
    is_wrapped = any(frame.package == history.root for frame in lookup.frames[-1:])
    is_doubtful = (is_wrapped or not is_theirs) and position is None
    asker = lookup.asker(history.root)
    skew = Skew(
        lookup, history, user, subject, seen, suspects, asker, lookup.kind == "keyword", is_doubtful, replacement
    )
    yield from explain_skew(skew)
