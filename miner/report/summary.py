"""A finished run in a few lines, for a terminal or a notebook."""

from __future__ import annotations

import textwrap
from html import escape

from miner.results.run import Run

WIDTH = 100
CLUSTERS_SHOWN = 60


def qualification(run: Run) -> str:
    """What it took to be in the tree."""
    ways = [f"{run.facts.min_plays} or more plays"] * (run.facts.rows > 0)
    return " or ".join(ways + ["page counts"] * (len(run.page_counts) > 0))


def findings(run: Run) -> list[str]:
    facts, basis = run.facts, run.clusters.basis.value_counts()
    total = len(run.clusters)
    shares = ", ".join(
        f"{basis.get(name, 0):,} {name} ({basis.get(name, 0) / total:.0%})"
        for name in ("clustered", "inferred", "unplaced")
    )
    lines = [
        f"{facts.level.capitalize()}s: {total:,}, of which {shares}.",
        f"Clusters: {len(run.genres)}, by {facts.measure} and {facts.linkage} linkage,"
        f" from {facts.level}s with {qualification(run)}.",
    ]
    if len(facts.corpora) > 1:
        lines.append(f"Corpora: {textwrap.shorten(', '.join(facts.corpora), 3 * WIDTH)}.")
    agreements = [
        f"{name} {score:.2f}"
        for name in ("date", "programme")
        if (score := getattr(facts.checks, f"follows_{name}")) is not None
    ]
    if agreements:
        lines.append(
            f"Agreement of the clusters with {', with '.join(agreements)} (0 is none, 1 is full)."
        )
    return lines


def summarise(run: Run) -> list[str]:
    lines = findings(run)
    genres = run.genres[:CLUSTERS_SHOWN]
    if len(genres):
        lines.append(f"{'':>4}{'items':>9}{'plays':>11}  name and leading artists")
    for genre in genres.to_dict("records"):
        name = genre["cluster_name"]
        others = [artist for artist in genre["leading"].split("; ") if artist not in name]
        text = textwrap.shorten(
            " | ".join(filter(None, [name, ", ".join(others)])), WIDTH - 26, placeholder=" ..."
        )
        lines.append(f"{genre['cluster']:>4}{genre['items']:>9,}{genre['plays']:>11,}  {text}")
    if len(run.genres) > len(genres):
        lines.append(f"and {len(run.genres) - len(genres):,} more in genres.csv")
    return lines + run.facts.cautions


def summarise_html(run: Run) -> str:
    paragraphs = "".join(f"<p>{escape(line)}</p>" for line in findings(run) + run.facts.cautions)
    return paragraphs + run.genres.to_html(index=False, max_rows=CLUSTERS_SHOWN, justify="left")
