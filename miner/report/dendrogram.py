"""Part of a run's tree as SVG, with the (min, max) distances of the 2001 paper's figures."""

from __future__ import annotations

import re
import unicodedata
from html import escape

import numpy as np

from miner.cluster.cut import leaf_spans
from miner.identify.lookup import display
from miner.results.run import Run
from parsers.errors import InputError

LEAVES = 30
MOST_LEAVES = 1000
LONGEST_NAME = 70
# In pixels. The gutter keeps the label of a merge at distance 0 clear of the names.
ROW, MARGIN, TREE_WIDTH, GUTTER, LETTER = 24, 16, 280, 80, 7.2
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def _escape(text: str) -> str:
    return escape(_NOT_XML.sub(" ", text))


def _text(x: float, y: float, text: str, attributes: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}"{attributes}>{_escape(text)}</text>'


def _width(text: str) -> float:
    """An estimate on the wide side, since the reader's font is not known."""
    broad = sum(c.isupper() * 0.35 + (unicodedata.east_asian_width(c) in "WF") for c in text)
    return LETTER * (len(text) + broad)


def _axis(top: float, y: float) -> tuple[str, list[str]]:
    """The path and the labels of a scale from `top` at the left to 0."""
    unit = 10 ** np.floor(np.log10(top / 5))
    step = next(unit * factor for factor in (1, 2, 5, 10) if top / (unit * factor) <= 5)
    path, labels = f"M{MARGIN} {y}h{TREE_WIDTH}", []
    for tick in np.arange(0, top * 1.0001, step):
        x = MARGIN + TREE_WIDTH * (1 - tick / top)
        path += f"M{x:.1f} {y}v4"
        labels.append(_text(x, y + 16, f"{tick:g}", ' text-anchor="middle"'))
    return path, [*labels, _text(MARGIN + TREE_WIDTH + GUTTER, y + 16, "distance when joined")]


def _svg(names: list[str], joins: np.ndarray, heights: np.ndarray, distances: np.ndarray) -> str:
    """Merge `joins[i]`, at `heights[i]`, is the one that stands between names i and i + 1."""
    top, right = max(heights.max(initial=0), 0.001), MARGIN + TREE_WIDTH
    digits = 3 if top >= 0.05 else 4
    names = [name if len(name) <= LONGEST_NAME else name[:LONGEST_NAME] + "…" for name in names]
    # For a stretch of joined names, kept at both of its ends: the other end and its stem.
    ends = [(row, float(right + GUTTER - 5), MARGIN + ROW * row + 0.0) for row in range(len(names))]
    path, ranges = "", []
    for gap in np.argsort(joins).tolist():
        (first, x1, y1), (last, x2, y2) = ends[gap], ends[gap + 1]
        x, y = right - TREE_WIDTH * heights[gap] / top, (y1 + y2) / 2
        path += f"M{x1:.1f} {y1:.1f}H{x:.1f}V{y2:.1f}H{x2:.1f}"
        ends[first], ends[last] = (last, x, y), (first, x, y)
        inside = distances[first : last + 1, first : last + 1]
        label = f"({np.nanmin(inside):.{digits}f}, {np.nanmax(inside):.{digits}f})"
        # Between a merge's two sides no other line is drawn, so its label never crosses one.
        ranges.append(_text(x + 4, MARGIN + ROW * (gap + 0.5) + 3.5, label))
    bottom = MARGIN + ROW * len(names)
    scale, ticks = _axis(top, bottom - 6)
    labels = [_text(right + GUTTER, MARGIN + ROW * i + 4, name) for i, name in enumerate(names)]
    width = round(right + GUTTER + max(120, *map(_width, names)))
    height = bottom + MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif">'
        f'<rect width="{width}" height="{height}" fill="#fff"/>'
        f'<path d="{path}" fill="none" stroke="#222"/><path d="{scale}" stroke="#888"/>'
        f'<g class="ranges" font-size="10" fill="#555">{"".join(ranges)}</g>'
        f'<g class="scale" font-size="11" fill="#555">{"".join(ticks)}</g>'
        f'<g class="names" font-size="13" fill="#111">{"".join(labels)}</g></svg>'
    )


