"""Why a finished run holds two items to be alike."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd

from miner.identify.lookup import locate, split_names
from miner.lists.stamps import time_text
from miner.results.run import Run
from miner.similarity.association import WINDOW

# Neighbours compared: this many, or a tenth of a small run.
NEAR = 50
LINES_SHOWN = 15


@dataclass(frozen=True, repr=False)
class Explanation:
    """`links` has a row for each time that the two met; `gap` is 1 for direct neighbours."""

    level: str
    first: str
    second: str
    similarity: float | None
    clusters: tuple[str, str]
    links: pd.DataFrame
    pages: pd.DataFrame
    shared: pd.DataFrame

    def __repr__(self) -> str:
        return self.text(LINES_SHOWN)

    def text(self, most: int | None = None) -> str:
        score = "" if self.similarity is None else f": similarity {self.similarity:.3f}"
        lines = [f"{self.first} and {self.second}{score}"]
        for name, cluster in zip((self.first, self.second), self.clusters, strict=True):
            lines.append(f"  {name} is {f'in {cluster}' if cluster else 'unplaced'}")
        gap = self.links.gap
        for heading, links in (
            ("Played side by side", self.links[gap == 1]),
            ("Played a track or two apart", self.links[gap > 1]),
            ("On one disc or in one collection", self.links[gap.isna()]),
        ):
            if len(links):
                lines.append(f"{heading}: {len(links):,}")
            for link in links[:most].itertuples():
                what = " > ".join(filter(None, (link.first_title, link.second_title)))
                fields = (
                    link.played_at,
                    link.list_name,
                    what,
                    f"({link.source}, line {link.line})",
                )
                lines.append("  " + "  ".join(filter(None, fields)))
            if most is not None and len(links) > most:
                lines.append(f"  and {len(links) - most:,} more")
        for setting, pages in zip(self.pages.setting, self.pages.pages, strict=True):
            lines.append(f"Pages that name both ({setting}): {pages:,.0f}")
        if self.links.empty and not self.pages.pages.any():
            hint = " To compare artists, run with --level artist." * (self.level == "title")
            lines.append(f"These {self.level}s never meet directly.{hint}")
        names = "; ".join(self.shared.name[:most])
        return "\n".join([*lines, f"Shared neighbours: {names or 'none'}"])


def _meetings(plays: pd.DataFrame, a: int, b: int, window: int) -> pd.DataFrame:
    item, lists = plays["item"].to_numpy(), plays["list"].to_numpy()
    is_set = (plays.kind == "set").to_numpy()
    of_a, of_b = np.flatnonzero(item == a), np.flatnonzero(item == b)
    later = of_a[~is_set[of_a], None] + np.r_[-window:0, 1 : window + 1]
    own = np.broadcast_to(of_a[~is_set[of_a], None], later.shape)
    near = np.isin(later, of_b) & (lists[later.clip(0, len(lists) - 1)] == lists[own])
    of_a, of_b = of_a[is_set[of_a]], of_b[is_set[of_b]]
    _, in_a, in_b = np.intersect1d(lists[of_a], lists[of_b], return_indices=True)
    pairs = np.sort([np.r_[own[near], of_a[in_a]], np.r_[later[near], of_b[in_b]]], axis=0)
    pairs = pairs[:, np.lexsort(pairs[::-1])]
    first, second = (plays.take(rows).reset_index(drop=True) for rows in pairs)
    in_set = is_set[pairs[0]]
    name = first.album.where(in_set, first.programme.astype("str"))
    return pd.DataFrame(
        {
            "corpus": first.corpus,
            "list_name": name.where(name != "", first.list_name.astype("str")),
            "played_at": time_text(first.played_at, first.time_precision),
            "gap": pd.Series(pairs[1] - pairs[0]).mask(in_set),
            "first_title": first.title,
            "second_title": second.title,
            "source": first.source,
            "line": first.line,
        }
    )


def _pages(run: Run, a: int, b: int) -> pd.DataFrame:
    counts = run.page_counts
    if len(counts):
        codes, names = pd.factorize(pd.concat([counts.a, counts.b]))
        rows = locate(split_names(pd.Series(names)), run.clusters)[codes].reshape(2, -1)
        both = (rows.min(0) == min(a, b)) & (rows.max(0) == max(a, b))
        counts = counts[both & counts.pages.notna()]
    return counts[["setting", "pages"]].reset_index(drop=True)


def explain(run: Run, a: int, b: int) -> Explanation:
    embedded = run.is_embedded
    items = run.clusters.iloc[[a, b]]
    comparable = not items.leaf.hasnans or (embedded and "unplaced" not in set(items.basis))
    similarity, shared = None, np.zeros(0, int)
    to_a = to_b = np.zeros(0)
    if comparable:
        to_a, to_b = run.likeness(a), run.likeness(b)
        for values, leaf in ((to_a, items.leaf.iloc[1]), (to_b, items.leaf.iloc[0])):
            similarity = float(values[leaf]) if pd.notna(leaf) else similarity
        near = min(NEAR, max(len(to_a) // 10, 5))
        shared = np.intersect1d(np.argsort(-to_a)[:near], np.argsort(-to_b)[:near])
        weaker = np.minimum(to_a, to_b)
        shared = shared[(weaker[shared] > 0) & ~np.isin(run.leaves[shared], [a, b])]
        shared = shared[np.argsort(-weaker[shared], kind="stable")]
    names = [run.name(row) for row in run.leaves[shared]]
    return Explanation(
        run.facts.level,
        run.name(a),
        run.name(b),
        similarity,
        tuple(items.cluster_name),
        _meetings(run.plays, a, b, WINDOW if embedded else 1),
        _pages(run, a, b),
        pd.DataFrame({"name": names, "to_first": to_a[shared], "to_second": to_b[shared]}),
    )
