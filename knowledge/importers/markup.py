"""Brings reST and plain text into Markdown, the one form that pages are split in."""

import re
import textwrap
from itertools import groupby

from knowledge.html_text import html_to_markdown, parse_html
from knowledge.importers.entry import UnreadableMaterial
from knowledge.importers.wording import LIST_MARK
from knowledge.text import CHINESE, marked_lines

Lines = list[tuple[str, bool]]
"""Each line, and whether it is code."""
MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdx")
REST_SUFFIXES = (".rst", ".rest")
_ADORNMENT = re.compile(r"([=\-~^\"*#+'])\1{2,}")
_REST_SIGN = re.compile(r"^\.\. (?:[\w-]+::|_)", re.MULTILINE)
_CODE_DIRECTIVE = re.compile(r"\s*\.\. (?:code-block|code|sourcecode|parsed-literal)::\s*(\w*)")
_OTHER_MARKUP = re.compile(r"\s*\.\. (?:(?:note|warning|tip|important)::\s*(.*)|.*)")
_REST_INLINE = (
    (re.compile(r"``([^`]{1,300})``"), r"`\1`"),
    (re.compile(r"`([^`<]{1,200}?)\s<(https?://[^>\s]{1,500})>`__?"), r"[\1](\2)"),
    (re.compile(r"(?::\w{1,20}){1,2}:`~?([^`]{1,300})`"), r"`\1`"),
)
_FRONT_MATTER = re.compile(r"\A---\n(?:\w[\w-]*:.*\n(?:[ -].*\n)*)+?---\n")
_TITLE_FIELD = re.compile(r"^title: *[\"']?(.+?)[\"']?$", re.MULTILINE)
_COMMENT = re.compile(r"^ {0,3}<!--(?:(?!<!--).){0,5000}?-->", re.MULTILINE | re.DOTALL)
_DETAILS = re.compile(r"(?<!`)(</?details)\b[^<>]{0,100}>\n?", re.IGNORECASE)
_SUMMARY = re.compile(r"(?<!`)<summary\b[^<>]{0,100}>((?:(?!<summary).){1,1000}?)</summary>\n?", re.I | re.DOTALL)
_OTHER_BOLD = re.compile(
    rf"^({LIST_MARK}?)(?:__(?!\w+__)|__(?=[^ -~])|<b>|<strong>)(.{{1,400}}?)(?:__|</b>|</strong>)", re.MULTILINE
)
_RUN_IN_QUESTION = re.compile(
    rf"^{LIST_MARK}?(\*\*?)([^*\s][^*\n]{{0,400}}[?？])\1(?!\*)(?: ?<br ?/?>|\\$)? *(?:[-–—:：] +)?", re.M
)
_ONE_LINE_FENCE = re.compile(r"```([^`\n]+)```")
_CODE_SIGN = re.compile(
    r"^\s*(?:[$>#+|\[]|(?:sudo|pip3?|python3?|conda|export|import|cmake|make|git|def) )| --?[a-z]|<\w+>| = |\w\(.*\)$"
)


def to_markdown(text: str, suffix: str) -> str:
    """Convert a page to Markdown, going by its file's suffix."""
    text = "\n".join(line.rstrip() for line in text.expandtabs(4).split("\n"))
    if front := _FRONT_MATTER.match(text):
        text, title = text[front.end() :], _TITLE_FIELD.search(front[0])
        text = f"# {title[1]}\n\n{text}" if title and not text.lstrip().startswith("# ") else text
    text = _ONE_LINE_FENCE.sub(r"`\1`", text)
    is_markdown = suffix.lower() in MARKDOWN_SUFFIXES
    if suffix.lower() in REST_SUFFIXES or (not is_markdown and _REST_SIGN.search(text)):
        return _from_rest(_with_hash_headings(text, is_markdown=False))
    if is_markdown or "\n```" in text or "<summary" in text:
        return _with_questions_on_own_lines(_with_hash_headings(text, is_markdown=True))
    return _fence_code(_with_hash_headings(text, is_markdown=False))


def from_html(html: str) -> str:
    """Convert a piece of HTML to Markdown. Raises UnreadableMaterial."""
    try:
        return html_to_markdown(parse_html(html))
    except RecursionError:
        raise UnreadableMaterial("its HTML is nested too deeply") from None


def joined(lines: Lines) -> str:
    """Return the lines as one text, without the indentation that they share."""
    return textwrap.dedent("\n".join(line for line, _ in lines)).strip()


