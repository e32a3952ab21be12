"""Short answers to the bot's questions, which name a value and not what it is."""

import re

from bot.reading.environment.versions import VERSION, plausible
from knowledge.conditions import VERSIONED
from knowledge.gpus import find_gpu

_LONGEST = 60
_NUMBER = re.compile(rf"(?<![\d.])(?:{VERSION}|\d{{1,5}})(?:\+[a-z0-9]+)?(?![\d.]*\d)")
_WORD = re.compile(r"[a-z]+")
_FILLER = frozenset(
    [
        "i",
        "m",
        "it",
        "s",
        "its",
        "is",
        "am",
        "on",
        "use",
        "using",
        "have",
        "think",
        "believe",
        "the",
        "a",
        "my",
        "version",
        "ver",
        "v",
        "cu",
        "about",
        "probably",
        "maybe",
        "sm",
        "x",
    ]
)
_YES = re.compile(r"(?:yes|y|yeah|yep|true|i do)\b|是|有|对")
_NO = re.compile(r"(?:no|n|nope|none|false)\b(?! idea| clue)|否|不是|没有|无$|没$")
_CHOICES = {
    "os": {"windows": r"\bwin\b", "macos": r"苹果|\bapple\b|darwin|\bm[1-5]\b", "linux": r"\b(?:arch|mint|rocky)\b"},
    "build": {"cpu": r"cpu", "cuda": r"gpu|cuda|cu\d"},
    "arch": {"arm64": r"arm|aarch|\bm[1-5]\b", "x86_64": r"64|intel|amd", "x86": r"32|x86"},
}


def bare_answer(field: str, answer: str) -> str | None:
    """Read a fact from a reply that gives only its value, such as "3.10"."""
    answer = answer.strip().lower()
    if len(answer) > _LONGEST:
        return None
    if field in _CHOICES:
        return next((value for value, pattern in _CHOICES[field].items() if re.search(pattern, answer, re.ASCII)), None)
    if field in ("has_gpu", "non_ascii_path"):
        return "false" if _NO.match(answer) else "true" if _YES.match(answer) else None
    if field == "gpu":
        gpu = find_gpu(answer.strip(" .!。"))
        return gpu.name if gpu else None
    if field not in VERSIONED and not field.startswith("packages."):
        return None
    answer = answer.removeprefix(field.removeprefix("packages."))
    numbers = _NUMBER.findall(answer)
    # In "numpy 1.26" the number belongs to something else.
    if len(numbers) != 1 or not _FILLER.issuperset(_WORD.findall(_NUMBER.sub(" ", answer))):
        return None
    if field == "compute_capability":
        digits = numbers[0].replace(".", "")
        return f"{digits[:-1]}.{digits[-1]}" if digits.isdigit() and 20 <= int(digits) < 200 else None
    return plausible(field, numbers[0])
