"""Reads a folder of Markdown, MDX, reST, HTML and notebooks as a manual."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from urllib.parse import quote

import yaml

from knowledge.docs.anchors import AnchorStyle, detect_style
from knowledge.docs.boilerplate import page_boilerplate
from knowledge.docs.html_pages import html_page_to_markdown
from knowledge.docs.notebooks import notebook_to_markdown
from knowledge.docs.pages import read_page
from knowledge.docs.rest import rest_to_markdown
from knowledge.docs.section import DocSection
from knowledge.files import read_text
from knowledge.folders import Progress, list_files
from knowledge.skipped import Skipped
from knowledge.text import printable

MAX_PAGE_BYTES = 2_000_000
MAX_NOTEBOOK_BYTES = 50_000_000
KEEP_EXTENSION = "keep"
_MARKDOWN = (".md", ".markdown", ".mdx")
_CONVERTERS = {
    ".rst": rest_to_markdown,
    ".html": html_page_to_markdown,
    ".htm": html_page_to_markdown,
    ".ipynb": notebook_to_markdown,
}
SUFFIXES = (*_MARKDOWN, *_CONVERTERS)
_NOT_PAGES = ("node_modules", "site-packages", "_build", "_static", "_templates", "_sources", "_modules", "_includes")
_FRONT_MATTER = re.compile(r"\A\s{0,9}---[ \t]*\n(.{0,10000}?)\n---[ \t]*(?:\n|\Z)", re.DOTALL)
_INCLUDE = re.compile(r"^(?:```\{include\} +(\S+) *\n```|\.\. include:: +(\S+)(?!\S|\n +:)) *$", re.MULTILINE)


@dataclass(frozen=True)
class _Site:
    folder: Path
    base_url: str
    style: AnchorStyle
    extension: str


def read_docs(
    folder: Path,
    base_url: str,
    style: AnchorStyle | None = None,
    extension: str = "",
    progress: Progress = lambda share: None,
) -> Iterator[DocSection | Skipped]:
    """Yield the sections of every page under `folder`, or of one file, and what was left out.

    A page's address is `base_url`, its relative path without the extension, and `extension`: a suffix such as ".html",
    "/" for a folder a page, or "keep" for the file's own. Without a `style`, the site's generator is detected.
    """
    found = list(list_files(folder, SUFFIXES, _NOT_PAGES)) if folder.is_dir() else [folder]
    root = folder if folder.is_dir() else folder.parent
    site = _Site(root, base_url.rstrip("/") + "/", style or detect_style(root, base_url), extension)
    included = {part for path in found if isinstance(path, Path) for part in _included_by(path, root)}
    for index, path in enumerate(found, 1):
        if isinstance(path, Skipped):
            yield path
        elif reason := page_boilerplate(path):
            yield Skipped(str(path), reason, is_error=False)
        elif path.resolve() not in included:
            yield from _read_file(path, site)
        progress(index / len(found))


def _read_file(path: Path, site: _Site) -> list[DocSection | Skipped]:
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        return []
    try:
        text = _load(path)
        text = _with_includes(text, path, site.folder)
        front_matter, text = _split_front_matter(text) if suffix in _MARKDOWN else ({}, text)
        if front_matter.get("draft", "").lower() == "true":
            return [Skipped(str(path), "a draft", is_error=False)]
        markdown = printable(_CONVERTERS[suffix](text) if suffix in _CONVERTERS else text)
        style = AnchorStyle.JUPYTER if suffix == ".ipynb" and site.style is AnchorStyle.GITHUB else site.style
        url, title = _address_of(path, site, front_matter), front_matter.get("title", "")
        is_index = path.stem.lower().startswith(("index", "readme")) and path.parent != site.folder
        name = path.parent.name if is_index else path.stem
        return list(read_page(markdown, url, style, title=title, name=name, where=str(path)))
    except OSError as error:
        return [Skipped(str(path), "cannot be opened", error.strerror or "")]
    except RecursionError:
        return [Skipped(str(path), "a page nested too deeply")]
    except ValueError as error:
        return [Skipped(str(path), "a page that cannot be read", str(error))]


def _check_size(size: int, suffix: str) -> None:
    limit = MAX_NOTEBOOK_BYTES if suffix == ".ipynb" else MAX_PAGE_BYTES
    if size > limit:
        raise ValueError(f"it is over {limit // 10**6} MB")


def _load(path: Path) -> str:
    _check_size(path.stat().st_size, path.suffix.lower())
    return read_text(path)


def _split_front_matter(text: str) -> tuple[dict[str, str], str]:
    """Only the flat fields are read, each by itself, so that one which is not YAML costs nothing else."""
    block = _FRONT_MATTER.match(text)
    if not block or not re.search(r"(?m)^[\w-]+:", block[1]):
        return {}, text
    fields = {}
    for name, value in re.findall(r"(?m)^(title|slug|id|draft): +(.{1,300})$", block[1]):
        try:
            fields[name] = str(yaml.load(value, yaml.BaseLoader)) if value[0] in "\"'" else value.strip()
        except yaml.YAMLError:
            fields[name] = value.strip()
    return fields, text[block.end() :]


def _include_target(include: re.Match[str], page: Path, root: Path) -> Path | None:
    """Only a page's text inside the folder is included, so that a manual cannot have other files quoted."""
    name = include[1] or include[2]
    target = Path(os.path.realpath(root / name.lstrip("/") if name.startswith("/") else page.parent / name))
    is_inside = target.is_relative_to(root.resolve()) and target != page.resolve()
    return target if is_inside and target.suffix == page.suffix and target.is_file() else None


def _with_includes(text: str, page: Path, root: Path) -> str:
    size = len(text)

    def included(include: re.Match[str]) -> str:
        nonlocal size
        target = _include_target(include, page, root)
        part = f"\n{_split_front_matter(_load(target))[1]}\n" if target else ""
        size += len(part)
        _check_size(size, page.suffix.lower())
        return part

    return _INCLUDE.sub(included, text, count=100)


def _included_by(page: Path, root: Path) -> list[Path]:
    """The files that are published as part of this page. One that includes others in turn is read by itself too."""
    try:
        includes = _INCLUDE.finditer(_load(page)) if page.suffix.lower() in (".md", ".rst") else ()
        targets = [target for include in includes if (target := _include_target(include, page, root))]
        return [target for target in set(targets[:100]) if not _INCLUDE.search(_load(target))]
    except (OSError, ValueError):
        return []


def _address_of(path: Path, site: _Site, front_matter: dict[str, str]) -> str:
    relative = PurePosixPath(path.relative_to(site.folder).as_posix())
    if site.extension == KEEP_EXTENSION:
        return site.base_url + quote(os.fsencode(relative))
    page = relative.with_suffix("")
    is_index = page.name.lower() in ("index", "readme")
    if site.style is AnchorStyle.DOCUSAURUS:
        page = PurePosixPath(*(re.sub(r"^\d+ ?[-_.]+ ?(?=[^\d\W])", "", part) for part in page.parts))
        is_index = (is_index or page.name == page.parent.name) and "slug" not in front_matter
        page = page.parent / front_matter.get("slug", front_matter.get("id", page.name))
    if is_index and (site.extension == "/" or site.style is AnchorStyle.DOCUSAURUS):
        return site.base_url + quote(os.fsencode("".join(f"{part}/" for part in page.parent.parts)))
    return site.base_url + quote(os.fsencode(str(page).lstrip("/"))) + site.extension
