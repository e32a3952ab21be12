"""Answers a command, a button or a form while the person waits."""

import asyncio
import logging
from dataclasses import replace

from bot.casework import rights
from bot.casework.runtime import LONG_TEXT, Commit, Runtime
from bot.conversation.events import Command, Interaction, RemoteFile, Submission
from bot.conversation.masking import Extras, Masker
from bot.conversation.platform import TryLater
from bot.conversation.replies import Response
from bot.delivery import pastes
from bot.delivery.downloads import Downloads
from bot.delivery.limits import Rate, is_too_long
from bot.handlers import dispatch
from bot.handlers.request import Request
from bot.locales import say
from bot.storage import cases, communities, inbox
from bot.storage.database import Damaged, Unavailable
from bot.storage.transaction import Transaction

log = logging.getLogger(__name__)
_READS_FILES = ("diagnose", "env", "answer")


async def interact(runtime: Runtime, downloads: Downloads, rate: Rate, interaction: Interaction) -> Response:
    """Reads the files, looks up rights, runs the handler and commits. Every failure becomes a notice."""

    def refusal(reason: str) -> Response:
        return Response(notice=say(f"conversation.{reason}", interaction.person.language or "en"))

    if not rate.take((interaction.place.platform, interaction.person.id), runtime.clock()):
        return refusal("too_fast")
    text, files = _report_in(interaction)
    if is_too_long(text):
        return refusal("too_long")
    try:
        masker = Masker()
        masked = (
            await asyncio.to_thread(masker.interaction, interaction)
            if len(text) > 20_000
            else masker.interaction(interaction)
        )
        extras = Extras(masker.secrets, pastes.links_in(text, runtime.settings.paste_hosts))
        if files or extras.links:
            platform = runtime.platforms[interaction.place.platform]
            extras = await downloads.read(platform, masked.person, _report_in(masked)[1], extras, may_retry=False)
        return await _respond(runtime, masked, replace(extras, links=()), len(text) + len(extras.attached))
    except (Unavailable, TryLater) as error:
        log.warning("An interaction was turned away: %s", error)
        return refusal("damaged" if isinstance(error, Damaged) else "try_again")
    except Exception:
        log.exception("An interaction failed.")
        return refusal("failed")


def _report_in(interaction: Interaction) -> tuple[str, tuple[RemoteFile, ...]]:
    """The text and files that are to be read as a report. Other commands fetch nothing."""
    if isinstance(interaction, Submission) and interaction.form.split(":")[0] in _READS_FILES:
        return "\n".join(interaction.values.values()), interaction.files
    if not (isinstance(interaction, Command) and interaction.name in _READS_FILES):
        return "", ()
    text = interaction.options.get("text", "") + interaction.options.get("output", "")
    if interaction.name == "diagnose" and interaction.target and not (text.strip() or interaction.files):
        return interaction.target.text, interaction.target.files
    return text, interaction.files


async def _respond(runtime: Runtime, interaction: Interaction, extras: Extras, size: int) -> Response:
    place, person = interaction.place, interaction.person
    if not await runtime.database.read(lambda session: communities.has_space(session, place)):
        await runtime.database.write(lambda session: communities.space_of(session, place.platform, place.space))

    def request_in(transaction: Transaction) -> Request:
        language = person.language or runtime.channel(transaction.session, place).language
        if language is None:
            case = cases.latest(transaction.session, place, person.id)
            language = case.language if case else "en"
        return Request(runtime, transaction, interaction, extras, language)

    needed = await runtime.read(lambda transaction: dispatch.rights_needed(request_in(transaction)))
    held = await rights.look_up(runtime, place, person.id, needed)

    def prepare(transaction: Transaction) -> Commit[Response]:
        respond = dispatch.prepare(request_in(transaction), held)
        return lambda writing: respond(writing) if inbox.remember(writing, interaction.key) else Response()

    return await runtime.compute_and_write(prepare, is_slow=size >= LONG_TEXT)
