"""The sparse counts, with their names."""

from typing import Any

import numpy as np
import pandas as pd

from miner.api.correction_files import Source
from miner.api.interface import public
from miner.api.label_files import Names, natural_level, read_names
from miner.api.observe import observe
from miner.options import ReadOptions
from miner.similarity.counts import Counts
from miner.similarity.evidence import Weights
from miner.similarity.selection import select_items


def counts_among(
    inputs: Any,
    level: str | None,
    min_plays: int | None,
    wanted: pd.DataFrame | None,
    weights: Weights,
    corrections: Source | None,
    options: ReadOptions,
) -> tuple[Counts, np.ndarray | None]:
    """The counts, and the item that each of the `wanted` names means, or -1."""
    evidence = observe(inputs, level or natural_level(wanted), corrections, options)
    evidence.weigh(weights)  # a bad weight is refused now, and not when the counts are first used
    listed = None if wanted is None else evidence.locate(wanted)
    return Counts(evidence, select_items(evidence, min_plays, listed)[0], weights), listed


@public
def counts(
    inputs: Any,
    *,
    level: str | None = None,
    min_plays: int | None = None,
    items: Names | None = None,
    weights: Weights = None,
    corrections: Source | None = None,
    **read_options: Any,
) -> Counts:
    """Count what is played together. A measure of your own is given the same object.

    Args:
        inputs: A path, several paths, or a DataFrame.
        level: "title" or "artist". By default titles, where the input has them.
        min_plays: Items with fewer plays are left out. By default the data decides.
        items: Only these: a file, a table, or names written "Artist" or "Artist - Title".
        weights: What each corpus's counts are multiplied by, as {"discs": 2}.
        corrections: A file or table of corrections to names.

    Returns:
        The sparse matrix `together` and each item's `own` count, in the order of `names` and of
        the table `items`; and the `lists` themselves, as numbers in that order.
    """
    wanted = None if items is None else read_names(items)
    options = ReadOptions(**read_options)
    return counts_among(inputs, level, min_plays, wanted, weights, corrections, options)[0]
