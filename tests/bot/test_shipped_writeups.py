"""The shipped knowledge, through the real engine."""

from pathlib import Path

import pytest

from bot.diagnosis.result import Verdict
from bot.lint import lint
from knowledge.loader import SHIPPED, load_writeups
from tests.damage import DAMAGE

RELEASED_IDS = set((Path(__file__).parent.parent / "released" / "writeup_ids.txt").read_text("utf-8").split())


def test_every_file_loads_and_none_is_a_draft():
    loaded = load_writeups([SHIPPED])
    assert loaded.problems == []
    assert len(loaded.published) == len(loaded.writeups) == len(list(SHIPPED.rglob("*.md")))


def test_every_released_id_is_still_known(diagnoser):
    """Stored cases, mutes, retractions and links name writeups by id."""
    assert sorted(RELEASED_IDS - diagnoser.writeups.keys()) == []


def test_lint_is_clean(diagnoser):
    assert [str(problem) for writeup in diagnoser.writeups.values() for problem in lint(writeup, diagnoser)] == []


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_example_keeps_its_cause(diagnoser, damage):
    causes = [
        writeup
        for writeup in diagnoser.writeups.values()
        if writeup.messages and writeup.kind == "cause" and not writeup.harmless
    ]
    lost = []
    for writeup in causes:
        diagnosis = diagnoser.diagnose(DAMAGE[damage](writeup.examples[0]))
        if diagnosis.verdict is not Verdict.KNOWN or diagnosis.matches[0].id != writeup.id:
            lost.append(writeup.id)
    assert len(lost) <= 0.02 * len(causes), lost


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("自定义的 relay 算子只注册了还没写实现，编译没事，一运行就段错误", "tvm-op-registered-not-defined"),
        ("Relay says my weight and scale tensors can't be broadcast together, why?", "tvm-incompatible-broadcast"),
        ("create_workload fails unless I rename my relay variables, why?", "tvm-create-workload-var-names"),
        ("tvm 算子的 compute 返回了一个 tensor，报错说需要 list，怎么改", "tvm-compute-must-return-list"),
        ("量化校准的时候 KL 散度怎么算出来是负数？", "tvm-kl-divergence-negative"),
        ("How can I see the input names and shapes of a dumped MegEngine model?", "megengine-load-and-run-model-info"),
        ("load_and_run 跑到一半断了，怎么打开更详细的日志？", "megengine-load-and-run-verbose"),
        ("Can load_and_run show how much memory each operator takes?", "megengine-load-and-run-static-mem"),
    ],
)
def test_a_problem_is_found_when_asked_in_other_words(diagnoser, question, expected):
    assert [match.id for match in diagnoser.diagnose(question).offered][:1] == [expected]
