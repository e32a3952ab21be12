"""Converts HTML to Markdown, the one form that posts and pages are kept in."""

import re
from urllib.parse import urljoin

from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter

_CONVERTER = MarkdownConverter(
    heading_style="atx", bullets="-", escape_asterisks=False, escape_underscores=False, strip=["img"]
)


def parse_html(html: str) -> BeautifulSoup:
    """Parse a page or a fragment, without its scripts, styles and drawings."""
    # The prefix keeps Beautiful Soup from warning that a short text looks like a URL, or a page like XML.
    soup = BeautifulSoup(f"<!DOCTYPE html>{html}", "lxml")
    for element in soup.find_all(["script", "style", "svg", "template", "noscript"]):
        element.decompose()
    return soup


def html_to_markdown(element: Tag) -> str:
    """Convert parsed HTML, without its pictures. Raises RecursionError when it nests a few hundred deep."""
    return re.sub(r"\n{3,}", "\n\n", _CONVERTER.convert_soup(element)).strip()


def absolute_url(base: str, link: str) -> str:
    """Resolve a link against its page. The result is empty unless it is a web address."""
    try:
        url = urljoin(base, link.strip())
    except ValueError:
        return ""
    return url if url.startswith(("http://", "https://")) else ""
