"""Finds the questions of an FAQ that are not headings: bold lines, `Q:` lines, list items and `<details>`."""

import re

from knowledge.docs.markdown import Part, plain_text
from knowledge.importers.wording import (
    BOLD_LINE,
    FAQ,
    LABELLED_QUESTION,
    LIST_MARK,
    QUESTION_LABEL,
    SUMMARY,
    is_label,
    is_problem,
)
from knowledge.text import marked_lines

_ITEM = re.compile(rf"{LIST_MARK}(\S.*)")
_MAX_QUESTION_CHARS = 400
QUESTION_LEVEL = 7


def split_questions(part: Part, context: str) -> list[Part]:
    """Return the part, cut short at its first question, and a part for each question. They share its anchor.

    `context` is the page's name and the headings above, which may say that this is an FAQ.
    """
    is_faq = bool(FAQ.search(context)) and not (part.level > 1 and is_problem(part.heading))
    text = re.sub(r"<summary>\s+(.{1,400})\n\s*</summary>", r"<summary>\1</summary>", "\n".join(part.lines))
    marked = list(marked_lines(text))
    lines = [line for line, _ in marked]
    rows = [row for row, (line, is_code) in enumerate(marked) if not is_code and len(line) < _MAX_QUESTION_CHARS]
    for pattern in (LABELLED_QUESTION, SUMMARY, BOLD_LINE, _ITEM):
        found = {row: match for row in rows if (match := pattern.fullmatch(lines[row].rstrip()))}
        titles = {row: _title(match) for row, match in found.items() if not is_label(_title(match))}
        if questions := _questions_among(titles, lines, pattern, is_faq):
            ends = [*list(questions)[1:], len(lines)]
            return [
                Part(part.level, part.heading, part.anchor, lines[: min(questions)]),
                *(
                    Part(QUESTION_LEVEL, title, part.anchor, lines[row + 1 : end])
                    for (row, title), end in zip(questions.items(), ends, strict=True)
                ),
            ]
    return [part]


def _title(match: re.Match[str]) -> str:
    title = plain_text(next(group for group in match.groups() if group).strip()).strip(" *")
    return re.sub(rf"^{LIST_MARK}?(?:{QUESTION_LABEL})?", "", title)


def _questions_among(
    titles: dict[int, str], lines: list[str], pattern: re.Pattern[str], is_faq: bool
) -> dict[int, str]:
    if pattern is LABELLED_QUESTION or (pattern is SUMMARY and is_faq):
        return titles
    if pattern is _ITEM:
        # A list of steps is no list of questions: an item needs its answer under it.
        titles = {row: title for row, title in titles.items() if _has_answer_below(lines, row)}
    questions = {
        row: title for row, title in titles.items() if title.endswith(("?", "？")) or (is_faq and is_problem(title))
    }
    if is_faq and pattern is BOLD_LINE and 2 * len(questions) >= len(titles):
        return titles
    return questions if len(questions) > (not is_faq) else {}


def _has_answer_below(lines: list[str], row: int) -> bool:
    below = next((line for line in lines[row + 1 : row + 4] if line.strip()), "")
    return bool(below) and not _ITEM.fullmatch(below)
