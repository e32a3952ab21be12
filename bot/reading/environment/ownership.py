"""Tells the user's own setup from one that is only talked about: required, recommended, former or somebody else's."""

import re

from bot.reading.environment.clues import Weight
from bot.reading.environment.text import ScannedText

_REACH = 60
_CLAUSE_START = re.compile(
    r"[\n,;!?。|]|\. |\b(?:but|while|whereas|however|now|i have|i am|i'm|i use|mine|you have|found|got|run in)\b"
    r"|但|可是|不过|而|现在|目前|我(?:用|装|的|是|这)|本机"
)
_CLAUSE_END = re.compile(r"[\n,;!?。|(]|\. |\b(?:but|while|whereas|however|and|until)\b|但|可是|不过|而")
_REQUIRED = (
    r"requires?|required|requiring|requirement(?! already)s?|needs?(?! help| some| advice)|depends on|expect(?:s|ed)"
    r"|recommend\w*|supports|supported|only support|compatible with|at least|minimum|up to"
    r"|(?:newer|older|later|earlier) than"
)
_SOMEBODY_ELSES = (
    r"(?:tutorial|readme|guide|docs?|paper|repo|author|blog|video|course) (?:uses?|used|says?|said|is|was|wants|has)"
    r"|(?:written|made|meant|designed|tested|developed|released) (?:for|on|with|in)|(?:was|is) (?:compiled|built) with"
    r"|(?:compiled|built) (?:using|against)|used to compile|friend|colleague|(?:an)?other (?:machine|computer|server)"
)
_AT_ANOTHER_TIME = (
    r"(?:removed|deprecated|added|introduced|fixed|dropped) (?:in|since|from)|will \w+|changed(?! to| from)|as of"
    r"|starting (?:with|from|in)|prior to|worked|used to|previously"
)
_PROPOSED = r"should i|can i (?:use|install)|do i|please (?:install|use|up\w+)|consider|instead of|rather than"
_NOT_INSTALLED = (
    r"uninstall\w*|existing installation|collecting|downloading|using cached|distribution found for|cannot install"
    r"|not|no|without"
)
_IN_CHINESE = (
    "要求|需要|依赖|教程|文档|作者|官网|官方说|建议|推荐|(?<!不)支持|至少|之前|以前|原来|原先"
    "|同学|同事|朋友|别人|另一台|卸载|要不要|不是|没装|没有"
)
_NOT_THEIRS_BEFORE = re.compile(
    rf"\b(?:{_REQUIRED}|{_SOMEBODY_ELSES}|{_AT_ANOTHER_TIME}|{_PROPOSED}|{_NOT_INSTALLED})\b[^:]{{0,30}}:? ?$"
    rf"|(?:{_IN_CHINESE})[^:]{{0,16}}$"
)
_NEGATION = re.compile(r"(?:not|no|without|没装|没有|不是)")
_NOT_THEIRS_AFTER = re.compile(
    r"\S{0,80}\.whl is not|, we changed"
    r"| ?(?:\+(?![\w ])|or (?:later|newer|higher|above|greater|lower|older|earlier)"
    r"|and (?:later|above|up|newer)\b"
    r"|(?:is|are) (?:required|needed|recommended)|depends on|only\b|[及或]?以[上下]|或更|才(?:能|支持|行))"
)
# With nothing else in the message, the proposed versions are the ones that it is about.
_ONLY_ASKS_IF_THEY_FIT = re.compile(r"\W{0,3}(?:hi\W{1,3})?can i (?:use|install) [^,;?\n]{1,80}\??\s{0,3}")
_WORKED_ONCE = re.compile(r"\b(?:worked|was (?:fine|ok)|on another)\b|好好的|就好了|就正常|就没")
_WORKS = re.compile(
    r"\b(?:works|(?<!not )fine(?![- ]?tun)|no (?:problem|issue)s?)\b|(?<![不法能])正常|没问题|没有问题|没事"
)
# Where a model came from is often another machine, and sometimes this one.
_ELSEWHERE_BEFORE = re.compile(
    r"(?<!not )\b(?:works|fine|ok|well|trained|saved|exported|converted) (?:on|with|in|under|from|using)\b"
    r"(?:(?! and )[^:]){0,24}$|\bsince $"
)
_ELSEWHERE_AFTER = re.compile(r" ?[上下里]?(?:训练|保存|导出)好?的")


def weigh(text: ScannedText, start: int, end: int, weight: Weight = Weight.MENTIONED) -> Weight | None:
    """Weigh how surely the words at start:end describe the failing setup. Return None when they do not."""
    if _NOT_THEIRS_AFTER.match(text.lower, end):
        return None
    before = _CLAUSE_START.split(text.before(start, _REACH))[-1]
    if _is_disowned(before) and not _ONLY_ASKS_IF_THEY_FIT.fullmatch(text.lower):
        return None
    after = _CLAUSE_END.split(text.lower[end : end + 30], maxsplit=1)[0]
    if weight >= Weight.LABELLED:
        return weight
    if _WORKED_ONCE.search(after):
        return None
    is_doubtful = _WORKS.search(after) or _ELSEWHERE_BEFORE.search(before) or _ELSEWHERE_AFTER.match(after)
    return Weight.FAINT if is_doubtful else weight


def is_said_to_work(text: ScannedText, end: int) -> bool:
    """Tell whether the words after `end` say that this setup works."""
    after = _CLAUSE_END.split(text.lower[end : end + 40], maxsplit=1)[0]
    return bool(_WORKS.search(after) or _WORKED_ONCE.search(after))


def _is_disowned(before: str) -> bool:
    found = _NOT_THEIRS_BEFORE.search(before)
    while found:
        # "Not Windows" denies it, and "does not work on Windows" does not.
        negation = _NEGATION.match(found[0])
        if not negation or found[0][negation.end() :].strip() in ("", "a", "an", "on", "using", "装", "安装"):
            return True
        found = _NOT_THEIRS_BEFORE.search(before, found.start() + 1)
    return False
