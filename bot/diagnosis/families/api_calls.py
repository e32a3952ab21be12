"""A class member or a keyword argument that only some releases have.

These errors do not say which library the class or function is from, and users' own have the same names. So the
report has to show the library, and the user's version has to agree, before the answer is sure.
"""

import re
from collections.abc import Iterator

from bot.diagnosis.candidate import Candidate
from bot.diagnosis.families.api_skew import Skew, explain_skew
from bot.diagnosis.families.installed import installed
from bot.diagnosis.families.lookups import Lookup
from bot.reading.report import Report
from knowledge.api_history import ApiHistory, Keyword, history_of, roots_with
from knowledge.history.catalog import Catalog

_CONSTRUCTORS = ("__init__", "init", "__new__")
_CALL = re.compile(r"\b([A-Z]\w{2,79}+)\(", re.ASCII)
# Shorter names, such as Model, load or Trainer, are anybody's.
_DISTINCTIVE = re.compile(r"[A-Z]\w+[a-z][A-Z]\w+|[a-z]+_\w+_\w+")


def explain_member(lookup: Lookup, report: Report, histories: Catalog) -> Iterator[Candidate]:
    # A library asks for a private member of objects that it takes for its own, whatever their version.
    if lookup.name.startswith("_") or re.search(rf"\bclass {lookup.owner}\b", report.text):
        return
    for history in _libraries(lookup.owner, report, histories):
        asker = lookup.asker()
        member = history.member(lookup.owner, lookup.name)
        # An attribute that a method sets can be missing for other reasons, as in an object from an old pickle.
        if member.seen and not member.open and not (asker and asker.package == history.root):
            suspects = member.owner & ~member.seen
            yield from _explain(lookup, report, history, lookup.path, member.seen, suspects, lookup.owner)
            return


def explain_keyword(lookup: Lookup, report: Report, histories: Catalog) -> Iterator[Candidate]:
    called = _called(lookup, report)
    if not called or re.search(rf"\b(?:class|def) {called.partition('.')[0]}\(", report.code):
        return
    for history in _libraries(called.partition(".")[0], report, histories):
        if keyword := _the_one(history.keywords(called, lookup.name), report):
            subject = f"{keyword.path}({lookup.name}=…)"
            yield from _explain(
                lookup, report, history, subject, keyword.seen, keyword.possible & ~keyword.seen, called
            )
            return


def _called(lookup: Lookup, report: Report) -> str:
    owner, _, function = lookup.owner.rpartition(".")
    if function not in _CONSTRUCTORS:
        return lookup.owner
    if owner:
        return owner
    # Before Python 3.10 the message leaves the class out, but the traceback shows the call.
    passing = [line for line in report.text.splitlines() if f"{lookup.name}=" in line and len(line) < 400]
    calls = {call for line in passing for call in _CALL.findall(line.partition(f"{lookup.name}=")[0])}
    return calls.pop() if len(calls) == 1 else ""


def _libraries(name: str, report: Report, histories: Catalog) -> Iterator[ApiHistory]:
    roots = roots_with(name, histories)
    lowered = report.text.lower() if roots else ""
    shown = [root for root in roots if _is_named(root, lowered) or root in report.environment.frameworks]
    shown.sort(key=lambda root: (not _is_named(root, lowered), root != report.framework, -len(root)))
    for root in shown or (roots if _DISTINCTIVE.fullmatch(name) else ()):
        if history := history_of(root, histories):
            yield history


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
    lookup: Lookup, report: Report, history: ApiHistory, subject: str, seen: int, suspects: int, owner: str
) -> Iterator[Candidate]:
    user = installed(history.distribution, report)
    position = history.position(user.version) if user.version else None
    if not suspects or (
        position is not None and 0 <= position < len(history.releases) and not suspects >> position & 1
    ):
        return
    is_theirs = bool(_DISTINCTIVE.fullmatch(owner.partition(".")[0])) or subject.partition("(")[0] + "(" in report.text
    # A decorator may go on taking a keyword for years after it has left the signature.
    is_wrapped = any(frame.package == history.root for frame in lookup.frames[-1:])
    is_doubtful = (is_wrapped or not is_theirs) and position is None
    asker = lookup.asker(history.root)
    skew = Skew(lookup, history, user, subject, seen, suspects, asker, lookup.kind == "keyword", is_doubtful)
    yield from explain_skew(skew)
