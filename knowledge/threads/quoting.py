"""Picks the few lines of a post that are worth quoting."""

import re
from dataclasses import replace

from knowledge.threads.passages import Passage, split_passages, terms_of
from knowledge.threads.stance import worth_of
from knowledge.threads.thread import Thread, ThreadPost
from knowledge.threads.trust import COMMAND_LEFT_OUT, LINK_LEFT_OUT, without_commands, without_links

__all__ = ["COMMAND_LEFT_OUT", "LINK_LEFT_OUT", "MAX_QUOTE_CHARS", "quote_post", "quote_text", "quote_title"]

MAX_QUOTE_CHARS = 450
_MAX_LINES = 9
_MAX_STARTS = 40
_CUT = "…"
_FENCE_CHARS = len("```\n\n```\n")
_LEAST_CHARS = 60
_REFERS_BACK = re.compile(
    r"(?:this|that|these|it|they|then|however|but|also|and|or|so|otherwise|alternatively|after that|[2-9][.)])\b"
    r"|这|但|然后|另外|或者",
    re.IGNORECASE,
)


def quote_post(post: ThreadPost, thread: Thread, *, trusted: bool = False, max_chars: int = MAX_QUOTE_CHARS) -> str:
    """Return the lines of `post` that hold its advice, as plain text with fenced and inline code.

    Download links and install commands are left out unless the author is a maintainer or `trusted`.
    """
    passages = split_passages(post.text) or [Passage(link) for link in post.links[:1] if link not in post.text]
    # Exports in plain text lose the marks around a quoted question.
    asked = thread.question.text if post is not thread.question else ""
    own = [passage for passage in passages if passage.is_code or len(passage.text) < 25 or passage.text not in asked]
    scored = [(passage, worth_of(passage)) for passage in own]
    scored = [(passage, worth) for passage, worth in scored if worth or passage.is_output] or scored
    if scored and scored[-1][0].text.endswith((":", "：")) and not scored[-1][0].is_code:
        # What was announced is a picture, or a link whose preview the export dropped.
        scored += [(Passage(link), 1.0) for link in post.links[-1:] if link not in post.text]
    if not (trusted or post.is_maintainer):
        scored = [(_made_safe(passage, thread), worth) for passage, worth in scored]
    return _best_window(scored, thread.title, max_chars, late_start_cost=1 if post is thread.question else 0.12)


def quote_text(text: str, *, about: str = "", max_chars: int = MAX_QUOTE_CHARS) -> str:
    """Return lines of a text that the project itself wrote: its opening, unless a later part fits `about` better."""
    scored = [(passage, 0.0) for passage in split_passages(text, is_post=False)]
    return _best_window(scored, about, max_chars, late_start_cost=0.02)


def quote_title(thread: Thread) -> str:
    """Return the thread's title, which a stranger wrote too, without links that are not safe."""
    return thread.title if thread.question.is_maintainer else without_links(thread.title, thread.url)


def _made_safe(passage: Passage, thread: Thread) -> Passage:
    return replace(passage, text=without_links(without_commands(passage.text, is_code=passage.is_code), thread.url))


def _best_window(scored: list[tuple[Passage, float]], about: str, max_chars: int, late_start_cost: float) -> str:
    """The passages in a row that fit and are worth most. An author's first words count more than later ones."""
    passages = [passage for passage, _ in scored]
    topic = terms_of(about)
    shared = [topic & terms_of(passage.text) if topic else set() for passage in passages]
    best: tuple[float, int, list[Passage]] = (-1, 0, [])
    for start, first in enumerate(passages):
        if start and not shared[start] and (start >= _MAX_STARTS or not scored[start][1]):
            continue
        window = _fill(passages, start, max_chars - 2 * len(f"{_CUT} "))
        end = start + len(window)
        worths = sorted((worth for _, worth in scored[start:end]), reverse=True)
        merit = 1 + sum(worth / rank for rank, worth in enumerate(worths, 1)) + len(set().union(*shared[start:end])) / 2
        merit /= 1 + late_start_cost * min(start, 10)
        if start and (first.is_code or _REFERS_BACK.match(first.text)):
            merit *= 0.7
        if merit > best[0]:
            best = (merit, start, window)
    _, start, window = best
    return _join(window, cut_before=start > 0, cut_after=start + len(window) < len(passages))


def _fill(passages: list[Passage], start: int, room: int) -> list[Passage]:
    window: list[Passage] = []
    lines = _MAX_LINES
    for index in range(start, len(passages)):
        passage = passages[index]
        room -= _FENCE_CHARS if passage.is_code else 1
        height = passage.text.count("\n") + passage.starts_line
        if len(passage.text) <= room and height <= lines:
            window.append(passage)
            room, lines = room - len(passage.text), lines - height
            continue
        is_announced = not window or window[-1].text.endswith((":", "："))
        if not window or (is_announced and room >= _LEAST_CHARS and lines > 1):
            window.append(replace(passage, text=_shorten(passage, room, lines)))
        elif is_announced and len(window) > 1:
            window.pop()
        break
    return window


def _shorten(passage: Passage, room: int, lines: int) -> str:
    """Never inside a word, so that no half of an address or an option is shown."""
    text = "\n".join(passage.text.split("\n")[: max(lines - 1, 1)])
    head = text[: max(room - 2, 0)]
    if head != text and passage.is_code and "\n" in head:
        head = head.rpartition("\n")[0]
    elif head != text:
        head = re.sub(r"(?:⟦\w*|[!-~]+)$", "", head).rstrip()
    if not passage.is_code and head.count("`") % 2:
        head = head.rpartition("`")[0].rstrip()
    return f"{head}\n{_CUT}" if passage.is_code else f"{head} {_CUT}"


def _join(window: list[Passage], *, cut_before: bool, cut_after: bool) -> str:
    text = ""
    for passage in window:
        if passage.is_code:
            # Code that holds a fence of its own would end the block early.
            text += f"\n```\n{re.sub('```+|~~~+', '', passage.text)}\n```\n"
        else:
            passage = replace(passage, text=re.sub("```+|~~~+", "", passage.text))
            is_chinese = text.endswith(("。", "！", "？"))
            text += ("\n" if passage.starts_line else "" if is_chinese else " ") + passage.text
    text = re.sub(r"\n\s?\n|(?<=```\n) ", lambda gap: "\n" * (gap[0] != " "), text).strip()
    if cut_before and not text.startswith("```"):
        text = f"{_CUT} {text}"
    return f"{text} {_CUT}" if cut_after and not text.endswith((_CUT, "```")) else text
