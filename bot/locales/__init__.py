"""All wording that users see: one YAML file an area, each key with its English and Chinese text."""

from functools import cache
from pathlib import Path

from knowledge.files import read_yaml
from knowledge.writeup import LANGUAGES, Language

FOLDER = Path(__file__).parent


@cache
def catalogue(area: str) -> dict[str, dict[Language, str]]:
    entries: dict[str, dict[Language, str]] = read_yaml(FOLDER / f"{area}.yaml")
    return entries


def say(key: str, language: Language, /, **values: object) -> str:
    """The text of `area.name`. Values go in as they are, so pass users' text through `bot.markup` first."""
    area, name = key.split(".", 1)
    return catalogue(area)[name][language].format(**values)


def say_in_all(key: str, /, **values: object) -> dict[Language, str]:
    return {language: say(key, language, **values) for language in LANGUAGES}
