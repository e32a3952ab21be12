"""Errors that a package raises on purpose: the line, the condition, and whether a later release drops it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.diagnosis.candidate import Candidate, Change
from bot.diagnosis.families.cards import finding, lines, pip_install, sentences
from bot.diagnosis.history.cards import words
from bot.diagnosis.history.failure import Failure
from bot.diagnosis.history.notes import says_fix
from bot.diagnosis.history.proofs import Proof
from bot.markup import code, fence
from knowledge.history import rows
from knowledge.history.functions import FunctionVersion, Raise
from knowledge.history.messages import message_hash
from knowledge.history.notes import Note, commit_notes
from knowledge.history.release import newest, oldest
from knowledge.writeup import LANGUAGES

_WITHDRAWN = re.compile(r"no longer|(?:been|was|were) (?:removed|dropped)|supported any ?more|(?:is|are) deprecated")
_ALLOWS = re.compile(r"\b(?:support|allow|enabl|remov|relax)\w*", re.IGNORECASE)
_NAME = re.compile(r"\b(?=\w*(?:\w_\w|[a-z][A-Z]))\w{5,}")


def raised_statement(failure: Failure) -> Raise | None:
    """The statement at the failing line, if it raises the user's error."""
    if not failure.function or not failure.place or not failure.is_innermost:
        return None
    for raised in failure.function.raises:
        if raised.offset <= failure.place.offset <= raised.last_offset:
            is_same = _fits(raised, failure.message) if raised.parts else raised.exception == failure.error.kind
            return raised if is_same else None
    return None


def explain_raise(failure: Failure, raised: Raise) -> Iterator[Candidate]:
    """Show the condition that led to the error, or name the release that withdrew a feature."""
    history, function = failure.history, failure.function
    assert function
    name = history.package.name
    position = newest(failure.releases & function.releases & history.released or function.releases)
    line = failure.frame.excerpt.line if failure.frame.releases >> position & 1 else None
    link = history.link(position, failure.frame.path, line)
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
        evidence = failure.error.text
        yield finding(
            "history-raised", "guide", evidence, title=title, cause=cause, fix=fix, sources=sources, last_resort=True
        )


def dropped_raise(failure: Failure) -> tuple[Proof, Note] | None:
    """The function's next change takes the raise out, nothing takes its place, and a commit says that was meant."""
    raised, function = raised_statement(failure), failure.function
    if not raised or not function or (hashed := message_hash(list(raised.parts))) is None:
        return None
    position = newest(function.releases) + 1
    version = next((version for version in failure.versions if version.releases >> position & 1), None)
    if not version or not _only_loses(function, version, raised):
        return None
    anywhere = failure.history.store.row(rows.raises_key(hashed))
    if any(
        mask >> position & 1 and (path == version.path or not mask >> position - 1 & 1)
        for path, mask in anywhere.items()
    ):
        return None
    names = {name.lower() for name in _NAME.findall(" ".join([*raised.parts, *raised.conditions[-1:]]))}
    for note in commit_notes(failure.history, version.path, 1 << position):
        subject = note.text.partition("\n")[0]
        if (says_fix(note) or _ALLOWS.search(subject)) and names & set(re.findall(r"\w+", subject.lower())):
            return Proof(position, "dropped_raise", function.name, version.path), note
    return None


def _only_loses(old: FunctionVersion, new: FunctionVersion, lost: Raise) -> bool:
    """A reworded message is a new raise."""
    if max(lost.parts, key=len)[:30] in new.text:
        return False
    return {raised.parts for raised in new.raises} <= {raised.parts for raised in old.raises} - {lost.parts}


def _fits(raised: Raise, message: str) -> bool:
    longest = max(raised.parts, key=len)
    return _letters(longest)[:40] in _letters(message)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text)


def _withdrawn_in(failure: Failure, raised: Raise) -> int | None:
    """The release that brought in a refusal of something that the message says used to work."""
    hashed = message_hash(list(raised.parts))
    if hashed is None or not _WITHDRAWN.search(" ".join(raised.parts)):
        return None
    raising = 0
    for mask in failure.history.store.row(rows.raises_key(hashed)).values():
        raising |= mask
    since = oldest(raising & failure.history.released)
    earlier = [version for version in failure.versions if since > 0 and version.releases >> since - 1 & 1]
    is_reworded = any(_WITHDRAWN.search(" ".join(other.parts)) for version in earlier for other in version.raises)
    return since if earlier and not is_reworded else None
