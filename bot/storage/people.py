"""What is kept about a person outside their cases."""

from collections.abc import Mapping

from sqlalchemy import delete
from sqlalchemy.orm import Session

from bot.conversation.events import Place
from bot.storage.communities import person_key
from bot.storage.tables import EnvironmentRow, PromptRow


def environment(session: Session, platform: str, person_id: str) -> dict[str, str]:
    """The person's saved environment, or nothing."""
    row = session.get(EnvironmentRow, person_key(platform, person_id))
    return dict(row.facts) if row else {}


def save_environment(session: Session, platform: str, person_id: str, facts: Mapping[str, str], now: float) -> None:
    """Replaces the person's saved environment."""
    session.merge(EnvironmentRow(person=person_key(platform, person_id), facts=dict(facts), saved_at=now))


def prompt(session: Session, place: Place, person_id: str, now: float) -> str | None:
    """The form that the person's next message here fills in, if any."""
    row = session.get(PromptRow, (place, person_key(place.platform, person_id)))
    return row.form if row and row.expires_at > now else None


def set_prompt(session: Session, place: Place, person_id: str, form: str, expires_at: float) -> None:
    """Takes the person's next message here as this form."""
    session.merge(
        PromptRow(place=place, person=person_key(place.platform, person_id), form=form, expires_at=expires_at)
    )


def drop_prompt(session: Session, place: Place, person_id: str) -> None:
    """Stops waiting for the person's answer to a form."""
    person = person_key(place.platform, person_id)
    session.execute(delete(PromptRow).where(PromptRow.place == place, PromptRow.person == person))
