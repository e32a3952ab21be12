"""Small git repositories for tests, and tracebacks from their files."""

import os
import subprocess
import textwrap
from datetime import date, timedelta
from pathlib import Path

from knowledge.history.catalog import Catalog
from knowledge.history.history import History
from knowledge.history.release import positions
from knowledge.history.repository import RepositoryOptions, read_repository

SITE = "/opt/env/lib/python3.11/site-packages"


class Repo:
    """A project whose package lies in `src/`. Each commit is a day after the one before."""

    def __init__(self, folder: Path, name="acme", start=date(2023, 1, 1)):
        self.path, self.name, self.day = folder / name, name, start
        self.path.mkdir(parents=True)
        self.git("init", "--quiet", "--initial-branch=main")
        self.commit("Start", {"__init__.py": "", "/pyproject.toml": self.pyproject()})

    def pyproject(self, *requirements):
        lines = ["[project]", f'name = "{self.name}"', f"dependencies = {list(requirements)}", "[project.urls]"]
        return "\n".join([*lines, f'Source = "https://github.com/example/{self.name}"'])

    def git(self, *arguments):
        when = f"{self.day}T12:00:00Z"
        environment = {"GIT_AUTHOR_DATE": when, "GIT_COMMITTER_DATE": when, "GIT_CONFIG_GLOBAL": os.devnull}
        command = ["git", "-C", self.path, "-c", "user.name=test", "-c", "user.email=test@example.org", *arguments]
        return subprocess.run(command, env=os.environ | environment, check=True, capture_output=True, text=True).stdout

    def commit(self, message, files):
        """Paths are inside the package, or with a leading slash, in the repository. None deletes a file."""
        for name, content in files.items():
            path = self.path / name[1:] if name.startswith("/") else self.path / "src" / self.name / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if content is None:
                path.unlink()
            else:
                path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).lstrip().encode())
        self.day += timedelta(days=1)
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "-m", message)
        return self.git("rev-parse", "HEAD").strip()

    def release(self, version, files=None, message="Work"):
        self.commit(message, files or {})
        self.git("tag", f"v{version}")
        return self

    def frame(self, ref, file, code, function, folder=SITE):
        """The frame that Python prints for the first line of a release's file that holds `code`."""
        lines = self.git("show", f"{ref}:src/{self.name}/{file}").split("\n")
        number, line = next((number, line) for number, line in enumerate(lines, 1) if code in line)
        return f'  File "{folder}/{self.name}/{file}", line {number}, in {function}\n    {line.strip()}'

    def read(self, earlier=None, **options):
        output = self.path.parent / f"{self.name}-{len(list(self.path.parent.iterdir()))}.history"
        report = read_repository(self.path, output, RepositoryOptions(**options), lambda name: earlier)
        return History(output), report, output

    def history(self, **options):
        return self.read(**options)[0]


def catalog_of(*repos, **options):
    read = [repo.read(**options) for repo in repos]
    return Catalog({history.package: path for history, _, path in read}, fallback=Catalog({}))


def versions(history, mask):
    return [history.releases[position].version for position in positions(mask & history.every)]


def traceback(*parts):
    user = '  File "/home/me/train.py", line 3, in <module>\n    main()'
    return "\n".join(["Traceback (most recent call last):", user, *parts])
