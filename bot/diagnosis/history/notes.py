"""Commit messages and changelog entries that name an error as fixed."""

import re
from collections.abc import Iterator

from bot.diagnosis.history.failure import Failure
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
_PHRASE_WORDS = 5
_MESSAGE_CHARACTERS = 300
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
    error = _ErrorWords(failure, function)
    naming = (note for note in notes if error.are_in(note, note.position in nearest))
    yield from sorted(naming, key=lambda note: (note.position, not note.is_commit, note.text))


def best_note(failure: Failure, position: int, path: str, subject: str) -> Note | None:
    """The note of a release that a change to a file is most likely to come from."""
    name = re.findall(r"\w+", subject)[-1:]
    commits = [
        note for note in commit_notes(failure.history, path, 1 << position) if not note.text.startswith("Revert")
    ]
    logged = [note for word in name for note in changelog_notes(failure.history, word, 1 << position)]
    naming = [note for note in commits for word in name if len(word) > 5 and re.search(rf"\b{word}\b", note.text)]
    return next(iter(naming or logged or (commits if len(commits) == 1 else ())), None)


class _ErrorWords:
    """What a note has to hold to be about one error."""

    def __init__(self, failure: Failure, function: str) -> None:
        self.function, self.kind = function, failure.error.kind
        self.quoted = _QUOTED.findall(failure.error.text)
        words = _words(failure.error.text.partition(": ")[2][:_MESSAGE_CHARACTERS]).split()
        self.phrases = {" ".join(words[at : at + _PHRASE_WORDS]) for at in range(len(words) - _PHRASE_WORDS + 1)}
        # The message may blame an argument that the failing call passes.
        self.arguments = [found for found in _ARGUMENT.findall(failure.message) if found in failure.statement]

    def are_in(self, note: Note, is_next_change: bool) -> bool:
        text = note.text
        has_names = all(name in text and re.search(rf"\b{re.escape(name)}\b", text) for name in self.quoted)
        has_kind = self.kind in text and self.kind not in ("Error", "Exception")
        is_here = note.is_commit or self.function in text
        is_named = (
            (has_kind and has_names and bool(self.quoted) and is_here)
            or (has_kind and is_next_change and (self.function in text or (is_here and self.kind in _ALWAYS_BUGS)))
            or (is_here and any(argument in text for argument in self.arguments))
            or (has_names and (is_next_change or bool(self.quoted)) and self._has_phrase(_words(text)))
        )
        return is_named and (says_fix(note) if note.is_commit else not _ONLY_WORDING.search(text))

    def _has_phrase(self, words: str) -> bool:
        return any(phrase in words for phrase in self.phrases)


def _words(text: str) -> str:
    return " ".join(re.findall(r"[a-z]{2,}", text.lower()))
