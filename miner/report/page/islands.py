"""The map: a round island for each cluster, with alike islands and alike items near each other.

Points are complex numbers. An item takes up about one unit of radius, so none hides another.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from miner.results.run import Run
from miner.similarity.kernels import unit

MOST_POINTS = 3000
MOST_ISLANDS = 150
# So that a cluster of seldom played items still has an island.
LEAST_EACH = 10
PULLED_BY = 6
STEPS = 60
CHANNEL = 2.2
ASPECT = 1.75
GOLDEN_ANGLE = np.pi * (3 - 5**0.5)


def _principal_plane(vectors: np.ndarray) -> np.ndarray:
    """The first two principal components, nearly, by subspace iteration."""
    centred = vectors - vectors.mean(0)
    axes = np.random.default_rng(0).normal(size=(vectors.shape[1], 2))
    for _ in range(4):
        axes = np.linalg.qr(centred.T @ (centred @ axes))[0]
    points = centred @ axes[:, 0] + 1j * (centred @ axes[:, -1])
    return points / (points.std() or 1) * len(points) ** 0.5 / 4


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
    for rate in np.linspace(0.5, 0.02, STEPS):
        pull = points[near] - points
        push = points - points[first + (generator.random(near.shape) * size).astype(int)]
        pull /= 1 + abs(pull) ** 2
        apart = abs(push) ** 2
        points = points + rate * (pull + 3 * push / ((0.3 + apart) * (1 + apart))).sum(0)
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
    # A frame that the discs would fill to three quarters holds them in while they push apart.
    half_height = (np.pi * ((radii + CHANNEL / 2) ** 2).sum() / 0.75 / ASPECT) ** 0.5 / 2
    wide, high = ((side - radii).clip(1) for side in (half_height * ASPECT, half_height))
    for step in range(3 * STEPS):
        if step < 2 * STEPS:
            centres = centres.real.clip(-wide, wide) + 1j * centres.imag.clip(-high, high)
        away = centres[:, None] - centres
        distance = abs(away) + 1e-9
        centres += (away * (reach / distance - 1).clip(0)).sum(1) / 2
    distance = abs(centres[:, None] - centres) + 1e-9
    return centres * max((reach / distance).max(), 1)


def islands(run: Run, rows: np.ndarray) -> dict[str, Any] | None:
    """The most played clustered items among `rows`; `item` gives their places there."""
    table = run.clusters[["cluster", "leaf", "basis"]].take(rows).reset_index(drop=True)
    table = table[(table.basis == "clustered") & (table.cluster <= MOST_ISLANDS)]
    if table.empty:
        return None
    # An item earns its dot by its rank overall or, so that an island's size follows its
    # cluster's share of the plays, by its rank in the cluster.
    plays = run.genres.plays.to_numpy().clip(1)
    share = (plays / plays.sum())[table.cluster.to_numpy(int) - 1]
    rank = table.groupby("cluster").cumcount().to_numpy()
    turn = np.minimum(1.5 * np.arange(len(table)), rank / share) * (rank >= LEAST_EACH)
    table = table.iloc[np.argsort(turn, kind="stable")[:MOST_POINTS]]
    table = table.sort_values("cluster", kind="stable")
    numbers, sizes = np.unique(table.cluster.to_numpy(int), return_counts=True)
    groups = np.split(run.vectors[table.leaf.to_numpy(int)], sizes.cumsum()[:-1])
    means = np.array([vectors.mean(0) for vectors in groups])
    *inside, wishes = _arrange([*groups, unit(means - means.mean(0))])
    radii = np.sqrt(sizes) + 1
    centres = _pack(wishes, radii)
    points = np.repeat(centres, sizes) + np.concatenate([_onto_disc(z) for z in inside])
    discs = np.column_stack([numbers, centres.real, centres.imag, radii])
    return {
        "item": table.index.to_numpy(),
        "x": points.real.round(2).tolist(),
        "y": points.imag.round(2).tolist(),
        "islands": discs.round(2).tolist(),
    }
