"""The few lines of a question that are worth encoding."""

import re

from bot.reading.report import Report

GIST_CHARACTERS = 500
_TITLE_CHARACTERS = 200
_ERROR_CHARACTERS = 160
_LINES_READ = 60
_URL = re.compile(r"https?://\S+")
_GREETING = re.compile(
    r"(?i)^(?:(?:hi+|hello|hey|dear|greetings|good (?:morning|afternoon|evening|day))\b[^,.!:\n]{0,30}(?:[,.!:]+|$)"
    r"|(?:大家好|你好|您好|各位大佬|大佬们)[，,！!。]*)\s*"
)
_SIGN_OFF = re.compile(r"(?i)^(?:(?:many )?thanks?|best|(?:kind |best )?regards|cheers|sincerely|谢谢|感谢).{0,50}$")
# An issue template's headings and checkboxes, and its fields that hold only a name or a number.
_TEMPLATE = re.compile(
    r"(?i)^(?:#+ |[-*] \[[ x]\]|_no response_|\*\*[^*]{1,60}\*\*:?$|[^:：]{1,30}[:：]\s*+(?:[!-~]++\s*+){0,4}$)"
)
_FIELD_LABEL = re.compile(r"(?i)^(?:expected|actual|current) (?:behaviou?r|results?):\s*")


def title_line(report: Report) -> str:
    """Return the first line if it is in the asker's own words, as a forum post's title is."""
    first = report.text.lstrip().partition("\n")[0].strip()
    is_pasted = first.startswith(("Traceback (", "```", "File ")) or len(first) > _TITLE_CHARACTERS
    return "" if is_pasted else first


def gist(report: Report, limit: int = GIST_CHARACTERS) -> str:
    """Return the title, the deciding error line and the asker's own sentences, without greetings and template."""
    title = title_line(report)
    parts = [title]
    if report.root and not report.root.is_wrapper and report.root.text[:40] not in title:
        parts.append(report.root.text[:_ERROR_CHARACTERS])
    for line in report.prose.split("\n", _LINES_READ)[:_LINES_READ]:
        if line in title:
            continue
        words = _FIELD_LABEL.sub("", _GREETING.sub("", _URL.sub("", line[:limit]))).strip()
        if not _SIGN_OFF.match(words) and not _TEMPLATE.match(words):
            parts.append(words)
    return "\n".join(filter(None, parts))[:limit] or report.text[-limit:]