class Dendrograms:
    """Draws any leaves of one run: the tree is pruned to them and keeps its heights."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.starts, self.sizes = leaf_spans(run.linkage)
        # Between each two adjacent leaves stands one merge; the last of a stretch joins its ends.
        self.between = np.argsort(self.starts[run.linkage[:, 1].astype(int)])
        items = run.clusters[["artist", "title", "cluster"]].take(run.leaves)
        self.names = display(items).array
        self.cluster = items.cluster.to_numpy(int, na_value=0)

    def of_cluster(self, cluster: int) -> np.ndarray:
        """A cluster's leaves, the most played first."""
        return np.flatnonzero(self.cluster == cluster)

    def around(self, leaf: int, most: int) -> np.ndarray:
        """The largest branch that holds a leaf and fits; for a stray, the leaves most like it."""
        place, starts, sizes = self.starts[leaf], self.starts, self.sizes
        holding = (starts <= place) & (place < starts + sizes) & (sizes <= most)
        node = np.where(holding, sizes, 0).argmax()
        if sizes[node] > 2:
            places = starts[: len(self.names)] - starts[node]
            return np.flatnonzero((places >= 0) & (places < sizes[node]))
        alike = np.argsort(-self.run.similarity.block(np.array([leaf]))[0], kind="stable")
        return np.r_[leaf, alike[alike != leaf][: most - 1]]

    def draw(self, leaves: np.ndarray) -> str:
        leaves = leaves[np.argsort(self.starts[leaves])]
        places, similarity = self.starts[leaves], self.run.similarity
        joins = np.maximum.reduceat(self.between[: places[-1]], places[:-1])
        a, b = np.triu_indices(len(leaves), 1)
        distances = np.full((len(leaves),) * 2, np.nan)
        distances[a, b] = similarity.distance(similarity.pairs(leaves[a], leaves[b]))
        return _svg(self.names.take(leaves).tolist(), joins, self.run.linkage[joins, 2], distances)


def _choose(
    trees: Dendrograms, name_or_cluster: str | int | None, most: int
) -> tuple[np.ndarray, str]:
    """The leaves to draw, and a caption that says which they are."""
    run = trees.run
    things = f"{run.facts.level}s"
    if not 2 <= most <= MOST_LEAVES:
        raise InputError(f"a dendrogram shows 2 to {MOST_LEAVES:,} {things}, not {most:,}")
    if isinstance(name_or_cluster, str):
        row = run.find(name_or_cluster)
        if row not in run.leaves:
            raise InputError(
                f"{run.name(row)} is not in this run's tree; lower --min-plays, or draw a cluster"
            )
        leaves = trees.around(int(run.clusters.leaf.iloc[row]), most)
        return leaves, f"The {len(leaves)} {things} around {run.name(row)}"
    leaves, whole = np.arange(len(run.leaves)), "the tree"
    if name_or_cluster is not None:
        if name_or_cluster not in range(1, len(run.genres) + 1):
            raise InputError(f"no cluster {name_or_cluster}; this run has {len(run.genres)}")
        leaves, whole = trees.of_cluster(name_or_cluster), f"cluster {name_or_cluster}"
    part = f"The {most} most played of the" if len(leaves) > most else "All"
    return leaves[:most], f"{part} {len(leaves):,} {things} of {whole}"


def dendrogram_svg(run: Run, name_or_cluster: str | int | None = None, most: int = LEAVES) -> str:
    """The branch around a name, a numbered cluster or the whole tree, in at most `most` leaves."""
    trees = Dendrograms(run)
    leaves, caption = _choose(trees, name_or_cluster, most)
    title = f"<title>{_escape(caption)}</title>"
    return trees.draw(leaves).replace(">", f">{title}", 1) + "\n"
