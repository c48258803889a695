"""The lists of logs: ordered, with each play counted once, and cut where the playing stops."""

import numpy as np
import pandas as pd

from miner.core.codes import Array, changes, combine, holding, run_numbers, stable_order, steps
from miner.core.frames import compact
from miner.core.parallel import side_by_side
from miner.core.strings import encode, filled
from miner.lists import clock, file_names, polls, repeats, shifts
from miner.lists.clock import GAP
from miner.lists.contested import Contested, find_contested
from miner.lists.kinds import Kinds
from miner.lists.logs import Hints, Log, in_time_order
from miner.lists.placement import CORRECTED, NO_DATE, REPEAT, Placement
from miner.lists.programmes import programme_codes
from miner.lists.sameness import Songs
from miner.lists.station_files import Stations, find_stations


def list_starts(stream: Array, key: Array, is_play: Array) -> Array:
    """Marks the first row of each list. Rows that are not plays keep no list open."""
    starts = changes(stream)
    starts |= steps(key) > GAP
    if not is_play.all():
        starts[is_play] |= (steps(key[is_play]) > GAP) & ~changes(run_numbers(starts)[is_play])
    return starts


def _ordered(
    rows: pd.DataFrame, kinds: Kinds, zone: pd.Series, placement: Placement
) -> tuple[Log, list[str]]:
    log = Log(
        row=np.arange(len(rows), dtype=np.int32),
        file=kinds.file,
        corpus=placement.corpus,
        show=combine(programme_codes(rows["programme"]), encode(rows["list_name"])[0]),
        timed=kinds.timed,
        dated=kinds.dated,
        wall=kinds.wall,
        offset=compact(rows["utc_offset"].to_numpy(float)),
    )
    dates = file_names.dates_in_names(rows["source"], kinds.timed & ~kinds.dated)
    hints = Hints(dates, *encode(zone), filled(rows["programme"]), kinds.position)
    return in_time_order(log, kinds.in_log, hints)


def _compare_files(
    rows: pd.DataFrame, kinds: Kinds, log: Log, plays: Contested, placement: Placement
) -> tuple[Contested, Stations]:
    """Bring the files onto one clock and into their stations. The log may lose its order."""
    learnt, assumptions = shifts.align(log, plays, placement.named)
    plays = plays.timed_by(shifts.comparable_times(log, learnt))
    family = file_names.families(rows["source"])
    stations = find_stations(log, plays, placement, family, kinds.history)
    placement.assumptions += assumptions + shifts.to_station_clock(log, learnt)
    if learnt.any():
        instant = clock.instants(log.wall, log.offset, log.corpus)
        log.key = np.where(learnt & log.timed, instant, log.key + instant - log.instant)
        log.instant = instant
    return plays, stations


def _near_another(log: Log, is_play: Array) -> Array:
    """Marks plays that have another within a moment."""
    rows = np.flatnonzero(is_play).astype(np.int32)[stable_order(log.corpus[is_play])]
    wait = steps(log.key[rows])
    close = np.abs(wait, out=wait) < polls.SAME_MOMENT
    near = np.zeros(len(is_play), bool)
    near[rows] = close | np.roll(close, -1)
    return near


def _note_repeats(
    rows: pd.DataFrame, kinds: Kinds, log: Log, songs: Songs, placement: Placement
) -> Array:
    """Note each further copy of a play. Gives each row a lane: only rows of one lane meet."""
    signs = polls.PollSigns(
        history=kinds.history,
        broadcast=kinds.broadcast,
        playlist=encode(rows["list_name"])[0],
        titled=filled(rows["title"]),
        seconds=rows["duration"].to_numpy(float),
    )
    is_play, written = ~filled(rows["note"])[log.row], songs.written[log.row]
    seen = polls.find_sightings(log, is_play, written, signs)
    is_play &= ~seen.again
    near = _near_another(log, is_play)
    twice = polls.entered_twice(log, is_play, written, signs, near)
    is_play[twice] = False
    placement.repeat[log.row[seen.again]] = placement.repeat[log.row[twice]] = REPEAT

    # Files without dates cannot be joined, and files of two stations must not be.
    lane = (log.file + 1) * ~log.dated
    if len(plays := find_contested(log, is_play, seen, songs)):
        plays, stations = _compare_files(rows, kinds, log, plays, placement)
        lane = _lanes(log, plays, stations, lane)
        near[plays.at] = True
    doubtful = repeats.worth_identifying(log, near & is_play, songs)
    as_song, as_work = songs.identified(log.row[doubtful])
    song = as_song[log.row]
    respelt = polls.entered_twice(log, is_play, song, signs, holding(song, song[doubtful]))
    placement.repeat[log.row[respelt]] = REPEAT
    if len(plays):
        plays = plays.only(~np.isin(plays.at, respelt))
        code = combine(as_work[log.row[plays.at]], log.corpus[plays.at], lane[plays.at])
        play, kept = repeats.first_copies(log, plays, code)
        placement.repeat[log.row[np.delete(plays.at, kept)]] = REPEAT
        replaced = repeats.corrected(log, plays, play, kept, stations.witness)
        placement.repeat[log.row[plays.at[replaced]]] = CORRECTED
    return lane


def _lanes(log: Log, plays: Contested, stations: Stations, lane: Array) -> Array:
    if not stations.apart.any():
        return lane
    part = combine(log.file, log.corpus)
    own = np.zeros(part.max() + 1, np.int64)
    own[part[plays.heads]] = stations.apart * (lane.max() + 1 + stations.witness)
    return np.where(own[part] > 0, own[part], lane)


def place_logs(
    rows: pd.DataFrame, kinds: Kinds, zone: pd.Series, songs: Songs, placement: Placement
) -> Log:
    """Fill in the placement of rows that times place. Gives those rows, with their mended times."""
    (log, assumptions), _ = side_by_side(
        lambda: _ordered(rows, kinds, zone, placement), lambda: songs.written
    )
    placement.assumptions += assumptions
    lane = _note_repeats(rows, kinds, log, songs, placement)

    order = np.argsort(log.key, kind="stable").astype(np.int32)
    stream = combine(log.corpus, log.show, lane)
    order = order[stable_order(stream[order])]
    placed = log.row[order]
    is_play = ~filled(rows["note"])[placed]
    placement.lists[placed] = run_numbers(list_starts(stream[order], log.key[order], is_play))
    placement.rank[placed] = np.arange(len(placed), dtype=np.int32)
    placement.when[log.row] = np.where(log.dated, log.wall, NO_DATE)
    unconverted = clock.in_utc(log.wall, log.offset, log.corpus) & ~filled(zone)[log.row]
    if in_utc := np.count_nonzero(unconverted):
        placement.assumptions.append(
            f"Rows whose times are in UTC: {in_utc:,} (--timezone puts them on the local clock)."
        )
    return log
