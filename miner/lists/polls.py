"""One play that one file has more than once.

A song twice running is one play on a polled page or in a station's log, and two in a listening
history. No pair of rows shows which it is, so the file is judged as a whole.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from miner.core.codes import Array, changes, combine, run_numbers, stable_order, steps
from miner.core.parallel import mapped, partitions
from miner.lists.clock import GAP, MINUTE
from miner.lists.logs import Log

# Exports round one play's time differently.
SAME_MOMENT = MINUTE
# A song of unknown length that is still the latest after this long has been played again.
LONGEST_POLL = 15 * MINUTE
# Scrobblers and streaming services count a listen from here on.
SHORTEST_LISTEN = MINUTE // 2
# Few songs are this short, so rows that come faster are polls, however unevenly they come.
_FASTER_THAN_SONGS = 1.5 * MINUTE
# A slower poller would miss more songs than it saw twice.
_SLOWEST_POLLER = 5.5 * MINUTE
# A poller keeps its pace, to within this share, while songs differ in length.
_PACE_TOLERANCE = 0.05
# A pace from here on could be a song's length, so it has to be kept more often.
_USUAL_SONG, _FEWEST_IN_STEP = 2.5 * MINUTE, 8
# The shares of songs with several rows that are some, most and nearly all.
_SOME, _MOST, _NEARLY_ALL = 0.1, 0.5, 0.8
# From a song's first poll to its last is less than its length; a loop goes on for longer.
_LONG_SONG = 6 * MINUTE
# A known length allows for a fade.
_BEFORE_THE_FADE = 0.9


@dataclass
class PollSigns:
    """What a row's file shows of itself, and what the row says. Indexed by `Log.row`."""

    history: Array  # has a listening service's columns
    broadcast: Array  # names a station or a programme
    playlist: Array
    titled: Array
    seconds: Array


@dataclass
class Sightings:
    again: Array  # for each row of the log: it only shows a song that was already playing
    lasted: Array  # for each row of the log: from it to the play's last sighting
    pace: Array  # for each file: the time between its polls, or 0 if it is not polled


def _medians(groups: Array, values: Array, size: int) -> Array:
    return pd.Series(values).groupby(groups).median().reindex(range(size)).to_numpy(float)


def _paces(file: Array, step: Array, same: Array, size: int) -> Array:
    """`step` is the time since the row before, and `same` says that this had the same song."""
    moved = same & (step > 0) & (step <= LONGEST_POLL)
    if not moved.any():
        return np.zeros(size, np.int64)
    pace = _medians(file[moved], step[moved], size)
    spans = np.bincount(run_numbers(~same), step * moved)
    song_file, seen_again = file[~same], spans > 0
    songs = np.bincount(song_file, minlength=size)
    repeated = np.bincount(song_file, seen_again, size) / np.maximum(songs, 1)
    brief = _medians(song_file[seen_again], spans[seen_again], size) <= _LONG_SONG

    # Only changes of song tell, since a song on repeat also keeps a pace.
    change = ~same & (step > 0) & (step <= GAP)
    in_step = change & (np.abs(step - pace[file]) <= _PACE_TOLERANCE * pace[file])
    kept_pace = np.bincount(file, in_step, size)
    steady = (kept_pace >= _MOST * np.bincount(file, change, size)) & (pace <= _SLOWEST_POLLER)
    steady &= kept_pace >= np.where(pace < _USUAL_SONG, 1, _FEWEST_IN_STEP)
    polled = (pace <= _FASTER_THAN_SONGS) & (repeated >= _MOST)
    polled |= steady & ((repeated >= _NEARLY_ALL) | (brief & (repeated >= _SOME)))
    return np.where(polled, pace, 0).astype(np.int64)


def find_sightings(log: Log, is_play: Array, song: Array, signs: PollSigns) -> Sightings:
    """The rows that log a song again while it is still playing."""
    paces = np.zeros(log.file.max() + 1, np.int64)
    found = Sightings(np.zeros(len(song), bool), np.zeros(len(song), np.int64), paces)
    # Without titles, two songs by one artist would look like one song polled twice.
    for rows in partitions(log.file, is_play & signs.titled[log.row]):
        _add_sightings(found, log, rows, song, signs)
    return found


def _add_sightings(found: Sightings, log: Log, order: Array, song: Array, signs: PollSigns) -> None:
    """`order` has the plays of some whole files."""
    stream = combine(log.file[order], log.corpus[order], signs.playlist[log.row[order]])
    by_stream = stable_order(stream)
    order, starts = order[by_stream], changes(stream[by_stream])
    timed, file = log.timed[order], log.file[order]
    step = steps(log.key[order]) * ~starts
    same = ~changes(song[order]) & ~starts & timed & np.roll(timed, 1)
    same &= ~signs.history[log.row[order]]
    pace = _paces(file, step, same, len(found.pace))

    places = np.flatnonzero(same)
    row = log.row[order[places]]
    length = signs.seconds[row] * 1e6
    unknown = np.where((pace[file[places]] > 0) | signs.broadcast[row], LONGEST_POLL, 0)
    limit = np.where(length > 0, np.minimum(_BEFORE_THE_FADE * length, length - MINUTE), unknown)
    same[places] = (step[places] <= limit) & (limit > 0)

    found.pace += pace
    found.again[order[same]] = True
    lasted = np.bincount(run_numbers(~same), step * same)
    # Zeros take no memory until they are written to.
    found.lasted[order[~same][lasted != 0]] = lasted[lasted != 0]


def _are_short(log: Log, is_play: Array, song: Array, rows: Array) -> Array:
    """Whether these rows' songs usually take a minute or less, and so fit into one twice."""
    plays = np.flatnonzero(is_play & np.isin(log.file, log.file[rows]))
    plays = plays[stable_order(combine(log.file[plays], log.corpus[plays]))]
    wait, songs = np.diff(log.key[plays]), song[plays[:-1]]
    telling = (wait > 0) & np.isin(songs, song[rows])
    usual = pd.Series(wait[telling]).groupby(songs[telling]).agg(["median", "size"])
    return np.isin(song[rows], usual.index[(usual["median"] <= MINUTE) & (usual["size"] > 1)])


def entered_twice(log: Log, is_play: Array, song: Array, signs: PollSigns, near: Array) -> Array:
    """The rows whose file has their song a moment earlier. Only the `near` rows can be such."""

    def with_waits(rows: Array) -> tuple[Array, Array]:
        entry = combine(song[rows], log.file[rows], log.corpus[rows], signs.playlist[log.row[rows]])
        order = stable_order(entry)
        rows = rows[order]
        limit = np.where(signs.history[log.row[rows]], SHORTEST_LISTEN, SAME_MOMENT)
        wait = np.abs(steps(log.instant[rows]))
        twice = ~changes(entry[order]) & (wait < limit)
        return rows[twice], wait[twice]

    found = mapped(with_waits, partitions(log.file, near & is_play & log.timed))
    rows, wait = map(np.concatenate, zip(*found, strict=True))
    # Times that have seconds leave no doubt when they are equal.
    doubtful = ~signs.broadcast[log.row[rows]] & ((wait > 0) | (log.wall[rows] % MINUTE == 0))
    if doubtful.any():
        doubtful[doubtful] = _are_short(log, is_play, song, rows[doubtful])
    return rows[~doubtful]
