"""Lists a repository's releases: tags, versions in the source that have no tag, and the state of main."""

import re
import statistics
from collections.abc import Collection, Iterator
from datetime import UTC, date, datetime

from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version

from knowledge.history.git import Repository
from knowledge.history.packaging_files import read_version
from knowledge.history.release import Release

_TAG = re.compile(r"(?:(?P<prefix>[A-Za-z][\w.-]*?)(?:[-_/@]|==))?[vV]?\.?(?P<version>\d+\.\d[\w.-]*|\d{8})")
_VERSION_ATTRIBUTE = re.compile(r"""attr ?[=:] ?["']?([\w.]+)\.__version__""")
_PLAIN_PREFIXES = ("", "release", "releases", "rel", "version", "v")
_TAG_FORMAT = "%(refname:strip=2) %(objectname) %(*objectname) %(committerdate:unix) %(*committerdate:unix)"
# A project whose tags follow the new number by more days than this sets it ahead of the release.
_RELEASED_WITHIN_DAYS = 7
_LATE_PATCH_DAYS = 180


def tagged_releases(repository: Repository, names: Collection[str]) -> dict[Version, Release]:
    """The tags that are versions of this project."""
    own = {*_PLAIN_PREFIXES, *map(canonicalize_name, names)}
    found: dict[Version, Release] = {}
    # Sorted by name, v1.2.0 comes after v1.2 and replaces it.
    for line in repository.run("for-each-ref", f"--format={_TAG_FORMAT}", "refs/tags").splitlines():
        tag, target, peeled, time, peeled_time = line.split(" ")
        parts = _TAG.fullmatch(tag)
        if not parts or not (time or peeled_time) or canonicalize_name(parts["prefix"] or "") not in own:
            continue
        try:
            version = Version(parts["version"])
        except InvalidVersion:
            continue
        found[version] = Release(str(version), _day(time or peeled_time), tag, commit=peeled or target)
    return found


def untagged_releases(repository: Repository, paths: list[str], tagged: dict[Version, Release]) -> list[Release]:
    """The final versions that the source once declared and that no tag names, each at its first commit."""
    first: dict[Version, Release] = {}
    for commit, day, version in _declared_versions(repository, paths):
        if not version.is_prerelease and not version.local and any(version.release):
            first.setdefault(version, Release(str(version), day, commit, "untagged", commit))
    delays = [_days(first[version], release) for version, release in tagged.items() if version in first]
    if delays and statistics.median(delays) > _RELEASED_WITHIN_DAYS:
        return []
    return [release for version, release in first.items() if version not in tagged and _fits(version, release, tagged)]


def main_release(repository: Repository, commit: str, releases: list[Release]) -> Release:
    """The state of the default branch, numbered as a development version after the newest release."""
    last = max((Version(release.version) for release in releases), default=Version("0"))
    time = repository.run("rev-list", "--max-count=1", "--timestamp", commit).split()[0]
    return Release(f"{last.base_version}+main", _day(time), commit, "main", commit)


def version_modules(repository: Repository, paths: list[str]) -> list[str]:
    """The modules that any version of these packaging files takes the version from."""
    texts = (text for _, _, changed in _changes(repository, paths) for text in changed)
    return sorted({module for text in texts for module in _VERSION_ATTRIBUTE.findall(text)})


def _declared_versions(repository: Repository, paths: list[str]) -> Iterator[tuple[str, str, Version]]:
    for commit, day, texts in _changes(repository, paths):
        if version := next(filter(None, map(read_version, texts)), None):
            yield commit, day, version


def _changes(repository: Repository, paths: list[str]) -> Iterator[tuple[str, str, list[str]]]:
    """Each commit that changed any of these files, oldest first, with its day and the new texts."""
    # A branch that no tag and no default branch leads to may be somebody's abandoned attempt.
    commits = repository.run("--literal-pathspecs", "rev-list", "--reverse", "--tags", "HEAD", "--", *paths)
    listing = ("diff-tree", "--stdin", "--root", "-r", "--no-renames", "--format=%x00%H %ct")
    for change in repository.run("--literal-pathspecs", *listing, "--", *paths, stdin=commits).split("\0")[1:]:
        header, *files = change.strip().split("\n")
        commit, time = header.split()
        blobs = (repository.read(file.split()[3]) for file in files if file.startswith(":"))
        yield commit, _day(time), [blob.decode("utf-8-sig", "replace") for blob in blobs if blob]


def _fits(version: Version, release: Release, tagged: dict[Version, Release]) -> bool:
    """Merged-in projects and typing slips leave versions that lie outside the order of the tags."""
    older = max((other for other in tagged if other < version), default=None)
    newer = min((other for other in tagged if other > version), default=None)
    if older and (_days(tagged[older], release) < 0 or version.major > older.major + 1):
        return False
    return not newer or _days(tagged[newer], release) <= (_LATE_PATCH_DAYS if version.micro else 0)


def _days(first: Release, second: Release) -> int:
    return (date.fromisoformat(second.date) - date.fromisoformat(first.date)).days


def _day(timestamp: str) -> str:
    return datetime.fromtimestamp(min(int(timestamp), 2**33), UTC).date().isoformat()
