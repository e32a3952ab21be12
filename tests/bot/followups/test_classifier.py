import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.conversation.meanings import Meaning
from bot.followups.classifier import FollowUpClassifier
from bot.followups.features import LOG, own_words
from tests.bot.community import unknown_error


class OtherModel:
    name = "other"

    def __init__(self, size):
        self.size, self.calls = size, 0

    def encode(self, texts):
        self.calls += 1
        return np.full((len(texts), self.size), self.size**-0.5, dtype=np.float32)


def test_the_weights_fit_the_default_model(diagnoser):
    assert FollowUpClassifier(diagnoser.encoder).uses_encoder


@pytest.mark.parametrize("size", [384, 768])
def test_another_models_vectors_are_not_used(size, caplog):
    encoder = OtherModel(size)
    classifier = FollowUpClassifier(encoder)
    assert classifier.classify("I did that and it is still failing") == {Meaning.FAILED}
    assert classifier.classify("现在能正常跑了，谢谢") == {Meaning.WORKED}
    assert encoder.calls == 1 and "words alone" in caplog.text


@pytest.mark.parametrize("text", ["not solved", "solved?", "thanks", "hope that works", "没解决", "解决了吗", ""])
def test_what_does_not_close_a_case(diagnoser, text):
    assert Meaning.WORKED not in FollowUpClassifier(diagnoser.encoder).classify(text)


def test_only_the_members_own_words_are_judged():
    assert own_words(f"still broken:\n{unknown_error()}") == f"still broken:\n{LOG}"


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.text(), st.integers(1, 500))
def test_any_text_is_cut_to_size_and_classified(text, repeats):
    assert len(own_words(text * repeats)) <= 401
    assert FollowUpClassifier(None).classify(text * repeats) <= set(Meaning)
