"""What was read, and the genres that were found."""

from __future__ import annotations

from typing import Any

import numpy as np

from miner.report.dendrogram import Dendrograms
from miner.report.summary import qualification
from miner.results.run import Run
from miner.similarity.evidence import tally

DENDROGRAMS = 100
DENDROGRAM_LEAVES = 20


def totals(run: Run) -> dict[str, Any]:
    plays, items = run.plays, run.clusters
    times = plays.played_at.to_numpy()[plays.time_precision.isin(["date", "full"]).to_numpy()]
    sources = {*run.syntaxes.source, *run.page_counts.source.unique()}
    facts = ("level", "measure", "linkage", "min_plays", "rows", "corpora", "cautions")
    return {name: getattr(run.facts, name) for name in facts} | {
        "files": len(sources),
        "plays": int(items.plays.sum()),
        "qualification": qualification(run),
        "pageCounts": len(run.page_counts),
        "items": len(items),
        "basis": items.basis.value_counts().to_dict(),
        "span": [str(time)[:10] for time in (times.min(), times.max())] if len(times) else None,
    }


def genres(run: Run) -> list[dict[str, Any]]:
    """In the order of their numbers, which is that of their plays."""
    table, trees = run.genres, Dendrograms(run)
    leaves = tally(trees.cluster - 1, len(table)).tolist()
    sizes = table.groupby("broad_genre")[["plays", "items"]].sum()
    largest_first = sizes.sort_values(["plays", "items"], ascending=False).index
    broad = largest_first.get_indexer(table.broad_genre).tolist()
    found = []
    for place, genre in enumerate(table.to_dict("records")):
        drawn = (
            trees.of_cluster(place + 1)[:DENDROGRAM_LEAVES] if place < DENDROGRAMS else np.r_[:0]
        )
        found.append(
            {
                "name": genre["cluster_name"],
                "broad": broad[place],
                "broadName": genre["broad_genre"],
                "items": genre["items"],
                "plays": genre["plays"],
                "leading": genre["leading"].split("; "),
                "leaves": leaves[place],
                "drawn": len(drawn),
                "dendrogram": trees.draw(drawn) if len(drawn) > 1 else "",
            }
        )
    return found
