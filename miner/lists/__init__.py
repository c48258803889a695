"""Order of play, list boundaries and repeats."""

import pandas as pd


def arrange(rows: pd.DataFrame) -> pd.DataFrame:
    rows = rows.sort_values(["station", "programme", "played_at"], kind="stable", ignore_index=True)
    timed = rows.played_at.notna()
    name = rows.source.astype("str").where(~timed, "") + rows.list_name.astype("str") + rows.programme.astype("str")
    starts = (name != name.shift()) | (rows.played_at.diff() > pd.Timedelta("30min"))
    rows["list"] = starts.cumsum()
    rows["position"] = rows.groupby("list").cumcount() + 1
    rows["kind"] = rows.kind.astype("str").replace({"": "sequence", "catalogue": "set"})
    rows["corpus"] = rows.station.astype("str").where(rows.station != "", rows["format"].astype("str"))
    return rows
