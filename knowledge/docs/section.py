"""One section of a manual."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class DocSection:
    """The text under one heading, as Markdown, without its subsections.

    `url` opens the page at the section. Sections with no anchor of their own, such as the questions of an FAQ, share
    the one above them, so only `url` and `headings` together identify a section. `headings` runs from the outermost
    heading below the page's title to the section's own, and is empty for the text under the title.
    `links` are absolute.
    """

    url: str
    page_title: str
    headings: tuple[str, ...]
    text: str
    links: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        """The section's own heading, or the page's title."""
        return self.headings[-1] if self.headings else self.page_title
