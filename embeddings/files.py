"""Named arrays in a file that is only a cache: one that is missing, damaged or unwritable costs time and no more."""

import logging
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

log = logging.getLogger(__name__)
Arrays = Mapping[str, NDArray[Any]]


def read_arrays(path: Path) -> Arrays | None:
    """Return the file's arrays, or None if it is missing or fails its checksums."""
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            return dict(arrays)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except Exception as error:  # zipfile, NumPy and the parser of its headers each raise their own.
        log.warning("%s is damaged and will be rebuilt: %s", path, error)
        return None


def write_arrays(path: Path, arrays: Arrays) -> None:
    """Write the file whole or not at all, readable by its owner alone."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, prefix=path.name, suffix=".partial", delete=False) as file:
            try:
                np.savez(file, **arrays)  # type: ignore[arg-type]
                file.close()
                Path(file.name).replace(path)
            finally:
                Path(file.name).unlink(missing_ok=True)
    except OSError as error:
        log.warning("%s could not be saved, so the next start builds it again: %s", path, error)


def prefixed(prefix: str, arrays: Arrays) -> Arrays:
    """Return the arrays under longer names, so that several indexes can share a file."""
    return {f"{prefix}.{name}": array for name, array in arrays.items()}


def under(prefix: str, arrays: Arrays) -> Arrays:
    """Return the arrays that `prefixed` named, under their own names."""
    return {name.partition(".")[2]: array for name, array in arrays.items() if name.startswith(f"{prefix}.")}
