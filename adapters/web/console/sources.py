"""The Sources pages: what the bot has learned, and forms to add, refresh and remove it."""

import asyncio
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

from aiohttp import web

from adapters.web import security
from adapters.web.console.sources_visit import SourcesVisit
from adapters.web.console.visit import PREFIX
from adapters.web.limits import LIMITS, Refusal
from adapters.web.pages import as_number
from adapters.web.state import SERVICE, SETTINGS
from adapters.web.uploads import UploadForm
from bot.conversation.problems import NotAllowed, NotFound, Rejected
from bot.learning import managing
from bot.learning.source_form import KINDS, MODERATOR_KINDS, UPLOAD_SUFFIXES, form_values, read_spec
from bot.learning.uploads import MAX_UPLOAD_BYTES, Upload
from bot.replies.compose import compose
from bot.storage.sources import Source
from knowledge.docs.anchors import AnchorStyle

routes = web.RouteTableDef()
ALL_SOURCES = "/console/sources"
UPLOADING = web.AppKey("uploading", set[int])
"""The communities in which a moderator's upload is arriving."""
_QUESTION_CHARACTERS = 20_000


@routes.get(ALL_SOURCES)
@routes.get(PREFIX + "/sources")
async def show_list(request: web.Request) -> web.Response:
    return await _list_page(await SourcesVisit.of(request))


@routes.post(ALL_SOURCES)
@routes.post(PREFIX + "/sources")
async def act(request: web.Request) -> web.Response:
    visit = await SourcesVisit.of(request)
    form = await security.read_form(request, visit.session.csrf_token)
    name, _, argument = form["do"].partition(":")
    if name == "ask":
        return await _answer_page(visit, form["text"])
    scope, number = visit.scope, as_number(argument)
    try:
        if name == "refresh":
            refresh = partial(managing.refresh, scope=scope, number=number, now=time.time())
            await visit.write("refresh_source", refresh, managing.short_name)
            return visit.redirect("queued", f"#source-{number}")
        if name == "remove":
            remove = partial(managing.remove, scope=scope, number=number)
            removed = await visit.write("remove_source", remove, lambda removed: managing.short_name(removed[0]))
            database = request.app[SERVICE].database
            await asyncio.to_thread(managing.delete_files, request.app[SETTINGS], database, *removed)
            return visit.redirect("removed")
    except (NotFound, Rejected) as problem:
        return await _list_page(visit, status=422, problem=problem.text(visit.language))
    raise Refusal(400, "bad_form")


@routes.get(ALL_SOURCES + "/edit")
@routes.get(PREFIX + "/sources/edit")
async def show_form(request: web.Request) -> web.Response:
    visit = await SourcesVisit.of(request)
    kind, source = await _subject(visit)
    return _form_page(visit, kind, source, form_values(source))


@routes.post(ALL_SOURCES + "/edit")
@routes.post(PREFIX + "/sources/edit")
async def save(request: web.Request) -> web.Response:
    visit, settings = await SourcesVisit.of(request), request.app[SETTINGS]
    kind, source = await _subject(visit)
    upload, is_queued = Upload(settings), False
    form = UploadForm(upload.received)
    try:
        with _one_upload_at_a_time(visit):
            await form.read(request, visit.session.csrf_token)
        spec = read_spec(kind, form.values, form.files, settings, is_operator=visit.scope.is_operator)
        change = partial(managing.change, number=source.id) if source else managing.add
        queue = partial(change, scope=visit.scope, spec=spec, upload=upload.name if spec.is_upload else "")
        action = "refresh_source" if source else "add_source"
        saved = await visit.write(action, partial(queue, now=time.time()), managing.short_name)
        is_queued = spec.is_upload
        return visit.redirect("queued", f"#source-{saved.id}")
    except Rejected as problem:
        values = form_values(source) | form.values
        return _form_page(visit, kind, source, values, status=422, problem=problem.text(visit.language))
    finally:
        if not is_queued:
            await asyncio.to_thread(upload.delete)


async def _list_page(visit: SourcesVisit, **values: Any) -> web.Response:
    settings = visit.request.app[SETTINGS]
    return visit.render(
        "sources.html",
        sources=await visit.read(partial(managing.overview, scope=visit.scope, now=time.time())),
        kinds=_kinds(visit),
        notice=visit.request.query.get("notice", ""),
        refreshes=bool(settings.refresh_hours),
        is_connected=bool(settings.discord_token or settings.telegram_token),
        **{"question": "", "answer": None, "is_from_sources": False, **values},
    )


async def _answer_page(visit: SourcesVisit, question: str) -> web.Response:
    visit.request.app[LIMITS].chat.check(visit.request)
    if not question.strip():
        return await _list_page(visit)
    diagnosis = await visit.diagnose(question[:_QUESTION_CHARACTERS])
    is_from_sources = bool(diagnosis.quoted)
    return await _list_page(visit, question=question, answer=compose(diagnosis), is_from_sources=is_from_sources)


async def _subject(visit: SourcesVisit) -> tuple[str, Source | None]:
    """The kind of source that the address asks for, and the source, if it names one to change."""
    query = visit.request.query
    number = as_number(query.get("source"))
    source = await visit.read(lambda session: managing.managed_source(session, visit.scope, number) if number else None)
    kind = source.kind if source else query.get("kind", KINDS[0])
    if kind not in _kinds(visit):
        raise NotAllowed("sources.operator_only") if kind in KINDS else Refusal(404, "not_found")
    return kind, source


def _form_page(
    visit: SourcesVisit, kind: str, source: Source | None, form: Mapping[str, str], **values: Any
) -> web.Response:
    return visit.render(
        "source_form.html",
        kind=kind,
        kinds=_kinds(visit),
        source=source,
        form=form,
        suffixes=(*UPLOAD_SUFFIXES.get(kind, ()), ".zip"),
        max_bytes=MAX_UPLOAD_BYTES,
        anchor_styles=[(style, style) for style in AnchorStyle],
        has_token=bool(visit.request.app[SETTINGS].github_token),
        **values,
    )


@contextmanager
def _one_upload_at_a_time(visit: SourcesVisit) -> Iterator[None]:
    """Bounds the disk space that one community can take with uploads that never end."""
    uploading, community = visit.request.app[UPLOADING], visit.scope.community
    if community is None or visit.scope.is_operator:
        yield
        return
    if community in uploading:
        raise Rejected("sources.upload_in_hand")
    uploading.add(community)
    try:
        yield
    finally:
        uploading.remove(community)


def _kinds(visit: SourcesVisit) -> tuple[str, ...]:
    return KINDS if visit.scope.is_operator else MODERATOR_KINDS
