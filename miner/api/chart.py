"""Charts: plays counted over cleaned names."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from miner.api.clean import clean
from miner.api.interface import public
from miner.options import ReadOptions
from parsers.errors import InputError

# Level -> the chart's column -> the column of the clean table that fills it.
NAMES = {
    "artist": {"artist": "clean_artist"},
    "title": {"artist": "clean_artist", "title": "clean_title", "version": "version"},
    "album": {"artist": "clean_artist", "album": "clean_album"},
}
IDS = {"artist": "artist_id", "title": "song_id", "album": "album_id"}
UNITS = {"week": "D", "month": "M", "year": "Y"}
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
VARIOUS = "Various Artists"


@dataclass(frozen=True)
class Chart:
    table: pd.DataFrame
    level: str
    counted: int  # before `top` shortens the table
    left_out: dict[str, int]  # reason -> plays
    precision: pd.DataFrame  # how exactly the input gave each first_play and last_play


@public
def chart(
    inputs: Any,
    *,
    level: str | None = None,
    by: str | None = None,
    top: int | None = None,
    week_starts: str = "monday",
    corrections: Path | None = None,
    **read_options: Any,
) -> pd.DataFrame:
    """Rank artists, titles or albums by plays; `attrs["left_out"]` counts the other plays."""
    entries = clean(inputs, corrections, **read_options)
    made = tally(entries, level, by, top, week_starts, names_period(ReadOptions(**read_options)))
    made.table.attrs["left_out"] = made.left_out
    return made.table


def names_period(options: ReadOptions) -> bool:
    return bool(options.since or options.until)


def tally(
    entries: pd.DataFrame,
    level: str | None = None,
    by: str | None = None,
    top: int | None = None,
    week_starts: str = "monday",
    dated_only: bool = False,
) -> Chart:
    """The chart of a clean table. Every row without a note is counted or in `left_out`.

    Narrowing to a period keeps undated rows, which are no plays of that period: hence `dated_only`.
    """
    counts = (entries["note"] == "").to_numpy()
    level = level or ("title" if (entries["song_id"][counts] != "").any() else "artist")
    _check(level, by, top, week_starts)
    plays = _plays(entries, level, by, week_starts)[counts]

    undated = plays["played_at"].isna() & bool(by or dated_only)
    if len(plays) and undated.all():
        raise InputError("found no dated play to chart; change or drop --by, --since and --until")
    unnamed = ~undated & (plays["item"] < 0)
    left_out = {"no date": undated.sum(), f"no {level}": unnamed.sum()}
    charted = plays[~undated & ~unnamed]

    ranked = _rank(_count(charted), _names(entries, charted, level))
    if by:
        ranked["previous_rank"] = _previous_ranks(ranked, step=7 if by == "week" else 1)
    if top:
        ranked = ranked[ranked["rank"] <= top].reset_index(drop=True)

    columns = ["rank", *NAMES[level], "plays", "first_play", "last_play"]
    if by:
        columns = [by, *columns, "previous_rank"]
        starts = ranked["period"].to_numpy("int64").astype(f"datetime64[{UNITS[by]}]")
        ranked[by] = pd.array(np.datetime_as_string(starts), "str")
    if level == "album":
        columns.append("period_plays_without_album")
        without = plays["period"][unnamed].value_counts()
        ranked[columns[-1]] = without.reindex(ranked["period"], fill_value=0).to_numpy("int64")
    precision = {}
    for end in ("first_play", "last_play"):
        rows = ranked[end].to_numpy()
        ranked[end] = plays["played_at"].loc[rows].to_numpy()
        precision[end] = entries["time_precision"].array.take(rows)
    return Chart(
        table=ranked[[*columns, IDS[level]]],
        level=level,
        counted=len(charted),
        left_out={reason: int(number) for reason, number in left_out.items() if number},
        precision=pd.DataFrame(precision),
    )


def _check(level: str, by: str | None, top: int | None, week_starts: str) -> None:
    choices = (("level", level, NAMES), ("by", by, UNITS), ("week_starts", week_starts, WEEKDAYS))
    for name, given, known in choices:
        if given is not None and given not in known:
            raise InputError(f"{name} must be one of {', '.join(known)}, not {given!r}")
    if top is not None and top < 1:
        raise InputError(f"top must be 1 or more, not {top}")


def _plays(entries: pd.DataFrame, level: str, by: str | None, week_starts: str) -> pd.DataFrame:
    """Each row's time, and its item (-1 for none) and period as numbers, by row number."""
    ids = entries[IDS[level]]
    # A clock time alone stands on a made-up day.
    times = entries["played_at"].where(entries["time_precision"] != "clock").to_numpy()
    period = np.zeros(len(entries))
    if by:
        number = times.astype(f"datetime64[{UNITS[by]}]").astype("int64")
        if by == "week":
            day_zero = WEEKDAYS.index("thursday")  # 1970-01-01
            number -= (number + day_zero - WEEKDAYS.index(week_starts)) % 7
        period = np.where(np.isnat(times), np.nan, number)
    item = np.where(ids == "", -1, pd.factorize(ids)[0])
    return pd.DataFrame({"period": period, "item": item, "played_at": times})


def _count(plays: pd.DataFrame) -> pd.DataFrame:
    """Plays of each item in each period, with the row numbers of the first and the last."""
    in_order = plays.sort_values("played_at", kind="stable").reset_index(names="row")
    # Undated rows sort last, and are nobody's last play unless all the item's plays are undated.
    in_order["dated_row"] = in_order["row"].where(in_order["played_at"].notna())
    counted = in_order.groupby(["period", "item"], sort=False, as_index=False).agg(
        plays=("row", "size"), first_play=("row", "first"), last_play=("dated_row", "last")
    )
    return counted.assign(last_play=counted["last_play"].fillna(counted["first_play"]).astype(int))


def _names(entries: pd.DataFrame, plays: pd.DataFrame, level: str) -> pd.DataFrame:
    """Each item's names, in alphabetical order."""
    shown = plays["item"].drop_duplicates()
    various = np.zeros(len(shown), bool)
    if level == "album":
        # Titles, not plays, decide whose album it is: a compilation may have one hit.
        songs = plays[["item"]].join(entries[["artist_id", "song_id"]]).drop_duplicates()
        own = songs.groupby(["item", "artist_id"])["item"].transform("size")
        share = own / songs.groupby("item")["item"].transform("size")
        shown = songs["item"].loc[share.sort_values().index].drop_duplicates(keep="last")
        various = (share[shown.index] <= 0.5).to_numpy()
    sources = NAMES[level] | {IDS[level]: IDS[level]}
    names = pd.DataFrame({new: entries[old].loc[shown.index] for new, old in sources.items()})
    names["artist"] = names["artist"].mask(various, VARIOUS)
    names = names.sort_values(list(names), key=lambda texts: texts.astype("str").str.lower())
    return names.assign(item=shown)


def _rank(counted: pd.DataFrame, names: pd.DataFrame) -> pd.DataFrame:
    """Ties share a rank (1, 2, 2, 4) and keep the order of `names`."""
    ranks = counted.groupby("period")["plays"].rank(method="min", ascending=False).astype(int)
    ranked = names.merge(counted.assign(rank=ranks), on="item")
    return ranked.sort_values(["period", "rank"], kind="stable", ignore_index=True)


def _previous_ranks(ranked: pd.DataFrame, step: int) -> pd.Series:
    keys = ["period", "item"]
    earlier = ranked[[*keys, "rank"]].assign(period=ranked["period"] + step)
    return ranked[keys].merge(earlier, how="left", on=keys)["rank"].astype("Int64")
