"""Reading the text and YAML files that people write."""

from pathlib import Path
from typing import Any

import yaml
from charset_normalizer import from_bytes

DATA = Path(__file__).parent / "data"
SafeLoader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_UNICODE = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_WINDOWS = ["gb18030", "cp950", "cp932", "cp949", "cp1251", "cp1252"]


def decode(data: bytes) -> str:
    """Turn bytes in any common encoding into text with Unix line ends. Raises UnicodeError if they are not text."""
    # Logs are messier than prose. The guess at the language is off, since their English outvotes the rest.
    matches = from_bytes(
        data, cp_isolation=_UNICODE + _WINDOWS, threshold=0.5, language_threshold=2, preemptive_behaviour=False
    )
    if not matches:
        raise UnicodeError("the file's encoding is not recognised; save it as UTF-8")
    # A few Chinese words are often valid Korean too. Of equally good matches, `min` keeps the first.
    best = min(sorted(matches, key=lambda match: match.encoding not in (*_UNICODE, "gb18030")))
    return str(best).removeprefix("\ufeff").replace("\0", "").replace("\r\n", "\n")


def read_text(path: Path) -> str:
    """Read a document however an editor saved it. Raises OSError or UnicodeError."""
    if path.is_relative_to(DATA):
        return path.read_text(encoding="utf-8")  # detecting what we know would add 0.4 s to every start
    return decode(path.read_bytes()).replace("\r", "\n")


def read_yaml(path: Path) -> Any:
    """Read a YAML file safely."""
    return yaml.load(read_text(path), Loader=SafeLoader)
