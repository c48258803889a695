"""`miner distances`: the square matrix."""

from typing import Any

import numpy as np
import pandas as pd

from miner.api.correction_files import Source
from miner.api.counting import counts_among
from miner.api.interface import public
from miner.api.label_files import Names, read_names
from miner.core import memory
from miner.identify.lookup import display
from miner.options import ReadOptions
from miner.similarity.cooccurrence import renumber
from miner.similarity.evidence import Weights
from miner.similarity.kernels import square
from miner.similarity.measures import Counted, GivenMeasure, measure_for


@public
def distances(
    inputs: Any,
    *,
    level: str | None = None,
    measure: GivenMeasure = "embedding",
    min_plays: int | None = None,
    items: Names | None = None,
    weights: Weights = None,
    corrections: Source | None = None,
    **read_options: Any,
) -> pd.DataFrame:
    """The distance between every two items, as `miner distances` writes it.

    Args:
        inputs: A path, several paths, or a DataFrame.
        level: "title" or "artist". By default titles, where the input has them.
        measure: "embedding", "cooccurrence", "correlation" or "overlap"; or your own, as a
            function of the `Counts` or as a matrix of similarities or of vectors.
        min_plays: Items with fewer plays are left out. By default the data decides.
        items: Only these, in this order: a file, a table, or names.
        weights: Each corpus's say, as {"discs": 2}. The default is 1.
        corrections: A file or table of corrections to names.

    Returns:
        A square table from 0 to 1 with names on both axes; NaN where nothing tells a distance.
    """
    chosen, options = measure_for(measure), ReadOptions(**read_options)
    wanted = None if items is None else read_names(items).drop_duplicates()
    counts, listed = counts_among(inputs, level, min_plays, wanted, weights, corrections, options)
    names = counts.names if wanted is None else display(wanted).tolist()
    memory.check_matrix(len(names))
    values = square(chosen(counts), np.arange(len(counts)))
    if isinstance(chosen, Counted):
        values[counts.unknown()] = np.nan
    table = pd.DataFrame(values, copy=False)
    if listed is not None:
        places = renumber(counts.kept, len(counts.evidence.items))[listed]
        table = table.reindex(index=places, columns=places)
    return table.set_axis(names, axis=0).set_axis(names, axis=1)
