"""python -m tools.api_history [--cache FOLDER] [--output FOLDER] [--offline] [LIBRARY ...]"""

import argparse
import gc
import re
import time
from contextlib import ExitStack
from pathlib import Path

from platformdirs import user_cache_path

from knowledge.api_history import public_path
from knowledge.history.build import write_history
from knowledge.history.catalog import SHIPPED, write_index
from knowledge.history.history import History
from knowledge.history.public_names import PUBLIC_NAMES, write_public_names
from knowledge.history.release import HistoryError, Package
from knowledge.history.store import SUFFIX
from tools.api_history.libraries import LIBRARIES, Library
from tools.api_history.releases import download, open_releases

_INTERNAL = re.compile(r"tensorflow_core\b|tensorflow\.(core|tools|compiler)\b|keras\.api\b")


def build(library: Library, cache: Path, output: Path) -> None:
    """Writes one library's history from the releases in the cache."""
    started = time.process_time()
    output.mkdir(parents=True, exist_ok=True)
    partial = output / f"{library.name}.partial"
    with ExitStack() as stack:
        if not (snapshots := open_releases(library, cache, stack)):
            raise HistoryError(f"No release of {library.name} is in {cache}.")
        write_history(
            partial,
            Package(library.name, library.roots, library.repository),
            snapshots,
            keep_source=False,
            is_built=not library.repository,
            public_path=lambda module, version: _imported_as(library, module, version),
            has_lines=lambda path: library.patches_from is not None and not re.match(library.undated, path),
        )
    size = partial.replace(output / f"{library.name}{SUFFIX}").stat().st_size
    seconds = time.process_time() - started
    print(f"{library.name}: {len(snapshots)} releases, {size // 1024} KiB, {seconds:.0f} s of CPU", flush=True)


def write_indexes(folder: Path) -> None:
    """Lists the import names and the public names of all the histories in a folder."""
    write_index(folder)
    histories = (History(path) for path in sorted(folder.glob(f"*{SUFFIX}")))
    write_public_names(folder / PUBLIC_NAMES, histories, lambda module: not _INTERNAL.match(module))


def _imported_as(library: Library, module: str, version: str) -> str:
    """The path that users import a generated module by, or nothing."""
    path = public_path(module, tensorflow_1=version.startswith("1."))
    return "" if path.count(".compat.v") > 1 or not path.startswith(library.roots) else path


def main() -> None:
    """Builds the named libraries, and then the indexes of all."""
    parser = argparse.ArgumentParser(prog="python -m tools.api_history", description="Rebuild the shipped histories.")
    parser.add_argument("libraries", nargs="*", metavar="LIBRARY", help="the default is all of them")
    parser.add_argument("--cache", type=Path, default=user_cache_path("tracemedic") / "api-history")
    parser.add_argument("--output", type=Path, default=SHIPPED)
    parser.add_argument("--offline", action="store_true", help="use only the releases in the cache")
    arguments = parser.parse_args()
    known = {library.name: library for library in LIBRARIES}
    if unknown := set(arguments.libraries) - set(known):
        parser.error(f"unknown library {', '.join(sorted(unknown))}; there are {', '.join(known)}")
    # Collecting garbage meanwhile halves the parser's speed.
    gc.disable()
    try:
        for name in arguments.libraries or known:
            if not arguments.offline:
                download(known[name], arguments.cache)
            build(known[name], arguments.cache, arguments.output)
            gc.collect()
    except HistoryError as error:
        parser.exit(1, f"{error}\n")
    write_indexes(arguments.output)


if __name__ == "__main__":
    main()
