"""The parts of a report that are worth searching for."""

from typing import NamedTuple

from bot.reading.report import Report

_ENCODED_CHARACTERS = 220


class SearchTerms(NamedTuple):
    words: str
    """For BM25."""
    meaning: str
    """For the encoder, and much shorter."""


def search_terms(report: Report) -> SearchTerms:
    """Pick the error lines and the user's words, leaving out the rest of the paste."""
    errors = [error for error in report.errors if not error.is_warning] or report.errors
    words = "\n".join([*(error.text[:400] for error in errors[:5]), report.prose[:1500]]).strip()
    if report.root and not report.root.is_wrapper and len(report.root.text) > 40:
        meaning = report.root.text[:_ENCODED_CHARACTERS]
    else:
        meaning = f"{report.prose[:_ENCODED_CHARACTERS]} {errors[0].text[:100] if errors else ''}".strip()
    return SearchTerms(words or report.text[-1500:], meaning or report.text[-_ENCODED_CHARACTERS:])
