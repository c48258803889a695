"""Why a finished run holds two items to be alike."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd

from miner.core.frames import without_categories
from miner.results.meetings import meetings_of, pages_of
from miner.results.run import Run

# The nearest neighbours that are compared: this share of the leaves, within these bounds.
NEAR_SHARE, FEWEST_NEAR, MOST_NEAR = 0.1, 5, 50
LINES_SHOWN = 15


@dataclass(frozen=True, repr=False)
class Explanation:
    """`links` has a row for each time that the two met; `gap` is 1 for direct neighbours."""

    level: str
    first: str
    second: str
    similarity: float | None
    clusters: tuple[str, str]
    styles: tuple[str, ...]  # or genres; empty unless both are known
    links: pd.DataFrame
    pages: pd.DataFrame
    shared: pd.DataFrame

    def __repr__(self) -> str:
        return self.text(LINES_SHOWN)

    def text(self, most: int | None = None) -> str:
        """With at most `most` lines for each way of meeting."""
        score = "" if self.similarity is None else f": similarity {self.similarity:.3f}"
        lines = [f"{self.first} and {self.second}{score}"]
        for name, cluster in zip((self.first, self.second), self.clusters, strict=True):
            lines.append(f"  {name} is {f'in {cluster}' if cluster else 'unplaced'}")
        gap = self.links.gap
        lines += _listed("Played side by side", self.links[gap == 1], most)
        lines += _listed("Played a track or two apart", self.links[gap > 1], most)
        lines += _listed("On one disc or in one collection", self.links[gap.isna()], most)
        for setting, pages in zip(self.pages.setting, self.pages.pages, strict=True):
            lines.append(f"Pages that name both ({setting}): {pages:,.0f}")
        if self.links.empty and not self.pages.pages.any():
            hint = " To compare artists, run with --level artist." * (self.level == "title")
            lines.append(f"These {self.level}s never meet directly.{hint}")
        if self.styles:
            lines.append(f"Styles: {'; '.join(self.styles)}")
        names = "; ".join(self.shared.name[:most])
        return "\n".join([*lines, f"Shared neighbours: {names or 'none'}"])


def _listed(heading: str, links: pd.DataFrame, most: int | None) -> list[str]:
    lines = [f"{heading}: {len(links):,}"] if len(links) else []
    for link in links[:most].itertuples():
        what = " > ".join(filter(None, (link.first_title, link.second_title)))
        fields = (link.played_at, link.list_name, what, f"({link.source}, line {link.line})")
        lines.append("  " + "  ".join(filter(None, fields)))
    if most is not None and len(links) > most:
        lines.append(f"  and {len(links) - most:,} more")
    return lines


def _shared_neighbours(
    run: Run, a: int, b: int, to_a: np.ndarray, to_b: np.ndarray
) -> pd.DataFrame:
    near = int(np.clip(len(to_a) * NEAR_SHARE, FEWEST_NEAR, MOST_NEAR))
    shared = np.intersect1d(np.argsort(-to_a)[:near], np.argsort(-to_b)[:near])
    weaker = np.minimum(to_a, to_b)
    shared = shared[(weaker[shared] > 0) & ~np.isin(run.leaves[shared], [a, b])]
    shared = shared[np.argsort(-weaker[shared], kind="stable")]
    names = [run.name(row) for row in run.leaves[shared]]
    return pd.DataFrame({"name": names, "to_first": to_a[shared], "to_second": to_b[shared]})


def explain(run: Run, a: int, b: int) -> Explanation:
    items = without_categories(run.items.iloc[[a, b]])
    similarity, to_a, to_b = None, np.zeros(0), np.zeros(0)
    if not items.leaf.hasnans or (run.is_embedded and "unplaced" not in set(items.basis)):
        to_a, to_b = run.likeness(a), run.likeness(b)
        for values, leaf in ((to_a, items.leaf.iloc[1]), (to_b, items.leaf.iloc[0])):
            similarity = float(values[leaf]) if pd.notna(leaf) else similarity
    styles = tuple(items["style"].where(items["style"] != "", items.genre))
    return Explanation(
        level=run.facts.level,
        first=run.name(a),
        second=run.name(b),
        similarity=similarity,
        clusters=tuple(items.cluster_name),
        styles=styles if all(styles) else (),
        links=meetings_of(run, a, b),
        pages=pages_of(run, a, b),
        shared=_shared_neighbours(run, a, b, to_a, to_b),
    )
