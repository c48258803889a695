"""A finished run in a few lines, for a terminal or a notebook."""

from __future__ import annotations

import textwrap
from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from miner.model import Model

WIDTH = 100
CLUSTERS_SHOWN = 60


def qualification(model: Model) -> str:
    """What it took to be in the tree."""
    ways = [f"{model.facts['min_plays']} or more plays"] * (model.facts["rows"] > 0)
    return " or ".join(ways + ["page counts"] * (len(model.parts["page_counts"]) > 0))


def findings(model: Model) -> list[str]:
    facts, basis = model.facts, model.clusters.basis.value_counts()
    total = len(model.clusters)
    shares = ", ".join(
        f"{basis.get(name, 0):,} {name} ({basis.get(name, 0) / total:.0%})"
        for name in ("clustered", "inferred", "unplaced")
    )
    lines = [
        f"{facts['level'].capitalize()}s: {total:,}, of which {shares}.",
        f"Clusters: {len(model.genres)}, by {facts['measure']} and {facts['linkage']} linkage,"
        f" from {facts['level']}s with {qualification(model)}.",
    ]
    if len(facts["corpora"]) > 1:
        lines.append(f"Corpora: {textwrap.shorten(', '.join(facts['corpora']), 3 * WIDTH)}.")
    agreements = [
        f"{name} {score:.2f}"
        for name in ("date", "programme")
        if (score := facts["checks"][f"follows_{name}"]) is not None
    ]
    if agreements:
        lines.append(
            f"Agreement of the clusters with {', with '.join(agreements)} (0 is none, 1 is full)."
        )
    return lines


def summarise(model: Model) -> list[str]:
    lines = findings(model)
    genres = model.genres[:CLUSTERS_SHOWN]
    if len(genres):
        lines.append(f"{'':>4}{'items':>9}{'plays':>11}  name and leading artists")
    for genre in genres.to_dict("records"):
        name = genre["cluster_name"]
        others = [artist for artist in genre["leading"].split("; ") if artist not in name]
        text = textwrap.shorten(
            " | ".join(filter(None, [name, ", ".join(others)])), WIDTH - 26, placeholder=" ..."
        )
        lines.append(f"{genre['cluster']:>4}{genre['items']:>9,}{genre['plays']:>11,}  {text}")
    if len(model.genres) > len(genres):
        lines.append(f"and {len(model.genres) - len(genres):,} more in genres.csv")
    return lines + model.facts["cautions"]


def summarise_html(model: Model) -> str:
    paragraphs = "".join(
        f"<p>{escape(line)}</p>" for line in findings(model) + model.facts["cautions"]
    )
    return paragraphs + model.genres.to_html(index=False, max_rows=CLUSTERS_SHOWN, justify="left")
