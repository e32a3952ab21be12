"""Errors that a package raises on purpose: the line, the condition, and whether a later release drops it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.diagnosis.candidate import Candidate, Change
from bot.diagnosis.families.cards import finding, lines, pip_install, sentences
from bot.diagnosis.families.installed import installed
from bot.diagnosis.history.cards import words
from bot.diagnosis.history.failure import Failure
from bot.diagnosis.history.frames import LocatedFrame
from bot.diagnosis.history.notes import says_fix
from bot.diagnosis.history.proofs import Proof
from bot.markup import code, fence
from bot.reading.excerpts import Excerpt
from bot.reading.report import Report
from knowledge.history import rows
from knowledge.history.catalog import Catalog
from knowledge.history.functions import FunctionVersion, Raise
from knowledge.history.hashes import phrase_hashes
from knowledge.history.messages import message_hash
from knowledge.history.notes import Note, commit_notes
from knowledge.history.release import newest, oldest
from knowledge.writeup import LANGUAGES

_WITHDRAWN = re.compile(r"no longer|(?:been|was|were) (?:removed|dropped)|supported any ?more|(?:is|are) deprecated")
_ALLOWS = re.compile(r"\b(?:support|allow|enabl|remov|relax)\w*", re.IGNORECASE)
_OTHER_STATEMENT = re.compile(r"(?:return|from|import|for|if|with|class|def) |[\w., ]+ = ")
# Libraries imitate these, and Python raises them far more often.
_PYTHONS_OWN = re.compile(
    r"(?:keyword|positional|required) argument '|\(\) (?:takes|missing|got)|has no attribute|object is not|No such file"
    r"|No module named|cannot import name|out of range|not supported between"
)
_NO_EXCERPT = Excerpt("", 0, "", "", (), 0)
_LEADING_PHRASES = 6
_MOST_TRIED = 4
_DISTINCTIVE_LETTERS = 25
_NAME = re.compile(r"\b(?=\w*(?:\w_\w|[a-z][A-Z]))\w{5,}")


def raised_statement(failure: Failure) -> Raise | None:
    """The statement at the failing line, if it raises the user's error."""
    source = failure.frame.excerpt.source
    if not failure.is_innermost or _OTHER_STATEMENT.match(source) or not failure.function or not failure.place:
        return None
    for raised in failure.function.raises:
        if raised.offset <= failure.place.offset <= raised.last_offset:
            is_same = _fits(raised, failure.message) if raised.parts else raised.exception == failure.error.kind
            return raised if is_same else None
    return None


def may_be_withdrawn(failure: Failure) -> bool:
    """Tell from the message alone whether it is about something that used to work."""
    return bool(_WITHDRAWN.search(failure.message))


def explain_raise(failure: Failure, raised: Raise) -> Iterator[Candidate]:
    """Show the condition that led to the error, or name the release that withdrew a feature."""
    history, function = failure.history, failure.function
    assert function and failure.place
    name = history.package.name
    position = failure.position
    link = history.link(position, failure.frame.path, failure.frame.lines.line_number(failure.place, position))
    steps = "\n".join(f"{'  ' * depth}{header}" for depth, header in enumerate(raised.conditions))
    place = {"package": name, "function": code(function.name)}
    cause = lines(
        words("raised_when" if steps else "raised_always", **place),
        dict.fromkeys(LANGUAGES, fence(steps, 500)) if steps else None,
    )
    sources = [link] if link else []
    if (since := _withdrawn_in(failure, raised)) is not None:
        version = history.releases[since].version
        candidate = finding(
            "history-withdrawn",
            "cause",
            failure.error.text,
            title=words("withdrawn_title", package=name, version=version),
            cause=sentences(words("withdrawn", package=name, version=version), cause),
            fix=lines(words("withdrawn_fix", package=name), pip_install(f"{name}<{version}")),
            sources=sources,
        )
        yield replace(candidate, changes=(Change(name, "removed", version),))
    elif steps:
        title, fix = words("raised_title", package=name), words("raised_fix")
        candidate = finding(
            "history-raised", "guide", failure.error.text, title=title, cause=cause, fix=fix, sources=sources
        )
        # Any writeup about this very message says more.
        yield replace(candidate, weight=0, reason="release history: raised on purpose")


