"""The words and error lines by which a question and a learned entry are compared."""

import re
from functools import lru_cache

from bot.reading.report import Report
from embeddings.lexical import tokenize

_URL = re.compile(r"https?://\S+")
_CAMEL_CASE = re.compile(r"\b(?=[A-Za-z]*[a-z][A-Z])[A-Za-z]{6,60}\b")
_WORD_IN_NAME = re.compile(r"[A-Z]?[a-z]{3,}|[A-Z]{3,}(?![a-z])")
_ENDING = re.compile(r"(?<=\w{3})(?:ations?|ings?|ies|ied|ed|es|(?<!s)s|e|y)$")
_STOP_WORDS = frozenset(
    re.findall(
        r"\w+",
        "a about after all also am an and any anyone are as at be been but by can could did do does for from get had "
        "has have hello help here hi how i if in into is it its just know like m me my no not of on one or our please "
        "s should so some t than thank thanks that the their them then there these they this to too try trying use "
        "using ve very want was way we were what when where which while who why will with would you your "
        "请问 怎么 如何 什么 一下 这个 我的 可以 没有 为什 是否 谢谢 大佬 有没",
    )
)
_EXCEPTION = re.compile(r"\b\w+(?:Error|Exception): .+")
_VARYING = re.compile(r"\S*[/\\]\S*|0x[0-9a-f]+|[\W\d_]+")
_CHINESE_REMARK = re.compile(r"^([ -~]{30,})[\u3000-\u9fff].*")
_MOST_ERRORS = 12
_SHORTEST_MESSAGE = 8
_KEY_CHARACTERS = 64


def words_of(text: str) -> list[str]:
    """Return the stems of a text's words. A name in camel case also counts in its parts."""
    text = _URL.sub(" ", text)
    parts = " ".join(part for name in _CAMEL_CASE.findall(text) for part in _WORD_IN_NAME.findall(name))
    return [_stem(word) for word in tokenize(f"{text} {parts}") if word not in _STOP_WORDS]


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    return _ENDING.sub("", word) if word.isalpha() else word


def error_lines(report: Report) -> list[str]:
    """Return the report's errors, the deciding one first and then exceptions, without wrappers and repeats."""
    errors = [error for error in (report.root, *report.errors) if error and not (error.is_wrapper or error.is_warning)]
    # A log often puts its own prefix before an exception, and a person their question after it.
    found = [(_EXCEPTION.search(error.text[:600]), error.text[:600]) for error in errors]
    found[1:] = sorted(found[1:], key=lambda pair: pair[0] is None)
    lines: dict[str, str] = {}
    for exception, text in found:
        line = _CHINESE_REMARK.sub(r"\1", exception[0] if exception else text)
        lines.setdefault(error_key(line), line)
    return list(lines.values())[:_MOST_ERRORS]


def error_key(line: str) -> str:
    """Return the letters of an error line that are the same on every machine, or "" if too few are left."""
    kind, _, message = line.lower().partition(": ")
    kind, message = _VARYING.sub("", kind), _VARYING.sub("", message)
    is_telling = len(message) >= _SHORTEST_MESSAGE or len(kind) >= 3 * _SHORTEST_MESSAGE
    return (kind + message)[:_KEY_CHARACTERS] if is_telling else ""


def quoted_errors(text: str) -> list[str]:
    """Return the exception lines that a manual's text quotes, as a page on troubleshooting does."""
    return [re.split(r'[`"”]', line)[0] for line in _EXCEPTION.findall(text)[:_MOST_ERRORS]]
