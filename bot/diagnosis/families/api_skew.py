"""Cards for a name that some releases of a library have and the user's does not."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import PureWindowsPath
from typing import Literal

from bot.diagnosis.candidate import Candidate, Change
from bot.diagnosis.families.api_sources import find_source
from bot.diagnosis.families.cards import Translations, finding, lines, pip_install, sentences, shell, text
from bot.diagnosis.families.installed import Installed
from bot.diagnosis.families.lookups import Lookup
from bot.markup import code
from bot.reading.report import Frame
from knowledge.api_history import ApiHistory
from knowledge.conditions import in_range
from knowledge.history.release import after, before, newest
from knowledge.import_names import provider_of

_TVM_FROM_SOURCE = "<0.25"
_NOTES = {
    "torch": "note_torch",
    "torchvision": "note_torch",
    "torchaudio": "note_torch",
    "torchtext": "note_torch",
    "paddlepaddle": "note_paddle",
    "apache-tvm": "note_tvm",
}


@dataclass(frozen=True)
class Skew:
    lookup: Lookup
    history: ApiHistory
    user: Installed
    subject: str
    """What was looked for, spelled as in the table."""
    seen: int
    suspects: int
    """The releases that would print this very error."""
    asker: Frame | None
    is_dynamic: bool = False
    is_doubtful: bool = False
    """Something besides the version could explain the error."""
    replacement: Translations | None = None

    @property
    def position(self) -> int | None:
        return user_position(self.history, self.user, self.seen)


def user_position(history: ApiHistory, user: Installed, seen: int) -> int | None:
    """Find the user's release. Of those that the frames fit, the error rules out any that have the name."""
    if not (fitting := history.among(user.dated)):
        return history.position(user.version) if user.version else None
    lacking = fitting & ~seen or fitting
    is_split = lacking != fitting and seen & ~before(lacking) & ~after(lacking)
    return None if is_split else newest(lacking)


def explain_skew(skew: Skew) -> Iterator[Candidate]:
    having = _positions(skew.seen)
    if (position := skew.position) is not None:
        if later := [one for one in having if one > position]:
            # Nothing is known of releases older than the first one read.
            if later[0] > 0:
                yield _added(skew, later[0], sure=not skew.is_doubtful)
        elif having[-1] < len(skew.history.releases) - 1:
            yield _removed(skew, having[-1], sure=not skew.is_doubtful)
        return
    # Of two guesses, only the likelier counts as the change that explains the error.
    for rank, candidate in enumerate(_without_version(skew, having)):
        yield replace(candidate, changes=()) if rank else candidate


def _without_version(skew: Skew, having: list[int]) -> list[Candidate]:
    """The error shows that the user's release lacks the name. Sure when that can be so for one reason only."""
    history, first, last = skew.history, having[0], having[-1]
    suspects = _positions(skew.suspects & history.around(skew.user.version))
    older = [one for one in suspects if one < first]
    newer = [one for one in suspects if one > last]
    between = [one for one in suspects if first < one < last]
    is_plain = not between and not skew.is_doubtful
    # Few people run the oldest quarter of the releases. A name from the oldest eighth is lost to broken installs.
    age, span = history.minor_versions((2 << first) - 1) - 1, history.minor_versions(history.every)
    is_young = bool(older) and age > span // 4
    is_ancient = age <= span // 8 and skew.lookup.kind not in ("member", "keyword")
    findings = []
    if newer:
        findings.append(_removed(skew, last, is_plain and not is_young and history.is_next(last + 1)))
    if between:
        findings.append(_added(skew, next(one for one in having if one > between[-1]), sure=False))
    elif is_young or (older and not newer and not is_ancient):
        is_telling = is_young or skew.lookup.kind == "attribute"
        findings.append(_added(skew, first, is_plain and is_telling and not newer and history.is_next(first)))
    until, since = (history.minor_versions(sum(1 << position for position in side)) for side in (older, newer))
    return findings[::-1] if until > 2 * since else findings


def _positions(mask: int) -> list[int]:
    return [one for one in range(mask.bit_length()) if mask >> one & 1]


