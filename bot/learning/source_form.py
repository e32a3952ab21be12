"""Checks what someone typed to describe a source. The `learn` commands share the checks of single values."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import urlsplit

from packaging.version import InvalidVersion, Version

from bot.conversation.problems import NotAllowed, Rejected
from bot.learning.local import DOCS, THREADS
from bot.learning.remote import DISCOURSE, GITHUB
from bot.learning.repositories import source_name, stored_options, with_reading
from bot.settings import Settings
from bot.storage.histories import KIND as REPO
from bot.storage.sources import Source
from knowledge.docs.anchors import AnchorStyle
from knowledge.docs.folder import KEEP_EXTENSION
from knowledge.docs.folder import SUFFIXES as PAGE_SUFFIXES
from knowledge.history import git
from knowledge.history.repository import RepositoryOptions
from knowledge.threads.files import SUFFIXES as EXPORT_SUFFIXES
from knowledge.threads.remote.github import repository_name

KINDS = (DOCS, GITHUB, DISCOURSE, THREADS, REPO)
MODERATOR_KINDS = (DOCS, DISCOURSE, THREADS)
"""GitHub is read with the operator's token, and git with the server's keys and from any address."""
UPLOAD_SUFFIXES = {DOCS: PAGE_SUFFIXES, THREADS: EXPORT_SUFFIXES}
_LONGEST_FIELD = 1000


@dataclass(frozen=True)
class SourceSpec:
    """A source as a form describes it."""

    kind: str
    name: str
    options: dict[str, Any] = field(default_factory=dict)

    @property
    def is_upload(self) -> bool:
        """Whether it is learned from the form's files."""
        return bool(self.options.get("is_upload"))


def is_site_address(url: str) -> bool:
    """Whether an address is fit to start links with: it has no password, query or fragment."""
    return bool(re.fullmatch(r"https?://[^\s<>/@?#\\]+(?:/[^\s<>?#]*)?", url))


def page_extension(text: str) -> str | None:
    """Return what ends a page's address, in the form that the reader takes, or None if the text is no such thing."""
    if text in ("", "/", KEEP_EXTENSION):
        return text
    return f".{text.lstrip('.')}" if re.fullmatch(r"\.?\w{1,10}", text) else None


def is_distribution_name(text: str) -> bool:
    """Whether pip could know a package by this name."""
    return bool(re.fullmatch(r"[A-Za-z0-9][\w.-]{0,99}", text, re.ASCII))


def is_version(text: str) -> bool:
    """Whether the text is a version number."""
    with suppress(InvalidVersion):
        return bool(Version(text))
    return False


def read_spec(
    kind: str, values: Mapping[str, str], files: Sequence[str], settings: Settings, *, is_operator: bool
) -> SourceSpec:
    """Check a form, whose uploaded files have these names. Raises Rejected or NotAllowed."""
    if kind not in (KINDS if is_operator else MODERATOR_KINDS):
        raise NotAllowed("sources.operator_only")
    form = {name: values.get(name, "").strip() for name in form_values(None)}
    if any(len(value) > _LONGEST_FIELD for value in form.values()):
        raise Rejected("sources.too_long", limit=_LONGEST_FIELD)
    if kind == REPO:
        return _repository(form)
    options: dict[str, Any] = _docs_options(form) if kind == DOCS else {"maintainers": _listed(form["maintainers"])}
    if kind == GITHUB:
        return SourceSpec(kind, _github_name(form["location"], settings), options)
    if kind == DISCOURSE:
        return SourceSpec(kind, _forum_address(form["location"], is_operator), options)
    if kind == THREADS:
        options["url"] = form["url"] and _site_address(form["url"])
    if form["location"] and not is_operator:
        raise NotAllowed("sources.operator_only")
    if bool(files) == bool(form["location"]):
        raise Rejected("sources.files_or_path" if is_operator else "sources.no_files")
    if not files:
        return SourceSpec(kind, str(_existing_path(form["location"])), options)
    options |= {"is_upload": True, "folder": _inner_folder(form["folder"])}
    return SourceSpec(kind, _upload_name(kind, files), options)


