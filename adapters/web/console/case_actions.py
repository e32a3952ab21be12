"""The buttons of the case and group pages. A button's value is `name` or `name:argument`."""

from collections.abc import Callable, Mapping

from adapters.web.pages import as_number
from adapters.web.security import Posted
from bot.conversation.case import CLOSED, Status
from bot.conversation.problems import Rejected
from bot.triage import actions, claims, deliveries, quotations
from bot.triage.access import Moderation

Action = Callable[[Moderation, int, str, Posted], object]


def _answer(moderation: Moderation, number: int, _: str, form: Posted) -> None:
    actions.answer(moderation, number, form["text"], form["nonce"])


def _claim(moderation: Moderation, number: int, from_owner: str, form: Posted) -> None:
    if form["do"] == "claim":  # release 1's one button, which also releases
        claims.claim(moderation, number)
    else:
        claims.take(moderation, number, from_owner)


def _close(moderation: Moderation, number: int, outcome: str, form: Posted) -> None:
    if outcome not in CLOSED:
        raise Rejected("triage.bad_outcome")
    typed = form["original"].strip().lstrip("#") if outcome == Status.DUPLICATE else ""
    if typed and not as_number(typed):
        raise Rejected("conversation.bad_number")
    actions.close(moderation, number, Status(outcome), as_number(typed) or None)


def _answer_and_close(moderation: Moderation, number: int, outcome: str, form: Posted) -> None:
    _answer(moderation, number, "", form)
    _close(moderation, number, outcome, form)


ON_WHOLE_CASE: Mapping[str, Action] = {
    "answer": _answer,
    "answer_and_close": _answer_and_close,
    "close": _close,
    "reopen": lambda moderation, number, *_: actions.reopen(moderation, number),
    "request_environment": lambda moderation, number, *_: actions.request_environment(moderation, number),
    "send_writeup": lambda moderation, number, writeup_id, _: actions.send_writeup(moderation, number, writeup_id),
    "send_quotation": lambda moderation, number, entry_id, _: quotations.send(moderation, number, entry_id),
}
"""Refused if the case has changed since its page was shown. The others name what they act on."""

ON_MESSAGE: Mapping[str, Action] = {
    "retry": lambda moderation, number, key, _: deliveries.retry(moderation, number, key),
    "give_up": lambda moderation, number, key, _: deliveries.give_up(moderation, number, key),
}

ACTIONS: Mapping[str, Action] = {
    **ON_WHOLE_CASE,
    **ON_MESSAGE,
    "claim": _claim,
    "release": lambda moderation, number, *_: claims.release(moderation, number),
    "retract": lambda moderation, number, stamp, _: actions.retract(moderation, number, stamp),
    "approve": lambda moderation, number, stamp, _: actions.approve(moderation, number, stamp),
    "discard": lambda moderation, number, stamp, _: actions.discard(moderation, number, stamp),
    "mute": lambda moderation, number, *_: actions.mute_case(moderation, number),
    "unmute": lambda moderation, number, *_: actions.mute_case(moderation, number, False),
    "mute_writeup": lambda moderation, _, writeup_id, form: actions.mute_writeup(moderation, writeup_id),
    "hide_quotation": lambda moderation, number, entry_id, _: quotations.hide(moderation, number, entry_id),
}


def pressed(form: Posted) -> tuple[str, str]:
    """The action's name and argument. Closing sends the typed reply first."""
    name, _, argument = form["do"].partition(":")
    return "answer_and_close" if name == "close" and form["text"].strip() else name, argument


def leaves_text(name: str, form: Posted) -> bool:
    """Whether a typed reply is still unsent after the action, and so must be on the next page."""
    return bool(form["text"].strip()) and name not in ("answer", "answer_and_close")
