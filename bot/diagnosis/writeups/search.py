"""Finds the writeups for one report."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from propcache import cached_property

from bot.context import Context
from bot.diagnosis.candidate import ASKED_FOR, Candidate, Location, Strength, live
from bot.diagnosis.intent import Intent, read_intent
from bot.diagnosis.search_terms import search_terms
from bot.diagnosis.writeups.index import WriteupIndex
from bot.diagnosis.writeups.rules import RuleMatcher
from bot.diagnosis.writeups.similarity import Similarity, similar
from bot.reading.report import Report
from embeddings.encoder import Vectors
from embeddings.lexical import highest_score
from knowledge.frameworks import Framework
from knowledge.phrases import squash
from knowledge.rules import Rule
from knowledge.signatures import quoted_messages
from knowledge.writeup import Writeup

_SPARE_NEIGHBOURS = 9
_LEAST_COSINE = 0.4
_LEAST_WORDS_SHARE = 0.25


class WriteupSearch:
    """Each result is computed when first needed, and is the same whatever was asked before."""

    def __init__(
        self,
        report: Report,
        context: Context,
        indexes: Sequence[WriteupIndex],
        writeups: Mapping[str, Writeup],
        frameworks: Mapping[str, Framework],
        embed: Callable[[str], Vectors],
    ) -> None:
        self.report = report
        self.has_own_writeups = any(index.has_own_writeups for index in indexes)
        self._confirmed = context.confirmed
        self._is_addressed = context.addressed
        self._rejected = context.rejected
        self._indexes = indexes
        self._writeups = writeups
        self._embed = embed
        self._matcher = RuleMatcher(report, context, frameworks)
        self._rules = {
            writeup: rules
            for index in indexes
            for writeup, rules in index.signatures.nominate(self._matcher.text).items()
            if writeups[writeup.id] is writeup
        }

    @cached_property
    def intent(self) -> Intent:
        """What the user's own words say, once the messages that writeups know are masked."""
        return read_intent(self.report, quoted_messages(self._rules, self._matcher.text))

    @cached_property
    def candidates(self) -> list[Candidate]:
        """The writeups that have some evidence in the report, or that the user confirmed."""
        confirmed = (self._writeups[writeup_id] for writeup_id in self._confirmed & self._writeups.keys())
        writeups = sorted({*self._rules, *confirmed}, key=lambda writeup: writeup.id)
        assessed = (self._assess(writeup, self._rules.get(writeup, ())) for writeup in writeups)
        found = [candidate for candidate in assessed if candidate.strength]
        found += self._asked_for({candidate.id for candidate in found})
        return _apply_overrides(found, self.report.has_real_error, "symptom" in self.intent.cues)

    def _asked_for(self, skip: Collection[str]) -> Iterator[Candidate]:
        """The taught how-tos that the message asks for. Only an example's own words prove one."""
        is_asking = self._is_addressed or self.intent.cues & {"how", "question", "trouble", "symptom"}
        for index in self._indexes if is_asking and not self.report.has_real_error else ():
            for writeup, is_verbatim in index.questions.asked_in(self.report.prose):
                if self._writeups[writeup.id] is writeup and writeup.id not in skip:
                    strength = Strength.TOLD if is_verbatim else Strength.HINT
                    candidate = self._assess(writeup)
                    reason = candidate.reason if candidate.ruled_out else "it is asked as in an example question"
                    yield replace(
                        candidate, strength=strength, location=Location.OUTPUT, reason=reason, scores={ASKED_FOR: 1}
                    )

    @cached_property
    def by_words(self) -> Similarity:
        """Similarity by BM25 alone, which needs no encoder."""
        return similar(self._indexes, search_terms(self.report).words, None, self._concerns)

    @cached_property
    def by_meaning(self) -> Similarity:
        """Similarity by BM25 and embeddings together."""
        terms = search_terms(self.report)
        vector = self._embed(terms.meaning) if terms.meaning.strip() else None
        return similar(self._indexes, terms.words, vector, self._concerns)

    def nearest(self, similarity: Similarity, skip: Collection[str], limit: int) -> list[Candidate]:
        """Return the most similar writeups. Those that the report rules out come with them, and do not count."""
        found: list[Candidate] = []
        for writeup_id in islice((id_ for id_ in similarity.order if id_ not in skip), limit + _SPARE_NEIGHBOURS):
            writeup = self._writeups[writeup_id]
            candidate = self._assess(writeup)
            is_contradicted = self._matcher.contradicts(writeup, self._rules.get(writeup, ()))
            found.append(
                candidate.lost("its message is there, under other conditions") if is_contradicted else candidate
            )
            if len(live(found)) == limit:
                break
        return found

    def quoting(self) -> set[str]:
        """Return the ids of the writeups whose examples hold the whole text, if it has three words or more."""
        text = self.report.text.casefold()
        if len(text.split()) <= 2:
            return set()
        return {
            writeup.id
            for writeup in self._writeups.values()
            if any(text in example.casefold() for example in writeup.examples)
        }

    def resembles(self, writeup_id: str) -> bool:
        """Tell whether a writeup is close enough, by meaning or by words, for a search to list it."""
        similarity = self.by_meaning
        return (
            similarity.meaning.get(writeup_id, 0) >= _LEAST_COSINE
            or similarity.words.get(writeup_id, 0) > _LEAST_WORDS_SHARE * self._highest_words_score
        )

    @cached_property
    def _highest_words_score(self) -> float:
        return highest_score([index.lexical for index in self._indexes], search_terms(self.report).words)

    def _assess(self, writeup: Writeup, rules: Collection[Rule] = ()) -> Candidate:
        candidate = self._matcher.assess(writeup, rules)
        # Lint checks the near misses of files. A community's come from retractions, so they are checked here.
        if self._indexes[0].writeups.get(writeup.id) is not writeup:
            near_misses = map(squash, writeup.near_misses)
            if any(near_miss and near_miss in self._matcher.text.squashed for near_miss in near_misses):
                return candidate.lost("a moderator retracted it for this report")
        return candidate

    def _concerns(self, writeup_id: str) -> bool:
        return writeup_id not in self._rejected and self._matcher.concerns(self._writeups[writeup_id])


def _apply_overrides(candidates: Sequence[Candidate], has_real_error: bool, has_symptom: bool) -> list[Candidate]:
    """Rule out those that another proved writeup beats, and harmless warnings beside a real problem."""
    proved = [candidate for candidate in live(candidates) if candidate.strength >= Strength.TOLD]
    beaten_by = {loser: candidate.id for candidate in proved for loser in candidate.advice.beats}
    real_problem = any(not candidate.advice.harmless and candidate.strength is Strength.PROVED for candidate in proved)
    # Someone whose program hangs is not helped by hearing that its first line is harmless.
    real_problem |= has_symptom and any(not candidate.advice.harmless for candidate in live(candidates))
    result = []
    for candidate in candidates:
        winner = beaten_by.get(candidate.id)
        if candidate.ruled_out:
            result.append(candidate)
        elif winner and beaten_by.get(winner) != candidate.id:
            result.append(candidate.lost(f"{winner} beats it"))
        elif candidate.advice.harmless and (real_problem or (has_real_error and candidate.location < Location.ROOT)):
            result.append(candidate.lost("a harmless warning, beside a real error"))
        else:
            result.append(candidate)
    return result
