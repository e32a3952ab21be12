"""Which frameworks a report involves, and which of them failed."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from bot.reading.environment.backends import Backends
from bot.reading.environment.ownership import is_said_to_work
from bot.reading.environment.packages import COMMON_PACKAGES, is_listed
from bot.reading.environment.text import ScannedText
from bot.reading.facts import Fact, Origin
from knowledge.frameworks import Framework

_IN_ERROR = re.compile(r"(?:error|exception)\b[^\n\u4e00-\u9fff]{0,60}$")
_EXCEPTION_CLASS = re.compile(r"[\w.]{0,80}(?:error|exception)\b", re.ASCII)
_FRAME = re.compile(r"[\w.-]{0,40}[\\/][\w\\/.-]{0,200}?\.py(?!d)", re.ASCII)
_MENTIONS_READ = 20
_OWN, _COMPANION = 1.0, 0.4


@dataclass
class _Evidence:
    first: int
    name: str
    mentions: float = 0
    marks: int = 0
    last_frame: int = -1
    is_in_error: bool = False
    has_version: bool = False
    is_named: bool = False
    """Its own name is there, and not only as something that works."""

    def score(self, innermost: int) -> float:
        frames = 0 if self.last_frame < 0 else 8 if self.last_frame == innermost else 3
        return min(self.mentions, 3) + 2.5 * min(self.marks, 2) + frames + 4 * self.is_in_error + 1.5 * self.has_version

    @property
    def has_output(self) -> bool:
        return self.marks > 0 or self.last_frame >= 0 or self.is_in_error

    @property
    def is_plain(self) -> bool:
        return self.is_named or self.has_output

    def outweighs(self, other: "_Evidence") -> bool:
        """Whether a framework that uses the other one is the subject."""
        return bool(self.mentions) and (self.has_output or not other.has_output)


class SubjectFinder:
    def __init__(self, frameworks: Mapping[str, Framework]) -> None:
        self._frameworks = frameworks
        self._own = {id_: own_names(framework) for id_, framework in frameworks.items()}
        self._marks = {id_: [mark.lower() for mark in framework.marks] for id_, framework in frameworks.items()}
        self._companions = {id_: _all_spellings(framework.companions) for id_, framework in frameworks.items()}
        self._shared = {id_: _all_spellings(framework.shares) for id_, framework in frameworks.items()}
        self._backends = {
            id_: Backends(framework, self._own) for id_, framework in frameworks.items() if framework.backends
        }

    def words(self) -> list[str]:
        """Return every word that `find` looks up."""
        tables = (self._own, self._companions, self._marks)
        return [word for table in tables for words in table.values() for word in words]

    def find(
        self, text: ScannedText, versions: Mapping[str, str], usual: Collection[str | None], has_package_list: bool
    ) -> tuple[Fact | None, frozenset[str]]:
        """Return the framework that failed, and all that are involved.

        `versions` holds those that the report gives, by framework. The `usual` frameworks win a tie.
        """
        found = self._all_evidence(text, has_package_list)
        candidates = dict(found)
        for id_ in self._backends.keys() & found.keys():
            self._settle_backend(text, id_, versions.get(id_), id_ in usual, found, candidates)
        for id_, evidence in found.items():
            evidence.has_version = id_ in versions
            for source in self._frameworks[id_].imports_models_from:
                if source in found and evidence.outweighs(found[source]):
                    candidates.pop(source, None)
        if not found:
            return None, frozenset()
        innermost = max(evidence.last_frame for evidence in found.values())
        main = max(candidates or found, key=lambda id_: (found[id_].score(innermost), id_ in usual, -found[id_].first))
        best = found[main]
        origin = Origin.STATED if best.name.lower() in self._own[main] else Origin.INFERRED
        return Fact(main, origin, best.name), frozenset(found)

    def _all_evidence(self, text: ScannedText, has_package_list: bool) -> dict[str, _Evidence]:
        def gather(shared: tuple[str, ...]) -> dict[str, _Evidence]:
            found = {id_: self._evidence(text, id_, shared, has_package_list) for id_ in self._frameworks}
            return {id_: evidence for id_, evidence in found.items() if evidence}

        found = gather(())
        shared = tuple(word for id_ in found if found[id_].is_plain for word in self._shared[id_])
        return gather(shared) if shared else found

    def _settle_backend(
        self,
        text: ScannedText,
        id_: str,
        version: str | None,
        is_usual: bool,
        found: dict[str, _Evidence],
        candidates: dict[str, _Evidence],
    ) -> None:
        """Decides whether a framework with backends stands for itself or for the one that it used to be part of."""
        backends, evidence = self._backends[id_], found[id_]
        other = backends.other_in_use(text)
        if not (backends.is_separate(version) if version else other or evidence.marks or is_usual):
            del found[id_], candidates[id_]
        elif other:
            found.setdefault(other, _Evidence(evidence.first, other))
            for backend in self._frameworks[id_].backends:
                if backend in found and (evidence.outweighs(found[backend]) or found[backend].last_frame < 0):
                    candidates.pop(backend, None)
        elif backends.default in found and found[backends.default].is_named:
            del candidates[id_]

    def _evidence(
        self, text: ScannedText, id_: str, shared: tuple[str, ...], has_package_list: bool
    ) -> _Evidence | None:
        evidence = None
        # Other packages install these, so pip's output names them on machines that never import them.
        is_dependency = id_ in COMMON_PACKAGES
        for names, worth in ((self._own[id_], _OWN), (self._companions[id_], _COMPANION)):
            for name in filter(text.places.__contains__, names):
                places = [at for at in text.places[name] if is_whole(text, at, name)]
                if is_dependency:
                    places = [at for at in places if not is_listed(text, at, has_package_list)]
                # A shared companion still brings its writeups, and `torch_dtype` is no mention of torch at all.
                if worth == _OWN:
                    places = [at for at in places if not text.lower.startswith(shared, at)]
                # A companion that is named again and again is still one companion.
                read = _MENTIONS_READ if worth == _OWN else 1
                for at in places[:read] + places[read:][-read:]:
                    evidence = evidence or _Evidence(at, text.original[at : at + len(name)])
                    if name not in shared:
                        _count(evidence, text, at, at + len(name), worth)
        for mark in filter(text.places.__contains__, self._marks[id_]):
            at = text.places[mark][0]
            if mark not in shared and not (is_dependency and is_listed(text, at, has_package_list)):
                evidence = evidence or _Evidence(at, text.original[at : at + len(mark)])
                evidence.marks += 1
        return evidence


def _all_spellings(names: Collection[str]) -> list[str]:
    return sorted({spelling for name in names for spelling in spellings(name)})


def spellings(name: str) -> set[str]:
    """Return the ways in which people write a package's name."""
    return {name.lower(), name.lower().replace("-", "_")}


