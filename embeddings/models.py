"""Opens the configured model: from the cache if it was exported before, else by exporting it."""

import hashlib
import logging
import os
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

from embeddings.encoder import Encoder, ModelUnavailable, SentenceEncoder
from embeddings.onnx_encoder import OnnxEncoder
from embeddings.onnx_export import MODEL_UNAVAILABLE

log = logging.getLogger(__name__)
EXPORT_VERSION = 1


def open_encoder(model: str, cache: Path, onnx: bool = True) -> Encoder:
    """Open a model, exporting it to ONNX on first use if `onnx` is set. Raises ModelUnavailable."""
    identity = _identity(model)
    if onnx:
        name = f"{identity}-int8-{EXPORT_VERSION}"
        if encoder := _open_export(cache / name) or _export(model, cache / name):
            return encoder
        log.warning("%s could not be exported to ONNX, so it runs on sentence-transformers, which is slower.", model)
    return SentenceEncoder(model, identity)


def _identity(model: str) -> str:
    """A folder's files are part of it, since new weights can be saved under the old name."""
    folder = Path(model)
    is_folder = os.path.isdir(model)  # noqa: PTH112 (Path raises in a working directory that cannot be read)
    files = sorted(path for path in folder.rglob("*") if path.is_file()) if is_folder else []
    stamp = [model, *(f"{path.name} {path.stat().st_size} {path.stat().st_mtime_ns}" for path in files)]
    return f"{folder.name}-{hashlib.sha256(repr(stamp).encode()).hexdigest()[:10]}"


def _open_export(folder: Path) -> Encoder | None:
    if not folder.exists():
        return None
    try:
        return OnnxEncoder(folder, folder.name)
    except Exception as error:  # Neither ONNX Runtime nor tokenizers has a base class for its errors.
        log.warning("The exported model in %s is damaged and will be exported again: %s", folder, error)
        return None


def _export(model: str, folder: Path) -> Encoder | None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if encoder := _open_export(folder):
            return encoder
        log.warning("Preparing the model %s. This happens once and takes about a minute.", model)
        partial = folder.with_name(f"{folder.name}.partial")
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir()
        # Its progress bars go to standard error; standard output may be carrying JSON.
        command = [sys.executable, "-P", "-m", "embeddings.onnx_export", model, str(partial)]
        status = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=False).returncode
        if status:
            shutil.rmtree(partial)
            if status == MODEL_UNAVAILABLE:
                raise ModelUnavailable(model)
            return None
        shutil.rmtree(folder, ignore_errors=True)
        partial.rename(folder)
        return _open_export(folder)
