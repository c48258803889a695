"""The 2005 paper's k-nearest-neighbour hold-out experiments.

A trial is one test item in one run. Results are flat arrays with one element for each trial.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from miner.core.parallel import in_threads
from miner.evaluate.separation import share

UNCLASSIFIED = -1
# More test items than this in each of many runs cost time and add no precision.
TESTS_PER_RUN = 500
CELLS_AT_ONCE = 500_000


@dataclass(frozen=True)
class Splits:
    """Item numbers, a row for each run; `guesses` holds a random genre for each test item."""

    training: np.ndarray
    test: np.ndarray
    guesses: np.ndarray


@dataclass(frozen=True)
class Votes:
    """The genre predicted, and how many of the k neighbours had no similarity."""

    genres: np.ndarray
    zeros: np.ndarray


def draw_splits(genres: np.ndarray, per_genre: int, runs: int, seed: int) -> Splits:
    """Setting tx: train on x items of each genre. A smaller genre keeps one back for testing."""
    random = np.random.default_rng([seed, per_genre])
    sizes = np.bincount(genres)
    quota = np.clip(sizes - 1, 1, per_genre)
    by_genre = np.sort(genres)
    trains = np.arange(len(genres)) - np.searchsorted(by_genre, by_genre) < quota[by_genre]
    training, test = [], []
    for _ in range(runs):
        # Both sides stay shuffled, so that ties between neighbours favour no genre.
        order = random.permutation(len(genres))
        chosen = np.empty_like(trains)
        chosen[np.argsort(genres[order].astype(np.uint16), kind="stable")] = trains
        training.append(order[chosen])
        test.append(random.permutation(order[~chosen])[:TESTS_PER_RUN])
    return Splits(
        np.array(training), np.array(test), random.integers(len(sizes), size=np.shape(test))
    )


def closest_columns(similarity: np.ndarray, k: int) -> np.ndarray:
    """Each row's k greatest columns in order, the first among equals; -1 where not above zero."""
    left = np.fmax(similarity, 0)
    rows = np.arange(len(left))
    columns = np.empty((len(left), k), dtype=np.int32)
    for rank in range(k):
        best = left.argmax(axis=1)
        columns[:, rank] = np.where(left[rows, best] > 0, best, -1)
        left[rows, best] = 0
    return columns


def _majority(voters: np.ndarray, genre_count: int) -> np.ndarray:
    """The most frequent genre of each row, the nearest among equals. -1 abstains."""
    cells = np.arange(len(voters))[:, None] * (genre_count + 1) + voters + 1
    support = np.where(voters < 0, 0, np.bincount(cells.ravel())[cells])
    return voters[np.arange(len(voters)), support.argmax(axis=1)]


def classify_held_out(genres: np.ndarray, similarity: np.ndarray, splits: Splits, k: int) -> Votes:
    """Neighbours without similarity do not vote; with no voter the genre is guessed."""
    (runs, trained), tested = splits.training.shape, splits.test.shape[1]
    k = min(k, trained)
    step = max(1, CELLS_AT_ONCE // (trained * tested))
    similarity = np.ascontiguousarray(similarity)

    def vote(start: int) -> tuple[np.ndarray, np.ndarray]:
        training, test = splits.training[start : start + step], splits.test[start : start + step]
        cells = similarity.take(test[:, :, None] * len(similarity) + training[:, None, :])
        columns = closest_columns(cells.reshape(-1, trained), k)
        run = np.repeat(np.arange(len(test)), tested)[:, None]
        voters = np.where(columns < 0, -1, genres[training][run, columns])
        return _majority(voters, genres.max() + 1), (columns < 0).sum(axis=1)

    predicted, zeros = zip(*in_threads(vote, range(0, runs, step)), strict=True)
    winners = np.concatenate(predicted)
    winners = np.where(winners < 0, splits.guesses.ravel(), winners)
    return Votes(winners.astype(np.int16), np.concatenate(zeros).astype(np.int16))


def confident(chain: Sequence[Votes], max_zeros: int) -> np.ndarray:
    """The confidence filter: the first prediction made with at most `max_zeros` zeros.

    A lone measure leaves the other trials unclassified; the last of several takes them all.
    """
    *filtered, last = chain
    predicted = last.genres
    if not filtered:
        filtered, predicted = [last], np.full_like(predicted, UNCLASSIFIED)
    for votes in reversed(filtered):
        predicted = np.where(votes.zeros <= max_zeros, votes.genres, predicted)
    return predicted


def confusion(truth: np.ndarray, predicted: np.ndarray, genre_count: int) -> np.ndarray:
    """The classified trials, by true genre (rows) and predicted genre (columns)."""
    cells = (truth * genre_count + predicted)[predicted != UNCLASSIFIED]
    return np.bincount(cells, minlength=genre_count**2).reshape(genre_count, genre_count)


def accuracy(truth: np.ndarray, predicted: np.ndarray) -> dict[str, float]:
    """Accuracy is over the classified trials; `per_genre` gives each genre the same weight."""
    matrix = confusion(truth, predicted, max(truth.max(), predicted.max()) + 1)
    tried = matrix.sum(axis=1)
    recall = matrix.diagonal()[tried > 0] / tried[tried > 0]
    return {
        "accuracy": float(share(matrix.trace(), tried.sum())),
        "per_genre": float(share(recall.sum(), len(recall))),
        "prediction_rate": tried.sum() / len(truth),
    }
