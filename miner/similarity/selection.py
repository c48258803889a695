"""Which items are compared: `--min-plays` and `--items`."""

import numpy as np

from miner.similarity.evidence import Evidence, Pages
from parsers.errors import InputError


def suitable_min_plays(plays: np.ndarray) -> int:
    """The highest of 5, 3 and 2 that keeps half of the plays; else 2, if enough items have it."""
    for least in (5, 3, 2):
        if plays[plays >= least].sum() >= plays.sum() / 2:
            return least
    return 2 if (plays >= 2).sum() >= 200 else 1


def choose(
    evidence: Evidence, min_plays: int | None = None, listed: np.ndarray | None = None
) -> tuple[np.ndarray, int]:
    """The items to compare, and the plays that it took. Names with page counts always qualify."""
    plays = evidence.items.plays.to_numpy()
    least = min_plays or (suitable_min_plays(plays) if listed is None else 1)
    enough = plays >= least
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
