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
from typing import TYPE_CHECKING

import numpy as np

from miner.report.page import airtime, catalogue, layout, overview, quality
from miner.report.summary import summarise

if TYPE_CHECKING:
    from miner.model import Model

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


def contents(model: Model) -> dict[str, object]:
    rows = catalogue.choose_rows(model)
    return {
        "run": overview.run(model),
        "genres": overview.genres(model),
        "items": catalogue.items(model, rows),
        "spellings": catalogue.spellings(model, rows),
        "neighbours": catalogue.neighbours(model, rows),
        "map": layout.islands(model, rows),
        "airtime": airtime.mixes(model),
        "quality": quality.findings(model),
    }


def render(model: Model) -> str:
    def asset(name: str) -> str:
        return (ASSETS / name).read_text(encoding="utf-8")

    data = json.dumps(
        contents(model), default=_pack, separators=(",", ":"), ensure_ascii=False, allow_nan=False
    )
    return Template(asset("page.html")).substitute(
        style=asset("frame.css") + asset("sections.css"),
        summary=escape("\n".join(summarise(model))),
        # Without "<", no name can end the script element that holds it.
        data=data.replace("<", "\\u003c"),
        script="".join(asset(f"{name}.js") for name in SCRIPTS),
        plotly=_plotly(),
    )
