"""report.html: one file that works offline.

The modules here reduce a model to JSON, and the scripts in assets/ draw it.
"""

from __future__ import annotations

import json
from base64 import b64encode
from html import escape
from importlib.util import find_spec
from pathlib import Path
from string import Template

import numpy as np

from miner.report.page import airtime, catalogue, islands, overview, quality
from miner.report.summary import summarise
from miner.results.run import Run

ASSETS = Path(__file__).with_name("assets")
SCRIPTS = ("base", "overview", "panel", "search", "tree", "quality", "map", "airtime", "start")


def _pack(array: np.ndarray) -> dict[str, int | str]:
    """Whole numbers from 0 up, in as few bytes as hold them. base.js unpacks them."""
    width = np.min_scalar_type(int(array.max(initial=0))).itemsize
    return {"width": width, "base64": b64encode(array.astype(f"<u{width}").tobytes()).decode()}


def _plotly() -> str:
    """Found without importing plotly, which would take longer than the rest of a small report."""
    spec = find_spec("plotly")
    assert spec and spec.origin
    return (Path(spec.origin).parent / "package_data/plotly.min.js").read_text(encoding="utf-8")


def contents(run: Run) -> dict[str, object]:
    rows = catalogue.choose_rows(run)
    return {
        "run": overview.totals(run),
        "genres": overview.genres(run),
        "items": catalogue.items(run, rows),
        "spellings": catalogue.spellings(run, rows),
        "neighbours": catalogue.neighbours(run, rows),
        "map": islands.islands(run, rows),
        "airtime": airtime.mixes(run),
        "quality": quality.findings(run),
    }


def render(run: Run) -> str:
    def asset(name: str) -> str:
        return (ASSETS / name).read_text(encoding="utf-8")

    data = json.dumps(
        contents(run), default=_pack, separators=(",", ":"), ensure_ascii=False, allow_nan=False
    )
    return Template(asset("page.html")).substitute(
        style=asset("frame.css") + asset("sections.css"),
        summary=escape("\n".join(summarise(run))),
        # Without "<", no name can end the script element that holds it.
        data=data.replace("<", "\\u003c"),
        script="".join(asset(f"{name}.js") for name in SCRIPTS),
        plotly=_plotly(),
    )
