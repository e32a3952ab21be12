"""A problem that, in the user's own words, began with a new release of a library."""

import re
from collections.abc import Iterator
from dataclasses import replace

from packaging.version import Version

from bot.diagnosis.candidate import Candidate, Strength
from bot.diagnosis.families.cards import finding, lines, pip_install, text
from bot.diagnosis.families.installed import installed
from bot.reading.report import Report
from knowledge.import_names import Provider, provider_named

_REACH = 1500
_NUMBER = r"\d{1,4}(?:\.\d{1,4}){1,2}"
_NAME = r"(?<![\w.-])(?P<name>[a-z][a-z0-9_.-]{1,40}?)"
_VERSIONS = rf"(?![a-z_-]|\.[a-z])(?: ?(?:from|从) ?v?(?P<old>{_NUMBER}))?(?: ?(?:to|==|到|至)? ?v?(?P<new>{_NUMBER}))?"
_FORMS = tuple(
    re.compile(form, re.IGNORECASE | re.ASCII)
    for form in (
        rf"\b(?:after|since) (?:i |we )?(?:have |had )?up(?:grad|dat)(?:ing|ed) (?:my |the |to )?{_NAME}{_VERSIONS}",
        rf"\b(?:after|since) the (?:latest |last |recent )?{_NAME}{_VERSIONS} up(?:grade|date)",
        rf"\bup(?:grad|dat)ed (?:my |to )?{_NAME}{_VERSIONS},? (?:and )?(?:now|since then)\b",
        rf"(?:升级|更新)(?:了|到|至)? ?{_NAME}{_VERSIONS} ?(?:版本)?[之以]?后",
        rf"{_NAME} ?(?:从 ?v?(?P<old>{_NUMBER}) ?)?(?:升级|更新)[到至]? ?v?(?P<new>{_NUMBER})? ?"
        r"(?:最新)?(?:版本?)?[之以]?后",
        rf"\b(?:work(?:s|ed)|(?:is|was) fine)(?: \w+)? (?:in|on|with) {_NAME}[ =]{{1,2}}v?(?P<old>{_NUMBER}),? but\b",
        rf"\b(?:work(?:s|ed)|fine)(?: \w+)? (?:in|on|with) (?:an? )?(?:earlier|older|previous) {_NAME}{_VERSIONS}",
        rf"\b(?:broke|broken|regression|stopped working|no longer works) (?:in|on|with|since) {_NAME}{_VERSIONS}",
    )
)
# People also upgrade to cure a problem that they had before.
_AS_A_REMEDY = re.compile(
    r"\b(?:still|even|persists?|same (?:error|problem|issue))\b|还是|仍|依然|依旧|也不行|也没用", re.I
)


def explain_upgrade(report: Report) -> Iterator[Candidate]:
    """Advise going back to the release that worked, which settles whether the new one is at fault."""
    words = report.prose[:_REACH]
    for found in filter(None, (form.search(words) for form in _FORMS)):
        provider = provider_named("torch" if found["name"].lower() == "pytorch" else found["name"])
        if provider and provider.is_ml and provider.package and not _AS_A_REMEDY.search(words):
            yield replace(_go_back(provider, found, report), strength=Strength.TOLD)
            return


def _go_back(provider: Provider, found: re.Match[str], report: Report) -> Candidate:
    package = installed(provider.package, report).distribution
    old, new = (found.groupdict().get(side) for side in ("old", "new"))
    if old and not (new and Version(new) <= Version(old)):
        step = lines(
            text("upgrade_back", package=package),
            pip_install(f"{package}=={old}" if old.count(".") == 2 else f"{package}=={old}.*"),
        )
    elif new:
        step = lines(text("upgrade_back", package=package), pip_install(f"{package}<{new}"))
    else:
        step = text("upgrade_find", package=package)
    return finding(
        "began-with-upgrade",
        "guide",
        "",
        title=text("upgrade_title", package=package),
        cause=text("upgrade", package=package),
        fix=lines(step, text("upgrade_then", package=package)),
        confirmed="inferred",
        last_resort=True,
    )
