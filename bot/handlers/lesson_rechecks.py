"""What happens to a case when a lesson is published, corrected or rolled back."""

from bot.casework import updates
from bot.casework.runtime import Commit, Runtime
from bot.conversation.case import Case
from bot.conversation.case_events import LessonPublished, LessonRolledBack
from bot.conversation.events import digest
from bot.conversation.replies import Reply
from bot.dialogue import wording
from bot.markup import code
from bot.replies.answer import Answer
from bot.replies.compose import compose_card
from bot.storage import cases, communities, outbox
from bot.storage.inbox import Recheck
from bot.storage.transaction import Conflict, Transaction


def prepare(runtime: Runtime, transaction: Transaction, job: Recheck) -> Commit[None]:
    """Diagnoses an open case again. An author who is to be told, and gets no new reply from that, gets a notice."""
    session = transaction.session
    case = cases.get(session, job.case_id)
    if case is None or runtime.channel(session, case.place).is_muted:
        return lambda _: None
    event = LessonRolledBack() if job.is_rollback else LessonPublished(job.writeup_id, is_correction=job.tells)
    is_affected = not case.is_closed and (not job.is_rollback or job.writeup_id in case.diagnosis.offered)
    update = updates.prepare(runtime, transaction, case, event) if is_affected else None
    notice = _notice(runtime, transaction, case, job) if job.tells else None
    key = digest("lesson notice", case.id, job.writeup_id, communities.edition(session, case.community))

    def commit(writing: Transaction) -> None:
        if cases.get(writing.session, case.id) != case:
            raise Conflict
        after = updates.commit(writing, update) if update else case
        if notice and after.reply.outbox_key == case.reply.outbox_key:
            reply, report = Reply(notice, mention=case.author), case.opening.message_id
            outbox.put(writing, key, case.place, reply, case.author, reply_to=report, case_id=case.id)

    return commit


def _notice(runtime: Runtime, transaction: Transaction, case: Case, job: Recheck) -> Answer | None:
    if job.is_rollback:
        titles = [offer.title for offer in case.offers if job.writeup_id in offer.answer_ids]
        return wording.plain("teaching.withdrawn", case.language, title=code([job.writeup_id, *titles][-1], 100))
    writeup = runtime.diagnosers.of(transaction.session, case.community).writeups.get(job.writeup_id)
    return wording.as_correction(compose_card(writeup, case.language), case.language) if writeup else None
