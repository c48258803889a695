"""The lists of logs: ordered, with each play counted once, and cut where the playing stops."""

import numpy as np
import pandas as pd

from miner.core.codes import Array, changes, combine, numbered, stable_order
from miner.core.parallel import side_by_side
from miner.core.strings import encode, filled, series
from miner.lists import repeats
from miner.lists.clock import GAP, instants
from miner.lists.kinds import Kinds
from miner.lists.logs import Hints, Log, in_time_order
from miner.lists.placement import NO_DATE, REPEAT, Layout
from miner.lists.song_codes import caseless, song_codes

_DATE_IN_NAME = r"^.*(?:^|\D)(?P<y>(?:19|20)\d\d)[-_./]?(?P<m>[01]\d)[-_./]?(?P<d>[0-3]\d)(?:\D|$)"
# Two files that take turns this often, and hardly share a play, are not one station's.
FEWEST_TURNS, TURNS_A_ROW = 4, 0.2


def _dates_in_names(source: pd.Series, wanted: Array) -> Array:
    dates = np.full(len(source), NO_DATE)
    if wanted.any():
        codes, names = encode(source[wanted])
        parts = series(names).str.extract(_DATE_IN_NAME).astype("str")
        found = pd.to_datetime(parts.y + parts.m + parts.d, format="%Y%m%d", errors="coerce")
        dates[wanted] = found.to_numpy("datetime64[us]").view(np.int64)[codes]
    return dates


def cut(stream: Array, key: Array, is_play: Array) -> Array:
    """Marks the first row of each list. Rows that are not plays keep no list open."""
    starts = changes(stream)
    starts[1:] |= np.diff(key) > GAP
    plays = np.flatnonzero(is_play)
    stretch = numbered(starts)[plays]
    starts[plays[1:]] |= (np.diff(key[plays]) > GAP) & (np.diff(stretch) == 0)
    return starts


def _side_by_side(order: Array, stream: Array, log: Log, shared: Array) -> Array:
    """Marks rows of files that run at the same hours as another, with other songs."""
    file, rows = log.file[order], np.bincount(log.file)
    turns = np.flatnonzero(changes(file))[1:]
    before, after = order[turns - 1], order[turns]
    turns = turns[(stream[before] == stream[after]) & (log.key[after] - log.key[before] <= GAP)]
    taken = np.bincount(np.r_[file[turns], file[turns - 1]], minlength=len(rows))
    common = np.bincount(log.file[shared], minlength=len(rows))
    return (taken >= np.maximum(FEWEST_TURNS, np.maximum(TURNS_A_ROW * rows, 2 * common)))[log.file]


def _streams(log: Log, counts: Array, shared: Array, layout: Layout) -> tuple[Array, Array]:
    """Each row's stream, within which plays follow one another; and the rows, stream by stream."""
    # Files without dates cannot be joined, and files of two stations must not be.
    stream = combine(log.corpus, log.show, (log.file + 1) * ~log.dated)
    order = stable_order(stream)
    apart = _side_by_side(order[counts[order]], stream, log, shared)
    if apart.any():
        # A named station's files belong together, unless UTC meets a clock of unknown zone.
        has_naive = np.bincount(log.corpus, np.isnan(log.offset)) > 0
        apart &= ~layout.named[log.corpus] | (has_naive[log.corpus] & (log.offset == 0))
    if apart.any():
        stream = combine(stream, (log.file + 1) * apart)
        order = stable_order(stream)
        layout.assumptions.append(
            f"Files with other songs at the same times, kept apart: {len(set(log.file[apart])):,}"
            " (if they are one station's, give --station and --timezone)."
        )
    return stream, order


def _with_stations_joined(log: Log, song: Array, is_play: Array, layout: Layout) -> Log:
    into = repeats.same_stations(log, song[log.row], is_play[log.row], layout.named)
    if (into == np.arange(len(into))).all():
        return log
    layout.assumptions.append("Logs that hold the same plays were taken as one station's.")
    layout.corpus, log.corpus = into[layout.corpus], into[log.corpus]
    shift = instants(log.wall, log.offset, log.corpus) - log.instant
    log.instant, log.key = log.instant + shift, log.key + shift
    return log[np.argsort(log.key, kind="stable")]


def place_logs(rows: pd.DataFrame, kinds: Kinds, zone: pd.Series, layout: Layout) -> Log:
    """Fill in the layout for rows that times place. Gives those rows, with their mended times."""
    playlist = encode(rows.list_name)[0]

    def in_order() -> tuple[Log, list[str]]:
        log = Log(
            row=np.arange(len(rows), dtype=np.int32),
            file=kinds.file,
            corpus=layout.corpus,
            show=combine(caseless(rows.programme), playlist),
            timed=kinds.timed,
            dated=kinds.dated,
            wall=kinds.wall,
            offset=rows.utc_offset.to_numpy(float),
        )
        hints = Hints(_dates_in_names(rows.source, kinds.timed & ~kinds.dated), *encode(zone))
        return in_time_order(log, kinds.in_log, hints)

    (log, assumptions), song = side_by_side(in_order, lambda: song_codes(rows))
    layout.assumptions += assumptions
    is_play = ~filled(rows.note)
    log = _with_stations_joined(log, song, is_play, layout)

    song, is_play = song[log.row], is_play[log.row]
    twice, shared = repeats.written_twice(log, song, is_play, playlist[log.row])
    stream, order = _streams(log, is_play & ~twice, shared, layout)
    # Without titles, two songs by one artist look like one song polled twice.
    song = np.where(filled(rows.title)[log.row], song, -1 - log.row)
    seconds = rows.duration.to_numpy(float)
    twice[repeats.polled(order[(is_play & ~twice)[order]], stream, log, song, seconds)] = True

    placed = log.row[order]
    layout.lists[placed] = numbered(cut(stream[order], log.key[order], is_play[order]))
    layout.rank[placed] = np.arange(len(placed))
    layout.repeat[log.row[twice]] = REPEAT
    layout.when[log.row] = np.where(log.dated, log.wall, NO_DATE)
    return log
