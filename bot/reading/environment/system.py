"""The operating system, the processor's architecture and the characters in paths."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.reading.environment.clues import FAINT, IMPLIED, LABELLED, MENTIONED, Clue, Weight
from bot.reading.environment.ownership import weigh
from bot.reading.environment.text import ScannedText

_NAMES = {
    "windows": ("windows", "win", "window10", "window11", "window 10", "window 11"),
    "linux": (
        "linux", "ubuntu", "ubantu", "unbuntu", "乌班图", "centos", "debian", "fedora", "redhat", "red hat", "rhel",
        "manjaro", "archlinux", "opensuse", "pop!_os", "nixos", "gentoo", "deepin", "openeuler", "kylin", "麒麟",
        "统信", "raspbian", "wsl",
    ),
    "macos": ("macos", "mac", "macbook", "imac", "macosx", "osx", "os x", "apple silicon", "苹果电脑", "苹果系统"),
}  # fmt: skip
OS_NAMES = {name: system for system, names in _NAMES.items() for name in names}
_WINDOWS_RELEASE = re.compile(r"[ -]?(?:7|8|10|11|xp|server)(?!\d)|系统|下|上|环境|平台")
_IN_A_NAME = re.compile(r"[a-z_\\]|/(?![\w ]*\d)|-(?:gnu|x86|64|aarch)|\.(?:h|py|cc|so)\b| address|地址")
_OTHER_WINDOWS = re.compile(r"(?:sliding|the|of|all|two|multiple|time|attention|num|\d) $")
_LABEL_BEFORE = re.compile(
    r"(?:\bos|system|platform|distribution|系统|环境|平台)[\s*]{0,4}[:|\n][\s*]{0,4}(?:microsoft )?$"
)
_PLATFORM = re.compile(r"-\d{1,2}[.-]")

_SAYS_32_BIT = r"32[ -]?(?:bit|位)的? ?(?:python|win|系统)|(?:python|win\w{0,6}|系统)[ \d.(是]{0,9}32[ -]?(?:bit|位)"
_SAYS_APPLE_CHIP = r"(?:mac\w{0,4}(?: pro| air| mini)?|apple) ?\(?m[1-5]\b|\bm[1-5](?: pro| max)? ?(?:mac|chip|芯片)"


class _Trace(NamedTuple):
    field: str
    value: str
    weight: Weight
    cues: tuple[str, ...]
    pattern: re.Pattern[str] | None


def _trace(fact: str, weight: Weight, cues: str, pattern: str = "") -> _Trace:
    """Any of the cues shows the fact, provided that the pattern, if there is one, is found too."""
    field, value = fact.split("=")
    return _Trace(field, value, weight, tuple(cues.split("|")), re.compile(pattern) if pattern else None)


_TRACES = (
    _trace("os=windows", IMPLIED, ":\\|:/", r":(?<=[c-z]:)(?<![a-z0-9][c-z]:)(?:\\|/(?!/))"),
    _trace("os=windows", IMPLIED, "site-packages\\|winerror|dll load failed|wddm|on win32|[msc v."),
    _trace("os=windows", IMPLIED, "0xc0000|-10737|322122", r"0xc0000\w{3}\b|-10737\d{5}\b|\b322122\d{4}\b"),
    _trace("os=windows", FAINT, ".dll|.exe|.pyd|win_amd64|\\", r"\.(?:dll|exe|pyd)\b|win_amd64|\\\w{1,60}\.py"),
    _trace("os=macos", IMPLIED, ".dylib|/opt/homebrew|/library/frameworks|darwin|macosx_"),
    _trace("os=macos", IMPLIED, "/var/folders/|/applications/|/usr/local/cellar"),
    _trace("os=macos", IMPLIED, "/users/", r"/users/(?<![\w:]/users/)"),
    _trace("os=macos", FAINT, "mps backend|mps device|tensorflow-metal|tensorflow-macos"),
    _trace("os=linux", IMPLIED, "/home/|/root/|dist-packages|linux-gnu|/opt/conda|/lib64/|/mnt/|/content/"),
    _trace("os=linux", IMPLIED, "/usr/lib/|/usr/local/cuda|shared object file|glibc|.so."),
    _trace("os=linux", IMPLIED, "linux_x86|linux-x86|linux_aarch|linux-aarch"),
    _trace("os=linux", FAINT, "colab|kaggle|aistudio|ai studio|autodl|jetson|docker|raspberry pi|树莓派"),
    _trace("os=linux", FAINT, "core dumped|核心已转储|manylinux|apt-get|/dev/shm|/usr/bin/python|/workspace/"),
    _trace("os=linux", FAINT, ".so", r"\.so\b"),
    # A Mac keeps its Pythons in the folders above, and "~" could be on either.
    _trace("os=linux", FAINT, "/lib/python", r"/(?<![\w~./-]/)[\w./-]{1,200}/lib/python[23]"),
    _trace("arch=x86", LABELLED, "32 bit (intel)|32-bit runtime"),
    _trace("arch=x86", IMPLIED, "-32\\", r"python3\d+-32"),
    _trace("arch=x86", MENTIONED, "32位|32 位|32bit|32 bit|32-bit", _SAYS_32_BIT),
    _trace("arch=arm64", MENTIONED, "aarch64|arm64|apple silicon|jetson|鲲鹏|飞腾"),
    _trace("arch=arm64", MENTIONED, "mac|apple|芯片", _SAYS_APPLE_CHIP),
    _trace("arch=x86_64", IMPLIED, "x86_64|x86-64|amd64| x64|intel mac"),
)
_PATH = re.compile(
    r"(?:(?<![a-z0-9])[c-z]:[\\/]|(?<![\w.:/\\)\]])(?:~|\.{1,2})?/(?=[\w.-]{1,60}/))[^\s\"'<>|*?,;:。()]{1,300}",
    re.ASCII,
)
_QUOTED_FILE = re.compile(r"""["']((?:[c-z]:|[^\s"'\\/]{0,40})[\\/][^\n"'<>|*?]{0,300}\.\w{1,9})["']""", re.ASCII)
_ENDS_AS_FILE = re.compile(r"\.[a-z]\w{0,8}", re.ASCII)


