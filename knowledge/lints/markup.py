"""Finds Markdown that readers would see as stray characters."""

from collections.abc import Iterator

from markdown_it import MarkdownIt

from knowledge.writeup import Card

_PARSER = MarkdownIt("commonmark", {"html": False}).enable("strikethrough")


def stray_markup(card: Card) -> Iterator[str]:
    """Name markup in titles and labels, which are plain text, and bold or code that is never closed."""
    for heading in (card.title, *(fix.label for fix in card.fixes)):
        if any(kind != "text" for kind, _ in _spans(heading)):
            yield f"has markup in the heading {heading!r}, which Telegram shows as typed"
    for text in (card.cause, card.affects, card.check, *(fix.text for fix in card.fixes)):
        for kind, content in _spans(text):
            if kind == "text" and ("**" in content or "`" in content):
                yield f"has ** or ` that would show as typed, in {content[:40]!r}"


def _spans(markdown: str) -> list[tuple[str, str]]:
    return [(span.type, span.content) for token in _PARSER.parse(markdown) for span in token.children or ()]
