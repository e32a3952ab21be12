"""A keyword or member that dates the code, although the class or function in the error is not the library's own."""

from collections.abc import Iterator

from bot.diagnosis.candidate import Candidate
from bot.diagnosis.families.api_calls import is_shown
from bot.diagnosis.families.api_skew import user_position
from bot.diagnosis.families.cards import Translations, finding, lines, pip_install, sentences, text
from bot.diagnosis.families.installed import Installed, installed
from bot.diagnosis.families.lookups import Lookup
from bot.markup import code
from bot.reading.report import Report
from knowledge.api_history import ApiHistory, histories_with, history_of, roots_with
from knowledge.history.catalog import Catalog
from knowledge.history.release import newest, oldest

# A shorter name may be the project's own, unless the report shows the library.
_TELLING_LENGTH = 12
# Projects subclass and copy from these, so their names turn up in reports that never mention them.
_BUILT_UPON = ("transformers", "diffusers", "peft", "pytorch_lightning", "timm")


def explain_rare_name(lookup: Lookup, report: Report, histories: Catalog) -> Iterator[Candidate]:
    """Name the library that brought in or dropped the missing name, and the release on the other side of that."""
    if report.situation.shows("not-about-versions"):
        return
    # A library's own class has its history read in full, and that found nothing.
    if lookup.kind == "member" and roots_with(lookup.owner, histories):
        return
    having = histories_with(lookup.kind, lookup.name, histories)
    shown = [root for root in having if is_shown(root, report)]
    # Frames that never enter the library are the project's own business.
    is_telling = len(lookup.name) >= _TELLING_LENGTH and not lookup.frames and report.framework in (None, "pytorch")
    unshown = [root for root in having if is_telling and root in _BUILT_UPON]
    root = max(shown or unshown, key=lambda root: having[root].bit_count(), default="")
    if not root or not (history := history_of(root, histories)) or having[root] == history.every:
        return
    user = installed(history.distribution, report)
    if advice := _advice(lookup, history, user, having[root]):
        cause, fix = advice
        has = text("you_have", version=code(user.version, 30)) if user.version and not user.dated else None
        title = text("rare_title", package=history.distribution)
        yield finding(
            "api-dated-name",
            "guide",
            lookup.line,
            title=title,
            cause=sentences(cause, has),
            fix=fix,
            confirmed="inferred",
        )


def _advice(
    lookup: Lookup, history: ApiHistory, user: Installed, seen: int
) -> tuple[Translations, Translations] | None:
    first, last, position = oldest(seen), newest(seen), user_position(history, user, seen)
    names = {"name": code(lookup.name), "package": history.distribution}
    came = text("rare_came", **names, first=history.first_label(first)) if first else None
    if came and position is not None and position < first:
        return came, lines(text("added_upgrade", **names), _at_least(history, user, first))
    if last < len(history.releases) - 1 and (position is None or position > last):
        went = text("rare_went", **names, last=history.last_label(last))
        return went, lines(text("rare_downgrade", **names), _below(history, user, last + 1))
    # Few people run the oldest releases, and little code is older still.
    if not came or history.minor_versions((1 << first) - 1) <= history.minor_versions(history.every) // 8:
        return None
    older = lines(text("rare_older_code", **names), _below(history, user, first))
    asker = lookup.asker()
    if asker and asker.package == history.root:
        return came, older
    if position is not None:
        return None if asker else (came, older)
    upgrade = lines(text("rare_check", **names, first=history.first_label(first)), _at_least(history, user, first))
    return came, upgrade if asker else lines(upgrade, sentences(text("rare_otherwise"), older))


def _at_least(history: ApiHistory, user: Installed, position: int) -> Translations:
    return pip_install(f"{user.distribution}>={history.releases[position]}")


def _below(history: ApiHistory, user: Installed, position: int) -> Translations:
    if history.is_next(position):
        return pip_install(f"{user.distribution}<{history.first_label(position)}")
    return pip_install(f"{user.distribution}<={history.releases[position - 1]}")
