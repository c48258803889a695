import numpy as np
import pytest

from miner.similarity.selection import suitable_min_plays


@pytest.mark.parametrize(
    ("plays", "least"),
    [
        ([9] * 30 + [1] * 100, 5),
        ([3] * 40 + [1] * 100, 3),
        ([2] * 200 + [1] * 1000, 2),
        ([2, 1, 1], 1),
        ([90] * 3 + [1] * 60, 1),
    ],
)
def test_the_default_keeps_half_of_the_plays_and_more_than_a_few_hits(plays, least):
    assert suitable_min_plays(np.array(plays)) == least
