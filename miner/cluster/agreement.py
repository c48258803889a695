"""Agreement between two ways of grouping the same items."""

import numpy as np


def _entropy(counts: np.ndarray) -> float:
    shares = counts[counts > 0] / counts.sum()
    return float(-(shares * np.log(shares)).sum())


def _expected_information(rows: np.ndarray, columns: np.ndarray) -> float:
    """The mean mutual information of random tables with these margins (hypergeometric cells)."""
    total = int(rows.sum())
    log_factorial = np.r_[0, np.log(np.arange(1, total + 1)).cumsum()]

    def log_choose(n: np.ndarray | int, k: np.ndarray | int) -> np.ndarray:
        return log_factorial[n] - log_factorial[k] - log_factorial[n - k]

    sizes, repeats = np.unique(columns, return_counts=True)
    expected = 0.0
    for row, times in zip(*np.unique(rows, return_counts=True), strict=True):
        low = np.maximum(1, row + sizes - total)
        lengths = np.minimum(row, sizes) - low + 1
        column = np.repeat(sizes, lengths)
        cell = np.arange(lengths.sum()) - np.repeat(lengths.cumsum() - lengths - low, lengths)
        chance = log_choose(column, cell) + log_choose(total - column, row - cell)
        chance = np.exp(chance - log_choose(total, row)) * np.repeat(repeats, lengths)
        expected += times * (chance * cell / total * np.log(total * cell / (row * column))).sum()
    return expected


def adjusted_mutual_information(first: np.ndarray, second: np.ndarray) -> float:
    """1 for the same grouping, about 0 for unrelated ones, as scikit-learn defines it.

    Every run needs it, and importing scikit-learn takes longer than a small run does.
    """
    a, b = (np.unique(labels, return_inverse=True)[1] for labels in (first, second))
    rows, columns = np.bincount(a), np.bincount(b)
    if min(len(rows), len(columns)) <= 1:
        return float(len(rows) == len(columns))
    cells = np.unique(a * len(columns) + b, return_counts=True)[1]
    mean_entropy = (_entropy(rows) + _entropy(columns)) / 2
    expected = _expected_information(rows, columns)
    information = 2 * mean_entropy - _entropy(cells)
    room = mean_entropy - expected
    return float((information - expected) / room) if room > 1e-9 else 1.0
