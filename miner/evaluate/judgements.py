"""The 2001 paper's three questions: consistency, soundness and completeness."""

from itertools import combinations

import numpy as np
import pandas as pd
from scipy import sparse

from miner.evaluate.separation import share

# The forms that a judgement takes, with the columns that put the question.
FORMS = {"sheet": ("members",), "triplets": ("target", "chosen", "other"), "pairs": ("a", "b")}
# More judges than this are a survey, and are not compared one with one.
PANEL = 20


def judge_agreement(first: np.ndarray, second: np.ndarray) -> dict[str, float]:
    """How often two judges answer the same questions alike; kappa discounts chance (Cohen)."""
    observed = float(np.mean(first == second))
    shares = [pd.Series(answers).value_counts(normalize=True) for answers in (first, second)]
    chance = (shares[0] * shares[1]).sum()
    return {
        "questions": len(first),
        "agreement": observed,
        "kappa": float(share(observed - chance, 1 - chance)),
    }


def consistency(questions: np.ndarray, answers: np.ndarray, judges: np.ndarray) -> pd.DataFrame:
    """Agreement between each two judges; in a survey, between successive answers to a question."""
    table = pd.DataFrame({"question": questions, "answer": answers, "judge": judges})
    if 1 < table.judge.nunique() <= PANEL:
        said = table.groupby(["question", "judge"]).answer.last().unstack()
        sides = {(a, b): (said[a], said[b]) for a, b in combinations(said, 2)}
    else:
        sides = {("any", "any"): (table.groupby("question").answer.shift(), table.answer)}
    rows = [
        {"first": a, "second": b, **judge_agreement(one[both].to_numpy(), other[both].to_numpy())}
        for (a, b), (one, other) in sides.items()
        if (both := one.notna() & other.notna()).any()
    ]
    return pd.DataFrame(rows)


def links(neighbours: np.ndarray) -> sparse.csr_array:
    """The similarities extracted: pairs in which either is among the other's neighbours.

    `neighbours` holds item numbers, a row for each item, padded with -1.
    """
    rows, ranks = np.nonzero(neighbours >= 0)
    graph = sparse.csr_array(
        (np.ones(len(rows), dtype=bool), (rows, neighbours[rows, ranks])),
        shape=(len(neighbours), len(neighbours)),
    )
    return graph + graph.T


def source_agreement(first: sparse.csr_array, second: sparse.csr_array) -> dict[str, float]:
    """The share of two sources' links that the other has too (Dice), and that by chance."""
    items = first.shape[0]
    by_chance = share(first.nnz * second.nnz, items * (items - 1))
    return {
        "items": items,
        "shared": float(share(2 * first.multiply(second).nnz, first.nnz + second.nnz)),
        "chance": float(share(2 * by_chance, first.nnz + second.nnz)),
    }


def pair_scores(
    pairs: np.ndarray, similar: np.ndarray, found: sparse.csr_array
) -> dict[str, float]:
    """Score the links `found` against pairs of item numbers judged similar or not.

    Judges who list only similar pairs are taken to find all the other pairs dissimilar.
    """
    linked = found[pairs[:, 0], pairs[:, 1]]
    if similar.all():
        distinct = len(np.unique(np.sort(pairs[linked]), axis=0))
        soundness = share(distinct, found.nnz / 2)
    else:
        soundness = share((linked & similar).sum(), linked.sum())
    return {
        "soundness": float(soundness),
        "completeness": float(share((linked & similar).sum(), similar.sum())),
    }


def triplet_scores(chosen: np.ndarray, other: np.ndarray) -> dict[str, float]:
    """Score each target's similarity to the item that a judge chose, and to the other item.

    A tie is no claim: it lowers completeness, not soundness, and counts half in `agreement`.
    """
    right, wrong = (chosen > other).sum(), (chosen < other).sum()
    return {
        "soundness": float(share(right, right + wrong)),
        "completeness": float(share(right, len(chosen))),
        "agreement": float(share(len(chosen) + right - wrong, 2 * len(chosen))),
    }