def own_names(framework: Framework) -> list[str]:
    """Return the names that stand for the framework itself."""
    names = (framework.id, framework.name, *framework.aliases, *framework.distributions, *framework.imports)
    return sorted({spelling for name in names for spelling in spellings(name)})


def is_whole(text: ScannedText, at: int, name: str) -> bool:
    """Tell whether the name at `at` is a word of its own, and names software."""
    end = at + len(name)
    if name.isascii() and text.is_letter(end):
        return False
    # An environment's name, in a path or a prompt, says what its owner once meant to install.
    if text.before(at, 5) in ("envs/", "envs\\") or text.before(at, 1) + text.lower[end : end + 2] == "() ":
        return False
    return len(name) > 3 or not name.isascii() or text.before(at, 1) not in (".", "_", "-")


def _count(evidence: _Evidence, text: ScannedText, start: int, end: int, worth: float) -> None:
    before = text.before(start, 70)
    if before.endswith(("packages/", "packages\\", "packages\\\\", "python/")) and _FRAME.match(text.lower, end):
        # A companion's frame may lie over any framework, so it only counts as a mention.
        if worth == _OWN:
            evidence.last_frame = max(evidence.last_frame, start)
            evidence.is_named = True
        evidence.mentions += worth
    elif is_said_to_work(text, end):
        evidence.mentions += worth / 10
    else:
        evidence.mentions += worth
        evidence.is_named |= worth == _OWN
        if worth == _OWN and (_EXCEPTION_CLASS.match(text.lower, end) or _IN_ERROR.search(before)):
            evidence.is_in_error = True
