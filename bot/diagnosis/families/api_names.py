"""A module or a name that a library with an API history did not have."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from bot.diagnosis.candidate import Candidate
from bot.diagnosis.families.api_skew import Skew, explain_skew, user_position
from bot.diagnosis.families.api_sources import renamed_in_module, successor
from bot.diagnosis.families.cards import Translations, finding, lines, pip_install, sentences, shell, text
from bot.diagnosis.families.installed import installed
from bot.diagnosis.families.lookups import Lookup, names_imported_from
from bot.diagnosis.families.modules import explain_module
from bot.diagnosis.scope import is_about_deep_learning
from bot.markup import code
from bot.reading.report import Report
from knowledge.api_history import ApiHistory, history_of, public_path
from knowledge.history.catalog import Catalog
from knowledge.history.release import oldest
from knowledge.import_names import provider_of

# What these hold depends on how the framework was built.
_COMPILED_CORES = ("._C", ".core", ".libpaddle", "._ffi_api")
_USED_EVERYWHERE = ("setuptools", "google.protobuf")


def explain_name(lookup: Lookup, report: Report, histories: Catalog) -> Iterator[Candidate]:
    owner = _owner(lookup, histories)
    history = history_of(owner, histories)
    if not history:
        yield from explain_module(lookup, report)
        return
    if history.root in _USED_EVERYWHERE and not is_about_deep_learning(report):
        return
    path = f"{owner}.{lookup.name}"
    if lookup.kind == "module":
        path = _imported_path(path, history, report)
    seen = history.module(path) if lookup.kind == "module" else history.name(owner, lookup.name)
    if _may_be_local(history) and not (seen and _is_installed_copy(lookup)):
        yield from explain_module(lookup, report)
        return
    asker = lookup.asker()
    user = installed(history.distribution, report)
    position = user_position(history, user, seen)
    is_read = position is not None and 0 <= position < len(history.releases)
    theirs = 1 << (position if is_read and position is not None else len(history.releases) - 1)
    is_unimported = lookup.kind == "attribute" and history.is_only_submodule(owner, lookup.name, theirs)
    # No release asks itself for something that it lacks.
    is_own_code = bool(asker and asker.package and public_path(asker.package) == history.root.partition(".")[0])
    # Markdown turns __version__ into version.
    is_basic = lookup.name.startswith("__") or lookup.name == "version"
    if lookup.is_obstructed or (is_own_code and history.root != "google.protobuf") or is_basic:
        yield _broken(lookup, history, path, is_own_code and not lookup.is_obstructed)
        return
    if not seen:
        yield _never_seen(lookup, history, owner, theirs, is_read)
        return
    skew = Skew(
        lookup,
        history,
        user,
        subject=path,
        seen=seen,
        suspects=_suspects(history, owner, seen),
        asker=asker,
        is_dynamic=lookup.kind != "module" and bool(history.names.dynamic(owner) >> seen.bit_length() & 1),
        is_doubtful=is_unimported or owner.endswith(_COMPILED_CORES),
        replacement=_replacement(lookup, history, path, theirs, report, histories),
    )
    findings = [] if is_read and seen & theirs else list(explain_skew(skew))
    if findings:
        yield from findings
    elif is_unimported:
        yield _unimported(lookup, path)
    elif not is_read and not seen & 1 and seen >> (len(history.releases) - 1) and "-packages" in lookup.line:
        # The message shows that the installed package was loaded, so no file of the user's hides it.
        yield _too_old(lookup, history, path, seen)
    else:
        yield _broken(lookup, history, path, is_mixed=False, seen=seen, is_newer=position == len(history.releases))


def _owner(lookup: Lookup, histories: Catalog) -> str:
    """`tf.keras` is whichever Keras is installed, so it gains names that no TensorFlow release requires yet."""
    owner = public_path(lookup.owner)
    if not owner.startswith("tensorflow.keras"):
        return owner
    in_keras = owner.removeprefix("tensorflow.")
    tensorflow, keras = history_of(owner, histories), history_of(in_keras, histories)
    if tensorflow and keras and not tensorflow.name(owner, lookup.name):
        return in_keras if keras.name(in_keras, lookup.name) >> (len(keras.releases) - 1) else owner
    return owner


def _may_be_local(history: ApiHistory) -> bool:
    """Projects often have a `datasets` folder of their own, which the library's history says nothing about."""
    provider = provider_of(history.root)
    return bool(provider and provider.is_also_local)


def _is_installed_copy(lookup: Lookup) -> bool:
    return "-packages" in lookup.line or ".py)" not in lookup.line


def _imported_path(missing: str, history: ApiHistory, report: Report) -> str:
    """Python names only the first part that is missing; the import statement may show the whole path."""
    written = re.findall(rf"(?:from|import) ({re.escape(missing)}(?:\.\w{{1,80}}){{1,8}})", report.text, re.ASCII)
    return written[-1] if written and history.module(written[-1]) else missing


