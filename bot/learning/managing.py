"""Listing, adding, refreshing and removing sources, and who may do which."""

from dataclasses import dataclass
from itertools import count
from pathlib import PurePath

from sqlalchemy.orm import Session

from bot.conversation.problems import NotAllowed, NotFound, Rejected
from bot.diagnosis.quotation import Quotation
from bot.learning.jobs import JobProgress
from bot.learning.preparing import QUOTATION_JSON
from bot.learning.repositories import remove_files, stored_options
from bot.learning.segments import index_folder, remove_outdated_files
from bot.learning.source_form import SourceSpec
from bot.learning.uploads import Upload
from bot.settings import Settings
from bot.storage import communities, entry_queries, histories, source_jobs, sources
from bot.storage.database import Database
from bot.storage.learned_tables import SourceJobRow, SourceRow
from bot.storage.sources import Source

MODERATOR_SOURCES = 20


@dataclass(frozen=True)
class Scope:
    """On whose behalf sources are managed. The caller has checked that they moderate the community."""

    community: int | None
    """None is the operator's view of all sources, where a new one serves every community."""
    is_operator: bool

    def sees(self, source: Source) -> bool:
        """Whether the source is listed."""
        return self.community is None or source.community in (None, self.community)

    def manages(self, source: Source) -> bool:
        """Whether they may change the source. Reading the operator's again would use the operator's files or token."""
        is_own = source.community == self.community and (source.is_moderators or source.kind == sources.CHAT)
        return self.sees(source) and (self.is_operator or is_own)


@dataclass(frozen=True)
class SourceView:
    """A source as one person may see it."""

    id: int
    kind: str
    name: str
    community: communities.Community | None
    state: str
    """`waiting`, `running`, `failed`, `ready`, `live` for a chat, or `unfinished` for a command that has not ended."""
    entries: int
    refreshed_at: float | None
    refresh_after: float | None
    error: str
    progress: JobProgress | None
    helped: int
    failed: int
    sample: Quotation | None
    is_upload: bool
    can_refresh: bool
    can_change: bool
    can_remove: bool


def overview(session: Session, scope: Scope, now: float) -> list[SourceView]:
    """Return the sources that serve the scope, oldest first."""
    jobs, votes = source_jobs.listed(session), sources.vote_counts(session, scope.community)
    owners = {community.id: community for community in communities.listed(session, scope.community)}

    def view(source: Source) -> SourceView:
        job, is_managed = jobs.get(source.id), scope.manages(source)
        state, (helped, failed) = _state(source, job, now), votes.get(source.id, (0, 0))
        is_idle = is_managed and state not in ("waiting", "running", "live")
        # A command may have read it since the console did.
        is_latest = job and (job.finished_at is None or job.finished_at >= (source.refreshed_at or 0))
        is_quoted = source.kind not in (sources.CHAT, histories.KIND)
        sample = entry_queries.first_quotation(session, source.id) if is_quoted else None
        return SourceView(
            id=source.id,
            kind=source.kind,
            name=source.name if is_managed else short_name(source),
            community=owners.get(source.community or 0),
            state=state,
            entries=source.entries,
            refreshed_at=source.refreshed_at,
            refresh_after=source.refresh_after,
            error=source.error if is_managed else "",
            progress=JobProgress.from_json(job.progress) if job and is_latest and is_managed else None,
            helped=helped,
            failed=failed,
            sample=QUOTATION_JSON.validate_json(sample) if sample else None,
            is_upload=source.is_upload,
            can_refresh=is_idle and not source.is_upload,
            can_change=is_idle and len(stored_options(source.options)) == 1,
            can_remove=is_managed,
        )

    return [view(source) for source in sources.listed(session) if scope.sees(source)]


def short_name(source: Source) -> str:
    """Return a name that moderators may read. The server's folders, like errors that name them, are the operator's."""
    is_path = PurePath(source.name).is_absolute() or source.kind == histories.KIND
    return PurePath(source.name).name if is_path else source.name


def managed_source(session: Session, scope: Scope, number: int) -> Source:
    """Return a source that the scope may change. Raises NotFound or NotAllowed."""
    source = sources.get(session, number)
    if source is None or not scope.sees(source):
        raise NotFound("sources.gone")
    if not scope.manages(source):
        raise NotAllowed("sources.operator_only")
    return source


def add(session: Session, scope: Scope, spec: SourceSpec, upload: str, now: float) -> Source:
    """Add a source, and queue its first reading."""
    own = [source for source in sources.listed(session) if source.community == scope.community]
    if not scope.is_operator and sum(source.is_moderators for source in own) >= MODERATOR_SOURCES:
        raise Rejected("sources.too_many", limit=MODERATOR_SOURCES)
    taken, name = {source.name for source in own if source.kind == spec.kind}, spec.name
    if name in taken and not upload:
        raise Rejected("sources.already_there")
    if name in taken:
        # Every Telegram export is called result.json, and a second one must not replace the first.
        name = next(numbered for number in count(2) if (numbered := f"{spec.name} ({number})") not in taken)
    options = spec.options | {"is_moderators": not scope.is_operator}
    return _queued(session, sources.register(session, spec.kind, name, scope.community, options).id, now, upload)


def change(session: Session, scope: Scope, number: int, spec: SourceSpec, upload: str, now: float) -> Source:
    """Give a source other options or new files, and queue a reading. Its place stays the same."""
    source = managed_source(session, scope, number)
    if (spec.kind, bool(upload)) != (source.kind, source.is_upload) or not (upload or spec.name == source.name):
        raise Rejected("web.error_bad_form")
    row = session.get_one(SourceRow, number)
    if spec.options.get("maintainers", []) != source.options.get("maintainers", []):
        row.cursor = ""  # so that the earlier threads are read again
    row.options = {**source.options, **spec.options}
    return _queued(session, number, now, upload)


def refresh(session: Session, scope: Scope, number: int, now: float) -> Source:
    """Queue another reading."""
    source = managed_source(session, scope, number)
    if source.is_upload or source.kind == sources.CHAT:
        raise Rejected("web.error_bad_form")
    return _queued(session, number, now)


def remove(session: Session, scope: Scope, number: int) -> tuple[Source, str]:
    """Delete a source and all that was learned from it. Return what `delete_files` takes after the commit."""
    source, job = managed_source(session, scope, number), session.get(SourceJobRow, number)
    upload = job.upload if job else ""
    sources.forget(session, number)
    return source, upload


def delete_files(settings: Settings, database: Database, source: Source, upload: str = "") -> None:
    """Delete what a removed source left on this replica's disk."""
    remove_outdated_files(index_folder(settings), database.run(entry_queries.segments, writes=False))
    if source.kind == histories.KIND:
        remove_files(settings, database, source.name)
    if upload:
        Upload(settings, upload).delete()


def _queued(session: Session, number: int, now: float, upload: str = "") -> Source:
    source = sources.get(session, number)
    if source is None or not source_jobs.request(session, number, now, upload):
        raise Rejected("sources.being_read")
    return source


def _state(source: Source, job: SourceJobRow | None, now: float) -> str:
    if source.kind == sources.CHAT:
        return "live"
    if job and job.finished_at is None:
        return "running" if job.leased_until > now else "waiting"
    return "failed" if source.error else "ready" if source.refreshed_at else "unfinished"
