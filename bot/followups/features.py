"""A message as the classifier sees it: its clauses, and the words and cues of each."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any

import re2

from bot.reading.lines import Role, classify
from knowledge.files import DATA, read_yaml

LOG = "[log]"
"""Stands for pasted output, so that only what the member says about it is judged."""
MAX_CLAUSES = 5
CUE_PREFIXES = ("cue:", "last:")
_LONGEST = 400
_EDGE = 2000
_ERROR = re.compile(r"[\w.]{0,80}(?:Error|Exception|Warning): [ -~]*", re.ASCII)
_LOGS = re.compile(r"\[log\](?:\s*\[log\])+")
_TOKEN = re.compile(r"\[log\]|[a-z]+|\d+(?:\.\d+)*|[\u4e00-\u9fff]|[?!@*\u2700-\u27bf\U0001f300-\U0001faff]")
_NEGATION = re.compile(
    r"not?|never|nothing|without|cannot|(?:did|does|do|is|was|has|have|wo|ca|could|ai)nt|[不没沒未无]"
)
_NEGATION_REACH = 4
_CLAUSE_END = re.compile(
    r"(?<=[.!?;,])\s+|(?<=[。！？；，])|\n| (?=(?:but|however|btw|and now|although)\b)"
    r"|(?<=[\u4e00-\u9fff]) (?=[\u4e00-\u9fff])|(?<=[\u4e00-\u9fff])(?=但是|不过|可是|另外|顺便)",
    re.IGNORECASE,
)


def own_words(text: str, has_files: bool = False) -> str:
    """The start and end of what the member wrote, with LOG in place of output and code."""
    text = text.strip()
    if len(text) > 2 * _EDGE:
        text = f"{text[:_EDGE].rpartition(chr(10))[0] or text[:_LONGEST]}\n{LOG}\n{text[-_EDGE:].partition(chr(10))[2]}"
    if "\n" in text:
        text = "\n".join(line.words or LOG for line in classify(text) if line.role is not Role.BLANK)
    text = _LOGS.sub(LOG, _ERROR.sub(LOG, f"{text}\n{LOG}" if has_files else text)).strip()
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST // 2]} {text[-_LONGEST // 2 :]}"


def clauses_of(words: str) -> list[str]:
    """The first clauses and the last ones."""
    clauses = [clause.strip() for clause in _CLAUSE_END.split(words) if _TOKEN.search(clause.lower())] or [words]
    return clauses if len(clauses) <= MAX_CLAUSES else [*clauses[:2], *clauses[2 - MAX_CLAUSES :]]


def features(words: str) -> dict[str, float]:
    """Runs of words, runs of letters (which survive typos), and words and cues by where they stand."""
    tokens = ["^", *("0" if token[0].isdigit() else token for token in _TOKEN.findall(_plain(words))), "$"]
    grams = {*tokens, *(f"{first} {second}" for first, second in pairwise(tokens))}
    padded = [f"<{token}>" for token in tokens if token.isalpha() and token.isascii()]
    runs = {f"~{token[at : at + 4]}" for token in padded for at in range(len(token) - 3)}
    clauses = clauses_of(words)
    clause_tokens = [_TOKEN.findall(_plain(clause)) for clause in clauses]
    placed = {name for one in clause_tokens for name in _placed(one)} | {f"clauses:{len(clauses)}"}
    placed |= {f"late:{token}" for token in clause_tokens[-1]}
    triples = {" ".join(one[at : at + 3]) for one in clause_tokens for at in range(len(one) - 2)}
    by_clause = [_cues(clause) for clause in clauses]
    cues = {f"cue:{cue}" for found in by_clause for cue in found} | {f"last:{cue}" for cue in by_clause[-1]}
    pairs = {f"with:{first}+{second}" for found in by_clause for first in found for second in found if first < second}
    pairs |= {
        f"then:{first}>{second}"
        for index, earlier in enumerate(by_clause)
        for first in earlier
        for second in set().union(*by_clause[index + 1 :])
    }
    return (
        dict.fromkeys(grams, 1.2 * len(grams) ** -0.5)
        | dict.fromkeys(runs, 0.7 * max(len(runs), 1) ** -0.5)
        | dict.fromkeys(placed, 0.8 * len(placed) ** -0.5)
        | dict.fromkeys(triples, 0.6 * max(len(triples), 1) ** -0.5)
        | dict.fromkeys(cues, 0.45)
        | dict.fromkeys(pairs, 0.25)
    )


def _placed(tokens: list[str]) -> Iterator[str]:
    """How a clause starts and ends, and what it negates."""
    yield from (f"start:{' '.join(tokens[:1])}", f"end:{' '.join(tokens[-1:])}", f"end:{' '.join(tokens[-2:])}")
    for at, token in enumerate(tokens):
        if _NEGATION.fullmatch(token):
            yield from (f"not:{later}" for later in tokens[at + 1 : at + 1 + _NEGATION_REACH])
            if tokens[-1] == "了":  # 不…了 is "no longer"
                yield "not:…了"


def _plain(words: str) -> str:
    return words.lower().replace("'", "").replace("’", "").replace("？", "?").replace("！", "!")


def _cues(clause: str) -> set[str]:
    matcher, groups = _matcher()
    found = {groups[index] for index in matcher.Match(_plain(clause).encode(errors="replace")) or ()}
    # "If it fails" reports nothing, "not working" is no success, and "no more errors" no trouble.
    if "if_it_fails" in found:
        return found - {"negated_success", "success", "persists", "recurs", "trouble"}
    if "trouble_stays" in found:
        return found - {"trouble_gone", "absent_trouble"}
    if found & {"negated_success", "condition"}:
        return found - {"success", "completes", "close_it"}
    return found - {"trouble"} if found & {"trouble_gone", "absent_trouble"} else found


@cache
def _matcher() -> tuple[Any, list[str]]:
    matcher = re2.Set.SearchSet()
    groups = []
    for name, patterns in read_yaml(DATA / "followup_cues.yaml").items():
        for pattern in patterns:
            matcher.Add(pattern.encode())
            groups.append(name)
    matcher.Compile()
    return matcher, groups
