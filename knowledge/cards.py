"""The Markdown below a writeup's front matter: one card a language."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from knowledge import bounded_yaml
from knowledge.conditions import Condition, parse_conditions
from knowledge.errors import Problem
from knowledge.writeup import Card, Fix, Language

HEADINGS: dict[Language, dict[str, str]] = {
    "en": {"cause": "Cause", "affects": "Affects", "fix": "Fix", "check": "Check"},
    "zh": {"cause": "原因", "affects": "影响版本", "fix": "解决方法", "check": "验证"},
}
_HEADING = re.compile(r"(#{1,2})\s+(\S.*)")
_FENCE = re.compile(r"\s*(```|~~~)")
_CHINESE = re.compile(r"[\u4e00-\u9fff]")


@dataclass
class _Block:
    level: int
    heading: str
    line: int
    lines: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip()


def read_cards(body: str, first_line: int, file: str, draft: bool) -> tuple[dict[Language, Card], list[Problem]]:
    """Parse a writeup's body into its cards, and list the mistakes in it."""
    problems: list[Problem] = []
    groups: list[list[_Block]] = []
    for block in _blocks(body, first_line, file, problems):
        if block.level == 1:
            groups.append([block])
        elif groups:
            groups[-1].append(block)
        elif block.level or block.text:
            problems.append(Problem(file, block.line, "a card starts with a `# Title` line"))
    cards: dict[Language, Card] = {}
    for title, *sections in groups:
        try:
            language, card = _card(title, sections, draft)
            if cards.setdefault(language, card) is not card:
                raise _Mistake(title.line, f"a second card in the same language ({language})")
        except _Mistake as mistake:
            problems.append(Problem(file, *mistake.args))
    if not groups:
        problems.append(Problem(file, first_line, "there is no card; start one with `# Title`"))
    return cards, problems


class _Mistake(Exception):
    """Its arguments are a line and a message."""


def _blocks(body: str, first_line: int, file: str, problems: list[Problem]) -> Iterator[_Block]:
    block = _Block(0, "", first_line)
    fence_line = None
    for number, line in enumerate(body.split("\n"), first_line):
        if _FENCE.match(line):
            fence_line = None if fence_line else number
        if not fence_line and (heading := _HEADING.match(line)):
            yield block
            block = _Block(len(heading[1]), heading[2].strip(), number)
        else:
            block.lines.append(line.rstrip())
    if fence_line:
        problems.append(Problem(file, fence_line, "this code block is never closed"))
    yield block


def _card(title: _Block, sections: list[_Block], draft: bool) -> tuple[Language, Card]:
    if title.text and not draft:
        raise _Mistake(title.line + 1, "text under the title belongs in a section")
    language: Language = "zh" if _CHINESE.search((sections[0] if sections else title).heading) else "en"
    names = HEADINGS[language]
    texts: dict[str, str] = {}
    fixes: list[Fix] = []
    for section in sections:
        label, when = _label_and_conditions(section)
        part = next((part for part, name in names.items() if label.lower().startswith(name.lower())), None)
        if part == "fix":
            fixes.append(Fix(section.text, label if label.lower() != names["fix"].lower() else "", when))
        elif part is None or when or label.lower() != names[part].lower():
            raise _Mistake(section.line, f"unknown section {label!r}; there are {', '.join(names.values())}")
        elif part in texts:
            raise _Mistake(section.line, f"{label} is given twice")
        else:
            texts[part] = section.text
    for part, present in (("cause", texts.get("cause")), ("fix", any(fix.text for fix in fixes))):
        if not present and not draft:
            raise _Mistake(title.line, f"the card has no `## {names[part]}`")
    cause = texts.get("cause", title.text)
    affects, check = texts.get("affects", ""), texts.get("check", "")
    return language, Card(title.heading, cause, tuple(fixes), affects, check, title.line)


def _label_and_conditions(section: _Block) -> tuple[str, tuple[Condition, ...]]:
    label, brace, rest = section.heading.partition("{")
    if not brace:
        return label, ()
    try:
        mapping = bounded_yaml.load(brace + rest, aliases=8)  # stored writeups may have a few
        if not isinstance(mapping, dict):
            raise ValueError("write them as {os: windows}")
        return label.strip(), parse_conditions(mapping)
    except bounded_yaml.YAML_ERRORS as error:
        raise _Mistake(section.line, f"bad conditions: {getattr(error, 'problem', error)}") from None
