"""Which files are of one station: those that agree on what was played, and not those that clash."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from miner.core.codes import Array, changes, combine, first_rows, pack, unpack
from miner.lists.clock import GAP
from miner.lists.contested import Contested, adjacent_pairs
from miner.lists.logs import Log
from miner.lists.placement import Placement

# Logs of the same hours take turns at nearly every row; two programmes' files, once an hour or so.
_FEWEST_TURNS, _TURNS_A_ROW = 4, 0.5
# More names than this are many people's lists, which are of more use as one corpus.
_MOST_STATIONS = 50


@dataclass
class Stations:
    """For each contested part."""

    witness: Array  # equal for parts that agree, directly or through others
    apart: Array  # its plays and lists never meet those of parts that it does not agree with


def _agreements(log: Log, plays: Contested, named: Array) -> tuple[Array, Array]:
    """Pairs of parts that share most plays of their common hours."""
    a, b = (plays.part[side] for side in adjacent_pairs(plays.same_plays(plays.gist), plays.part))
    pairs, shared = np.unique(pack(a, b)[a != b], return_counts=True)
    a, b = unpack(pairs)
    common = plays.during(a, b), plays.during(b, a)
    # One play in common is enough where one dated file ends and the other begins.
    meet = (np.maximum(*common) <= 1) & log.dated[plays.heads[a]]
    agree = (2 * shared > np.minimum(*common)) & ((shared > 1) | meet)
    one, other = log.corpus[plays.heads[a]], log.corpus[plays.heads[b]]
    agree &= (one == other) | ~(named[one] & named[other])
    return a[agree], b[agree]


def _clashes(log: Log, plays: Contested, witness: Array) -> Array:
    """Marks parts that run at the same hours as others of their corpus, with other songs."""
    corpus = log.corpus[plays.at]
    order = np.lexsort((plays.start, corpus))
    order = order[log.dated[plays.at[order]]]
    who = witness[plays.part[order]]
    turns = np.flatnonzero(changes(who) & ~changes(corpus[order]))
    turns = turns[plays.start[order[turns]] - plays.start[order[turns - 1]] <= GAP]
    taken = np.bincount(np.r_[who[turns], who[turns - 1]], minlength=len(witness))
    # Files that agree have each play several times, but it takes its turn once.
    play = combine(who, plays.same_plays(plays.gist)[order])
    rows = np.bincount(who[first_rows(play)], minlength=len(witness))
    return (taken >= np.maximum(_FEWEST_TURNS, _TURNS_A_ROW * rows))[witness]


def _divide(placement: Placement, rows: Array, family: Array) -> None:
    """Give the families of files that these rows are in a corpus each."""
    group = combine(placement.corpus, family)
    divided = np.unique(group[rows])
    if len(divided) <= _MOST_STATIONS:
        corpus = combine(placement.corpus, np.isin(group, divided) * (group + 1))
        placement.named = placement.named[placement.corpus[first_rows(corpus)]]
        placement.corpus, placement.counted_with = corpus, np.arange(len(placement.named))


def _join(placement: Placement, one: Array, other: Array) -> None:
    into = placement.counted_with
    for pair in np.unique(np.c_[one, other][one != other], axis=0):
        keep, drop = sorted(into[pair], key=lambda corpus: (not placement.named[corpus], corpus))
        if not placement.named[drop]:
            into[into == drop] = keep


def find_stations(
    log: Log, plays: Contested, placement: Placement, family: Array, history: Array
) -> Stations:
    """Settle the corpora of `placement` and `log`. `family` and `history` follow the table."""
    a, b = _agreements(log, plays, placement.named)
    graph = coo_array((np.ones(len(a)), (a, b)), shape=(len(plays.heads),) * 2)
    witness = connected_components(graph, directed=False)[1]
    heads = log.row[plays.heads]
    clash = _clashes(log, plays, witness)
    if (rivals := clash & ~placement.named[placement.corpus[heads]] & ~history[heads]).any():
        _divide(placement, heads[rivals], family)
    _join(placement, placement.corpus[heads[a]], placement.corpus[heads[b]])
    if (placement.counted_with != np.arange(len(placement.named))).any():
        placement.assumptions.append("Logs that hold the same plays were taken as one station's.")
    log.corpus = placement.counted_with[placement.corpus[log.row]]

    # A named station's files belong together, unless UTC meets a clock of unknown zone.
    has_naive = np.bincount(log.corpus, np.isnan(log.offset)) > 0
    corpus = log.corpus[plays.heads]
    unsure = ~placement.named[corpus] | (has_naive[corpus] & (log.offset[plays.heads] == 0))
    clash &= unsure
    if clash.any():
        placement.assumptions.append(
            f"Files with other songs at the same times, kept apart: {clash.sum():,}"
            " (if they are one station's, give --station and --timezone)."
        )
    apart = _clashes(log, plays, witness) & unsure
    return Stations(witness, apart | ~log.dated[plays.heads])
