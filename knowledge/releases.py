"""What each framework release and each CUDA toolkit works with."""

import re
from collections.abc import Mapping
from functools import cache

from pydantic import BaseModel, ConfigDict

from knowledge.files import DATA, read_yaml

_MINOR = re.compile(r"\d{1,4}\.\d{1,4}")
_PRERELEASE = re.compile(r"dev|rc|alpha|beta|\d[ab]\d")


class Release(BaseModel):
    """The official wheels of a minor release. An empty field means that no source was found."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    framework: str
    version: str
    source: str
    python: tuple[str, str] | None = None
    """The oldest and the newest."""
    cuda: tuple[str, ...] = ()
    cudnn: tuple[str, ...] = ()
    needs_toolkit: bool = False
    """The wheel loads CUDA from the system instead of bringing its own."""
    archs: Mapping[str, str] = {}
    """Each wheel's architectures, by its CUDA version. `usual` is the one that a plain install gets."""


class Toolkit(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    version: str
    source: str
    driver: Mapping[str, str]
    """By system: the oldest driver that runs it at all."""
    oldest_sm: int
    newest_sm: int


def minor(version: str | None) -> str:
    """Return "2.6" for "2.6.1", or an empty string when the version has no such part."""
    found = _MINOR.match(version or "")
    return found[0] if found else ""


def find_release(framework: str | None, version: str | None) -> Release | None:
    """Look up a framework's release. Nightly builds and release candidates have no entry."""
    if not framework or not version or _PRERELEASE.search(version):
        return None
    return releases(framework).get(minor(version))


def releases(framework: str) -> Mapping[str, Release]:
    """Return a framework's releases by minor version, oldest first."""
    return _releases().get(framework, {})


def find_toolkit(cuda: str | None) -> Toolkit | None:
    """Look up a CUDA toolkit by version."""
    return _toolkits().get(minor(cuda))


@cache
def _releases() -> Mapping[str, Mapping[str, Release]]:
    tables = {path.stem: read_yaml(path) for path in (DATA / "tables" / "releases").glob("*.yaml")}
    return {
        framework: {
            version: Release(framework=framework, version=version, source=table["sources"][0], **row)
            for version, row in table["releases"].items()
        }
        for framework, table in tables.items()
    }


@cache
def _toolkits() -> Mapping[str, Toolkit]:
    table = read_yaml(DATA / "tables" / "cuda.yaml")
    source = table["sources"][0]
    return {version: Toolkit(version=version, source=source, **row) for version, row in table["toolkits"].items()}
