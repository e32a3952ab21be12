"""Marking a message as a case's solution, and a helper's proposal of a lesson."""

from bot.casework import alerts, updates
from bot.conversation.case import Case, Role
from bot.conversation.case_events import SolutionMarked
from bot.conversation.events import digest
from bot.conversation.masking import Extras
from bot.conversation.problems import NotAllowed, NotFound, Rejected
from bot.conversation.replies import Reply, Response, Tone
from bot.dialogue import wording
from bot.handlers import case_buttons
from bot.handlers.reports import part_of
from bot.handlers.request import Outcome, Request
from bot.locales import say
from bot.markup import code
from bot.storage import cases, outbox
from bot.triage import lesson_drafts, lesson_text, teaching


def case_to_mark(request: Request) -> Case | None:
    """The case of the message or thread, or else the person's own open case here."""
    own = cases.latest(request.session, request.place, request.person.id)
    return request.case_here() or (own if own and not own.is_closed else None)


def mark(request: Request) -> Response:
    """Closes the case as solved by the message that the command is aimed at, and archives its thread."""
    target, case = request.command.target, case_to_mark(request)
    if target is None:
        raise Rejected("forum.mark_what")
    if case is None:
        raise NotFound("conversation.no_case_here")
    case_buttons.check_may_close(request, case, "mark_solution")
    if case.parts and target.id == case.parts[0].id:
        raise Rejected("forum.not_the_question")
    part = next((part for part in case.parts if part.id == target.id), None)
    if part is None and not outbox.is_own(request.session, request.place, target.id):
        role = Role.AUTHOR if target.author.id == case.author.id else Role.MEMBER
        part = part_of(target, Extras(), target.sent_at or request.transaction.now, role)
        cases.note_message(request.session, case, request.place, part)
    url = request.runtime.platforms[request.place.platform].link(request.place, target.id)
    note = f"[{say('forum.solution', case.language)}]({url})" if url else ""
    marked = SolutionMarked(part, note, is_by_other=not request.is_author_of(case))
    case = updates.apply(request.runtime, request.transaction, case, marked)
    _announce(request, case, target.id, note)
    return Response(notice=request.say("conversation.thanks"), is_receipt=True)


def _announce(request: Request, case: Case, message_id: str, link: str) -> None:
    place, channel = request.place, request.channel
    if channel.allows_remarks and request.interaction.can_post:
        answer = wording.plain("forum.marked", case.language, name=code(request.person.name, 40), link=link)
        key, reply = digest("solution", case.id, case.opened_at, message_id), Reply(answer, tone=Tone.SURE)
        outbox.put(request.transaction, key, place, reply, case.author, reply_to=message_id, case_id=case.id)
    # Someone else's report in a thread must not archive it for its owner.
    owner = cases.of_thread(request.session, place) if place.thread else None
    is_their_thread = case.opening.is_post or (place.thread and cases.origin_of(request.session, place))
    if channel.forum.archives and is_their_thread and owner and owner.id == case.id:
        outbox.archive(request.transaction, place)


def propose(request: Request) -> Outcome:
    """/propose: drafts a lesson from the case here, which a moderator may then publish."""
    case = request.case_here()
    if not (request.moderator or request.is_helper):
        raise NotAllowed("forum.not_a_helper")
    if case is None:
        raise NotFound("triage.teach_what")
    moderation = request.as_helper(case)
    text = lesson_drafts.with_answer(lesson_drafts.from_case(moderation, case), request.value("fix"))

    def write(writing: Request) -> Response:
        moderation = writing.as_helper(case)
        if teaching.of_case(moderation, case):
            raise Rejected("forum.already_proposed")
        if not lesson_text.get(text, "fix"):
            raise Rejected("forum.proposal_needs_fix")
        lesson = teaching.store_draft(moderation, text, moderation.case(case.id))
        alerts.lesson_proposed(writing.transaction, case, lesson.id, writing.person)
        return writing.notice("forum.proposed")

    return write
