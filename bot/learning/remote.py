"""Brings a GitHub repository or a Discourse forum up to date, from where its last reading stopped."""

import time
from collections.abc import Callable, Iterator
from functools import partial

from sqlalchemy.orm import Session

from bot.errors import UserError
from bot.learning.learner import Learner, Tally
from bot.settings import Settings
from bot.storage.learned_tables import SourceRow
from bot.storage.sources import Source
from knowledge.skipped import Skipped
from knowledge.threads.remote.client import RemoteError, Wait
from knowledge.threads.remote.discourse import read_discourse
from knowledge.threads.remote.github import read_github
from knowledge.threads.remote.paging import Cursor, Page
from knowledge.threads.trust import with_maintainers

GITHUB = "github"
DISCOURSE = "discourse"
REMOTE_KINDS = (GITHUB, DISCOURSE)


def learn_remote(
    source: Source,
    settings: Settings,
    learner: Learner,
    wait: Wait,
    on_page: Callable[[Page, Tally], None],
    *,
    from_start: bool = False,
) -> Tally:
    """Learn what changed. `from_start` reads all again, and drops what the site no longer has.

    The cursor is saved after each page. A failure is recorded on the source, and raised as a UserError.
    """
    cursor = Cursor() if from_start or not source.cursor else Cursor.model_validate_json(source.cursor)

    def save(waiting: float = 0, **values: object) -> None:
        # Moving the next refresh along keeps other replicas off a source that is being read.
        values["refresh_after"] = time.time() + waiting + settings.refresh_hours * 3600
        learner.database.run(partial(_update, source=source, values=values))

    def wait_with_claim(seconds: float, why: str) -> None:
        if why:
            save(seconds)
        wait(seconds, why)

    run = learner.start(source.id)
    has_errors = False
    save()
    try:
        for page in _pages(source, cursor, settings, wait_with_claim):
            threads = (item for item in page.items if not isinstance(item, Skipped))
            run.add(with_maintainers(thread, source.options.get("maintainers", ())) for thread in threads)
            run.remove(page.gone)
            save(cursor=cursor.model_dump_json())
            has_errors |= any(isinstance(item, Skipped) and item.is_error for item in page.items)
            on_page(page, run.tally)
    except RemoteError as error:
        save(error=str(error))
        raise UserError(str(error)) from None
    if from_start and not has_errors:
        run.drop_unseen()
    return run.finish()


def _pages(source: Source, cursor: Cursor, settings: Settings, wait: Wait) -> Iterator[Page]:
    token = settings.github_token.get_secret_value() if settings.github_token else ""
    try:
        if source.kind == GITHUB:
            yield from read_github(source.name, cursor, settings.github_api_url, token, wait)
        else:
            yield from read_discourse(source.name, cursor, wait, public_only=source.is_moderators)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise RemoteError(f"{source.name} answered in a form that its API does not document ({error!r}).") from error


def _update(session: Session, source: Source, values: dict[str, object]) -> None:
    row = session.get(SourceRow, source.id)
    if row is None:
        raise UserError(f"{source.name} was forgotten while it was being read.")
    for name, value in values.items():
        setattr(row, name, value)