def _suspects(history: ApiHistory, owner: str, seen: int) -> int:
    """A dynamic module that seems to drop a name for a while may not have; that counts only as a last resort."""
    # Python 2, and people who retype an error, give the whole path even when its parent is gone too.
    lacking = history.module(owner) & ~seen or history.every >> seen.bit_length() << seen.bit_length()
    first_to_last = (1 << seen.bit_length()) - (seen & -seen)
    return lacking & ~(history.names.dynamic(owner) & first_to_last) or lacking


def _new_home(history: ApiHistory, owner: str, name: str, releases: int, histories: Catalog) -> str | None:
    home = history.moved_to(owner, name, releases)
    # Keras 3 serves some of its old names through tf.keras alone.
    if not home and history.root == "keras" and (tensorflow := history_of("tensorflow", histories)):
        is_there = tensorflow.name(f"tensorflow.{owner}", name) >> (len(tensorflow.releases) - 1)
        return f"tensorflow.{owner}" if is_there else None
    return home


def _replacement(
    lookup: Lookup, history: ApiHistory, path: str, releases: int, report: Report, histories: Catalog
) -> Translations | None:
    is_module = lookup.kind == "module"
    owner = path if is_module else path.rpartition(".")[0]
    names = names_imported_from(path, report.text)[:3] if is_module else [lookup.name]
    moves = [(name, home) for name in names if (home := _new_home(history, owner, name, releases, histories))]
    told = (text("moved", name=code(name), home=code(f"{home}.{name}")) for name, home in moves)
    if moves or is_module:
        return sentences(*told) if moves else None
    return successor(history.names, lookup.name) or renamed_in_module(history.names, owner, lookup.name)


def _age(history: ApiHistory) -> Translations:
    return text("history_age", package=history.distribution, last=history.releases[-1], day=history.built)


def _where(history: ApiHistory) -> Translations:
    return shell(f"python -c \"import importlib.util as u; print(u.find_spec('{history.root}'))\"")


def _broken(
    lookup: Lookup, history: ApiHistory, path: str, is_mixed: bool, seen: int = 0, is_newer: bool = False
) -> Candidate:
    first = (seen & -seen).bit_length() - 1
    present = seen and text(
        "present",
        name=code(path),
        package=history.distribution,
        first=history.first_label(first),
        last=history.last_label(seen.bit_length() - 1),
    )
    return finding(
        "api-broken-install",
        "guide",
        lookup.line,
        title=text("broken_title", package=history.distribution),
        cause=sentences(
            present or None,
            _age(history) if is_newer else None,
            text("broken_mixed" if is_mixed else "broken", package=history.distribution, root=history.root),
        ),
        fix=lines(text("broken_look"), _where(history), text("broken_fix", package=history.distribution)),
    )


def _too_old(lookup: Lookup, history: ApiHistory, path: str, seen: int) -> Candidate:
    names = {"name": code(path), "package": history.distribution, "first": history.first_label(oldest(seen))}
    return finding(
        "api-added",
        "guide",
        lookup.line,
        title=text("rare_title", **names),
        cause=text("rare_came", **names),
        fix=lines(text("rare_check", **names), pip_install("-U", history.distribution), text("broken_otherwise")),
    )


def _unimported(lookup: Lookup, path: str) -> Candidate:
    return finding(
        "api-submodule-not-imported",
        "guide",
        lookup.line,
        title=text("unimported_title", name=path),
        cause=text("unimported", name=code(path)),
        fix=text("unimported_fix", statement=code(f"import {path}")),
    )


def _never_seen(lookup: Lookup, history: ApiHistory, owner: str, releases: int, is_read: bool) -> Candidate:
    is_module = lookup.kind == "module"
    names = history.names.submodules(owner, releases) + ([] if is_module else history.names.names(owner, releases))
    by_lower_case = {name.lower(): name for name in names}
    near = [f"{owner}.{by_lower_case[one]}" for one in get_close_matches(lookup.name.lower(), by_lower_case, 3, 0.8)]
    near += [f"{home}.{lookup.name}" for home in history.homes(lookup.name, releases)[:2] if home != owner]
    is_attribute = is_module and history.name(owner, lookup.name)
    between = lookup.asking_package()
    return finding(
        "api-unknown-name",
        "guide",
        lookup.line,
        title=text("never_title", package=history.distribution),
        cause=sentences(
            text(
                "not_a_module",
                name=code(f"{owner}.{lookup.name}"),
                statement=code(f"from {owner} import {lookup.name}"),
            )
            if is_attribute
            else text(
                "never",
                name=code(f"{owner}.{lookup.name}"),
                package=history.distribution,
                count=len(history.releases),
                first=history.first_label(0),
                last=history.last_label(len(history.releases) - 1),
            ),
            None if is_read or is_attribute else _age(history),
            text("never_dynamic") if not is_module and history.names.dynamic(owner) & releases else None,
        ),
        fix=sentences(
            text("never_near", names=", ".join(map(code, near))) if near else None,
            text("skew_fix_package", who=code(between), library=code(history.distribution))
            if between
            else text("never_fix", package=history.distribution),
        ),
        check=text("check_version", distribution=history.distribution),
        last_resort=not (near or is_attribute),
    )
