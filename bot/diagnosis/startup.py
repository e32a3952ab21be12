"""Builds a Diagnoser from the settings."""

import gc
import logging
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

from bot.diagnosis.diagnoser import Diagnoser
from bot.diagnosis.writeups.index import WriteupIndex
from bot.errors import UserError
from bot.settings import Settings
from embeddings.encoder import Encoder, ModelUnavailable
from embeddings.models import open_encoder
from knowledge.frameworks import load_frameworks
from knowledge.loader import SHIPPED, Loaded, load_writeups
from knowledge.writeup import Writeup

log = logging.getLogger(__name__)


def load_knowledge(settings: Settings) -> Loaded:
    """Load the shipped and configured writeups. A bad file is logged and left out."""
    loaded = load_writeups([SHIPPED, *settings.writeup_dirs])
    for problem in loaded.problems:
        log.warning("Left out: %s", problem)
    return loaded


def open_diagnoser(settings: Settings, writeups: Iterable[Writeup] | None = None) -> Diagnoser:
    """Open the model and index `writeups`, or all that are published. Raises UserError."""
    # All that is built here lives on, so collecting meanwhile would only slow the start.
    gc.disable()
    try:
        return _open(settings, writeups)
    finally:
        gc.enable()


def _open(settings: Settings, writeups: Iterable[Writeup] | None) -> Diagnoser:
    frameworks = load_frameworks(settings.framework_dirs)
    with ThreadPoolExecutor(1) as pool:
        opening = pool.submit(open_configured_encoder, settings)
        writeups = load_knowledge(settings).published if writeups is None else writeups
        encoder = opening.result()
    index = WriteupIndex(writeups, encoder, settings.cache / "vectors")
    return Diagnoser(index, encoder, frameworks)


def open_configured_encoder(settings: Settings) -> Encoder:
    """Open the model that the settings name. Raises UserError."""
    try:
        return open_encoder(settings.model, settings.cache, settings.onnx)
    except ModelUnavailable as error:
        raise UserError(str(error)) from error
    except OSError as error:
        raise UserError(
            f"Cannot write to {settings.cache} ({error.strerror}): set TRACEMEDIC_DATA_DIR to a folder that you can."
        ) from error
