"""The framework, versions and systems to which a lesson is limited: as a moderator gives them, and as conditions."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from packaging.utils import canonicalize_name
from packaging.version import Version

from bot.conversation.problems import Rejected
from bot.locales import say
from bot.markup import shorten
from knowledge.conditions import CHOICES
from knowledge.frameworks import Framework
from knowledge.writeup import ANY_FRAMEWORK, Language

Frameworks = Mapping[str, Framework]
SYSTEMS = {"windows": "Windows", "linux": "Linux", "macos": "macOS"}
TOOLS = {"python": "Python", "cuda": "CUDA", "cudnn": "cuDNN"}
_OWN_VERSION = "framework_version"
_NUMBER = r"[0-9]{1,6}(?:\.[0-9]{1,6}){0,2}"
_RANGE = re.compile(rf"(?:>=({_NUMBER}))?,?(?:(<=?)({_NUMBER}))?")
_NAMED = re.compile(
    r"(?s)(?:(?P<package>(?!(?:up|until|from|to)\b|v\d)[a-z][a-z0-9._-]*)(?:\s+|(?=[<>])))?(?P<versions>.*)"
)
_TYPED_RANGES = [
    re.compile(pattern.format(first=f"(?P<first>{_NUMBER})", last=f"(?P<last>{_NUMBER})"))
    for pattern in (
        r"(?:from)?{first}(?:to|[-–~至到]){last}",
        r"(?:from(?=\d)|(?=.*\D$)){first}(?:\+|-|andlater|及?以上)?(?P<last>)",
        r"(?P<first>)(?:upto|until|to|<=|-|(?=.*\D$)){last}(?:andearlier|及?以下)?",
        r"(?={last}){first}",
    )
]
_PACKAGE = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,60}")


@dataclass(frozen=True)
class Limits:
    framework: str = ANY_FRAMEWORK
    """Ids, joined by commas. So is `os`."""
    package: str = ""
    """What the versions are of. Empty for the framework itself."""
    first: str = ""
    last: str = ""
    """Both are included, and 2.3 includes every 2.3.x."""
    os: str = ""


def read(fields: Mapping[str, Any]) -> Limits:
    """The limits in a writeup's front matter. Of several ranges, the first with two plain ends is given."""
    applies = _applies(fields)
    ranges = {"" if name == _OWN_VERSION else name: applies.get(name) for name in (_OWN_VERSION, *TOOLS)}
    ranges |= applies.get("packages", {})
    package, ends = next(((name, ends) for name, text in ranges.items() if (ends := _ends(text))), ("", ("", "")))
    framework = _joined(fields.get("frameworks")) or ANY_FRAMEWORK
    return Limits(framework, str(package), *ends, _joined(applies.get("os")))


def _applies(fields: Mapping[str, Any]) -> dict[str, Any]:
    applies = fields.get("applies") or {}
    if not isinstance(applies, dict) or not isinstance(applies.get("packages", {}), dict):
        raise Rejected("teaching.broken")
    return applies | {"packages": dict(applies.get("packages", {}))}


def _joined(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, list) else str(value or "")


def _ends(versions: object) -> tuple[str, str] | None:
    found = _RANGE.fullmatch(versions.replace(" ", "")) if isinstance(versions, str) else None
    if not found or not (found[1] or found[3]):
        return None
    parts = [int(part) for part in found[3].split(".")] if found[3] else []
    if found[2] == "<=":
        parts = [*parts, 0, 0][:3]
    elif parts:
        while parts and not parts[-1]:
            parts.pop()
        if not parts:
            return None
        parts[-1] -= 1
    return found[1] or "", ".".join(map(str, parts))


def _upper_bound(last: str) -> str:
    *leading, final = last.split(".")
    return f"<={last}" if len(leading) == 2 else "<" + ".".join([*leading, str(int(final) + 1)])


def framework_named(name: str, frameworks: Frameworks) -> str | None:
    """The id of the framework that people call this, or that pip does."""
    for framework in frameworks.values():
        names = (framework.id, framework.name, *framework.aliases, *framework.distributions)
        if name.strip().lower() in map(str.lower, names):
            return framework.id
    return None


