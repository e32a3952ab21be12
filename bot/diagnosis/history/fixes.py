"""A bug that a later release of the package fixed."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.diagnosis.candidate import Candidate, Change
from bot.diagnosis.families.cards import Translations, finding, lines, pip_install, sentences
from bot.diagnosis.history.cards import quote_note, update, words
from bot.diagnosis.history.failure import Failure
from bot.diagnosis.history.notes import best_note, notes_naming_error, says_fix
from bot.diagnosis.history.proofs import Proof, dropped_member, proofs_in_code
from bot.diagnosis.history.raises import dropped_raise
from bot.markup import code
from knowledge.api_history import ApiHistory, history_of, public_path, roots_with
from knowledge.history.catalog import Catalog
from knowledge.history.notes import Note, commit_notes
from knowledge.history.release import newest


def explain_fix(failure: Failure, catalog: Catalog, is_deliberate: bool) -> Iterator[Candidate]:
    """Name the first release that is proved not to fail this way. A deliberate error is fixed only by going."""
    if is_deliberate:
        yield from [_candidate(failure, *dropped, None)] if (dropped := dropped_raise(failure)) else []
        return
    proved = list(_linked(failure, proofs_in_code(failure))) or list(_in_notes(failure))
    if_removed = list(dropped_member(failure))
    owner, seen = _owner_of_name(failure, catalog) if proved or if_removed else (None, 0)
    if owner and newest(seen) == newest(owner.every):
        # The dependency still has the name, so it is that which is too old or damaged.
        return
    removal = Change(owner.distribution, "removed", owner.first_version(newest(seen) + 1)) if owner else None
    proved += _linked(failure, if_removed if removal else ())
    if proved:
        yield _candidate(failure, *min(proved, key=lambda pair: pair[0].position), removal)


def _linked(failure: Failure, proofs: Iterable[Proof]) -> Iterator[tuple[Proof, Note | None]]:
    for proof in proofs:
        note = best_note(failure, proof.position, proof.path, proof.subject)
        if not proof.needs_fix_commit:
            yield proof, note
        elif _is_next_change(failure, proof.position):
            commits = commit_notes(failure.history, proof.path, 1 << proof.position)
            yield from [(proof, note)] if any(map(says_fix, commits)) else []


def _is_next_change(failure: Failure, position: int) -> bool:
    return bool(failure.function and failure.function.releases >> position - 1 & 1)


def _in_notes(failure: Failure) -> Iterator[tuple[Proof, Note | None]]:
    if failure.function and (note := next(notes_naming_error(failure), None)):
        yield Proof(note.position, "named_fix", failure.function.name, failure.frame.path), note


def _owner_of_name(failure: Failure, catalog: Catalog) -> tuple[ApiHistory | None, int]:
    """The other library that has had the missing name, and the releases in which it did."""
    lookup = failure.lookup
    if not lookup or lookup.kind == "keyword" or not failure.is_innermost:
        return None, 0
    is_member = lookup.kind == "member"
    for root in roots_with(lookup.owner, catalog) if is_member else [public_path(lookup.owner)]:
        owner = history_of(root, catalog)
        if not owner or owner.history is failure.history:
            continue
        member = owner.member(lookup.owner, lookup.name) if is_member else None
        seen = member.seen | member.open if member else owner.name(root, lookup.name)
        # A class of that name in some library need not be the one that failed, so only a removal says anything.
        if seen and not (is_member and newest(seen) == newest(owner.every)):
            return owner, seen
    return None, 0


def _candidate(failure: Failure, proof: Proof, note: Note | None, gone: Change | None) -> Candidate:
    history = failure.history
    name, release = history.package.name, history.releases[proof.position]
    is_released = release.kind != "main"
    where = words("release", package=name, version=release.version) if is_released else words("main", package=name)
    removal = gone if proof.kind.endswith("_use") else None
    link = (note and note.url) or (_exists(failure, proof) and history.link(proof.position, proof.path))
    candidate = finding(
        "history-fixed",
        "cause",
        failure.error.text,
        title=words("fixed_title", where=where),
        cause=sentences(
            _removed(removal, proof.subject),
            words(proof.kind, subject=code(proof.subject, 100), where=where, package=name),
            quote_note(note),
        ),
        fix=lines(
            update(history, proof.position, failure.frame.is_installed),
            words("or_pin", package=name, dependency=removal.package) if removal else None,
            pip_install(f"{removal.package}<{removal.release}") if removal else None,
        ),
        sources=[link] if link else [],
    )
    changes = (*([Change(name, "fixed", release.version)] if is_released else []), *([removal] if removal else []))
    return replace(candidate, weight=candidate.weight + 10, changes=changes, reason=f"release history: {proof.kind}")


def _exists(failure: Failure, proof: Proof) -> bool:
    file = failure.history.lines(proof.path)
    return bool(file and file.releases >> proof.position & 1)


def _removed(removal: Change | None, name: str) -> Translations | None:
    if not removal:
        return None
    return words("dependency_removed", package=removal.package, version=removal.release, name=code(name))
