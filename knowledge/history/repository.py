"""Reads a git repository into a history file."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain
from pathlib import Path

from packaging.utils import canonicalize_name
from packaging.version import Version

from knowledge.history.build import BuildReport, release_order, write_history
from knowledge.history.git import Repository, web_address
from knowledge.history.history import History
from knowledge.history.layout import choose_packages, find_packages, installed_files
from knowledge.history.notes import read_changelogs, read_commits
from knowledge.history.packaging_files import PACKAGING_FILES, Metadata, read_metadata
from knowledge.history.release import HistoryError, Package, Release, Snapshot
from knowledge.history.tags import main_release, tagged_releases, untagged_releases, version_modules

MAX_RELEASES = 1000
MAX_FILES = 20_000
MAX_FILE_VERSIONS = 300_000
_VERSION_MODULES = ("__init__.py", "version.py", "_version.py", "__version__.py", "__about__.py", "VERSION")


@dataclass(frozen=True)
class RepositoryOptions:
    name: str = ""
    """The distribution's name, where the packaging files do not give it."""
    packages: tuple[str, ...] = ()
    """The import names to read, where the distribution's namesake is not the one or not the only one."""
    url: str = ""
    oldest: str = ""
    """Earlier releases are left out."""
    keep_source: bool = True
    """False for shipped data, which holds only names, numbers and hashes."""
    public_path: Callable[[str, str], str] | None = None
    """From a module and a version, the path that users import it by."""
    has_lines: Callable[[str], bool] = lambda path: True
    """Chooses the files that can date a traceback."""


@dataclass(frozen=True)
class RepositoryReport:
    package: Package
    build: BuildReport
    warnings: tuple[str, ...]
    """Why the result is partial."""