def checked(limits: Limits, frameworks: Frameworks) -> Limits:
    """The limits in their one spelling. Raises Rejected, naming what is mistyped."""
    ids = [_framework_id(name, frameworks) for name in _names(limits.framework)] or [ANY_FRAMEWORK]
    systems = [name for name in _names(limits.os) if name != ANY_FRAMEWORK]
    if unknown := [name for name in systems if name not in CHOICES["os"]]:
        raise Rejected("teaching.unknown_os", name=shorten(unknown[0], 40))
    first, last = (end.strip().lower().removeprefix("v").removesuffix(".x").removesuffix(".*") for end in _both(limits))
    if mistyped := [end for end in (first, last) if end and not re.fullmatch(_NUMBER, end)]:
        raise Rejected("teaching.bad_version", version=shorten(mistyped[0], 40))
    if first and last and Version(first) > Version(f"{last}.999999"):
        raise Rejected("teaching.versions_reversed", first=first, last=last)
    package = limits.package.strip().lower() if first or last else ""
    if package and not _PACKAGE.fullmatch(package):
        raise Rejected("teaching.bad_package", name=shorten(package, 40))
    named = framework_named(package, frameworks)
    if named and ids in ([named], [ANY_FRAMEWORK]):
        ids, package = [named], ""
    elif named:
        package = frameworks[named].version_field.removeprefix("packages.")
    if (first or last) and not package and (len(ids) > 1 or ANY_FRAMEWORK in ids):
        raise Rejected("teaching.versions_of_what")
    return Limits(",".join(ids), canonicalize_name(package), first, last, ",".join(systems))


def _both(limits: Limits) -> tuple[str, str]:
    return limits.first, limits.last


def _names(text: str) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, re.split("[,，、]", text.lower())))))


def _framework_id(name: str, frameworks: Frameworks) -> str:
    if found := ANY_FRAMEWORK if name == ANY_FRAMEWORK else framework_named(name, frameworks):
        return found
    raise Rejected("teaching.unknown_framework", name=shorten(name, 40), names=shorten(", ".join(frameworks), 300))


def as_fields(limits: Limits, fields: Mapping[str, Any]) -> dict[str, Any]:
    """The `frameworks` and `applies` for checked limits. Conditions that `read` does not give are kept."""
    applies, before = _applies(fields), read(fields)

    def place(package: str) -> tuple[dict[str, Any], str]:
        return (applies, package or _OWN_VERSION) if package in ("", *TOOLS) else (applies["packages"], package)

    if any(_both(before)):
        mapping, name = place(before.package)
        mapping.pop(name, None)
    if any(_both(limits)):
        mapping, name = place(limits.package)
        bounds = (limits.first and f">={limits.first}", limits.last and _upper_bound(limits.last))
        mapping[name] = ",".join(filter(None, bounds))
    applies["os"] = _names(limits.os)
    return {"frameworks": _names(limits.framework), "applies": {name: rule for name, rule in applies.items() if rule}}


def framework_names(limits: Limits, frameworks: Frameworks) -> str:
    """The frameworks as people write them."""
    return " / ".join(frameworks[id_].name if id_ in frameworks else id_ for id_ in _names(limits.framework))


def describe(limits: Limits, frameworks: Frameworks, language: Language) -> str:
    """The versions and systems in words, as a reply gives them. Empty if neither is limited."""
    first, last = _both(limits)
    name = TOOLS.get(limits.package, limits.package) or framework_names(limits, frameworks)
    key = "only" if first == last else "between" if first and last else "from" if first else "until"
    versions = say(f"teaching.versions_{key}", language, name=name, first=first, last=last) if first or last else ""
    systems = " / ".join(SYSTEMS.get(name, name) for name in _names(limits.os))
    return " · ".join(filter(None, (versions, systems)))


def versions_line(limits: Limits) -> str:
    """The versions as `with_versions` reads them."""
    first, last = _both(limits)
    ends = first if first == last else f"{first} - {last}" if first and last else f"{first}+" if first else f"- {last}"
    return f"{limits.package} {ends}".strip()


def with_versions(limits: Limits, line: str) -> Limits:
    """The limits with the versions of one typed line, such as "numpy 1.24 to 1.26". Raises Rejected."""
    words = line.strip().lower()
    if words in ("", ANY_FRAMEWORK):
        return replace(limits, package="", first="", last="")
    named = _NAMED.fullmatch(words)
    assert named is not None
    package, words = named["package"] or "", re.sub(r"\s|\.[x*]\b|\.\*|v(?=\d)", "", named["versions"])
    typed = next(filter(None, (pattern.fullmatch(words) for pattern in _TYPED_RANGES)), None)
    if not (ends := (typed["first"] or "", typed["last"] or "") if typed else _ends(words)):
        raise Rejected("teaching.bad_versions", versions=shorten(line, 60))
    return replace(limits, package=package, first=ends[0], last=ends[1])
