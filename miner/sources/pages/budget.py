"""Which pairs to ask about, when asking about all of them costs too much.

A name's neighbours' neighbours are likely to be its neighbours. So the queries go out in rounds:
each name asks about its most promising partner, and the answers inform the next round. A round
does not depend on the budget, so a larger budget repeats a smaller one's queries and goes on.
"""

import numpy as np

from miner.sources.pages.search import Engine

# A neighbour's word counts by this power of its lift, so that the closest few decide.
SHARPNESS = 3
# The weight of what is expected of a pair before any evidence; each name's neighbours weigh 1.
PRIOR_WEIGHT = 0.15
# A pair that nothing is known of is expected to be this good, so that new ground gets tried.
OPTIMISM = 1.5


def prior_from(distances: np.ndarray) -> np.ndarray:
    """Expected lift from a finished run: by rank, 1 on average, and 1 where it has no distance."""
    distances = np.where(np.eye(len(distances), dtype=bool), np.nan, distances)
    known = ~np.isnan(distances)
    ranks = np.array([np.searchsorted(np.sort(row), row, side="right") for row in distances])
    closeness = np.where(known, 1 / np.sqrt(ranks), 0)
    closeness += closeness.T
    return np.where(known, closeness / closeness[known].mean(), 1) if known.any() else 1.0 + known


def _promise(counts: np.ndarray, prior: np.ndarray | float) -> np.ndarray:
    """Each pair's expected lift: how much more than by their habits two names share pages."""
    own = counts.diagonal()
    root = np.sqrt(np.fmax(own, 1), dtype=np.float32)
    known = ~np.isnan(counts) & np.outer(own > 0, own > 0)
    np.fill_diagonal(known, False)
    cosine = np.minimum(np.where(known, counts, 0).astype(np.float32) / np.outer(root, root), 1)
    usual = max(cosine.sum() / max(int(known.sum()), 1), 1e-9)
    # A name that goes with everything, as a common word does, says little about any one partner.
    habit = np.sqrt((cosine.sum(axis=1) + usual) / (known.sum(axis=1, dtype=np.float32) + 1))
    lift = cosine / np.outer(habit, habit)
    trust = lift**SHARPNESS
    trust /= np.maximum(trust.sum(axis=1, keepdims=True), 1e-12)
    heard, voices = trust @ lift, trust @ known.astype(np.float32)
    expected = (heard + heard.T + PRIOR_WEIGHT * OPTIMISM * prior) / (
        voices + voices.T + PRIOR_WEIGHT
    )
    # A famous name is on most pages of any obscure one, so peers tell more.
    fame = root[:, None] / root
    return expected / np.sqrt(fame + fame.T)


def spend(
    engine: Engine,
    counts: np.ndarray,
    unasked: np.ndarray,
    budget: int,
    prior: np.ndarray | float = 1,
) -> np.ndarray:
    """`counts`, which has its diagonal, with the answers for `budget` of the `unasked` pairs."""
    counts, unasked = counts.copy(), unasked.copy()
    tiebreak = 1 + 1e-4 * np.random.default_rng(0).random(counts.shape, dtype=np.float32)
    while budget > 0 and unasked.any():
        promise = np.where(unasked, _promise(counts, prior) * tiebreak, -1)
        asking = np.flatnonzero(unasked.any(axis=1))
        asking = asking[np.argsort(-promise.max(axis=1)[asking], kind="stable")]
        pairs = np.sort(np.column_stack([asking, promise.argmax(axis=1)[asking]]))
        pairs = pairs[np.sort(np.unique(pairs, axis=0, return_index=True)[1])][:budget]
        i, j = pairs.T
        counts[i, j] = counts[j, i] = engine.count(pairs)
        unasked[i, j] = unasked[j, i] = False
        budget -= len(pairs)
    return counts
