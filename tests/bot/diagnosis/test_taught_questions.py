from pathlib import Path

import yaml

from bot.diagnosis.result import Verdict
from bot.replies.compose import compose
from tests.writeups import writeup

HOW_TOS = yaml.safe_load(Path(__file__).with_name("how_tos.yaml").read_text(encoding="utf-8"))
SEED = HOW_TOS[1]["examples"]


def taught(diagnoser, questions, **fields):
    return diagnoser.with_writeups([writeup("ours", kind="how-to", examples=questions, **fields)])


def is_offered(diagnosis):
    return [match.id for match in diagnosis.offered[:1]] == ["ours"]


def test_most_paraphrases_find_the_how_to_and_few_other_questions_do(diagnoser):
    found = {"same": [], "other": []}
    for how_to in HOW_TOS:
        ours = taught(diagnoser, how_to["examples"])
        for name, diagnoses in found.items():
            diagnoses += filter(is_offered, map(ours.diagnose, how_to[name]))
    assert len(found["same"]) >= 22
    assert len(found["other"]) <= 9
    assert all(diagnosis.verdict is Verdict.POSSIBLE for diagnosis in found["other"])


def test_only_an_examples_own_words_are_answered_as_certain(diagnoser):
    ours = taught(diagnoser, SEED)
    assert ours.diagnose("Hi all. How can I set the random seed? Thanks").verdict is Verdict.KNOWN
    paraphrase = ours.diagnose("where do I fix the seed for the random numbers?")
    assert (paraphrase.verdict, paraphrase.questions) == (Verdict.POSSIBLE, ())
    assert "may be what you are asking" in compose(paraphrase).title


def test_a_how_to_answers_no_error_no_statement_and_no_other_version(diagnoser):
    ours = taught(diagnoser, SEED, frameworks=["pytorch"], applies={"framework_version": "<2"})
    assert is_offered(ours.diagnose(f"{SEED[1]} I have torch 1.13.1"))
    assert not is_offered(ours.diagnose(f"{SEED[1]} I have torch 2.4.0"))
    assert not is_offered(ours.diagnose(f"{SEED[1]}\nModuleNotFoundError: No module named 'torch._six'"))
    assert not is_offered(ours.diagnose("I set the random seed yesterday and went home"))


def test_a_near_miss_keeps_its_paraphrases_away(diagnoser):
    how_to, asked = HOW_TOS[8], "Please, how should I run those unit tests?"
    assert is_offered(taught(diagnoser, how_to["examples"]).diagnose(asked))
    narrowed = taught(diagnoser, how_to["examples"], near_misses=["How do I run the unit tests?"])
    assert not is_offered(narrowed.diagnose(asked))
    assert is_offered(narrowed.diagnose(how_to["same"][0]))
