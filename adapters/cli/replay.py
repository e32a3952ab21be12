"""`tracemedic eval` with no file."""

from contextlib import closing
from functools import partial

from adapters.cli.learn_options import find_community
from adapters.cli.options import print_json, print_markdown
from bot.diagnosis.startup import open_diagnoser
from bot.learning.forum_evaluation import ForumReplay, Replayed
from bot.learning.preparing import Preparer
from bot.learning.replay import stored_entries
from bot.markup import code
from bot.replies.compose import compose
from bot.replies.quoted_text import inline
from bot.settings import Settings
from bot.storage.database import Database


def replay_forum(settings: Settings, months: int, limit: int, community: str | None) -> None:
    """Print what the bot would have said to each of the latest questions, and then the figures."""
    with closing(Database(settings)) as database:
        number = database.run(partial(find_community, name=community), writes=False)
        diagnoser = open_diagnoser(settings)
        entries = stored_entries(database, Preparer(diagnoser.reader, diagnoser.encoder), number)
    replay = ForumReplay(entries, diagnoser, months)
    results = []
    for result in replay.ask(limit):
        print_markdown(_transcript(result))
        results.append(result)
    print_json(replay.figures(results))


def _transcript(result: Replayed) -> str:
    thread = result.thread
    lines = [f"## {inline(thread.title)}", f"{thread.question.at:%Y-%m-%d} {code(thread.url, 300)}"]
    if result.linked:
        lines.append(f"Helpers pointed to {', '.join(code(address, 300) for address in sorted(result.linked))}")
    reply = compose(result.diagnosis).markdown() if result.is_answered else "(No answer.)"
    return "\n".join([*lines, "", reply, ""])
