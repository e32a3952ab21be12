"""A module that Python did not find, or a name missing from a library that has no API history."""

import re
import sys
from collections.abc import Iterator
from itertools import pairwise

from bot.diagnosis.candidate import Candidate
from bot.diagnosis.families.cards import Translations, finding, lines, pip_install, sentences, shell, text
from bot.diagnosis.families.lookups import Lookup
from bot.diagnosis.scope import is_about_deep_learning, other_software
from bot.markup import code
from bot.reading.report import Report
from knowledge.history.catalog import Catalog
from knowledge.import_names import Provider, provider_of

_COMPILED = re.compile(
    r"_C|_ext|_\w*(?:cuda|ops|mask|pywrap\w*)|\w+_(?:cuda|cpu|C|ext|kernel|cython)|cython_\w+|[cg]pu_nms"
)
_UNPICKLING = re.compile(r"find_class|unpickler\.load|pickle\.loads?\(")
_ISOLATED_BUILD = re.compile(r"pip-build-env|Getting requirements to build|pyproject_hooks")
_LOCAL_INSTALL = re.compile(r"pip3? install (?:-[ve] )*\.(?!\w)")
_DIRECTIONS = {"library-is-new": "skew_fix_down", "code-is-new": "skew_fix_up"}
_WHICH_PYTHON = shell('python -c "import sys; print(sys.executable)"', "python -m pip --version")


def explain_module(lookup: Lookup, report: Report) -> Iterator[Candidate]:
    """Explain a missing module, or a name missing from a library that has no API history."""
    if lookup.top in sys.stdlib_module_names:
        return
    is_missing = lookup.kind == "module"
    # Python 2 names only the last part: "No module named onnx" for `import torch.onnx`.
    if is_missing and re.search(rf"import [\w.]+\.{re.escape(lookup.path)}\b", report.text) and "'" not in lookup.line:
        return
    exact = provider_of(lookup.path) if is_missing else None
    provider = exact or provider_of(lookup.top)
    is_ours = provider and provider.is_ml
    is_compiled = is_missing and bool(_COMPILED.fullmatch(lookup.name))
    # With no sign of what the program is, a known package, an extension or a traceback is enough.
    is_plain = (provider or lookup.frames or is_compiled) and not other_software(report)
    if not (is_ours or is_plain or is_about_deep_learning(report)):
        return
    if exact and _is_isolated_build(lookup, report):
        yield _guide("module-hidden-from-build", "isolated", lookup, text("isolated_fix"))
    elif exact and not exact.is_also_local and not lookup.is_obstructed:
        yield _not_installed(lookup, exact)
    elif is_compiled:
        yield _guide("module-not-compiled", "uncompiled", lookup, text("uncompiled_fix"))
    elif is_missing and _UNPICKLING.search(report.text):
        yield _guide("module-in-pickle", "pickled", lookup, text("pickled_fix"))
    elif provider and not provider.is_also_local and not lookup.is_obstructed:
        yield _out_of_step(lookup, provider, report)
    elif is_missing:
        also = text("module_also_package", package=exact.package) if exact else None
        fix = lines(text("module_fix"), _WHICH_PYTHON, also)
        yield _guide("module-not-found", "module", lookup, fix)
    elif not _is_circular(lookup) and (provider or "-packages" in lookup.line or lookup.asking_package()):
        yield _out_of_step(lookup, provider, report)


def _is_circular(lookup: Lookup) -> bool:
    """A half-imported module lacks names in every version. Without a library's frames, the import is the user's."""
    return "partially initialized" in lookup.line and not lookup.asking_package()


def _is_isolated_build(lookup: Lookup, report: Report) -> bool:
    """People also name the install command that they ran before their script failed."""
    is_building = not lookup.frames or any(frame.path.endswith(("setup.py", "<string>")) for frame in lookup.frames)
    return bool(_ISOLATED_BUILD.search(report.text) or (is_building and _LOCAL_INSTALL.search(report.text)))


