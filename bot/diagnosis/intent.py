"""Scores how much the user's own words sound like a problem report, with a linear model."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any

import re2

from bot.reading.lines import CHINESE
from bot.reading.report import Report
from knowledge.files import DATA, read_yaml
from knowledge.phrases import Hit

WEIGHTS = DATA / "intent_weights.json"
"""Written by tools/train_intent.py."""
_PASTE_BONUS = 2.5
_OWN_LINE_BONUS = 1.0
_CUE_BONUS = 1.5
_ASKING = frozenset({"own_trouble", "asks_for_help", "persists"})
_TALKING = frozenset({"advice", "solved", "news", "banter", "hypothetical"})
_SHORT_MESSAGE = 600
_SHORTEST_REMARK = 4
_TOKEN = re.compile(r"[a-z]+(?:'[a-z]+)?|[\u4e00-\u9fff]|[?!@=>\"`#§\n]|[\U0001f300-\U0001faff]")
_ERROR_NAME_OR_QUOTE = re.compile(r"[\w.]*(?:Error|Exception|Warning):|[\"`][^\"`\n]*§[^\"`\n]*[\"`]", re.ASCII)
_ENGLISH_RUN = re.compile(r"[!-~§]+(?: [!-~§]+){2,}")
_MASKS = re.compile(r"§(?:[ -~]{0,20}?§)*+['\")]?")
_REMARK = re.compile(r"§['\"`]? (?:-+>|=>|<-|[=—–-] |is |means )|\b(?:lol|thanks|hope)\b|^[@>\"`]|\bI\b")
_PROGRESS = re.compile(
    r"(?i)\bepoch ?\d|\bloss ?[:=] ?\d|it/s|s/step"
    r"|accuracy|works well|successfully!|PhysicalDevice|GPUs Available"
)


@dataclass(frozen=True)
class Intent:
    cues: frozenset[str]
    """The groups of knowledge/data/intent.yaml that the words show."""
    score: float
    """The log-odds that it is a report, going by the words."""
    shows_progress: bool
    """The output goes on to train or to succeed."""

    @property
    def asks(self) -> bool:
        # "When I ..." opens small talk as often as a report.
        return bool(self.cues & _ASKING) or self.cues >= {"while_doing", "trouble"}

    @property
    def talks(self) -> bool:
        """It gives advice, tells news, jokes or says that something is solved."""
        return bool(self.cues & _TALKING)

    def __str__(self) -> str:
        return f"{self.score:+.1f} for a report (cues: {', '.join(sorted(self.cues)) or 'none'})"


def read_intent(report: Report, quoted: Sequence[Hit]) -> Intent:
    """Score the user's words. `quoted` are the places where the text spells out known messages."""
    words = own_words(report, quoted)
    found = features(words, report)
    weights = _weights()
    score = sum(weights.get(name, 0.0) * value for name, value in found.items())
    cues = frozenset(name.removeprefix("cue:") for name in found if name.startswith("cue:"))
    score += _prior(report, words, cues, bool(quoted))
    if _speaks_for_itself(report, words, cues, bool(quoted)):
        score = max(score, _CUE_BONUS)
    return Intent(cues, score, bool(_PROGRESS.search(report.text)))


def _prior(report: Report, words: str, cues: frozenset[str], quotes_a_message: bool) -> float:
    """What the examples cannot teach: they are half talk, but in a forum people who paste output mostly want help."""
    prior = 0.0
    if not report.is_reply:
        is_paste = _is_paste(report)
        prior += _PASTE_BONUS * (is_paste + (len(report.text) > _SHORT_MESSAGE))
        prior += _OWN_LINE_BONUS * (not is_paste and "§" in (words.split("\n") if report.prose else words))
    if cues & (_ASKING | {"while_doing"}):
        return prior + _CUE_BONUS * ("persists" in cues or ("§" in words and not cues & {"hypothetical", "solved"}))
    if cues & _TALKING:
        return prior - _CUE_BONUS * (1 + (cues >= {"solved", "thanks"}))
    if "question" in cues and not report.is_reply:
        return prior + _CUE_BONUS * (1 if report.root else 0 if quotes_a_message or "trouble" in cues else -1)
    return prior


