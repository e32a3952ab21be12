"""Versions that follow a name, in a sentence, a template or a list: "py38", "飞桨2.6.1", "CUDA/cuDNN: 10.1 / 7.6"."""

import re
from collections.abc import Iterator, Mapping

from bot.reading.environment.clues import Clue, Weight
from bot.reading.environment.ownership import weigh
from bot.reading.environment.text import ScannedText

VERSION = r"\d{1,4}(?:\.\d{1,5}){1,3}(?:[.-]?(?:dev|post|rc|alpha|beta|a(?=\d)|b(?=\d))\d{0,8})?"
SYSTEM_NAMES: Mapping[str, str] = {
    **dict.fromkeys(("python", "py", "cpython", "pyhton"), "python"),
    **dict.fromkeys(("cuda", "cudatoolkit", "cuda toolkit", "cuda-toolkit", "cuda-version"), "cuda"),
    **dict.fromkeys(("nvcc", "nvcc -v"), "cuda"),
    "cudnn": "cudnn",
    "cu": "cuda",
    **dict.fromkeys(("driver", "drivers", "驱动", "nvidia-driver", "驱动程序"), "driver"),
}
_PLAUSIBLE = {
    "python": re.compile(r"(?:2\.[67]|3\.(?:[3-9]|[12]\d))(?!\d)(?:\.\d{1,2}(?!\d))?"),
    "cuda": re.compile(r"(?:[7-9]|1[0-5])(?!\d)(?:\.\d(?:\.\d{1,3})?|$)(?!\d)"),
    "cudnn": re.compile(r"(?:[5-9]|10)(?!\d)(?:\.\d{1,2}){0,2}(?:\.\d{1,3})?(?![\d.])"),
    "driver": re.compile(r"[3-6]\d\d(?!\d)(?:\.\d{1,3}){0,2}"),
}
_RUN_TOGETHER = {
    "python": re.compile(r"([23])(\d{1,2})"),
    "cuda": re.compile(r"(1[0-5]|[89])(\d)"),
    "cudnn": re.compile(r"([5-9])(\d)(\d{2})|(9)(\d{2})(\d{2})"),
}
_LINK = (
    r"""[ \t*`'"|]++|[:=]{1,2}+|[-_@\[]|\.?_{0,2}version_{0,2}|ver\.?"""
    r"|is\b|was\b|says\b|shows\b|(?<=__)\)|from\b|to\b|of\b|installed|build\b|sdk"
    r"|runtime(?= version in)|in your machine"
    r"|gpu|cpu|\((?:gpu\?|via \w{1,12}|[a-z ]{1,16})\)|\(\)?"
    r"|版本号?|版|[的是为从用装了]|使用|安装|[升降]级?[到至]|更新[到至]|换成"
)
_AFTER_NAME = re.compile(
    rf"(?P<link>(?:{_LINK}){{0,9}}+(?P<below>\n[\s`'>*-]{{0,8}}+)?)v?\.?(?P<version>{VERSION}|\d{{1,5}})"
    r"(?P<local>\+(?:cu\d{2,3}|cpu|rocm|git))?(?!\d|\.\d|\.[x*]\.| ?(?:%|[gmk]i?b?\b|ms\b|s\b|bit|位))"
)
_SLASHED_LIST = re.compile(
    r"(?:^|[\s,:])(?:(?:win|ubuntu|linux|mac|py|cuda|torch|tf|[rg]tx|\d0\d0)[a-z0-9.]{0,14}/){1,4}$|[ \d] ?/$"
)
_VERSION_FIRST = re.compile(r"(?<![\w.])v?(\d{1,2}\.\d{1,2}(?:\.\d{1,2})?)(?: of | ?版本?的? ?| ?的 ?)$", re.ASCII)
_UNNAMED = re.compile(rf"(?:my version is|我的版本是|我用的版本是)[ :'`\"]{{0,3}}v?({VERSION})")
_LABEL = re.compile(r"[:|]|version|版本|   ")
_CHANGED_TO = re.compile(
    rf"(?:[^a-z\n.。]{{0,20}}?(?:换成|换到|[升降]级?[到至]|更新[到至])了?| (?:to|->|=>|→)|->|→) ?v?({VERSION})(?!\d)"
)
_BOTH = re.compile(
    r"cuda ?(?:[/&+,、和]|and) ?cudnn[ *]{0,3}(?:versions?|版本号?)?[\s:*]{0,8}v?(\d{1,2}(?:\.\d{1,3}){0,2})"
    r"(?: ?(?:[/,;&+、 ]|and) ?v?(\d{1,2}(?:\.\d{1,3}){0,3})(?![\d.]*[a-z]))?"
)
_CEILING_BEFORE = re.compile(
    r"(?:nvidia.?smi|driver version: ?[\d.]{3,12})(?:(?!nvcc|toolkit|install|装|but|但)[^\n,;。]){0,40}$"
)
_CEILING_AFTER = re.compile(r" ?(?:\(|in|from|per|according to|shown by) ?(?:from |in )?nvidia.?smi")
_SMI_SHOWS = re.compile(r"nvidia.?smi[^\n\d,;。]{1,30}?(?<![a-z])(1[0-5]\.\d)(?![\d.]\d)")


