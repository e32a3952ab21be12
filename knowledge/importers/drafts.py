"""Writes an imported entry as a draft writeup. It only rearranges the author's text, and adds no claim."""

import hashlib
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import yaml

from knowledge.cards import HEADINGS
from knowledge.importers.entry import Entry
from knowledge.importers.wording import ERROR, FIX_CUE, NO_CAUSE, is_failure, labelled_parts
from knowledge.rules import parse_rule
from knowledge.text import CHINESE, has_open_fence, marked_lines, printable
from knowledge.writeup import Kind, Language

_CAUSE_IS_UNKNOWN: dict[Language, str] = {"en": "No cause is known yet.", "zh": "目前还没有找到原因。"}
_PICTURE = re.compile(r"!\[[^\]\n]*\]\(|<img |^\S+\.(?:png|jpe?g|gif)$", re.MULTILINE | re.IGNORECASE)
# Escapes, bold and links. A name such as __init__ is not bold.
_TITLE_MARKUP = re.compile(
    r"\\(?=\W|_)|\*\*|(?<!\w)__(?!\w+__)([^_\n]{1,200})__|\[([^\[\]]{1,200})\]\((?:https?://|#)[^()\s]{1,500}\)"
)
_QUOTED = re.compile(r"[\"“]([ -!#-~]{12,200})[\"”]")
_URL = re.compile(r"https?://[^\s<>]+")
_LONGEST_TITLE = 120
_LONGEST_PHRASE = 160
_MOST_PHRASES = 3


@dataclass(frozen=True)
class Draft:
    id: str
    kind: Kind
    title: str
    text: str
    gaps: tuple[str, ...]
    """What the material does not give."""


def make_draft(entry: Entry, frameworks: Sequence[str]) -> Draft:
    """Turn an imported entry into a draft writeup."""
    heading = " ".join(_TITLE_MARKUP.sub(r"\1\2", printable(entry.title)).split()).strip("# ") or "Untitled"
    answer = printable(entry.answer)
    parts = labelled_parts(answer)
    question = "\n\n".join(filter(None, [printable(entry.question), parts.get("question")]))
    language: Language = "zh" if len(CHINESE.findall(heading + answer)) > len(heading + answer) // 50 else "en"
    kind: Kind = "cause" if question or is_failure(heading, answer) else "how-to"
    cause, fix = _cause_and_fix(parts.get("answer", ""), kind, has_fix="fix" in parts)
    cause = "\n\n".join(filter(None, [cause, parts.get("cause")]))
    fix = "\n\n".join(filter(None, [fix, parts.get("fix")]))
    is_unexplained = bool(NO_CAUSE.search(answer))
    phrases = _error_phrases(heading, question or answer) if kind == "cause" else []
    checks = {
        "no known cause": is_unexplained,
        "no cause given": not cause,
        "no fix given": not fix,
        "no error text": kind == "cause" and not phrases,
        "refers to a picture": bool(_PICTURE.search(f"{question}\n{answer}")),
    }
    gaps = tuple(gap for gap, is_there in checks.items() if is_there)
    if is_unexplained:
        cause = f"{_CAUSE_IS_UNKNOWN[language]}\n\n{cause}"
    id = _id(heading, question + answer)
    fields: dict[str, Any] = {
        "id": id,
        "status": "draft",
        "kind": kind,
        "frameworks": list(frameworks),
        # A hint never proves a cause. Whether a phrase does is for the reviewer to say.
        "hints": phrases,
        "symptoms": [heading],
        "confirmed": "inferred",
        "sources": [entry.source] if _URL.fullmatch(entry.source) else [],
        "examples": [question] if question else phrases.copy() or [heading],
    }
    title = heading if len(heading) <= _LONGEST_TITLE else heading[: _LONGEST_TITLE - 1] + "…"
    names = HEADINGS[language]
    card = [f"# {title}", f"## {names['cause']}\n{_as_section(cause)}", f"## {names['fix']}\n{_as_section(fix)}"]
    comment = f"# To review: {'; '.join(gaps)}.\n" if gaps else ""
    front = yaml.dump({name: value for name, value in fields.items() if value}, Dumper=_Dumper, **_YAML_STYLE)
    return Draft(id, kind, title, f"---\n{comment}{front}---\n" + "\n\n".join(map(str.rstrip, card)) + "\n", gaps)


class _Dumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", data, style="|" if "\n" in data else None)


_Dumper.add_representer(str, _Dumper.represent_str)
_YAML_STYLE: dict[str, Any] = {"allow_unicode": True, "sort_keys": False, "width": 1_000_000}


def _id(title: str, body: str) -> str:
    """The same entry always gets the same id, so that a second import finds its file."""
    words = re.findall(r"[a-z0-9]+", unicodedata.normalize("NFKD", title).lower())
    digest = hashlib.sha256("".join(filter(str.isalnum, unicodedata.normalize("NFKC", title + body))).encode())
    return f"{'-'.join(words[:7])[:60].strip('-') or 'entry'}-{digest.hexdigest()[:6]}"


def _cause_and_fix(answer: str, kind: Kind, has_fix: bool) -> tuple[str, str]:
    """The fix starts at the first advice, or in a how-to after the opening paragraph."""
    if has_fix:
        return answer, ""
    lines = list(marked_lines(answer))
    starts = (
        row
        for row, (line, is_code) in enumerate(lines)
        if not is_code and (FIX_CUE.search(line) if kind == "cause" else not line)
    )
    start = next(starts, len(lines) if kind == "cause" else 0)
    opening = "\n".join(line for line, _ in lines[:start])
    # A sentence that leads into the steps goes with them.
    leads_on = kind == "how-to" and opening.endswith((":", "：")) and "```" not in opening
    cut = max(opening.rfind(". "), opening.rfind("。")) + 1 if leads_on else len(opening)
    return answer[:cut].strip(), answer[cut:].strip()


def _error_phrases(title: str, text: str) -> list[str]:
    found = _QUOTED.findall(title)
    for line in [*([] if found else [title]), *text.split("\n")]:
        found += ERROR.findall(line[:1000])[:1]
    # The rest of a line may be the author's own words, and | and {{ have a meaning in a phrase.
    cut = (re.split(r"[^ -~]|[|`]|\{\{|\]\(", line)[0][:_LONGEST_PHRASE].strip(' "/@') for line in found)
    return [phrase for phrase in dict.fromkeys(cut) if _is_phrase(phrase)][:_MOST_PHRASES]


def _is_phrase(text: str) -> bool:
    try:
        parse_rule(text, needs_phrase=True)
    except ValueError:
        return False
    return " " in text


def _as_section(text: str) -> str:
    """Nothing in it may start another section, hold a placeholder or leave a code block open."""
    lines = (
        line if is_code else re.sub(r"^#{1,6}[ \t]+(\S.*)", r"**\1**", line) for line, is_code in marked_lines(text)
    )
    safe = re.sub(r"\{(?=\{\w+\}\})", "{ ", "\n".join(lines))
    return f"{safe}\n```" if has_open_fence(safe) else safe
