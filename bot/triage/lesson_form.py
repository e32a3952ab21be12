"""A lesson as the fields of a form. Writing changes only what was edited, so the rest of the file stays as it is."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from bot.conversation.problems import Rejected
from bot.locales import say, say_in_all
from bot.markup import shorten
from bot.triage import lesson_limits, lesson_text
from bot.triage.lesson_limits import Frameworks, Limits

HOW_TO = "how-to"
_SHOWN_FIELDS = {"id", "kind", "frameworks", "confirmed", "sources", "examples", "messages", "symptoms", "applies"}


@dataclass(frozen=True)
class LessonForm(Limits):
    kind: str = "cause"
    line: str = ""
    """The deciding line, which is the first example."""
    signature: str = ""
    """One phrase a line. The next three are lists in the same way, or single lines."""
    also: str = ""
    """A phrase that the report must hold too."""
    questions: str = ""
    near_misses: str = ""
    title: str = ""
    cause: str = ""
    fix: str = ""

    @property
    def limits(self) -> Limits:
        return Limits(self.framework, self.package, self.first, self.last, self.os)

    @property
    def has_made_title(self) -> bool:
        """Whether the title only follows the signature or the first question, since nobody has written one."""
        return self.title == title_for(self.questions if self.kind == HOW_TO else self.signature)

    def with_typed(self, typed: Mapping[str, str]) -> "LessonForm":
        """The form with the values that were given for its fields."""
        return replace(self, **{name: typed[name].strip() for name in FIELDS if name in typed})

    def differences(self, other: "LessonForm") -> dict[str, str]:
        """This form's values where the other's are different."""
        return {name: value for name, value in asdict(self).items() if value != getattr(other, name)}


FIELDS = tuple(field.name for field in fields(LessonForm))


def read(text: str) -> LessonForm:
    """The form of a lesson's file. Raises Rejected if the file is too broken for one."""
    front = lesson_text.front_matter(text)
    examples, is_how_to = _texts(front, "examples"), front.get("kind") == HOW_TO
    phrases, also, _ = _messages(front)
    cause = lesson_text.get(text, "cause")
    is_unexplained = cause in (*say_in_all("teaching.no_cause").values(), *say_in_all("teaching.no_purpose").values())
    return LessonForm(
        **asdict(lesson_limits.read(front)),
        kind=str(front.get("kind", "cause")),
        line="" if is_how_to or not examples else examples[0].strip().removesuffix(f"\n{also}"),
        signature="\n".join(phrases),
        also=also,
        questions=_one_a_line(_texts(front, "symptoms") + examples) if is_how_to else "",
        near_misses=_one_a_line(_texts(front, "near_misses")),
        title=lesson_text.get(text, "title"),
        cause="" if is_unexplained else cause,
        fix=lesson_text.get(text, "fix"),
    )


def _list(front: Mapping[str, Any], name: str) -> list[Any]:
    if not isinstance(items := front.get(name) or [], list):
        raise Rejected("teaching.broken")
    return items


def _texts(front: Mapping[str, Any], name: str) -> list[str]:
    return list(map(str, _list(front, name)))


def _one_a_line(texts: list[str]) -> str:
    return "\n".join(dict.fromkeys(" ".join(text.split()) for text in texts))


def lines(text: str) -> list[str]:
    """The items of a field that has one a line."""
    return list(dict.fromkeys(filter(None, map(str.strip, text.splitlines()))))


def _messages(front: Mapping[str, Any]) -> tuple[list[str], str, list[Any]]:
    """The signature's phrases, the phrase that goes with each, and the rules that a form cannot show."""
    rules = [rule if isinstance(rule, list) else [rule] for rule in _list(front, "messages")]
    plain = [rule for rule in rules if 0 < len(rule) <= 2 and all(isinstance(term, str) for term in rule)]
    shown = [rule for rule in plain if rule[1:] == plain[0][1:]]
    return [rule[0] for rule in shown], "".join(shown[0][1:]) if shown else "", [r for r in rules if r not in shown]


def holds_more(text: str) -> bool:
    """Whether the file has rules, conditions or sections that the form does not show."""
    front = lesson_text.front_matter(text)
    conditions = lesson_limits.as_fields(Limits(), front)["applies"]
    sections = lesson_text.heading_count(text) - bool(lesson_text.get(text, "affects"))
    return bool(front.keys() - _SHOWN_FIELDS - {"near_misses"} or _messages(front)[2] or conditions or sections > 3)


def write(text: str, form: LessonForm, frameworks: Frameworks) -> str:
    """The file with the form's values in it. Raises Rejected for a mistyped limit."""
    before, language = read(text), lesson_text.language_of(text)
    changed, is_how_to = form.differences(before).keys(), form.kind == HOW_TO
    if changed & {"kind", "line", "signature", "also", "questions"}:
        text = lesson_text.with_fields(text, **_rules(lesson_text.front_matter(text), form, before))
    if "near_misses" in changed:
        text = lesson_text.with_fields(text, near_misses=lines(form.near_misses))
    if form.limits != before.limits:
        text = _with_limits(text, lesson_limits.checked(form.limits, frameworks), before.limits, frameworks)
    parts = {
        "title": form.title or title_for(form.questions if is_how_to else form.signature),
        "cause": form.cause or say("teaching.no_purpose" if is_how_to else "teaching.no_cause", language),
        "fix": form.fix,
    }
    for part, value in parts.items():
        if value != lesson_text.get(text, part):
            text = lesson_text.put(text, part, value)
    return text


def title_for(signature: str) -> str:
    """A title made of the first phrase or question. Markup in a member's error must not become markup there."""
    return shorten(" ".join(re.sub(r"[`*@<>\[\]|{}]", " ", signature.strip().partition("\n")[0]).split()), 100)


def _rules(front: Mapping[str, Any], form: LessonForm, before: LessonForm) -> dict[str, Any]:
    others = _messages(front)[2]
    if form.kind == HOW_TO:
        questions = lines(form.questions)
        return {"kind": form.kind, "messages": others, "symptoms": questions, "examples": questions}
    phrases = [[phrase, form.also] if form.also else phrase for phrase in lines(form.signature)]
    is_same = (form.line, form.kind) == (before.line, before.kind)
    examples = _texts(front, "examples") if is_same else list(filter(None, [form.line]))
    examples = with_also([example.removesuffix(f"\n{before.also}") for example in examples], form.also)
    symptoms = [] if before.kind == HOW_TO else _list(front, "symptoms")
    return {"kind": form.kind, "messages": [*phrases, *others], "symptoms": symptoms, "examples": examples}


def with_also(examples: list[str], also: str) -> list[str]:
    """The examples with the phrase that a report must hold too, without which they would not match."""
    return [example if also in example else f"{example}\n{also}" for example in examples]


def _with_limits(text: str, limits: Limits, before: Limits, frameworks: Frameworks) -> str:
    """The reply names the limits under Affects, in place of the earlier ones or of where the error was seen."""
    language = lesson_text.language_of(text)
    old, new = (lesson_limits.describe(one, frameworks, language) for one in (before, limits))
    text = lesson_text.with_fields(text, **lesson_limits.as_fields(limits, lesson_text.front_matter(text)))
    if old == new:
        return text
    seen = say("teaching.seen_with", language, facts="")
    kept = [line for line in lesson_text.get(text, "affects").split("\n") if line != old and not line.startswith(seen)]
    return lesson_text.put(text, "affects", "\n\n".join([new, "\n".join(kept).strip()]).strip())
