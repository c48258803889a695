"""One play written down more than once: by a poller, or in exports that overlap."""

import numpy as np

from miner.core.codes import Array, changes, combine, numbered, place_in_group, stable_order
from miner.lists.clock import MINUTE
from miner.lists.logs import Log

# Exports round one play's time differently.
SAME_MOMENT = MINUTE
# A song of unknown length that is still the latest after this long has been played again.
LONGEST_POLL = 15 * MINUTE
# Songs in common that show two logs to be of one station.
FEWEST_SHARED = 3


def _pairs(song: Array, group: Array, rows: Array) -> tuple[Array, Array]:
    """Each row, paired with the next of the same song and group. `rows` are in order of time."""
    both = combine(song[rows], group[rows])
    order = stable_order(both)
    rows, same = rows[order], np.flatnonzero(~changes(both[order]))
    return rows[same - 1], rows[same]


def same_stations(log: Log, song: Array, is_play: Array, named: Array) -> Array:
    """For each corpus, the one to count it with: exports in two layouts may be of one station."""
    into = np.arange(len(named))
    usable = is_play & log.timed & log.dated
    if named.all() or np.count_nonzero(np.bincount(log.corpus[usable])) < 2:
        return into
    a, b = _pairs(song, np.zeros_like(song), np.flatnonzero(usable))
    near = np.abs(log.instant[a] - log.instant[b]) < SAME_MOMENT
    found = [np.c_[log.corpus[a[near]], log.corpus[b[near]]]]
    # One export may give the station's clock without its offset.
    rows = np.flatnonzero(usable)
    a, b = _pairs(song, np.zeros_like(song), rows[np.argsort(log.wall[rows], kind="stable")])
    near = (log.wall[b] - log.wall[a] < SAME_MOMENT) & np.isnan(log.offset[a] + log.offset[b])
    found.append(np.c_[log.corpus[a[near]], log.corpus[b[near]]])
    for clock, both in zip((log.instant, log.wall), found, strict=True):
        both = np.sort(both[both[:, 0] != both[:, 1]])
        for pair, shared in zip(*np.unique(both, axis=0, return_counts=True), strict=True):
            times = [clock[usable & (log.corpus == corpus)] for corpus in pair]
            start, end = max(t.min() for t in times), min(t.max() for t in times)
            overlap = min(((t >= start) & (t <= end)).sum() for t in times)
            keep, drop = sorted(into[pair], key=lambda corpus: (not named[corpus], corpus))
            if shared >= max(FEWEST_SHARED, overlap / 2) and not named[drop]:
                into[into == drop] = keep
    return into


def written_twice(log: Log, song: Array, is_play: Array, playlist: Array) -> tuple[Array, Array]:
    """Marks second copies of a play, and all the rows of plays that two files have."""
    repeat, shared = np.zeros((2, len(song)), bool)
    # Rows without a time share their neighbour's, so a song's second turn must match a second turn.
    turn = np.zeros(len(song), np.int64)
    if len(rows := np.flatnonzero(~log.timed)):
        alike = combine(song[rows], log.file[rows], numbered(changes(log.instant[rows])))
        turn[rows] = place_in_group(alike)
    a, b = _pairs(song, combine(log.corpus, ~log.dated, turn), np.flatnonzero(is_play))
    near = np.abs(log.instant[b] - log.instant[a]) < SAME_MOMENT
    a, b = a[near], b[near]
    across = log.file[a] != log.file[b]
    same = across | (log.timed[a] & log.timed[b] & (playlist[a] == playlist[b]))
    # Without dates, one song at one clock time may be another day's; two running are not.
    matched = np.zeros(len(song) + 1, bool)
    place = np.zeros(len(song), np.int64)
    by_file = np.flatnonzero(is_play & ~log.dated)
    by_file = by_file[stable_order(log.file[by_file])]
    place[by_file] = np.arange(len(by_file))
    undated = across & ~log.dated[a]
    matched[place[b[undated]]] = True
    same &= ~undated | matched[place[b] - 1] | matched[place[b] + 1]
    a, b, across = a[same], b[same], across[same]
    shared[a[across]] = shared[b[across]] = True

    # The copy in the earliest file is kept, so that one export's rows stay together.
    play = numbered(a != np.roll(b, 1))
    rows, play = np.r_[a, b], np.r_[play, play]
    order = np.lexsort((rows, log.file[rows], play))
    repeat[rows] = True
    repeat[rows[order][changes(play[order])]] = False
    return repeat, shared


def polled(order: Array, stream: Array, log: Log, song: Array, seconds: Array) -> Array:
    """The rows that log a song again while it is still playing. `order` is the order of play."""
    again = np.flatnonzero(~changes(stream[order], song[order]))
    before, rows = order[again - 1], order[again]
    length = seconds[log.row[rows]] * 1e6
    # A known length allows for a fade and for times rounded to the minute.
    limit = np.where(length > 0, np.minimum(0.9 * length, length - MINUTE), LONGEST_POLL)
    return rows[log.timed[before] & log.timed[rows] & (log.key[rows] - log.key[before] <= limit)]
