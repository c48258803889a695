import numpy as np
import pytest
import scipy.sparse as sp

from miner.similarity import neighbours
from miner.similarity.kernels import Links, Products, unit


def blobs(size):
    generator = np.random.default_rng(0)
    centres = generator.standard_normal((30, 16))
    return unit(
        centres[generator.integers(30, size=size)] + 0.5 * generator.standard_normal((size, 16))
    )


def by_hand(vectors, count):
    values = vectors @ vectors.T
    np.fill_diagonal(values, -9)
    return np.argsort(-values, axis=1)[:, :count]


@pytest.mark.parametrize(("size", "count"), [(5, 10), (1003, 7)])
def test_the_search_is_exact(size, count):
    vectors = blobs(size)
    found = neighbours.nearest(Products(vectors), count)
    assert (found.index == by_hand(vectors, min(count, size - 1))).all()


def test_the_pooled_search_finds_nearly_all(monkeypatch):
    for name, value in {"EXACT_SEARCH": 100, "POOL": 400, "CELL": 40}.items():
        monkeypatch.setattr(neighbours, name, value)
    vectors = blobs(2000)
    found = neighbours.nearest(Products(vectors), 10).index
    assert (found == by_hand(vectors, 10)).mean() > 0.95


def test_items_that_never_meet_are_not_neighbours():
    matrix = sp.csr_array(np.array([[0, 0.2, 0.5], [0.2, 0, 0], [0.5, 0, 0]]))
    assert neighbours.nearest(Links(matrix), 2).index.tolist() == [[2, 1], [0, -1], [0, -1]]
