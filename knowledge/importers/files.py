"""Reads a file or a folder of a community's material, whatever its format."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from knowledge.docs.boilerplate import page_boilerplate
from knowledge.files import read_text
from knowledge.folders import list_files
from knowledge.frameworks import Framework
from knowledge.importers.entry import Entry, Material, UnreadableMaterial
from knowledge.importers.issues import read_issues
from knowledge.importers.markup import MARKDOWN_SUFFIXES, REST_SUFFIXES
from knowledge.importers.pages import split_page
from knowledge.skipped import Skipped
from knowledge.writeup import ANY_FRAMEWORK

MAX_BYTES = 50 * 1024 * 1024
SUFFIXES = (*MARKDOWN_SUFFIXES, *REST_SUFFIXES, ".txt", ".json")
_BUILD_FOLDERS = ("node_modules", "site-packages", "_build")
_BUILD_FILE = re.compile(r"(?:requirements|constraints|CMakeLists|robots).*\.txt")
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')


def read_material(path: Path) -> Material:
    """Read a page or an export of issues into entries. Raises UnreadableMaterial."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise UnreadableMaterial("it is over 50 MB; import it in parts")
        text = read_text(path)
    except OSError as error:
        raise UnreadableMaterial(error.strerror or str(error)) from None
    except UnicodeError as error:
        raise UnreadableMaterial(str(error)) from None
    is_export = path.suffix.lower() == ".json" or _JSON.match(text)
    material = read_issues(text) if is_export else split_page(text, path.suffix)
    if not material.entries:
        raise UnreadableMaterial("it has no issue, and no title with text under it")
    return material


def read_folder(folder: Path, drafts: Path) -> Iterator[tuple[Path, Material] | Skipped]:
    """Read each page and export under a folder, except those in the folder of `drafts`."""
    for path in list_files(folder, SUFFIXES, _BUILD_FOLDERS):
        if isinstance(path, Skipped):
            yield path
        elif reason := "a build file" if _BUILD_FILE.fullmatch(path.name) else page_boilerplate(path):
            yield Skipped(str(path), reason)
        elif path.parent.resolve() != drafts.resolve():
            try:
                yield path, read_material(path)
            except UnreadableMaterial as error:
                yield Skipped(str(path), str(error))


def framework_of(entries: Iterable[Entry], frameworks: Iterable[Framework]) -> str:
    """Return the id of the framework that the entries name most."""
    text = "\n".join(f"{entry.title}\n{entry.question}\n{entry.answer}" for entry in entries).lower()
    counts = {
        framework.id: sum(text.count(word.lower()) for word in {framework.id, *framework.imports})
        for framework in frameworks
    }
    return max(counts, key=lambda id: counts[id]) if any(counts.values()) else ANY_FRAMEWORK
