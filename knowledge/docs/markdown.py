"""Splits a Markdown page at its headings. Pages of other formats are converted to Markdown first."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from knowledge.docs.anchors import Anchors, AnchorStyle

_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
# HTML blocks are off, so that a heading directly under `<details>` or a JSX tag is still found.
_BLOCK_PARSER = MarkdownIt("commonmark").enable("table").disable(["html_block", "inline"])
# {#id} and {: #id .class} in most generators, {/* #id */} in MDX, and [[id]] in Hugging Face's doc-builder.
_WRITTEN_ID = re.compile(r"(?:\\?\{(?::|/\*)? ?#([^\s}\\]+)[^{}]{0,100}\}|\[\[([\w.-]+)\]\])$")
_HTML_ID = re.compile(r"<(?:a|span|div) [^<>]{0,100}?\b(?:id|name)=[\"']([^\"'\s]+)[\"'][^<>]{0,100}>")
_HTML_HEADING = re.compile(r"^ {0,3}<h([1-6])\b([^<>]{0,300})>(.{1,500}?)</h\1> *$", re.MULTILINE)
_MYST_LABEL = re.compile(r"\(([^()\n]{1,200})\)=")
_COMMENT_START = re.compile(r"^ {0,3}(?:<!--|\{/\*)")
NO_ANCHOR = "-"
"""As a heading's written id, says that the published page has no anchor there."""


@dataclass
class Part:
    """A heading and the Markdown under it. The part above a page's first heading has level 0."""

    level: int
    heading: str
    anchor: str
    lines: list[str] = field(default_factory=list)


def split_markdown(text: str, style: AnchorStyle) -> list[Part]:
    """Return the page's parts in order, each with the anchor that `style` gives it."""
    lines = _without_comments(text)
    tokens = _BLOCK_PARSER.parse("\n".join(lines))
    anchors = Anchors(style)
    parts, start = [Part(0, "", "")], 0
    for opening, inline in pairwise(tokens):
        if opening.type != "heading_open" or not opening.map:
            continue
        # Sphinx makes no section of a heading in a list or a quotation. The others give it an anchor.
        if opening.level and style is AnchorStyle.SPHINX:
            continue
        parts[-1].lines = lines[start : opening.map[0]]
        start = opening.map[1]
        heading, anchor = _read_heading(inline.content, parts[-1].lines, anchors, style)
        parts.append(Part(int(opening.tag[1]), heading, anchor))
    parts[-1].lines = lines[start:]
    return parts


def plain_text(markdown: str) -> str:
    """Return one line of Markdown as it reads, without marks, tags or pictures."""
    return "".join(_text_of(token) for token in _PARSER.parseInline(markdown)[0].children or [])


def link_targets(markdown: str) -> list[str]:
    """Return where the links of a text point, as written."""
    blocks = (token.children or [] for token in _PARSER.parse(markdown))
    return [str(token.attrs["href"]) for tokens in blocks for token in tokens if token.type == "link_open"]


def _text_of(token: Token) -> str:
    if token.type in ("softbreak", "hardbreak"):
        return " "
    return token.content if token.type in ("text", "code_inline") else ""


def _read_heading(source: str, lines_above: list[str], anchors: Anchors, style: AnchorStyle) -> tuple[str, str]:
    source = source[:1000]
    if written := _WRITTEN_ID.search(source):
        anchor = written[1] or written[2]
        anchors.reserve(anchor)
        return plain_text(source[: written.start()]).strip(), "" if anchor == NO_ANCHOR else anchor
    heading = plain_text(re.sub(r"\{[\w:-]+\}(?=`)", "", source))
    above = next((line.strip() for line in reversed(lines_above) if line.strip()), "")
    label = _MYST_LABEL.fullmatch(above)
    labelled = Anchors(AnchorStyle.SPHINX).add(label[1]) if label else ""
    if labelled and labelled != "id1":
        anchors.reserve(labelled)
    elif label:
        labelled = anchors.add("")
    anchor = anchors.add(heading)
    tagged = _HTML_ID.search(source) or (not plain_text(above[:1000]).strip() and _HTML_ID.search(above))
    # What the author wrote holds under every generator, and when a heading above it is added.
    return heading.strip(), labelled or (tagged[1] if tagged and style is not AnchorStyle.GITHUB else anchor)


def _without_comments(text: str) -> list[str]:
    """Also turns HTML headings into Markdown ones. Fenced code is left as it is."""
    lines = text.split("\n")
    fences = (token.map for token in _BLOCK_PARSER.parse(text) if token.type == "fence" and token.map)
    code_rows = {row for start, end in fences for row in range(start, end)}
    kept, in_comment = [], False
    for row, line in enumerate(lines):
        if in_comment or (row not in code_rows and _COMMENT_START.match(line)):
            end = re.search(r"-->|\*/\}", line)
            in_comment = not end
            kept.append(line[end.end() :] if end else "")
        else:
            kept.append(line if row in code_rows else _HTML_HEADING.sub(_to_markdown_heading, line))
    return kept


def _to_markdown_heading(tag: re.Match[str]) -> str:
    written = re.search(r"\bid=[\"']([^\"'\s]+)", tag[2])
    return f"{'#' * int(tag[1])} {tag[3].strip()} {{#{written[1] if written else NO_ANCHOR}}}"
