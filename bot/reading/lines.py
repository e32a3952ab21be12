"""Tells what each line of a message is: an error, a frame, other output, code, or the user's own words."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from bot.reading.frames import NATIVE_FRAME, read_frame
from bot.reading.report import Frame


class Role(Enum):
    BLANK = auto()
    ERROR = auto()
    WARNING = auto()
    FRAME = auto()
    LOG = auto()
    CODE = auto()
    PROSE = auto()


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    offset: int
    role: Role
    kind: str = ""
    """For an error or a warning, as in ErrorLine."""
    start: int = 0
    """Where the error starts in the line."""
    end: int | None = None
    """Where it ends, if the user quotes it within a sentence."""
    frame: Frame | None = None
    words: str = ""
    """The user's own words on this line."""


CHINESE = re.compile(r"[\u4e00-\u9fff]")
_EXCEPTION = re.compile(
    r"(?<![\w.])(?:[A-Za-z_]\w{0,40}\.){0,8}?"
    r"(?P<kind>(?:[A-Z]\w{0,40})?(?:Error|Exception|Warning)|OpNotImplemented|OpAttribute\w{1,20}|EnforceNotMet"
    r"|StopIteration|KeyboardInterrupt|SystemExit|BadZipFile|Unsupported|(?<=\.)(?:error|Empty|Invalid\w{1,20}|Fail"
    r"|[A-Z]\w{1,30}(?:NotFound|Conflict))|(?:(?<=\.error\.)|(?<=\.errors\.)|(?<=\.exceptions\.))[A-Z]\w{1,40})"
    r"(?: ?\(see above for traceback\))?(?::(?!:)|$)",
    re.ASCII,
)
_SEVERITY = re.compile(
    r"(?:\d{4}-\d\d-\d\d [\d:.]+: ([IWEF]) |([IWEF])\d{4} \d\d:\d\d:"
    r"|.{0,60}?\b(INFO|DEBUG|WARN|WRN|ERR|CRITICAL|FATAL))"
)
_TOOLS = re.compile(
    r"(?P<pip>^(?:ERROR: )?(?:Could not find a version that|No matching distribution|Could not install packages))"
    r"|(?P<cmake>CMake Error|^(?:-- )?Could NOT find )"
    r"|(?P<compiler>[:)] ?(?:fatal )?error(?: [A-Z]{1,3}\d{3,4})? ?:|^fatal error|undefined reference to|^nvcc fatal"
    r"|^g?make(?:\[\d+\])?: \*\*\*|^ninja: build stopped|: (?:致命)?错误:)"
    r"|(?P<glog>Check failed:|terminate called after|^what\(\):|Assertion [`'].{1,200}failed)"
    r"|(?P<cuda>\bCUDA_ERROR_[A-Z]|\bCU(?:DNN|BLAS|SOLVER)_STATUS_(?!SUCCESS)|\bcudaError[A-Z]|^(?:CUDA|NCCL) error"
    r"|^NVIDIA-SMI has failed)"
    r"|(?P<signal>^Segmentation [Ff]ault|\(core dumped\)|^Illegal instruction|^(?:Killed|Aborted|Bus error)$|核心已转储"
    r"|^(?:段错误|非法指令|已杀死)|(?:finished|exited) with (?:exit )?code -?[1-9]"
    r"|退出代码为? ?-?[1-9]|^Fatal Python error)"
    r"|(?P<log>^(?:OMP: )?(?:ERROR|[Ee]rror|[Ff]atal|err)(?: #\d+)?: ?\S)"
)
# Programs that catch an error often print its message alone.
_CLASSES = {
    "FileNotFoundError": r"\[Errno 2\] \w",
    "OSError": r"\[(?:Errno|WinError) -?\d+\] \w",
    "ModuleNotFoundError": r"No module named '",
    "ImportError": r"cannot import name '",
    "AttributeError": r"(?:module '[\w.]{1,80}'|'[\w.]{1,80}' object) has no attribute '",
    "TypeError": r"[\w.]{1,80}\(\) (?:got an unexpected keyword|missing \d+ required)|'\w{1,80}' object is not \w+able",
}
_WITHOUT_CLASS = re.compile(
    rf"(?:^|: ?|\b(?:raises|throws|gives|gets?|says|with) |(?:报错?|提示|出现) ?)"
    rf"(?P<message>{'|'.join(_CLASSES.values())})"
)
_IS_TOLERATED = re.compile(r"warn|caught|cause:|skip|ignor|optional|fall", re.IGNORECASE)
_MAY_BE_ERROR = re.compile(
    r"rror|ERR|xception|arning|atal|ail|CU|Could|No match|undefined|\*\*\*|ninja|what\(|terminate|ault|core dumped"
    r"|Illegal|Killed|Aborted|code|err:|Op[NA]|Enforce|StopIt|Keyboard|SystemExit|BadZip|Unsupported|Empty|Invalid"
    r"|NotFound|Conflict|Errno|No module|import name|no attribute|object is not|\(\) (?:got|missing)"
    r"|错误|转储|非法|杀死|退出"
)
_CODE = re.compile(
    r"(?:>>> |In \[\d+\]: |-*> ?\d+ |\d+\.? {1,12})?"
    r"(?:import [\w.]+(?:$|,| as |;)|from [\w.]+ import |(?:async )?def \w+\(|class \w+[:(]"
    r"|raise \w|assert [\w(].*[=<>,]"
    r"|except\b[^\n]{0,80}:|(?:try|else|finally):|(?:if|elif|for|while|with) [^?]{1,200}:$|return(?: \S+$|$| \S+[(,])"
    r"|[\w.\[\], *]{1,60} ?[-+*/]?= ?[\w\[({'\"-]|[\w.]{1,80}\(.*[(),;]$|#include|# |// |@[a-z_][\w.]*(?:\(|$))",
    re.ASCII,
)
# With line breaks lost, a traceback's last line of code runs straight into its error.
_ERROR_AFTER_CODE = re.compile(
    r"(?!except)(?:[^#\"']|\"[^\"]*+\"|'[^']*+')*? (?:(?<!except )[\w.]{0,80}(?:Error|Exception): \S|\(core dumped\))"
)
_OUTPUT = re.compile(
    r"Traceback \(|During handling|The above exception|Original Traceback|\[[\w :.,/@-]{1,40}\]|[-=+|*_^~]{3}|\| "
    r"|\d{4}[-/]\d\d[-/]\d\d[ T]\d\d:|[$%] |\(\w+\) \S|[A-Z]:\\|\w+@[\w.-]+:|(?:Epoch|Step|Iter\w*) ?\d"
    r"|at [\w.$<>]+ ?\("
    r"|(?:Collecting|Requirement already|Downloading|Looking in|Using cached) |\d+: |Type \"help\"",
    re.ASCII,
)
_SPOKEN = re.compile(
    r"\b(?:i|i'm|i've|my|me|we|our|you|your|you're|it's|this|that's|anyone|anybody|someone|help|please|thanks?|hi|hello"
    r"|hey|why|how|what|when|but|after|just|so|got|gets?|any|works?|fails?|won't|doesn't|isn't|still|same|here|lol)\b|\?",
    re.IGNORECASE,
)
# Programs break their paragraphs in mid-sentence, and people in a chat do not.
_HARD_WRAPPED = re.compile(r"[A-Z][ -~]{50,90}[a-z,]\n[a-z]+ ")
_SENTENCE = re.compile(r"[A-Za-z']{2,20},? [A-Za-z']{1,20},? [A-Za-z']{1,20}")
# What Chinese Windows, compilers and shells print inside an otherwise English error.
_LOCALISED = re.compile(
    r"(?:系统)?找不到指定的\w{1,3}|动态链接库.{0,12}失败|不是有效的 ?Win32 ?应用程序"
    r"|页面文件太小,? ?无法完成操作|拒绝访问|无法打开包括文件"
    r"|没有那个文件或目录|无法打开共享\w{2}文件|操作系统无法运行|核心已转储|段错误|非法指令"
    r"|进程已结束,? ?退出代码为?|编译源文件|无法解析的外部符号"
    r"|[\\/][^\s\\/]{0,40}[\u4e00-\u9fff][^\s\\/]{0,40}(?=[\\/])|'[^'\n]{0,40}'"
)


