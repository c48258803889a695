"""report.html: one file that works offline.

The modules here reduce a run to JSON, and the scripts in assets/ draw it.
"""

from __future__ import annotations

from html import escape
from pathlib import Path
from string import Template
from typing import Any

from miner.report.page import airtime, branches, catalogue, islands, overview, quality
from miner.report.page.memberships import Memberships
from miner.report.page.packing import to_json
from miner.report.summary import summarise
from miner.results.run import Run

ASSETS = Path(__file__).with_name("assets")
STYLES = ("frame", "sections", "print")
# They run as one module, in this order; each uses at its start only those before it.
SCRIPTS = (
    *("data", "colours", "widgets", "links", "overview", "panel", "matching", "search"),
    *("dendrogram", "tree", "map", "map_controls", "airtime", "quality", "start"),
)


def report_data(run: Run) -> dict[str, Any]:
    rows, groups = catalogue.choose_rows(run), Memberships(run)
    return {
        "run": overview.totals(run),
        "genres": groups.genres(),
        "styles": groups.styles(),
        "bases": groups.bases(),
        "clusters": groups.clusters(),
        "artists": catalogue.artists(run, rows),
        "items": catalogue.items(run, rows, groups),
        "spellings": catalogue.spellings(run, rows),
        "neighbours": catalogue.neighbour_data(run, rows),
        "dendrograms": branches.dendrograms(run, rows),
        "map": islands.islands(run, rows),
        "airtime": airtime.mixes(run, groups),
        "quality": quality.quality_data(run),
    }


def _assets(*names: str) -> str:
    return "".join((ASSETS / name).read_text(encoding="utf-8") for name in names)


def render(run: Run) -> str:
    return Template(_assets("page.html")).substitute(
        style=_assets(*(f"{name}.css" for name in STYLES)),
        summary=escape("\n".join(summarise(run))),
        data=to_json(report_data(run)),
        script=_assets(*(f"{name}.js" for name in SCRIPTS)),
    )
