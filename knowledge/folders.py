"""Lists the files of a folder that someone asked to have read."""

import os
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

from knowledge.skipped import Skipped

Progress = Callable[[float], None]
"""Told what share of the material has been read, from 0 to 1."""


def list_files(root: Path, suffixes: Collection[str], ignored: Collection[str] = ()) -> Iterator[Path | Skipped]:
    """Yield the files under `root` that have one of the suffixes, in a fixed order.

    Hidden and `ignored` folders are passed over. No link is followed out of `root`, and none into a folder.
    """
    real_root = root.resolve()
    errors: list[OSError] = []
    for folder, subfolders, names in os.walk(root, onerror=errors.append):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith(".") and name not in ignored)
        linked_folders = [name for name in subfolders if Path(folder, name).is_symlink()]
        wanted = [name for name in sorted(names) if Path(name).suffix.lower() in suffixes and name[0] != "."]
        for path in (Path(folder, name) for name in (*linked_folders, *wanted)):
            if not Path(os.path.realpath(path)).is_relative_to(real_root):
                yield Skipped(str(path), "a link that leads out of the folder", is_error=False)
            elif path.is_file():
                yield path
    for error in errors:
        yield Skipped(str(error.filename), "cannot be opened", error.strerror or "")
