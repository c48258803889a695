"""Each evaluation as rows of a table, for one method: a measure on a source."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse as sp

from miner.core.parallel import blocks
from miner.evaluate import holdout, judgements, levels
from miner.evaluate.cases import Judged, Labelled
from miner.evaluate.holdout import Splits, Votes
from miner.evaluate.separation import cluster_agreement, genre_ratios, share
from miner.similarity.cooccurrence import sparse
from miner.similarity.kernels import Links, Similarity
from miner.similarity.neighbours import nearest

TRAINING_SIZES = (2, 4, 8, 15)
# The paper's best threshold for passing a trial on to the next measure.
FALLBACK_ZEROS = 2


@dataclass(frozen=True)
class Method:
    """A similarity, tree and clusters over `leaves`, which are item numbers in order.

    `directed` is the similarity's asymmetric form, where it has one.
    """

    leaves: np.ndarray
    similarity: Similarity
    tree: np.ndarray
    clusters: np.ndarray
    directed: Links | None = None

    def places(self, items: np.ndarray) -> np.ndarray:
        return pd.Index(self.leaves).get_indexer(items)

    def among(self, items: np.ndarray, directed: bool = False) -> Similarity:
        """The similarity of just these items; one that is no leaf is like nothing."""
        shape = len(items), len(self.leaves)
        whole = self.directed if directed and self.directed is not None else self.similarity
        return whole.averaged(sparse(np.arange(len(items)), self.places(items), shape))

    def links(self, items: np.ndarray, k: int) -> sp.csr_array:
        near = nearest(self.among(items), k)
        return judgements.links(np.where(near.similarity > 0, near.index, -1))

    def small_clusters(self) -> list[np.ndarray]:
        unrelated = float(self.similarity.distance(np.zeros(1))[0])
        return [self.leaves[list(c)] for c in levels.small_clusters(self.tree, unrelated)]


def dense(similarity: Similarity) -> np.ndarray:
    values = np.empty((len(similarity),) * 2, np.float32)
    for rows in blocks(np.arange(len(values)), len(values)):
        values[rows] = similarity.block(rows)
    return values


def draw_all_splits(labelled: Labelled, runs: int, seed: int) -> dict[int, Splits]:
    """The paper's training sizes, as far as the largest genre allows."""
    largest = np.bincount(labelled.genres).max()
    sizes = [size for size in TRAINING_SIZES if size < largest] or [1]
    return {size: holdout.draw_splits(labelled.genres, size, runs, seed) for size in sizes}


def ratio_table(labelled: Labelled, method: Method, unknown: np.ndarray | None) -> pd.DataFrame:
    """`unknown` masks pairs that were not counted."""
    values = dense(method.among(labelled.items, directed=True))
    if not isinstance(method.similarity, Links):
        values = 1 - method.similarity.distance(values)  # a ratio of signed values means nothing
    elif unknown is not None:
        values[unknown] = np.nan
    return genre_ratios(labelled.genres, values).set_axis(labelled.names).reset_index(names="genre")


def agreement(labelled: Labelled, method: Method) -> dict[str, float]:
    """Items that are in no cluster count as one more."""
    clusters = np.append(method.clusters, -1)[method.places(labelled.items)]
    return cluster_agreement(labelled.genres, clusters)


def holdout_tables(
    labelled: Labelled,
    splits: Mapping[int, Splits],
    chain: Sequence[Mapping[int, Votes]],
    k: int,
    max_zeros: int | None,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Accuracy at every training size and threshold; confusion at the largest size.

    `headline` marks `max_zeros`, which by default leaves a lone method unfiltered.
    """
    if max_zeros is None:
        max_zeros = k if len(chain) == 1 else FALLBACK_ZEROS
    rows = []
    for size, split in splits.items():
        truth = labelled.genres[split.test.ravel()]
        for zeros in range(k + 1):
            predicted = holdout.confident([votes[size] for votes in chain], zeros)
            headline = zeros == min(max_zeros, k)
            scores = holdout.accuracy(truth, predicted)
            rows.append({"training": size, "max_zeros": zeros, **scores, "headline": headline})
            if headline:
                matrix = holdout.confusion(truth, predicted, len(labelled.names))
    cells = pd.MultiIndex.from_product([labelled.names] * 2, names=["genre", "predicted"])
    shares = share(matrix, matrix.sum(axis=1, keepdims=True))
    confusion = pd.DataFrame({"trials": matrix.ravel(), "share": shares.ravel()}, cells)
    return pd.DataFrame(rows), confusion.reset_index()


def level_table(verdicts: pd.DataFrame) -> pd.DataFrame:
    """From each verdict on a cluster: judged_by, level, members, verdict."""
    rows = [
        {"judged_by": by, "level": level, "clusters": group.members.nunique()}
        | levels.verdict_shares(group.verdict)
        for (by, level), group in verdicts.groupby(["judged_by", "level"])
    ]
    return pd.DataFrame(rows)


def soundness_rows(method: Method, judged: Mapping[str, Judged], k: int) -> Iterator[dict]:
    for form, cases in judged.items():
        items, places = np.unique(cases.items, return_inverse=True)
        if form == "pairs":
            scores = judgements.pair_scores(places, cases.affirmed, method.links(items, k))
        else:
            likeness = method.among(items).pairs
            target, chosen, other = places.T
            scores = judgements.triplet_scores(likeness(target, chosen), likeness(target, other))
        yield {"form": form, "judgements": len(places), "coverage": cases.coverage, **scores}


def judge_table(form: str, table: pd.DataFrame) -> pd.DataFrame:
    """Consistency among the judges. The order of names within a question does not matter."""
    names = table[list(judgements.FORMS[form])].apply(lambda column: column.str.casefold())
    codes = pd.factorize(names.to_numpy().ravel(), sort=True)[0].reshape(names.shape)
    answers = table.verdict.to_numpy()
    if form == "triplets":
        answers = np.where(codes[:, 1] < codes[:, 2], "former", "latter")
    codes[:, -2:].sort()
    questions = np.unique(codes, axis=0, return_inverse=True)[1]
    return judgements.consistency(questions, answers, table.judge.to_numpy())
