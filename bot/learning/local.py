"""Learns a source that is read whole each time: an export of threads, or a manual."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from bot.errors import UserError
from bot.learning.documents import Document
from bot.learning.learner import LearningRun, Tally
from knowledge.docs.anchors import AnchorStyle
from knowledge.docs.folder import SUFFIXES, read_docs
from knowledge.folders import Progress
from knowledge.skipped import SkippedLog
from knowledge.threads.files import read_threads
from knowledge.threads.trust import with_maintainers

THREADS = "threads"
DOCS = "docs"


def check_path(path: Path) -> None:
    """Raise UserError unless the path is a file or a folder."""
    if not (path.is_file() or path.is_dir()):
        raise UserError(f"{path} is not a file or a folder." if path.exists() else f"{path} does not exist.")


def read_documents(
    kind: str, path: Path, options: Mapping[str, Any], skipped: SkippedLog, progress: Progress
) -> Iterator[Document]:
    """Yield what the path holds. `options` are the source's own, named as the command's flags."""
    url = options.get("url", "")
    if kind == DOCS:
        style = AnchorStyle(options["anchors"]) if options.get("anchors") else None
        yield from skipped.sift(read_docs(path, url, style, options.get("extension", ""), progress))
    else:
        for thread in skipped.sift(read_threads(path, url, progress)):
            yield with_maintainers(thread, options.get("maintainers", ()))


def nothing_found(kind: str, name: str) -> str:
    """Return the message for a source from which nothing can be learned."""
    if kind == DOCS:
        return f"{name} holds no page that can be learned. Pages are {', '.join(SUFFIXES)} files."
    return f"{name} holds no thread that can be learned."


def learn_whole(
    run: LearningRun,
    documents: Iterator[Document],
    options: Mapping[str, Any],
    skipped: SkippedLog,
    on_batch: Callable[[Tally], None],
) -> Tally:
    """Learn the documents, and forget what the source no longer holds."""
    run.add(documents, on_batch)
    # A record that cannot be read now may be one that was learned before.
    if not (options.get("keep_missing") or skipped.errors):
        run.drop_unseen()
    return run.finish()
