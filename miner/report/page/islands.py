"""The map: a round island for each cluster, with alike islands and alike items near each other.

Points are complex numbers. An island's area is its cluster's share of the plays, and its items
are spread evenly over it, so none hides another.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from miner.results.run import Run
from miner.similarity.kernels import unit

MOST_POINTS = 3000
MOST_ISLANDS = 150
# So that a seldom played cluster still has some names to show.
LEAST_EACH = 5
GOLDEN_ANGLE = np.pi * (3 - 5**0.5)

# Arranging items: how many neighbours pull each, and how hard as many random others push it.
PULLED_BY, PUSH = 6, 3
# Keeps the push between two points on one spot finite.
SOFTENING = 0.3
STEPS, FIRST_RATE, LAST_RATE = 60, 0.5, 0.02
# The start need only be rough: a few rounds of iteration, drawn in a quarter of the final width.
ROUNDS, START_SPREAD = 4, 0.25

# Packing islands, in units of about one item's radius: the water between two, the map's width
# over its height, and how much of the frame they fill.
CHANNEL, ASPECT, FILL = 1.2, 1.8, 0.78
FRAMED_STEPS, FREE_STEPS = 120, 60
TINY = 1e-9


def _principal_plane(vectors: np.ndarray) -> np.ndarray:
    """The first two principal components, nearly, by subspace iteration."""
    centred = vectors - vectors.mean(0)
    axes = np.random.default_rng(0).normal(size=(vectors.shape[1], 2))
    for _ in range(ROUNDS):
        axes = np.linalg.qr(centred.T @ (centred @ axes))[0]
    points = centred @ axes[:, 0] + 1j * (centred @ axes[:, -1])
    return points / (points.std() or 1) * len(points) ** 0.5 * START_SPREAD


def _arrange(groups: list[np.ndarray]) -> list[np.ndarray]:
    """Lay out each group of vectors: neighbours attract and random others repel, as in UMAP."""
    sizes = np.array([len(vectors) for vectors in groups])
    starts = sizes.cumsum() - sizes
    nearest = []
    for start, vectors in zip(starts, groups, strict=True):
        ranks = min(PULLED_BY, len(vectors) - 1)
        near = np.argpartition(vectors @ -vectors.T, ranks)[:, : ranks + 1]
        nearest.append(start + near[:, np.arange(PULLED_BY + 1) % (ranks + 1)])
    near = np.concatenate(nearest).T
    points = np.concatenate([_principal_plane(vectors) for vectors in groups])
    generator = np.random.default_rng(0)
    first, size = np.repeat(starts, sizes), np.repeat(sizes, sizes)
    for rate in np.linspace(FIRST_RATE, LAST_RATE, STEPS):
        pull = points[near] - points
        push = points - points[first + (generator.random(near.shape) * size).astype(int)]
        pull /= 1 + abs(pull) ** 2
        apart = abs(push) ** 2
        points = points + rate * (pull + PUSH * push / ((SOFTENING + apart) * (1 + apart))).sum(0)
    return np.split(points, starts[1:])


def _onto_disc(points: np.ndarray) -> np.ndarray:
    """Move points to the seats of a sunflower, keeping their order from left and from below."""
    count = len(points)
    seats = np.sqrt(np.arange(count) + 0.5) * np.exp(1j * GOLDEN_ANGLE * np.arange(count))

    def by_strips(z: np.ndarray) -> np.ndarray:
        strip = np.argsort(np.argsort(z.real, kind="stable")) // round(count**0.5)
        return np.lexsort((z.imag, strip))

    return seats[by_strips(seats)][np.argsort(by_strips(points))]


def _pack(wishes: np.ndarray, radii: np.ndarray) -> np.ndarray:
    """Centres for discs that do not overlap and lie much as `wishes` do."""
    reach = radii[:, None] + radii + CHANNEL
    np.fill_diagonal(reach, 0)
    centres = _onto_disc(wishes) * (radii.mean() + CHANNEL / 2)
    centres = centres.real * ASPECT + 1j * centres.imag
    # A frame holds the discs in while they push apart.
    half_height = (np.pi * ((radii + CHANNEL / 2) ** 2).sum() / FILL / ASPECT) ** 0.5 / 2
    wide, high = ((side - radii).clip(1) for side in (half_height * ASPECT, half_height))
    for step in range(FRAMED_STEPS + FREE_STEPS):
        if step < FRAMED_STEPS:
            centres = centres.real.clip(-wide, wide) + 1j * centres.imag.clip(-high, high)
        away = centres[:, None] - centres
        distance = abs(away) + TINY
        centres += (away * (reach / distance - 1).clip(0)).sum(1) / 2
    distance = abs(centres[:, None] - centres) + TINY
    return centres * max((reach / distance).max(), 1)


def islands(run: Run, rows: np.ndarray) -> dict[str, Any] | None:
    """The most played clustered items among `rows`; `item` gives their places there."""
    clusters = run.genres.set_index("cluster")
    size = clusters.plays if clusters.plays.any() else clusters["items"]
    table = run.items[["cluster", "leaf", "basis"]].take(rows).reset_index(drop=True)
    largest = size[size > 0].nlargest(MOST_ISLANDS)
    table = table[(table.basis == "clustered") & table.cluster.isin(largest.index)]
    if table.empty:
        return None
    share = largest / largest.sum()
    if len(table) > MOST_POINTS:
        room = (share * MOST_POINTS).clip(lower=LEAST_EACH)
        table = table[table.groupby("cluster").cumcount() < room[table.cluster].to_numpy()]
    table = table.sort_values("cluster", kind="stable")
    numbers, counts = np.unique(table.cluster.to_numpy(int), return_counts=True)
    groups = np.split(run.vectors[table.leaf.to_numpy(int)], counts.cumsum()[:-1])
    means = np.array([vectors.mean(0) for vectors in groups])
    *inside, wishes = _arrange([*groups, unit(means - means.mean(0))])

    radii = np.sqrt(share[numbers].to_numpy() * len(table))
    # The outermost seat is at the root of the count, and its dot needs one more unit.
    spacing = radii / (np.sqrt(counts) + 1)
    centres = _pack(wishes, radii)
    seats = np.concatenate([_onto_disc(points) for points in inside])
    points = np.repeat(centres, counts) + np.repeat(spacing, counts) * seats
    discs = np.column_stack([numbers, centres.real, centres.imag, radii, spacing])
    return {
        "item": table.index.to_numpy(),
        "x": points.real.round(3).tolist(),
        "y": points.imag.round(3).tolist(),
        "islands": discs.round(4).tolist(),
    }