def classify(text: str) -> list[Line]:
    """Split text into lines, each marked as the user's words, code or output."""
    lines: list[Line] = []
    offset, fenced, after_frame, in_message = 0, False, False, False
    for raw in text.split("\n"):
        stripped = raw.strip()
        in_message = in_message or bool(_HARD_WRAPPED.match(text, offset))
        if stripped.startswith("```") and stripped.count("```") == 1:
            fenced = not fenced
            stripped = re.sub(r"^```\w*", "", stripped).strip()
            in_message = False
        line = _classify(stripped, offset + raw.find(stripped), fenced or in_message, after_frame)
        lines.append(line)
        after_frame = line.role is Role.FRAME
        # An exception's message runs on until a blank line, and often sounds like a person.
        in_message = line.role in (Role.ERROR, Role.WARNING) or (in_message and line.role in (Role.LOG, Role.CODE))
        offset += len(raw) + 1
    return lines


def _classify(text: str, offset: int, in_output: bool, after_frame: bool) -> Line:
    if not text:
        return Line(text, offset, Role.BLANK)
    if frame := read_frame(text):
        return Line(text, offset, Role.FRAME, frame=frame)
    head = text[:400]
    if "0x" in head and NATIVE_FRAME.match(head):
        return Line(text, offset, Role.LOG)
    is_code = bool(_CODE.match(head)) and not _ERROR_AFTER_CODE.match(head)
    severity = _SEVERITY.match(head)
    level = (severity[1] or severity[2] or severity[3])[0] if severity else ""
    if not is_code and level not in ("I", "D") and (error := _error(head, level)):
        role, kind, start = error
        before = text[:start] if not severity and _is_prose(text[:start], in_output=False) else ""
        end = _end_of_quotation(text, start)
        after = "" if severity else text[end + 1 :].lstrip(" .,") if end else _chinese_words(text[start:])
        return Line(text, offset, role, kind, start, end, words=f"{before} {after}".strip())
    if severity or _OUTPUT.match(head):
        return Line(text, offset, Role.LOG)
    if after_frame or (is_code and not (_chinese_words(head) and "#" not in head and "//" not in head)):
        return Line(text, offset, Role.CODE)
    return Line(text, offset, Role.PROSE, words=text) if _is_prose(text, in_output) else Line(text, offset, Role.LOG)


