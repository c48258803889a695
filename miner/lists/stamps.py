"""The entries' times: on another clock, and as ISO 8601 text."""

from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from miner.core.codes import changes
from miner.lists import clock


def on_clock_of(entries: pd.DataFrame, zone: ZoneInfo) -> pd.DataFrame:
    """Times with an offset are converted. The others keep their clock and gain an offset."""
    rows = (entries.time_precision == "full").to_numpy()
    wall = entries.played_at.to_numpy("datetime64[us]", copy=True).view(np.int64)
    offset = entries.utc_offset.to_numpy(float, copy=True)
    if rows.any():
        again = clock.second_pass(wall[rows], ~changes(entries["list"].to_numpy()[rows]))
        wall[rows], offset[rows] = clock.in_zone(wall[rows], offset[rows], again, zone)
    return entries.assign(played_at=wall.view("datetime64[us]"), utc_offset=offset)


def time_text(played_at: pd.Series, precision: pd.Series) -> pd.Series:
    """A date alone or a clock time alone is written alone, so nothing is made up."""
    seconds = pa.array(played_at.to_numpy("datetime64[s]"), from_pandas=True)
    text = pc.utf8_replace_slice(seconds.cast(pa.large_string()), 10, 11, "T")
    for name, start, stop in (("date", 0, 10), ("clock", 11, 19)):
        partial = (precision == name).to_numpy()
        if partial.any():
            text = pc.if_else(partial, pc.utf8_slice_codeunits(text, start, stop), text)
    return pd.Series(text.fill_null(""), played_at.index, "str")


def offset_text(minutes: pd.Series) -> pd.Series:
    codes, distinct = pd.factorize(minutes)
    names = [
        "{}{:02}:{:02}".format("-" if offset < 0 else "+", *divmod(abs(int(offset)), 60))
        for offset in distinct
    ]
    text = pd.array([*names, ""], "str").take(np.where(codes < 0, len(names), codes))
    return pd.Series(text, minutes.index)
