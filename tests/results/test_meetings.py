from collections import Counter
from itertools import combinations

import numpy as np
import pytest

import miner
from miner.results.meetings import count_meetings, meetings_of
from tests import planted

LOG = planted.plays(planted.catalogue(artists=2, titles=2), lists=30, length=4, stray=0.4)


@pytest.mark.parametrize("kind", ["sequence", "set"])
def test_both_ways_of_asking_agree_with_brute_force(kind):
    run = miner.mine(LOG, kind=kind, min_plays=1).run
    row = dict(zip(run.items.title, run.items.index, strict=True))
    expected = Counter()
    for _, titles in LOG.groupby("playlist").title:
        for (i, first), (j, second) in combinations(enumerate(titles.map(row)), 2):
            way = "sets" if kind == "set" else "beside" if j - i == 1 else "near"
            expected[way, min(first, second), max(first, second)] += 1
    a, b = np.triu_indices(len(row), 1)
    counted = count_meetings(run, np.r_[np.arange(len(row)), -1], b, a)
    found = {(way, a[n], b[n]): c for way in counted for n, c in enumerate(counted[way]) if c}
    assert found == expected
    for first, second in zip(a[::9], b[::9], strict=True):
        gap = meetings_of(run, second, first).gap
        listed = [gap.isna().sum(), (gap == 1).sum(), (gap > 1).sum()]
        assert listed == [expected[way, first, second] for way in ("sets", "beside", "near")]
