from itertools import product

import numpy as np
import pytest
import scipy.sparse as sp

from miner.similarity import windows

WEIGHTS = (1.0, 0.25, 0.5)


@pytest.mark.parametrize("block", [10, 10_000])
@pytest.mark.parametrize("seed", range(5))
def test_meetings_are_those_that_a_loop_finds(monkeypatch, seed, block):
    monkeypatch.setattr(windows, "BLOCK_PAIRS", block)
    generator = np.random.default_rng(seed)
    artist, subject = generator.integers(6, size=60), generator.integers(-1, 9, size=60)
    lists = np.sort(generator.integers(8, size=60))
    expected, company = np.zeros((11, 6)), np.zeros(60)
    for one, other in product(range(60), repeat=2):
        gap = abs(one - other)
        if 0 < gap <= 3 and lists[one] == lists[other] and artist[one] != artist[other]:
            expected[subject[one], artist[other]] += WEIGHTS[gap - 1]
            company[one] += WEIGHTS[gap - 1]
    found = windows.Windows(artist, lists, WEIGHTS)
    blocks = list(found.count(subject, (10, 6), finish=lambda pairs: pairs))
    assert sp.vstack(blocks).toarray().tolist() == expected[:-1].tolist()
    assert found.company().tolist() == company.tolist()
