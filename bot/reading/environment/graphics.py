"""The GPU, by its full name or as people shorten it."""

import re
from collections import Counter
from collections.abc import Iterator

from bot.reading.environment.clues import Clue, Weight
from bot.reading.environment.ownership import weigh
from bot.reading.environment.text import ScannedText
from knowledge.gpus import find_gpu

_BRAND = r"(?:geforce|quadro|tesla|nvidia|rtx|gtx|gts|gt|nvs|pro)"
_SUFFIX = r"(?:[ -]?(?:ti|super|ada|blackwell)(?![a-z])| ?d(?![a-z])|s(?![a-z])|mx|m(?![a-z])){0,2}"
_MODEL = re.compile(
    rf"(?<![a-z0-9_.])(?=[a-z0-9])(?:\dx)?(?P<name>(?P<brand>(?:{_BRAND}[ _-]?){{1,4}})?"
    rf"(?:(?P<letters>mx ?|g[bhpv]|[abhklmptv])?(?P<number>\d{{1,4}}){_SUFFIX}"
    r"|titan[ -]?(?:xp|x|v|rtx|black|z)|(?:jetson |agx ){1,2}(?:nano|t[xk][12]|xavier|orin|thor)(?: n[ax]\w*)?))"
    r"(?!(?!laptop|x\d\b)[a-z0-9_]|\.\d)"
)
_FULL_NAME = re.compile(r"(?:rtx|gtx|geforce|quadro|nvs) ?[a-z]{0,2}\d{3,4}|tesla [a-z]\d|titan x")
_MOST_PER_NAME = 20
_SERIES_FOLLOWS = re.compile(r" ?(?:系|-?series)")
_SERIES = re.compile(r"(?<![\d.])([1-5]0) ?(?:系|[- ]?series|xx\b)")
_SERIES_EXAMPLE = {"10": "1060", "20": "2060", "30": "3060", "40": "4060", "50": "5060"}
_OTHER_VENDOR = re.compile(r"(?<![a-z0-9])(?:rx ?\d{3,4}(?: ?xtx?)?|mi[1-3]\d\dx?)(?![a-z0-9])")
_NO_GPU = re.compile(
    r"(?:\bno|without(?: an?)?|n't have (?:an?|any)|not have (?:an?|any)) (?:nvidia |dedicated |discrete )?"
    r"(?:gpu|graphics card|(?<=nvidia )card)(?= ?(?:[,.;!)\n]|$)"
    r"| (?:here|at all|on (?:my|this)|in (?:my|this)|and|so|but)\b)"
    r"|(?:没有?|无|不带)(?:独立|英伟达|nvidia ?)?的?(?:显卡|独显|n卡| ?gpu)"
    r"(?! ?(?:版|驱动|加速|占用|使用|利用|可用|信息))"
    r"|只有(?:核显|集显|集成显卡)|cpu[- ]only (?:machine|laptop|server|computer|box|pc)"
    r"|gpu(?: model)?(?: and memory| ?型号)?[ *]{0,3}: ?(?:无|没有|no gpu)(?![\u4e00-\u9fff])"
)
_SAYS_GPU = re.compile(r"gpu|card|graphics|显卡|独显|[张块]|卡|laptop|笔记本|vram|显存")
_LEADS_TO_GPU = re.compile(r"(?:\b(?:my|an?|on|with|\dx)|[用是在的成]) ?$")
_LEADS_TO_NUMBER = re.compile(
    r"(?:line|port|pid|step|steps|epoch|iter\w*|size|batch|error|errno|code|issue|of|than|got|to|rank"
    r"|第|端口|[#=\[\-]|\w:|\d[,x*×/]) ?$"
)
_SETUP_WORD = re.compile(r"cuda|cudnn|ubuntu|win|python")
_UNIT_FOLLOWS = re.compile(
    r" ?(?:[x*×/,] ?\d{2}|[\]%:=]|[kmg]i?b|ms\b"
    r"|bytes|iter|epoch|batch|images|samples|steps|rows|[行个条次年步张轮维])"
)
_LOOKS_LIKE_OUTPUT = re.compile(r"error|warning|file \"|\.(?:py|cc|cpp)\b|[\[\]={}]|\d\d:\d\d|->|\d{5}")
_DEVICE_BEFORE = re.compile(r"(?:name'?: '?|gpu ?\d?:? |(?:型号|显卡): ?|memory[:*\s]{1,5}|\| +\d +)$")


