"""What a library holds: its rows and page counts, for reading."""

from __future__ import annotations

from pathlib import Path

import numpy as np
import pandas as pd

from miner.library import store
from miner.library.schema import to_rows
from miner.options import Location
from parsers.collect import Parsed

# Nightly imports each bring their own.
_ASSUMPTIONS_SHOWN = 5


def is_library(path: Location) -> bool:
    return Path(path, store.MANIFEST).is_file()


def corrections_path(path: Location) -> Path | None:
    file = Path(path, store.CORRECTIONS)
    return file if file.is_file() else None


def _distinct_sources(rows: pd.DataFrame) -> pd.Categorical:
    """A name that is used again (today.csv) is another file each time, with lists of its own."""
    starts = np.flatnonzero(
        (rows.batch.diff() != 0).to_numpy()
        | (np.diff(pd.factorize(rows.source)[0], prepend=-1) != 0)
    )
    files = rows[["source", "batch"]].iloc[starts].astype({"source": "str"})
    nth = files.groupby("source").batch.rank(method="dense").astype(int)
    codes, names = pd.factorize(
        files.source.where(nth == 1, files.source + " #" + nth.astype("str"))
    )
    return pd.Categorical.from_codes(codes.repeat(np.diff(starts, append=len(rows))), names)


def load_rows(path: Location) -> Parsed:
    """All stored rows, even where imports overlap, and the page counts."""
    manifest, tables = store.snapshot(Path(path))
    rows = to_rows(tables["rows"])
    rows["source"] = _distinct_sources(rows)
    counts = tables["page_counts"].to_pandas().astype({"source": "str"})
    if len(counts):
        counts = _latest_counts(counts)
    counts = counts[["a", "b", "pages", "setting", "source"]].astype({"pages": "Float64"})
    assumed = dict.fromkeys(
        line for each in manifest["imports"] for line in each.get("assumed", [])
    )
    assumptions = [*assumed][-_ASSUMPTIONS_SHOWN:] + store.strays_found(Path(path))
    return Parsed(rows.drop(columns=["import_id", "batch"]), counts, assumptions=assumptions)


def _latest_counts(counts: pd.DataFrame) -> pd.DataFrame:
    """A pair keeps its newest count, but an unknown one never replaces a known one."""
    swapped = counts.a > counts.b
    pairs = counts.assign(a=counts.a.mask(swapped, counts.b), b=counts.b.mask(swapped, counts.a))
    known_last = pairs.sort_values("pages", key=pd.notna, kind="stable")
    kept = known_last.drop_duplicates(["a", "b", "setting"], keep="last").index
    return counts.loc[kept.sort_values()].reset_index(drop=True)
