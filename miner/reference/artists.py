"""The reference of artists, and names looked up in it. artists.tsv is the built-in one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from miner.core import strings
from miner.core.keys import array_keys
from miner.options import Location

BUILT_IN_FILE = Path(__file__).with_name("artists.tsv")
COLUMNS = ("artist", "styles", "aliases", "ambiguous")
BETWEEN = "; "  # between the styles of a row, and between its aliases
# How far a match with a namesake or an everyday word shows that a text names an artist.
AMBIGUOUS_WEIGHT = 0.5


@dataclass(frozen=True)
class _Index:
    table: pd.DataFrame
    keys: pa.Array  # of the names, and then of the aliases, so that a name wins
    row: np.ndarray  # the table's row for each key


def _built_in() -> pa.Table:
    return pyarrow.csv.read_csv(
        BUILT_IN_FILE,
        parse_options=pyarrow.csv.ParseOptions(delimiter="\t", quote_char=False),
        convert_options=pyarrow.csv.ConvertOptions(
            column_types=dict.fromkeys(COLUMNS, pa.large_string())
        ),
    )


@cache
def _index(reference: "Reference") -> _Index:
    rows = _built_in() if reference.built_in else _built_in().slice(0, 0)
    with_aliases = np.flatnonzero(strings.filled(rows["aliases"].combine_chunks()))
    aliases = pc.split_pattern(rows["aliases"].combine_chunks().take(with_aliases), BETWEEN)
    names = pa.concat_arrays([rows["artist"].combine_chunks(), aliases.flatten()])
    row = np.r_[np.arange(len(rows)), with_aliases[aliases.value_parent_indices().to_numpy()]]
    table = rows.to_pandas()
    return _Index(table.assign(ambiguous=table.ambiguous != ""), array_keys(names), row)


@dataclass(frozen=True)
class Reference:
    """Which references a job uses. They are read when first asked, once in each process."""

    built_in: bool = True
    files: tuple[Path, ...] = ()

    @classmethod
    def of(cls, option: bool | Location | Sequence[bool | Location] | None) -> "Reference":
        """From the reading option `reference`."""
        said = option if isinstance(option, list | tuple) else [option]
        files = (Path(each) for each in said if isinstance(each, str | Path))
        return cls(not any(each is False for each in said), tuple(files))

    @property
    def table(self) -> pd.DataFrame:
        """A row for each artist, with COLUMNS. `ambiguous` marks namesakes and everyday words."""
        return _index(self).table

    def find_keys(self, keys: pa.Array) -> np.ndarray:
        """The row of `table` that has each key as its name or as an alias, or -1."""
        index = _index(self)
        return np.append(index.row, -1)[strings.find(keys, index.keys)]

    def find(self, names: pa.Array | pd.Series | Sequence[str]) -> np.ndarray:
        """The row of `table` for each name, whatever its case, accents and punctuation, or -1."""
        return self.find_keys(array_keys(strings.array(names)))

    def knows(self, names: pa.Array | pd.Series | Sequence[str]) -> np.ndarray:
        """1 for a known artist, less for an ambiguous name, and 0 for an unknown one."""
        weights = np.where(self.table.ambiguous, AMBIGUOUS_WEIGHT, 1.0)
        return np.append(weights, 0.0)[self.find(names)]
