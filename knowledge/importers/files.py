"""Reads a file of a community's material, whatever its format."""

import re
from collections.abc import Iterable
from pathlib import Path

from knowledge.files import read_text
from knowledge.frameworks import Framework
from knowledge.importers.entry import Entry, Material, UnreadableMaterial
from knowledge.importers.issues import read_issues
from knowledge.importers.pages import split_page
from knowledge.writeup import ANY_FRAMEWORK

MAX_BYTES = 50 * 1024 * 1024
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


def framework_of(entries: Iterable[Entry], frameworks: Iterable[Framework]) -> str:
    """Return the id of the framework that the entries name most."""
    text = "\n".join(f"{entry.title}\n{entry.question}\n{entry.answer}" for entry in entries).lower()
    counts = {
        framework.id: sum(text.count(word.lower()) for word in {framework.id, *framework.imports})
        for framework in frameworks
    }
    return max(counts, key=lambda id: counts[id]) if any(counts.values()) else ANY_FRAMEWORK
