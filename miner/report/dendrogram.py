"""Part of a run's tree as SVG, with the (min, max) distances of the 2001 paper's figures.

The page draws the same figure in the browser (page/assets/dendrogram.js); a test compares them.
"""

from __future__ import annotations

import unicodedata

import numpy as np

from miner.identify.lookup import display
from miner.report import svg
from miner.report.joins import SMALLEST_BRANCH, Joins, Pruner
from miner.results.run import Run
from parsers.errors import InputError

LEAVES = 30
MOST_LEAVES = 1000
LONGEST_NAME = 70
KEY = (
    "A join stands at the distance between its two sides, but never below a join under it.",
    "Its label is the (min, max) distance among the names under it: 0 is alike, 1 is unlike.",
)
# In pixels. The gutter keeps the label of a join at distance 0 clear of the names.
ROW, MARGIN, HEADING, TREE_WIDTH, GUTTER, KEY_LINE = 24, 16, 52, 280, 84, 16
# A letter's width in ems, on the wide side since the reader's font is not known.
LETTER, CAPITAL, IDEOGRAPH = 0.55, 0.75, 1.1
# A tree lower than this needs a fourth decimal for its labels to differ.
LOW_TREE = 0.05
LOWEST_SCALE = 0.001


def _ems(text: str) -> float:
    return sum(
        IDEOGRAPH if unicodedata.east_asian_width(c) in "WF" else CAPITAL if c.isupper() else LETTER
        for c in text
    )


def _branches(joins: Joins, top: float) -> tuple[str, list[str]]:
    """The tree's path, and the label of each join."""
    right, digits = MARGIN + TREE_WIDTH, 3 if top >= LOW_TREE else 4
    # For a stretch of joined names, kept at both of its ends: the other end and its stem.
    ends = [
        (row, right + GUTTER - 5.0, HEADING + ROW * row + 0.0) for row in range(len(joins.leaf))
    ]
    path, labels = "", []
    for gap in np.argsort(joins.size[:-1], kind="stable").tolist():
        (first, x1, y1), (last, x2, y2) = ends[gap], ends[gap + 1]
        x, y = right - TREE_WIDTH * joins.height[gap] / top, (y1 + y2) / 2
        path += f"M{x1:.1f} {y1:.1f}H{x:.1f}V{y2:.1f}H{x2:.1f}"
        ends[first], ends[last] = (last, x, y), (first, x, y)
        label = f"({joins.low[gap]:.{digits}f}, {joins.high[gap]:.{digits}f})"
        # Between a join's two sides no other line is drawn, so its label never crosses one.
        labels.append(svg.text(x + 4, HEADING + ROW * (gap + 0.5) + 3.5, label))
    return path, labels


def _scale(top: float, y: float) -> tuple[str, list[str]]:
    """The path and the labels of a scale from `top` at the left to 0."""
    places = {tick: MARGIN + TREE_WIDTH * (1 - tick / top) for tick in svg.ticks(top)}
    path = f"M{MARGIN} {y}h{TREE_WIDTH}" + "".join(f"M{x:.1f} {y}v4" for x in places.values())
    return path, [svg.text(x, y + 16, f"{tick:g}", "middle") for tick, x in places.items()]


def _draw(heading: str, names: list[str], joins: Joins) -> str:
    top = max(joins.height.max(), LOWEST_SCALE)
    names = [name if len(name) <= LONGEST_NAME else name[:LONGEST_NAME] + "…" for name in names]
    left, bottom = MARGIN + TREE_WIDTH + GUTTER, HEADING + ROW * len(names)
    path, ranges = _branches(joins, top)
    scale, ticks = _scale(top, bottom - 6)
    rows = [svg.text(left, HEADING + ROW * i + 4, name) for i, name in enumerate(names)]
    key = [svg.text(MARGIN, bottom + KEY_LINE * (i + 2), line) for i, line in enumerate(KEY)]
    widths = [left + 13 * max(map(_ems, names)), 16 * _ems(heading), 11 * max(map(_ems, KEY))]
    return svg.picture(
        round(max(widths)) + MARGIN,
        bottom + KEY_LINE * (len(KEY) + 2),
        heading,
        f'<path d="{path}" fill="none" stroke="#222"/><path d="{scale}" stroke="#888"/>',
        svg.text_group("heading", 15, "#111", [svg.text(MARGIN, 24, heading)]),
        svg.text_group("ranges", 10, "#555", ranges),
        svg.text_group("scale", 11, "#555", ticks),
        svg.text_group("names", 13, "#111", rows),
        svg.text_group("key", 11, "#555", key),
    )


def _around(pruner: Pruner, name: str, most: int) -> tuple[np.ndarray, str]:
    """The largest branch that holds a name and fits; for a stray, the leaves most like it."""
    run = pruner.run
    row = run.find(name)
    if row not in run.leaves:
        raise InputError(
            f"{run.name(row)} is not in this run's tree; lower --min-plays, or draw a cluster"
        )
    leaf, branch = int(run.items.leaf.iloc[row]), pruner.branches(most)
    leaves = np.flatnonzero(branch == branch[leaf])
    if len(leaves) < SMALLEST_BRANCH:
        alike = np.argsort(-run.likeness(row), kind="stable")
        leaves = np.r_[leaf, alike[alike != leaf][: most - 1]]
    return leaves, f"The {len(leaves)} {run.facts.level}s around {run.name(row)}"


def _most_played(run: Run, cluster: int | None, most: int) -> tuple[np.ndarray, str]:
    leaves, whole = np.arange(len(run.leaves)), "the tree"
    if cluster is not None:
        if cluster not in set(run.filled_genres.cluster):
            raise InputError(f"no cluster {cluster}; genres.csv lists this run's")
        leaves = np.flatnonzero(run.items.cluster.to_numpy(int, na_value=0)[run.leaves] == cluster)
        whole = f"cluster {cluster}, {run.genres.cluster_name.iloc[cluster - 1]}"
    part = f"The {most} most played of the" if len(leaves) > most else "All"
    return leaves[:most], f"{part} {len(leaves):,} {run.facts.level}s of {whole}"


def dendrogram_svg(run: Run, name_or_cluster: str | int | None = None, most: int = LEAVES) -> str:
    """The branch around a name, a numbered cluster or the whole tree, in at most `most` leaves."""
    if not 2 <= most <= MOST_LEAVES:
        raise InputError(
            f"a dendrogram shows 2 to {MOST_LEAVES:,} {run.facts.level}s, not {most:,}"
        )
    pruner = Pruner(run)
    if isinstance(name_or_cluster, str):
        leaves, heading = _around(pruner, name_or_cluster, most)
    else:
        leaves, heading = _most_played(run, name_or_cluster, most)
    if not len(leaves):
        raise InputError("none of those is in this run's tree; lower --min-plays")
    joins = pruner.joins(leaves, np.zeros(len(leaves), int))
    names = display(run.items[["artist", "title"]].take(run.leaves[joins.leaf]))
    return _draw(heading, names.tolist(), joins) + "\n"
