"""A playlist as a table, from what the user asks for."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from miner.options import PREFERENCES
from miner.playlists.seeds import find_seed
from miner.playlists.stock import COLUMNS, stock_of
from miner.playlists.walk import Plan, walk
from miner.results.run import Run
from parsers.errors import InputError

TRACKS = 15
MOST_TRACKS = 5000
# Assumed where the input gives no lengths.
USUAL_SECONDS = 240


def _seconds(stock: pd.DataFrame) -> np.ndarray:
    known = stock.duration.where(stock.duration > 0)
    return known.fillna(known.median() if known.notna().any() else USUAL_SECONDS).to_numpy(float)


def _allowed(run: Run, stock: pd.DataFrame, rest: int | None, playable: bool) -> np.ndarray:
    allowed = np.ones(len(stock), bool)
    if playable and (stock.location != "").any():
        allowed &= (stock.location != "").to_numpy()
    if rest:
        if pd.isna(latest := run.items.last_played.max()):
            raise InputError("--rest needs dates, and this run's plays have none")
        allowed &= ~(stock.last_played > latest - pd.Timedelta(days=rest)).to_numpy()
    return allowed


def _check(
    stops: int, tracks: int | None, minutes: float | None, prefer: str | None, counts: list[int]
) -> None:
    if tracks is not None and minutes is not None:
        raise InputError("give --tracks or --minutes, not both")
    if prefer not in (None, *PREFERENCES):
        raise InputError(f"--prefer takes {' or '.join(PREFERENCES)}, not {prefer!r}")
    if min(counts) < 0:
        raise InputError("--rest and --draw take 0 or more")
    if minutes is not None and not 0 < minutes * 60 <= MOST_TRACKS * USUAL_SECONDS:
        raise InputError(
            f"--minutes takes more than 0, up to {MOST_TRACKS * USUAL_SECONDS // 60:,}"
        )
    if tracks is not None and not stops <= tracks <= MOST_TRACKS:
        raise InputError(f"--tracks takes from {stops}, one for each name, to {MOST_TRACKS:,}")


def make_playlist(
    run: Run,
    seeds: Sequence[str],
    *,
    tracks: int | None = None,
    minutes: float | None = None,
    to: str | None = None,
    prefer: str | None = None,
    rest: int | None = None,
    draw: int = 0,
    playable: bool = False,
) -> pd.DataFrame:
    """`Model.playlist` describes the options. `playable` keeps to tracks with a file, if any has.

    `attrs["notes"]` has a line for whatever was assumed or fell short.
    """
    if not seeds:
        raise InputError("give a title, an artist or a genre to start from")
    names = [*seeds, *([to] if to else [])]
    _check(len(names), tracks, minutes, prefer, [rest or 0, draw])
    stock = stock_of(run)
    lengths = _seconds(stock) if minutes else np.ones(len(stock))
    total = minutes * 60 if minutes else tracks or max(TRACKS, len(names))
    found = [find_seed(run, stock, name) for name in names]
    plan = Plan(found, bool(to), lengths, total, _allowed(run, stock, rest, playable), prefer, draw)
    chosen = pd.DataFrame(walk(run, stock, plan), columns=["leaf", "reason"])
    if chosen.empty:
        raise InputError("no track is left to choose; lower --rest, or ask for a longer list")

    table = stock[list(COLUMNS)].take(chosen.leaf).reset_index(drop=True)
    table.insert(0, "position", np.arange(1, len(table) + 1))
    table.insert(table.columns.get_loc("plays"), "reason", chosen.reason)
    notes = []
    if total - lengths[chosen.leaf].sum() >= np.median(lengths):
        notes.append(f"The run has only {len(table):,} different songs to give.")
    if minutes and (unknown := ~(table.duration > 0)).any():
        assumed = lengths[chosen.leaf][unknown][0] / 60
        notes.append(f"Tracks of unknown length, taken as {assumed:.1f} minutes: {unknown.sum()}.")
    table.attrs["notes"] = notes
    return table
