"""Frames with their source lines, as Python, IPython, rich and pytest print them, and as pastes damage them."""

import keyword
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

MAX_EXCERPTS = 200
_LONGEST_PATH = 300
_LONGEST_BODY = 2500
_CONTEXT_LINES = 6
_PLACE = re.compile(
    r"\.py\**(?:\]\([^)\s]{0,200}\))?(?:"
    r"""["']?, line (?P<python>\d{1,6})(?:,? in[ ]?(?P<function>[\w.<>*\\]{0,200}))?"""
    r"|:(?P<short>\d{1,6})(?:\]\([^)\s]{0,400}\)|</a>)?"
    r"(?:[:,]? ?in ?(?P<named>[\w.<>*]{0,200})|(?P<ending>: ?\w*|\s*$))"
    r"| in (?P<old>[\w.<>*]{1,200}))",
    re.MULTILINE | re.ASCII,
)
_RANK = re.compile(r"\[rank\d+\]:")
_ARROW = re.compile(r"(?:-+>|❱) {0,6}\[?(\d{1,6})")
_LINK = re.compile(r"<a href=[^>]{0,400}>(\d+)</a>|\[(\d+)\]\([^)\s]{0,400}\)")
_NUMBERED = re.compile(r"^[ -]*[>❱]? *(\d{1,6})(?: (.*))?$", re.MULTILINE)
_NOT_SOURCE = re.compile(
    r"File |Traceback |During handling|\[Previous|```|\.\.\.|E  |[\w.]*(?:Error|Exception|Interrupt)(?::|$)|\S*\.py\b"
)
# Markdown takes the underscores for emphasis, and a backslash before them for an escape.
_DAMAGED_INIT = re.compile(r"(?:[/\\]\**|_+)(init|main)[_*]*$")


@dataclass(frozen=True)
class Excerpt:
    path: str
    """With forward slashes. Empty when the paste starts below the frame's heading."""
    line: int
    function: str
    """The bare name, or empty when it is not shown."""
    source: str
    """The line that was running, or empty when it is not shown."""
    neighbours: tuple[tuple[int, str], ...]
    """The numbered lines around it."""
    offset: int
    """Where its heading ends in the text."""
    is_below_error: bool = False


def read_excerpts(text: str) -> list[Excerpt]:
    """The frames of every traceback in a repaired text, in order. Of very many, the last are kept."""
    if ".py" not in text and "❱" not in text and "->" not in text:
        return []
    text = _unboxed(text) if "│" in text else text
    places = list(_PLACE.finditer(text))[-MAX_EXCERPTS:]
    first = places[0].start() if places else len(text)
    found = [_numbered("", 0, "", text[max(0, first - _LONGEST_BODY) : first], 0)]
    for place, following in pairwise([*places, None]):
        assert place
        end = following.start() - len(_path_before(following)) if following else len(text)
        found.append(_excerpt(place, text[place.end() : min(end, place.end() + _LONGEST_BODY)]))
    return [excerpt for excerpt in found if excerpt]


def _path_before(place: re.Match[str]) -> str:
    before = place.string[max(0, place.start() - _LONGEST_PATH) : place.start()]
    return before[max(map(before.rfind, " \n\t\"'[(>")) + 1 :]


def _excerpt(place: re.Match[str], body: str) -> Excerpt | None:
    path = _DAMAGED_INIT.sub(r"/__\1__", _path_before(place))
    path = re.sub(r"[/\\]+", "/", path) + ".py"
    line = int(place["python"] or place["short"] or 0)
    function = re.sub(r"[*\\]", "", place["function"] or place["named"] or place["old"] or "").rpartition(".")[2]
    if keyword.iskeyword(function):
        # `<module>` was taken for an HTML tag, and the line break after it is lost.
        function, body = "", function + body
    if not place["python"] and (numbered := _numbered(path, line, function, body, place.end())):
        return numbered
    if not line or (place["ending"] or "").endswith("Warning"):
        return None
    if (place["ending"] or "").startswith(":"):
        return Excerpt(path, line, "", _source_above(place), (), place.end(), is_below_error=True)
    return Excerpt(path, line, function, _source_below(body), (), place.end())


def _numbered(path: str, line: int, function: str, body: str, offset: int) -> Excerpt | None:
    """IPython and rich print numbered lines, with an arrow at the one that was running."""
    body = _LINK.sub(lambda link: link[1] or link[2], body)
    arrow = _ARROW.search(body)
    line = line or (int(arrow[1]) if arrow else 0)
    if not line:
        return None
    near = range(max(1, line - _CONTEXT_LINES), line + _CONTEXT_LINES + 1)
    if arrow and body[: arrow.start()].rpartition("\n")[2].strip():
        body = re.sub(rf"(?<![>❱]) (?=(?:-+> |❱ )?(?:{'|'.join(map(str, near))})(?: |$))", "\n", body)
    lines = {int(number): code.strip() for number, code in _NUMBERED.findall(body) if int(number) in near}
    if line not in lines:
        return None
    return Excerpt(path, line, function, lines.pop(line), tuple(lines.items()), offset)


def _source_below(body: str) -> str:
    rest, *below = _RANK.sub("", body).split("\n", 3)
    # On the heading's own line stands a signature, a debugger's remark, or the source after a lost line break.
    own = "" if rest.lstrip().startswith(("(", "*")) else rest
    source = next(filter(None, map(str.strip, (own, *below[:2]))), "")
    return "" if _NOT_SOURCE.match(source) or source == "File" else source


def _source_above(place: re.Match[str]) -> str:
    """pytest's long format prints the place below the code, which ends with the line that was running."""
    above = place.string[max(0, place.start() - _LONGEST_BODY) : place.start()].split("\n")[:-1]
    code = (line.strip() for line in reversed(above) if line.strip(" ^~") and not re.match(r"E(?: |$)", line))
    return next(code, "")


def _unboxed(text: str) -> str:
    """Takes the frame off rich's boxes and joins the paths that it wrapped. Offsets after a box stay as they are."""
    return re.sub(r"(?m)(?:^[^\n]{0,400}│[ ]*\n)+", lambda box: "".join(_box_lines(box[0])).rjust(len(box[0])), text)


def _box_lines(box: str) -> Iterator[str]:
    lines = [re.sub(r"^ *│ ", "", line.rstrip()[:-1]).replace("│", " ") for line in box.splitlines()]
    for line, following in pairwise([*lines, ""]):
        is_wrapped = all(part.strip() and not re.match(r"[ ❱]+\d", part) for part in (line, following))
        is_wrapped = is_wrapped and not re.search(r"\.py:\d+ in \S+ {2,}$", line)
        yield line.strip() + ((" " if line.endswith("  ") else "") if is_wrapped else "\n")
