"""Reads the facts that a later message changes: "oops, it's torch 2.1", "a 3090, not a 3060"."""

import re

from bot.conversation.case import Case
from bot.dialogue.answers import facts_of
from bot.reading.environment import EnvironmentReader
from bot.reading.facts import Origin

_LONGEST = 400
_DENIED = re.compile(
    r"(?:\b(?:not|instead of|rather than)\b|n['’]t\b|(?<!是)不是|而非)(?: (?:an?|on|using)\b)? ?"
    r"(?:[a-z]+ (?=\d))?[a-z\d][a-z\d.+-]*",
    re.IGNORECASE,
)
_VERSION = re.compile(r"(?<![\d.])\d+(?:\.\d+)+(?!\.?\d)")
_SUBJECTS = ("framework", "project")
_OF_THE_SUBJECT = (*_SUBJECTS, "framework_version", "project_version", "build", "build_cuda")


def corrected_facts(case: Case, text: str, reader: EnvironmentReader, *, is_explicit: bool) -> dict[str, str]:
    """The known facts to which the text gives another value. Only an explicit correction changes the framework."""
    known = case.diagnosis.environment
    is_short = len(text) <= _LONGEST
    stated = facts_of(reader.read(_DENIED.sub(" ", text) if is_short else text), Origin.STATED)
    if not is_explicit and any(stated.get(name, known[name]) != known[name] for name in _SUBJECTS if name in known):
        stated = {name: value for name, value in stated.items() if name not in _OF_THE_SUBJECT}
    changed = {name: value for name, value in stated.items() if name in known and not _agrees(known[name], value)}
    if is_short and is_explicit and not changed:
        return _unnamed_correction(case, text, reader)
    return changed


def _agrees(known: str, stated: str) -> bool:
    """Writing 2.1 for 2.1.0 changes nothing."""
    return known == stated or known.startswith((f"{stated}.", f"{stated}+"))


def _unnamed_correction(case: Case, text: str, reader: EnvironmentReader) -> dict[str, str]:
    """In "it's 2.1, not 1.13" only the old value says which fact is meant."""
    known, versions = case.diagnosis.environment, _VERSION.findall(text)
    names = [name for name, value in known.items() if any(_agrees(value, version) for version in versions)]
    new = {version for version in versions if not any(_agrees(known[name], version) for name in names)}
    if names and len(new) == 1:
        return dict.fromkeys(names, new.pop())
    pieces = re.findall(r"[A-Za-z]?\d{2,4}(?: ?ti)?", _DENIED.sub(" ", text)) if "gpu" in known and not versions else []
    cards = {card for piece in pieces if (card := reader.read_answer("gpu", piece)) and card != known["gpu"]}
    return {"gpu": cards.pop()} if len(cards) == 1 else {}
