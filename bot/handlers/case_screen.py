"""One case as a moderator sees it in chat, with the buttons for what they can do to it."""

from bot.conversation.case import CLOSED, Case, Role, Status
from bot.conversation.offer import Offer
from bot.conversation.replies import FORM_PREFIX, Button, Response
from bot.dialogue import wording
from bot.dialogue.presentation import button
from bot.handlers.request import Request
from bot.handlers.screens import screen
from bot.markup import code, fence
from bot.replies.answer import Answer, Section
from bot.storage import deliveries
from bot.storage.deliveries import Delivery, State
from bot.triage import actions, changes, claims

_EXCERPT = 1000
_OFFERS_SHOWN = 3


def queue_button(request: Request) -> Button:
    """The way back to the queue."""
    return button("triage.button_queue", request.language, "queue", request.moderation.community, "all", 0)


def summary_line(request: Request, case: Case) -> str:
    """Who asked, where and when, the case's status and its owner."""
    parts = [
        code(case.author.name or case.author.id, 30),
        case.place.platform,
        request.say(f"triage.status_{case.status}"),
        wording.duration(request.transaction.now - case.opened_at, request.language),
    ]
    parts += [request.say("triage.claimed_by", name=code(case.handling.owner, 30))] if case.handling.owner else []
    return " · ".join(parts)


def case_screen(request: Request, case: Case, *notices: Section) -> Response:
    """The case's screen, with any notices at its top."""
    delivery = deliveries.most_telling(deliveries.of_cases(request.session, [case.id])[case.id])
    sections = [*notices, Section("", f"{summary_line(request, case)}\n{fence(case.diagnosis.headline, 200)}")]
    if delivery:
        state = request.say(f"triage.delivery_{delivery.state}")
        line = f"**{state}** {code(delivery.refusal, 150)}" if delivery.has_failed else state
        sections.append(Section("", request.say("triage.delivery_line", state=line)))
    if facts := wording.facts_line(case.diagnosis.environment, request.language):
        sections.append(Section("", facts))
    if case.reply.held:
        title = wording.escape(case.reply.held.title) or "…"
        sections += [Section(request.say("triage.held_reply"), title), *case.reply.held.sections]
    offers = case.offers[-_OFFERS_SHOWN:]
    if offers:
        lines = (f"{index}. {_offer_line(request, offer)}" for index, offer in enumerate(offers, 1))
        sections.append(Section(request.say("triage.offered"), "\n".join(lines)))
    # A moderator on another platform cannot follow the link. A held reply needs the room, and quotes the error.
    if not case.reply.held:
        sections += _conversation(request, case)
    answer = Answer(request.say("triage.case_title", number=case.id), tuple(sections))
    return screen(request, answer, *_buttons(request, case, offers, delivery))


def _offer_line(request: Request, offer: Offer) -> str:
    parts = [code(offer.title, 80)]
    if offer.is_retracted or offer.is_rejected:
        parts.append(request.say("triage.offer_retracted" if offer.is_retracted else "triage.offer_rejected"))
    if offer.chosen_by:
        parts.append(request.say("triage.offer_chosen", name=code(offer.chosen_by, 30)))
    parts += [f"{reason.confidence:.0%} {code(reason.explanation, 120)}" for reason in offer.reasons[:1]]
    return " · ".join(parts)


def _conversation(request: Request, case: Case) -> list[Section]:
    sections = [
        Section(request.say("triage.last_from_moderator"), f"{code(part.person.name, 30)}: {code(part.whole, 300)}")
        for part in [part for part in case.parts if part.role is Role.MODERATOR][-1:]
    ]
    if " ".join(case.text.split()) != case.diagnosis.headline:
        text, half = case.text, _EXCERPT // 2
        excerpt = text if len(text) <= _EXCERPT else f"{text[:half]}\n…\n{text[3 - half :]}"
        sections.insert(0, Section(request.say("triage.report_log"), fence(excerpt, _EXCERPT)))
    return sections


def _buttons(request: Request, case: Case, offers: tuple[Offer, ...], delivery: Delivery | None) -> list[list[Button]]:
    moderation, language = request.moderation, request.language
    seen = changes.marker(moderation, case)

    def does(action: str, *more: object, label: str = "") -> Button:
        return button(f"triage.button_{label or action}", language, action, case.id, *more)

    if claims.is_own(moderation, case):
        claim = does("release")
    else:
        claim = does("claim", claims.owner_stamp(case), label="take_over") if case.handling.owner else does("claim")
    work = [claim, does("near", seen), does(FORM_PREFIX + "reply", seen, label="reply"), does("askenv", seen)]
    review = [does("approve", case.stamp), does("discard", case.stamp)] if case.reply.held else []
    review += [does("unmute" if actions.is_muted(moderation, case) else "mute"), does("escalate")]
    standing = {offer.stamp: index for index, offer in enumerate(offers, 1) if not offer.is_retracted}
    label = "triage.button_retract_one" if len(offers) > 1 else "triage.button_retract"
    retract = [
        Button(request.say(label, index=index), f"retract:{case.id}:{stamp}") for stamp, index in standing.items()
    ]
    closing = [does("close", outcome, seen, label=outcome) for outcome in CLOSED if outcome is not Status.DUPLICATE]
    closing.append(does(FORM_PREFIX + "duplicate", seen, label="duplicate"))
    if case.is_closed:
        work, closing = [], [does("unclose", seen)]
    url = moderation.runtime.link(case)
    last = [queue_button(request), *([Button(request.say("triage.button_message"), url=url)] if url else [])]
    if delivery and delivery.is_pending:
        last.append(does("case", label="refresh"))
    elif delivery and delivery.has_failed:
        last += [does("retry"), does("giveup", label="give_up")] if delivery.state is State.FAILED else [does("retry")]
    return [[*work, does("teach")], review, retract, closing, last]
