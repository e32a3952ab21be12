"""Stack frames, as Python and Jupyter print them."""

import re

from bot.reading.report import Frame

_PYTHON = re.compile(r"""File ["']?([^"'\n]{1,400}?)["']?, line (\d{1,7})(?:, in (\S{1,100}))?""")
_IPYTHON = re.compile(r"File (\S[^\n]{0,400}?\.py):(\d{1,7}),? (?:in ([\w.<>]{1,100}))?")
_OLD_IPYTHON = re.compile(r"((?:[~/]|[A-Za-z]:\\|<ipython)[^\n]{0,400}?(?:\.py|>))(?::(\d{1,7}))? in ([\w.<>]{1,100})")
_CELL = re.compile(r"(?:Cell|Input) (In ?\[\d{1,7}\])(?:, line (\d{1,7}))?()")
_COLAB_LINK = re.compile(r"^\[([^\]]{1,400})\]\(http[^)]{0,100}\)")
_INSTALLED = re.compile(r"(?:site|dist)-packages/+(?:[^/]+\.egg/)?([A-Za-z_]\w*)")
_STANDARD = re.compile(r"(?i)/lib(?:64)?/python\d[\d.]*/|(?:python\d*|conda\d?|envs/[^/]+)/lib/|^<frozen")
# A framework that was built from source runs from its checkout.
_CHECKOUT = re.compile(r"/python/(tvm_ffi|tvm|paddle|megengine)/")
# As c10, gdb, glog, backtrace_symbols, Open MPI and MegEngine print them.
NATIVE_FRAME = re.compile(
    r"^.{0,60}?(?:frame #\d+:|#\d+ +0x[0-9a-f]+|@ +0x[0-9a-f]{6})|^.{0,300}\([\w.]{0,200}\+0x[0-9a-f]+\) ?\[0x"
    r"|^ *\d+ +\S+\.(?:so[.\d]*|dylib) +0x|^.{0,300}\.so[.\d]*\{[0-9a-f]{4}"
)
_LIBRARY_PATH = re.compile(r"(?<![^\s(])[^\s(]{1,300}\.(?:so|dylib|dll)\b[.\d]*")


def without_native_paths(text: str) -> str:
    """Blank out the libraries named in native stack frames, keeping every offset."""
    if "0x" not in text and ".so" not in text:
        return text
    return "\n".join(
        _LIBRARY_PATH.sub(lambda path: " " * len(path[0]), line)
        if ("0x" in line or ".so" in line) and NATIVE_FRAME.match(line)
        else line
        for line in text.split("\n")
    )


def read_frame(line: str) -> Frame | None:
    """Parse a line that names a frame of a traceback, or return None."""
    line = _COLAB_LINK.sub(r"\1", line.lstrip()) if "](http" in line else line.lstrip()
    if line.startswith("File "):
        found = _PYTHON.match(line) or _IPYTHON.match(line + " ")
    else:
        found = _CELL.match(line) or (_OLD_IPYTHON.match(line) if " in " in line else None)
    if not found:
        return None
    path, number, function = found.groups()
    return Frame(path, int(number) if number else None, function or "", _package(path.replace("\\", "/")))


def installed_packages(text: str) -> set[str]:
    """The import names, in lower case, of the installed packages whose files the text shows."""
    return set(_INSTALLED.findall(text.lower().replace("\\", "/")))


def _package(path: str) -> str | None:
    if installed := _INSTALLED.search(path) or _CHECKOUT.search(path):
        return installed[1]
    return "stdlib" if _STANDARD.search(path) else None
