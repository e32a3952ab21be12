"""Fetches one small wheel for each release through pip, and reads its Python sources."""

import email
import re
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.version import Version

from knowledge.history.files import BINARY_SUFFIXES
from knowledge.history.layout import installed_files
from knowledge.history.release import Release, Snapshot
from tools.api_history.libraries import Library

Target = tuple[str, str]
# Linux wheels are left out: those of the frameworks carry gigabytes of CUDA.
TARGETS: tuple[Target, ...] = (
    ("macosx_15_0_arm64", "3.12"),
    ("macosx_15_0_x86_64", "3.10"),
    ("macosx_15_0_x86_64", "3.8"),
    ("macosx_15_0_x86_64", "3.6"),
    ("win_amd64", "3.8"),
    ("win_amd64", "3.6"),
)
_NEVER_IMPORTED = re.compile(
    r"transformers/models/.*/modular_|torch/testing/_internal/.*(opinfo|invocations)"
    r"|.*/compat/v\d/compat/v\d/"
)
_METADATA = re.compile(r"[^/]+\.dist-info/METADATA")


class DownloadError(Exception):
    pass


def _pip(target: Target, *arguments: str) -> subprocess.CompletedProcess[str]:
    platform, python = target
    selection = ["--only-binary", ":all:", "--platform", platform, "--python-version", python]
    command = [sys.executable, "-m", "pip", *arguments, *selection, "--ignore-requires-python"]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def wanted_versions(library: Library, versions: Iterable[Version]) -> list[Version]:
    """Those that are read, oldest first."""

    def series(version: Version) -> tuple[int, ...]:
        if library.patches_from is not None and version >= Version(library.patches_from):
            return version.release
        # Its minor versions are as frequent as other libraries' patches.
        return version.release[: 1 if library.name == "setuptools" else 2]

    recent = sorted(version for version in versions if version >= Version(library.oldest))
    return list({series(version): version for version in recent}.values())


def available(library: Library) -> Iterator[tuple[Version, list[Target]]]:
    """The releases to read, with the targets that may have a wheel of each."""
    found: dict[Version, list[Target]] = {}
    for target in TARGETS[:1] if library.is_pure else TARGETS:
        listed = re.search(r"Available versions: (.*)", _pip(target, "index", "versions", library.name).stdout)
        for version in listed[1].split(", ") if listed else ():
            found.setdefault(Version(version), []).append(target)
    return ((version, found[version]) for version in wanted_versions(library, found))


def _download(requirement: str, targets: list[Target], folder: str) -> Path:
    # pip's listing counts source archives too, so a target that it names may have no wheel.
    for target in targets:
        errors = _pip(target, "download", "--no-deps", "--no-cache-dir", "-d", folder, requirement).stderr
        if wheel := next(Path(folder).glob("*.whl"), None):
            return wheel
        if "No matching distribution" not in errors:
            raise DownloadError(next((line for line in errors.splitlines() if "ERROR" in line), errors))
    raise DownloadError("it has no wheel for macOS or Windows")


def download_sources(library: Library, version: Version, targets: list[Target], destination: Path) -> None:
    """Saves a wheel's Python sources, its metadata and the names of its compiled modules."""
    with tempfile.TemporaryDirectory() as folder:
        wheel = _download(f"{library.name}=={version}", targets, folder)
        partial = destination.with_suffix(".partial")
        with zipfile.ZipFile(wheel) as source, zipfile.ZipFile(partial, "w") as kept:
            if not any(name.endswith(".py") for name in source.namelist()):
                raise DownloadError(f"{wheel.name} only points to another package")
            for entry in source.infolist():
                copy = zipfile.ZipInfo(entry.filename, entry.date_time)
                if entry.filename.endswith((".py", ".pyi", ".dist-info/METADATA")):
                    kept.writestr(copy, source.read(entry))
                elif entry.filename.endswith(BINARY_SUFFIXES):
                    kept.writestr(copy, b"")
        partial.replace(destination)


def read_wheel(wheel: zipfile.ZipFile, version: Version, roots: Iterable[str]) -> Snapshot:
    """The release in an open wheel. It has no `ref`, since a wheel does not say which tag it was built from."""
    entries = {entry.filename.rpartition(".data/purelib/")[2]: entry for entry in wheel.infolist()}
    ids = {
        path: f"{path}:{entry.CRC}"
        for path, entry in entries.items()
        if all(part.isidentifier() for part in path.partition(".")[0].split("/")) and not _NEVER_IMPORTED.match(path)
    }
    files = installed_files(ids, {root.replace(".", "/"): "" for root in roots})
    metadata = next(entry for path, entry in entries.items() if _METADATA.fullmatch(path))
    requires = email.message_from_bytes(wheel.read(metadata)).get_all("Requires-Dist", [])
    # Reproducible builds stamp every file with midnight of a fixed day.
    built = date(*metadata.date_time[:3]).isoformat() if any(metadata.date_time[3:]) else ""
    return Snapshot(
        Release(str(version), built),
        files,
        lambda id_: wheel.read(entries[id_.rpartition(":")[0]]),
        tuple(_requirements(requires)),
    )


def _requirements(lines: Iterable[str]) -> Iterator[str]:
    """Those outside extras. Old wheels may have specifiers that are no longer allowed."""
    for line in lines:
        with suppress(InvalidRequirement):
            if "extra" not in str((requirement := Requirement(line)).marker):
                yield str(requirement)
