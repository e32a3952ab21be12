"""The sentences of a reply that are about this user, and about how far to trust it."""

import re

from bot.diagnosis.compatibility import describe_gpu_fit
from bot.locales import say
from bot.markup import code
from bot.reading.report import Report
from knowledge.frameworks import load_frameworks
from knowledge.writeup import Advice, Language, Writeup

_GPU_FACTS = {"gpu_fit", "compute_capability"}


def about_versions(writeup: Advice, language: Language, report: Report | None) -> list[str]:
    """Set the versions that a writeup names beside the user's own."""
    if not isinstance(writeup, Writeup):
        return []  # computed advice has the user's versions in its card
    sentences = []
    version = report.environment.get("framework_version") if report and report.framework in writeup.frameworks else None
    conditions = [
        *writeup.applies,
        *(condition for rule in (*writeup.messages, *writeup.told) for condition in rule.conditions),
    ]
    fields = {condition.field for condition in conditions}
    if report and version and (writeup.fixed_in or "framework_version" in fields):
        key = "answer.your_version_fixed" if writeup.fixed_in else "answer.your_version"
        name = _name(report.framework or "")
        sentences.append(say(key, language, name=name, version=code(version, 30), fixed=writeup.fixed_in))
    elif writeup.fixed_in and writeup.fixed_in not in writeup.card(language).affects:
        sentences.append(say("answer.fixed_in", language, fixed=writeup.fixed_in))
    for field in sorted(fields):
        if report and field.startswith("packages.") and (installed := report.environment.get(field)):
            name = field.removeprefix("packages.")
            sentences.append(say("answer.your_version", language, name=name, version=code(installed, 30)))
    if report and fields & _GPU_FACTS and (fit := describe_gpu_fit(report.environment, language)):
        sentences.append(fit)
    return sentences


def own_frame(report: Report, language: Language) -> str | None:
    """Name the innermost line of the user's own code in the traceback, if there is one."""
    frames = [frame for error in report.errors for frame in error.frames]
    own = [frame for frame in frames if not frame.package and frame.line and frame.path.endswith((".py", "]"))]
    if not own:
        return None
    file = re.split(r"[\\/]", own[-1].path)[-1]
    return say("answer.your_frame", language, place=code(f"{file}:{own[-1].line}", 80))


def provenance(advice: Advice, language: Language) -> str:
    """Say how the advice was confirmed, and link its source."""
    proof = advice.proof if isinstance(advice, Writeup) else None
    if proof:
        key = "answer.verified_beside" if advice.is_for_any_framework else "answer.verified"
        trust = say(key, language, name=_name(proof.framework), version=proof.verified_on)
    else:
        trust = say(f"answer.{advice.confirmed}", language)
    if not advice.sources:
        return trust
    url = next((f"<{source}>" for source in advice.sources if "://" in source), say("answer.forum_post", language))
    return f"{trust} · {say('answer.source', language, url=url)}"


def _name(framework: str) -> str:
    shipped = load_frameworks()
    return shipped[framework].name if framework in shipped else framework
