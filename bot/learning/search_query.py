"""A question in the forms that the indexes are searched with."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from bot.learning.gist import gist, title_line
from bot.learning.preparing import QUESTION_CHARACTERS
from bot.learning.words import error_key, error_lines, words_of
from bot.reading.report import Report
from bot.reading.versions import versions_of
from embeddings.encoder import Vectors
from embeddings.postings import Scores, Terms, bag_of

_ENCODED_CHARACTERS = 320
_TITLE_BOOST = 2


@dataclass(frozen=True)
class SearchQuery:
    gist: str
    terms: Terms
    boosts: Scores
    """How much each term counts: more in the title and in the first sentences."""
    error_terms: Terms
    error_keys: Terms
    vector: Vectors
    is_chinese: bool
    versions: Mapping[str, str]


def search_query(report: Report, embed: Callable[[str], Vectors]) -> SearchQuery:
    """Return what to search for. This runs the encoder once."""
    summary = gist(report, _ENCODED_CHARACTERS)
    errors = error_lines(report)
    terms, _ = bag_of(words_of(f"{report.text[:QUESTION_CHARACTERS]}\n{summary}"))
    boosts = np.ones(len(terms), dtype=np.float32)
    for text, boost in ((summary, 1), (title_line(report), _TITLE_BOOST)):
        boosts += boost * np.isin(terms, bag_of(words_of(text))[0], assume_unique=True)
    return SearchQuery(
        summary,
        terms,
        boosts,
        bag_of(words_of(errors[0] if errors else ""))[0],
        bag_of(filter(None, map(error_key, errors)))[0],
        embed(summary),
        report.language == "zh",
        versions_of(report),
    )
