"""Undoes what terminals, forums and chat clients do to a paste."""

import html
import re
import unicodedata
from collections import Counter

# Telegram turns the escape character into a space, and some clients drop it.
ANSI = re.compile(r"\x1b\[[0-9;?]{0,20}[A-Za-z]|[\ufffd␛←]?\[\d{1,2}(?:;\d{1,3}){0,5}m(?![a-z]{0,2}\])")
_INVISIBLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]")
_QUOTES = str.maketrans("“”„‘’‚", "\"\"\"'''")
_ENTITY = re.compile(r"&(?:quot|lt|gt|amp|nbsp|apos|#39|#x27|#34);")
_QUOTE_MARKS = re.compile(r"^ {0,3}(?:>(?: |$)|>(?=[^>\s]))++", re.MULTILINE)
_END_OF_QUOTE = re.compile(r"^> [^\n]*\n(?=[^>\n])", re.MULTILINE)
_PREFIXES = re.compile(r"^(?:\[rank\d+\]: ?|│ ?)", re.MULTILINE)
CONSOLE_WIDTHS = (79, 80, 100, 120)
_BOX_EDGES = ("│", "╮", "╯")
_LINE_OPENERS = (
    r"Traceback \(most recent call last\)"
    r'|File "[^"\n]{1,300}", line \d'
    r"|During handling of the above exception|The above exception was the direct cause"
    r"|\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d+: [IWEF] "
    r"|[IWEF]\d{4} \d\d:\d\d:\d+\.\d+ "
    r"|(?:[a-z_][\w.]{0,100}\.)?[A-Z]\w{0,40}(?:Error|Exception|Warning): "
    r"|(?:ERROR|WARNING): |CMake Error|Epoch \d|```"
)
_STARTS_LINE = re.compile(rf"\s*(?:{_LINE_OPENERS})")
_LOST_BREAK = re.compile(rf"(?<=\S) +(?={_LINE_OPENERS})")
_OPENER = re.compile(_LINE_OPENERS)
_LONG_LINE = 120
_LONG_SENTENCE = 260
_LONGEST_QUOTE = 4000


def clean(text: str) -> str:
    """Reduce pasted text to plain characters and plain line ends."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\\n") > 2 + 4 * text.count("\n"):
        # A log that was copied out of a JSON string.
        text = re.sub(r"\\n(?![a-z]\w*\\)", "\n", text).replace('\\"', '"').replace("\\u001b", "\x1b")
    text = _INVISIBLE.sub("", ANSI.sub("", text))
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.replace("™", "").replace("®", "")).translate(_QUOTES)
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return _PREFIXES.sub("", _QUOTE_MARKS.sub("", _END_OF_QUOTE.sub("\\g<0>\n", text)))


def is_reply(message: str) -> bool:
    """Tell whether a message quotes something with `>` and goes on in its own words."""
    return message.startswith("> ") and bool(_END_OF_QUOTE.search(message[:_LONGEST_QUOTE]))


def mend_lines(text: str) -> str:
    """Join what a console wrapped, and split where line breaks were lost."""
    lines = _unwrapped(text.split("\n"))
    return "\n".join(_split(line) if len(line) > _LONG_LINE or len(lines) == 1 else line for line in lines)


def _split(line: str) -> str:
    # One warning or exception often quotes another, and that is still one line.
    if "Warning: " in line[:200] and "Traceback" not in line and len(line) < 600 and _STARTS_LINE.match(line):
        return line
    # A short line with one error in it is a sentence that quotes the error.
    if len(line) < _LONG_SENTENCE and "Traceback" not in line and len(_OPENER.findall(line)) < 2:
        return line
    return _LOST_BREAK.sub("\n", line)


def _unwrapped(lines: list[str]) -> list[str]:
    width = _console_width(lines)
    if not width:
        return lines
    joined: list[list[str]] = []
    previous = ""
    for line in lines:
        is_full = len(previous) == width and not previous.endswith(_BOX_EDGES)
        if is_full and line and line[:10] != previous[:10] and not _STARTS_LINE.match(line):
            joined[-1].append(line)
        else:
            joined.append([line])
        previous = line
    return ["".join(pieces) for pieces in joined]


def _console_width(lines: list[str]) -> int | None:
    lengths = Counter(length for length in map(len, lines) if length >= 60)
    if not lengths:
        return None
    if (longest := max(lengths)) in CONSOLE_WIDTHS:
        return longest
    width, count = lengths.most_common(1)[0]
    # The user's own sentences were not wrapped, so a few lines may be longer.
    longer = sum(number for length, number in lengths.items() if length > width)
    return width if count >= 3 and longer <= count // 3 else None
