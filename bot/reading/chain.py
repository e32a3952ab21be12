"""The errors in a report, and the one that the others follow from."""

from collections.abc import Sequence
from functools import cache

from bot.reading.lines import Line, Role
from bot.reading.report import ErrorLine, Frame
from knowledge.files import DATA, read_yaml
from knowledge.phrases import Text, parse_phrase
from knowledge.rules import Phrase

MAX_ERRORS = 60
_MAX_FRAMES = 100
_MAX_TEXT = 1500
_DETAIL_LINES = 8
_TOOL_RANK = {"compiler": 1, "cmake": 1, "pip": 1, "cuda": 2, "glog": 2, "log": 3, "signal": 3}
# Keras and others say what went wrong after a blank line.
_ANNOUNCES_MORE = (":", ".call().", ").")
_CHAIN_LINKS = ("During handling of the above", "The above exception was the direct cause")


def read_errors(lines: Sequence[Line]) -> tuple[ErrorLine, ...]:
    """Find the errors and warnings in classified lines, each with its frames."""
    rows = [row for row, line in enumerate(lines) if line.role in (Role.ERROR, Role.WARNING)]
    wanted = set(rows if len(rows) <= MAX_ERRORS else _gravest(rows, lines))
    errors = []
    frames: list[Frame] = []
    for row, line in enumerate(lines):
        if line.frame:
            frames.append(line.frame)
        elif line.text.startswith("Traceback ("):
            frames = []
        elif row in wanted:
            # Under `-W error` a warning is raised, and ends a traceback like any exception.
            is_warning = line.role is Role.WARNING and not (frames and line.text.startswith(f"{line.kind}: "))
            is_exception = not is_warning and line.kind not in _TOOL_RANK
            text = line.text[line.start : line.end][:_MAX_TEXT]
            errors.append(
                ErrorLine(
                    kind=line.kind,
                    text=text,
                    offset=line.offset + line.start,
                    frames=tuple(frames[-_MAX_FRAMES:]) if is_exception else (),
                    is_warning=is_warning,
                    is_wrapper=not is_warning and _is_wrapper(text),
                    detail=_detail(lines[row + 1 : row + 1 + _DETAIL_LINES], line.text.endswith(_ANNOUNCES_MORE)),
                    is_chained=any(later.text.startswith(_CHAIN_LINKS) for later in lines[row + 1 : row + 16]),
                )
            )
            frames = [] if is_exception else frames
    return tuple(errors)


def find_root(errors: Sequence[ErrorLine]) -> ErrorLine | None:
    """Choose the root error: one with a stack, else an exception, else a tool's line; of equals, the first."""
    return min((error for error in errors if not error.is_warning), key=_rank, default=None)


def _rank(error: ErrorLine) -> tuple[bool, int]:
    # Programs try a key or an assertion and then raise the error that says what is wrong.
    is_probe = error.is_chained and error.kind in ("KeyError", "StopIteration", "AssertionError")
    has_stack = bool(error.frames) or error.is_chained
    return error.is_wrapper or is_probe, _TOOL_RANK.get(error.kind, 0 if has_stack else 1)


def _gravest(rows: list[int], lines: Sequence[Line]) -> list[int]:
    by_gravity = sorted(rows, key=lambda row: (lines[row].role is Role.WARNING, _TOOL_RANK.get(lines[row].kind, 0)))
    return [*by_gravity[: MAX_ERRORS - 1], rows[-1]]


def _detail(following: Sequence[Line], skip_blank: bool) -> str:
    kept = []
    for line in following:
        if line.role is Role.BLANK and skip_blank:
            continue
        # A message may go on to quote the error behind it, as torch.load's does.
        quotes_error = line.text.rstrip().endswith(" error:")
        if line.role not in (Role.LOG, Role.CODE) and not ((skip_blank or quotes_error) and line.role is Role.PROSE):
            break
        kept.append(line.text)
        skip_blank = quotes_error
    return "\n".join(kept)[:_MAX_TEXT]


def _is_wrapper(text: str) -> bool:
    return _wrappers().find(Text(text[:200])) is not None


@cache
def _wrappers() -> Phrase:
    phrases: list[str] = read_yaml(DATA / "wrappers.yaml")
    return Phrase("wrappers", tuple(wording for phrase in phrases for wording in parse_phrase(phrase)))
