"""One play in several logs: in exports that overlap, however they spell it or correct it."""

import numpy as np

from miner.core.codes import Array, changes, combine, first_rows, greatest
from miner.core.parallel import mapped, partitions
from miner.core.sets import Sets
from miner.lists.clock import MINUTE
from miner.lists.contested import Contested, adjacent_pairs
from miner.lists.logs import Log
from miner.lists.polls import LONGEST_POLL, SAME_MOMENT
from miner.lists.sameness import Songs

# While two files are both logging, one song this close is one play: clocks differ, times are fixed.
_LEEWAY = 10 * MINUTE


def worth_identifying(log: Log, wanted: Array, songs: Songs) -> Array:
    """Those of the wanted rows that would be repeats if two spellings turned out to be one song."""
    initials = np.zeros(len(wanted), np.int32)
    initials[wanted] = songs.initials(log.row[wanted])

    def doubtful(rows: Array) -> Array:
        code = combine(initials[rows], log.corpus[rows])
        a, b = (rows[side] for side in adjacent_pairs(code, log.instant[rows], LONGEST_POLL))
        doubt = (log.file[a] != log.file[b]) | (log.instant[b] - log.instant[a] < SAME_MOMENT)
        doubt &= songs.written[log.row[a]] != songs.written[log.row[b]]
        return np.union1d(a[doubt], b[doubt])

    return np.sort(np.concatenate(list(mapped(doubtful, partitions(initials, wanted)))))


def first_copies(log: Log, plays: Contested, code: Array) -> tuple[Array, Array]:
    """Each row's play, and the row that counts for each play.

    That is the earliest file's, so that one export's rows stay together; but a poller's times are
    late, so its rows come last.
    """
    play = plays.same_plays(code, _LEEWAY)
    ranked = np.lexsort((log.file[plays.at], plays.lag > 0))
    return play, ranked[first_rows(play[ranked])]


def corrected(log: Log, plays: Contested, play: Array, kept: Array, witness: Array) -> Array:
    """The kept rows at whose very time a later export of the same log has another song."""
    kept = kept[(plays.lag[kept] == 0) & log.timed[plays.at[kept]] & log.dated[plays.at[kept]]]
    pairs = adjacent_pairs(witness[plays.part[kept]], plays.start[kept], SAME_MOMENT)
    a, b = (kept[side] for side in pairs)
    rivals = plays.covers(plays.part[a], plays.start[b])
    rivals &= plays.covers(plays.part[b], plays.start[a])
    a, b = a[rivals], b[rivals]
    # A file that has both songs shows that both were played.
    rivals = Sets.of(play, plays.part + 1, 0).shared(play[a], play[b]) == 0
    a, b = a[rivals], b[rivals]

    # The later export is the one that runs on further, or else the one given later.
    lateness = np.argsort(np.lexsort((log.file[plays.heads], plays.spans[1] // MINUTE)))
    latest = greatest(play, lateness[plays.part], play.max() + 1)
    is_older = latest[play[a]] < latest[play[b]]
    old, new = np.where(is_older, a, b), np.where(is_older, b, a)
    # A row replaces one row, however many share its minute.
    order = np.lexsort((old, new))
    return old[order][changes(new[order])]
