"""Facts that follow from other facts, with the help of the tables."""

import re

from bot.reading.facts import Fact, Origin
from knowledge.gpus import find_gpu, sm_number
from knowledge.wheels import agreed_fit, likely_fit, possible_wheels

_LOCAL_CUDA = re.compile(r"\+cu(\d{1,2})(\d)|\.post(1[1-3]|10(?=[0-2]))(\d)$")


def add_derived(facts: dict[str, Fact]) -> None:
    """Add, in place, what follows from the known facts about the build and the GPU."""
    _add_build(facts)
    _add_gpu(facts)
    _add_fit(facts)


def _infer(facts: dict[str, Fact], name: str, value: str, basis: Fact) -> None:
    """What follows from a saved fact is no surer than that fact."""
    origin = min(basis.origin, Origin.INFERRED)
    if name not in facts or facts[name].origin < origin:
        facts[name] = Fact(value, origin, basis.source or basis.value)


def _add_build(facts: dict[str, Fact]) -> None:
    if version := facts.get("framework_version"):
        if "+cpu" in version.value:
            _infer(facts, "build", "cpu", version)
        elif found := _LOCAL_CUDA.search(version.value):
            _infer(facts, "build_cuda", ".".join(filter(None, found.groups())), version)
        facts["framework_version"] = Fact(version.value.partition("+")[0], version.origin, version.source)
    if own := facts.get("build_cuda"):
        _infer(facts, "build", "cuda", own)
        # The runtime in use is the one that the wheel was built for, whatever toolkit the system has.
        system = facts.get("cuda")
        is_overruled = system and (system.origin == Origin.ANSWERED or system.origin > own.origin == Origin.SAVED)
        if not is_overruled and not (system and system.value.startswith(own.value)):
            facts["cuda"] = own
            if system:
                facts["system_cuda"] = system


def _add_gpu(facts: dict[str, Fact]) -> None:
    named = facts.get("gpu")
    if named and (gpu := find_gpu(named.value)):
        if named.origin == Origin.ANSWERED and "compute_capability" in facts:
            facts["compute_capability"] = Fact(gpu.capability, Origin.INFERRED, named.value)
        _infer(facts, "compute_capability", gpu.capability, named)
    if sign := facts.get("compute_capability") or facts.get("driver") or facts.get("cuda_ceiling"):
        _infer(facts, "has_gpu", "true", sign)
    elif named:
        _infer(facts, "has_gpu", "false" if named.value.startswith("AMD") else "true", named)
    if (system := facts.get("os")) and system.value == "macos":
        _infer(facts, "has_gpu", "false", system)


def _add_fit(facts: dict[str, Fact]) -> None:
    values = {name: fact.value for name, fact in facts.items()}
    wheels = possible_wheels(values)
    if len({wheel.architectures for wheel in wheels}) == 1 and wheels[0].architectures and "framework_version" in facts:
        _infer(facts, "wheel_archs", " ".join(wheels[0].architectures), facts["framework_version"])
    sm = sm_number(values.get("compute_capability", ""))
    if sm and values.get("build") != "cpu" and (fit := agreed_fit(sm, wheels) or likely_fit(sm, values)):
        _infer(facts, "gpu_fit", fit, facts["compute_capability"])
