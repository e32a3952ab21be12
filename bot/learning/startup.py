"""Gives a Diagnoser all that has been learned."""

from bot.diagnosis.diagnoser import Diagnoser
from bot.learning.histories import HistoryFiles, LearnedHistories
from bot.learning.learned import Learned
from bot.learning.segments import index_folder
from bot.learning.source import LearnedSource
from bot.settings import Settings
from bot.storage.database import Database


def with_learned(diagnoser: Diagnoser, settings: Settings, database: Database) -> tuple[Diagnoser, Learned]:
    """Return a diagnoser that also answers from what the database holds, now or later, and the search that it uses."""
    learned = Learned(index_folder(settings), database, diagnoser.reader, diagnoser.encoder)
    learned.refresh()
    histories = LearnedHistories(HistoryFiles(settings, database), diagnoser.frameworks)
    return diagnoser.with_sources(LearnedSource(learned)).with_projects(histories.projects), learned
