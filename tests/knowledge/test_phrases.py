import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knowledge.phrases import Text, parse_phrase
from knowledge.rules import parse_rule


def find(rule, text):
    return parse_rule(rule).find(Text(text))


@pytest.mark.parametrize(
    ("phrase", "text"),
    [
        ("No module named 'torch._six'", "no module named ‘torch._six’"),
        ("No module named 'torch._six'", "No mod\nule named torch.six"),
        ("in __init__", "in init"),
        ("CUDA (error|failure)(2)", "cuda failure (2)."),
        ("(CUDA error(209)|no kernel image)", "CUDA error(209)"),
        ("Loaded ... but compiled", "Loaded runtime 7.5 but compiled with 7.6"),
        ("crash...", "it crashed"),
        ("找不到指定的模块", "ImportError：找不到指定的模块。"),
        ("(very|) slow", "so slow"),
    ],
)
def test_matches(phrase, text):
    assert find(phrase, text)


@pytest.mark.parametrize(
    ("phrase", "text"),
    [
        ("No module named 'torch'", "No module named 'torchvision'"),
        ("No module named 'torch'", "No module named 'torch._six'"),
        ("CUDA error(3)", "CUDA error(35)"),
        ("relay", "relax"),
        ("tf", "utf-8"),
        ("start ... end", "start " + "filler " * 40 + "end"),
    ],
)
def test_does_not_match(phrase, text):
    assert find(phrase, text) is None


@pytest.mark.parametrize(
    ("phrase", "text", "values"),
    [
        ("multiplied ({{a}} and {{b}})", "cannot be multiplied (4x8 and 9x2)", {"a": "4x8", "b": "9x2"}),
        ("Shapes {{a}} and {{b}} are", "Shapes (None, 1) and (None, 7) are bad", {"a": "(None, 1)", "b": "(None, 7)"}),
        ("but got {{shape}}", "but got torch.Size([3, 4]) instead", {"shape": "torch.Size([3, 4])"}),
        ("index {{n}} is out", "IndexError: index 6 is out of bounds", {"n": "6"}),
        ("tensor a {{n}} must", "tensor a (3) must match", {"n": "3"}),
        ("Unknown layer: {{name}}", "Unknown layer: 'Squeeze'. Please", {"name": "Squeeze"}),
    ],
)
def test_remembers_the_users_values(phrase, text, values):
    assert find(phrase, text)[0].values == values


def test_a_rule_needs_every_term_and_no_negated_one():
    rule = ["versions", "/from versions: (\\d|none)/", "@fails", {"not": "proxy"}]
    assert find(rule, "it failed (from versions:\nnone)")
    assert find(rule, "it failed (from versions: none) behind a proxy") is None
    assert find(rule, "(from versions: none)") is None


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("...", "no letters"),
        ("(a|b)" * 11, "more than 1000"),
        ("(a|b", "never closes"),
        (["x", "/(?<=a)b/"], "RE2"),
        ("@nonsense", "vocabulary"),
        (["/only a pattern/"], "plain phrase"),
        (["x", {"os": "plan9"}], "os takes"),
        (["x", {"cuda": "11"}], "version range"),
        ([404], "quotes"),
    ],
)
def test_a_bad_rule_says_why(rule, message):
    with pytest.raises(ValueError, match=message):
        parse_rule(rule)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("ab (|).{}'中", max_size=20), st.text(max_size=60))
def test_any_phrase_is_refused_or_hits_inside_the_text(phrase, text):
    try:
        wordings = parse_phrase(phrase)
    except ValueError:
        return
    for hit in filter(None, (one.find(Text(text)) for one in wordings)):
        assert 0 <= hit.start < hit.end <= len(text)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.text("abcxyz019", min_size=1, max_size=8), min_size=1, max_size=6), st.integers(1, 50))
def test_a_line_break_anywhere_changes_nothing(words, at):
    message = " ".join(words)
    assert find(message, f"İ: {message[:at]}\n{message[at:]} !")


@pytest.mark.parametrize("between", ["\n", " "])
def test_a_value_starts_at_the_nearest_use_of_the_words_before_it(between):
    [wording] = parse_phrase("slot {{n}} is taken")
    assert wording.find(Text(f"put(slot, item){between}Error: slot 12 is taken")).values == {"n": "12"}


def test_a_value_never_spans_lines():
    [wording] = parse_phrase("slot {{n}} is taken")
    assert wording.find(Text("put(slot, item)\nError: 12 is taken")).values == {}
