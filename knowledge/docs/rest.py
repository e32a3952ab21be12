"""Converts reStructuredText, with Sphinx's additions, to Markdown. Docutils gives the same anchors as Sphinx."""

import html
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from docutils import nodes
from docutils.core import publish_parts
from docutils.parsers.rst import Directive, directives, roles

from knowledge.docs.html_pages import html_page_to_markdown

MAX_NESTING = 40
_DIRECTIVE = re.compile(r"\.\. +([\w:-]+?) ?::")
_ROLE = re.compile(r":([\w-]{1,30}(?::[\w-]{1,30})?):`")
_CODE = ("code", "code-block", "sourcecode", "parsed-literal", "doctest", "testcode", "prompt", "math", "ipython")
_SILENT = ("toctree", "contents", "raw", "image", "figure", "include", "literalinclude", "index", "meta", "highlight")
_SILENT_PREFIXES = ("auto", "currentmodule", "module", "testsetup", "graphviz", "mermaid", "bibliography", "sectnum")
_LEFT_TO_DOCUTILS = ("table", "list-table", "csv-table", "replace", "unicode", "rubric")
_WORD_ROLES = ("ref", "doc", "term", "guilabel", "menuselection", "abbr", "numref", "download")
_SETTINGS = {
    "_disable_config": True,
    "file_insertion_enabled": False,
    "raw_enabled": False,
    "report_level": 5,
    "halt_level": 5,
    "doctitle_xform": False,
    "docinfo_xform": False,
    "initial_header_level": 1,
    "auto_id_prefix": "id",
    "embed_stylesheet": False,
    "stylesheet_path": [],
    "strip_comments": True,
    "syntax_highlight": "none",
}


class _AnyDirective(Directive):
    """Stands in for Sphinx and its extensions: shows the directive's text, as code or as prose."""

    optional_arguments = 1
    final_argument_whitespace = True
    has_content = True
    option_spec = defaultdict(lambda: directives.unchanged, name=directives.unchanged)  # noqa: RUF012

    def run(self) -> Sequence[nodes.Node]:
        name, argument = self.name.lower(), " ".join(self.arguments)
        if name in _SILENT or name.startswith(_SILENT_PREFIXES):
            return []
        if name in _CODE:
            # Without a blank line under the directive, its code arrives as part of the argument.
            code = "\n".join([*argument.split("\n")[name != "math" :], *self.content])
            return [nodes.literal_block(code, code)]
        box = nodes.container()
        if name == "dropdown":
            box += nodes.raw("", f"<summary>{html.escape(argument)}</summary>", format="html")
        elif argument:
            lead = f"{name} " if name.startswith(("version", "deprecated")) else ""
            box += nodes.paragraph("", "", *self.state.inline_text(lead + argument, self.lineno)[0])
        self.state.nested_parse(self.content, self.content_offset, box, match_titles=False)
        return [box]


def _any_role(name: str, rawtext: str, text: str, *_: Any, **__: Any) -> tuple[list[nodes.Node], list[nodes.Node]]:
    shown = re.sub(r"(?<=\S)\s?<[^<>]*>$", "", nodes.unescape(text)).lstrip("~!")
    return [nodes.Text(shown) if name in _WORD_ROLES else nodes.literal(rawtext, shown)], []


def _check_nesting(text: str) -> None:
    """docutils copies the rest of a block at each level, which runs out of memory before it runs out of stack."""
    indents: list[int] = []
    for line in filter(str.strip, text.expandtabs().split("\n")):
        indent = len(line) - len(line.lstrip())
        indents = [*(outer for outer in indents if outer < indent), indent]
        if len(indents) > MAX_NESTING:
            raise RecursionError


def rest_to_markdown(text: str) -> str:
    """Convert a page. Nothing that it names is read or run."""
    _check_nesting(text)
    for name in set(_DIRECTIVE.findall(text)) - set(_LEFT_TO_DOCUTILS):
        directives.register_directive(name.lower(), _AnyDirective)
    for name in set(_ROLE.findall(text)):
        roles.register_local_role(name, _any_role)  # type: ignore[arg-type]
    body = publish_parts(text, writer="html5", settings_overrides=_SETTINGS)["body"]
    return html_page_to_markdown(f"<main>{body}</main>")
