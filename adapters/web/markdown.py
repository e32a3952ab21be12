"""Markdown as HTML, with no raw HTML, no images, and links only to the web."""

import re
from collections.abc import Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape

# Not linkify-it-py: Chinese puts no space after an address, and it takes the rest of the sentence into the link.
_BARE_ADDRESS = re.compile(r"(https?://[\w./#?=&%~+:@-]*[\w/])", re.ASCII)
_LINK = Markup('<a href="{}" rel="nofollow noreferrer">')


def is_web_address(url: str) -> bool:
    return url.lower().startswith(("http://", "https://"))


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return is_web_address(url)


def _link(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: dict[str, Any]) -> str:
    env["in_link"] = tokens[index].nesting == 1
    return str(_LINK.format(tokens[index].attrGet("href"))) if env["in_link"] else "</a>"


def _text(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: dict[str, Any]) -> str:
    content = tokens[index].content
    pieces = [content] if env.get("in_link") else _BARE_ADDRESS.split(content)
    return "".join(
        f"{_LINK.format(piece)}{escape(piece)}</a>" if at % 2 else escape(piece) for at, piece in enumerate(pieces)
    )


# A reply's line breaks are meant, as they are in chat.
_PARSER = _Parser("commonmark", {"html": False, "breaks": True}).disable("image")
_PARSER.add_render_rule("link_open", _link)
_PARSER.add_render_rule("link_close", _link)
_PARSER.add_render_rule("text", _text)


def to_html(text: str) -> Markup:
    return Markup(_PARSER.render(text))
