"""An error whose own message says what to install or to pass."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from packaging.requirements import InvalidRequirement, Requirement

from bot.diagnosis.candidate import Candidate
from bot.diagnosis.families.cards import finding, lines, pip_install, text
from bot.markup import code
from bot.reading.report import ErrorLine, Report
from knowledge.import_names import Provider, provider_named
from knowledge.writeup import Kind

_MOST_PACKAGES = 5
_NAME = r"[A-Za-z][\w.-]{0,60}(?<![.-])"
_BOUND = r"(?:[<>=!~]=|[<>]) ?\d[\w.*]{0,20}(?<!\.)"
_REQUIREMENT = rf"{_NAME}(?:\[[\w,-]{{1,40}}\])?(?: ?{_BOUND}(?:, ?{_BOUND}){{0,3}})?"
_QUOTE = r"[`'\"]?"
_COMMAND = re.compile(
    r"(?:^|[`'\"(!$:.,-]|\b(?:[Rr]un|running|[Tt]ry|with|via|using|[Uu]se|by|[Pp]lease|do|-m)) *"
    r"pip3? install ((?:(?!\. |, |`|\n).){1,300})",
    re.ASCII | re.MULTILINE,
)
_ARGUMENT = re.compile(rf"{_QUOTE}({_REQUIREMENT}){_QUOTE}[.,)]?", re.ASCII)
_END_OF_COMMAND = frozenset({"to", "or", "and", "for", "in", "if", "first", "then", "before", "with", "on", "of"})
_ALSO_PROGRAMS = ("git", "graphviz", "wget")
_PLAIN_OPTIONS = ("-U", "--upgrade", "-q")
_IN_WORDS = re.compile(
    rf"\b(?:install|requires?|needs?) (?:the )?{_QUOTE}({_REQUIREMENT})"
    rf"|({_REQUIREMENT}){_QUOTE} (?:package |library |module )?(?:is (?:required|not installed)|must be installed)",
    re.IGNORECASE | re.ASCII,
)
_ABOUT_INSTALLING = re.compile(r"\binstall|\b(?:package|library)\b|[<>]= ?\d", re.IGNORECASE)
_INSTALL_FAILED = re.compile(r"(?:n't|not|(?:failed|unable) to) install\b|non-zero exit|Command:", re.IGNORECASE)
_SETTING = re.compile(
    r"\b(?:pass|set|use|specify|add|provide|with)(?:s?ing|ting)? (?:the |an? )?"
    r"(?:(?:argument|option|flag|parameter|environment variable|env var) )?"
    rf"{_QUOTE}(?P<setting>--[a-z][\w-]{{2,40}}|[A-Za-z_][\w.]{{2,60}} ?= ?"
    rf"(?:'[\w.:-]{{1,30}}'|\"[\w.:-]{{1,30}}\"|[\w:-]{{1,30}}(?:\.\w+)?))",
    re.IGNORECASE | re.ASCII,
)
_CLASH = re.compile(
    rf"\b(?:not compatible|incompatible|(?:cannot|can't|can not) be (?:used|combined)|not supported) (?:with|when) "
    rf"(?:the )?{_QUOTE}(?P<setting>[a-z][a-z0-9_]{{2,40}}){_QUOTE}"
    r"(?: (?:is )?set to True|=True| (?:argument|option)\b)",
    re.ASCII,
)
_UNMET = re.compile(
    rf"VersionConflict: .{{0,400}}?Requirement\.parse\('({_REQUIREMENT})'|DistributionNotFound: The '({_REQUIREMENT})'",
    re.ASCII,
)
_RECOMMENDS = re.compile(
    r"(?:^|[.;:!,] )(?:(?:please|either|try|consider|or) )*$"
    r"|\b(?:please|should|must|need to|have to|can|try|consider|sure to|sure you|forget to|by|requires) (?:\w+ )?$",
    re.IGNORECASE,
)
_CONDITIONAL = re.compile(
    r"\bif\b|\balternatively\b|\botherwise\b|debug|silence|suppress|stack ?trace|traceback", re.IGNORECASE
)
_LOWERS_A_GUARD = re.compile(r"trust|unsafe|insecure|danger|pickle|weights_only|safe_mode|verify|ssl", re.IGNORECASE)
_USERS_WORDS = re.compile(r"\b(?:I|I've|I'm)\b|[\u4e00-\u9fff]")
_SENTENCE_START = re.compile(r"(?<=[.!?]) |\n")


class Wanted(NamedTuple):
    requirement: Requirement
    provider: Provider | None


def explain_own_advice(report: Report) -> Iterator[Candidate]:
    """Lead with what the root error's message asks for. A command is made from our tables, and never copied."""
    if report.root and (unmet := _unmet_requirements(report.root, report.errors)):
        yield _install(report.root, unmet)
        return
    if not (error := _advising_error(report)):
        return
    message = _USERS_WORDS.split(f"{error.text}\n{error.detail}", maxsplit=1)[0]
    if _INSTALL_FAILED.search(message):
        return
    if wanted := _wanted_packages(message):
        yield _install(error, wanted)
    elif setting := _wanted_setting(message):
        warning = text("option_unsafe") if _LOWERS_A_GUARD.search(setting) else None
        fix = lines(text("option_fix", setting=code(setting)), warning)
        title, cause = text("option_title"), text("option")
        yield finding("message-names-option", "guide", error.text, title=title, cause=cause, fix=fix)
    elif (clash := _CLASH.search(message)) and not _LOWERS_A_GUARD.search(clash["setting"]):
        title, cause = text("option_title"), text("option")
        fix = text("option_off", setting=code(clash["setting"]), off=code(f"{clash['setting']}=False"))
        yield finding("message-names-option", "guide", error.text, title=title, cause=cause, fix=fix)


