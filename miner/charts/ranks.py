"""A chart's lines as numbers: the plays of one item in one period, on one side of the chart.

The functions take `plays`, a table with a row for each counted entry: its `row` in the entries,
its `period`, `side`, `item` and `station` as codes, its `time` and its `weight`.
"""

import numpy as np
import pandas as pd

from miner.core.codes import changes

LINE = ["period", "side", "item"]
CHART = ["period", "side"]


def rank_lines(plays: pd.DataFrame) -> pd.DataFrame:
    """Each line's plays and rank. Ties share a rank: 1, 2, 2, 4."""
    lines = plays.groupby(LINE, as_index=False).agg(plays=("weight", "sum"))
    ranks = lines.groupby(CHART).plays.rank(method="min", ascending=False)
    return lines.assign(rank=ranks.astype(int))


def history(lines: pd.DataFrame, top: int | None) -> pd.DataFrame:
    """What the earlier periods say of each line. An item is on the chart if it is within `top`."""
    lines = lines.sort_values(["side", "item", "period"], ignore_index=True)
    same_item = ~changes(lines.side.to_numpy(), lines["item"].to_numpy())
    follows = same_item & (lines.period.diff() == 1)
    is_on = lines["rank"] <= (top or np.inf)
    was_on = follows & is_on.shift(fill_value=False)
    earlier = is_on.groupby([lines.side, lines["item"]]).cumsum() - is_on
    entry = np.select([earlier == 0, ~was_on], [1, 2])
    return lines[LINE].assign(
        previous_rank=lines["rank"].shift().where(follows).astype("Int64"),
        periods_on_chart=earlier + 1,
        entry=pd.array(["", "new", "re-entry"], "str").take(entry),
    )


def first_and_last(plays: pd.DataFrame) -> pd.DataFrame:
    """The rows of each line's first and last play. Undated plays serve only for want of others."""
    in_order = plays.sort_values("time", kind="stable")
    in_order["dated_row"] = in_order.row.where(in_order.time.notna())
    ends = in_order.groupby(LINE, as_index=False).agg(
        first_play=("row", "first"), last_play=("dated_row", "last")
    )
    return ends.assign(last_play=ends.last_play.fillna(ends.first_play).astype(int))


def rotation(plays: pd.DataFrame) -> pd.DataFrame:
    """On how many days each line was played, and the least time between two plays on a station."""
    dated = plays[plays.time.notna()]
    days = dated.assign(day=dated.time.dt.normalize()).drop_duplicates([*LINE, "day"])
    found = days.groupby(LINE).size().astype("Int64").to_frame("days_played")

    on_air = [*LINE, "station"]
    timed = dated[dated.has_clock].sort_values([*on_air, "time"])
    is_again = ~changes(*(timed[name].to_numpy() for name in on_air))
    minutes = timed.time.diff() // pd.Timedelta(minutes=1)
    gaps = timed.assign(minutes=minutes)[is_again].groupby(LINE).minutes.min()
    return found.assign(shortest_gap_minutes=gaps.astype("Int64")).reset_index()
