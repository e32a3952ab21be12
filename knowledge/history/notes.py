"""What a project wrote about its changes: commit messages by file, and changelog entries by the names in them."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from urllib.parse import quote

from packaging.version import Version

from knowledge.history import rows
from knowledge.history.git import Repository
from knowledge.history.history import History
from knowledge.history.release import Release, oldest

_CHANGELOG = re.compile(
    r"(?i)(?:^|/)(?:change_?log|changes|history|news|releases?(?:[-_]?notes)?|whats_?new)"
    r"(?:/[^/]*\d[^/]*)?(?:\.(?:md|rst|txt))?$"
)
_VERSION = re.compile(r"(?<![\w.])v?(\d{1,4}\.\d{1,4}(?:\.\d{1,4})?)(?!\.?\d|\.?(?:rc|a|b|dev)\d)", re.ASCII)
_UNDERLINE = re.compile(r"([-=~^*#])\1{3,}\s*")
_BULLET = re.compile(r"\s*[-*+] +")
_NAME = re.compile(r"(?<=`)\w{3,80}(?=[`(=])|\b(?=\w*(?:[a-z][A-Z]|[A-Z]{2}[a-z]|\w_\w))\w{3,80}\b", re.ASCII)
_TRAILER = re.compile(r"^[\w-]+-by:.*$", re.IGNORECASE | re.MULTILINE)
_LONGEST_NOTE = 600
_MOST_FILES_IN_COMMIT = 40
_MOST_CHANGELOGS = 200
_DEEPEST_CHANGELOG = 4


@dataclass(frozen=True)
class Note:
    """A commit message or a changelog entry. It is the project's own text, so show it only as a quotation."""

    position: int
    """The first release that it belongs to."""
    text: str
    url: str | None
    is_commit: bool


def commit_notes(history: History, path: str, releases: int) -> list[Note]:
    """The commits that changed a file on the way to these releases, oldest first."""
    found = []
    for entry, mask in history.store.row(rows.COMMITS + path).items():
        commit, _, text = entry.partition(" ")
        url = f"{history.package.url}/commit/{commit}" if history.package.url else None
        found += [Note(oldest(mask & releases), text, url, True)] if mask & releases else []
    return sorted(found, key=lambda note: note.position)


def changelog_notes(history: History, name: str, releases: int) -> list[Note]:
    """The changelog entries of these releases that mention a name, oldest first."""
    found = []
    for entry, mask in history.store.row(rows.NOTES + name).items():
        place, _, text = entry.partition(" ")
        url = f"{history.package.url}/blob/{place}" if history.package.url else None
        found += [Note(oldest(mask & releases), text, url, False)] if mask & releases else []
    return sorted(found, key=lambda note: note.position)


def read_commits(
    repository: Repository, releases: Sequence[Release], new: Collection[Release]
) -> Iterator[tuple[str, str, Release]]:
    """Rows for the commits that each new release has and the one before it lacks, so a cherry-pick counts too."""
    owners: dict[str, list[Release]] = {}
    for previous, release in pairwise(releases):
        if release in new:
            for commit in repository.run("rev-list", "--no-merges", release.commit, f"^{previous.commit}").split():
                owners.setdefault(commit, []).append(release)
    folders = {f"{folder}{name}" for release in new for name, folder in release.folders.items()}
    if not owners or not folders:
        return
    listing = ("diff-tree", "--stdin", "-r", "--no-renames", "--name-only", "--format=%x00%H %B%x00")
    fields = repository.run("--literal-pathspecs", *listing, "--", *folders, stdin="\n".join(owners) + "\n").split("\0")
    for header, names in zip(fields[1::2], fields[2::2], strict=False):
        commit, _, message = header.partition(" ")
        paths = [path for path in names.split("\n") if path.endswith(".py")]
        text = re.sub(r"\s*\n\s*", "\n", _TRAILER.sub("", message)).strip()[:_LONGEST_NOTE]
        for release in owners.get(commit, ()) if len(paths) <= _MOST_FILES_IN_COMMIT else ():
            for name, folder in release.folders.items():
                own = (path.removeprefix(folder) for path in paths if path.startswith(f"{folder}{name}/"))
                yield from ((rows.COMMITS + path, f"{commit[:12]} {text}", release) for path in own)


def read_changelogs(
    repository: Repository, commit: str, files: Mapping[str, str], releases: Sequence[Release]
) -> Iterator[tuple[str, str, Release]]:
    """Rows for the entries of a commit's changelogs that stand under the heading of a release."""
    by_version = {Version(release.version): release for release in releases}
    paths = [path for path in files if _CHANGELOG.search(path) and path.count("/") <= _DEEPEST_CHANGELOG]
    for path in sorted(paths, key=len)[:_MOST_CHANGELOGS]:
        for version, line, text in changelog_entries(repository.text(files[path])):
            if release := by_version.get(version):
                entry = f"{commit[:12]}/{quote(path)}?plain=1#L{line} {text[:_LONGEST_NOTE]}"
                yield from ((rows.NOTES + name, entry, release) for name in set(_NAME.findall(text[:_LONGEST_NOTE])))


def changelog_entries(text: str) -> Iterator[tuple[Version, int, str]]:
    """Each bullet or paragraph of Markdown or reST, with the version above it and its line number."""
    version: Version | None = None
    rank = ""
    start, words = 0, list[str]()
    for number, (line, following) in enumerate(pairwise([*text.replace("\r\n", "\n").split("\n"), "", ""]), 1):
        underline = _UNDERLINE.fullmatch(following) if line.strip() else None
        heading = line.partition(" ")[0] if line.startswith("#") else underline[1] if underline else ""
        is_text = bool(line.strip()) and not heading and not _UNDERLINE.fullmatch(line)
        if words and (not is_text or _BULLET.match(line)):
            yield from [(version, start, " ".join(words))] if version else []
            words = []
        if heading and (named := _heading_version(line)):
            version, rank = named, heading
        elif heading and heading == rank:
            version = None
        elif is_text:
            start = start if words else number
            words.append(_BULLET.sub("", line, 1).strip() if _BULLET.match(line) else line.strip())


def _heading_version(line: str) -> Version | None:
    found = _VERSION.search(line[:200])
    return Version(found[1]) if found else None
