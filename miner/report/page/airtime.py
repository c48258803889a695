"""Each genre's and each cluster's plays by hour of day, over time, by station and by programme."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd

from miner.core import strings
from miner.core.codes import by_appearance
from miner.core.parallel import blockwise
from miner.lists.entries import has_clock, is_dated, play_counts
from miner.report.page.memberships import Memberships
from miner.results.run import Run
from miner.similarity.cooccurrence import renumber
from miner.similarity.evidence import plays_by_code

# The page lists this many programmes or stations for all plays, and for each genre and cluster.
LISTED_EACH = 12
# A group's number must fit a byte.
MOST_GROUPS = 200
# A unit is used once the plays fall in this many of it.
LEAST_PERIODS = 3
UNITS = {"year": "Y", "month": "M", "day": "D"}
HOURS = [f"{hour:02}" for hour in range(24)]


def _hour_of_day(times: np.ndarray) -> np.ndarray:
    return (times.astype("datetime64[h]").view(np.int64) % len(HOURS)).astype(np.int32)


def _periods(times: np.ndarray) -> tuple[np.ndarray, list[str], str]:
    """Each time's period, the periods that have plays, and their unit."""
    day, days = by_appearance(times.astype("datetime64[D]").view(np.int64))
    for unit, code in UNITS.items():  # noqa: B007
        starts = days.view("datetime64[D]").astype(f"datetime64[{code}]")
        periods, period = np.unique(starts, return_inverse=True)
        if len(periods) >= LEAST_PERIODS:
            break
    return period.astype(np.int32)[day], list(map(str, periods)), unit


class _Counter:
    """Counts plays into a matrix of groups by columns. Row 0 has the plays of no group."""

    def __init__(self, run: Run, groups: Memberships) -> None:
        item = run.plays["item"].to_numpy()
        self.has_item = item >= 0
        # Counting is quicker without weights, which few inputs have.
        self.weight = play_counts(run.plays) if "plays" in run.plays else None
        self.heights, self.of_play = {}, {}
        for kind, number in {"genre": groups.genre, "cluster": groups.cluster}.items():
            number = (number * (number <= MOST_GROUPS)).astype(np.uint8)
            self.heights[kind], self.of_play[kind] = int(number.max()) + 1, number[item]

    def __call__(self, rows: np.ndarray, column: np.ndarray, width: int) -> dict[str, np.ndarray]:
        weight = None if self.weight is None else self.weight[rows]
        counts = {}
        for kind, height in self.heights.items():
            cell = column * height + self.of_play[kind][rows]
            counts[kind] = np.bincount(cell, weight, width * height).reshape(width, height).T
        return counts


def _wholes(counts: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Each group's plays in all columns."""
    return {kind: matrix.sum(1) for kind, matrix in counts.items()}


def _mix(labels: list[str], counts: dict[str, np.ndarray]) -> dict[str, Any]:
    return {
        "labels": labels,
        "totals": counts["cluster"].sum(0),
        "counts": {kind: matrix.ravel() for kind, matrix in counts.items()},
        "whole": _wholes(counts),
    }


def _by_name(name: pd.Series, among: np.ndarray, count: _Counter) -> dict[str, Any]:
    """The largest programmes or stations, and those that play the most of some genre or cluster."""
    codes, texts = strings.encode(name)
    names = strings.objects(texts, np.arange(len(texts)))
    used = plays_by_code(codes[among], len(names)) > 0
    named = np.flatnonzero(used & (names != ""))
    if len(named) < 2:
        return {"labels": []}
    column = renumber(named, len(names))[codes]
    rows = (column >= 0) & count.has_item
    counts = count(rows, column[rows], len(named))
    every = np.vstack([counts["cluster"].sum(0), *counts.values()])
    top = np.argsort(-every, kind="stable")[:, :LISTED_EACH]
    kept = np.unique(top[np.take_along_axis(every, top, 1) > 0])
    shown = _mix(names[named[kept]].tolist(), {kind: n[:, kept] for kind, n in counts.items()})
    return shown | {"whole": _wholes(counts), "of": len(named), "most": LISTED_EACH}


def mixes(run: Run, groups: Memberships) -> dict[str, dict[str, Any]]:
    """The charts that the input has the times, stations or programmes for."""
    if not (groups.cluster.any() or groups.genre.any()):
        return {}
    count, times = _Counter(run, groups), run.plays.played_at.to_numpy()
    found = {}
    if (timed := has_clock(run.plays) & count.has_item).any():
        hour = blockwise(_hour_of_day, times)[timed]
        found["hours"] = _mix(HOURS, count(timed, hour, len(HOURS)))
    if (dated := is_dated(run.plays) & count.has_item).any():
        period, labels, unit = _periods(times[dated])
        found["periods"] = _mix(labels, count(dated, period, len(labels))) | {"unit": unit}
    # A corpus without any time, such as discs, is no station.
    found["stations"] = _by_name(run.plays.corpus, timed | dated, count)
    found["programmes"] = _by_name(run.plays.programme, count.has_item, count)
    return {name: mix for name, mix in found.items() if len(mix["labels"]) > 1}
