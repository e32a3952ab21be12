"""Two packages that have to match, in versions that do not."""

import re
from collections.abc import Iterator

from bot.diagnosis.candidate import Candidate
from bot.diagnosis.families.cards import finding, lines, pip_install, text
from bot.diagnosis.families.installed import installed
from bot.markup import code
from bot.reading.report import ErrorLine, Report
from knowledge.conditions import in_range
from knowledge.package_pairs import Pair, pairs

_MISMATCH = re.compile(
    r"undefined symbol|symbol not found|operator \S+ does not exist|no such operator|custom C\+\+ ops|WinError 127"
    r"|procedure (?:could not be found|entry point)|is used but incompatible|cannot import name|no module named"
    r"|module \S+ has no attribute|AnalysisConfig' object has no attribute",
    re.IGNORECASE,
)


def explain_pair(report: Report) -> Iterator[Candidate]:
    """Explain an error inside a package that does not match its partner. Stated versions alone may be stale."""
    root = report.root
    if not root or not report.environment.packages:
        return
    for pair in pairs():
        own, other = installed(pair.package, report), installed(pair.needs, report)
        needed = pair.needed_by(own.version) if own.version else None
        if not (own.version and other.version and needed) or in_range(other.version, needed) is not False:
            continue
        if not _lies_in(pair, root):
            continue
        values = {"package": pair.package, "needs": pair.needs}
        matching = pair.made_for(other.version)
        yield finding(
            "packages-do-not-match",
            "cause" if _MISMATCH.search(root.text) and _concerns(pair, root.text) else "guide",
            root.text,
            title=text("pair_title", **values),
            cause=text("pair", **values, own=code(own.version, 30), other=code(other.version, 30), needed=needed),
            fix=lines(
                text("pair_keep", **values) if matching else None,
                pip_install(own.distribution + matching) if matching else None,
                text("pair_or_change" if matching else "pair_change", **values),
                pip_install(other.distribution + needed),
                text("pair_same_index") if pair.needs == "torch" else None,
            ),
            check=text("check_version", distribution=f"{own.distribution} {other.distribution}"),
            sources=[pair.source],
        )
        return


def _lies_in(pair: Pair, root: ErrorLine) -> bool:
    if any(frame.package in pair.modules for frame in root.frames):
        return bool(_MISMATCH.search(root.text)) or any(frame.function == "<module>" for frame in root.frames[-1:])
    return bool(_MISMATCH.search(root.text)) and any(module in root.text.lower() for module in pair.modules)


def _concerns(pair: Pair, error: str) -> bool:
    """An unrelated missing dependency shows in the same frames, and a name that is simply gone has its own answer."""
    lowered = error.lower()
    if re.search("cannot import name|no module named|has no attribute", lowered):
        return pair.needs.replace("paddlepaddle", "paddle") in lowered and pair.package not in lowered
    return True
