"""What a sentence in a thread does, told by its words. The patterns are in data/thread_cues.yaml."""

from enum import StrEnum, auto
from functools import cache
from typing import Any

import re2

from knowledge.files import DATA, read_yaml

_MAX_SENTENCE_CHARS = 600
_MEMORY_BYTES = 32 << 20


class Cue(StrEnum):
    GREETING = auto()
    SIGN_OFF = auto()
    THANKS = auto()
    MOVED = auto()
    YES_OR_NO = auto()
    RUDE = auto()
    COURTESY = auto()
    QUESTION = auto()
    REQUEST = auto()
    SAME_PROBLEM = auto()
    HOUSEKEEPING = auto()
    SUCCESS = auto()
    SELF_SOLVED = auto()
    OWN_ACTION = auto()
    DOUBT = auto()
    UNSURE = auto()
    FAILURE = auto()
    NEW_QUESTION = auto()
    ADVICE = auto()
    SUGGESTION = auto()
    EXPLANATION = auto()
    FIXED = auto()
    DUPLICATE = auto()
    ANNOUNCEMENT = auto()
    ASKS = auto()


@cache
def _patterns() -> tuple[Any, list[Cue]]:
    options = re2.Options()
    options.max_mem = _MEMORY_BYTES
    patterns, cues = re2.Set.SearchSet(options), []
    for name, sources in read_yaml(DATA / "thread_cues.yaml").items():
        for source in sources:
            patterns.Add(source)
            cues.append(Cue(name))
    patterns.Compile()
    return patterns, cues


def cues_of(sentence: str) -> frozenset[Cue]:
    """Return every cue that one sentence holds."""
    patterns, cues = _patterns()
    text = sentence[:_MAX_SENTENCE_CHARS].lower().replace("’", "'").encode(errors="replace")
    return frozenset(cues[index] for index in patterns.Match(text) or ())
