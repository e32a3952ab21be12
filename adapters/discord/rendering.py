"""Replies and forms as Discord's embeds, buttons and modals."""

import io
from typing import Any

import discord
from discord.utils import escape_markdown

from bot.conversation.replies import MAX_FIELD, Form, Reply, Tone
from bot.markup import shorten
from bot.replies.answer import Answer
from bot.replies.card_text import opening

MAX_CONTENT = 2000
MAX_TITLE = 256
MAX_DESCRIPTION = 4096
MAX_URL = 512
MAX_UPLOADS = 10
_COLOURS = {Tone.PLAIN: 0x5865F2, Tone.SURE: 0x2DA44E, Tone.UNSURE: 0xD4A72C, Tone.WARNING: 0xCF222E}


def plain(text: str) -> str:
    # escape_markdown leaves mentions, timestamps and the like, which all open with "<".
    return escape_markdown(text, ignore_links=False).replace("<", "\\<")


def embed_of(reply: Reply) -> discord.Embed:
    answer = reply.answer
    # Shortened first, since escaping at most doubles it and a cut must not split an escape.
    title = plain(answer.title if len(plain(answer.title)) <= MAX_TITLE else shorten(answer.title, MAX_TITLE // 2))
    body = _fitted(_body(answer), MAX_DESCRIPTION)
    return discord.Embed(title=title or None, description=body or None, colour=_COLOURS[reply.tone])


def message_fields(reply: Reply, *, may_embed: bool = True) -> dict[str, Any]:
    """The arguments that sending and editing share. Every one is set, so that an edit leaves nothing behind."""
    people = [*([reply.mention] if reply.mention else []), *reply.pinged_people]
    ping = " ".join([*(f"<@&{role}>" for role in reply.pinged_roles), *(f"<@{person.id}>" for person in people)])
    mentions = discord.AllowedMentions.none()
    mentions.users = [discord.Object(person.id) for person in people] or False
    mentions.roles = [discord.Object(role) for role in reply.pinged_roles] or False
    fields = {"view": _view(reply), "allowed_mentions": mentions}
    if may_embed:
        return {**fields, "content": ping or None, "embeds": [embed_of(reply)]}
    title = reply.answer.title and f"**{plain(reply.answer.title)}**"
    text = "\n".join(filter(None, [ping, title, _body(reply.answer)]))
    return {**fields, "content": _fitted(text, MAX_CONTENT), "embeds": []}


def files_of(reply: Reply) -> list[discord.File]:
    return [discord.File(io.BytesIO(reply.file.text.encode()), reply.file.name)] if reply.file else []


def modal_of(form: Form) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=shorten(form.title, 45), custom_id=form.id, timeout=None)
    for field in form.fields:
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=field.name,
            style=discord.TextStyle.paragraph if field.is_long else discord.TextStyle.short,
            default=field.value[:MAX_FIELD] or None,
            placeholder=shorten(field.hint, 100) or None,
            required=field.is_required,
            max_length=MAX_FIELD,
        )
        modal.add_item(discord.ui.Label(text=shorten(field.label, 45), component=box))
    if form.files_label:
        upload: discord.ui.FileUpload[discord.ui.Modal] = discord.ui.FileUpload(
            custom_id=":files", required=False, max_values=MAX_UPLOADS
        )
        modal.add_item(discord.ui.Label(text=shorten(form.files_label, 45), component=upload))
    modal.stop()
    return modal


def _view(reply: Reply) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(reply.buttons):
        for button in row:
            if len(button.url) <= MAX_URL:
                style = discord.ButtonStyle.primary if button.is_primary else discord.ButtonStyle.secondary
                label, data, url = shorten(button.label, 80), button.data or None, button.url or None
                view.add_item(discord.ui.Button(style=style, label=label, custom_id=data, url=url, row=number))
    # discord.py keeps no stopped view or modal. Presses are routed by their data, so they outlive the process.
    view.stop()
    return view


def _body(answer: Answer) -> str:
    parts = [f"**{plain(one.heading)}**\n{one.body}" if one.heading else one.body for one in answer.sections]
    # Discord puts a margin of its own below a code block.
    return "".join(part + ("\n" if part.endswith("```") else "\n\n") for part in [*parts, answer.footer]).strip()


def _fitted(markdown: str, limit: int) -> str:
    return markdown if len(markdown) <= limit else f"{opening(markdown, limit - 2)}\n…"