def explain_shadowing(lookup: Lookup, histories: Catalog) -> Candidate | None:
    """Explain an import that found the user's own file in place of the library of that name."""
    provider = provider_of(lookup.owner) if lookup.kind == "import" and lookup.owner == lookup.top else None
    file = re.search(rf"\(([^()]{{0,300}}[\\/]{re.escape(lookup.top)}\.py)\)", lookup.line)
    is_library = lookup.top in histories.roots or (provider and provider.is_ml)
    if not file or not is_library or "-packages" in file[1]:
        return None
    # A project may mean its own module of a common name, but an installed package never does.
    if provider and provider.is_also_local and not lookup.asking_package():
        return None
    return _shadowed(lookup.top, file[1], lookup.line)


def explain_shadowing_frame(report: Report) -> Iterator[Candidate]:
    """Explain a traceback in which an installed package's import ran the user's file that has a library's name."""
    if not (root := report.root):
        return
    for caller, frame in pairwise(root.frames):
        name = re.split(r"[\\/]", frame.path)[-1].removesuffix(".py")
        is_imported = caller.package not in (None, "stdlib") and not frame.package and frame.function == "<module>"
        # Launchers and plugin loaders run a user's file too, but not from an import statement.
        if is_imported and caller.function == "<module>" and (provider := provider_of(name)) and provider.is_ml:
            yield _shadowed(name, frame.path, root.text)
            return


def _shadowed(name: str, file: str, evidence: str) -> Candidate:
    title, cause = text("shadowed_title", name=name), text("shadowed", file=code(file))
    return finding("module-shadowed", "cause", evidence, title=title, cause=cause, fix=text("shadowed_fix"))


def _not_installed(lookup: Lookup, provider: Provider) -> Candidate:
    between = lookup.asking_package()
    differs = provider.package and provider.package.lower().replace("-", "_") != provider.module.lower()
    return finding(
        "module-not-installed",
        "cause",
        lookup.line,
        title=text("absent_title", module=provider.module),
        cause=sentences(
            text("absent", module=provider.module),
            text("absent_provider", package=provider.package) if differs else None,
            text("absent_needed_by", between=code(between)) if between else None,
        ),
        fix=lines(
            text("absent_install") if provider.package else None,
            pip_install(provider.package) if provider.package else None,
            provider.note,
            text("absent_interpreter"),
        ),
        check=_WHICH_PYTHON,
    )


def _guide(id: str, key: str, lookup: Lookup, fix: Translations) -> Candidate:
    return finding(
        id, "guide", lookup.line, title=text(f"{key}_title"), cause=text(key, name=code(lookup.path)), fix=fix
    )


def _out_of_step(lookup: Lookup, provider: Provider | None, report: Report) -> Candidate:
    between = lookup.asking_package()
    library = code(provider.package if provider and provider.package else lookup.top)
    if between == lookup.top:
        cause, fix = (
            text("skew_mixed", name=code(lookup.path), library=library),
            text("skew_reinstall", library=library),
        )
    else:
        who = code(between) if between else text("the_script")
        cause = text("skew", name=code(lookup.path), library=library, who=who)
        names = [found.package for found in (between and provider_of(between), provider) if found and found.package]
        direction = next((key for name, key in _DIRECTIONS.items() if report.situation.shows(name)), "skew_fix_script")
        # Projects carry copies of toolkits, and seldom of general libraries.
        may_be_copied = lookup.kind != "attribute" and not between and (not provider or provider.is_ml)
        fix = lines(
            text("skew_fix_package" if between else direction, library=library, who=who),
            shell(f"python -m pip show {' '.join(names)}") if names and between else None,
            text("skew_own_copy", folder=code(lookup.top)) if may_be_copied else None,
        )
    title = text("skew_title")
    return finding("api-out-of-step", "guide", lookup.line, title=title, cause=cause, fix=fix, last_resort=True)
