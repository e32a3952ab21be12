"""Splits an FAQ page into entries: by its headings, and within them by whatever marks the questions."""

import re

from knowledge.docs.boilerplate import is_navigation, title_boilerplate
from knowledge.importers.entry import Entry, Material
from knowledge.importers.markup import Lines, from_html, joined, to_markdown
from knowledge.importers.sections import Section, split_sections
from knowledge.importers.tables import take_tables
from knowledge.importers.titles import find_titles
from knowledge.importers.wording import BOLD_LINE, LABELLED_QUESTION, SUMMARY, Subject, is_problem
from knowledge.text import printable

_LONE_TAG = re.compile(r"\s*</?(?:details|p|br|div|blockquote) ?/?>")


def split_page(text: str, suffix: str = "") -> Material:
    """Split a page into one entry for each question."""
    sections = split_sections(to_markdown(printable(text), suffix))
    entries: list[Entry] = []
    left_out = []
    for section in sections:
        inner, rest = _split_section(section)
        has_parts = inner or section.children
        is_entry = section.title and (section.subject is Subject.QUESTION or not has_parts)
        if is_entry and not (title_boilerplate(section.title) or is_navigation(rest)):
            entries.append(Entry(section.title, rest))
        elif rest:
            left_out.append(section.title or rest.partition("\n")[0])
        entries += inner
    if not entries and len(sections) == 1:
        title, _, answer = joined(sections[0].lines).partition("\n")
        return Material((Entry(title, answer.strip()),) if answer.strip() and title[:3] != "```" else ())
    unanswered = [entry.title for entry in entries if not (entry.answer or entry.question) and is_problem(entry.title)]
    return Material(tuple(entry for entry in entries if entry.answer or entry.question), (*left_out, *unanswered))


def _split_section(section: Section) -> tuple[list[Entry], str]:
    """The entries inside, and the text that belongs to none of them."""
    rows, lines = take_tables(section.lines) if section.subject < Subject.QUESTION else ([], section.lines)
    titles = find_titles(section, lines)
    starts = [*titles, len(lines)]
    entries, rest = [], lines[: starts[0]]
    for start, end in zip(titles, starts[1:], strict=True):
        body = lines[start + 1 : end]
        length = _length_of_details(body) if lines[start][0].startswith("<summary") else len(body)
        labelled = LABELLED_QUESTION.fullmatch(titles[start])
        entries.append(Entry(labelled[1] if labelled else titles[start], _answer(body[:length])))
        rest += body[length:]
    return entries + rows, _answer(rest)


def _length_of_details(body: Lines) -> int:
    depth = 1
    for row, line in enumerate(body):
        depth += (line == ("<details>", False)) - (line == ("</details>", False))
        if not depth:
            return row
    return len(body)


def _answer(lines: Lines) -> str:
    kept = [
        (f"**{summary[1]}**" if not is_code and (summary := SUMMARY.fullmatch(line)) and summary[1] else line, is_code)
        for line, is_code in lines
        if is_code or not _LONE_TAG.fullmatch(line)
    ]
    above, _, last = (text := joined(kept)).rpartition("\n\n")
    # A short bold line with nothing under it heads the questions that follow.
    if above and (bold := BOLD_LINE.fullmatch(last)) and re.fullmatch(r"[\w &/-]{1,30}", bold[1]):
        text = above
    return from_html(text) if re.match(r"<(?:p|ul|ol|pre)>", text) and "```" not in text else text
