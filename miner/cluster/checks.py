"""Whether clusters deserve to be called genres."""

import numpy as np
import pandas as pd

from miner.cluster.agreement import adjusted_mutual_information
from miner.cluster.grouping import Grouping
from miner.core import strings
from miner.core.parallel import blockwise
from miner.lists.clock import DAY
from miner.lists.entries import is_dated
from miner.lists.placement import NO_DATE
from miner.similarity.cooccurrence import sparse
from miner.similarity.evidence import Evidence
from miner.similarity.foresight import THIN
from miner.similarity.kernels import commonest_columns

# With this share, the reference makes genres of a thin input.
CARRIED = 0.25
# From this agreement on, a listener can hear the schedule in the clusters.
FOLLOWS = 0.25
# Plays are dated by the longest of these units, in days, of which they span FEWEST_PERIODS.
PERIODS = (365, 30, 1)
FEWEST_PERIODS = 4


def follows(cluster: np.ndarray, item: np.ndarray, context: np.ndarray) -> float | None:
    """Agreement of the clusters with each item's commonest context (a code, or -1 for none)."""
    if context.max(initial=-1) < 1:
        return None
    counts = sparse(item, context, (len(cluster), context.max() + 1))
    judged = np.flatnonzero((cluster >= 0) & (np.diff(counts.indptr) > 0))
    if len(judged) < 2:
        return None
    commonest = commonest_columns(counts[judged])
    if (commonest == commonest[0]).all():
        return None
    return max(adjusted_mutual_information(cluster[judged], commonest), 0.0)


def _periods(plays: pd.DataFrame) -> np.ndarray:
    """Years, months or days: the longest unit of which the plays span several."""
    dated, times = is_dated(plays), plays.played_at.to_numpy("datetime64[us]").view(np.int64)
    if not dated.any():
        return np.full(len(plays), -1, np.int32)
    last = times.max(where=dated, initial=NO_DATE)
    first = times.min(where=dated, initial=last) // DAY
    unit = next((days for days in PERIODS if last // DAY - first >= FEWEST_PERIODS * days), 1)

    def periods(times: np.ndarray, dated: np.ndarray) -> np.ndarray:
        return np.where(dated, (times // DAY - first) // unit, -1).astype(np.int32)

    return blockwise(periods, times, dated)


def follows_schedule(evidence: Evidence, grouping: Grouping) -> dict[str, float | None]:
    cluster = np.full(len(evidence.items), -1)
    cluster[grouping.leaves] = grouping.cut.cluster
    plays = evidence.plays
    item = plays["item"].to_numpy()
    programme = strings.encode(strings.coded(plays.programme))[0] - 1
    return {
        "follows_date": follows(cluster, item, _periods(plays)),
        "follows_programme": follows(cluster, item, programme),
    }


def _thin(score: float, level: str, from_reference: float) -> str:
    foreseen = f"{score:.0%} of held-out neighbours, where chance gives 50%"
    if from_reference >= CARRIED:
        return (
            f"The input's own company foresees only {foreseen}. So the clusters rest on the"
            " reference, and are least sure for artists that it does not know."
        )
    return (
        f"The evidence is too thin to call these clusters genres: they foresee {foreseen}."
        " More months of plays, other stations or compilations would help"
        f"{', as would --level artist' * (level == 'title')}."
    )


def cautions(checks: dict[str, float | None], level: str, from_reference: float) -> list[str]:
    """`from_reference` is the reference's share in the measure that made the clusters."""
    found = []
    if (score := checks["foresight"]) is not None and score < THIN:
        found.append(_thin(score, level, from_reference))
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
