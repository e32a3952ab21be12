"""Assembles a finding's card, in every language at once, from the wording in locales/families.yaml."""

from collections.abc import Mapping, Sequence

from bot.diagnosis.candidate import COMPUTED_WEIGHT, Basis, Candidate, Strength
from bot.locales import say
from knowledge.writeup import LANGUAGES, Advice, Card, Confirmation, Fix, Kind, Language

Translations = Mapping[Language, str]
NOTHING: Translations = dict.fromkeys(LANGUAGES, "")
_BETWEEN_SENTENCES: Translations = {"en": " ", "zh": ""}


def text(key: str, /, **values: Translations | str | int) -> Translations:
    """A value that is itself in every language goes in as the matching one."""
    return {
        language: say(
            f"families.{key}",
            language,
            **{name: value[language] if isinstance(value, Mapping) else value for name, value in values.items()},
        )
        for language in LANGUAGES
    }


def sentences(*parts: Translations | None) -> Translations:
    return {one: _BETWEEN_SENTENCES[one].join(part[one] for part in parts if part) for one in LANGUAGES}


def lines(*parts: Translations | None) -> Translations:
    return {one: "\n".join(part[one] for part in parts if part) for one in LANGUAGES}


def shell(*commands: str) -> Translations:
    """Commands hold names from our tables only, never a user's text."""
    return dict.fromkeys(LANGUAGES, "\n".join(["```sh", *commands, "```"]))


def pip_install(*requirements: str) -> Translations:
    quoted = (f'"{one}"' if set(one) & set("<>=[") else one for one in requirements)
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
    cards = {one: Card(title[one], cause[one], (Fix(fix[one]),), check=check[one]) for one in LANGUAGES}
    return Candidate(
        Advice(id, kind, cards, confirmed, sources=tuple(sources), last_resort=last_resort),
        Basis.ERROR,
        Strength.PENDING if missing and kind != "guide" else Strength.PROVED,
        weight=COMPUTED_WEIGHT,
        evidence=(evidence,) if evidence else (),
        missing=(missing,) if missing else (),
        reason="from a fact table",
    )
