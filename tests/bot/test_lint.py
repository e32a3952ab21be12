import sys
from dataclasses import replace
from pathlib import Path

import pytest

from bot.lint import lint, lint_warnings
from bot.proofs import verify
from knowledge.loader import SHIPPED
from knowledge.writeup import Proof
from tests.writeups import knowing_only, writeup

MESSAGES = ["the widget is broken"]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"messages": ["another thing entirely"]}, "must be proved"),
        ({"near_misses": ["OSError: the widget is broken again"]}, "near miss matches"),
        ({"frameworks": ["caffe"]}, "unknown framework"),
        ({"beats": ["nobody"]}, "does not exist"),
        ({"cause": "Yours is {{colour}}."}, "no phrase remembers"),
        ({"cause": "Long. " * 400}, "renders to"),
        ({"ask": {"en": "Is it?"}}, "no question in zh"),
        ({"near_misses": ["OSError: hf_" + "aB3dE" * 7]}, "secret"),
    ],
)
def test_lint_finds(diagnoser, fields, message):
    faulty = writeup(**{"messages": MESSAGES, **fields})
    assert any(message in problem.message for problem in lint(faulty, knowing_only(diagnoser, faulty)))


def test_a_sound_writeup_is_clean(diagnoser):
    sound = writeup(messages=MESSAGES, near_misses=["OSError: the widget is fine"])
    assert lint(sound, knowing_only(diagnoser, sound)) == []


@pytest.mark.parametrize(
    "fields",
    [
        {"fix": "Pass `trust_remote_code=True`."},
        {"fix": "Run `pip install paddlepaddle==2.4.2`."},
        {"fix": "Call `x.float() first."},
        {"proof": {"framework": "pytorch", "verified_on": "1", "fails": "1 / 0", "fixed": "pass"}},
    ],
)
def test_poor_advice_fails_a_shipped_writeup_and_only_warns_an_operator(diagnoser, fields):
    own = writeup(messages=MESSAGES, **fields)
    bot = knowing_only(diagnoser, own)
    assert lint(own, bot) == []
    assert bot.diagnose(own.examples[0]).matches[0].id == own.id
    problems = lint(replace(own, file=str(SHIPPED / own.file)), bot)
    assert problems
    assert [problem.message for problem in problems] == [warning.message for warning in lint_warnings(own, bot)]


def test_only_a_shipped_writeup_needs_both_languages(diagnoser):
    both = writeup(messages=MESSAGES)
    own = replace(both, cards={"en": both.cards["en"]})
    bot = knowing_only(diagnoser, own)
    assert lint(own, bot) == []
    shipped = replace(own, file=str(SHIPPED / own.file))
    assert [problem.message for problem in lint(shipped, bot)] == ["there is no card in zh"]


@pytest.mark.parametrize(
    ("fails", "fixed", "failure"),
    [
        ("raise OSError('the widget is ' + 'broken')", "pass", None),
        ("raise OSError('something else')", "pass", "gets unknown"),
        ("raise OSError('the widget is ' + 'broken')", "1 / 0", "ZeroDivisionError"),
        ("raise OSError('the widget is ' + 'broken')", "assert len('ab') == 3", "AssertionError"),
    ],
)
def test_a_proof_holds_only_if_both_programs_behave(diagnoser, fails, fixed, failure, monkeypatch):
    monkeypatch.setenv("PYTHONOPTIMIZE", "1")
    bot = knowing_only(diagnoser, writeup(messages=MESSAGES))
    result = verify("acme-broken", Proof("pytorch", "1", fails, fixed), Path(sys.executable), bot)
    assert result is None if failure is None else failure in result