def own_words(report: Report, quoted: Sequence[Hit]) -> str:
    """Return the user's words with § in place of each error, so that only what is said about it is judged."""
    if report.is_reply and (reply := report.text.partition("\n\n")[2].strip()):
        return f"§\n{reply[:_SHORT_MESSAGE]}"
    if _is_paste(report) or len(report.text) > _SHORT_MESSAGE:
        prose = report.prose[: 2 * _SHORT_MESSAGE]
        for hit in quoted:
            prose = prose.replace(report.text[hit.start : hit.end], "§")
        return f"§\n{prose}".strip()
    characters = list(report.text)
    spans = [(hit.start, hit.end) for hit in quoted]
    if "\n" in report.text.strip():
        alone = (error for error in report.errors if error.text.isascii() and error.text in report.text.split("\n"))
        spans += [
            (error.offset, error.offset + len(error.text)) for error in alone if report.prose or len(error.text) > 80
        ]
    for start, end in spans:
        characters[start:end] = "§" * (end - start)
    if report.root and report.root.lacks_class and not report.prose:
        characters.insert(report.root.offset, "§ ")  # as its class would have been
    text = "".join(characters).replace("```", "")
    if CHINESE.search(report.prose):
        text = _ENGLISH_RUN.sub("§", text)
    text = _MASKS.sub("§", _ERROR_NAME_OR_QUOTE.sub("§", text))
    return "\n".join(line.strip() for line in text.split("\n") if line.strip())


def features(words: str, report: Report) -> dict[str, float]:
    """Return the model's inputs: words, pairs of words, cues and the message's shape."""
    lower = words.lower()
    tokens = ["^", *_TOKEN.findall(lower), "$"]
    grams = {*tokens, *(f"{first} {second}" for first, second in pairwise(tokens))}
    matcher, groups = _cues()
    cues = {groups[index] for index in matcher.Match(lower.encode()) or ()}
    shape = {
        "is:any": True,
        "is:error": bool(report.errors),
        "is:bare": bool(report.errors) and not report.prose,
        "is:reply": report.is_reply,
        "is:code": bool(report.code) and not report.errors,
        "is:versioned": len(report.environment.facts.keys() & {"framework_version", "python", "cuda", "gpu"}) > 1,
    }
    flags = {name for name, holds in shape.items() if holds} | {f"cue:{cue}" for cue in cues}
    # A question about an error is a report, and any other question seldom is.
    flags |= {f"with-error:{cue}" for cue in cues if "§" in words or "trouble" in cues}
    return dict.fromkeys(grams, len(grams) ** -0.25) | dict.fromkeys(flags, 1.0)


def _speaks_for_itself(report: Report, words: str, cues: frozenset[str], quotes_a_message: bool) -> bool:
    """A pasted log is a report unless the words around it plainly say otherwise."""
    if report.is_reply:
        return False
    if _is_paste(report) and not cues & _TALKING:
        return True
    # Programs give advice too, so that cue says nothing about output to which nobody has added a word.
    is_relevant = quotes_a_message or report.framework or report.project or "symptom" in cues
    if not is_relevant or report.code or cues & _TALKING - {"advice"}:
        return False
    if report.prose and not report.errors:
        return words.startswith("§") and len(_TOKEN.findall(words.lower())) < _SHORTEST_REMARK and report.text.isascii()
    return not report.prose and not _REMARK.search(words)


def _is_paste(report: Report) -> bool:
    if "Traceback (" in report.text or any(error.frames for error in report.errors):
        return True
    return bool(report.errors) and len(report.text) - len(report.prose) - len(report.code) > _SHORT_MESSAGE // 3


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return weights


@cache
def _cues() -> tuple[Any, list[str]]:
    matcher = re2.Set.SearchSet()
    groups = []
    for name, cues in read_yaml(DATA / "intent.yaml").items():
        for cue in cues:
            matcher.Add(cue.encode())
            groups.append(name)
    matcher.Compile()
    return matcher, groups
