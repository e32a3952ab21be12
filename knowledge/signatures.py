"""Finds the few writeups whose phrases may be in a text, in one pass however many writeups there are."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

import ahocorasick

from knowledge.phrases import Hit, Text
from knowledge.rules import Rule
from knowledge.writeup import Writeup

_SHORTEST_MESSAGE = 14


class SignatureIndex:
    def __init__(self, writeups: Iterable[Writeup]) -> None:
        by_anchor: defaultdict[str, dict[Rule, Writeup]] = defaultdict(dict)
        anchors: set[str] = set()
        for writeup in writeups:
            for rule in (*writeup.messages, *writeup.told, *writeup.hints):
                # Every phrase of a rule must be there, so the rarest is enough to look for.
                rarest = max(rule.phrases, key=lambda phrase: phrase.rarity)
                for anchor in rarest.anchors:
                    by_anchor[anchor][rule] = writeup
                anchors.update(*(phrase.anchors for phrase in rule.phrases))
        self._rules = dict(by_anchor)
        self._automaton = ahocorasick.Automaton()
        for anchor in anchors:
            self._automaton.add_word(anchor, anchor)
        self._automaton.make_automaton()

    def nominate(self, text: Text) -> dict[Writeup, set[Rule]]:
        """Return the writeups that may match the text, each with the rules worth trying."""
        nominees: defaultdict[Writeup, set[Rule]] = defaultdict(set)
        present = {anchor for _, anchor in self._automaton.iter(text.squashed)} if self._rules else set()
        for anchor in present & self._rules.keys():
            for rule, writeup in self._rules[anchor].items():
                if not any(phrase.anchors.isdisjoint(present) for phrase in rule.phrases):
                    nominees[writeup].add(rule)
        return nominees


def quoted_messages(nominees: Mapping[Writeup, Collection[Rule]], text: Text) -> list[Hit]:
    """Find where the text spells out a message that a program prints."""
    rules = (rule for writeup, rules in nominees.items() for rule in writeup.messages if rule in rules)
    hits = (rule.phrases[0].find(text) for rule in rules)
    return [hit for hit in hits if hit and hit.weight >= _SHORTEST_MESSAGE]
