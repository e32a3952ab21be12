import pytest

from knowledge.frameworks import load_frameworks
from knowledge.history.catalog import shipped_catalog
from knowledge.lints.bounds import wrong_bounds
from tests.writeups import writeup

ADDED_IN_2_3 = "AttributeError: module 'torch.amp' has no attribute 'GradScaler'"
REMOVED_IN_2_0 = "ModuleNotFoundError: No module named 'torch._six'"


def faults(example, **fields):
    checked = writeup(frameworks=["pytorch"], examples=[example], **fields)
    return list(wrong_bounds(checked, shipped_catalog(), load_frameworks()))


@pytest.mark.parametrize(
    ("example", "fields", "named"),
    [
        (ADDED_IN_2_3, {"fix": "Upgrade to PyTorch 2.4 or later."}, "torch.amp.GradScaler in 2.3.0"),
        (REMOVED_IN_2_0, {"cause": "It was removed in PyTorch 1.9."}, "torch._six in 1.13.1"),
        (REMOVED_IN_2_0, {"applies": {"framework_version": ">=2.1"}}, "leaves out torch 2.0.0"),
        (ADDED_IN_2_3, {"applies": {"packages": {"torch": "<2.1"}}}, "leaves out torch 2.2"),
    ],
)
def test_a_bound_that_the_history_contradicts(example, fields, named):
    [fault] = faults(example, **fields)
    assert named in fault


@pytest.mark.parametrize(
    ("example", "fields"),
    [
        (ADDED_IN_2_3, {"fix": "Upgrade to PyTorch 2.3 or later.", "applies": {"framework_version": "<2.3"}}),
        (REMOVED_IN_2_0, {"cause": "It lost some names in 1.9, and the rest in 2.0."}),
        (REMOVED_IN_2_0, {"fix": "Use Python 3.9 or later."}),
        ("ModuleNotFoundError: No module named 'acme.io'", {"cause": "It was removed in 2.4."}),
    ],
)
def test_a_bound_that_agrees_or_cannot_be_checked(example, fields):
    assert faults(example, **fields) == []
