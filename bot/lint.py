"""Checks writeups beyond their syntax: references, secrets, length, and whether their own examples behave."""

import re
from collections.abc import Iterator
from pathlib import Path

from bot.diagnosis.diagnoser import Diagnoser
from bot.diagnosis.result import Diagnosis, Verdict
from bot.reading.redaction import redact
from bot.replies.answer import REPLY_LIMIT
from bot.replies.card_text import PLACEHOLDER
from bot.replies.compose import whole_card
from knowledge.errors import Problem
from knowledge.lints.bounds import wrong_bounds
from knowledge.lints.markup import stray_markup
from knowledge.lints.pins import unavailable_pins
from knowledge.lints.proofs import weak_proof
from knowledge.lints.safety import unsafe_advice
from knowledge.loader import SHIPPED
from knowledge.situations import term_names
from knowledge.writeup import ANY_FRAMEWORK, LANGUAGES, Writeup

CARD_LIMIT = REPLY_LIMIT - 250
"""The rest is for the quoted line and the user's own versions."""
_CODE = re.compile(r"(?s)```.*?```|`[^`\n]*`")


def lint(writeup: Writeup, diagnoser: Diagnoser) -> list[Problem]:
    """Return every problem of a writeup. A draft is checked only for secrets."""
    if writeup.draft:
        return list(_secrets(writeup))
    return [
        *_references(writeup, diagnoser),
        *_cards(writeup),
        *_secrets(writeup),
        *check_behaviour(writeup, diagnoser),
        *(_advice(writeup, diagnoser) if _is_shipped(writeup) else ()),
    ]


def lint_warnings(writeup: Writeup, diagnoser: Diagnoser) -> list[Problem]:
    """Return what would be a problem in a shipped writeup, and in an operator's own is only worth a look."""
    return [] if writeup.draft or _is_shipped(writeup) else list(_advice(writeup, diagnoser))


def check_behaviour(writeup: Writeup, diagnoser: Diagnoser) -> list[Problem]:
    """Check that its examples match it and its near misses do not. `diagnoser` must know the writeup."""
    problems = []
    for index, example in enumerate(writeup.examples):
        diagnosis = diagnoser.diagnose(example)
        first = diagnosis.matches[0].id if diagnosis.matches else "nothing"
        if first != writeup.id:
            own = next(
                (match.reason for match in (*diagnosis.matches, *diagnosis.losers) if match.id == writeup.id), None
            )
            message = f"this example gets {diagnosis.verdict.value} with {first} first" + (f" ({own})" if own else "")
            problems.append(_at(writeup, message, "examples", index))
        elif index == 0 and writeup.messages and not _is_proved(diagnosis):
            message = f"the first example must be proved, and gets {diagnosis.verdict.value}"
            problems.append(_at(writeup, f"{message} ({diagnosis.matches[0].reason})", "examples", index))
    for index, near_miss in enumerate(writeup.near_misses):
        diagnosis = diagnoser.diagnose(near_miss)
        if diagnosis.verdict in (Verdict.KNOWN, Verdict.GUIDE) and diagnosis.matches[0].id == writeup.id:
            problems.append(
                _at(writeup, f"this near miss matches: {diagnosis.matches[0].reason}", "near_misses", index)
            )
    return problems


def _is_proved(diagnosis: Diagnosis) -> bool:
    """Whether a guide is worth showing is the scorer's decision, so its rules need only match."""
    return diagnosis.verdict in (Verdict.KNOWN, Verdict.GUIDE) or "proved_guide" in diagnosis.matches[0].scores


def _references(writeup: Writeup, diagnoser: Diagnoser) -> Iterator[Problem]:
    if Path(writeup.file).stem != writeup.id:
        yield _at(writeup, f"the file must be named {writeup.id}.md", "id")
    rules = (*writeup.messages, *writeup.told, *writeup.hints, *writeup.excludes)
    conditions = [*writeup.applies, *(condition for rule in rules for condition in rule.conditions)]
    named = {
        *writeup.frameworks,
        *(name for condition in conditions if condition.field == "framework" for name in condition.allowed),
    }
    for name in sorted(named - {ANY_FRAMEWORK, *diagnoser.frameworks}):
        yield _at(writeup, f"unknown framework {name!r}; there are {', '.join(diagnoser.frameworks)}", "frameworks")
    for other in writeup.beats:
        if other not in diagnoser.writeups:
            yield _at(writeup, f"it beats {other}, which does not exist", "beats")


def _cards(writeup: Writeup) -> Iterator[Problem]:
    rules = (*writeup.messages, *writeup.told, *writeup.hints)
    captured = {name for rule in rules for phrase in rule.phrases for name in PLACEHOLDER.findall(phrase.source)}
    for language in LANGUAGES:
        if not (card := writeup.cards.get(language)):
            if _is_shipped(writeup):
                yield _at(writeup, f"there is no card in {language}")
            continue
        if writeup.ask and language not in writeup.ask:
            yield _at(writeup, f"ask has no question in {language}", "ask")
        text = "\n".join([card.cause, card.affects, card.check, *(fix.text for fix in card.fixes)])
        general = [
            card.cause,
            card.affects,
            card.check,
            *(fix.text for fix in card.fixes if not fix.is_for_a_situation),
        ]
        unfilled = (set(PLACEHOLDER.findall(text)) - term_names()) | set(PLACEHOLDER.findall("\n".join(general)))
        for name in sorted(unfilled - captured):
            yield _at(writeup, f"the {language} card uses {{{{{name}}}}}, which no phrase remembers", language)
        if any(PLACEHOLDER.search(code) for code in [card.title, *_CODE.findall(text)]):
            yield _at(writeup, f"the {language} card has a placeholder in its title or in code", language)
        if (length := len(whole_card(writeup, language).markdown())) > CARD_LIMIT:
            yield _at(
                writeup, f"the {language} card renders to {length} characters; the limit is {CARD_LIMIT}", language
            )


def _advice(writeup: Writeup, diagnoser: Diagnoser) -> Iterator[Problem]:
    for language, card in writeup.cards.items():
        for message in (*unsafe_advice(card), *unavailable_pins(card), *stray_markup(card)):
            yield _at(writeup, f"the {language} card {message}", language)
    for message in wrong_bounds(writeup, diagnoser.histories, diagnoser.frameworks):
        yield _at(writeup, message, "en")
    for message in weak_proof(writeup.proof) if writeup.proof else ():
        yield _at(writeup, message, "proof")


def _is_shipped(writeup: Writeup) -> bool:
    return Path(writeup.file).resolve().is_relative_to(SHIPPED.resolve())


def _secrets(writeup: Writeup) -> Iterator[Problem]:
    for name, texts in (("examples", writeup.examples), ("near_misses", writeup.near_misses)):
        for index, text in enumerate(texts):
            if secrets := redact(text).secrets:
                yield _at(writeup, f"this holds a secret ({', '.join(secrets)})", name, index)


def _at(writeup: Writeup, message: str, *place: str | int) -> Problem:
    return Problem(writeup.file, writeup.lines.get(place, 1), message)
