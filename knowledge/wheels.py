"""Which wheel a user may have installed, and whether a GPU can run it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from knowledge.gpus import Fit, architecture_fit, built_for
from knowledge.releases import find_release, find_toolkit, minor

_MAXWELL, _AMPERE, _DESKTOP_BLACKWELL = 50, 80, 120
_JETSONS = (53, 62, 72, 87)


@dataclass(frozen=True)
class Wheel:
    cuda: str | None = None
    architectures: tuple[str, ...] = ()

    def limits(self) -> tuple[int, int] | None:
        """Return its oldest and newest architecture, or failing that, its CUDA's."""
        if numbers := built_for(self.architectures):
            return numbers[0], numbers[-1]
        toolkit = find_toolkit(self.cuda)
        return (toolkit.oldest_sm, toolkit.newest_sm) if toolkit else None

    def fit(self, sm: int) -> Fit | None:
        """Tell whether it runs on a GPU. Its CUDA version alone can rule a GPU out, but never in."""
        if self.architectures:
            return architecture_fit(sm, self.architectures)
        limits = self.limits()
        if not limits:
            return None
        return "too-old" if sm < limits[0] else "too-new" if sm // 10 > limits[1] // 10 else None


def possible_wheels(facts: Mapping[str, str]) -> Sequence[Wheel]:
    """Return the wheels that the user may have: one if the build is known, else all of the release."""
    cuda = minor(facts.get("build_cuda")) or None
    if printed := facts.get("wheel_archs"):
        return [Wheel(cuda, tuple(printed.split()))]
    release = find_release(facts.get("framework"), facts.get("framework_version"))
    if facts.get("build") == "cpu" or facts.get("os") == "macos":
        return []
    # The tables describe x86-64 wheels. A Jetson has NVIDIA's own builds.
    is_jetson = facts.get("compute_capability", "").replace(".", "") in map(str, _JETSONS)
    if not release or is_jetson or facts.get("arch") == "arm64":
        return [Wheel(cuda)] if cuda else []
    if not cuda and "usual" in release.archs:
        return [Wheel(None, tuple(release.archs["usual"].split()))]
    return [
        Wheel(toolkit, tuple(release.archs.get(toolkit, "").split())) for toolkit in ([cuda] if cuda else release.cuda)
    ]


def agreed_fit(sm: int, wheels: Sequence[Wheel]) -> Fit | None:
    """Return the fit on which all of these wheels agree, if they do."""
    fits = {wheel.fit(sm) for wheel in wheels}
    return fits.pop() if len(fits) == 1 else None


def likely_fit(sm: int, facts: Mapping[str, str]) -> Fit | None:
    """Guess whether a GPU that fails is too old or too new, in clear cases that the wheel does not settle."""
    if sm < _MAXWELL:
        return "too-old"
    if "build_cuda" in facts or "wheel_archs" in facts:
        return None
    toolkit = find_toolkit(facts.get("cuda"))
    is_before_ampere = toolkit is not None and toolkit.newest_sm < _AMPERE
    return "too-new" if sm >= _DESKTOP_BLACKWELL or (sm >= _AMPERE and is_before_ampere) else None