def _with_questions_on_own_lines(text: str) -> str:
    """Gives a line to each tag of a `<details>` block, and to a bold question that its answer follows directly."""
    pieces = []
    for is_code, lines in groupby(marked_lines(text), key=lambda line: line[1]):
        piece = "\n".join(line for line, _ in lines)
        if not is_code:
            piece = _DETAILS.sub(lambda tag: f"\n{tag[1].lower()}>\n", _COMMENT.sub("", piece))
            piece = _SUMMARY.sub(_one_line_summary, piece)
            piece = _OTHER_BOLD.sub(r"\1**\2**", piece)
            piece = _RUN_IN_QUESTION.sub(r"**\2**\n", piece)
        pieces.append(piece)
    return "\n".join(pieces)


def _one_line_summary(tag: re.Match[str]) -> str:
    return f"\n<summary>{' '.join(from_html(tag[1]).split()).lstrip('# ')}</summary>\n"


def _with_hash_headings(text: str, is_markdown: bool) -> str:
    """An underlined title's level is the order in which its style first appears."""
    lines = list(marked_lines(text)) if is_markdown else [(line, False) for line in text.split("\n")]
    styles = ["=", "-"] if is_markdown else []
    result: list[str] = []
    for line, is_code in lines:
        title, above = (["", "", *result[-2:]])[:-3:-1]
        is_overlined = above == line
        is_alone = not above or is_overlined or above.startswith(".. _")
        is_title = (
            title.strip() and is_alone and (is_overlined or title[0] not in " #") and not _ADORNMENT.fullmatch(title)
        )
        # In Markdown a rule often follows a one-line answer directly.
        is_rule = is_markdown and (
            line[:1] not in "=-" or title.startswith(("+ ", "- ", "* ")) or title.endswith((".", "。"))
        )
        if is_code or not is_title or is_rule or not _ADORNMENT.fullmatch(line):
            result.append(line)
            continue
        style = line[0] * (1 + is_overlined)
        styles += [style] * (style not in styles)
        result[-1 - is_overlined :] = [f"{'#' * min(6, styles.index(style) + 1)} {title.strip()}", ""]
    return "\n".join(result)


def _from_rest(text: str) -> str:
    lines = text.split("\n")
    result: list[str] = []
    at = 0
    while at < len(lines):
        line = lines[at]
        at += 1
        directive, other = _CODE_DIRECTIVE.match(line), _OTHER_MARKUP.match(line)
        if directive or (line.endswith("::") and not other):
            end = at
            while end < len(lines) and (not lines[end] or _indent(lines[end]) > _indent(line)):
                end += 1
            block = "\n".join(body_line for body_line in lines[at:end] if not re.fullmatch(r"\s+:[\w-]+:.*", body_line))
            result += [] if directive else [line[:-1], ""]
            result += [f"```{directive[1] if directive else ''}", textwrap.dedent(block).strip("\n"), "```", ""]
            at = end
        else:
            result.append((other[1] or "") if other else line)
    converted = "\n".join(result)
    for pattern, replacement in _REST_INLINE:
        pieces = re.split(r"(?ms)(^```.*?^```$)", converted)
        converted = "".join(
            piece if index % 2 else pattern.sub(replacement, piece) for index, piece in enumerate(pieces)
        )
    return converted


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _fence_code(text: str) -> str:
    """Plain text does not mark its commands and output, so they are told by their looks."""
    pieces: list[str] = []
    for paragraph in re.split(r"\n{2,}", text.strip("\n")):
        if not _is_code(paragraph):
            pieces.append(paragraph)
        elif pieces and pieces[-1].endswith("\n```"):
            pieces[-1] = f"{pieces[-1][:-3]}\n{textwrap.dedent(paragraph)}\n```"
        else:
            pieces.append(f"```\n{textwrap.dedent(paragraph)}\n```")
    return "\n\n".join(pieces)


def _is_code(paragraph: str) -> bool:
    lines = paragraph.split("\n")
    is_heading = re.match(r"#{1,6} |(?:\d{1,3}[.)]?|Q\d{0,3}[:.]) ", paragraph) and (
        len(lines) == 1 or paragraph[0] != "#"
    )
    if is_heading or CHINESE.search(paragraph):
        return False
    is_indented = all(line.startswith("  ") for line in lines)
    signs = sum(
        1 for line in lines if _CODE_SIGN.search(line) and (line[0] == "[" or not line.endswith((".", "?", ":")))
    )
    return (4 if is_indented else 2) * signs >= len(lines)
