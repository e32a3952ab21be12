from dataclasses import dataclass, field
from pathlib import Path

import pytest

from bot.context import Context
from bot.diagnosis.candidate import COMPUTED_WEIGHT, Basis, Candidate, Change, Location, Strength
from bot.diagnosis.purpose import Purpose
from bot.diagnosis.quotation import EntryKind, Quotation
from bot.replies.contract import as_json
from knowledge.threads.answers import AnswerBasis
from knowledge.writeup import Advice, Card, Fix, Writeup
from tests.writeups import knowing_only, writeup

JAM = "RuntimeError: the sprocket is jammed"
SIZES = "ValueError: size 3 differs from size 4"
NOVEL = "RuntimeError: something nobody has seen"
TOO_OLD = "torch 1.13.1\nAttributeError: module 'torch.nn' has no attribute 'RMSNorm'"
CHANGE = Change("gears", "fixed", "1.4")


@dataclass
class Fixed:
    """A source that nominates the same for every message."""

    candidates: list
    queries: list = field(default_factory=list)

    def nominate(self, query):
        self.queries.append(query)
        return self.candidates


def cause(strength=Strength.PROVED, **fields):
    advice = Advice("worn", "cause", {"en": Card("A worn gear", "It is worn.", (Fix("Replace it."),))}, "inferred")
    return Candidate(advice, Basis.ERROR, strength, Location.ROOT, **fields)


def quotation(name, confidence, strength=Strength.HINT):
    content = Quotation(
        name, EntryKind.THREAD, f"https://example.org/{name}", "A title", "Oil it.", basis=AnswerBasis.ACCEPTED
    )
    return Candidate(content, strength=strength, scores={"confidence": confidence})


def outcome(diagnosis):
    return diagnosis.verdict.value, [match.id for match in diagnosis.offered]


@pytest.fixture(scope="module")
def bot(diagnoser):
    return knowing_only(
        diagnoser,
        writeup("jam", messages=["the sprocket is jammed"]),
        writeup("sizes", kind="guide", messages=["size {{a}} differs from size {{b}}"]),
        writeup("gear", messages=[["no gear fits this shaft", {"compute_capability": "<6"}]]),
    )


@pytest.mark.parametrize(
    ("text", "candidate", "expected"),
    [
        (NOVEL, cause(), ("known", ["worn"])),
        (NOVEL, cause(Strength.PENDING), ("possible", ["worn"])),
        (NOVEL, cause(Strength.NONE), ("unknown", [])),
        (NOVEL, cause(ruled_out=True), ("unknown", [])),
        (JAM, cause(), ("known", ["jam"])),
        (SIZES, cause(), ("known", ["worn"])),
        (SIZES, cause(Strength.PENDING), ("guide", ["sizes"])),
        (SIZES, cause(Strength.PENDING, replaces=frozenset({"guide"})), ("possible", ["worn"])),
        (TOO_OLD, cause(), ("known", ["api-added"])),
        (TOO_OLD, cause(weight=COMPUTED_WEIGHT + 1), ("known", ["worn"])),
        (TOO_OLD, cause(Strength.PENDING, replaces=frozenset({"api-added"})), ("possible", ["worn"])),
        (f"my Minecraft server says\n{NOVEL}", cause(), ("unknown", [])),
        ("good morning everyone", cause(), ("chat", [])),
    ],
)
def test_a_new_sources_candidate_is_weighed_against_the_others(bot, text, candidate, expected):
    assert outcome(bot.with_sources(Fixed([candidate])).diagnose(text)) == expected


def test_the_source_in_the_manual_works(bot):
    manual = (Path(__file__).parents[3] / "docs" / "diagnosis.md").read_text(encoding="utf-8")
    names = {"diagnoser": bot}
    exec(manual.partition("## Adding a source")[2].partition("```python")[2].partition("```")[0], names)
    assert outcome(names["diagnoser"].diagnose("RuntimeError: QuotaExhausted")) == ("known", ["cluster-quota"])


def test_computed_advice_is_rendered_with_its_changes_and_scores(bot):
    diagnosis = bot.with_sources(Fixed([cause(changes=(CHANGE,), scores={"frames": 3})])).diagnose(NOVEL)
    result = as_json(diagnosis)
    assert "Replace it." in result["reply"]
    assert result["changes"] == [{"package": "gears", "kind": "fixed", "release": "1.4"}]
    assert diagnosis.matches[0].scores["frames"] == 3
    assert isinstance(diagnosis.matches[0].writeup, Writeup)


def test_changes_are_listed_beside_a_writeup_and_not_for_other_software(bot):
    extended = bot.with_sources(Fixed([cause(changes=(CHANGE,))]))
    assert extended.diagnose(JAM).changes == (CHANGE,)
    assert extended.diagnose(f"my Minecraft server says\n{JAM}").changes == ()


def test_quotations_come_beside_the_verdict_and_never_decide_it(bot):
    source = Fixed([quotation("far", 0.1, Strength.NONE), quotation("near", 0.8, Strength.PROVED)])
    diagnosis = bot.with_sources(source).diagnose(NOVEL)
    assert outcome(diagnosis) == ("unknown", [])
    assert [(related.quotation.id, related.shown) for related in diagnosis.related] == [("near", True), ("far", False)]
    assert as_json(diagnosis)["related"][0]["url"] == "https://example.org/near"
    assert bot.with_sources(source).diagnose("hello all").verdict.value == "chat"


def test_a_source_is_asked_once_and_is_kept_by_a_communitys_diagnoser(bot):
    source = Fixed([])
    ours = bot.with_sources(source).with_writeups([writeup("kettle", messages=["the kettle is empty"])])
    ours.diagnose("hello all", Context(saved={"python": "3.12"}, addressed=True))
    bot.diagnose(JAM)
    assert [query.purpose for query in source.queries] == [Purpose.REPORT]


def test_muted_ids_are_neither_offered_nor_found(bot):
    muted = bot.with_sources(Fixed([cause()])).with_writeups([], muted=frozenset({"jam", "worn"}))
    assert outcome(muted.diagnose(JAM)) == ("unknown", [])
    assert [found.id for found in bot.search("sprocket", 1)] == ["jam"]
    assert [found.id for found in muted.search("sprocket gear", 2)] == ["gear"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [(JAM, True), (NOVEL, True), ("Does tensorflow 2.9 run on python 3.12?", True), ("What time is it?", False)],
)
@pytest.mark.parametrize("addressed", [False, True])
def test_reads_as_report_does_not_depend_on_being_addressed(bot, text, expected, addressed):
    assert bot.diagnose(text, Context(addressed=addressed)).reads_as_report is expected


def test_a_saved_environment_settles_a_cause_but_does_not_make_a_report(bot):
    saved = Context(saved={"framework": "pytorch", "framework_version": "2.1", "python": "3.10", "gpu": "GTX 960"})
    assert outcome(bot.diagnose("RuntimeError: no gear fits this shaft", saved)) == ("known", ["gear"])
    remark = "A size or index is a float."
    assert bot.diagnose(remark, saved).tone == bot.diagnose(remark).tone
    assert outcome(bot.diagnose(remark, saved)) == ("chat", [])
