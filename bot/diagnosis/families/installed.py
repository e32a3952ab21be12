"""Which build and version of a package the user has."""

from dataclasses import dataclass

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
    return Installed(name, version, field)
