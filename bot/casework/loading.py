"""Loads what the dialogue needs to know about a case's surroundings."""

from sqlalchemy.orm import Session

from bot.casework.runtime import Runtime
from bot.conversation import templates
from bot.conversation.case import Case
from bot.diagnosis.result import Diagnosis
from bot.dialogue.context import DialogueContext
from bot.dialogue.step import diagnosis_input
from bot.storage import communities, lessons, people, votes
from bot.storage.tables import CommunityRow
from bot.storage.transaction import Transaction


def dialogue_context(runtime: Runtime, transaction: Transaction, case: Case) -> DialogueContext:
    """The channel's settings, the author's saved environment and the community's templates."""
    session, shared, public_url = transaction.session, runtime.diagnosers.shared, runtime.settings.public_url
    return DialogueContext(
        transaction.now,
        runtime.channel(session, case.place),
        shared.in_community(case.community).frameworks,
        people.environment(session, case.place.platform, case.author.id),
        report_templates(runtime, session, case.community),
        has_moderators(session, case),
        public_url,
        shared.writeups.keys() - lessons.live_ids(session, case.community) if public_url else frozenset(),
        votes.writeup_balances(session, case.community),
    )


def report_templates(runtime: Runtime, session: Session, community: int) -> dict[str, templates.Template]:
    """Each framework's template, or the community's replacement for it."""
    own = session.get_one(CommunityRow, community).templates
    return {
        key: templates.read(own[key]) if key in own else templates.shipped(framework)
        for key, framework in runtime.diagnosers.shared.in_community(community).frameworks.items()
    }


def has_moderators(session: Session, case: Case) -> bool:
    """A private chat has none. The public page has those of the servers and groups that it is linked to."""
    return not case.place.is_direct or any(
        len(community.spaces) > 1 for community in communities.listed(session, case.community)
    )


def diagnose(runtime: Runtime, transaction: Transaction, case: Case) -> Diagnosis:
    """Diagnoses the case as it stands, and changes nothing."""
    diagnoser = runtime.diagnosers.of(transaction.session, case.community)
    return diagnoser.diagnose(*diagnosis_input(case, dialogue_context(runtime, transaction, case)))
