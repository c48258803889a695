"""A chart of identified entries. The whole input gives names and history; dates pick the lines."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from miner.charts import ranks, releases_played
from miner.charts.periods import period_names, period_numbers
from miner.charts.request import ChartRequest
from miner.core import strings
from miner.lists.entries import play_counts
from miner.lists.narrow import between_dates, some_between
from miner.lists.programmes import programmes
from parsers.errors import InputError

_ENDS = ("first_play", "last_play")


@dataclass(frozen=True)
class Chart:
    """Every play without a note is `counted`, `left_out` or `not_asked_for`."""

    table: pd.DataFrame
    level: str
    counted: int  # before `top` shortens the table
    left_out: dict[str, int]  # what they lack -> plays
    not_asked_for: dict[str, int]  # option -> plays
    precision: pd.DataFrame  # how exactly the input gave each first_play and last_play


def unidentifiable(table: pd.DataFrame) -> int:
    """How many lines of a title chart lack both an ISRC and an album with its label."""
    return int(((table.isrc == "") & ((table.album == "") | (table.label == ""))).sum())


def _codes(texts: pd.Series) -> tuple[np.ndarray, pd.Series]:
    """Codes in alphabetical order, with -1 for no text; and the texts."""
    codes, distinct = strings.encode(texts)
    places, in_order = strings.encode_sorted(distinct)
    return places[codes] - 1, strings.series(in_order[1:])


def _plays(
    entries: pd.DataFrame, request: ChartRequest, level: str, side: np.ndarray
) -> pd.DataFrame:
    """The table that ranks.py describes, with -1 for an item or a side that has no name."""
    ids = entries[releases_played.IDS[level]]
    # A clock time alone stands on a made-up day.
    time = entries.played_at.where(entries.time_precision != "clock").to_numpy()
    plays = {
        "row": np.arange(len(entries)),
        "period": period_numbers(time, request.by, request.week_starts) if request.by else 0,
        "side": side,
        "item": np.where(strings.filled(ids), strings.encode(ids)[0], -1),
        "station": strings.encode(entries.corpus)[0],
        "time": time,
        "has_clock": (entries.time_precision == "full").to_numpy(),
        "weight": play_counts(entries).astype(np.int64),
    }
    return pd.DataFrame(plays)[~strings.filled(entries.note)]


def _check_dates(plays: pd.DataFrame, request: ChartRequest) -> None:
    if not (request.needs_dates and len(plays)):
        return
    times = plays.time.dropna().to_numpy()
    if not len(times):
        raise InputError(
            "found no dated play to chart; leave out --by, --since, --until and --new-since"
        )
    some_between(times, request.since, request.until)


def _obstacles(plays: pd.DataFrame, request: ChartRequest, level: str) -> dict[str, pd.Series]:
    """The plays that no chart of the request can hold, whatever its dates, by reason."""
    found = {"no date": plays.time.isna() & request.needs_dates, f"no {level}": plays["item"] < 0}
    if request.per:
        found[f"no {request.per}"] = plays.side < 0
    if request.new_since:
        first_ever = plays.groupby("item").time.transform("min")
        found["--new-since"] = first_ever < request.new_since.start_time
    return found


def _set_aside(
    plays: pd.DataFrame, in_dates: np.ndarray, request: ChartRequest, level: str
) -> tuple[np.ndarray, dict[str, int]]:
    """Marks the plays that meet no obstacle, and counts all that are not charted, by reason."""
    usable, reasons = np.ones(len(plays), bool), {}
    for reason, found in _obstacles(plays, request, level).items():
        reasons[reason] = int(plays.weight[found & usable & in_dates].sum())
        usable &= ~found.to_numpy()
    reasons["--since and --until"] = int(plays.weight[~in_dates].sum())
    return usable, {reason: count for reason, count in reasons.items() if count}


def _totals(plays: pd.DataFrame, table: pd.DataFrame) -> np.ndarray:
    """For each line of the table, how many of these plays are of its period and side."""
    totals = plays.groupby(ranks.CHART, as_index=False).weight.sum()
    return table[ranks.CHART].merge(totals, how="left").weight.fillna(0).to_numpy(np.int64)


def _table(
    entries: pd.DataFrame,
    ever: pd.DataFrame,
    asked: pd.DataFrame,
    request: ChartRequest,
    level: str,
) -> pd.DataFrame:
    """The lines of the plays `asked` for, in order, with what all plays `ever` say of them."""
    table = ranks.rank_lines(asked)
    table = table[table["rank"] <= (request.top or np.inf)]
    listed = asked[asked["item"].isin(table["item"])]
    names = releases_played.item_names(entries, ever[ever["item"].isin(table["item"])], level)
    table = names.merge(table).sort_values([*ranks.CHART, "rank"], kind="stable")
    extras = [ranks.first_and_last(listed), ranks.rotation(listed)]
    if request.by:
        extras.append(ranks.history(ranks.rank_lines(ever), request.top))
    for extra in extras:
        table = table.merge(extra, how="left")
    return table.assign(**releases_played.releases(entries, ever, table, level))


def _columns(request: ChartRequest, level: str) -> list[str]:
    columns = [
        *filter(None, (request.by, request.per)),
        "rank",
        *releases_played.NAMES[level],
        "plays",
    ]
    if level == "genre":
        return [*columns, "share", *(["previous_rank"] if request.by else [])]
    columns += _ENDS
    if request.by:
        columns += ["previous_rank", "periods_on_chart", "entry"]
    if level == "album":
        columns.append("period_plays_without_album")
    columns += [name for group in releases_played.RELEASE.get(level, []) for name in group]
    return [*columns, "days_played", "shortest_gap_minutes", releases_played.IDS[level]]


def columns_read(request: ChartRequest) -> set[str]:
    """The columns of the clean table that the chart needs."""
    needed = {"corpus", "played_at", "time_precision", "note", "plays", "song_id"}
    for level in [request.level] if request.level else ["title", "artist"]:
        groups = releases_played.NAMES[level], *releases_played.RELEASE.get(level, [])
        needed |= {releases_played.IDS[level], *(old for g in groups for old in g.values())}
    if request.level == "album":
        needed.add("artist_id")
    if request.per == "programme":
        needed.add("programme")
    return needed


def make_chart(entries: pd.DataFrame, request: ChartRequest) -> Chart:
    """`entries` is the clean table; for a chart of genres, with each row's `genre` named."""
    has_songs = (strings.filled(entries.song_id) & ~strings.filled(entries.note)).any()
    level = request.level or ("title" if has_songs else "artist")
    side, side_names = np.zeros(len(entries), np.int32), pd.Series([""])
    if request.per:
        sides = entries.corpus if request.per == "station" else programmes(entries)
        side, side_names = _codes(sides)
        if side_names.empty:
            raise InputError(f"the input names no {request.per}; leave out --per")
    plays = _plays(entries, request, level, side)
    _check_dates(plays, request)

    in_dates = between_dates(plays.time.to_numpy(), request.since, request.until)
    usable, reasons = _set_aside(plays, in_dates, request, level)
    asked = plays[usable & in_dates]
    table = _table(entries, plays[usable], asked, request, level)
    comparable = plays[in_dates & (plays.time.notna() | (not request.needs_dates))]
    table["share"] = (table.plays / _totals(comparable, table)).round(4)
    table["period_plays_without_album"] = _totals(comparable[comparable["item"] < 0], table)
    if request.by:
        table[request.by] = period_names(table.period.to_numpy(), request.by, request.week_starts)
    if request.per:
        table[request.per] = side_names.array.take(table.side)
    columns = _columns(request, level)
    ends = {end: table[end].to_numpy() for end in _ENDS if end in columns}
    return Chart(
        table=table.assign(**{e: plays.time[rows].to_numpy() for e, rows in ends.items()})[columns],
        level=level,
        counted=int(asked.weight.sum()),
        left_out={reason: n for reason, n in reasons.items() if not reason.startswith("--")},
        not_asked_for={reason: n for reason, n in reasons.items() if reason.startswith("--")},
        precision=pd.DataFrame({e: entries.time_precision.array.take(r) for e, r in ends.items()}),
    )
