"""Report templates: a framework's own, or a community's replacement."""

import re
from dataclasses import dataclass
from typing import get_args

from bot.conversation.problems import Rejected
from knowledge.frameworks import FieldKey, Framework
from knowledge.writeup import Language

KEYS: tuple[str, ...] = get_args(FieldKey)
MAX_ITEMS = 20
MAX_LABEL = 80
_KEYED = re.compile(r"([a-z_]+)\s*(\*?)\s*[:：]\s*(.+)")


@dataclass(frozen=True)
class Item:
    key: str
    """Empty for a line that the bot shows but cannot read."""
    labels: dict[Language, str]
    is_required: bool = False


Template = tuple[Item, ...]


def shipped(framework: Framework) -> Template:
    """The framework's own template."""
    return tuple(Item(one.key, dict(one.label), one.required) for one in framework.template)


def write(template: Template, language: Language) -> str:
    """The form that moderators edit: `key: label`, with a star after the key if the bot should ask for it."""
    return "\n".join(
        f"{item.key}{'*' * item.is_required}: {item.labels[language]}" if item.key else item.labels[language]
        for item in template
    )


def read(text: str) -> Template:
    """Parses what `write` gives. Raises Rejected."""
    items = []
    for line in filter(None, map(str.strip, text.splitlines())):
        key, star, label = found.groups() if (found := _KEYED.fullmatch(line)) else ("", "", line)
        if key and key not in KEYS:
            raise Rejected("triage.template_bad_key", name=key[:30], keys=", ".join(KEYS))
        items.append(Item(key, {"en": label, "zh": label}, bool(star)))
    if len(items) > MAX_ITEMS or any(len(item.labels["en"]) > MAX_LABEL for item in items):
        raise Rejected("triage.template_too_long", lines=MAX_ITEMS, characters=MAX_LABEL)
    return tuple(items)
