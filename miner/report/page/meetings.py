"""The counts of `miner why`, for many pairs at once."""

from __future__ import annotations

import numpy as np
import pandas as pd

from miner.identify.lookup import locate, split_names
from miner.results.run import Run
from miner.similarity.association import WINDOW
from miner.similarity.cooccurrence import sparse

PAIRS_AT_ONCE = 20_000


def _in_sequences(
    item: np.ndarray, lists: np.ndarray, gaps: range, a: np.ndarray, b: np.ndarray, size: int
) -> np.ndarray:
    counts = np.zeros(len(a), np.float32)
    for gap in gaps:
        first, second = item[:-gap], np.where(lists[gap:] == lists[:-gap], item[gap:], -1)
        counts += sparse(np.minimum(first, second), np.maximum(first, second), (size, size))[a, b]
    return counts


def _in_sets(
    item: np.ndarray, lists: np.ndarray, a: np.ndarray, b: np.ndarray, size: int
) -> np.ndarray:
    member = sparse(item, lists, (size, lists.max() + 1)).astype(bool)
    parts = (slice(start, start + PAIRS_AT_ONCE) for start in range(0, len(a), PAIRS_AT_ONCE))
    return np.concatenate([(member[a[part]] * member[b[part]]).sum(1) for part in parts])


def _on_pages(run: Run, place: np.ndarray, a: np.ndarray, b: np.ndarray, size: int) -> np.ndarray:
    """Where several settings or spellings counted a pair, the highest count."""
    counts = run.page_counts.dropna(subset="pages")
    codes, names = pd.factorize(pd.concat([counts.a, counts.b]))
    pair = place[locate(split_names(pd.Series(names)), run.clusters)][codes].reshape(2, -1)
    low, high = np.sort(pair.astype(np.int64), axis=0)
    pages = pd.Series(counts.pages.to_numpy(float)).groupby(low * size + high).max()
    return pages.reindex(a.astype(np.int64) * size + b, fill_value=0).to_numpy().clip(0, 2**32 - 1)


def meetings(
    run: Run, place: np.ndarray, own: np.ndarray, other: np.ndarray
) -> dict[str, np.ndarray]:
    """How often each pair met, by the way of meeting. `place` numbers the rows of `clusters`."""
    plays, size = run.plays, int(place.max()) + 1
    item, lists = place[plays["item"].to_numpy(int)], plays["list"].to_numpy(int)
    in_set = (plays.kind == "set").to_numpy()
    a, b = np.minimum(own, other), np.maximum(own, other)
    found = {}
    if not in_set.all():
        in_order = np.where(in_set, -1, item)
        found["beside"] = _in_sequences(in_order, lists, range(1, 2), a, b, size)
        if run.is_embedded:
            found["near"] = _in_sequences(in_order, lists, range(2, WINDOW + 1), a, b, size)
    if in_set.any():
        found["sets"] = _in_sets(item[in_set], lists[in_set], a, b, size)
    if run.page_counts.pages.notna().any():
        found["pages"] = _on_pages(run, place, a, b, size)
    return found
