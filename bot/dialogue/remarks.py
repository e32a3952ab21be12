"""The short message that answers a follow-up when the reply itself has nothing new to say."""

from dataclasses import replace
from typing import NamedTuple

from bot.conversation.case import NEEDS_MODERATOR, Case, Status
from bot.conversation.case_events import Said
from bot.conversation.meanings import CLOSING, EXPLAINING, Action, Meaning
from bot.conversation.replies import Button, Reply
from bot.dialogue.belonging import CONTINUATION_SECONDS
from bot.dialogue.context import DialogueContext
from bot.dialogue.presentation import button
from bot.locales import say
from bot.replies.answer import Answer, Section


class Remark(NamedTuple):
    reply: Reply
    asks_outcome: bool = False


def remark_for(before: Case, case: Case, said: Said, context: DialogueContext) -> Remark | None:
    """What to say to the author's follow-up, if anything. Alone with the bot, they always hear something."""
    action, is_alone = said.action, case.place.is_direct
    if case.handling.is_bot_silent or said.is_to_member or not context.channel.allows_remarks:
        return _remark(case, ["received"]) if is_alone else None
    if action in CLOSING or action in EXPLAINING:
        return _outcome(case, said, context)
    if action is Action.CALL_HUMAN:
        return _passed_on(case, context)
    if action is Action.WAIT:
        key = "take_your_time" if Meaning.LATER in said.meanings else "received" if case.is_closed else "tell_me"
        return _remark(case, [key if case.has_fix else "received"]) if is_alone else None
    if case.is_closed:
        return _remark(case, ["was_closed"], _button(case, "reopen"))
    is_queued = case.status in NEEDS_MODERATOR and context.has_moderators
    if not is_alone and (is_queued or _is_still_typing(before, said)):
        return None
    opening = [] if action is Action.ASK else ["no_change"]
    if case.has_fix and not case.questions.asked:
        return _remark(case, [*opening, "did_it_work"], *_outcome_buttons(case))._replace(asks_outcome=True)
    if is_queued or case.status is Status.FIX_FAILED:
        return _passed_on(case, context, "received")
    keys = ["still_asking"] if case.questions.asked else ["no_change"]
    return _remark(case, keys, _button(case, "solved"), _button(case, "human"))


def _is_still_typing(before: Case, said: Said) -> bool:
    """Someone who adds details in a row, in public, needs no word after each."""
    is_soon = said.part.at - before.updated_at < CONTINUATION_SECONDS
    is_detail = said.action is Action.DIAGNOSE and Meaning.CORRECTION not in said.meanings
    return is_soon and (is_detail or before.reply.asks_outcome or not before.has_fix)


def _outcome(case: Case, said: Said, context: DialogueContext) -> Remark:
    closing = ["thanks"] if said.action in CLOSING else []
    if said.explanation:
        reply = _remark(case, [*closing, "explained"], *_ways_on(case)).reply
        sections = (*said.explanation.sections, *reply.answer.sections)
        return Remark(replace(reply, answer=Answer("", sections)))
    if case.status is Status.WANTS_HUMAN:
        return _passed_on(case, context, "cannot_explain")
    if said.action is Action.CLOSE_AND_EXPLAIN:
        return _remark(case, [*closing, "cannot_explain"], _button(case, "human"))
    return _remark(case, closing, _button(case, "reopen"))


def _passed_on(case: Case, context: DialogueContext, *opening: str) -> Remark:
    if context.has_moderators:
        return _remark(case, [*opening, "handed_over"])
    return _remark(case, [*opening, "no_moderators"], *_ways_on(case))


def _ways_on(case: Case) -> tuple[Button, ...]:
    """In a private chat, remarks push the reply and its buttons out of sight."""
    is_to_try = case.place.is_direct and case.has_fix and not case.is_closed
    return (*(_outcome_buttons(case) if is_to_try else ()), _button(case, "human"))


def _outcome_buttons(case: Case) -> tuple[Button, Button]:
    return _button(case, "solved"), button("conversation.button_no_help", case.language, "nohelp", case.id, case.stamp)


def _button(case: Case, name: str) -> Button:
    return button(f"conversation.button_{name}", case.language, name, case.id)


def _remark(case: Case, keys: list[str], *buttons: Button) -> Remark:
    space = "" if case.language == "zh" else " "
    text = space.join(say(f"conversation.{key}", case.language, number=case.id) for key in keys)
    return Remark(Reply(Answer("", (Section("", text),)), (buttons,) if buttons else ()))