def gpu_facts(text: ScannedText) -> Iterator[Clue]:
    """Yield the clues about the GPU."""
    lower = text.lower
    seen: Counter[str] = Counter()
    for found in _MODEL.finditer(lower):
        name = found["name"]
        seen[name] += 1
        if len(name) < 2 or (name.isdigit() and len(name) < 3) or seen[name] > _MOST_PER_NAME:
            continue
        gpu = find_gpu(name)
        if not gpu and (not _FULL_NAME.search(name) or _SERIES_FOLLOWS.match(lower, found.end())):
            continue
        weight = _weight(text, found)
        if weight and (weight := weigh(text, *found.span(), weight)):
            yield Clue("gpu", gpu.name if gpu else text.original[slice(*found.span("name"))], weight, *found.span())
    if "系" in lower or "series" in lower or "0xx" in lower:
        for found in _SERIES.finditer(lower):
            around = lower[max(0, found.start() - 12) : found.end() + 12]
            example = find_gpu(_SERIES_EXAMPLE[found[1]])
            if example and (_SAYS_GPU.search(around) or "tx" in around) and weigh(text, *found.span()):
                yield Clue("compute_capability", example.capability, Weight.FAINT, *found.span())
    if ("amd" in lower or "radeon" in lower or "rocm" in lower) and (other := _OTHER_VENDOR.search(lower)):
        yield Clue("gpu", f"AMD {other[0].upper()}", Weight.FAINT, *other.span())
    if ("gpu" in lower or "card" in lower or "显" in lower or "cpu" in lower) and (denial := _NO_GPU.search(lower)):
        yield Clue("has_gpu", "false", Weight.MENTIONED, *denial.span())


def _weight(text: ScannedText, found: re.Match[str]) -> Weight | None:
    """A bare "3060" or "T4" needs its surroundings to say that it is a GPU."""
    start, end = found.span()
    before = text.before(start, 20)
    if found["brand"] not in (None, "pro ", "pro") or not found["number"]:
        return Weight.LABELLED if _DEVICE_BEFORE.search(before) else Weight.MENTIONED
    if before.endswith(("\\", "@")) or (before.endswith(("/", "-")) and text.is_letter(start - 2)):
        return None
    name, number = found["name"], found["number"]
    is_said = bool(_SAYS_GPU.search(before[-12:]) or _SAYS_GPU.search(text.lower, end, end + 8))
    line = text.before(start, 30).rpartition("\n")[2] + text.lower[start : end + 20].partition("\n")[0]
    is_prose = not _LOOKS_LIKE_OUTPUT.search(line)
    is_listed = before.rstrip().endswith((",", "、", "+", "/")) and bool(_SETUP_WORD.search(line))
    if found["letters"]:
        if "thinkpad" in before:
            return None
        is_capital = text.original[found.start("letters")].isupper()
        is_distinct = len(number) >= 3 and (is_said or is_prose)
        is_likely = is_prose and (is_said or (is_capital and (is_listed or bool(_LEADS_TO_GPU.search(before)))))
        return Weight.MENTIONED if is_distinct or (is_likely and "|" not in line) else None
    if name.endswith(("ti", "super", "mx")):
        return Weight.MENTIONED
    if _LEADS_TO_NUMBER.search(before) and not (is_listed or _DEVICE_BEFORE.search(before)):
        return None
    if _UNIT_FOLLOWS.match(text.lower, end):
        return None
    # 1080 is also a picture's height, and 960 is just a number.
    is_distinct = len(number) == 4 and number[:2] in ("16", "20", "30", "40", "50") and number[2] != "0"
    is_introduced = len(number) == 4 and number[2] != "0" and bool(_LEADS_TO_GPU.search(before))
    if (is_prose and (is_said or is_distinct or is_introduced)) or (is_distinct and (is_said or is_listed)):
        return Weight.MENTIONED
    return None