def read_repository(
    path: Path,
    output: Path,
    options: RepositoryOptions,
    find_earlier: Callable[[str], History | None] = lambda name: None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> RepositoryReport:
    """Writes the history of the repository's project. Releases that `find_earlier(name)` holds are not read again."""
    with closing(Repository(path)) as repository:
        project = Project(repository, options, path)
        earlier = find_earlier(project.name)
        releases = project.releases()
        known = {(old.version, old.commit): old for old in earlier.releases} if earlier else {}
        if earlier and (earlier.has_source != options.keep_source or not _same_roots(earlier, project)):
            known = {}
        kept = [known[key] for release in releases if (key := (release.version, release.commit)) in known]
        snapshots = [
            project.snapshot(release) for release in releases if (release.version, release.commit) not in known
        ]
        snapshots = [snapshot for snapshot in snapshots if snapshot.files]
        if len({blob for snapshot in snapshots for blob in snapshot.files.values()}) > MAX_FILE_VERSIONS:
            raise HistoryError(
                f"The releases hold over {MAX_FILE_VERSIONS:,} file versions. Leave some out with --since."
            )
        read = [*kept, *(snapshot.release for snapshot in snapshots)]
        roots = dict.fromkeys([*project.folders, *(root for release in read for root in release.folders)])
        package = Package(project.name, tuple(roots), project.url)
        notes = chain(
            read_commits(repository, sorted(read, key=release_order), [snapshot.release for snapshot in snapshots]),
            read_changelogs(repository, project.head, project.files, read),
        )
        build = write_history(
            output,
            package,
            snapshots,
            keep_source=options.keep_source,
            earlier=earlier if kept else None,
            kept=kept,
            notes=notes if options.keep_source else (),
            public_path=options.public_path,
            has_lines=options.has_lines,
            progress=progress,
        )
        return RepositoryReport(package, build, tuple(project.warnings(build)))


def _same_roots(earlier: History, project: "Project") -> bool:
    return set(earlier.releases[-1].folders) == set(project.folders)


class Project:
    """The Python project in a repository, as its default branch describes it."""

    def __init__(self, repository: Repository, options: RepositoryOptions, path: Path) -> None:
        self.repository, self.options = repository, options
        self.head = repository.optional("rev-parse", "--verify", "--quiet", "HEAD^{commit}")
        if not self.head:
            raise HistoryError("The repository has no commit on its default branch.")
        self.files = repository.files(self.head)
        self._text = cache(repository.text)
        self._read_metadata = cache(lambda blobs: read_metadata(lambda name: self._blob_text(dict(blobs), name)))
        remote = web_address(repository.optional("config", "--local", "--no-includes", "--get", "remote.origin.url"))
        name = options.name or self._metadata(self.files, {}).name or (remote or path.resolve().name).split("/")[-1]
        self.folders = choose_packages(self.files, name.removesuffix(".git"), options.packages)
        self._check_packages()
        self.metadata = self._metadata(self.files, self.folders)
        self.name: str = canonicalize_name(options.name or self.metadata.name or next(iter(self.folders)))
        self.url = options.url.rstrip("/") or remote or self.metadata.url

    def _check_packages(self) -> None:
        if not any(path.endswith(".py") for path in self.files):
            raise HistoryError("The repository has no Python files, and only Python projects can be learned.")
        found = ", ".join(find_packages(self.files)) or "none"
        if missing := [name for name in self.options.packages if name not in self.folders]:
            raise HistoryError(f"The repository has no package {', '.join(missing)}. Packages found: {found}.")
        if not self.folders:
            raise HistoryError(
                "The repository has no folder with an __init__.py. Name the code's folder with --package."
            )
        if len(installed_files(self.files, self.folders)) > MAX_FILES:
            raise HistoryError(f"The project has over {MAX_FILES:,} Python files. Choose fewer with --package.")

    def releases(self) -> list[Release]:
        """Oldest first, and main last unless it is a release."""
        tagged = tagged_releases(self.repository, [self.name, *self.folders])
        final = {version: release for version, release in tagged.items() if not version.is_prerelease}
        found = [*final.values(), *untagged_releases(self.repository, self._version_files(), final)]
        found = found or list(tagged.values())
        oldest = Version(self.options.oldest or "0.dev0")
        found = sorted((r for r in found if Version(r.version) >= oldest), key=lambda r: Version(r.version))
        if len(found) > MAX_RELEASES:
            raise HistoryError(f"The project has over {MAX_RELEASES:,} releases. Leave the old ones out with --since.")
        if found and found[-1].commit == self.head:
            return found
        return [*found, main_release(self.repository, self.head, found)]

    def snapshot(self, release: Release) -> Snapshot:
        """The files of a release. The packages may have had another folder or name then."""
        usual = [f"{folder}{name}" for name, folder in self.folders.items()]
        beside = [
            place + name for place in self._places(self.folders) for name in (*PACKAGING_FILES, "requirements.txt")
        ]
        files, folders = self.repository.files(release.commit, *usual, *beside), self.folders
        if not all(f"{package}/__init__.py" in files for package in usual):
            files = self.repository.files(release.commit)
            folders = choose_packages(files, self.name, self.folders)
            if not folders.keys() & self.folders.keys() and self._metadata(files, folders).name != self.name:
                folders = {}
        requires = tuple(self._metadata(files, folders).requires)
        return Snapshot(
            replace(release, folders=folders), installed_files(files, folders), self.repository.read, requires
        )

    def warnings(self, build: BuildReport) -> list[str]:
        """What the operator should know about a result that is partial."""
        found = []
        if self.repository.is_shallow:
            found.append("This is a shallow clone, so releases may be missing. Run git fetch --unshallow --tags.")
        if all(release.kind == "main" for release in build.releases):
            found.append("No tag or declared version names a release, so only the default branch was read.")
        elif not any(release.kind == "tagged" for release in build.releases):
            found.append("No tag names a release, so releases were taken from the version in the source.")
        own = tuple(f"{folder}{name}/" for name, folder in self.folders.items())
        if others := [name for name, at in find_packages(self.files).items() if not f"{at}{name}/".startswith(own)]:
            found.append(f"Other packages were not read: {_some(others)}. Choose packages with --package.")
        if build.unparsed:
            found.append(f"Some versions of these files were too large or did not parse: {_some(build.unparsed)}.")
        if not self.url:
            found.append("The repository's web address is unknown, so replies will have no links. Give it with --url.")
        return found

    def _version_files(self) -> list[str]:
        inside = [f"{folder}{name}/{file}" for name, folder in self.folders.items() for file in _VERSION_MODULES]
        beside = [
            place + name
            for place in self._places(self.folders)
            for name in (*PACKAGING_FILES, "VERSION", "version.txt")
        ]
        settings = [path for path in beside if path.endswith((".toml", ".cfg"))]
        named = [f"{module.replace('.', '/')}.py" for module in version_modules(self.repository, settings)]
        return [*inside, *beside, *(folder + path for path in named for folder in self.folders.values())]

    def _metadata(self, files: dict[str, str], folders: dict[str, str]) -> Metadata:
        """From the packaging files that are nearest to the first package."""
        for place in self._places(folders):
            names = (*PACKAGING_FILES, "requirements.txt")
            blobs = tuple((name, files[place + name]) for name in names if place + name in files)
            if (metadata := self._read_metadata(blobs)).name or metadata.requires or metadata.url:
                return metadata
        return Metadata()

    @staticmethod
    def _places(folders: dict[str, str]) -> list[str]:
        parts = next(iter(folders.values()), "").split("/")[:-1]
        return ["".join(f"{part}/" for part in parts[:depth]) for depth in range(len(parts), -1, -1)]

    def _blob_text(self, files: dict[str, str], path: str) -> str:
        return self._text(files[path]) if path in files else ""


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")
