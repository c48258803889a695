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
    for name, value in {"EXACT_SEARCH": 100, "POOL_BOUNDS": (400, 400)}.items():
        monkeypatch.setattr(neighbours, name, value)
    vectors = blobs(2000)
    found = neighbours.nearest(Products(vectors), 10).index
    assert (found == by_hand(vectors, 10)).mean() > 0.95


def test_items_that_never_meet_are_not_neighbours():
    matrix = sp.csr_array(np.array([[0, 0.2, 0.5], [0.2, 0, 0], [0.5, 0, 0]]))
    assert neighbours.nearest(Links(matrix), 2).index.tolist() == [[2, 1], [0, -1], [0, -1]]


def limited_by_hand(values, by, count, per_artist):
    rows = []
    for item, row in enumerate(values):
        chosen = []
        for other in np.argsort(-row, kind="stable"):
            room = sum(by[each] == by[other] for each in chosen) < per_artist
            if by[other] != by[item] and room and row[other] != 0:
                chosen.append(other)
        rows.append((chosen + [-1] * count)[:count])
    return rows


@pytest.mark.parametrize("per_artist", [1, 2])
@pytest.mark.parametrize("artists", [3, 40])
@pytest.mark.parametrize("shape", ["vectors", "links"])
def test_neighbours_are_other_artists_titles_a_few_each(shape, artists, per_artist):
    generator = np.random.default_rng(0)
    by = (artists * generator.random(300) ** 3).astype(int)
    vectors = unit(blobs(artists)[by] + 0.05 * generator.standard_normal((300, 16)))
    values, similarity = vectors @ vectors.T, Products(vectors)
    if shape == "links":
        values = np.where((values > 0) & ~np.eye(300, dtype=bool), values, 0)
        similarity = Links(sp.csr_array(values))
    wishes = [neighbours.Wish(8, per_artist), neighbours.Wish(3, per_artist), neighbours.Wish(2)]
    long, short, unlimited = neighbours.search(similarity, by, wishes)
    assert long.index.tolist() == limited_by_hand(values, by, 8, per_artist)
    assert (short.index == long.index[:, :3]).all()
    assert (unlimited.index == by_hand(vectors, 2)).all()


@pytest.mark.parametrize("count", [1, 7, 200])
def test_the_top_is_that_of_a_stable_sort_with_ties_signs_and_gaps(count):
    values = np.random.default_rng(count).integers(-20, 20, (30, 200)).astype(np.float32) / 7
    values[:, ::3], values[4] = -np.inf, -np.inf
    columns, best = neighbours.top(values, count)
    assert columns.tolist() == np.argsort(-values, axis=1, kind="stable")[:, :count].tolist()
    assert best.tolist() == (-np.sort(-values, axis=1))[:, :count].tolist()
