"""Removes from a section what only a site generator reads: directives, tags, imports and pictures."""

import html
import re
import textwrap

_FENCE = re.compile(r"(\s*)(`{3,}|~{3,})\s*(.*)")
_DIRECTIVE = re.compile(r"\{([\w:-]+)\}\s*(.*)")
_CODE_DIRECTIVES = ("code", "code-block", "code-cell", "sourcecode", "math")
_SILENT_DIRECTIVES = (
    *("toctree", "contents", "eval-rst", "raw", "image", "figure", "include", "literalinclude", "bibliography"),
    *("mermaid", "bibtex", "bib", "mdx-code-block"),
)
_MACHINE_LINE = re.compile(
    r"\s*(?:import .{1,200} from ['\"].*|import ['\"].*|export (?:const|default) .*|\([^()]+\)=|:{3,}"
    r"|<(?:small|figcaption)\b.*</(?:small|figcaption)>"
    r"|\[TOC\]|\[\[.*\]\].*|--8<--.*|\{%.*%\}|::: [\w.]+\.\w+|([-*_])(?: ?\1){2,})\s*"
)
_OPTION = re.compile(r"\s*:[\w-]+:(?: .*)?")
_ADMONITION = re.compile(r"\s*(?::{3,} ?\{?[\w-]+\}?|!!! [\w-]+|\?\?\?\+? [\w-]+|===(?= \")|> \[![A-Z]+\])(.*)")
_CODE_SPAN = re.compile(r"(`+[^`]{1,500}`+)")
_PICTURE = re.compile(r"!\[[^\[\]]{0,300}\](?:\([^()]{0,1000}\)|\[[^\[\]]{0,100}\])(?:\{[^{}]{0,100}\})?")
_EMPTY_LINK = re.compile(r"\[\s{0,9}\]\([^()]{0,1000}\)")
_HTML_LINK = re.compile(r"<a [^<>]{0,200}?href=[\"']([^\"'\s]{1,1000})[\"'][^<>]{0,200}>([^<>]{1,300})</a>")
# Other words in angle brackets are placeholders, as in <path>.
_TAG = re.compile(
    r"</?(?:a|b|i|p|u|em|strong|br|hr|div|span|img|center|font|details|summary|table|thead|tbody|tr|td|th|ul|ol|li|sup"
    r"|sub|small|kbd|code|pre|picture|source|video|iframe|figure|figcaption|blockquote|hfoptions?|Tabs?|Tip|Note|Warning|Info"
    r"|Steps?|Card|Callout|Admonition|Accordion|[A-Z][a-z]+(?:[A-Z][a-z]+)+)(?:\s[^<>]{0,1000})?/?>|<!--[^<>]{0,500}-->"
)
_ROLE = re.compile(r"\{(?:ref|doc|term)\}`([^`<]{1,200}?)\s?(?:<[^`]{0,200}>)?`|\{[\w:-]{1,30}\}(?=`)")


def tidy(lines: list[str]) -> str:
    """Return the lines as plain Markdown: paragraphs, lists, tables, links and fenced code."""
    kept: list[str] = []
    prose: list[str] = []
    # Each open fence, and whether it holds code, prose or nothing to read.
    fences: list[tuple[str, str]] = []
    takes_options = False
    for line in textwrap.dedent("\n".join(lines)).split("\n"):
        fence = _FENCE.fullmatch(line)
        marks, holds = fences[-1] if fences else ("", "prose")
        if takes_options and _OPTION.fullmatch(line):
            continue
        takes_options = False
        if fence and marks and fence[2].startswith(marks) and not fence[3]:
            fences.pop()
            kept += [f"{fence[1]}```"] if holds == "code" else []
        elif holds != "prose":
            kept += [line] if holds == "code" else []
        elif fence and "`" not in fence[3]:
            holds, rest = _read_fence(fence[3])
            fences.append((fence[2], holds))
            takes_options = fence[3].startswith("{")
            kept += [_tidy_prose(prose), f"{fence[1]}```{rest}" if holds == "code" else rest]
            prose = []
        elif admonition := _ADMONITION.fullmatch(line):
            prose.append(admonition[1].strip(' "[]'))
            takes_options = True
        elif not _MACHINE_LINE.fullmatch(line):
            prose.append(line)
    closing = ["```"] if fences and fences[-1][1] == "code" else []
    text = "\n".join(line.rstrip() for line in "\n".join([*kept, _tidy_prose(prose), *closing]).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", text).strip()


def _read_fence(info: str) -> tuple[str, str]:
    """What the fence holds, and the language or title to keep."""
    directive = _DIRECTIVE.fullmatch(info)
    name = directive[1] if directive else info.partition(" ")[0]
    if name.lower() in _SILENT_DIRECTIVES:
        return "nothing", ""
    if directive:
        return "code" if name in _CODE_DIRECTIVES else "prose", directive[2]
    return "code", name


def _tidy_prose(lines: list[str]) -> str:
    text = _ROLE.sub(lambda role: role[1] or "", "\n".join(lines))
    pieces = _CODE_SPAN.split(text)
    pieces[::2] = (html.unescape(_TAG.sub(_replace_tag, _HTML_LINK.sub(r"[\2](\1)", piece))) for piece in pieces[::2])
    return _EMPTY_LINK.sub("", _PICTURE.sub("", "".join(pieces)))


def _replace_tag(tag: re.Match[str]) -> str:
    if label := re.match(r"<(?:TabItem|Tab|hfoption)\b.*?\b(?:label|title|id)=\"([^\"]+)\"", tag[0]):
        return f"{label[1]}:"
    return "`" if tag[0] in ("<code>", "</code>") else " " if tag[0].startswith(("<br", "</td", "</th")) else ""