def plausible(field: str, version: str) -> str | None:
    """Return the version in its usual form ("310" is Python 3.10), or None if this field cannot have it."""
    if field not in _PLAUSIBLE:
        return version if "." in version else None
    pattern = _RUN_TOGETHER.get(field)
    if pattern and (parts := pattern.fullmatch(version)) and not _PLAUSIBLE[field].fullmatch(version):
        version = ".".join(str(int(part)) for part in parts.groups() if part)
    found = _PLAUSIBLE[field].match(version)
    return found[0] if found else None


def named_versions(text: ScannedText, fields: Mapping[str, str]) -> Iterator[Clue]:
    """Yield the versions written after the names in `fields`. Each keeps its local part, such as +cu118."""
    for name in text.places:
        if name in fields:
            yield from _versions_of(text, name, fields[name])
    if unnamed := _UNNAMED.search(text.lower):
        yield Clue("framework_version", unnamed[1], Weight.FAINT, *unnamed.span())
    if "cuda" in text.lower:
        yield from _cuda_and_cudnn(text)
    if "smi" in text.lower:
        for found in _SMI_SHOWS.finditer(text.lower):
            yield Clue("cuda_ceiling", found[1], Weight.FAINT, *found.span())


def _versions_of(text: ScannedText, name: str, field: str) -> Iterator[Clue]:
    for start in text.places[name]:
        end = start + len(name)
        if found := _AFTER_NAME.match(text.lower, end):
            if _stands_alone(text, start, field) and (clue := _clue(text, field, start, found)):
                yield clue
        elif text.before(start, 3).endswith(("of ", "的", "的 ", "版", "版本")) and not text.is_letter(end):
            first = _VERSION_FIRST.search(text.lower, max(0, start - 20), start)
            if first and (value := plausible(field, first[1])) and (weight := weigh(text, first.start(), end)):
                yield Clue(field, value, weight, first.start(), end)


def _stands_alone(text: ScannedText, start: int, field: str) -> bool:
    """Not the tail of another name (opencv-python), and not a folder, which can be called anything."""
    before = text.before(start, 6)
    if field == "cudnn" and before.rstrip(" /&+,、和").endswith("cuda"):
        return False
    if before.endswith(("/", "\\")):
        return bool(_SLASHED_LIST.search(text.before(start, 60)))
    if before[-1:].isdigit() and text.is_letter(start - 2) and field.startswith("packages."):
        return False  # a converter, such as onnx2torch
    if before.endswith(("-", "_", ".")):
        return not text.is_letter(start - 2)
    return True


def _clue(text: ScannedText, field: str, start: int, found: re.Match[str]) -> Clue | None:
    link, version, end = found["link"], found["version"], found.end()
    is_labelled = bool(_LABEL.search(link))
    if found["below"] and not (is_labelled and "." in version):
        return None
    if "." not in version and not _may_be_bare(text, field, start, found):
        return None
    if text.before(start, 6) == "(from ":
        return None  # pip names what asked for a package
    if text.before(start, 1) == "(" and text.lower[end : end + 2] == ") ":
        return None  # a prompt shows the name of a conda environment
    if changed := _CHANGED_TO.match(text.lower, end):
        version, end = changed[1], changed.end()
    elif "from" in link or "从" in link:
        return None
    value = plausible(field, version)
    if not value:
        return None
    if field == "cuda" and (_CEILING_BEFORE.search(text.before(start, 70)) or _CEILING_AFTER.match(text.lower, end)):
        return Clue("cuda_ceiling", value, Weight.LABELLED, start, end)
    weight = weigh(text, end if changed else start, end, Weight.LABELLED if is_labelled else Weight.MENTIONED)
    if not weight:
        return None
    # A lone major version says little, and "cuda11.3_0" is the name of some other package's build.
    if ("." not in value and field != "driver") or text.lower[end : end + 1] == "_":
        weight = min(weight, Weight.IMPLIED)
    local = found["local"] if field.startswith("packages.") and not changed else None
    return Clue(field, value + (local or ""), weight, start, end)


def _may_be_bare(text: ScannedText, field: str, start: int, found: re.Match[str]) -> bool:
    """A number with no dot is a version in "cuda 11" and "py38", but not in "cuda:7" or "train.py:38"."""
    link = found["link"]
    if text.is_letter(found.end()) or text.lower[found.end() : found.end() + 1] == "_":
        return False
    if text.lower[start : found.start()] == "cu":
        return not link and len(found["version"]) == 3 and text.before(start, 1) not in ("+", "-", "_")
    if field == "python":
        return not link
    if field == "cuda" and link in (":", "(", "["):
        return False
    return field in _PLAUSIBLE and text.before(start, 1) != "."


def _cuda_and_cudnn(text: ScannedText) -> Iterator[Clue]:
    for found in _BOTH.finditer(text.lower):
        for field, version in zip(("cuda", "cudnn"), found.groups(), strict=True):
            if version and (value := plausible(field, version)):
                yield Clue(field, value, Weight.LABELLED, *found.span())
