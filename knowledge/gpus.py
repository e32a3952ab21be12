"""NVIDIA GPUs: each model's compute capability, and which builds it can run."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

from knowledge.files import DATA, read_yaml

Fit = Literal["too-old", "too-new", "fits"]
_NOISE = re.compile(r"nvidia|geforce|laptop|gpu|[^a-z0-9]")
_BRAND = re.compile(r"^(?:quadro|tesla|jetson|agx|rtx|gtx|gts|gt)+")
_CAPABILITY = re.compile(r"(\d{1,2})\.(\d)")
_ARCHITECTURE = re.compile(r"(sm|compute)_(\d{2,3})")


@dataclass(frozen=True)
class Gpu:
    name: str
    capability: str


@lru_cache(maxsize=4096)
def find_gpu(name: str) -> Gpu | None:
    """Find a GPU by any usual spelling: "NVIDIA GeForce RTX 3060 Ti", "rtx3060ti" or "3060 Ti"."""
    key = _NOISE.sub("", name.lower())
    key = re.sub(r"(?<=[06][5-8]0)s$", "super", key)
    models = _models()
    return models.get(key) or models.get(_BRAND.sub("", key))


def sm_number(capability: str) -> int | None:
    """Return the architecture's number for a compute capability: 86 for "8.6"."""
    found = _CAPABILITY.fullmatch(capability)
    return int(found[1] + found[2]) if found else None


def built_for(architectures: Iterable[str]) -> list[int]:
    """Return the numbers in a list such as sm_70, compute_90, in order."""
    return sorted({int(found[2]) for name in architectures if (found := _ARCHITECTURE.match(name))})


def architecture_fit(sm: int, architectures: Iterable[str]) -> Fit | None:
    """Tell whether a build runs on a GPU. Machine code runs on later GPUs of the same major version.

    PTX (compute_NN) is not counted as fitting: the driver must first compile it, which takes minutes and
    does not cover cuDNN. None means a gap in the list.
    """
    numbers = built_for(architectures)
    if not numbers:
        return None
    if any(number // 10 == sm // 10 and number <= sm for number in numbers):
        return "fits"
    return "too-old" if sm < numbers[0] else "too-new" if sm > numbers[-1] else None


@cache
def _models() -> Mapping[str, Gpu]:
    table = read_yaml(DATA / "tables" / "gpus.yaml")["capabilities"]
    gpus = [Gpu(name, capability) for capability, names in table.items() for name in names]
    full = {_NOISE.sub("", gpu.name.lower()): gpu for gpu in gpus}
    short: dict[str, list[Gpu]] = {}
    for key, gpu in full.items():
        short.setdefault(_BRAND.sub("", key), []).append(gpu)
    # A short name that two generations share names neither, and "RTX 5000" is also a series and an Ada card.
    short = {key: same for key, same in short.items() if not re.fullmatch(r"\d000", key)}
    clear = {key: same[0] for key, same in short.items() if len({gpu.capability for gpu in same}) == 1}
    return clear | full