def form_values(source: Source | None) -> dict[str, str]:
    """Return the form's fields as they describe a source, or empty."""
    options = source.options if source else {}
    reading = stored_options(options)[0]
    return {
        "location": source.name if source and not source.is_upload else "",
        "url": options.get("url") or reading.url,
        **{name: options.get(name) or "" for name in ("extension", "anchors", "folder")},
        "maintainers": ", ".join(options.get("maintainers", ())),
        "packages": ", ".join(reading.packages),
        "distribution": reading.name,
        "since": reading.oldest,
    }


def _listed(text: str) -> list[str]:
    return [part.strip() for part in re.split(r"[,，、;；\n]", text) if part.strip()]


def _site_address(text: str) -> str:
    url = text if "://" in text else f"https://{text}"
    with suppress(ValueError):
        if is_site_address(url) and urlsplit(url).port != 0:
            return url.rstrip("/")
    raise Rejected("sources.bad_address")


def _forum_address(text: str, is_operator: bool) -> str:
    url = _site_address(text)
    if not is_operator and (urlsplit(url).scheme != "https" or urlsplit(url).port):
        raise Rejected("sources.https_only")
    return url


def _github_name(text: str, settings: Settings) -> str:
    if not (name := repository_name(text)):
        raise Rejected("sources.bad_repository")
    if not settings.github_token:
        raise Rejected("sources.no_token")
    return name


def _docs_options(form: Mapping[str, str]) -> dict[str, Any]:
    extension = page_extension(form["extension"])
    if extension is None or form["anchors"] not in ("", *AnchorStyle):
        raise Rejected("web.error_bad_form")
    return {"url": _site_address(form["url"]), "extension": extension, "anchors": form["anchors"]}


def _existing_path(text: str) -> Path:
    with suppress(OSError, RuntimeError, ValueError):
        path = Path(text.strip("\"'")).expanduser()
        if path.is_absolute() and (path.is_file() or path.is_dir()):
            return path.resolve()
    raise Rejected("sources.no_such_path", path=text)


def _inner_folder(text: str) -> str:
    folder = text.replace("\\", "/").strip("/")
    if ".." in PurePosixPath(folder).parts or len(folder.encode()) > 250:
        raise Rejected("sources.bad_folder")
    return folder


def _upload_name(kind: str, files: Sequence[str]) -> str:
    allowed = (*UPLOAD_SUFFIXES[kind], ".zip")
    for name in files:
        suffix = PurePosixPath(name).suffix.lower()
        if suffix not in allowed:
            raise Rejected("sources.wrong_file", name=name, suffixes=", ".join(allowed))
        if suffix == ".zip" and len(files) > 1:
            raise Rejected("sources.one_archive")
    return files[0] + (f" +{len(files) - 1}" if len(files) > 1 else "")


def _repository(form: Mapping[str, str]) -> SourceSpec:
    location, packages = form["location"], _listed(form["packages"])
    # It would have to be stored for the job, and a source's address is shown.
    if re.match(r"https?://[^/]*@", location):
        raise Rejected("sources.password_in_address")
    if not all(package.isidentifier() for package in packages):
        raise Rejected("sources.bad_package")
    if form["distribution"] and not is_distribution_name(form["distribution"]):
        raise Rejected("sources.bad_distribution")
    if not is_version(form["since"] or "0"):
        raise Rejected("sources.bad_version")
    name = source_name(location) if git.is_url(location) else str(_existing_path(location))
    url = form["url"] and _site_address(form["url"])
    reading = RepositoryOptions(form["distribution"], tuple(packages), url, form["since"])
    return SourceSpec(REPO, name, with_reading({}, reading))
