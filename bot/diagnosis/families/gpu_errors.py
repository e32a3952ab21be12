"""The error codes of CUDA, cuDNN, cuBLAS and NCCL. Each has several causes, so the answer is a guide."""

import re
from collections.abc import Iterator

from bot.diagnosis.candidate import Candidate
from bot.diagnosis.families.cards import finding, text
from bot.diagnosis.families.context import deciding_text, line_of
from bot.reading.report import Report
from knowledge.status_codes import Status, statuses

_LIBRARIES = {"cudnn": "cuDNN", "cublas": "cuBLAS", "nccl": "NCCL", "cuda": "CUDA"}
_NAME = re.compile(r"\b(?:CU(?:DNN|BLAS)_STATUS_[A-Z_]+|nccl[A-Z][A-Za-z]+|cudaError[A-Z][A-Za-z]+|CUDA_ERROR_[A-Z_]+)")
_LEADS = {
    "nccl": re.compile(r"NCCL (?:error|failure)(?: ?\(?(?P<code>\d)\b)?(?P<words>.{0,200})", re.IGNORECASE),
    "cuda": re.compile(
        r"(?:cuda(?: runtime| driver)? (?:error|failure)(?: code)?|(?<=\? )Error(?= \d)|\bCUDA(?=:))"
        r"[ :=(]{0,3}(?P<code>\d{1,3}\b)?(?P<words>.{0,120})",
        re.IGNORECASE,
    ),
}
# The driver's names for the runtime's codes, where they differ by more than spelling.
_DRIVER_NAMES = {
    "CUDA_ERROR_OUT_OF_MEMORY": "cudaErrorMemoryAllocation",
    "CUDA_ERROR_NOT_INITIALIZED": "cudaErrorInitializationError",
    "CUDA_ERROR_DEINITIALIZED": "cudaErrorCudartUnloading",
    "CUDA_ERROR_INVALID_IMAGE": "cudaErrorInvalidKernelImage",
    "CUDA_ERROR_INVALID_CONTEXT": "cudaErrorDeviceUninitialized",
    "CUDA_ERROR_NO_BINARY_FOR_GPU": "cudaErrorNoKernelImageForDevice",
    "CUDA_ERROR_INVALID_HANDLE": "cudaErrorInvalidResourceHandle",
    "CUDA_ERROR_LAUNCH_FAILED": "cudaErrorLaunchFailure",
}


def explain_gpu_error(report: Report) -> Iterator[Candidate]:
    """Explain the first error code of an NVIDIA library that the report shows."""
    searched = deciding_text(report)
    lowered = searched.lower()
    for group, library in _LIBRARIES.items():
        if group in lowered and (hit := _by_name(group, searched) or _by_words(group, searched)):
            status, found = hit
            yield finding(
                "gpu-error-code",
                "guide",
                line_of(found),
                title=text("gpu_title", library=library, name=status.name),
                cause=status.meaning,
                fix=status.step,
                sources=[status.source],
            )
            return


def _by_name(group: str, searched: str) -> tuple[Status, re.Match[str]] | None:
    for found in _NAME.finditer(searched):
        name = _plain(_DRIVER_NAMES.get(found[0], found[0]))
        # cuDNN 9 adds detail to the end of a status's name.
        fitting = (
            entry
            for entry in statuses("gpu_errors", group)
            if name == _plain(entry.name) or found[0].startswith(f"{entry.name}_")
        )
        if status := next(fitting, None):
            return status, found
    return None


def _plain(name: str) -> str:
    return name.replace("_", "").lower()


def _by_words(group: str, searched: str) -> tuple[Status, re.Match[str]] | None:
    for found in _LEADS[group].finditer(searched) if group in _LEADS else ():
        known = statuses("gpu_errors", group)
        said = [entry for entry in known if entry.says and entry.says.lower() in found["words"].lower()]
        if said := said or [entry for entry in known if str(entry.code) == found["code"]]:
            return said[0], found
    return None
