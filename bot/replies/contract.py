"""The JSON object of `tracemedic diagnose --json` and `POST /v1/diagnose`."""

from dataclasses import asdict
from typing import Any

from bot.diagnosis.result import Diagnosis, Related, Verdict
from bot.replies.compose import compose

_ENV_KEYS = (
    *("framework", "framework_version", "python", "os", "gpu", "cuda", "cudnn", "driver"),
    *("compute_capability", "cuda_ceiling", "project", "project_version"),
)


def as_json(diagnosis: Diagnosis) -> dict[str, Any]:
    """Build the object that docs/http-api.md describes."""
    report = diagnosis.report
    env = {key: value for key in _ENV_KEYS if (value := report.environment.stated(key))}
    if diagnosis.verdict is Verdict.KNOWN:
        cause = diagnosis.matches[0].advice
        if len(cause.frameworks) == 1 and not cause.is_for_any_framework:
            env.setdefault("framework", cause.frameworks[0])
    return {
        "verdict": diagnosis.verdict.value,
        "matches": [
            {"id": match.id, "confidence": match.confidence, "evidence": list(match.evidence)}
            for match in diagnosis.matches
        ],
        "env": env,
        "releases": {
            name: {"first": found.first, "last": found.last} for name, found in report.environment.releases.items()
        },
        "changes": [asdict(change) for change in diagnosis.changes],
        "related": [_related(related) for related in diagnosis.related],
        "questions": [
            {"field": question.field, "text": question.text[report.language]} for question in diagnosis.questions
        ],
        "language": report.language,
        "reply": "" if diagnosis.verdict is Verdict.CHAT and not diagnosis.quoted else compose(diagnosis).markdown(),
    }


def _related(related: Related) -> dict[str, Any]:
    quotation = related.quotation
    return {
        "id": quotation.id,
        "kind": quotation.kind.value,
        "url": quotation.url,
        "title": quotation.title,
        "quote": quotation.quote,
        "confidence": related.confidence,
        "shown": related.shown,
    }