def _unmet_requirements(root: ErrorLine, errors: Sequence[ErrorLine]) -> list[Wanted]:
    """Read what pkg_resources found missing or in another version. It may print one error for each."""
    if not _UNMET.search(root.text):
        return []
    found = filter(None, (_UNMET.search(error.text) for error in errors))
    return [wanted for unmet in found if (wanted := _wanted(unmet[1] or unmet[2]))][:_MOST_PACKAGES]


def _advising_error(report: Report) -> ErrorLine | None:
    root = report.root
    if not root or root.is_wrapper or root.lacks_class or not root.kind.endswith(("Error", "Exception")):
        return None
    # A library catches a failed import, and raises its own error with the name of the package or extra.
    later = (error for error in report.errors if error.offset > root.offset and not error.is_warning)
    return next(later, root) if root.is_chained and root.kind == "ModuleNotFoundError" else root


def _sentence_before(found: re.Match[str]) -> str:
    return _SENTENCE_START.split(found.string[: found.start()])[-1]


def _wanted_packages(message: str) -> list[Wanted]:
    command = _COMMAND.search(message)
    in_words = [
        wanted
        for found in _IN_WORDS.finditer(message)
        if _ABOUT_INSTALLING.search(message)
        and not _CONDITIONAL.search(_sentence_before(found))
        and (wanted := _wanted(found[1] or found[2]))
        and wanted.provider
        and not wanted.provider.is_also_local
        and wanted.provider.module not in _ALSO_PROGRAMS
    ]
    # The sentence often has the version that the command beside it leaves out.
    if bounded := [wanted for wanted in in_words if wanted.requirement.specifier]:
        return bounded[:1]
    if command and not _CONDITIONAL.search(_sentence_before(command)):
        return _arguments(command[1]) or in_words[:1]
    return in_words[:1]


def _arguments(command: str) -> list[Wanted]:
    """Read names up to the first thing that is not one, such as an address, another index or a shell operator."""
    found = []
    for word in (word for word in command.split() if word not in _PLAIN_OPTIONS):
        argument = _ARGUMENT.fullmatch(word)
        if word in _END_OF_COMMAND or not argument or not (wanted := _wanted(argument[1])):
            break
        found.append(wanted)
    return found[:_MOST_PACKAGES]


def _wanted(spelled: str) -> Wanted | None:
    try:
        requirement = Requirement(spelled)
    except InvalidRequirement:
        return None
    return Wanted(requirement, provider_named(requirement.name))


def _install(error: ErrorLine, wanted: list[Wanted]) -> Candidate:
    known = [(requirement, provider) for requirement, provider in wanted if provider]
    unknown = [requirement.name for requirement, provider in wanted if not provider]
    arguments = [
        provider.package + str(requirement).removeprefix(requirement.name)
        for requirement, provider in known
        if provider.package
    ]
    fix = lines(
        *((text("absent_install"), pip_install(*arguments)) if arguments else ()),
        *(text("asked_note", module=provider.module, note=provider.note) for _, provider in known if provider.note),
        text("asked_unknown", names=", ".join(map(code, unknown))) if unknown else None,
        text("asked_restart"),
    )
    cause = text("asked", names=", ".join(code(str(requirement)) for requirement, _ in wanted))
    kind: Kind = "cause" if known else "guide"
    candidate = finding("message-names-package", kind, error.text, title=text("asked_title"), cause=cause, fix=fix)
    return replace(candidate, replaces=frozenset({"module-not-installed", "module-not-found"}))


def _wanted_setting(message: str) -> str | None:
    for found in _SETTING.finditer(message.partition(": ")[2]):
        before = _sentence_before(found)
        after = _SENTENCE_START.split(found.string[found.end() :])[0]
        if _RECOMMENDS.search(before) and not _CONDITIONAL.search(f"{before} {found[0]} {after}"):
            return found["setting"]
    return None
