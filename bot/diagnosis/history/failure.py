"""The root error as it lies in one package: the frame, the user's releases, and the function's versions."""

from dataclasses import dataclass

from propcache import cached_property

from bot.diagnosis.families.installed import installed
from bot.diagnosis.families.lookups import Lookup
from bot.diagnosis.history.dating import Dating
from bot.diagnosis.history.frames import LocatedFrame
from bot.reading.report import ErrorLine, Report
from knowledge.history.functions import FunctionVersion, function_versions
from knowledge.history.hashes import line_hash
from knowledge.history.history import History
from knowledge.history.lines import LineAt
from knowledge.history.release import newest, oldest

_MESSAGE_CHARACTERS = 1500


@dataclass(frozen=True)
class Failure:
    report: Report
    error: ErrorLine
    lookup: Lookup | None
    frame: LocatedFrame
    """The package's innermost frame."""
    is_innermost: bool
    """No code but lazy loaders ran below it."""
    releases: int
    """Those that the user may have."""
    called: History | None = None
    """The other package that the frame calls, if the error is raised right there."""

    @property
    def history(self) -> History:
        return self.frame.history

    @property
    def message(self) -> str:
        return f"{self.error.text}\n{self.error.detail}"[:_MESSAGE_CHARACTERS]

    @cached_property
    def position(self) -> int:
        """The release to take for the user's: the oldest that fits, since a later one may have the fix."""
        # Without a line number, every release that has the code fits, and few people run the oldest.
        return (
            oldest(self.releases)
            if self.frame.places
            else newest(self.releases & self.history.released or self.releases)
        )

    @cached_property
    def place(self) -> LineAt | None:
        """Where the frame lies in that release."""
        places = self.frame.places or self.frame.elsewhere
        return next((place for place in places if place.releases >> self.position & 1), None)

    @cached_property
    def versions(self) -> list[FunctionVersion]:
        """The failing function in every release. Only learned histories have its text."""
        if not self.place or not self.history.has_source:
            return []
        return function_versions(self.history, self.frame.path, self.frame.lines.name(self.place.chunk))

    @cached_property
    def function(self) -> FunctionVersion | None:
        """The failing function as the user has it."""
        if not (place := self.place):
            return None
        for version in self.versions:
            line = "".join(version.text.split("\n")[place.offset : place.offset + 1])
            if version.releases >> self.position & 1 and line_hash(line.encode()) == (place.head, place.whole):
                return version
        return None

    @cached_property
    def statement(self) -> str:
        """The whole statement that failed, or as much of it as the traceback shows."""
        return self.function.statement(self.place.offset) if self.function and self.place else self.frame.excerpt.source


def read_failures(report: Report, lookup: Lookup | None, dating: Dating) -> list[Failure]:
    """One for each package on the root error's stack whose release is roughly known, innermost first."""
    stack = [frame for excerpt, frame in dating.stack if not (lookup and lookup.is_passed_on_by(excerpt.function))]
    failures: dict[str, Failure] = {}
    for depth, frame in enumerate(reversed(stack)):
        if not frame or not report.root or (name := frame.history.package.name) in failures:
            continue
        dated = dating.packages[name]
        stated = frame.history.matching(installed(name, report).version or "")
        if releases := dated.near & stated or dated.near:
            called = stack[-1].history if depth == 1 and stack[-1] else None
            failures[name] = Failure(report, report.root, lookup, frame, depth == 0, releases, called)
    return list(failures.values())
