"""What a measure returns, checked and put into one of the two shapes of a similarity."""

from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse as sp

from miner.core import memory
from miner.identify.lookup import split_names
from miner.similarity.cooccurrence import renumber, sparse
from miner.similarity.counts import Counts
from miner.similarity.kernels import Links, Products, Similarity, row_numbers, unit
from parsers.errors import InputError

# Among distances, fewer than this share of the pairs are at 0.
RARE = 0.1


def _numbers(values: Any) -> np.ndarray | sp.csr_array:
    """A table of floats, with 0 for what is not known."""
    try:
        table = (
            sp.csr_array(values, dtype=float) if sp.issparse(values) else np.array(values, float)
        )
    except (TypeError, ValueError) as error:
        raise InputError(f"a measure must give a table of numbers ({error})") from error
    if table.ndim != 2:
        raise InputError(f"a measure must give a table of numbers, not {type(values).__name__}")
    if sp.issparse(table):
        table = table.copy()
    cells = table.data if sp.issparse(table) else table
    if np.isinf(cells).any():
        raise InputError("the measure holds an infinite value")
    cells[np.isnan(cells)] = 0
    return table


def _rows_by_name(names: pd.Index, counts: Counts) -> sp.csr_array:
    """The compared items by the rows that name them; the first of several rows stands."""
    evidence = counts.evidence
    written = pd.Series(names).astype("str")
    # At the level of artists, a dash is part of a name.
    table = split_names(written) if evidence.level == "title" else written.to_frame("artist")
    place = renumber(counts.kept, len(evidence.items))[evidence.locate(table)]
    if (place < 0).all():
        raise InputError(f"the measure's rows name no {evidence.level} of the input; check --level")
    place, row = np.unique(place, return_index=True)
    return sparse(place, row, (len(counts), len(names)))


def _links(table: np.ndarray | sp.csr_array) -> sp.csr_array:
    """Symmetric, from 0 to 1, and without a diagonal."""
    size = table.shape[0]
    if not sp.issparse(table):
        memory.check_matrix(size)
    matrix = sp.csr_array(table)
    matrix = (matrix + matrix.T).tocsr() / 2
    matrix.data[(row_numbers(matrix) == matrix.indices) | (matrix.data < 0)] = 0
    matrix.eliminate_zeros()
    return matrix / matrix.data.max(initial=1)


def _refuse_distances(values: Any) -> None:
    """Read as similarities, distances would put the least alike together."""
    if sp.issparse(values):
        return
    table = np.asarray(values, float)
    others = table[~np.eye(len(table), dtype=bool)]
    few_zeros = (others == 0).sum() < RARE * (others > 0).sum()
    if few_zeros and (table.diagonal() == 0).any() and not (table.diagonal() > 0).any():
        raise InputError(
            "the measure is 0 on its diagonal and above 0 elsewhere, as distances are;"
            " give similarities with 1 on the diagonal, such as 1 - distances"
        )


def as_similarity(values: Any, counts: Counts) -> Similarity:
    """A square table holds similarities, and any other a vector in each row.

    The rows of a DataFrame are found by name. Those of an array follow `counts.names`.
    """
    if isinstance(values, Links | Products):
        return values
    named = isinstance(values, pd.DataFrame) and not isinstance(values.index, pd.RangeIndex)
    if named and values.index.is_unique and set(values.columns) == set(values.index):
        values = values[values.index]
    table = _numbers(values)
    is_square = values.columns.equals(values.index) if named else table.shape[0] == table.shape[1]
    if not named and table.shape[0] != len(counts):
        raise InputError(
            f"the measure has {table.shape[0]:,} rows for {len(counts):,} items; give a row for"
            " each of the counts' names, or a DataFrame with the names as its index"
        )
    rows = _rows_by_name(values.index, counts) if named else sp.eye_array(len(counts), format="csr")
    if is_square:
        _refuse_distances(values)
        return Links((rows @ _links(table) @ rows.T).tocsr())
    if sp.issparse(table):
        lengths = np.sqrt((table * table).sum(1))
        vectors = sp.diags_array(1 / np.where(lengths > 0, lengths, 1)) @ table
        return Products(vectors.tocsr(), np.zeros(len(counts)))
    return Products(unit(rows @ table).astype(np.float32))
