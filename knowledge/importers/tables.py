"""Reads the tables of an FAQ in which each row is a question or an error."""

import re
from collections.abc import Iterator
from itertools import pairwise

from bs4 import Tag
from markdown_it import MarkdownIt

from knowledge.html_text import parse_html
from knowledge.importers.entry import Entry
from knowledge.importers.markup import Lines, from_html
from knowledge.importers.wording import is_question

Rows = list[list[str]]
_PARSER = MarkdownIt("commonmark").enable("table").disable(["inline", "html_block"])
_QUESTION_COLUMN = re.compile(r"^q$|\b(?:question|problem|issue|error|symptom)s?\b|问题|报错|错误|现象|^问$", re.I)
_CAUSE_COLUMN = re.compile(r"\b(?:cause|reason)s?\b|原因", re.I)
_FIX_COLUMN = re.compile(r"\b(?:fix(?:es)?|(?:re)?solutions?|workarounds?|remedy|what to do)\b|解决|处理|建议", re.I)
_ANSWER_COLUMN = re.compile(r"^a$|\banswers?\b|答", re.I)


def take_tables(lines: Lines) -> tuple[list[Entry], Lines]:
    """Return an entry for each row of such tables, and the other lines."""
    entries: list[Entry] = []
    taken: set[int] = set()
    for span, found in (*_markdown_tables(lines), *_html_tables(lines)):
        entries += found
        taken.update(span if found else ())
    return entries, [line for row, line in enumerate(lines) if row not in taken]


def _markdown_tables(lines: Lines) -> Iterator[tuple[range, list[Entry]]]:
    span = range(0)
    rows: Rows = []
    text = "\n".join("" if is_code else line for line, is_code in lines)
    for token, following in pairwise(_PARSER.parse(f"{text}\n\n.") if "|" in text else ()):
        if token.type == "table_open" and token.map:
            span, rows = range(*token.map), []
        elif token.type == "tr_open":
            rows.append([])
        elif token.type in ("th_open", "td_open"):
            rows[-1].append(re.sub(r" ?<br ?/?> ?", "\n", following.content))
        elif token.type == "table_close":
            yield span, _entries(rows)


def _html_tables(lines: Lines) -> Iterator[tuple[range, list[Entry]]]:
    start = None
    for row, (line, is_code) in enumerate(lines):
        if start is None and not is_code and line.lstrip().startswith("<table"):
            start = row
        if start is not None and ("</table>" in line or row == len(lines) - 1):
            table = parse_html("\n".join(text for text, _ in lines[start : row + 1]))
            cells = [list(cells.find_all(["th", "td"], recursive=False)) for cells in table.find_all("tr")]
            rows = [[from_html(cell.decode_contents()) for cell in row_cells] for row_cells in cells]
            yield range(start, row + 1), _entries(rows) or list(_linked_messages(cells))
            start = None


def _linked_messages(rows: list[list[Tag]]) -> Iterator[Entry]:
    """Rows that hold no answer, only an error message and a link to its discussion."""
    for cells in rows:
        links = [str(link["href"]) for cell in cells for link in cell.select("a[href^=http]")]
        if links and (message := cells[-1].get_text().strip()):
            yield Entry(message.partition("\n")[0], "", question=message, source=links[0])


def _entries(rows: Rows) -> list[Entry]:
    header, *body = [row for row in rows if any(row)] or [[]]
    if len(header) > 1 and is_question(header[0]):
        header, body = ["Question", *["Answer"] * (len(header) - 1)], [header, *body]
    labels = [_label(name.strip("*_ ")) for name in header]
    if "Question" not in labels and body and all(is_question(row[0]) for row in body):
        labels = ["Question", *["Answer"] * (len(header) - 1)]
    if "Question" not in labels or not {"Cause", "Fix", "Answer"} & set(labels):
        return []
    # Of "Error code" and "Error message", the longer is the question.
    asking = [column for column, label in enumerate(labels) if label == "Question"]
    asked = max(asking, key=lambda column: sum(len(row[column]) for row in body if column < len(row)))
    found: list[tuple[str, list[str]]] = []
    for row in body:
        # A row with no question of its own goes on with the one above.
        cells = [""] * (len(labels) - len(row)) + row
        if cells[asked]:
            found.append((cells[asked], []))
        for column, (label, name, cell) in enumerate(zip(labels, header, cells, strict=False)):
            if found and cell and column != asked and not (column == 0 and cell.isdigit()):
                is_named = label in ("Cause", "Fix", "Answer")
                found[-1][1].append(f"{label}:\n{cell}" if is_named else f"{name.strip('*_ ')}: {cell}")
    return [Entry(question, "\n\n".join(parts)) for question, parts in found]


def _label(name: str) -> str:
    columns = {"Cause": _CAUSE_COLUMN, "Fix": _FIX_COLUMN, "Answer": _ANSWER_COLUMN, "Question": _QUESTION_COLUMN}
    return next((label for label, pattern in columns.items() if pattern.search(name)), "")