def find_by_message(report: Report, catalog: Catalog) -> Failure | None:
    """For an error pasted without its frames, the one learned package that raises a message so worded."""
    if not (error := report.root) or _PYTHONS_OWN.search(error.text):
        return None
    found = []
    for history in catalog.learned_histories():
        stated = history.matching(installed(history.package.name, report).version or "") or history.every
        for hashed in phrase_hashes(error.text.partition(": ")[2])[:_LEADING_PHRASES]:
            for path, releases in history.store.row(rows.raises_key(hashed)).items():
                if (file := history.lines(path)) and releases & stated:
                    frame = LocatedFrame(_NO_EXCERPT, history, path, file, (), tuple(file.raising(hashed)), True)
                    found.append(Failure(report, error, None, frame, True, releases & stated))
    found.sort(key=lambda failure: -failure.releases)
    sure = [failure for failure in found[:_MOST_TRIED] if _is_distinctive(raised_statement(failure), failure)]
    return sure[0] if len({failure.history for failure in sure}) == 1 else None


def _is_distinctive(raised: Raise | None, failure: Failure) -> bool:
    if not raised or raised.exception != failure.error.kind:
        return False
    message = _letters(failure.message)
    return sum(len(part) for part in map(_letters, raised.parts) if part in message) >= _DISTINCTIVE_LETTERS


def dropped_raise(failure: Failure) -> tuple[Proof, Note] | None:
    """The function's next change takes the raise out, nothing takes its place, and a commit says that was meant."""
    place = failure.place
    hashed = dict(failure.frame.lines.messages(place.chunk)).get(place.offset) if place else None
    raising = failure.history.store.row(rows.raises_key(hashed)) if hashed is not None else {}
    if not raising or newest(raising.get(failure.frame.path, 0)) == newest(failure.history.every):
        return None
    raised, function = raised_statement(failure), failure.function
    if not raised or not function:
        return None
    position = newest(function.releases) + 1
    version = next((version for version in failure.versions if version.releases >> position & 1), None)
    if not version:
        return None
    for path, mask in raising.items():
        is_new_there = not mask >> position - 1 & 1
        if mask >> position & 1 and (path == version.path or is_new_there):
            return None
    names = {name.lower() for name in _NAME.findall(" ".join([*raised.parts, *raised.conditions[-1:]]))}
    for note in commit_notes(failure.history, version.path, 1 << position):
        subject = note.text.partition("\n")[0]
        is_meant = (says_fix(note) or _ALLOWS.search(subject)) and names & set(re.findall(r"\w+", subject.lower()))
        if is_meant and _only_loses(function, version, raised):
            return Proof(position, "dropped_raise", function.name, version.path), note
    return None


def _only_loses(old: FunctionVersion, new: FunctionVersion, lost: Raise) -> bool:
    """A reworded message is a new raise."""
    return {raised.parts for raised in new.raises} <= {raised.parts for raised in old.raises} - {lost.parts}


def _fits(raised: Raise, message: str) -> bool:
    longest = max(raised.parts, key=len)
    return _letters(longest)[:40] in _letters(message)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text)


def _withdrawn_in(failure: Failure, raised: Raise) -> int | None:
    """The release that brought in a refusal of something that the message says used to work."""
    hashed = message_hash(list(raised.parts))
    if hashed is None or not _WITHDRAWN.search(" ".join(raised.parts).partition(". ")[0]):
        return None
    raising = 0
    for mask in failure.history.store.row(rows.raises_key(hashed)).values():
        raising |= mask
    since = oldest(raising & failure.history.released)
    earlier = [version for version in failure.versions if since > 0 and version.releases >> since - 1 & 1]
    is_reworded = any(_WITHDRAWN.search(" ".join(other.parts)) for version in earlier for other in version.raises)
    return since if earlier and not is_reworded else None
