"""Wording that the history's cards share."""

from bot.diagnosis.families.cards import Translations, lines, pip_install, translate
from bot.markup import code
from knowledge.history.history import History
from knowledge.history.notes import Note


def words(key: str, /, **values: Translations | str | int) -> Translations:
    """The text of a key in locales/history.yaml."""
    return translate(f"history.{key}", **values)


def update(history: History, position: int, is_installed: bool) -> Translations:
    """How to get a release. A project that runs from a checkout may not be on PyPI at all."""
    name, release = history.package.name, history.releases[position]
    if release.kind == "main":
        return words("update_to_main", package=name, date=release.date)
    if not is_installed:
        return words("update_checkout", package=name, version=release.version)
    return lines(words("update", package=name), pip_install(f"{name}>={release.version}"))


def quote_note(note: Note | None) -> Translations | None:
    """The first line of a commit message or changelog entry, as text that cannot format or mention."""
    if not note:
        return None
    return words("commit" if note.is_commit else "changelog", text=code(note.text.partition("\n")[0], 160))
