"""Splits a page at its headings, and keeps with a question the sub-headings of its answer."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from knowledge.importers.markup import Lines
from knowledge.importers.wording import FAQ, LABELLED_QUESTION, Subject, is_label, is_part, subject_of
from knowledge.text import marked_lines

_HEADING = re.compile(r" {0,3}(#{1,6})(?: +|(?<=##)(?=[^\s#]))(\S.*)")
_RULE = re.compile(r"([-*_=])\1{2,}")


@dataclass
class Section:
    level: int
    title: str
    subject: Subject = Subject.TOPIC
    lines: Lines = field(default_factory=list)
    children: list["Section"] = field(default_factory=list)

    def descendants(self) -> Iterator["Section"]:
        """Yield the sections below it, in the page's order."""
        for child in self.children:
            yield child
            yield from child.descendants()


def split_sections(text: str) -> list[Section]:
    """Return the sections in order. The first has no title, and holds what stands above the first heading."""
    page = _outline(text)
    _fold_answers(page)
    return [page, *page.descendants()]


def _outline(text: str) -> Section:
    path, open_details = [Section(0, "")], 0
    for line, is_code in marked_lines(text):
        heading = None if is_code else _HEADING.match(line)
        if not heading:
            if not is_code:
                open_details = max(0, open_details + (line == "<details>") - (line == "</details>"))
            if is_code or not _RULE.fullmatch(line):
                path[-1].lines.append((line, is_code))
            continue
        level, title = len(heading[1]), heading[2].rstrip(" #").replace("**", "")
        labelled = LABELLED_QUESTION.fullmatch(title)
        subject = Subject.QUESTION if labelled else subject_of(title)
        if (is_label(title) and (path[-1].title or path[-1].lines)) or (open_details and subject < Subject.QUESTION):
            path[-1].lines.append((f"**{title}**", False))
            continue
        while path[-1].level >= level:
            path.pop()
        path[-1].children.append(Section(level, labelled[1] if labelled else title, subject))
        path.append(path[-1].children[-1])
        open_details = 0
    return path[0]


def _fold_answers(parent: Section) -> None:
    is_list_of_problems = 2 * sum(bool(child.subject) for child in parent.children) > len(parent.children)
    for section in parent.children:
        is_page_title = parent.level == 0 and len(parent.children) == 1
        if is_page_title and section.subject is Subject.FAILURE and not _has_only_parts(section):
            section.subject = Subject.TOPIC
        if _is_one_entry(section, is_list_of_problems and not is_page_title):
            for inner in section.descendants():
                section.lines += [(f"**{inner.title}**", False), *inner.lines]
            section.children, section.subject = [], max(section.subject, Subject.FAILURE)
        _fold_answers(section)


def _has_only_parts(section: Section) -> bool:
    return all(is_part(inner.title) for inner in section.descendants())


def _is_one_entry(section: Section, is_among_problems: bool) -> bool:
    """Whether its sub-headings divide one answer, as opposed to naming entries of their own."""
    if not section.children or (FAQ.search(section.title) and section.subject < Subject.QUESTION):
        return False
    problems = [inner.subject for inner in section.descendants() if inner.subject and not is_part(inner.title)]
    if problems:
        return len(problems) == 1 and problems[0] < section.subject
    return bool(section.subject) or is_among_problems or _has_only_parts(section)
