import pytest

from tests.bot.diagnosis.families.support import card, traceback, verdict


@pytest.mark.parametrize(
    ("words", "requirement"),
    [
        ("After upgrading transformers from 4.40.2 to 4.45.0 my outputs are empty.", "transformers==4.40.2"),
        ("It works with peft 0.10, but the newer one saves nothing.", "peft==0.10.*"),
        ("The sampler is broken since diffusers 0.29.0.", "diffusers<0.29.0"),
        ("升级 paddleocr 到 3.0.0 之后识别不出文字了", "paddleocr<3.0.0"),
    ],
)
def test_a_problem_that_began_with_an_upgrade_gets_the_way_back(words, requirement):
    assert verdict(words) == ("began-with-upgrade", "guide")
    assert f'install "{requirement}"' in card(words)


@pytest.mark.parametrize(
    "words",
    ["Even after upgrading transformers the outputs are empty.", "After upgrading my laptop the outputs are empty."],
)
def test_an_upgrade_that_was_a_remedy_or_of_no_library_is_not_blamed(words):
    assert verdict(words) is None


def test_a_rare_keyword_dates_a_call_whose_class_is_not_shown():
    text = "pytorch-lightning 1.0.8\nTypeError: __init__() got an unexpected keyword argument 'save_on_train_epoch_end'"
    assert verdict(text) == ("api-dated-name", "guide")
    assert "pytorch-lightning>=1.4" in card(text)


def test_a_keyword_of_the_users_own_function_dates_nothing():
    error = "TypeError: build() got an unexpected keyword argument 'save_on_train_epoch_end'"
    assert verdict(traceback("main.py", "build(**options)", error)) is None
