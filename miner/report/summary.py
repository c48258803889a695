"""A finished run in a few lines, for a terminal or a notebook."""

from __future__ import annotations

import textwrap
from html import escape

import pandas as pd

from miner.genres.claims import BASES
from miner.results.run import Run

WIDTH = 100
CLUSTERS_SHOWN = 60
GENRES_SHOWN = 8
# Under this share of plays with a genre, the summary says what would name more.
WELL_NAMED = 0.5


def qualification(run: Run) -> str:
    """What it took to be in the tree."""
    ways = [f"{run.facts.min_plays} or more plays"] * (run.facts.rows > 0)
    return " or ".join(ways + ["page counts"] * (len(run.page_counts) > 0))


def _percent(share: float) -> str:
    return "under 1%" if 0 < share < 0.005 else f"{share:.0%}"


def _genre_lines(run: Run) -> list[str]:
    """How much has a genre, on what basis, and the mix. Without plays, each item counts once."""
    items = run.items
    weight, unit = items.plays, "plays"
    if not weight.any():
        weight, unit = pd.Series(1, items.index), f"{run.facts.level}s"
    share = weight[items.genre != ""] / weight.sum()
    advice = " --reference, --labels or --musicbrainz would name more."
    if share.empty:
        return [f"Genres: none is known.{advice}"]
    by_basis = share.groupby(items.genre_basis).sum()
    bases = [
        f"{_percent(by_basis[key])} by {words}" for key, words in BASES.items() if key in by_basis
    ]
    mix = share.groupby(items.genre).sum().sort_values(ascending=False, kind="stable")
    shown = [f"{genre} {_percent(part)}" for genre, part in mix[:GENRES_SHOWN].items()]
    more = f", and {len(mix) - GENRES_SHOWN} more" if len(mix) > GENRES_SHOWN else ""
    return [
        f"Genres: {', '.join(shown)}{more}.",
        f"A genre is known for {_percent(share.sum())} of the {unit}: {', '.join(bases)}."
        + advice * bool(share.sum() < WELL_NAMED),
    ]


def _cluster_lines(run: Run) -> list[str]:
    facts = run.facts
    lines = [
        f"Clusters: {len(run.filled_genres)}, by {facts.measure} and {facts.linkage} linkage,"
        f" from {facts.level}s with {qualification(run)}."
    ]
    if run.is_embedded and facts.from_reference:
        lines.append(
            f"Similarity comes {_percent(1 - facts.from_reference)} from your input"
            f" and {_percent(facts.from_reference)} from the reference."
        )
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


def findings(run: Run) -> list[str]:
    facts, basis, total = run.facts, run.items.basis.value_counts(), len(run.items)
    shares = ", ".join(
        f"{basis.get(name, 0):,} {name} ({basis.get(name, 0) / total:.0%})"
        for name in ("clustered", "inferred", "unplaced")
    )
    lines = [f"{facts.level.capitalize()}s: {total:,}, of which {shares}."]
    if len(facts.corpora) > 1:
        lines.append(f"Corpora: {textwrap.shorten(', '.join(facts.corpora), 3 * WIDTH)}.")
    return lines + _genre_lines(run) + _cluster_lines(run)


def summarise(run: Run) -> list[str]:
    lines, clusters = findings(run), run.filled_genres
    if len(clusters):
        lines.append(f"{'':>4}{'items':>9}{'plays':>11}  name and leading artists")
    for row in clusters[:CLUSTERS_SHOWN].to_dict("records"):
        sizes = f"{row['cluster']:>4}{row['items']:>9,}{row['plays']:>11,}  "
        name = row["cluster_name"]
        others = [artist for artist in row["leading"].split("; ") if artist not in name]
        text = " | ".join(filter(None, [name, ", ".join(others)]))
        lines.append(sizes + textwrap.shorten(text, WIDTH - len(sizes), placeholder=" ..."))
    if len(clusters) > CLUSTERS_SHOWN:
        lines.append(f"and {len(clusters) - CLUSTERS_SHOWN:,} more in genres.csv")
    return lines + run.facts.cautions


def summarise_html(run: Run) -> str:
    paragraphs = "".join(f"<p>{escape(line)}</p>" for line in findings(run) + run.facts.cautions)
    table = run.filled_genres.to_html(index=False, max_rows=CLUSTERS_SHOWN, justify="left")
    return paragraphs + table
