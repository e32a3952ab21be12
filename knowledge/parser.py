"""From the text of a writeup file to a Writeup."""

import re

from knowledge.cards import read_cards
from knowledge.conditions import Condition, parse_conditions
from knowledge.errors import Problem, WriteupError
from knowledge.front_matter import read_front_matter
from knowledge.rules import Rule, parse_rule
from knowledge.writeup import Proof, Writeup

_DIVIDER = re.compile(r"^---[ \t]*$", re.MULTILINE)
_REQUIRED_TO_PUBLISH = ("frameworks", "confirmed", "sources", "examples")


def parse_writeup(text: str, file: str = "writeup") -> Writeup:
    """Parse a writeup's file. Raises WriteupError with the line of each mistake. A draft may be incomplete."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    pieces = _DIVIDER.split(text, maxsplit=2)
    if len(pieces) < 3 or pieces[0].strip():
        raise WriteupError([Problem(file, 1, "a writeup starts with front matter between two `---` lines")])
    # Blank lines stand in for what precedes the front matter, to keep the line numbers.
    fields, lines = read_front_matter("\n" * pieces[0].count("\n") + pieces[1][1:], file)
    draft = fields.status == "draft"
    cards, problems = read_cards(pieces[2], (pieces[0] + pieces[1]).count("\n") + 1, file, draft)
    for name in () if draft else _REQUIRED_TO_PUBLISH:
        if name not in fields.model_fields_set or not getattr(fields, name):
            problems.append(Problem(file, lines.get((name,), 1), f"{name} is missing"))

    def rules(name: str) -> tuple[Rule, ...]:
        parsed = []
        for index, raw in enumerate(getattr(fields, name)):
            try:
                parsed.append(parse_rule(raw, needs_phrase=name != "excludes"))
            except ValueError as error:
                problems.append(Problem(file, lines.get((name, index), 1), f"{name}: {error}"))
        return tuple(parsed)

    applies: tuple[Condition, ...] = ()
    try:
        applies = parse_conditions(fields.applies)
    except ValueError as error:
        problems.append(Problem(file, lines.get(("applies",), 1), f"applies: {error}"))
    writeup = Writeup(
        id=fields.id,
        kind=fields.kind,
        cards=cards,
        confirmed=fields.confirmed,
        frameworks=tuple(fields.frameworks),
        sources=tuple(fields.sources),
        messages=rules("messages"),
        told=rules("told"),
        hints=rules("hints"),
        excludes=rules("excludes"),
        symptoms=tuple(fields.symptoms),
        applies=applies,
        beats=tuple(fields.beats),
        refines=tuple(fields.refines),
        last_resort=fields.last_resort,
        harmless=fields.harmless,
        ask=fields.ask,
        fixed_in=fields.fixed_in,
        examples=tuple(fields.examples),
        near_misses=tuple(fields.near_misses),
        proof=Proof(**fields.proof.model_dump()) if fields.proof else None,
        draft=draft,
        file=file,
        lines=lines | {(language,): card.line for language, card in cards.items()},
    )
    if problems:
        raise WriteupError(sorted(problems))
    return writeup
