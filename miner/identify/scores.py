"""A pair's score is a sum of named terms, so that it explains itself."""

from collections.abc import Callable, Mapping

import numpy as np
import pandas as pd

from miner.core import strings
from miner.core.codes import distinct, pack, unpack
from miner.core.parallel import in_threads
from miner.identify.nodes import Nodes, Pairs

MERGE_SCORE, DOUBT_SCORE, CERTAIN = 90, 80, 1000
VETO = -100
_PAIRS_AT_ONCE = 50_000
# Stops any merge by spelling alone.
CAREFUL_SOURCE, CAREFUL_POINTS = "the source seldom mistypes", -45

# Reason -> (points, the pairs that it holds for).
Terms = Mapping[str, tuple[float, np.ndarray]]
# Takes followers and heads; gives a table as `verdicts` does.
Judge = Callable[[np.ndarray, np.ndarray], pd.DataFrame]


def verdicts(name: np.ndarray, into: np.ndarray, base: np.ndarray, terms: Terms) -> pd.DataFrame:
    """Add up each pair's score, and keep the pairs that are merged or doubtful, with reasons."""
    score, held = base.astype(np.float64), np.zeros(len(name), np.int64)
    for bit, (points, holds) in enumerate(terms.values()):
        score += points * holds
        held |= holds.astype(np.int64) << bit
    kept = (score >= DOUBT_SCORE) | (base >= MERGE_SCORE)
    kind, kinds = pd.factorize(held[kept])
    reasons = [
        "; ".join(term for bit, term in enumerate(terms) if bits >> bit & 1) or "similar spelling"
        for bits in kinds.tolist()
    ]
    reason = strings.series(strings.array(reasons).take(kind))
    return pd.DataFrame(
        {"name": name[kept], "into": into[kept], "score": score[kept].round(1), "reason": reason}
    )


def certain(name: np.ndarray, into: np.ndarray, reason: str) -> pd.DataFrame:
    return verdicts(name, into, np.full(len(name), CERTAIN), {reason: (0, name == name)})


def with_term(judged: pd.DataFrame, reason: str, points: float, holds: np.ndarray) -> pd.DataFrame:
    """The verdicts with a further term."""
    reasons = judged["reason"].mask(holds, judged["reason"] + f"; {reason}")
    return judged.assign(score=judged["score"] + points * holds, reason=reasons)


def judge_pairs(nodes: Nodes, pairs: Pairs, judge: Judge) -> pd.DataFrame:
    """Judge the pairs; and where A would follow B, and B would follow C, judge A against C."""
    parts = np.array_split(np.arange(len(pairs[0])), len(pairs[0]) // _PAIRS_AT_ONCE + 1)
    first = pd.concat(in_threads(lambda rows: judge(pairs[0][rows], pairs[1][rows]), parts))
    merged = first[first["score"] >= MERGE_SCORE]
    name, into = merged["name"].to_numpy(), merged["into"].to_numpy()
    head = np.full(len(nodes), -1)
    order = np.argsort(nodes.rank[into])
    head[name[order]] = into[order]
    name, into = name[head[into] >= 0], head[into][head[into] >= 0]
    further = distinct(pack(name, into))
    further = further[~np.isin(further, pack(*pairs), assume_unique=True)]
    return pd.concat([first, judge(*unpack(further))]) if len(further) else first
