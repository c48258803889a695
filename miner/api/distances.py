"""`miner distances`: the square matrix."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from miner.api.interface import public
from miner.api.label_files import Names, natural_level, read_names
from miner.api.observe import observe
from miner.core import memory
from miner.identify.lookup import display
from miner.options import ReadOptions
from miner.similarity import measures
from miner.similarity.cooccurrence import renumber, unknown_pairs
from miner.similarity.evidence import Weights
from miner.similarity.kernels import square
from miner.similarity.selection import choose


@public
def distances(
    inputs: Any,
    *,
    level: str | None = None,
    measure: str = "embedding",
    min_plays: int | None = None,
    items: Names | None = None,
    weights: Weights = None,
    corrections: Path | None = None,
    **read_options: Any,
) -> pd.DataFrame:
    """The square matrix of `miner distances`. NaN stands for a distance that nothing tells."""
    measures.check_measure(measure)
    wanted = None if items is None else read_names(items).drop_duplicates()
    evidence = observe(
        inputs, level or natural_level(wanted), corrections, ReadOptions(**read_options)
    )
    listed = None if wanted is None else evidence.locate(wanted)
    kept, _ = choose(evidence, min_plays, listed)
    memory.check_matrix(len(kept) if wanted is None else len(wanted))
    similarity = measures.measure(evidence, measure, kept, weights)
    values = square(similarity, np.arange(len(kept)))
    if measure != "embedding":
        values[unknown_pairs(evidence, kept)] = np.nan
    names = display(evidence.items.iloc[kept] if wanted is None else wanted)
    table = pd.DataFrame(values, copy=False)
    if listed is not None:
        places = renumber(kept, len(evidence.items))[listed]
        table = table.reindex(index=places, columns=places)
    return table.set_axis(names.tolist(), axis=0).set_axis(names.tolist(), axis=1)
