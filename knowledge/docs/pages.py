"""Turns one page's Markdown into sections."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from knowledge.docs.anchors import AnchorStyle
from knowledge.docs.boilerplate import NAVIGATION, is_navigation, title_boilerplate
from knowledge.docs.markdown import Part, link_targets, split_markdown
from knowledge.docs.questions import split_questions
from knowledge.docs.section import DocSection
from knowledge.docs.tidying import tidy
from knowledge.html_text import absolute_url
from knowledge.importers.wording import is_label, is_problem
from knowledge.skipped import Skipped
from knowledge.text import find_urls

_DEFINITION = re.compile(r"^ {0,3}\[([^\[\]^]{1,200})\]: +<?(\S+?)>?(?: +[\"'(].*| *)$", re.MULTILINE)
_REFERENCE = re.compile(r"(?<![\w\]])\[([^\[\]]{1,200})\](?:\[([^\[\]]{0,200})\])?(?![(:])")


def read_page(
    markdown: str, url: str, style: AnchorStyle, *, title: str, name: str, where: str
) -> Iterator[DocSection | Skipped]:
    """Yield the page's sections. `title` is the one from its front matter, if any, and `name` its file's."""
    parts = _join_labelled(split_markdown(markdown, style))
    opens_with_title = len(parts) > 1 and (parts[1].level == 1 or not (title or _has_peer(parts)))
    if opens_with_title and parts[1].heading:
        title, parts[1] = parts[1].heading, Part(0, "", "", parts[0].lines + parts[1].lines)
        del parts[0]
    title = title or re.sub(r"[-_]+", " ", name).strip()
    definitions = {label.lower(): target for label, target in _DEFINITION.findall(markdown)}
    path: list[Part] = []
    seen: set[tuple[str, tuple[str, ...]]] = set()
    for whole in parts:
        above = [part.heading for part in path if part.level < whole.level]
        for part in split_questions(whole, " ".join([name.replace("_", " "), title, *above, whole.heading])):
            path = [*(outer for outer in path if outer.level < part.level), part]
            headings = tuple(outer.heading for outer in path if outer.heading)
            text = _inline_references(tidy(part.lines), definitions)
            reason = next(filter(None, map(title_boilerplate, headings)), NAVIGATION if is_navigation(text) else "")
            if reason:
                yield Skipped(f"{where}, {headings[-1] if headings else title}", reason, is_error=False)
            elif re.search(r"\w", text):
                # A heading without an anchor is reached through the nearest one above it.
                anchor = next((outer.anchor for outer in reversed(path) if outer.anchor), "")
                address = f"{url}#{_escape(anchor)}" if anchor else url
                while (address, headings) in seen:
                    headings = (*headings[:-1], f"{headings[-1] if headings else title} ({len(seen)})")
                seen.add((address, headings))
                yield DocSection(address, title, headings, text, _links_of(text, url))


def _has_peer(parts: list[Part]) -> bool:
    return any(part.level <= parts[1].level for part in parts[2:])


def _join_labelled(parts: list[Part]) -> list[Part]:
    """Headings such as "Cause" and "Solution" are parts of the problem above them, and say nothing alone."""
    joined = parts[:2]
    for part in parts[2:]:
        problem = joined[-1]
        if is_label(part.heading) and (part.level > problem.level or is_problem(problem.heading)):
            problem.lines += ["", f"**{part.heading}**", "", *part.lines]
        else:
            joined.append(part)
    return joined


def _inline_references(text: str, definitions: dict[str, str]) -> str:
    """A section stands alone, so `[text][label]` takes its address from the page's end."""

    def inline(reference: re.Match[str]) -> str:
        target = definitions.get((reference[2] or reference[1]).lower())
        return f"[{reference[1]}]({target})" if target else reference[0]

    return _REFERENCE.sub(inline, _DEFINITION.sub("", text)).strip() if definitions else text


def _escape(anchor: str) -> str:
    """Letters of any script stay readable. Browsers encode them."""
    return re.sub(r"[^\w.:-]", lambda char: quote(char[0], safe=""), anchor)


def _links_of(text: str, url: str) -> tuple[str, ...]:
    targets = link_targets(text) if "](" in text else []
    pages = (re.sub(r"\.(?:mdx?|rst|ipynb)(?=#|$)", "", target) for target in targets if "://" not in target)
    return tuple(filter(None, dict.fromkeys((*find_urls(text), *(absolute_url(url, page) for page in pages)))))
