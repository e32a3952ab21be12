"""The words by which people mark problems, causes and fixes, in English and Chinese."""

import re
from enum import IntEnum
from typing import Literal

from knowledge.text import marked_lines

Part = Literal["question", "cause", "fix", "answer"]
_LABELS: dict[Part, str] = {
    "question": "problem|symptoms?|description|error(?: message)?|问题描述|问题现象|现象|报错信息|错误信息",
    "cause": r"(?:root |possible |likely )?causes?|reason|explanation|why(?: (?:does )?(?:this|it) happens?)?\??"
    "|问题分析|问题原因|报错分析|原因分析|可能的?原因|原因是?",
    "fix": r"solutions?|fix|workaround|resolution|how (?:to|do I|can I) (?:fix|solve)(?: it| this)?\??|what to do\??"
    "|解决(?:方法|办法|方案)?|处理方法|使用方法|(?:如何|怎么)解决[?？]?",
    "answer": "answer|a|答复|回答|答",
}
_LABEL = re.compile(
    r"(?:[-+*] )?(?:\*\*)?(?:{})(?:\*\*)?(?: ?[:：](?:\*\*)? *(?P<rest>.*))?".format(
        "|".join(f"(?P<{part}>{words})" for part, words in _LABELS.items())
    ),
    re.IGNORECASE,
)
_PART = re.compile(
    r"(?:step|method|option|solution|fix|case|cause) ?\w{1,2}\b.*|notes?|warning|tips?|examples?|see also|references?"
    r"|(?:(?:on|for) )?(?:windows|linux|mac ?os|ubuntu)|if [^?]*|details|(?:click|show|expand)\b[^?]*"
    r"|(?:full |error |example )?(?:logs?|output|traceback|stack trace)"
    r"|(?:步骤|方法|方案|原因|情况) ?[\d一二三四五].*|第.步.*"
    r"|注意|提示|示例|参考|如果[^？?]*|点击.*|(?:完整|报错|错误)?日志",
    re.IGNORECASE,
)
LIST_MARK = r"(?:[-+*] +|\d{1,3}(?:[.)] +|、))"
QUESTION_LABEL = r"(?:Q|Question|问题|问) ?[\d.]{0,9} ?(?:\*\*)?[:：.、] ?(?:\*\*)? *"
LABELLED_QUESTION = re.compile(rf"{LIST_MARK}?(?:\*\*)?{QUESTION_LABEL}(\S.*)")
BOLD_LINE = re.compile(rf"{LIST_MARK}?(?:\*\*|__|<b>|<strong>)(.+?)(?:\*\*|__|</b>|</strong>)[:：?？]?")
SUMMARY = re.compile(
    r"\s*(?:(?:<details[^<>]*>\s*)?<summary[^<>]*>(.+)</summary>|\?\?\?\+? [\w-]+ \"(.+)\""
    r"|(?::{3,}|`{3,})\{dropdown\} (.+)|<Accordion title=\"([^\"]+)\".*)"
)
"""The line that opens a folded block, in HTML, MkDocs, MyST or MDX."""
FAQ = re.compile(r"\bfaqs?\b|q ?& ?a|frequently asked|troubleshoot|known (?:issues|problems)|常见问题|问答|疑难", re.I)
ERROR = re.compile(
    r"\b[\w.]{0,40}(?:Error|Exception)\b ?[:：].{4,}|(?i:\b(?:error|fatal) ?:.{4,}|Check failed.{4,}|No module named.+"
    r"|Segmentation fault(?: \(core dumped\))?|undefined symbol.*)"
)
_PROBLEM = re.compile(
    r"\b(?:fail(?:s|ed)?|crash(?:es)?|cannot|can't|(?:does|is)n't|does not|not (?:found|work\w*)|incompatible|invalid"
    r"|out of memory|hangs?|nan)\b|\w(?:Error|Exception)\b|\berror\b(?! messages)|^[\"“]"
    r"|报错|出错|出现|失败|无法|不能|找不到|崩溃|卡住|错误(?!信息)",
    re.IGNORECASE,
)
_QUESTION = re.compile(r"[?？]\W*$|^(?:why|how)\b|为什么|如何|怎么", re.IGNORECASE)
_HOW = re.compile(r"^how (?:do|to|can)\b|如何|怎样", re.IGNORECASE)
NO_CAUSE = re.compile(
    r"(?:未|没有?)(?:能)?(?:找|查|定位)[出到明]?(?:具体)?原因|原因(?:还|尚|暂)?(?:不明|未知|不清楚|不详)"
    r"|no known cause|cause is (?:still )?(?:unknown|not (?:yet )?known)|unknown cause|(?:never|not) found the cause",
    re.IGNORECASE,
)
FIX_CUE = re.compile(
    r"^\s*(?:1[.)] |(?:please |you (?:can|may|should|need to) )?(?:try|run|install|reinstall|set|use|check|upgrade)\b)"
    r"|\b(?:try to|you (?:can|may|should|need to)|to (?:fix|solve)|workaround|the (?:fix|solution) is)\b"
    r"|应该|改成|改为|解决|建议|请(?!问)|可以(?:尝试|通过|使用)",
    re.IGNORECASE,
)
_OPENS_WITH_REASON = re.compile(r".{0,20}(?:because|caused by|cause\W|原因|因为)", re.IGNORECASE)


class Subject(IntEnum):
    """How surely a title names one entry."""

    TOPIC = 0
    FAILURE = 1
    """It speaks of something going wrong, as a group's title may too."""
    QUESTION = 2
    """It asks, or quotes an error."""


def subject_of(title: str) -> Subject:
    """Tell what a title names."""
    if ERROR.search(title) or is_question(title):
        return Subject.QUESTION
    return Subject.FAILURE if _PROBLEM.search(title) else Subject.TOPIC


def is_question(title: str) -> bool:
    """Tell whether a title asks something."""
    return bool(_QUESTION.search(title))


def is_part(title: str) -> bool:
    """Tell whether a title heads a part of an answer, such as a step, a note or a log."""
    return is_label(title) or bool(_PART.fullmatch(title.rstrip(":： ")))


def is_label(line: str) -> bool:
    """Tell whether a line only labels a part of an entry, such as its answer."""
    return bool(_LABEL.fullmatch(line))


def is_problem(title: str) -> bool:
    """Tell whether a title states one question or failure, as opposed to a topic."""
    return subject_of(title) > Subject.TOPIC


def is_failure(title: str, text: str) -> bool:
    """Tell whether an entry explains something that went wrong, as opposed to how to do something."""
    if ERROR.search(title) or _PROBLEM.search(title) or NO_CAUSE.search(text):
        return True
    return not _HOW.search(title) and bool(_OPENS_WITH_REASON.match(text) or ERROR.search(text))


def labelled_parts(text: str) -> dict[Part, str]:
    """Split text at its labels. Text with no label above it is the answer."""
    parts: dict[Part, list[str]] = {}
    current: Part = "answer"
    for line, is_code in marked_lines(text):
        if not is_code and (label := _LABEL.fullmatch(line)):
            current = next(part for part in _LABELS if label[part])
            line = label["rest"] or ""
        parts.setdefault(current, []).append(line)
    return {part: "\n".join(lines).strip() for part, lines in parts.items()}
