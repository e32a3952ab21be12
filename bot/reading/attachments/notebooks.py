"""A Jupyter notebook as a report: what its cells printed, and the code of those that failed."""

import json
import re
from collections.abc import Iterator
from typing import Any

from knowledge.text import CHINESE

_NOTEBOOK = re.compile(r"\s*\{")
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,30}m")


def notebook_text(text: str) -> str | None:
    """Return a notebook's outputs and the code that failed, or None if the text is not a notebook."""
    if not _NOTEBOOK.match(text) or '"cells"' not in text:
        return None
    try:
        notebook = json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return None
    if not isinstance(notebook.get("cells"), list):
        return None
    cells = [cell for cell in _mappings(notebook["cells"]) if cell.get("cell_type") == "code"]
    has_output = any(cell.get("outputs") for cell in cells)
    parts = [part for cell in cells for part in _cell_parts(cell, show_code=not has_output)]
    if parts and (version := _python_version(notebook)):
        parts.insert(0, f"Python version: {version}")
    if parts and (note := _chinese_note(_mappings(notebook["cells"]))):
        parts.insert(0, f"# {note}")
    joined = _COLOUR.sub("", "\n".join(part.rstrip("\n") for part in parts if part.strip()))
    return joined.encode(errors="replace").decode()  # JSON can spell half a character


def _cell_parts(cell: dict[str, Any], show_code: bool) -> Iterator[str]:
    outputs = _mappings(cell.get("outputs"))
    if show_code or any(output.get("output_type") == "error" for output in outputs):
        yield _joined(cell.get("source"))
    for output in outputs:
        if output.get("output_type") == "error":
            traceback = _joined(output.get("traceback"), "\n")
            yield traceback
            name = _joined(output.get("ename"))
            if not traceback or name not in traceback:
                yield f"{name}: {_joined(output.get('evalue'))}"
        elif output.get("output_type") == "stream":
            yield _joined(output.get("text"))
        elif output.get("output_type") == "execute_result" and isinstance(output.get("data"), dict):
            yield _joined(output["data"].get("text/plain"))


def _chinese_note(cells: list[dict[str, Any]]) -> str:
    """The first line of Chinese in a text cell or a comment, which shows the language to answer in."""
    for cell in cells:
        for line in _joined(cell.get("source")).splitlines():
            words = line if cell.get("cell_type") == "markdown" else line.partition("#")[2]
            if len(CHINESE.findall(words)) >= 4:
                return words.strip("# ")[:80]
    return ""


def _python_version(notebook: dict[str, Any]) -> str | None:
    metadata = notebook.get("metadata")
    language = metadata.get("language_info") if isinstance(metadata, dict) else None
    return _joined(language.get("version")) if isinstance(language, dict) and language.get("name") == "python" else None


def _mappings(value: object) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _joined(value: object, separator: str = "") -> str:
    """The format allows any text to be a string or a list of lines."""
    lines = value if isinstance(value, list) else [value]
    return separator.join(line for line in lines if isinstance(line, str))
