"""Whether clusters deserve to be called genres."""

from dataclasses import replace

import numpy as np
import pandas as pd

from miner.cluster.agreement import adjusted_mutual_information
from miner.cluster.grouping import Grouping
from miner.similarity.association import associate
from miner.similarity.cooccurrence import sparse
from miner.similarity.embedding import embed_corpus
from miner.similarity.evidence import Evidence, Lists
from miner.similarity.kernels import row_numbers

# A long log is judged on its latest months, which hold at least this many plays.
SAMPLE_PLAYS = 120_000
# A sequence is learned from and tested in stretches, since a log may be one long list.
STRETCH = 25
HELD_OUT = 4
THIN = 0.57
FOLLOWS = 0.25


def _foresight(lists: Lists) -> float:
    generator = np.random.default_rng(0)
    if len(lists.month) > SAMPLE_PLAYS:
        lists = lists.where(lists.month >= np.partition(lists.month, -SAMPLE_PLAYS)[-SAMPLE_PLAYS])
    starts = np.diff(lists.list, prepend=-1) != 0
    if lists.kind == "sequence":
        starts[::STRETCH] = True
    piece = starts.cumsum() - 1
    artist = np.unique(lists.artist, return_inverse=True)[1]
    lists = replace(lists, artist=artist, list=piece)
    hidden = (generator.permutation(piece[-1] + 1) % HELD_OUT == HELD_OUT - 1)[piece]
    at = np.flatnonzero(hidden[1:] & (piece[1:] == piece[:-1]) & (artist[1:] != artist[:-1]))
    if not len(at) or hidden.all():
        return 0.5
    known = lists.where(~hidden)
    vectors = embed_corpus(known, associate(known, artist.max() + 1))
    # Rivals come from the same month, so that knowing the rotation earns nothing.
    at = at[np.argsort(lists.month[at], kind="stable")]
    rivals = at[np.lexsort((generator.random(len(at)), lists.month[at]))] + 1
    true, rival = ((vectors[artist[at]] * vectors[artist[b]]).sum(1) for b in (at + 1, rivals))
    margin = np.sign(true - rival)
    # Less one standard error: a handful of lucky pairs is no evidence.
    return float(max(0.5 + (margin.mean() - 1 / np.sqrt(len(at))) / 2, 0.5))


def foresight(evidence: Evidence) -> float | None:
    """How often the best corpus ranks a held-out neighbour above a random one; chance is 0.5.

    None for page counts, which cannot be held out.
    """
    lists = [corpus for corpus in evidence.corpora if isinstance(corpus, Lists)]
    if len(lists) < len(evidence.corpora):
        return None
    largest = sorted(lists, key=lambda corpus: -len(corpus.list))[:3]
    return max(map(_foresight, largest))


def follows(cluster: np.ndarray, item: np.ndarray, context: np.ndarray) -> float | None:
    """Agreement of the clusters with each item's commonest context (a code, or -1 for none)."""
    if context.max(initial=-1) < 1:
        return None
    counts = sparse(item, context, (len(cluster), context.max() + 1))
    judged = np.flatnonzero((cluster >= 0) & (np.diff(counts.indptr) > 0))
    if len(judged) < 2:
        return None
    counts = counts[judged]
    commonest = counts.indices[np.lexsort((-counts.data, row_numbers(counts)))[counts.indptr[:-1]]]
    if (commonest == commonest[0]).all():
        return None
    return max(adjusted_mutual_information(cluster[judged], commonest), 0.0)


def _periods(plays: pd.DataFrame) -> np.ndarray:
    """Years, months or days: the longest unit of which the plays span several."""
    dated = plays.time_precision.isin(["date", "full"]).to_numpy()
    periods = np.full(len(plays), -1)
    if dated.any():
        days = plays.played_at.to_numpy()[dated].astype("datetime64[D]").astype(int)
        days -= days.min()
        periods[dated] = days // next((n for n in (365, 30) if days.max() >= 4 * n), 1)
    return periods


def follows_schedule(evidence: Evidence, grouping: Grouping) -> dict[str, float | None]:
    cluster = np.full(len(evidence.items), -1)
    cluster[grouping.leaves] = grouping.cut.cluster
    plays = evidence.plays
    item = plays["item"].to_numpy()
    programme, names = pd.factorize(plays.programme)
    programme = np.where(np.asarray(names == "")[programme], -1, programme)
    return {
        "follows_date": follows(cluster, item, _periods(plays)),
        "follows_programme": follows(cluster, item, programme),
    }


def cautions(checks: dict[str, float | None], level: str) -> list[str]:
    found = []
    if (score := checks["foresight"]) is not None and score < THIN:
        found.append(
            f"The evidence is too thin to call these clusters genres: they foresee {score:.0%} of"
            " held-out neighbours, where chance gives 50%. More months of plays, other stations"
            f" or compilations would help{', as would --level artist' * (level == 'title')}."
        )
    if (score := checks["follows_date"] or 0) >= FOLLOWS:
        found.append(
            f"Clusters partly follow when music was on air (agreement {score:.2f} of 1), so some"
            " are rotation periods. Other stations or compilations would help."
        )
    if (score := checks["follows_programme"] or 0) >= FOLLOWS:
        found.append(
            f"Clusters partly follow programmes (agreement {score:.2f} of 1): right for specialist"
            " shows, but some may be one host's taste."
        )
    return found
