"""Commit messages and changelog entries that name an error as fixed."""

import re
from collections.abc import Iterator

from bot.diagnosis.history.failure import Failure
from knowledge.history.hashes import phrase_hashes
from knowledge.history.notes import Note, changelog_notes, commit_notes
from knowledge.history.release import after, oldest

_FIX = re.compile(r"\b(?:(?:bug|hot)?fix\w*|resolv\w+|solv\w+|avoid\w*|prevent\w*|compatib\w+)\b|修复", re.IGNORECASE)
_ONLY_WORDING = re.compile(
    r"(?:error|exception|warning) (?:message|msg)|typo|docstring|\bdocs?\b|\blint|\bstyle\b|\braise\b|\brevert"
    r"|(?:better|clear\w*|helpful|informative|improve\w*|nicer|friendl\w+) (?:\w+ )?(?:error|exception|message)",
    re.IGNORECASE,
)
_QUOTED = re.compile(r"""['"`]([A-Za-z_][\w.]{2,80})['"`]""")
_ARGUMENT = re.compile(r"\b\w{2,40}=\w{1,40}\b")
# No input of a user's is meant to raise these.
_ALWAYS_BUGS = ("UnboundLocalError",)
_LEAST_PHRASES = 3
_NEAREST_CHANGES = 2


def says_fix(note: Note) -> bool:
    """Whether a note calls its change a fix, and of more than a message."""
    subject = note.text.partition("\n")[0]
    return bool(_FIX.search(subject)) and not _ONLY_WORDING.search(subject)


def notes_naming_error(failure: Failure) -> Iterator[Note]:
    """The notes that name this error, of releases in which the failing function changed. Oldest first."""
    if not failure.function:
        return
    later = after(failure.releases & failure.function.releases) & failure.history.every
    changes = sorted(
        (oldest(version.releases & later), version.path)
        for version in failure.versions
        if version.releases & later and not version.releases & ~later
    )
    changed = sum({1 << position for position, _ in changes})
    nearest = {position for position, _ in changes[:_NEAREST_CHANGES]}
    function = failure.function.name.removesuffix(".__init__").rpartition(".")[2]
    names = {failure.error.kind, function, *_QUOTED.findall(failure.error.text)[:3]}
    notes = [note for path in {path for _, path in changes} for note in commit_notes(failure.history, path, changed)]
    notes += [note for name in names for note in changelog_notes(failure.history, name, changed)]
    for note in sorted(notes, key=lambda note: (note.position, not note.is_commit, note.text)):
        if _names_error(note, failure, function, note.position in nearest):
            yield note


def best_note(failure: Failure, position: int, path: str, subject: str) -> Note | None:
    """The note of a release that a change to a file is most likely to come from."""
    name = re.findall(r"\w+", subject)[-1:]
    commits = commit_notes(failure.history, path, 1 << position)
    logged = [note for word in name for note in changelog_notes(failure.history, word, 1 << position)]
    naming = [note for note in commits for word in name if len(word) > 5 and re.search(rf"\b{word}\b", note.text)]
    return next(iter(naming or logged or (commits if len(commits) == 1 else ())), None)


def _names_error(note: Note, failure: Failure, function: str, is_next_change: bool) -> bool:
    is_fix = says_fix(note) if note.is_commit else not _ONLY_WORDING.search(note.text)
    if not is_fix:
        return False
    error = failure.error
    quoted = _QUOTED.findall(error.text)
    has_names = all(re.search(rf"\b{re.escape(name)}\b", note.text) for name in quoted)
    has_kind = bool(re.search(rf"\b{re.escape(error.kind)}\b", note.text))
    phrases = set(phrase_hashes(error.text.removeprefix(error.kind))) & set(phrase_hashes(note.text))
    is_here = note.is_commit or function in note.text
    # The message blames an argument that the failing call passes, and so does the note.
    arguments = [found for found in _ARGUMENT.findall(failure.message) if found in failure.statement]
    return (
        (has_names and len(phrases) >= _LEAST_PHRASES and (is_next_change or bool(quoted)))
        or (has_kind and has_names and bool(quoted) and is_here)
        or (has_kind and is_next_change and (function in note.text or (is_here and error.kind in _ALWAYS_BUGS)))
        or (is_here and any(argument in note.text for argument in arguments))
    )