def _error(text: str, level: str) -> tuple[Role, str, int] | None:
    if _MAY_BE_ERROR.search(text):
        exception, tool = _EXCEPTION.search(text), _TOOLS.search(text)
        if exception and not _is_only_a_heading(exception) and not (tool and tool.start() < exception.start()):
            warns = exception["kind"].endswith("Warning") or level == "W"
            return Role.WARNING if warns else Role.ERROR, exception["kind"], exception.start()
        if tool:
            start = tool.start() if not level and _is_spoken(text[: tool.start()]) else 0
            return Role.WARNING if level == "W" else Role.ERROR, tool.lastgroup or "log", start
        if (bare := _WITHOUT_CLASS.search(text)) and not _IS_TOLERATED.search(text[: bare.start("message")]):
            kind = next(kind for kind, wording in _CLASSES.items() if re.match(wording, bare["message"]))
            return Role.WARNING if level == "W" else Role.ERROR, kind, bare.start("message")
    if level:
        return Role.WARNING if level == "W" else Role.ERROR, "glog" if level in "EF" else "log", 0
    return None


def _end_of_quotation(text: str, start: int) -> int | None:
    """Where an error in inline code or quotes ends. With more such marks inside it, that cannot be told."""
    mark = text[start - 1 : start]
    if mark not in ("`", '"') or not text[: start - 1].endswith((" ", ":")) or text.count(mark, 0, start) % 2 == 0:
        return None
    end = text.find(mark, start)
    return end if end > start and text[end - 1] not in " (=[" and not text[end + 1 : end + 2].isalnum() else None


def _is_only_a_heading(exception: re.Match[str]) -> bool:
    """People write "Error:" above a paste, and end a sentence with an exception's name."""
    ends_line = not exception.string[exception.end() :].strip(" *")
    bare = exception[0].rstrip(":") in ("Error", "Exception", "Warning", "Unsupported")
    return (bare and (ends_line or exception.start() > 0)) or (exception.start() > 0 and exception[0][-1] != ":")


def _chinese_words(text: str) -> str:
    if text.isascii():
        return ""
    own = _LOCALISED.sub(" ", text)
    first = CHINESE.search(own)
    return own[first.start() :] if first else ""


def _is_spoken(text: str) -> bool:
    return bool(_chinese_words(text) or _SPOKEN.search(text))


def _is_prose(text: str, in_output: bool) -> bool:
    if _chinese_words(text):
        return True
    if in_output:
        return bool(
            re.search(r"\b(?:I|I'm|I've|[Mm]y|[Aa]nyone|[Tt]hanks|[Ii]deas?|[Hh]ow do|[Ww]hy)\b(?![/\\])", text)
        )
    return bool(_SPOKEN.search(text) or _SENTENCE.search(text))
