"""Each genre's plays by hour of day, by programme and over time."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd

from miner.report.page.catalogue import texts
from miner.results.run import Run
from miner.similarity.cooccurrence import renumber
from miner.similarity.evidence import tally

MOST_PROGRAMMES = 20
# A unit is used once the plays fall in this many of it.
LEAST_PERIODS = 3


def _periods(times: np.ndarray) -> tuple[np.ndarray, list[str], str]:
    """Each time's period, the periods that have plays, and their unit."""
    day, days = pd.factorize(times.astype("datetime64[D]").view(np.int64), sort=True)
    for unit, code in (("year", "Y"), ("month", "M"), ("day", "D")):  # noqa: B007
        starts = days.view("datetime64[D]").astype(f"datetime64[{code}]")
        periods, period = np.unique(starts, return_inverse=True)
        if len(periods) >= LEAST_PERIODS:
            break
    return period[day], list(map(str, periods)), unit


def mixes(run: Run) -> dict[str, dict[str, Any]]:
    """Each has `counts` of columns x genres, flat; genre 0 holds the unplaced."""
    plays, width = run.plays, len(run.genres) + 1
    item = plays["item"].to_numpy(int)
    if width == 1 or not (item >= 0).any():
        return {}
    genre = run.clusters.cluster.to_numpy(int, na_value=0)[item]
    times, found = plays.played_at.to_numpy(), {}

    def having(*precisions: str) -> np.ndarray:
        return plays.time_precision.isin(precisions).to_numpy() & (item >= 0)

    def add(
        name: str, rows: np.ndarray, column: np.ndarray, labels: list[str], **more: Any
    ) -> None:
        if len(labels) > 1:
            counts = tally(column * width + genre[rows], len(labels) * width)
            found[name] = {"labels": labels, "counts": counts, **more}

    if (timed := having("clock", "full")).any():
        hours = times[timed].astype("datetime64[h]").view(np.int64) % 24
        add("hours", timed, hours, [f"{hour:02}" for hour in range(24)])
    if (dated := having("date", "full")).any():
        period, labels, unit = _periods(times[dated])
        add("periods", dated, period, labels, unit=unit)
    programme, names = pd.factorize(plays.programme)
    totals = tally(programme[item >= 0], len(names)) * (names != "")
    top = np.argsort(-totals, kind="stable")[: min(np.count_nonzero(totals), MOST_PROGRAMMES)]
    column = renumber(top, len(names))[programme]
    named = (column >= 0) & (item >= 0)
    labels = texts(pd.Series(names[top]))
    add("programmes", named, column[named], labels, of=int(np.count_nonzero(totals)))
    return found
