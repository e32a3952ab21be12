"""The form and the file say the same."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.conversation.problems import Rejected
from bot.triage import lesson_form, lesson_limits, lesson_text
from bot.triage.lesson_form import LessonForm
from bot.triage.lesson_limits import Limits
from knowledge.errors import WriteupError
from knowledge.parser import parse_writeup

FORM = LessonForm("pytorch", line="E: no shard 'a'", signature="no shard '...'", title="T", cause="C.", fix="F.")
VERSION = st.lists(st.integers(0, 12), max_size=2).map(lambda parts: ".".join(map(str, [2, *parts])))


def written(frameworks, **typed):
    return lesson_form.write(lesson_text.blank("en"), FORM.with_typed(typed), frameworks)


@pytest.fixture(scope="module")
def frameworks(diagnoser):
    return diagnoser.frameworks


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("2.1 to 2.3", ("", "2.1", "2.3")),
        ("v2.1 – v2.3.x", ("", "2.1", "2.3")),
        ("2.1至2.3", ("", "2.1", "2.3")),
        ("2.4+", ("", "2.4", "")),
        ("2.4 and later", ("", "2.4", "")),
        ("up to 1.13", ("", "", "1.13")),
        ("1.13 及以下", ("", "", "1.13")),
        (">=2.1, <2.4", ("", "2.1", "2.3")),
        ("2.2", ("", "2.2", "2.2")),
        ("NumPy 2+", ("numpy", "2", "")),
        ("transformers<=4.40.1", ("transformers", "", "4.40.1")),
        ("any", ("", "", "")),
    ],
)
def test_versions_are_read_as_people_type_them(line, expected):
    limits = lesson_limits.with_versions(Limits(), line)
    assert (limits.package, limits.first, limits.last) == expected


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"first": "2.3", "last": "2.1"}, "No version is both"),
        ({"first": "latest"}, "“latest” is not a version"),
        ({"framework": "any", "first": "2"}, "what the versions are of"),
        ({"os": "beos"}, "“beos” is not"),
        ({"package": "a b", "first": "1"}, "not a package's name"),
    ],
)
def test_a_mistyped_limit_is_named(frameworks, typed, message):
    with pytest.raises(Rejected, match=message):
        written(frameworks, **typed)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(last=VERSION, package=st.sampled_from(["", "numpy", "python"]))
def test_a_range_includes_its_end_and_reads_back(frameworks, last, package):
    text = written(frameworks, package=package, first="0", last=last)
    (condition,) = parse_writeup(text).applies
    assert condition.check(lambda _: last) and not condition.check(lambda _: "13")
    assert lesson_form.read(text).limits == Limits("pytorch", package, "0", last)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["# ", "## Fix", "```", "~~~", "---", "\n", "a", " ", "id: x"])).map("".join))
def test_a_cause_cannot_reach_into_another_field(frameworks, cause):
    text = written(frameworks, cause=f"a\n{cause}")
    assert [fix.text for fix in parse_writeup(text).card("en").fixes] == [FORM.fix]
    form = lesson_form.read(text)
    assert (form.title, form.signature, form.fix) == (FORM.title, FORM.signature, FORM.fix)


def test_the_form_keeps_what_only_the_file_shows(frameworks):
    text = lesson_text.with_fields(written(frameworks), excludes=["on a laptop"], applies={"python": "!=3.12"})
    text += "\n# 标题\n\n## 原因\n旧原因。\n\n## 解决方法\n旧方法。\n"
    assert lesson_form.holds_more(text) and not lesson_form.holds_more(written(frameworks, first="2"))
    edited = lesson_form.write(text, lesson_form.read(text).with_typed({"fix": "New.", "first": "2"}), frameworks)
    front = lesson_text.front_matter(edited)
    assert (front["excludes"], front["applies"]) == (["on a laptop"], {"python": "!=3.12", "framework_version": ">=2"})
    assert "New." in edited and "旧方法。" in edited


@pytest.mark.parametrize(
    "value",
    ["[&a [x]" + ", *a" * 9 + "]", "[" * 30 + "]" * 30, "!!bool x", "!!int ''", "!!timestamp x", "0x" + "f" * 6000],
    ids=lambda value: value[:12],
)
def test_yaml_that_is_unbounded_or_mistyped_is_refused_wherever_it_stands(frameworks, value):
    text = written(frameworks)
    in_front = text.replace("kind: cause", f"kind: {value}")
    with pytest.raises(Rejected):
        lesson_form.read(in_front)
    with pytest.raises(WriteupError):
        parse_writeup(in_front)
    with pytest.raises(WriteupError, match="bad conditions: aliases" if "*" in value else "bad conditions"):
        parse_writeup(text.replace("## Fix", f"## Fix {{os: {value}}}"))


def test_a_fixs_conditions_may_repeat_a_value_by_an_alias(frameworks):
    plain, aliased = (
        parse_writeup(written(frameworks).replace("## Fix", f"## Fix {conditions}")).card("en").fixes
        for conditions in ('{cuda: ">=11", cudnn: ">=11"}', '{cuda: &new ">=11", cudnn: *new}')
    )
    assert aliased == plain
    assert len(aliased[0].when) == 2
