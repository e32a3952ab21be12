"""What to ask: first the fact that best separates the candidates, each with the command that finds it out."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from bot.diagnosis.candidate import Candidate
from bot.diagnosis.families.lookups import read_lookup
from bot.diagnosis.result import Question, Verdict
from bot.locales import catalogue, say
from bot.markup import code
from bot.reading.report import Report
from knowledge.frameworks import Framework
from knowledge.writeup import LANGUAGES, Writeup

MAX_QUESTIONS = 3
CONFIRM = "confirm:"
# People know their GPU's name and their framework's version, and the rest follows from those.
_ASKED_AS = {"compute_capability": "gpu", "gpu_fit": "gpu", "has_gpu": "gpu", "build": "framework_version"}
_THEN_ASKED_AS = {"gpu_fit": "framework_version"}
_COMMANDS = {
    "python": "python -V",
    "gpu": "nvidia-smi -L",
    "driver": "nvidia-smi",
    "arch": 'python -c "import platform,sys; print(platform.machine(), sys.version)"',
}


def question_for(field: str, report: Report, frameworks: Mapping[str, Framework]) -> Question:
    """Word the question for one fact, with the command that finds it out."""
    framework = frameworks.get(report.framework or "")
    package = field.removeprefix("packages.") if field.startswith("packages.") else None
    key = "package" if package else field if field in catalogue("questions") else "other"
    if field == "framework_version" and not framework:
        key = "framework"
    command = f"python -m pip show {package}" if package else _command(field, report, framework)
    project = frameworks.get(report.project or "")
    name = project.name if project and field == project.version_field else package
    texts = {}
    for language in LANGUAGES:
        texts[language] = say(f"questions.{key}", language, name=name or (framework.name if framework else field))
        if command:
            texts[language] += say("questions.run", language, command=code(command, 400))
    return Question(field, texts)


def _command(field: str, report: Report, framework: Framework | None) -> str | None:
    os = report.environment.get("os")
    if field == "framework_version" and framework:
        import_failed = report.root and report.root.kind in ("ImportError", "ModuleNotFoundError", "OSError", "signal")
        return framework.env_fallback[0] if import_failed and framework.env_fallback else framework.version_command
    if field in ("cuda", "cudnn"):
        return framework.env_command if framework else "nvcc -V" if field == "cuda" else None
    if field == "cpu":
        return {"windows": "echo %PROCESSOR_IDENTIFIER%", "macos": "sysctl -n machdep.cpu.brand_string"}.get(
            os or "", "lscpu"
        )
    return _COMMANDS.get(field)


def choose_questions(
    verdict: Verdict, offered: Sequence[Candidate], report: Report, frameworks: Mapping[str, Framework]
) -> tuple[Question, ...]:
    """Choose up to three questions: those that separate the candidates, or what the template lacks."""
    if verdict is Verdict.POSSIBLE:
        questions = list(_separating(offered, report, frameworks))
    elif verdict is Verdict.UNKNOWN:
        questions = [question_for(field, report, frameworks) for field in _lacking(report, frameworks)]
        if _needs_its_frames(report):
            questions.insert(
                0, Question("log", {language: say("questions.frames", language) for language in LANGUAGES})
            )
    else:
        questions = []
    return tuple({question.field: question for question in questions}.values())[:MAX_QUESTIONS]


def _needs_its_frames(report: Report) -> bool:
    """A failed call or look-up says little by itself, and its frames would name the library and date it."""
    lookup = read_lookup(report)
    return bool(lookup and report.has_real_error and not lookup.frames)


def _separating(
    offered: Sequence[Candidate], report: Report, frameworks: Mapping[str, Framework]
) -> Iterator[Question]:
    worth = Counter[str]()
    for candidate in offered:
        # A fact that a rule waits for settles its writeup either way; a condition can only rule it out.
        worth.update(dict.fromkeys((_askable(name, report) for name in candidate.missing), 2))
        if len(offered) > 1 and isinstance(candidate.content, Writeup):
            worth.update({_askable(condition.field, report) for condition in candidate.content.applies})
    fields = [name for name in sorted(worth, key=lambda name: (-worth[name], name)) if _is_open(name, report)]
    deciding = [name for name in fields if worth[name] >= 2][:2]
    yield from (question_for(name, report, frameworks) for name in deciding)
    writeups = (candidate.content for candidate in offered if isinstance(candidate.content, Writeup))
    confirmable = next((writeup for writeup in writeups if writeup.ask), None)
    if confirmable and not (deciding and len(offered) > 1):
        texts = {
            language: confirmable.ask.get(language) or next(iter(confirmable.ask.values())) for language in LANGUAGES
        }
        yield Question(CONFIRM + confirmable.id, texts)
    if all(candidate.kind == "how-to" for candidate in offered):
        return
    if not report.root:
        yield question_for(symptom_field(report), report, frameworks)
    elif not deciding and not confirmable:
        yield from (
            question_for(name, report, frameworks) for name in [*fields, *_lacking(report, frameworks), "steps"][:1]
        )


def symptom_field(report: Report) -> str:
    """Return what to ask for when no error is shown: the output, unless the user says that there is no error."""
    return "expected" if report.situation.shows("no-error") else "log"


def _askable(name: str, report: Report) -> str:
    asked = _ASKED_AS.get(name, name)
    return _THEN_ASKED_AS.get(name, asked) if report.environment.get(asked) else asked


def _is_open(name: str, report: Report) -> bool:
    if name == "gpu" and report.environment.get("has_gpu") == "false":
        return False
    return name != "non_ascii_path" and report.environment.get(name) is None


def _lacking(report: Report, frameworks: Mapping[str, Framework]) -> list[str]:
    framework, project = frameworks.get(report.framework or ""), frameworks.get(report.project or "")
    template = (project and project.template) or (framework and framework.template) or ()
    required: list[str] = [field.key for field in template if field.required]
    if project:
        required = [project.version_field, *(name for name in required if name != "project_version")]
    elif not framework:
        required = ["framework"]
    facts = [name for name in required if name not in ("log", "steps", "code", "title", "cpu")]
    has_log = report.root and not report.root.is_wrapper
    return ([] if has_log else [symptom_field(report)]) + [name for name in facts if _is_open(name, report)]
