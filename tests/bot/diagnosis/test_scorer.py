import math

import pytest

from bot.context import Context
from bot.diagnosis.result import Verdict
from bot.replies.explanation import explain
from tests.writeups import writeup

OOM = "RuntimeError: CUDA out of memory. Tried to allocate 2.00 GiB"
NOVEL = 'Traceback (most recent call last):\n  File "a.py", line 3, in <module>\n    go()\nValueError: no padding entry'


def offered(diagnosis):
    return [match.id for match in diagnosis.offered]


def test_confidence_is_the_sum_of_what_counted_and_explain_shows_it(diagnoser):
    diagnosis = diagnoser.diagnose(OOM)
    match = diagnosis.offered[0]
    assert match.confidence == pytest.approx(1 / (1 + math.exp(-sum(match.counted.values()))), abs=0.001)
    assert f"proved_cause {match.counted['proved_cause']:+.1f}" in explain(diagnosis)


def test_votes_move_an_answer_within_a_bound(diagnoser):
    by_votes = {votes: diagnoser.diagnose(OOM, Context(votes={"pytorch-cuda-oom": votes})) for votes in (-99, -5, 0, 5)}
    lowest, low, plain, high = (diagnosis.offered[0].confidence for diagnosis in by_votes.values())
    assert lowest == low < plain < high
    assert (by_votes[-5].verdict, by_votes[0].verdict) == (Verdict.POSSIBLE, Verdict.KNOWN)
    assert "votes -2.0" in explain(by_votes[-5])


def test_keywords_in_a_report_of_something_else_are_not_stated(diagnoser):
    text = "In TVM my KL term has a negative sign in the loss, and compiling the model is very slow. Why?"
    assert diagnoser.diagnose(text).verdict is not Verdict.KNOWN


@pytest.mark.parametrize(
    "warning",
    [
        "W tensorflow/stream_executor/platform/default/dso_loader.cc:60] Could not load dynamic library "
        "'cudart64_110.dll'; dlerror: cudart64_110.dll not found",
        "Could not load dynamic library 'cudnn64_8.dll'; dlerror: cudnn64_8.dll not found",
        "a.py:3: FutureWarning: You are using `torch.load` with `weights_only=False` (the current default value)",
    ],
)
def test_a_warning_above_an_unrelated_error_is_not_the_answer(diagnoser, warning):
    alone = offered(diagnoser.diagnose(warning, Context(addressed=True)))
    assert alone
    assert alone[0] not in offered(diagnoser.diagnose(f"{warning}\n{NOVEL}"))


def test_the_source_line_that_failed_is_part_of_the_error(diagnoser):
    ours = diagnoser.with_writeups([writeup("gauge", messages=["assert gauge.is_level"])])
    text = 'Traceback (most recent call last):\n  File "a.py", line 3, in go\n    assert gauge.is_level\nAssertionError'
    assert "beside_the_error" not in ours.diagnose(text).offered[0].scores


@pytest.mark.parametrize(
    "text",
    [
        "Why do the captions in my training data come back mirrored and upside down after augmentation? It is broken",
        "训练数据增强之后字幕全都左右颠倒了，出了什么问题？",
    ],
)
def test_a_close_match_by_meaning_is_offered_and_never_stated(diagnoser, text):
    symptoms = [
        "After augmentation the captions in the training data are mirrored or upside down.",
        "Augmenting the training data flips every caption.",
        "数据增强之后，训练数据里的字幕左右颠倒。",
        "训练数据做完增强，字幕都反了。",
    ]
    lesson = writeup("mirrored", messages=["caption flip detected"], symptoms=symptoms, examples=symptoms[:1])
    diagnosis = diagnoser.with_writeups([lesson]).diagnose(text, Context(addressed=True))
    assert (diagnosis.verdict, offered(diagnosis)) == (Verdict.POSSIBLE, ["mirrored"])


@pytest.mark.parametrize("query", ["asdf qwer zxcv", "purple bananas dance on the moon", "今天中午吃什么"])
def test_a_search_can_find_nothing(diagnoser, query):
    assert diagnoser.search(query) == []


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        (OOM, "pytorch-cuda-oom"),
        ("显存不足", "pytorch-cuda-oom"),
        ("No module named 'torch'", "pip-build-isolation-hides-torch"),
    ],
)
def test_a_search_uses_rules_and_examples_as_well_as_similarity(diagnoser, query, expected):
    assert diagnoser.search(query)[0].id == expected


def test_a_taught_how_to_is_found_when_asked_in_other_words(diagnoser):
    question = "How do I request more GPU hours on the Zephyr cluster?"
    lesson = writeup("hours", kind="how-to", told=[question], symptoms=[question], examples=[question])
    ours = diagnoser.with_writeups([lesson])
    assert offered(ours.diagnose("Where can I ask for extra GPU hours on Zephyr?")) == ["hours"]
    assert ours.diagnose("How many hours does the flight to Lisbon take?").verdict is Verdict.CHAT


def test_a_library_in_megengines_backtrace_is_no_symptom(diagnoser):
    text = "It crashes:\n[ERR] bt:/opt/mge/libmegengine.so{1a2b3c}/lib/libstdc++.so.6{9f00,9f4c}/lib/libc.so.6{21b97}"
    assert "python-libstdcxx-too-old" not in offered(diagnoser.diagnose(text, Context(addressed=True)))
