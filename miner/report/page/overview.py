"""What was read, and the genres that were found."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from miner.report.dendrogram import Dendrograms
from miner.report.summary import qualification
from miner.similarity.evidence import tally

if TYPE_CHECKING:
    from miner.model import Model

DENDROGRAMS = 100
DENDROGRAM_LEAVES = 20


def run(model: Model) -> dict[str, Any]:
    plays, items = model.parts["plays"], model.clusters
    times = plays.played_at.to_numpy()[plays.time_precision.isin(["date", "full"]).to_numpy()]
    sources = {*model.parts["syntaxes"].source, *model.parts["page_counts"].source.unique()}
    facts = ("level", "measure", "linkage", "min_plays", "rows", "corpora", "cautions")
    return {name: model.facts[name] for name in facts} | {
        "files": len(sources),
        "plays": int(items.plays.sum()),
        "qualification": qualification(model),
        "pageCounts": len(model.parts["page_counts"]),
        "items": len(items),
        "basis": items.basis.value_counts().to_dict(),
        "span": [str(time)[:10] for time in (times.min(), times.max())] if len(times) else None,
    }


def genres(model: Model) -> list[dict[str, Any]]:
    """In the order of their numbers, which is that of their plays."""
    table, trees = model.genres, Dendrograms(model)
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
