"""Reads threads from a file or a folder, whatever their format."""

from collections.abc import Iterator
from pathlib import Path

from knowledge.folders import Progress, list_files
from knowledge.skipped import Skipped
from knowledge.threads.formats.discord_export import DiscordFormat
from knowledge.threads.formats.discourse import DiscourseFormat
from knowledge.threads.formats.fields import Format
from knowledge.threads.formats.github import GitHubFormat
from knowledge.threads.formats.plain import PlainFormat
from knowledge.threads.formats.telegram_export import TelegramFormat
from knowledge.threads.records import Record, read_records
from knowledge.threads.thread import Thread

SUFFIXES = (".json", ".jsonl", ".ndjson")


def read_threads(path: Path, site_url: str = "", progress: Progress = lambda share: None) -> Iterator[Thread | Skipped]:
    """Yield the threads of a file, or of every JSON file in a folder, and what had to be left out.

    `site_url` is the address of the Discourse forum or public Telegram group, which their exports do not name.
    """
    formats = (PlainFormat(), DiscourseFormat(site_url), DiscordFormat(), TelegramFormat(site_url), GitHubFormat())
    found = list(list_files(path, SUFFIXES)) if path.is_dir() else [path]
    for index, file in enumerate(found):
        for record in [file] if isinstance(file, Skipped) else read_records(file):
            if isinstance(record, Skipped):
                yield record
            else:
                yield from _read_record(record, formats)
                progress((index + record.share) / len(found))
    for format in formats:
        yield from format.finish()


def _read_record(record: Record, formats: tuple[Format, ...]) -> Iterator[Thread | Skipped]:
    value = record.value
    format = next((format for format in formats if isinstance(value, dict) and format.matches(value)), None)
    if not format:
        fields = ", ".join(map(repr, list(value)[:6]))[:120] if isinstance(value, dict) else ""
        detail = f"its fields are {fields}" if fields else "not an object with fields"
        yield Skipped(record.where, "neither a thread with `posts` nor a known export", detail)
        return
    try:
        yield from format.read(value, record.where)
    except RecursionError:
        yield Skipped(record.where, "a record nested too deeply")
