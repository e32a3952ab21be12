import random

import pytest

from tools.fuzz.__main__ import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_each_parser_survives_damaged_seeds(name):
    run, seeds = TARGETS[name]()
    chance, seeds = random.Random(1), [seed.encode() for seed in seeds][:8]
    assert seeds
    for seed in seeds:
        run(seed)
        for _ in range(12):
            at, other = chance.randrange(len(seed) or 1), chance.choice(seeds)
            run(
                seed[:at]
                + other[chance.randrange(len(other) or 1) :][: chance.randrange(20)]
                + seed[at + chance.randrange(8) :]
            )