def _added(skew: Skew, first: int, sure: bool) -> Candidate:
    history, name = skew.history, skew.user.distribution
    gone = next((one for one in range(first, len(history.releases)) if not skew.seen >> one & 1), None)
    requirement = f"{name}>={history.releases[first]}" + (f",<{history.first_label(gone)}" if gone else "")
    values = {"name": code(skew.subject), "package": history.distribution, "first": history.first_label(first)}
    between = _package_between(skew.asker)
    earlier = (skew.seen & ((1 << first) - 1)).bit_length()
    return _finding(
        "added",
        first,
        skew,
        sure,
        title=text(
            "added_title" if history.is_next(first) and not earlier else "returned_title",
            **values | {"name": skew.subject},
        ),
        cause=sentences(
            text("returned", **values, last=history.last_label(earlier - 1), gone=history.first_label(earlier))
            if earlier
            else text("added", **values, before=history.last_label(first - 1)),
            _unread(history, first),
            _user_has(skew, "older", sure),
            skew.replacement if earlier else _whose_code(skew, "newer"),
        ),
        fix=lines(
            text("added_upgrade", package=history.distribution),
            _pin(skew, gone - 1) if gone and history.root == "tvm" else pip_install(requirement),
            lines(text("removed_pin", package=name), _pin(skew, earlier - 1)) if earlier else None,
            sentences(
                text("added_downgrade", between=code(between), package=history.distribution) if between else None,
                _note(name),
            ),
        ),
    )


def _removed(skew: Skew, last: int, sure: bool) -> Candidate:
    history, name = skew.history, skew.user.distribution
    gone = history.first_label(last + 1)
    values = {"name": code(skew.subject), "package": history.distribution, "gone": gone}
    note = text("note_keras") if name == "keras" and history.releases[last].startswith("2.") else _note(name)
    if between := _package_between(skew.asker):
        provider = provider_of(between)
        upgrade = provider and provider.package and pip_install("-U", provider.package)
        advice = lines(
            text("removed_upgrade", between=code(between)), upgrade or None, text("removed_pin_between", package=name)
        )
    else:
        advice = sentences(skew.replacement or text("removed_edit", gone=gone), text("removed_pin", package=name))
    return _finding(
        "removed",
        last + 1,
        skew,
        sure,
        title=text("removed_title", **values | {"name": skew.subject}),
        cause=sentences(
            text("removed_dynamic" if skew.is_dynamic else "removed", **values, last=history.last_label(last)),
            _unread(history, last + 1),
            _user_has(skew, "newer", sure),
            _whose_code(skew, "older"),
            skew.replacement if between else None,
        ),
        fix=lines(advice, _pin(skew, last), sentences(text("removed_python"), note)),
    )


def _pin(skew: Skew, last: int) -> Translations:
    history = skew.history
    if history.root == "tvm" and in_range(history.releases[last], _TVM_FROM_SOURCE):
        return shell(f"git clone --recursive -b v{history.releases[last]} https://github.com/apache/tvm")
    bound = f"<{history.first_label(last + 1)}" if history.is_next(last + 1) else f"<={history.releases[last]}"
    return pip_install(skew.user.distribution + bound)


def _finding(
    kind: Literal["added", "removed"],
    position: int,
    skew: Skew,
    sure: bool,
    *,
    title: Translations,
    cause: Translations,
    fix: Translations,
) -> Candidate:
    history = skew.history
    is_version_known = history.around(skew.user.version) != history.every
    source = find_source(history.history, skew.subject, position, is_removal=kind == "removed")
    candidate = finding(
        f"api-{kind}",
        "cause" if sure or not is_version_known else "guide",
        skew.lookup.line,
        title=title,
        cause=cause,
        fix=fix,
        check=text("check_version", distribution=skew.user.distribution),
        missing=None if sure or is_version_known else skew.user.field,
        sources=[source] if source else [],
    )
    return replace(candidate, changes=(Change(history.distribution, kind, history.first_version(position)),))


def _unread(history: ApiHistory, position: int) -> Translations | None:
    return None if history.is_next(position) else text("unread_between")


def _user_has(skew: Skew, direction: str, sure: bool) -> Translations | None:
    if skew.user.version and not skew.user.dated:
        return text("you_have", version=code(skew.user.version, 30))
    return text(f"you_have_{direction}") if sure else None


def _package_between(asker: Frame | None) -> str | None:
    return asker.package if asker else None


def _whose_code(skew: Skew, age: str) -> Translations | None:
    if not skew.asker:
        return None
    written_for = text(f"written_for_{age}", package=skew.history.distribution)
    if skew.asker.package:
        return text("asked_by_package", between=code(skew.asker.package), written_for=written_for)
    place = PureWindowsPath(skew.asker.path).name + (f":{skew.asker.line}" if skew.asker.line else "")
    return text("asked_by_script", place=code(place, 60), written_for=written_for)


def _note(distribution: str) -> Translations | None:
    return text(_NOTES[distribution]) if distribution in _NOTES else None
