"""Chooses what to ask: only what is missing, three things at once, two rounds."""

from bot.conversation.case import Case, Status
from bot.diagnosis.questions import question_for, symptom_field
from bot.diagnosis.result import Diagnosis, Question, Verdict
from bot.dialogue.context import DialogueContext
from bot.reading.report import Report

MAX_QUESTIONS = 3
MAX_ROUNDS = 2
_ABOUT_THE_GPU = ("gpu", "cuda", "cudnn", "driver")


def next_questions(case: Case, diagnosis: Diagnosis, context: DialogueContext) -> tuple[tuple[Question, ...], int]:
    """The questions to show, and how many rounds have then been used."""
    wanted = {question.field: question for question in diagnosis.questions}
    if diagnosis.verdict is Verdict.GUIDE and not wanted and not diagnosis.report.errors:
        field = symptom_field(diagnosis.report)
        wanted = {field: question_for(field, diagnosis.report, context.frameworks)}
    if diagnosis.verdict is Verdict.UNKNOWN:
        wanted = _fitted_to_template(wanted, diagnosis.report, context)
    fresh = [
        one
        for name, one in wanted.items()
        if name not in case.questions.skipped and name not in case.questions.answered
    ]
    if not fresh or case.status is Status.WANTS_HUMAN:
        return (), case.questions.rounds
    left_over = tuple(one for one in fresh if one.field in case.questions.asked)
    is_overtaken = diagnosis.verdict is not Verdict.UNKNOWN and fresh[0].field not in case.questions.asked
    if case.reply.shown is None or (case.own_parts[-2:-1] and case.own_parts[-2].may_continue):
        # Nobody has had time to read the earlier questions, so these replace them.
        return tuple(fresh[:MAX_QUESTIONS]) if case.questions.rounds <= 1 else left_over, max(case.questions.rounds, 1)
    if case.questions.rounds >= MAX_ROUNDS or (left_over and not is_overtaken):
        return left_over, case.questions.rounds
    return tuple(fresh[:MAX_QUESTIONS]), case.questions.rounds + 1


def _fitted_to_template(wanted: dict[str, Question], report: Report, context: DialogueContext) -> dict[str, Question]:
    template = context.templates.get(report.project or "") or context.templates.get(report.framework or "")
    if template is None:
        return wanted
    keys = [item.key for item in template if item.is_required and item.key != "project_version"]
    if project := context.frameworks.get(report.project or ""):
        keys.insert(0, project.version_field)
    required = [key for key in keys if _is_missing(key, report)]
    # Where the diagnosis and the template both want something, it comes first.
    names = [name for name in wanted if name in required or name == symptom_field(report)] + required
    frameworks = context.frameworks
    return {name: wanted.get(name) or question_for(name, report, frameworks) for name in names}


def _is_missing(key: str, report: Report) -> bool:
    if key in _ABOUT_THE_GPU and report.environment.get("has_gpu") == "false":
        return False
    has_log = report.root or symptom_field(report) != "log"
    found = {"title": True, "log": has_log, "code": report.code, "steps": len(report.prose) > 80}
    return not found.get(key, report.environment.get(key))
