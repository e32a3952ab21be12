"""Gathers a library's releases in the cache: tags from its Git repository, and wheels for the rest."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

from packaging.requirements import Requirement
from packaging.version import Version

from knowledge.history.git import Repository, clone
from knowledge.history.release import Snapshot
from knowledge.history.repository import Project, RepositoryOptions
from tools.api_history.libraries import Library
from tools.api_history.wheels import DownloadError, available, download_sources, read_wheel, wanted_versions


def download(library: Library, cache: Path) -> None:
    """Updates the clone, and fetches each wheel that is newer than its tags and not in the cache."""
    newest_tag = Version("0.dev0")
    if library.repository:
        clone(library.repository, _clone_folder(library, cache), library.repository)
        with ExitStack() as stack:
            newest_tag = max(Version(snapshot.release.version) for snapshot in _tags(library, cache, stack))
    (cache / library.name).mkdir(parents=True, exist_ok=True)
    for version, targets in available(library):
        sources = cache / library.name / f"{version}.zip"
        try:
            if version > newest_tag and not sources.exists():
                download_sources(library, version, targets, sources)
        except DownloadError as error:
            print(f"{library.name} {version} is left out: {error}", file=sys.stderr)


def open_releases(library: Library, cache: Path, stack: ExitStack) -> list[Snapshot]:
    """The releases in the cache, oldest first. They can be read until the stack is closed."""
    tags = {Version(snapshot.release.version): snapshot for snapshot in _tags(library, cache, stack)}
    wheels = _wheels(library.name, cache)
    snapshots = [
        tags.get(version) or read_wheel(stack.enter_context(ZipFile(wheels[version])), version, library.roots)
        for version in wanted_versions(library, {*tags, *wheels})
    ]
    if library.name == "tensorflow":
        return [_with_keras(_with_core(snapshot), cache, stack) for snapshot in snapshots]
    return [snapshot for snapshot in snapshots if snapshot.files]


def _clone_folder(library: Library, cache: Path) -> Path:
    return cache / f"{library.name}.git"


def _tags(library: Library, cache: Path, stack: ExitStack) -> Iterator[Snapshot]:
    if not library.repository:
        return
    folder = _clone_folder(library, cache)
    options = RepositoryOptions(library.name, library.roots, library.repository, library.oldest)
    project = Project(stack.enter_context(closing(Repository(folder))), options, folder)
    # The default branch has moved on by the time that anyone installs this data.
    yield from (project.snapshot(release) for release in project.releases() if release.kind != "main")


def _wheels(name: str, cache: Path) -> dict[Version, Path]:
    return {Version(path.stem): path for path in (cache / name).glob("*.zip")}


def _with_core(tensorflow: Snapshot) -> Snapshot:
    """Releases 1.15 to 2.1 keep their files in tensorflow_core, and import them as tensorflow."""
    # TensorFlow 2.0 ships an empty husk of contrib.
    is_second = tensorflow.release.version.startswith("2.")
    files = {path: id_ for path, id_ in tensorflow.files.items() if not (is_second and "_core/contrib/" in path)}
    moved = {path.replace("_core/", "/", 1): files[path] for path in files if path.startswith("tensorflow_core/")}
    return replace(tensorflow, files={**moved, **files})


def _with_keras(tensorflow: Snapshot, cache: Path, stack: ExitStack) -> Snapshot:
    """Since 2.6 `tf.keras` is served by the keras package: adds the oldest one that this release accepts."""
    requirement = next((found for found in map(Requirement, tensorflow.requires) if found.name == "keras"), None)
    if not requirement:
        return tensorflow
    wheels = _wheels("keras", cache)
    version = min(requirement.specifier.filter(wheels), default=None)
    if not version:
        raise SystemExit(f"tensorflow needs {requirement}, which is not in the cache: read keras first.")
    keras = read_wheel(stack.enter_context(ZipFile(wheels[version])), version, ["keras"])
    return replace(
        tensorflow,
        files={**tensorflow.files, **keras.files},
        read=lambda id_: (keras if id_.startswith("keras/") else tensorflow).read(id_),
    )
