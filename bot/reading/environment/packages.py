"""Installed packages, as pip, conda and paths show them."""

import re
from collections.abc import Iterator

from packaging.utils import canonicalize_name

from bot.reading.environment.clues import Clue, Weight
from bot.reading.environment.ownership import weigh
from bot.reading.environment.text import ScannedText
from bot.reading.environment.versions import VERSION

# Looked for in sentences too, besides the frameworks' companions. In lists and pins any name is read.
COMMON_PACKAGES = (
    "numpy", "scipy", "pandas", "protobuf", "h5py", "pillow", "opencv-python", "opencv-python-headless", "setuptools",
    "onnx", "onnxruntime", "onnxruntime-gpu", "tensorrt", "tensorboard", "triton", "jax", "jaxlib", "scikit-learn",
    "matplotlib", "numba", "pyarrow", "accelerate", "datasets", "tokenizers", "huggingface-hub", "safetensors",
    "typing-extensions", "ml-dtypes", "pydantic", "gast", "mkl", "pip", "pyinstaller", "xgboost", "sympy", "langchain",
)  # fmt: skip
_NAME = r"(?<![\w.-])(?P<name>[a-z][a-z0-9_.-]{0,50}?)"
_VERSION = rf"(?P<version>{VERSION}(?:\+[a-z0-9.]{{1,24}}?)?)"
_END = r"(?![\w+]|\.\w)"
_PRINTED = tuple(
    (cue, re.compile(pattern, re.ASCII | re.MULTILINE))
    for cue, pattern in (
        ("name: ", rf"name: {_NAME}\s+version: {_VERSION}{_END}"),
        ("-info", rf"[\\/]{_NAME}-{_VERSION}(?:-py[\d.]+)?\.(?:dist|egg)-info"),
        (".egg", rf"[\\/]{_NAME}-{_VERSION}-py\d[\w.-]{{0,40}}\.egg"),
        ("you have", rf"you have {_NAME} {_VERSION}{_END}"),
        (" requires ", rf"^{_NAME} {_VERSION} requires "),
        (
            "already satisfied",
            rf"already satisfied: {_NAME}(?:[<>=!~\[]\S{{0,80}})? in (?:(?!already)[^\n]){{1,400}}?\({_VERSION}\)",
        ),
    )
)
_ROW = re.compile(rf"^(?:\[conda\] )?{_NAME} +{_VERSION}(?: +\S+){{0,2}} *$", re.ASCII | re.MULTILINE)
_LIST_HEADING = re.compile(r"package +version|# name +version|\[conda\]")
_PIN = re.compile(rf"{_NAME}(?:\[[\w,-]{{1,30}}\])?=={_VERSION}{_END}", re.ASCII)
_JUST_INSTALLED = re.compile(r"successfully installed((?: [\w.+-]{3,100}){1,300})", re.ASCII)
_DASHED = re.compile(rf" {_NAME}-{_VERSION}{_END}", re.ASCII)
_NOT_FOUND = re.compile(r"(?:satisfies the requirement|distribution found for) ([\w.-]{1,50})")
_LISTED = re.compile(r"[\w.-]{2,50}(?:==| +|-)\d")
_CONFLICT = re.compile(r"[\w.-]{2,50} \S{1,30} (?:requires|has requirement) |requirement already satisfied")


def package_field(name: str) -> str:
    """Return the name of the fact that holds a package's version."""
    return f"packages.{canonicalize_name(name)}"


def listed_packages(text: ScannedText) -> Iterator[Clue]:
    """Yield the versions in lists of installed packages."""
    lower = text.lower
    for cue, pattern in _PRINTED:
        if cue in lower:
            yield from (_clue(found, Weight.LABELLED) for found in pattern.finditer(lower))
    if heading := _LIST_HEADING.search(lower):
        yield from (_clue(found, Weight.LABELLED) for found in _ROW.finditer(lower, heading.start()))
    if "==" in lower:
        for found in _PIN.finditer(lower):
            # Code compares with 0.5 too, and pip's "(from x==1.0)" names what is being installed.
            is_pin = "." not in found["name"] and not text.before(found.start(), 7).endswith(
                ("if ", "assert ", "(from ")
            )
            if is_pin and (weight := weigh(text, *found.span())):
                yield _clue(found, weight)
    for line in _JUST_INSTALLED.finditer(lower):
        yield from (_clue(found, Weight.RUNNING) for found in _DASHED.finditer(lower, *line.span(1)))


def is_listed(text: ScannedText, at: int, has_package_list: bool) -> bool:
    """Tell whether the name at `at` is only an entry in a long list of packages, or in pip's remarks on one."""
    line_start = at - len(text.before(at, 200).rpartition("\n")[2].lstrip())
    return bool(_CONFLICT.match(text.lower, line_start) or (has_package_list and _LISTED.match(text.lower, at)))


def never_installed(text: ScannedText) -> set[str]:
    """Return the fields of packages that pip could not find, whose versions were only asked for."""
    return {package_field(name) for name in _NOT_FOUND.findall(text.lower)} if "requirement" in text.lower else set()


def _clue(found: re.Match[str], weight: Weight) -> Clue:
    return Clue(package_field(found["name"]), found["version"], weight, *found.span())
