"""Converts a published HTML page to Markdown, with each heading's real anchor written in."""

from bs4 import BeautifulSoup, Tag

from knowledge.docs.markdown import NO_ANCHOR
from knowledge.html_text import html_to_markdown, parse_html

_HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]
_CONTENT = ("article", "[role=main]", "main", "#content", "body")
_NAVIGATION = (
    "nav, footer, button, form, [role=navigation], [role=search], [role=contentinfo], [role=banner], .sidebar, .toc,"
    " .toctree-wrapper, .breadcrumb, .breadcrumbs, .navbar, .footer, .headerlink, .hash-link, .header-anchor, .linenos,"
    " .viewcode-link, .md-content__button, .md-source-file, .prev-next-area, .system-message"
)


def html_page_to_markdown(html: str) -> str:
    """Return the page's own content, without its menus, under its title."""
    soup = parse_html(html)
    content = next((found[0] for selector in _CONTENT if len(found := soup.select(selector)) == 1), soup)
    _promote_definitions(content, soup)
    headings = [(heading, _anchor_of(heading)) for heading in content.find_all(_HEADINGS)]
    banners = [header for header in content.find_all("header") if not header.find(_HEADINGS)]
    for element in (*content.select(_NAVIGATION), *banners):
        element.extract()
    for heading, anchor in headings:
        for link in heading.find_all("a"):
            link.unwrap()
        heading.append(f" {{#{anchor or NO_ANCHOR}}}")
    for literal in content.select("span.literal"):
        literal.name = "code"
    for summary in [tag for tag in content.find_all("summary") if not tag.find_parent("summary")]:
        summary.replace_with(soup.new_tag("p", string=f"<summary>{summary.get_text(' ', strip=True)}</summary>"))
    title = soup.title.get_text(" ", strip=True) if soup.title else ""
    if soup.head:
        soup.head.extract()
    heading_line = f"# {title} {{#{NO_ANCHOR}}}\n\n" if title and not content.find("h1") else ""
    return heading_line + html_to_markdown(content)


def _promote_definitions(content: Tag, soup: BeautifulSoup) -> None:
    """A term with an id is a documented function or an FAQ's question, and becomes a heading. Others become bold."""
    for term in content.find_all("dt"):
        for link in term.select(".headerlink, .viewcode-link"):
            link.extract()
        text = " ".join(term.get_text().split())
        if term.get("id"):
            term.replace_with(soup.new_tag("h6", id=str(term["id"]), string=text))
        else:
            term.replace_with(soup.new_tag("p", string=f"**{text}**"))
    for element in content.find_all(["dl", "dd"]):
        element.name = "div"


def _anchor_of(heading: Tag) -> str:
    inner = heading.select_one("[id], a[name]")
    permalink = heading.select_one("a[href^='#']:not(.toc-backref)")
    before = heading.find_previous_sibling()
    is_target = isinstance(before, Tag) and before.name in ("a", "span") and not before.get_text().strip()
    opens_parent = heading.parent and (not before or is_target) and heading.parent.name in ("section", "div")
    candidates = (
        heading.get("id"),
        inner and (inner.get("id") or inner.get("name")),
        permalink and str(permalink["href"])[1:],
        isinstance(before, Tag) and is_target and (before.get("id") or before.get("name")),
        heading.parent and opens_parent and heading.parent.get("id"),
    )
    return next((str(anchor) for anchor in candidates if anchor and " " not in str(anchor)), "")
