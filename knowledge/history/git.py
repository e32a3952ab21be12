"""Reads a git repository with plumbing commands that run nothing from its configuration."""

import os
import re
import subprocess
import threading
from pathlib import Path
from urllib.parse import urlsplit

from knowledge.files import decode
from knowledge.history.release import HistoryError

MAX_FILE_BYTES = 4 * 1024 * 1024
_CLONE_SECONDS = 3600
_URL = re.compile(r"(?:https?|ssh|git|file)://|[\w.-]+@[\w.-]+:")
_SAFE = ("-c", "core.fsmonitor=false", "-c", f"core.hooksPath={os.devnull}", "-c", "core.quotePath=false")


def is_url(source: str) -> bool:
    """Whether a source is something to clone and not a folder."""
    return bool(_URL.match(source))


def without_credentials(url: str) -> str:
    """A URL that is fit to store and to print."""
    return re.sub(r"(?<=//)[^/\s]*@", "", url)


def web_address(remote: str) -> str:
    """The page of a repository on a host whose links have the `/blob/REF/PATH` form, or nothing."""
    parts = urlsplit(re.sub(r"^[\w.-]+@([\w.-]+):", r"ssh://\1/", remote.strip()))
    path = parts.path.strip("/").removesuffix(".git")
    is_known = re.fullmatch(r"(?:github|gitlab)\.[\w.-]+|gitee\.com", parts.hostname or "")
    return f"https://{parts.hostname}/{path}" if is_known and re.fullmatch(r"[\w.-]+(?:/[\w.-]+)+", path) else ""


def _environment(protocols: str) -> dict[str, str]:
    """With no protocol allowed, a partial clone cannot start the fetch command that its configuration names."""
    passed = ("GIT_SSH", "GIT_SSL", "GIT_ASKPASS", "GIT_CONFIG", "GIT_EXEC_PATH")
    inherited = {name: value for name, value in os.environ.items() if name[:4] != "GIT_" or name.startswith(passed)}
    fixed = {"GIT_TERMINAL_PROMPT": "0", "GIT_NO_LAZY_FETCH": "1", "GIT_NO_REPLACE_OBJECTS": "1", "LC_ALL": "C"}
    return {**inherited, **fixed, "GIT_ALLOW_PROTOCOL": protocols}


def _run(*arguments: str, protocols: str = "none", stdin: str = "", timeout: float | None = None) -> str:
    try:
        result = subprocess.run(
            ["git", *_SAFE, *arguments],
            input=stdin.encode(),
            capture_output=True,
            env=_environment(protocols),
            timeout=timeout,
            check=False,
        )
    except FileNotFoundError as error:
        raise HistoryError("Reading a repository needs git, which is not installed.") from error
    except subprocess.TimeoutExpired as error:
        raise HistoryError(f"git did not finish in {timeout:.0f} seconds.") from error
    if result.returncode:
        raise HistoryError(f"git failed: {without_credentials(result.stderr.decode(errors='replace').strip())}")
    return result.stdout.decode(errors="replace")


def clone(url: str, folder: Path, address: str) -> None:
    """Makes or updates a bare copy of a repository's branches and tags. Only `address` is saved in it."""
    if not (folder / "HEAD").exists():
        _run("init", "--quiet", "--bare", "--template=", str(folder))
    wanted = ("+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*", "+HEAD:refs/default")
    fetch = ("fetch", "--quiet", "--prune", "--no-write-fetch-head", "--no-recurse-submodules", "--", url, *wanted)
    _run("--git-dir", str(folder), *fetch, protocols="https:http:ssh:git:file", timeout=_CLONE_SECONDS)
    _run("--git-dir", str(folder), "symbolic-ref", "HEAD", "refs/default")
    _run("--git-dir", str(folder), "config", "--", "remote.origin.url", address)


class Repository:
    def __init__(self, path: Path) -> None:
        folder = path / ".git" if (path / ".git").exists() else path
        if not path.is_dir():
            raise HistoryError(f"{path} is not a folder. Give a git repository's folder or its URL.")
        if folder == path and not (path / "HEAD").is_file():
            raise HistoryError(f"{path} is not a git repository. Give the top folder of a clone, or its URL.")
        self._location = ("--git-dir", str(folder))
        self.is_shallow = self.run("rev-parse", "--is-shallow-repository").strip() == "true"
        self._batch: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def run(self, *arguments: str, stdin: str = "") -> str:
        """The output of a git command."""
        return _run(*self._location, *arguments, stdin=stdin)

    def optional(self, *arguments: str) -> str:
        """The output of a git command that fails when there is nothing to print."""
        try:
            return self.run(*arguments).strip()
        except HistoryError:
            return ""

    def files(self, commit: str, *folders: str) -> dict[str, str]:
        """The blob of each regular file in a commit, by path."""
        entries = self.run("--literal-pathspecs", "ls-tree", "-r", "-z", commit, "--", *folders).split("\0")
        fields = (entry.partition("\t") for entry in entries if entry.startswith("100"))
        return {path: about.rpartition(" ")[2] for about, _, path in fields}

    def read(self, blob: str) -> bytes | None:
        """A blob by id or as `commit:path`. None when it is missing or over the size limit."""
        with self._lock:
            if self._batch is None:
                command = ["git", *_SAFE, *self._location, "cat-file", "--batch"]
                pipe, null = subprocess.PIPE, subprocess.DEVNULL
                self._batch = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=null, env=_environment("none"))
            assert self._batch.stdin and self._batch.stdout
            self._batch.stdin.write(blob.replace("\n", "").encode() + b"\n")
            self._batch.stdin.flush()
            header = self._batch.stdout.readline().split()
            if not header:
                self.close()
                raise HistoryError("The clone lacks file contents. Clone it again without --filter.")
            if not header[-1].isdigit():
                return None
            if int(header[-1]) > MAX_FILE_BYTES:
                self.close()
                return None
            content = self._batch.stdout.read(int(header[-1]) + 1)[:-1]
            return content if header[1] == b"blob" else None

    def text(self, blob: str) -> str:
        """A blob as text, or nothing."""
        try:
            return decode(self.read(blob) or b"")
        except UnicodeError:
            return ""

    def close(self) -> None:
        """Ends the process that serves blobs."""
        if self._batch:
            self._batch.kill()
            self._batch.communicate()
            self._batch = None
