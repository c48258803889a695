"""How thin the evidence is: whether what is learned from some lists foresees the others."""

from dataclasses import replace

import numpy as np

from miner.similarity.association import associate
from miner.similarity.evidence import Evidence, Lists, Weights
from miner.similarity.spaces import embed_corpus

CHANCE = 0.5
# Below this foresight, mined clusters agreed with genres little better than chance does.
THIN = 0.57
# A long log is judged on its latest months, which hold at least this many plays.
SAMPLE_PLAYS = 120_000
# A sequence is learned from and tested in stretches, since a log may be one long list.
STRETCH = 25
# One list or stretch in this many is held out.
HELD_OUT = 4
CORPORA_TRIED = 3


def _sample(lists: Lists) -> Lists:
    if len(lists.month) <= SAMPLE_PLAYS:
        return lists
    latest = np.flatnonzero(lists.month >= np.partition(lists.month, -SAMPLE_PLAYS)[-SAMPLE_PLAYS])
    # Plays without dates are all of one month.
    return lists.where(latest[-2 * SAMPLE_PLAYS :])


def _foresight(lists: Lists) -> float:
    generator = np.random.default_rng(0)
    lists = _sample(lists)
    starts = np.diff(lists.list, prepend=-1) != 0
    if lists.kind == "sequence":
        starts[::STRETCH] = True
    piece = starts.cumsum() - 1
    artist = np.unique(lists.artist, return_inverse=True)[1]
    lists = replace(lists, artist=artist, list=piece, slot=None)
    hidden = (generator.permutation(piece[-1] + 1) % HELD_OUT == HELD_OUT - 1)[piece]
    at = np.flatnonzero(hidden[1:] & (piece[1:] == piece[:-1]) & (artist[1:] != artist[:-1]))
    if not len(at) or hidden.all():
        return CHANCE
    known = lists.where(~hidden)
    vectors = embed_corpus(known, associate(known, artist.max() + 1))
    # Rivals come from the same month, so that knowing the rotation earns nothing.
    at = at[np.argsort(lists.month[at], kind="stable")]
    rivals = at[np.lexsort((generator.random(len(at)), lists.month[at]))] + 1
    true, rival = ((vectors[artist[at]] * vectors[artist[b]]).sum(1) for b in (at + 1, rivals))
    margin = np.sign(true - rival)
    # Less one standard error: a handful of lucky pairs is no evidence.
    return float(CHANCE + max(margin.mean() - 1 / np.sqrt(len(at)), 0) / 2)


def foresight(evidence: Evidence, weights: Weights = None) -> float | None:
    """How often the best corpus ranks a held-out neighbour above a random one; chance is a half.

    None for page counts, which cannot be held out.
    """
    corpora = [corpus for corpus, _ in evidence.weigh(weights)]
    lists = [corpus for corpus in corpora if isinstance(corpus, Lists)]
    if len(lists) < len(corpora):
        return None
    largest = sorted(lists, key=lambda corpus: -len(corpus.list))[:CORPORA_TRIED]
    return max(map(_foresight, largest))
