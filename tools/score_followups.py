"""Scores the follow-up classifier on labelled messages: `python -m tools.score_followups FILE`.

Each line of the file is `{"text", "lang", "labels"}`. Only totals are printed, so a held-out file stays unseen.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Set
from dataclasses import dataclass
from pathlib import Path

from bot.conversation.meanings import CLOSING, Action, Meaning, action_for
from bot.diagnosis.startup import open_configured_encoder
from bot.followups.classifier import FollowUpClassifier
from bot.settings import load_settings


@dataclass
class Score:
    messages: int = 0
    understood: int = 0
    asked: int = 0
    """The bot was unsure. That does not count as understood."""
    wrongly_closed: int = 0

    def add(self, labels: Set[Meaning], read: Set[Meaning]) -> bool:
        """Counts one message, and returns whether it leads to the same action as its labels."""
        wanted, taken = action_for(labels), action_for(read)
        self.messages += 1
        self.understood += taken is wanted
        self.asked += taken is Action.ASK
        self.wrongly_closed += taken in CLOSING and wanted not in CLOSING
        return taken is wanted

    def __str__(self) -> str:
        counts = {"understood": self.understood, "asked": self.asked, "wrongly closed": self.wrongly_closed}
        shares = (f"{count} {name} ({count / max(self.messages, 1):.1%})" for name, count in counts.items())
        return f"{self.messages} messages: {', '.join(shares)}"


def score_file(path: Path, classifier: FollowUpClassifier) -> dict[str, Score]:
    """The scores of "all" messages, and of each language."""
    scores: dict[str, Score] = defaultdict(Score)
    for line in filter(str.strip, path.read_text(encoding="utf-8-sig").split("\n")):
        message = json.loads(line)
        labels, read = frozenset(map(Meaning, message["labels"])), classifier.classify(message["text"])
        for group in ("all", message["lang"]):
            scores[group].add(labels, read)
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--words-only", action="store_true", help="score the model that other encoders fall back to")
    arguments = parser.parse_args()
    encoder = None if arguments.words_only else open_configured_encoder(load_settings())
    for group, score in sorted(score_file(arguments.file, FollowUpClassifier(encoder)).items()):
        print(f"{group}: {score}")


if __name__ == "__main__":
    main()
