"""Splits a post into the sentences and blocks of code that its author wrote."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from knowledge.text import CHINESE, marked_lines
from knowledge.threads.cues import Cue, cues_of

MAX_READ_CHARS = 8000
_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!\b[eEiI]\.[ge]\.)(?<!\betc\.)(?<!\bvs\.)(?<!\b[DM]r\.)(?<!Prof\.)(?<!^\d\.)(?<! \.) +(?=[^a-z])"
    r"|(?<=[!?]) +|(?<=[。！？])(?![。！？”）])"
)
_CODE_SPAN = re.compile(r"(`[^`\n]+`)")
_PICTURE = re.compile(
    r"!\[[^\[\]]{0,200}\]\([^()]{0,500}\)|<img [^<>]{0,600}>|</?(?:details|summary|br|p|b|sub)\b ?/?>"
)
_LINK = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]{0,50}\]){0,200})\]\(<?([^()\s<>]{0,500})>?(?: \"[^\"]{0,100}\")?\)")
_AUTOLINK = re.compile(r"<(https?://[^<>\s]{1,500})>")
_EMPHASIS = re.compile(r"(?<![A-Za-z0-9*/])(\*{1,3})(?=[^\s*])([^*]{1,300})(?<=\S)\1(?![A-Za-z0-9*])")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069]")
_ADDRESS = re.compile(
    r"^(?:(?:[Hh]i|[Hh]ello|[Hh]ey|Dear)(?: @?[\w.-]+){0,2} ?[,!:–-] *|[你您]好[，,！!~ ]+"
    r"|(?:@[\w.-]+|<@!?\d+>)(?:[,:，：] *| +(?!(?:is|has|was|will|and) )|$))+"
)
_BARE_CODE = re.compile(
    r"\s*(?:(?:import|from) [\w.]+(?: import .+| as \w+|(?:, ?[\w.]+)*)|[\w.\[\]'\"]+(?:, ?\w+)* ?[+*-]?= ?\S.*"
    r"|[\w.]+\(.*\)[;:]?(?: +#.*)?|(?:def|class|for|if|with|while|elif) .*[(=\[.].*:|else:|try:|>>> .*|\$ .+)\s*"
)
_OUTPUT = re.compile(
    r"\s*(?:Traceback \(most|File [\"“].+, line \d|[\w.]*(?:Error|Exception|Warning): "
    r"|\[(?:DEBUG|INFO|WARNING|ERROR|rank\d)"
    r"|\[?\d{4}-\d\d-\d\d[ T]\d\d:\d\d)"
)
_ONE_LINE_FENCE = re.compile(r"```([^`\n]+)```")
_NAME = re.compile(r"[-–—~]? ?[A-Z][a-z]{0,14}(?: [A-Z][a-z]{0,14})?")
_RULE = re.compile(r"[\s|:=*_-]*")


@dataclass(frozen=True, slots=True)
class Passage:
    """A sentence as plain text with inline code, or a block of code. `is_output` marks logs and tracebacks."""

    text: str
    cues: frozenset[Cue] = frozenset()
    starts_line: bool = True
    is_code: bool = False
    is_output: bool = False


def split_passages(text: str, *, is_post: bool = True) -> list[Passage]:
    """Return a text's passages. Those of a post leave out what it quotes, its greeting and its signature."""
    passages: list[Passage] = []
    for is_code, group in groupby(_lines(text, is_post), key=lambda line: line[1]):
        lines = [line for line, _ in group]
        if is_code:
            code = textwrap.dedent("\n".join(line for line in lines if line.strip()))
            is_output = any(_OUTPUT.match(line) for line in lines)
            passages += [Passage(code, is_code=True, is_output=is_output)] if code else []
            continue
        for line in _unwrapped(lines):
            for passage in _sentences(_ADDRESS.sub("", _plain(line)) if is_post else _plain(line)):
                if is_post and Cue.SIGN_OFF in passage.cues and passages and passage.starts_line:
                    return _unsigned(passages)
                passages += [] if is_post and Cue.GREETING in passage.cues else [passage]
    return _unsigned(passages) if is_post else passages


def terms_of(text: str) -> set[str]:
    """Return rough stems of the longer words, and pairs of Chinese characters."""
    chinese = "".join(CHINESE.findall(text))
    words = {word[:6] if word.isalpha() else word for word in re.findall(r"[a-z][a-z0-9_]{3,}", text.lower())}
    return words | {chinese[index : index + 2] for index in range(len(chinese) - 1)}


def _unsigned(passages: list[Passage]) -> list[Passage]:
    last = passages[-1] if len(passages) > 1 else None
    is_name = last and last.starts_line and not last.cues and not last.is_code and _NAME.fullmatch(last.text)
    return passages[:-1] if is_name and not passages[-2].text.endswith(":") else passages


def _lines(text: str, is_post: bool) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it is code. Exports in plain text have lost their fences, so looks count too."""
    text = _ONE_LINE_FENCE.sub(r"`\1`", _INVISIBLE.sub("", text[:MAX_READ_CHARS]))
    was_code = False
    for line, is_fenced in marked_lines(text):
        if is_fenced:
            yield "" if line.lstrip().startswith(("```", "~~~")) else line.rstrip(), True
            was_code = False
        elif line.lstrip().startswith(">") and not line.lstrip().startswith(">>> "):
            yield "" if is_post else line.lstrip("> "), False
        else:
            continues = was_code and (not line.strip() or line.startswith(("  ", "\t", "#", "%", "//", ")", "}", "]")))
            was_code = is_post and (continues or bool(_OUTPUT.match(line) or _looks_like_code(line)))
            yield line.rstrip(), was_code


def _looks_like_code(line: str) -> bool:
    return len(line) < 300 and line.isascii() and not line.endswith(".") and bool(_BARE_CODE.fullmatch(line))


def _unwrapped(lines: list[str]) -> list[str]:
    """A sentence that was wrapped by hand is one line again."""
    joined: list[str] = []
    for line in map(str.strip, lines):
        if joined and joined[-1].endswith(" \\"):
            joined[-1] = joined[-1][:-1] + line
        elif joined and len(joined[-1]) > 55 and joined[-1][-1] not in ".:!?|" and line[:1].islower():
            joined[-1] += f" {line}"
        else:
            joined.append(line)
    return [line for line in joined if not _RULE.fullmatch(line)]


def _plain(line: str) -> str:
    line = _AUTOLINK.sub(r"\1", _LINK.sub(_spell_link, _PICTURE.sub("", line)))
    # Marks inside inline code are the code's own.
    masked = _CODE_SPAN.sub(lambda span: span[0].replace("*", "\0"), line)
    line = _EMPHASIS.sub(r"\2", masked.replace("\\*", "\0")).replace("\0", "*")
    return " ".join(re.sub(r"^#{1,6} +|^\[![A-Z]+\]", "", line).split())


def _spell_link(link: re.Match[str]) -> str:
    text, target = link[1], link[2]
    if not target.startswith(("http://", "https://")) or text.startswith("@"):
        return text
    return target if not text or text.startswith("http") else f"{text} ({target})"


def _sentences(line: str) -> Iterator[Passage]:
    masked = _CODE_SPAN.sub(lambda span: "x" * len(span[0]), line)
    starts = [0, *(end.end() for end in _SENTENCE_END.finditer(masked))]
    for start, end in zip(starts, [*starts[1:], len(line)], strict=True):
        sentence = line[start:end].strip()
        if re.search(r"\w", sentence):
            yield Passage(sentence, cues_of(sentence), starts_line=not start)
