import pytest

from knowledge.lints.proofs import weak_proof
from knowledge.writeup import Proof


@pytest.mark.parametrize(
    ("fixed", "is_weak"),
    [
        ("x = 1", True),
        ("x = 1  # assert x == 1", True),
        ("assert 1 + 1 == 2", True),
        ("x = 1\nassert (x == 2, 'wrong')", True),
        ("assert x ==", True),
        ("x = 1\nassert x == 1", False),
        ("torch.testing.assert_close(x, y)", False),
    ],
)
def test_a_fixed_program_must_assert_its_result(fixed, is_weak):
    assert bool(list(weak_proof(Proof("pytorch", "1", "1 / 0", fixed)))) == is_weak
