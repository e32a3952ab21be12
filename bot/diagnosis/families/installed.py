"""Which build and version of a package the user has."""

from dataclasses import dataclass

from bot.reading.facts import Origin
from bot.reading.report import Report

_FRAMEWORKS = {
    "torch": "pytorch",
    "tensorflow": "tensorflow",
    "paddlepaddle": "paddle",
    "apache-tvm": "tvm",
    "megengine": "megengine",
    "jax": "jax",
    "keras": "keras",
}
_BUILDS = {
    "tensorflow": ("tensorflow-cpu", "tensorflow-macos"),
    "paddlepaddle": ("paddlepaddle-gpu",),
    "mmcv": ("mmcv-full",),
}


@dataclass(frozen=True)
class Installed:
    distribution: str
    """The name to give pip."""
    version: str | None
    field: str
    """The fact to ask for when the version is unknown."""
    dated: tuple[str, ...] = ()
    """The releases that the traceback's lines fit, unless the report states one of them."""


def installed(distribution: str, report: Report) -> Installed:
    """Find which build of a distribution the report shows, and its version."""
    environment = report.environment
    builds = (*_BUILDS.get(distribution, ()), distribution)
    name = next((build for build in builds if build in environment.packages), distribution)
    field = f"packages.{name}"
    version = environment.get(field)
    if report.framework and _FRAMEWORKS.get(distribution) == report.framework:
        field = "framework_version"
        version = environment.get(field) or version
    found, fact = environment.releases.get(distribution), environment.packages.get(name)
    is_stated = fact is not None and fact.origin is not Origin.DATED
    return Installed(name, version, field, found.versions if found and not is_stated else ())
