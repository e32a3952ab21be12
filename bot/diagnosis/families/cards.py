"""Assembles a finding's card, in every language at once, from the wording in locales/families.yaml."""

from collections.abc import Mapping, Sequence

from bot.diagnosis.candidate import COMPUTED_WEIGHT, Basis, Candidate, Strength
from bot.locales import say
from knowledge.writeup import LANGUAGES, Advice, Card, Confirmation, Fix, Kind, Language

Translations = Mapping[Language, str]
NOTHING: Translations = dict.fromkeys(LANGUAGES, "")
_BETWEEN_SENTENCES: Translations = {"en": " ", "zh": ""}


def text(key: str, /, **values: Translations | str | int) -> Translations:
    """Return the text of a key in locales/families.yaml."""
    return translate(f"families.{key}", **values)


def translate(key: str, /, **values: Translations | str | int) -> Translations:
    """Look up a wording in every language. A value that is itself translated goes in as the matching one."""
    return {
        language: say(
            key,
            language,
            **{name: value[language] if isinstance(value, Mapping) else value for name, value in values.items()},
        )
        for language in LANGUAGES
    }


def sentences(*parts: Translations | None) -> Translations:
    """Join the parts that are given into one paragraph."""
    return {
        language: _BETWEEN_SENTENCES[language].join(part[language] for part in parts if part) for language in LANGUAGES
    }


def lines(*parts: Translations | None) -> Translations:
    """Join the parts that are given, one to a line."""
    return {language: "\n".join(part[language] for part in parts if part) for language in LANGUAGES}


def shell(*commands: str) -> Translations:
    """Make a block of commands. Pass only names from our tables, never a user's text."""
    return dict.fromkeys(LANGUAGES, "\n".join(["```sh", *commands, "```"]))


def pip_install(*requirements: str) -> Translations:
    """Make the block that installs these requirements, quoted for the shell."""
    quoted = (f'"{requirement}"' if set(requirement) & set("<>=[") else requirement for requirement in requirements)
    return shell(f"python -m pip install {' '.join(quoted)}")


def finding(
    id: str,
    kind: Kind,
    evidence: str,
    *,
    title: Translations,
    cause: Translations,
    fix: Translations,
    check: Translations = NOTHING,
    missing: str | None = None,
    sources: Sequence[str] = (),
    confirmed: Confirmation = "docs",
    last_resort: bool = False,
) -> Candidate:
    """Build a table's candidate. A cause is sure unless a fact is `missing`."""
    cards = {
        language: Card(title[language], cause[language], (Fix(fix[language]),), check=check[language])
        for language in LANGUAGES
    }
    return Candidate(
        Advice(id, kind, cards, confirmed, sources=tuple(sources), last_resort=last_resort),
        Basis.ERROR,
        Strength.PENDING if missing and kind != "guide" else Strength.PROVED,
        weight=COMPUTED_WEIGHT,
        evidence=(evidence,) if evidence else (),
        missing=(missing,) if missing else (),
        reason="from a fact table",
    )
