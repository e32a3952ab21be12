"""Proofs that a later release fixed an error. That the failing line changed is none: most lines do."""

import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from bot.diagnosis.history.failure import Failure
from knowledge.history.files import module_of
from knowledge.history.functions import FunctionVersion
from knowledge.history.release import after, oldest
from knowledge.history.uses import stopped_using
from knowledge.import_names import provider_of

_UNDEFINED = re.compile(r"NameError: (?:global )?name '(\w{1,100})' is not defined")
_NO_ATTRIBUTE = re.compile(r"AttributeError: '?([\w.]{1,100})'? object has no attribute '?(\w{1,100})")
_NO_KEY = re.compile(r"KeyError: '([\w.-]{1,100})'")
_MISSING = re.compile(
    r"(\w{1,80})(?:\.__init__)?\(\) missing 1 required (?:positional|keyword-only) argument: '(\w{1,80})'"
)
_RECEIVER = r"(?<![\w.])([A-Za-z_][\w.]{0,100})"


@dataclass(frozen=True)
class Proof:
    position: int
    """The first release with the fix."""
    kind: str
    """Names its wording in locales/history.yaml."""
    subject: str
    """The name or the code that the wording is about."""
    path: str
    needs_fix_commit: bool = False
    """The same change is also made to explain a user's mistake, so a commit has to call it a fix."""


def proofs_in_code(failure: Failure) -> Iterator[Proof]:
    """What later releases contain that rules this error out."""
    if failure.is_innermost:
        for find in (_dropped_use, _defined_name, _defined_member, _added_guard):
            yield from find(failure)
    yield from _dropped_keyword(failure)
    yield from _added_argument(failure)


def first_fixed(failure: Failure, is_fixed: Callable[[FunctionVersion], bool]) -> tuple[int, FunctionVersion] | None:
    """The first later release in which the function passes a test that it fails as the user has it."""
    if not failure.function or is_fixed(failure.function):
        return None
    later = after(failure.releases & failure.function.releases)
    fixed, broken = [], 0
    for version in (version for version in failure.versions if version.releases & later):
        if is_fixed(version):
            fixed.append(version)
        else:
            broken |= version.releases
    # A getter and its setter share a name, so each version in a release has to pass.
    firsts = [(oldest(mask), version) for version in fixed if (mask := version.releases & later & ~broken)]
    return min(firsts, key=lambda first: first[0], default=None)


def _dropped_use(failure: Failure) -> Iterator[Proof]:
    """The package used a name that its dependency lacks, and later does without."""
    lookup = failure.lookup
    if not lookup or lookup.kind not in ("module", "import", "attribute") or lookup.is_obstructed:
        return
    # A package that is missing altogether was just not installed, and one like `tools` is hidden by a namesake.
    provider = provider_of(lookup.top)
    is_library = lookup.top in sys.stdlib_module_names or failure.history.requirements(lookup.top)
    if not lookup.owner or (lookup.kind == "module" and not is_library and not (provider and provider.package)):
        return
    if found := stopped_using(failure.history, lookup.path, failure.frame.path, failure.releases):
        yield Proof(found.position, "guarded_use" if found.is_guarded else "dropped_use", lookup.path, found.path)


def _defined_name(failure: Failure) -> Iterator[Proof]:
    """A name that nothing in the module binds. One that is bound under a condition is an optional dependency."""
    if not (found := _UNDEFINED.search(failure.error.text)):
        return
    name, (module, _) = found[1], module_of(failure.frame.path)
    names = failure.history.names
    bound = names.bound(module, name)
    if (bound | names.dynamic(module)) & failure.releases:
        return
    used = re.compile(rf"(?<![\w.]){name}\b")
    binds = re.compile(rf"import [^\n]*\b{name}\b|(?<![\w.]){name} = ")
    fixed = first_fixed(failure, lambda version: not used.search(version.text) or bool(binds.search(version.text)))
    later = bound & after(failure.releases) | (1 << fixed[0] if fixed else 0)
    if later:
        yield Proof(oldest(later), "defined_name", name, failure.frame.path)


