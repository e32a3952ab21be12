"""Combinations of versions and hardware that cannot work, whether or not an error was pasted."""

import re
from collections.abc import Callable, Mapping

from bot.diagnosis.candidate import COMPUTED_WEIGHT, Basis, Candidate, Location, Strength
from bot.diagnosis.purpose import Purpose
from bot.diagnosis.source import Query
from bot.locales import say
from bot.markup import code
from bot.reading.facts import Environment, Origin
from bot.reading.report import Report
from knowledge.frameworks import load_frameworks
from knowledge.gpus import find_gpu, sm_number
from knowledge.releases import Release, find_release, find_toolkit, minor, releases
from knowledge.wheels import agreed_fit, possible_wheels
from knowledge.writeup import LANGUAGES, Advice, Card, Fix, Language

_NUMBERS = re.compile(r"\d{1,9}")
_PLAIN = re.compile(r"[A-Za-z0-9]+(?:[. -][A-Za-z0-9]+){0,5}")
_SHOWS_IT_INSTALLED = re.compile(r"-packages[\\/]|is debug build| cudnn \S+ gpu |package +version|location: ", re.I)
_SHOWS_CUDA_LOADED = re.compile(r"created (?:tensorflow )?device|opened dynamic library (?:lib)?cudart", re.I)
_SHOWS_GPU_IN_USE = re.compile(r"out of memory|\boom\b|爆显存|显存不[足够]|显存溢出", re.I)
_ABOUT_THE_GPU = re.compile(r"cuda|cudnn|blas|gpu|kernel|device|driver|ptx|dynamic library|\blibcu|async", re.I)
_BUILT_FROM_SOURCE = re.compile(r"from source(?! or)(?!\))|self-compiled|自己编译|源码编译", re.I)
_FIRST_CUDA_WITH_STABLE_LIBRARY_NAMES = 11
_DATA_CENTRE = re.compile(r"Tesla |[ABHL]\d")


class VersionConflicts:
    """The source for combinations that cannot work."""

    def nominate(self, query: Query) -> list[Candidate]:
        """Check the versions in a report or a question."""
        return [] if query.purpose is Purpose.CHAT else find_conflicts(query.report)


def find_conflicts(report: Report) -> list[Candidate]:
    """Check the report's Python, GPU, driver and CUDA toolkit against its framework's release."""
    if not any(name in report.environment.facts for name in ("framework_version", "build_cuda", "wheel_archs")):
        return []
    if _BUILT_FROM_SOURCE.search(report.text):
        return []  # the tables describe published wheels
    checks = [_python_conflict]
    # Whatever the tables say, a GPU that fills its memory works, and it does not cause a TypeError.
    is_about_something_else = report.root and not report.root.is_warning and not _ABOUT_THE_GPU.search(report.root.text)
    if not is_about_something_else and not _SHOWS_GPU_IN_USE.search(report.text):
        checks += [_gpu_conflict, _driver_conflict, _toolkit_conflict]
    return [finding for check in checks if (finding := check(report))]


def describe_gpu_fit(environment: Environment, language: Language) -> str | None:
    """Say in one sentence that the GPU lies outside the installed build, if that is known."""
    facts = environment.values()
    sm = sm_number(facts.get("compute_capability", ""))
    wheels = possible_wheels(facts)
    fit = agreed_fit(sm, wheels) if sm else None
    limits = [limit for wheel in wheels if (limit := wheel.limits())]
    if fit not in ("too-old", "too-new"):
        return None
    edge = min(low for low, _ in limits) if fit == "too-old" else max(high for _, high in limits)
    basis = "wheel" if all(wheel.architectures for wheel in wheels) else "cuda"
    gpu = _shown(facts.get("gpu", "GPU").removeprefix("GeForce "))
    return say(f"environment.{basis}_{fit.replace('-', '_')}", language, gpu=gpu, sm=sm, edge=edge)


def _python_conflict(report: Report) -> Candidate | None:
    release, python = _release(report), minor(report.environment.get("python"))
    if not release or not release.python or not python or _takes(release, python):
        return None
    # If it imports or raises its own errors, somebody built it for this Python after all.
    if _SHOWS_IT_INSTALLED.search(report.text) or (report.root and not _is_install_error(report)):
        return None
    oldest, newest = release.python
    fitting = [other.version for other in releases(release.framework).values() if _takes(other, python)]
    values = {"python": python, "oldest": oldest, "newest": newest}

    def other_release(language: Language) -> str:
        if not fitting:
            return ""
        nearest = fitting[0] if _numbers(python) > _numbers(newest) else fitting[-1]
        return say("environment.python_other_release", language, name=_name(report), nearest=nearest, python=python)

    return _finding(report, "python", ("framework_version", "python"), release.source, values, other_release)


def _gpu_conflict(report: Report) -> Candidate | None:
    environment = report.environment
    if not describe_gpu_fit(environment, "en"):
        return None
    release, toolkit = _release(report), find_toolkit(environment.get("build_cuda"))
    printed = environment.facts.get("wheel_archs")
    is_printed = printed is not None and printed.origin >= Origin.STATED
    build = "wheel_archs" if is_printed else "build_cuda" if toolkit else "framework_version"
    # An unusual wheel of the same release may have other architectures.
    is_assumed = build == "framework_version" and release is not None and "usual" in release.archs
    is_sure = not is_assumed or environment.get("gpu_fit") == "too-old"
    source = release.source if release else toolkit.source if toolkit else None
    name = f"gpu-{environment.get('gpu_fit')}"

    def sentence(language: Language) -> str:
        return describe_gpu_fit(environment, language) or ""

    return _finding(report, name, ("compute_capability", build), source, {}, sentence, is_sure)