def system_facts(text: ScannedText) -> Iterator[Clue]:
    """Yield the clues about the operating system and the processor."""
    yield from _named_systems(text)
    lower = text.lower
    for field, value, weight, cues, pattern in _TRACES:
        cue = next((cue for cue in cues if cue in lower), None)
        if cue and not pattern:
            yield Clue(field, value, weight, lower.find(cue), lower.find(cue) + len(cue))
        elif cue and pattern and (found := pattern.search(lower)):
            yield Clue(field, value, weight, max(0, found.start() - 1), found.end())
    yield from _path_characters(text)


def _named_systems(text: ScannedText) -> Iterator[Clue]:
    for name in (name for name in text.places if name in OS_NAMES):
        for start in text.places[name]:
            end = start + len(name)
            if _names_a_system(text, name, start, end) and (weight := weigh(text, start, end)):
                if name == "wsl" and weight > FAINT:
                    weight = Weight.RUNNING  # Windows is named too, but the program runs on Linux
                elif _LABEL_BEFORE.search(text.before(start, 30)) or _PLATFORM.match(text.lower, end):
                    weight = LABELLED
                yield Clue("os", OS_NAMES[name], weight, start, end)


def _names_a_system(text: ScannedText, name: str, start: int, end: int) -> bool:
    before = text.before(start, 12)
    if name == "win":
        return bool(_WINDOWS_RELEASE.match(text.lower, end))
    if name.isascii() and (_IN_A_NAME.match(text.lower, end) or before.endswith(("\\", "_", ".", "@"))):
        return False
    if before.endswith("/") and not before.endswith((" /", "gnu/")) and not before[-2:-1].isdigit():
        return False
    return name != "windows" or text.original[start] == "W" or not _OTHER_WINDOWS.search(before)


def _path_characters(text: ScannedText) -> Iterator[Clue]:
    if "/" not in text.lower and "\\" not in text.lower:
        return
    plain = None
    for found in (*_QUOTED_FILE.finditer(text.lower), *_PATH.finditer(text.lower)):
        path = found[found.lastindex or 0]
        # Chinese runs on after a path without a space, so its last part counts only when that is a file's name.
        cut = max(path.rfind("/"), path.rfind("\\"))
        suffix = _ENDS_AS_FILE.search(path, cut)
        if not path[: suffix.end() if suffix else cut].isascii():
            yield Clue("non_ascii_path", "true", IMPLIED, *found.span())
            return
        plain = plain or (found if suffix or path.isascii() else None)
    if plain:
        yield Clue("non_ascii_path", "false", IMPLIED, *plain.span())
