"""Finds the questions within a section: `Q:` lines, bold lines, `<details>`, list items and bare titles."""

import re
from collections.abc import Iterator

from knowledge.importers.markup import Lines, joined
from knowledge.importers.sections import Section
from knowledge.importers.wording import (
    BOLD_LINE,
    FAQ,
    LABELLED_QUESTION,
    SUMMARY,
    Subject,
    is_label,
    is_part,
    is_problem,
    is_question,
)
from knowledge.text import CHINESE

Titles = dict[int, str]
"""By the row where each entry starts."""
_NUMBERED = re.compile(r"(\d{1,3})([.)] |[、．] ?| )(\S.*)")
_BULLET = re.compile(r"[-+*] (\S.*)")
_LONGEST_BARE_TITLE = 80


def find_titles(section: Section, lines: Lines) -> Titles:
    """Return the questions among the section's lines. None means that the section is one text."""
    labelled = _titles(LABELLED_QUESTION, lines)
    marked = _marked(section, lines, labelled) | labelled
    if len(marked) > 1:
        return dict(sorted(marked.items()))
    if not section.subject or section.level <= 1:
        for finder in [_bullets, _numbered] if section.title else [_numbered, _bullets, _bare_titles]:
            if len(found := finder(lines)) > 1:
                return found
    # Under a heading that names the problem, a lone `Q:` line only describes it.
    is_entry = section.subject or (section.level > 1 and not section.children)
    return {row: title for row, title in marked.items() if not is_entry or (not section.subject and is_question(title))}


def _marked(section: Section, lines: Lines, labelled: Titles) -> Titles:
    """Bold lines and `<details>` also mark parts of an answer. Only the style of the first question is trusted."""
    summaries, bold = (
        {row: title for row, title in _titles(pattern, lines).items() if row not in labelled and not is_part(title)}
        for pattern in (SUMMARY, BOLD_LINE)
    )
    questions = {row: title for row, title in (summaries | bold).items() if is_question(title)}
    if section.subject is Subject.QUESTION:
        return questions
    rows = [*labelled, *(row for row, title in (summaries | bold).items() if is_problem(title))]
    first = min(rows or summaries or bold, default=-1)
    if first in labelled:
        return questions
    style = summaries if first in summaries else bold
    problems = {row: title for row, title in style.items() if is_problem(title)}
    if section.subject or (style is bold and problems and problems.keys() <= questions.keys()):
        return questions | problems
    is_faq = not section.title or FAQ.search(section.title)
    if is_faq or 3 * len(problems) >= len(style):
        is_sentence = {row for row in bold if bold[row].endswith((*".!:。！：",)) and row not in problems}
        return questions | {row: title for row, title in style.items() if row not in is_sentence}
    return questions


def _titles(pattern: re.Pattern[str], lines: Lines) -> Titles:
    found = {row: next(filter(None, match.groups())) for row, match in _matching(pattern, lines)}
    return {row: title.replace("**", "").strip() for row, title in found.items()}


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
    if len(titles) > 2 and "\n\n" not in joined(lines[first + 1 : second]) and not is_problem(titles[first]):
        del titles[first]
    return titles
