"""Splits an FAQ page into entries: by its headings, and within them by whatever marks the questions."""

import html
import re
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from knowledge.importers.entry import Entry, Material
from knowledge.importers.markup import to_markdown
from knowledge.importers.wording import is_label, is_problem
from knowledge.text import CHINESE, marked_lines, printable

Lines = list[tuple[str, bool]]
Titles = dict[int, str]
"""By the row where each entry starts."""
_HEADING = re.compile(r"(#{1,6}) +(\S.*)")
_QUESTION = re.compile(r"(?:[-+*] )?(?:\*\*)?(?:Q|Question|问题|问) ?[\d.]{0,9} ?(?:\*\*)?[:：.、] ?(?:\*\*)? *(\S.*)")
_NUMBERED = re.compile(r"(\d{1,3})([.)] |[、．] ?| )(\S.*)")
_BULLET = re.compile(r"[-+*] (\S.*)")
_RULE = re.compile(r"([-*_=])\1{2,}")
_LONGEST_BARE_TITLE = 80


@dataclass
class _Section:
    level: int
    title: str
    lines: Lines = field(default_factory=list)
    is_parent: bool = False
    is_question: bool = False


def split_page(text: str, suffix: str = "") -> Material:
    """Split a page into one entry for each question."""
    sections = _sections(to_markdown(printable(text), suffix))
    entries: list[Entry] = []
    left_out = []
    for section in sections:
        inner, introduction = _split_section(section)
        if not inner and section.title and not section.is_parent:
            inner, introduction = [Entry(section.title, _joined(section.lines))], ""
        entries += inner
        if introduction:
            left_out.append(section.title or introduction.partition("\n")[0])
    if not entries and len(sections) == 1:
        title, _, answer = _joined(sections[0].lines).partition("\n")
        return Material((Entry(title, answer.strip()),) if answer.strip() and title[:3] != "```" else ())
    return Material(tuple(entry for entry in entries if entry.answer or entry.question), tuple(left_out))


def _sections(text: str) -> list[_Section]:
    sections = [_Section(0, "")]
    for line, is_code in marked_lines(text):
        heading = None if is_code else _HEADING.match(line)
        current = sections[-1]
        if not heading:
            if is_code or not _RULE.fullmatch(line):
                current.lines.append((line, is_code))
            continue
        level, title = len(heading[1]), heading[2].rstrip(" #")
        question = _QUESTION.fullmatch(title)
        # Headings under a problem are parts of its answer, unless it is the page's own title.
        is_under_problem = level > current.level and len(sections) > 2 and is_problem(current.title)
        if current.title and (is_label(title) or (is_under_problem and not is_problem(title) and not question)):
            current.lines.append((f"**{title}**", False))
        else:
            current.is_parent = level > current.level and not is_under_problem and not current.is_question
            sections.append(_Section(level, question[1] if question else title, is_question=bool(question)))
    return sections


def _split_section(section: _Section) -> tuple[list[Entry], str]:
    """The entries inside, and the text before the first."""
    lines = section.lines
    if rows := list(_table_rows(_joined(lines))):
        return rows, _joined(lines).partition("<table")[0].strip()
    finders: list[Callable[[Lines], Titles]] = [_questions]
    if not is_problem(section.title) or section.level <= 1:
        finders += [_bullets, _numbered] if section.title else [_numbered, _bullets, _bare_titles]
    titles = next((found for finder in finders if len(found := finder(lines)) > (finder is not _questions)), {})
    if len(titles) == 1 and section.level > 1 and not section.is_parent:
        titles = {}
    starts = [*titles, len(lines)]
    entries = [
        Entry(titles[start], _joined(lines[start + 1 : end])) for start, end in zip(titles, starts[1:], strict=True)
    ]
    return entries, _joined(lines[: starts[0]])


def _joined(lines: Lines) -> str:
    return textwrap.dedent("\n".join(line for line, _ in lines)).strip()


def _matching(pattern: re.Pattern[str], lines: Lines) -> Iterator[tuple[int, re.Match[str]]]:
    for row, (line, is_code) in enumerate(lines):
        if not is_code and (found := pattern.fullmatch(line)):
            yield row, found


def _line(lines: Lines, row: int) -> str:
    return lines[row][0] if 0 <= row < len(lines) else ""


def _neighbour(lines: Lines, row: int, step: int) -> str:
    """The nearest line with text, above or below."""
    rows = range(row + step, len(lines) if step > 0 else -1, step)
    return next((lines[index][0] for index in rows if lines[index][0]), "")


def _questions(lines: Lines) -> Titles:
    return {row: found[1] for row, found in _matching(_QUESTION, lines)}


def _bullets(lines: Lines) -> Titles:
    """A list in which most items have an indented answer, and which no sentence leads into."""
    items = {row: found[1] for row, found in _matching(_BULLET, lines) if not is_label(found[1])}
    answered = [row for row in items if _neighbour(lines, row, 1).startswith("  ") and not _line(lines, row + 1)]
    is_led_into = bool(items) and _neighbour(lines, min(items), -1).endswith((":", "："))
    return items if 2 * len(answered) > len(items) and not is_led_into else {}


def _numbered(lines: Lines) -> Titles:
    """Numbers count up, and authors repeat one now and then. Steps inside an answer start again from 1."""
    titles: Titles = {}
    last, style, next_step = 0, "", 0
    for row, found in _matching(_NUMBERED, lines):
        number, below = int(found[1]), _neighbour(lines, row, 1)
        is_title = not _line(lines, row - 1) and below and not (_line(lines, row + 1) and _NUMBERED.fullmatch(below))
        is_step = (number == 1 and titles) or (number == next_step and not is_problem(found[3]))
        if is_title and not is_step and number in (last, last + 1) and style in ("", found[2]):
            titles[row], last, style, next_step = found[3], number, found[2], 0
        else:
            next_step = number + 1
    is_led_into = bool(titles) and _neighbour(lines, min(titles), -1).endswith((":", "："))
    return {} if is_led_into else titles


def _bare_titles(lines: Lines) -> Titles:
    """A short line that stands alone, does not end like a sentence, and has text under it."""
    titles = {
        row: line
        for row, (line, is_code) in enumerate(lines)
        if line[:1].strip()
        and not (is_code or _line(lines, row - 1) or _line(lines, row + 1) or is_label(line))
        and len(line) + len(CHINESE.findall(line)) <= _LONGEST_BARE_TITLE
        and not line.endswith((*".,;:。，；：", ".png", ".jpg"))
        and not _neighbour(lines, row, -1).endswith((":", "："))
        and _neighbour(lines, row, 1)
    }
    first, second, *_ = [*titles, 0, 0]
    # The page's own title has at most one paragraph under it, and names no problem.
    if len(titles) > 2 and "\n\n" not in _joined(lines[first + 1 : second]) and not is_problem(titles[first]):
        del titles[first]
    return titles


def _table_rows(text: str) -> Iterator[Entry]:
    """An HTML table of error messages, each with a link to its discussion."""
    for row in text.split("<tr>")[1:]:
        link = re.search(r"""href=["']?(https?://[^\s"'<>]+)""", row)
        cells = row.partition("</tr>")[0].split("<td>")[1:]
        message = html.unescape(re.sub(r"<[^<>]{1,300}>", "", cells[-1])).strip() if cells else ""
        if link and message:
            yield Entry(message.partition("\n")[0], "", question=message, source=link[1])
