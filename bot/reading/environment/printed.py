"""Facts in what tools print: start-up banners, environment collectors, paths and the names of libraries."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.reading.environment.clues import FAINT, IMPLIED, LABELLED, MENTIONED, RUNNING, Clue, Weight
from bot.reading.environment.text import ScannedText
from bot.reading.environment.versions import VERSION, plausible

_NUMBER = r"(\d{1,5}(?:\.\d{1,3}){0,3})"


class _Rule(NamedTuple):
    field: str
    weight: Weight
    pattern: re.Pattern[str]
    value: str | None
    framework: str | None


def _rule(field: str, weight: Weight, pattern: str, value: str | None = None, only: str | None = None) -> _Rule:
    """The value is the pattern's groups joined by dots, unless given. A literal start keeps the search fast."""
    return _Rule(field, weight, re.compile(pattern.replace("#", _NUMBER)), value, only)


_RULES = (
    _rule("python", IMPLIED, r"python(?<=[\\/]python)([23]\.\d{1,2}|[23]\d{1,2})(?:-32|-64)?[\\/]"),
    _rule("python", IMPLIED, r"python(?<=libpython)([23]\.\d{1,2})"),
    _rule("python", IMPLIED, r"python(?:\.framework/versions/|@|softwarefoundation\.python\.)(3\.\d{1,2})"),
    _rule("python", IMPLIED, r"/(?:hostedtoolcache/python|\.pyenv/versions)/(3\.\d{1,2}\.\d{1,2})/"),
    _rule("python", FAINT, r"envs[\\/]{1,2}py(?:thon)?(3\.?\d{1,2})[\\/]"),
    _rule("python", IMPLIED, r"cpython-(3\d{1,2})m?-"),
    _rule("python", IMPLIED, r"\.cp(3\d{1,2})-win"),
    _rule("python", IMPLIED, r"-py([23]\.\d{1,2})[\w.-]{0,40}\.egg"),
    _rule("python", FAINT, r"-cp(3\d{1,2})-cp\d+m?-[\w.]{1,90}\.whl(?! is not)"),
    _rule("python", RUNNING, r"python (\d\.\d{1,2}\.\d{1,2}) (?:\| ?packaged|\|anaconda|\((?:default|main|tags|v3))"),
    _rule("python", RUNNING, r"requires a different python: #"),
    _rule("cuda", LABELLED, r"cuda compilation tools, release #"),
    _rule("cuda", LABELLED, r"detected cuda version \(#"),
    _rule("cuda", IMPLIED, r"cuda runtime version ?: #"),
    _rule("cuda", IMPLIED, r"nvidia-cuda-runtime(?:-cu\d\d)?[ =-]{1,40}(\d\d\.\d)"),
    _rule("cuda", FAINT, r"cuda(?<=[\\/]cuda)(?:-|[\\/]{1,2}v)(\d{1,2}\.\d)(?!\d)"),
    _rule(
        "cuda",
        IMPLIED,
        r"opened (?:dynamic|cuda) library (?:libcudart\.so\.(10\.\d|9\.\d|8\.0)|cudart64_(10\d|[89]\d)\.)",
    ),
    _rule("cuda", FAINT, r"opened dynamic library (?:libcudart\.so\.|cudart64_)(1[1-3])"),
    _rule("build_cuda", RUNNING, r"paddle is compiled with cuda #", only="paddle"),
    _rule("build_cuda", RUNNING, r"runtime api version: #"),
    _rule("build_cuda", RUNNING, r"cuda used to build pytorch: #", only="pytorch"),
    _rule("build_cuda", RUNNING, r"torch\.version\.cuda\)?[\s:='\"]{1,6}(?:is )?#", only="pytorch"),
    _rule("build_cuda", RUNNING, r"pytorch (?:was compiled with|has) cuda version[ =]#", only="pytorch"),
    _rule("build_cuda", LABELLED, r"pytorch-cuda[ =]{1,40}#", only="pytorch"),
    _rule("build_cuda", LABELLED, r"py3\.\d{1,2}_cuda#_cudnn", only="pytorch"),
    _rule("build_cuda", MENTIONED, r"/(?:whl|stable|nightly)/cu(1\d\d)\b"),
    # The output of each framework's env_command.
    _rule("build_cuda", RUNNING, r"python [\d.]{5,8} (?:linux|windows)-\S{1,120} cuda (?:64_)?# cudnn "),
    _rule("cudnn", RUNNING, r" cudnn (?:64_)?# gpu "),
    _rule("build", RUNNING, r" cuda (?:none|false|off) cudnn (?:none|false|off) gpu ", "cpu"),
    _rule("cuda_ceiling", RUNNING, r"driver api version: #"),
    _rule("cuda_ceiling", RUNNING, r"is too old \(found version (\d{1,2})0(\d)0\)"),
    _rule("cudnn", RUNNING, r"device: \d{1,2}, cudnn version: #"),
    _rule("cudnn", RUNNING, r"loaded (?:runtime cudnn library:|cudnn version) #"),
    _rule("cudnn", RUNNING, r"but cudnn version in your machine is #"),
    _rule("cudnn", RUNNING, r"cudnn version mismatch: compiled with \d{4,5}; detected #"),
    _rule("cudnn", IMPLIED, r"nvidia-cudnn-cu\d\d[ =-]{1,40}#"),
    _rule("cudnn", IMPLIED, r"cudnn_major (\d{1,2})\s+\Wdefine cudnn_minor (\d{1,2})"),
    _rule("cudnn", FAINT, r"opened dynamic library (?:libcudnn\.so\.|cudnn64_)(\d)"),
    _rule("driver", LABELLED, r"nvidia-smi (\d{3}\.\d{1,3}(?:\.\d{1,3})?)"),
    _rule("driver", RUNNING, r"driver version: (\d{3}\.\d{1,3}(?:\.\d{1,3})?) +cuda version"),
    _rule("driver", LABELLED, r"kernel module +#"),
    _rule("driver", RUNNING, r"kernel reported version is: #"),
    _rule("compute_capability", RUNNING, r"capability(?<=compute capability)(?:: | \()(\d{1,2})[.,] ?(\d)(?!\d)"),
    _rule("compute_capability", RUNNING, r"capability(?<=computecapability): (\d{1,2})\.(\d)"),
    _rule("compute_capability", RUNNING, r"capability(?<=cuda capability)(?:: | sm_)(\d{1,2})(\d)(?!\d)"),
    _rule("compute_capability", RUNNING, r"(?:is of cuda capability|with cuda compute capability) (\d{1,2})\.(\d)"),
    _rule("compute_capability", RUNNING, r"compatible with compute capability (\d{1,2})\.(\d)"),
    _rule("compute_capability", RUNNING, r"compute_capability': \((\d{1,2}), (\d)\)"),
    _rule("compute_capability", RUNNING, r"major: (\d{1,2}) minor: (\d) "),
    _rule("compute_capability", RUNNING, r" gpu sm_(\d{1,2})(\d)\b"),
    _rule("compute_capability", MENTIONED, r"算力(?:只有|[是为: ]){0,3}(\d{1,2})\.(\d)(?![\d.]| ?t)"),
    _rule("build", RUNNING, r"torch not compiled with cuda enabled", "cpu", "pytorch"),
    _rule("build", RUNNING, r"cuda used to build pytorch: (?:none|could not)", "cpu", "pytorch"),
    _rule("build", RUNNING, r"paddle with cuda: false", "cpu", "paddle"),
    _rule("build", RUNNING, r"paddle with cuda: true", "cuda", "paddle"),
    _rule("build", LABELLED, r"py3\.\d{1,2}_cpu_\d", "cpu", "pytorch"),
    _rule("build", IMPLIED, r"paddlepaddle[-_]gpu", "cuda", "paddle"),
    _rule("build", IMPLIED, r"tensorflow[-_]gpu[ =-]{1,40}\d", "cuda", "tensorflow"),
    _rule("build", IMPLIED, r"tensorflow[-_](?:cpu|intel)[ =-]{1,40}\d", "cpu", "tensorflow"),
    _rule("packages.torch", RUNNING, r"pytorch version: (" + VERSION + r"(?:\+[a-z0-9.]+)?)\s+is debug"),
    _rule("packages.tensorflow", LABELLED, r"-g[0-9a-f]{7,12} (" + VERSION + ")"),
    _rule("packages.tensorflow", IMPLIED, r"tensorflow/tensorflow:(" + VERSION + ")"),
    _rule("packages.paddlepaddle", IMPLIED, r"paddlepaddle/paddle:(" + VERSION + ")"),
    # The Windows wheels were built in a folder named after the release.
    _rule("packages.paddlepaddle", IMPLIED, r":\\v?([12]\.\d\.\d)\\paddle\\paddle\\"),
    _rule("packages.torch", IMPLIED, r"pytorch/pytorch:(" + VERSION + ")"),
)
_VERSIONED = ("python", "cuda", "cudnn", "driver")
_ARCH_LIST = re.compile(
    r"(?:supports cuda capabilities|get_arch_list\(\)\)?|installation with arch:|built for archs?:?"
    r"|cuda capabilit(?:y|ies) of)"
    r"[\s:\[]{0,6}((?:'?(?:sm_|compute_)?\d{2,3}[af]?'?[\s,]{0,4}){1,30})"
)
_ARCH = re.compile(r"(compute_)?(\d{2,3})")
_ARCH_RANGE = re.compile(r"supported by this version of pytorch is\s+\((\d{1,2})\.(\d)\) - \((\d{1,2})\.(\d)\)")


def printed_facts(text: ScannedText) -> Iterator[Clue]:
    """Yield the clues in what frameworks and tools print."""
    for field, weight, pattern, fixed, framework in _RULES:
        for found in pattern.finditer(text.lower):
            value = fixed or ".".join(filter(None, found.groups()))
            kind = "cuda" if field in ("build_cuda", "cuda_ceiling") else field
            if checked := plausible(kind, value) if kind in _VERSIONED else value:
                yield Clue(field, checked, weight, *found.span(), framework)
    yield from _architectures(text)


def _architectures(text: ScannedText) -> Iterator[Clue]:
    if found := _ARCH_LIST.search(text.lower):
        names = [(prefix or "sm_") + number for prefix, number in _ARCH.findall(found[1])]
        yield Clue("wheel_archs", " ".join(names), RUNNING, *found.span())
    elif found := _ARCH_RANGE.search(text.lower):
        low, high = int(found[1] + found[2]), int(found[3] + found[4])
        between = range(low // 10 * 10 + 10, high, 10)
        names = [f"sm_{number}" for number in sorted({low, *between, high} - {40, 110})]
        yield Clue("wheel_archs", " ".join(names), RUNNING, *found.span())
