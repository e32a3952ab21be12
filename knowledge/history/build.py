"""Writes a history file from snapshots of releases, keeping what an earlier file already holds."""

import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from packaging.version import Version

from knowledge.history import rows
from knowledge.history.files import BINARY_SUFFIXES, SUFFIXES, FileHistory, module_of, read_file
from knowledge.history.history import History
from knowledge.history.lines import FileLines, pack_lines
from knowledge.history.modules import Modules, complete_modules
from knowledge.history.release import Package, Release, Snapshot, positions
from knowledge.history.store import StoreWriter

# A name that many files use gains nothing from a list of them.
_MOST_USERS = 12


@dataclass
class BuildReport:
    releases: list[Release]
    new_releases: int
    file_versions: int = 0
    parsed_chunks: int = 0
    unparsed: list[str] = field(default_factory=list)
    """The files that were unreadable, or did not parse whole, in some release."""


def write_history(
    output: Path,
    package: Package,
    snapshots: Sequence[Snapshot],
    *,
    keep_source: bool,
    earlier: History | None = None,
    kept: Iterable[Release] = (),
    notes: Iterable[tuple[str, str, Release]] = (),
    public_path: Callable[[str, str], str] | None = None,
    has_lines: Callable[[str], bool] = lambda path: True,
    is_built: bool = False,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> BuildReport:
    """Reads the snapshots, and takes the `kept` releases from `earlier` without reading them again.

    Without `keep_source` the file holds only names, numbers and hashes. `public_path(module, version)` gives the name
    that users import, where it differs. `has_lines(path)` chooses the files that can date a traceback.
    `is_built` says that the snapshots hold their generated modules, which export decorators must then not add to.
    """
    releases = sorted([*kept, *(snapshot.release for snapshot in snapshots)], key=release_order)
    bits = {release_order(release): 1 << position for position, release in enumerate(releases)}
    carried = {release_order(release) for release in kept}
    old_bits = [bits[key] if key in carried else 0 for key in map(release_order, earlier.releases if earlier else ())]
    renumber = cache(lambda mask: sum(old_bits[position] for position in positions(mask)))
    report = BuildReport(releases, len(snapshots))
    contents, readers = _contents(snapshots, bits)
    shared = rows.new_rows()
    modules: Modules = rows.new_rows()
    with closing(StoreWriter(output)) as writer, warnings.catch_warnings(action="ignore"):
        for key, row in earlier.store.rows() if earlier else ():
            # The changelog is one file of the newest state, so it is read anew.
            if not key.startswith(rows.NOTES):
                writer.add_rows({key: {entry: renumber(mask) for entry, mask in row.items()}})
        paths = sorted({*contents, *(earlier.store.paths() if earlier else ())})
        for done, path in enumerate(paths):
            progress(done, len(paths))
            is_binary = path.endswith(BINARY_SUFFIXES)
            versions = ((None if is_binary else readers[id_](id_), mask) for id_, mask in contents[path].items())
            file = read_file(path, versions, keep_source)
            report.file_versions += len(contents[path])
            report.parsed_chunks += file.parsed_chunks
            report.unparsed += [path] if file.unparsed else []
            if earlier and (packed := earlier.store.file(path)):
                for version, mask in FileLines(packed).versions():
                    file.versions[version] |= renumber(mask)
            if is_built:
                _drop_exports(path, file)
            _store_file(writer, path, file, modules, shared, has_lines(path))
        complete_modules(modules)
        for module, row in modules.items():
            writer.add_rows(_under_public_paths(module, row, releases, public_path))
        for snapshot in snapshots:
            for requirement in snapshot.requires:
                shared[rows.REQUIRES][requirement] |= bits[release_order(snapshot.release)]
        for key, entry, release in notes:
            shared[key][entry] |= bits[release_order(release)]
        writer.add_rows(
            {key: _summarize_uses(row) if key.startswith(rows.USES) else row for key, row in shared.items()}
        )
        about = {"has_source": keep_source, "built": datetime.now(UTC).date().isoformat()}
        writer.finish({**about, "package": asdict(package), "releases": [asdict(release) for release in releases]})
    return report


def release_order(release: Release) -> tuple[bool, Version]:
    """The key by which releases are sorted: by version, and main last."""
    return release.kind == "main", Version(release.version)


def _contents(
    snapshots: Sequence[Snapshot], bits: Mapping[tuple[bool, Version], int]
) -> tuple[defaultdict[str, defaultdict[str, int]], dict[str, Callable[[str], bytes | None]]]:
    """By path, the releases that have each content; and how to read each content."""
    contents = rows.new_rows()
    readers = {}
    for snapshot in snapshots:
        bit = bits[release_order(snapshot.release)]
        for path, content_id in snapshot.files.items():
            if path.endswith(SUFFIXES):
                contents[path][content_id] |= bit
                readers[content_id] = snapshot.read
    return contents, readers


def _drop_exports(path: str, file: FileHistory) -> None:
    own = rows.MODULE + module_of(path)[0]
    for key in [key for key in file.rows if key.startswith(rows.MODULE) and key != own]:
        del file.rows[key]


def _store_file(
    writer: StoreWriter, path: str, file: FileHistory, modules: Modules, shared: Modules, has_lines: bool
) -> None:
    if has_lines and (versions := {version: mask for version, mask in file.versions.items() if mask}):
        writer.add_file(path, pack_lines(versions))
    for key in [key for key in file.rows if key.startswith((rows.MODULE, rows.USES, rows.DEFINED))]:
        row = modules[key.removeprefix(rows.MODULE)] if key.startswith(rows.MODULE) else shared[key]
        for entry, mask in file.rows.pop(key).items():
            row[entry] |= mask
    writer.add_rows(file.rows)


def _under_public_paths(
    module: str, row: Mapping[str, int], releases: list[Release], public_path: Callable[[str, str], str] | None
) -> dict[str, Mapping[str, int]]:
    result = {rows.MODULE + module: row}
    served: defaultdict[str, int] = defaultdict(int)
    for position in positions(row[rows.ITSELF]) if public_path else ():
        if public_path and (path := public_path(module, releases[position].version)) not in (module, ""):
            served[path] |= 1 << position
    for path, mask in served.items():
        result[rows.MODULE + path] = {entry: mask & present for entry, present in row.items()}
    return result


def _summarize_uses(row: Mapping[str, int]) -> Mapping[str, int]:
    if len(row) <= _MOST_USERS:
        return row
    summary: defaultdict[str, int] = defaultdict(int)
    for entry, mask in row.items():
        summary[f"{entry[0]} {rows.ANY_FILE}"] |= mask
    return summary
