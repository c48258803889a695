from collections import Counter

import numpy as np
import pytest
from pytest import approx

from miner.evaluate import holdout
from miner.evaluate.holdout import (
    Splits,
    Votes,
    accuracy,
    classify_held_out,
    confident,
    draw_splits,
)


def one_by_one(genres, similarity, splits, k):
    for training, tests, guesses in zip(splits.training, splits.test, splits.guesses, strict=True):
        for item, guess in zip(tests, guesses, strict=True):
            near = sorted(training, key=lambda other: -similarity[item, other])[:k]
            voters = [genres[other] for other in near if similarity[item, other] > 0]
            yield Counter(voters).most_common(1)[0][0] if voters else guess, len(near) - len(voters)


@pytest.mark.parametrize(("per_genre", "k"), [(2, 9), (4, 3), (8, 9), (15, 1)])
def test_the_vectorised_runs_equal_a_plain_loop(per_genre, k, monkeypatch):
    monkeypatch.setattr(holdout, "CELLS_AT_ONCE", 1500)
    random = np.random.default_rng(per_genre)
    genres = random.permutation(np.repeat([0, 1, 2], [16, 10, 5]))
    similarity = random.integers(-8, 4, size=(31, 31)) / 4  # many ties, zeros and negatives
    splits = draw_splits(genres, per_genre, runs=25, seed=0)
    votes = classify_held_out(genres, similarity, splits, k)
    expected = list(one_by_one(genres, similarity, splits, k))
    assert list(zip(votes.genres, votes.zeros, strict=True)) == expected


def test_worked_example():
    genres = np.array([0, 1, 1, 0, 0, 0, 0])
    similarity = np.zeros((7, 7))
    similarity[4, :4] = [0.9, 0.5, 0.4, 0.1]  # two of the nearest three are of genre 1
    similarity[5, :4] = [0.2, 0.1, 0, 0]  # one vote each, so the nearer wins
    splits = Splits(np.array([[0, 1, 2, 3]]), np.array([[4, 5, 6]]), np.array([[0, 1, 1]]))
    votes = classify_held_out(genres, similarity, splits, k=3)
    assert votes.genres.tolist() == [1, 0, 1]
    assert votes.zeros.tolist() == [0, 1, 3]


def test_splits_take_so_many_of_each_genre_and_test_the_rest():
    genres = np.array([0] * 6 + [1] * 3 + [2])
    splits = draw_splits(genres, 4, runs=600, seed=1)
    for training, test in zip(splits.training, splits.test, strict=True):
        assert np.bincount(genres[training]).tolist() == [4, 2, 1]
        assert sorted([*training, *test]) == list(range(10))
    assert np.bincount(splits.test.ravel()) / 600 == approx([1 / 3] * 9, abs=0.07)
    assert (draw_splits(genres, 4, 600, seed=1).test == splits.test).all()
    assert (draw_splits(genres, 4, 600, seed=2).test != splits.test).any()


@pytest.mark.parametrize("level", [0, 1])
def test_a_measure_that_knows_nothing_scores_chance_and_favours_no_genre(level):
    genres = np.repeat(np.arange(4), 16)
    splits = draw_splits(genres, 8, runs=300, seed=0)
    votes = classify_held_out(genres, np.full((64, 64), float(level)), splits, k=9)
    assert (votes.genres == genres[splits.test.ravel()]).mean() == approx(0.25, abs=0.02)
    assert np.bincount(votes.genres) / len(votes.genres) == approx([0.25] * 4, abs=0.08)


def test_the_filter_abstains_and_a_chain_falls_back():
    first = Votes(np.array([0, 0, 0]), zeros=np.array([2, 3, 9]))
    second = Votes(np.array([1, 1, 1]), zeros=np.array([0, 0, 5]))
    third = Votes(np.array([2, 2, 2]), zeros=np.array([9, 9, 9]))
    assert confident([first], 2).tolist() == [0, -1, -1]
    assert confident([first, second], 2).tolist() == [0, 1, 1]
    assert confident([first, second, third], 2).tolist() == [0, 1, 2]


def test_accuracy_is_over_the_classified_and_the_rate_over_all():
    truth, predicted = np.array([0, 0, 0, 1, 1]), np.array([0, 0, 1, 1, -1])
    assert holdout.confusion(truth, predicted, 2).tolist() == [[2, 1], [0, 1]]
    assert accuracy(truth, predicted) == approx(
        {"accuracy": 3 / 4, "per_genre": (2 / 3 + 1) / 2, "prediction_rate": 4 / 5}
    )
