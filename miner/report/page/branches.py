"""The page's dendrograms: one for each cluster, and one around each item of the tree."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd

from miner.report.dendrogram import KEY
from miner.report.joins import SMALLEST_BRANCH, Pruner
from miner.results.run import Run
from miner.similarity.cooccurrence import renumber
from miner.similarity.evidence import plays_by_code

NAMES = 20
# A stray, whose branch is too small to draw, is drawn with this many of its neighbours.
COMPANY = 6
# Distances are packed as whole numbers of this part of 1.
PARTS = 10_000


def dendrograms(run: Run, rows: np.ndarray) -> dict[str, Any]:
    """The drawings end to end. Drawing n is cluster n's; `around` gives each item's, or 0."""
    item = np.r_[renumber(rows, len(run.items))[run.leaves], -1]
    leaves = np.flatnonzero(item >= 0)
    if not len(run.genres) or not len(leaves):
        return {"counts": [], "around": []}
    pruner = Pruner(run)
    cluster = run.items.cluster.to_numpy(int, na_value=0)[run.leaves[leaves]]
    leading = (cluster > 0) & (pd.Series(cluster).groupby(cluster).cumcount().to_numpy() < NAMES)

    around = run.genres.cluster.max() + 1 + pruner.branches(NAMES)[leaves]
    stray = np.bincount(around)[around] < SMALLEST_BRANCH
    around[stray] = around.max() + 1 + np.arange(stray.sum())
    company = run.neighbour_index[leaves[stray], :COMPANY]
    held = item[company] >= 0

    drawn = np.r_[leaves[leading], leaves, company[held]]
    drawing = np.r_[cluster[leading], around, np.repeat(around[stray], held.sum(1))]
    joins = pruner.joins(drawn, drawing)
    of_item = np.zeros(len(rows), int)
    of_item[item[leaves]] = around
    distances = {
        name: getattr(joins, name) * (joins.size > 0) for name in ("height", "low", "high")
    }
    return {
        "counts": plays_by_code(drawing, drawing.max() + 1),
        "around": of_item,
        "item": item[joins.leaf],
        "size": joins.size,
        **{name: np.rint(PARTS * values) for name, values in distances.items()},
        "parts": PARTS,
        "key": KEY,
    }
