"""Which items are compared: `--min-plays` and `--items`."""

import numpy as np

from miner.similarity.evidence import Evidence, Pages, plays_by_code
from parsers.errors import InputError

# The default is the highest of these that keeps half of the plays, and more than a few hits.
USUAL_MIN_PLAYS = (5, 3, 2)
FEWEST_ITEMS = 20
# Failing that it is 2, if a tree of this many items remains.
ENOUGH_ITEMS = 200


def suitable_min_plays(plays: np.ndarray) -> int:
    for least in USUAL_MIN_PLAYS:
        kept = plays[plays >= least]
        if kept.sum() >= plays.sum() / 2 and len(kept) >= min(FEWEST_ITEMS, len(plays) / 2):
            return least
    return 2 if (plays >= 2).sum() >= ENOUGH_ITEMS else 1


def select_items(
    evidence: Evidence, min_plays: int | None = None, listed: np.ndarray | None = None
) -> tuple[np.ndarray, int]:
    """The items to compare, and the plays that it took. Names with page counts always qualify."""
    plays = evidence.items.plays.to_numpy()
    # A row that stands for many plays, or for none, still shows its company once.
    rows = plays
    if "plays" in evidence.plays:
        rows = plays_by_code(evidence.plays["item"].to_numpy(), len(plays))
    least = min_plays or (suitable_min_plays(rows) if listed is None else 1)
    enough = np.maximum(plays, rows) >= least
    for corpus in evidence.corpora:
        if isinstance(corpus, Pages):
            enough[corpus.item[corpus.item >= 0]] = True
    candidates = np.arange(len(plays)) if listed is None else np.unique(listed[listed >= 0])
    if not len(candidates):
        raise InputError(f"--items names no {evidence.level} of the input; check --level")
    if not enough[candidates].any():
        raise InputError(
            f"no {evidence.level} has {least} plays (the most is {plays[candidates].max()});"
            " lower --min-plays"
        )
    return candidates[enough[candidates]], least