def _driver_conflict(report: Report) -> Candidate | None:
    environment = report.environment
    basis, cuda = _needed_cuda(report)
    toolkit = find_toolkit(cuda)
    if not toolkit or environment.get("build") == "cpu" or _SHOWS_CUDA_LOADED.search(report.text):
        return None
    needed = toolkit.driver.get(environment.get("os") or "", toolkit.driver["linux"])
    driver, ceiling = _numbers(environment.get("driver")), _numbers(environment.get("cuda_ceiling"))
    if driver:
        field, is_too_old = "driver", driver < _numbers(needed)[: len(driver)]
    else:
        field, is_too_old = "cuda_ceiling", len(ceiling) > 1 and _family(ceiling) < _family(_numbers(cuda))
    if not is_too_old:
        return None
    # Data-centre cards can run a newer CUDA on an old driver through NVIDIA's forward-compatibility package.
    gpu = find_gpu(environment.get("gpu") or "")
    is_sure = not (gpu and _DATA_CENTRE.match(gpu.name))

    def yours(language: Language) -> str:
        return say(f"environment.your_{field}", language, value=_shown(environment.get(field) or ""))

    values = {"cuda": toolkit.version, "needed": needed}
    return _finding(report, "driver", (field, basis), toolkit.source, values, yours, is_sure)


def _toolkit_conflict(report: Report) -> Candidate | None:
    environment, release = report.environment, _release(report)
    basis, needed = _needed_cuda(report)
    field = "system_cuda" if "system_cuda" in environment.facts else "cuda"
    installed = environment.facts.get(field)
    if not release or not release.needs_toolkit or not needed or not installed or installed.origin < Origin.STATED:
        return None
    if environment.get("build") == "cpu" or _SHOWS_CUDA_LOADED.search(report.text) or not _can_use_gpu(report, release):
        return None
    have, want = _family(_numbers(installed.value)), _family(_numbers(needed))
    if not have or have == want[: len(have)]:
        return None
    values = {"needed": minor(needed), "installed": _shown(installed.value)}
    return _finding(report, "cuda-toolkit", (field, basis), release.source, values)


def _can_use_gpu(report: Report, release: Release) -> bool:
    """No toolkit would help TensorFlow after 2.10 on native Windows, so there the toolkit is not the conflict."""
    is_late_tensorflow = release.framework == "tensorflow" and _numbers(release.version) > (2, 10)
    return not (is_late_tensorflow and report.environment.get("os") == "windows")


def _needed_cuda(report: Report) -> tuple[str, str | None]:
    """The CUDA that the wheel was built for, and the fact that says so."""
    if own := report.environment.get("build_cuda"):
        return "build_cuda", own
    release = _release(report)
    has_one = release is not None and len(release.cuda) == 1 and _can_use_gpu(report, release)
    return "framework_version", release.cuda[0] if release and has_one else None


def _finding(
    report: Report,
    name: str,
    fields: tuple[str, ...],
    source: str | None,
    values: Mapping[str, str],
    detail: Callable[[Language], str] = lambda _: "",
    is_sure: bool = True,
) -> Candidate | None:
    facts = [report.environment.facts[field] for field in fields]
    if all(fact.origin <= Origin.SAVED for fact in facts):
        return None  # or it would answer everything that this user ever writes
    key = f"environment.{name.replace('-', '_')}"
    named = {"name": _name(report), "version": minor(report.environment.get("framework_version")), **values}

    def card(language: Language) -> Card:
        title, cause, fix = (
            say(f"{key}_{part}", language, detail=detail(language), **named).strip()
            for part in ("title", "cause", "fix")
        )
        return Card(title, cause, (Fix(fix),))

    advice = Advice(
        id=f"compat-{name}",
        kind="cause",
        cards={language: card(language) for language in LANGUAGES},
        confirmed="docs",
        frameworks=(report.framework or "any",),
        sources=(source,) if source else (),
    )
    saved = next((field for field, fact in zip(fields, facts, strict=True) if fact.origin <= Origin.SAVED), None)
    evidence = ", ".join(dict.fromkeys(fact.source or fact.value for fact in facts))
    return Candidate(
        advice,
        Basis.VERSIONS,
        Strength.PROVED if is_sure and not saved else Strength.PENDING,
        Location.ASIDE if report.has_real_error else Location.OUTPUT,
        COMPUTED_WEIGHT,
        (evidence,) if evidence else (),
        missing=(saved,) if saved else (),
        reason="from a fact table",
    )


def _is_install_error(report: Report) -> bool:
    return report.root is not None and report.root.kind in ("pip", "ModuleNotFoundError")


def _release(report: Report) -> Release | None:
    return find_release(report.framework, report.environment.get("framework_version"))


def _name(report: Report) -> str:
    framework = load_frameworks().get(report.framework or "")
    return framework.name if framework else _shown(report.framework or "CUDA")


def _takes(release: Release, python: str) -> bool:
    return release.python is not None and _numbers(release.python[0]) <= _numbers(python) <= _numbers(release.python[1])


def _family(cuda: tuple[int, ...]) -> tuple[int, ...]:
    """The part of a CUDA version that must match."""
    return cuda[:1] if cuda >= (_FIRST_CUDA_WITH_STABLE_LIBRARY_NAMES,) else cuda[:2]


def _numbers(version: str | None) -> tuple[int, ...]:
    return tuple(map(int, _NUMBERS.findall(version or "")))


def _shown(value: str) -> str:
    """An answer to a question can be any text."""
    return value if len(value) <= 40 and _PLAIN.fullmatch(value) else code(value, 40)
