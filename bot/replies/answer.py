"""A reply's content, before any platform's formatting."""

from dataclasses import dataclass

REPLY_LIMIT = 1800


@dataclass(frozen=True)
class Section:
    heading: str
    """Plain text; may be empty."""
    body: str
    """Markdown: paragraphs, lists, bold, links, code spans and fences. Users' text appears only as code."""


@dataclass(frozen=True)
class Answer:
    title: str
    """Plain text; may be empty."""
    sections: tuple[Section, ...] = ()
    footer: str = ""
    """Markdown."""

    def markdown(self) -> str:
        """Render the whole answer as Markdown."""
        parts = [f"**{self.title}**"] if self.title else []
        parts += [
            f"**{section.heading}**\n{section.body}" if section.heading else section.body for section in self.sections
        ]
        return "\n\n".join([*parts, self.footer] if self.footer else parts)
