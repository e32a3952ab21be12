"""Scores the bot on labelled reports. docs/accuracy.md defines the figures."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from pydantic import BaseModel, ValidationError

from bot.diagnosis.diagnoser import Diagnoser
from bot.diagnosis.result import Verdict
from bot.errors import UserError

_SPOKEN = (Verdict.KNOWN, Verdict.POSSIBLE, Verdict.GUIDE)


class LabelledReport(BaseModel):
    id: str | int | None = None
    text: str
    cause: str | None = None
    also_ok: list[str] = []
    chat: bool = False


@dataclass(frozen=True)
class Outcome:
    report: LabelledReport
    verdict: Verdict
    ids: tuple[str, ...]
    confidence: float

    def is_right(self, depth: int = 1) -> bool:
        """Tell whether an accepted cause is among the first `depth` matches."""
        return not {self.report.cause, *self.report.also_ok}.isdisjoint(self.ids[:depth])

    @property
    def fault(self) -> str | None:
        if self.report.chat:
            return "spoke" if self.verdict in _SPOKEN else None
        if self.verdict is Verdict.KNOWN:
            return None if self.is_right() else "wrong"
        return "missed" if self.report.cause and not (self.verdict is Verdict.GUIDE and self.is_right()) else None


def read_labelled(text: str, file: str) -> list[LabelledReport]:
    """Parse labelled reports, one JSON object a line."""
    reports = []
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            report = LabelledReport.model_validate_json(line)
        except ValidationError as error:
            first = error.errors()[0]
            raise UserError(f"{file}:{number}: {' '.join([*map(str, first['loc']), first['msg']])}") from None
        if not report.chat and "cause" not in report.model_fields_set:
            raise UserError(f'{file}:{number}: give "cause" (an id, or null if no writeup fits) or "chat": true')
        reports.append(report if report.id is not None else report.model_copy(update={"id": f"line {number}"}))
    if not reports:
        raise UserError(f"{file} holds no reports.")
    return reports


def evaluate(reports: Iterable[LabelledReport], diagnoser: Diagnoser) -> Iterator[Outcome]:
    """Diagnose each report and yield how it came out."""
    for report in reports:
        diagnosis = diagnoser.diagnose(report.text)
        confidence = diagnosis.matches[0].confidence if diagnosis.matches else 0.0
        yield Outcome(report, diagnosis.verdict, tuple(match.id for match in diagnosis.matches), confidence)


def figures(outcomes: Sequence[Outcome]) -> dict[str, float | None]:
    """Compute the accuracy figures. One with nothing to measure it on is None."""
    labelled = [outcome for outcome in outcomes if outcome.report.cause]
    stated = [outcome for outcome in outcomes if outcome.verdict is Verdict.KNOWN]
    spoken = [outcome for outcome in outcomes if outcome.verdict in _SPOKEN]
    return {
        "reports": len(outcomes),
        "top1": mean([outcome.is_right() for outcome in labelled]),
        "top3": mean([outcome.is_right(3) for outcome in labelled]),
        "precision": mean([outcome.is_right() for outcome in stated]),
        "recall": mean([outcome.fault is None for outcome in labelled]),
        "silent": mean([outcome.fault is None for outcome in outcomes if outcome.report.chat]),
        "brier": mean([(outcome.confidence - outcome.is_right()) ** 2 for outcome in spoken]),
    }


def mean(values: Sequence[float]) -> float | None:
    """Return the mean to three places, or None if there are no values."""
    return round(sum(values) / len(values), 3) if values else None
