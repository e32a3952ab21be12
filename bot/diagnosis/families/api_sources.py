"""Where a library's history shows that a name changed, and what took its place."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from bot.diagnosis.families.cards import Translations, text
from bot.markup import code
from knowledge.history.history import History
from knowledge.history.names import Definition, Names
from knowledge.history.notes import changelog_notes, commit_notes
from knowledge.history.release import newest

# A trainer's settings are usually in a class named after it.
_SETTINGS_SUFFIXES = ("Config", "Arguments")
_LEAST_LIKENESS = 0.8


def find_source(history: History, subject: str, position: int, is_removal: bool) -> str | None:
    """Link the changelog entry or commit that names a change, or else the file that has the name."""
    *outer, name = re.findall(r"\w+", subject)
    having = position - 1 if is_removal else position
    paths = list(_files(history, [name, *outer[::-1][:2]], having))
    commits = (note for path in paths for note in commit_notes(history, path, 1 << position))
    notes = [*changelog_notes(history, name, 1 << position), *(n for n in commits if re.search(rf"\b{name}\b", n.text))]
    return notes[0].url if notes else history.link(having, paths[0]) if paths else None


def _files(history: History, names: list[str], position: int) -> Iterator[str]:
    """The file of the first of the names that a release defines just once."""
    for name in names:
        modules = [found.module for found in history.names.definitions(name) if found.releases >> position & 1]
        if len(modules) == 1:
            stem = modules[0].replace(".", "/")
            files = ((path, history.lines(path)) for path in (f"{stem}.py", f"{stem}/__init__.py"))
            yield from (path for path, lines in files if lines and lines.releases >> position & 1)
        if modules:
            return


def successor(names: Names, name: str, owner: str = "") -> Translations | None:
    """Say what the library's own deprecation notice gave as the replacement."""
    new = names.successor(name, owner)
    return text("succeeded", name=code(name), successor=code(new)) if new else None


def renamed_in_module(names: Names, module: str, name: str) -> Translations | None:
    """Say which definition with a like name and the same parameters or members came just as this one went."""
    last = 1 << max(newest(names.bound(module, name)), 0)
    new = set(names.names(module, last << 1)) - set(names.names(module, last))
    parts = [names.parts(found) for found in names.resolve(module, name, last)]
    for candidate in get_close_matches(name, sorted(new), cutoff=_LEAST_LIKENESS):
        if any(parts) and parts == [names.parts(found) for found in names.resolve(module, candidate, last << 1)]:
            return text("succeeded", name=code(name), successor=code(candidate))
    return None


def keyword_successor(names: Names, called: str, keyword: str, seen: int) -> Translations | None:
    """Say what replaced a keyword: by a notice, by taking its place in the signature, or in a class of settings."""
    owner, _, method = called.partition(".")
    last, gone = 1 << newest(seen), 2 << newest(seen)
    definitions = names.definitions(owner)
    new = names.successor(keyword, owner) or _renamed(names, definitions, method, keyword, last)
    if new and any(names.keyword(found, new, method).seen & gone for found in definitions):
        return text("succeeded", name=code(keyword), successor=code(new))
    stem = re.sub(r"(?<=\w)[A-Z][a-z]+$", "", owner)
    for settings in (stem + suffix for suffix in _SETTINGS_SUFFIXES if not method):
        if any(names.keyword(found, keyword).seen & gone for found in names.definitions(settings)):
            return text("keyword_moved", name=code(keyword), home=code(settings))
    return None


def _renamed(names: Names, definitions: list[Definition], method: str, keyword: str, last: int) -> str | None:
    signatures = [signature for found in definitions for signature in names.signatures(found, method)]
    old = next((parameters for parameters, releases in signatures if releases & last and keyword in parameters), [])
    new = next((parameters for parameters, releases in signatures if releases & last << 1), [])
    changed = [pair for pair in zip(old, new, strict=False) if pair[0] != pair[1]]
    # The last parameter may have been dropped, and an unrelated one appended.
    is_swap = len(old) == len(new) and len(changed) == 1 and old[-1] != keyword
    return changed[0][1] if is_swap and changed[0][0] == keyword else None