def _defined_member(failure: Failure) -> Iterator[Proof]:
    """A method asks its own object for an attribute that the class does not have until later."""
    found = _NO_ATTRIBUTE.search(failure.error.text)
    if not found or not re.search(rf"\bself\.{found[2]}\b", failure.statement):
        return
    owners = failure.history.names.definitions(found[1])
    present = exists = 0
    for owner in owners:
        member = failure.history.names.member(owner, found[2])
        present, exists = present | member.seen | member.open, exists | member.owner
    if exists & failure.releases and not present & failure.releases and (later := present & after(failure.releases)):
        yield Proof(oldest(later), "defined_name", f"{found[1]}.{found[2]}", failure.frame.path)


def _added_guard(failure: Failure) -> Iterator[Proof]:
    """The function later checks for the very thing that was missing, and does not just raise another error."""
    guards: list[tuple[str, bool]] = []
    if found := _NO_ATTRIBUTE.search(failure.error.text):
        for receiver in map(re.escape, re.findall(rf"{_RECEIVER}\.{found[2]}\b", failure.statement)):
            if found[1] == "NoneType":
                guards.append((rf"(?<![\w.]){receiver} is (?:not )?None", True))
            else:
                guards.append((rf"""(?:has|get)attr\(\s*{receiver},\s*["']{found[2]}["']""", found[1].islower()))
    elif found := _NO_KEY.search(failure.error.text):
        key = rf"""["']{re.escape(found[1])}["']"""
        for receiver in map(re.escape, re.findall(rf"{_RECEIVER}\[{key}\]", failure.statement)):
            guards.append((rf"{receiver}\.get\({key}|{key} (?:not )?in {receiver}\b", True))
    for guard, is_ambiguous in guards:
        yield from _guard_appears(failure, re.compile(guard), is_ambiguous)


def _guard_appears(failure: Failure, guard: re.Pattern[str], is_ambiguous: bool) -> Iterator[Proof]:
    if not (fixed := first_fixed(failure, lambda version: bool(guard.search(version.text)))):
        return
    position, version = fixed
    found = guard.search(version.text)
    if found and not any(guard.search(" ".join(raised.conditions[-1:])) for raised in version.raises):
        line = version.text.split("\n")[version.text.count("\n", 0, found.start())]
        yield Proof(position, "added_guard", line.strip(), version.path, is_ambiguous)


def _dropped_keyword(failure: Failure) -> Iterator[Proof]:
    """The package passed a keyword that the callee refuses, and later the same call is made without it."""
    lookup = failure.lookup
    if not lookup or lookup.kind != "keyword":
        return
    passed = re.compile(rf"[(,]\s*{lookup.name}=")
    if passed.search(failure.statement) and (fixed := first_fixed(failure, lambda v: not passed.search(v.text))):
        yield Proof(fixed[0], "dropped_keyword", lookup.name, fixed[1].path)


def _added_argument(failure: Failure) -> Iterator[Proof]:
    """The package left out an argument that the callee now requires, and later passes it by name."""
    found = _MISSING.search(failure.error.text)
    if not found or f"{found[1]}(" not in failure.statement or not (failure.is_innermost or failure.called):
        return
    passed = re.compile(rf"{found[1]}\((?:[^()]|\([^()]*\))*?\b{found[2]}=")
    if fixed := first_fixed(failure, lambda version: bool(passed.search(version.text))):
        yield Proof(fixed[0], "added_argument", found[2], fixed[1].path)


def dropped_member(failure: Failure) -> Iterator[Proof]:
    """The function stops asking for a member. That is a proof only if the member's library is known to drop it."""
    lookup = failure.lookup
    if not lookup or lookup.kind != "member" or not failure.is_innermost:
        return
    used = re.compile(rf"\.{lookup.name}\b")
    if used.search(failure.statement) and (fixed := first_fixed(failure, lambda v: not used.search(v.text))):
        yield Proof(fixed[0], "dropped_use", lookup.path, fixed[1].path)
