"""Lines, bars and shaded tables as plain SVG and HTML, which need no script."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from html import escape
from itertools import cycle

import pandas as pd

from miner.report import svg

STYLE = """
body { max-width: 60em; margin: auto; padding: 1em; font: 16px/1.4 system-ui, sans-serif }
* { print-color-adjust: exact }
h2 { margin-top: 2em; font-size: 1.2em; break-after: avoid }
summary { cursor: pointer }
figure { margin: 1em 0; overflow-x: auto; break-inside: avoid }
svg { max-width: 100%; height: auto }
table { border-collapse: collapse; font-size: 14px }
th, td { padding: .2em .5em; text-align: right; white-space: nowrap }
.key { display: flex; flex-wrap: wrap; gap: 0 1.5em; font-size: 14px }
.bars td:last-child { width: min(24em, 40vw) }
.bars span { float: left; height: 1em }
.shaded thead th { writing-mode: vertical-rl; text-align: end }
"""
# Okabe and Ito's colours, which colour-blind readers can tell apart; and shapes, for grey print.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
SHAPES = "●■▲◆▼"
WIDTH, HEIGHT = 560, 320
LEFT, RIGHT, TOP, BOTTOM = 48, 540, 28, 276
# Above this share a shaded cell is dark enough to need white figures.
DARK = 0.6


def _key(marks: Iterable[tuple[str, str, str]]) -> str:
    entries = (
        f'<span><span style="color:{colour}">{shape}</span> {escape(name)}</span>'
        for name, colour, shape in marks
    )
    return f'<div class="key">{"".join(entries)}</div>'


def lines(table: pd.DataFrame, by: str, x: str, x_name: str, x_format: str = "{:g}") -> str:
    """`accuracy` against the column `x`, with a line for each value of `by`."""
    table = table.dropna(subset=[x, "accuracy"])
    widest = float(table[x].max()) if (table[x] > 0).any() else 1.0

    def place(across: float, up: float) -> tuple[float, float]:
        return LEFT + (RIGHT - LEFT) * across / widest, BOTTOM - (BOTTOM - TOP) * up

    drawn, marks = [], []
    labels = [svg.text(0, 12, "accuracy"), svg.text(RIGHT, HEIGHT - 6, x_name, "end")]
    for share in svg.ticks(1):
        y = place(0, share)[1]
        drawn.append(f'<path d="M{LEFT} {y:.1f}H{RIGHT}" stroke="#ddd"/>')
        labels.append(svg.text(LEFT - 8, y + 4, f"{share:.0%}", "end"))
    for tick in sorted(set(table[x])) if table[x].dtype.kind == "i" else svg.ticks(widest):
        labels.append(svg.text(place(tick, 0)[0], BOTTOM + 18, x_format.format(tick), "middle"))
    styles = zip(cycle(COLOURS), cycle(SHAPES))
    for (name, rows), (colour, shape) in zip(table.groupby(by, sort=False), styles, strict=False):
        values = sorted(zip(rows[x], rows.accuracy, strict=True))
        points = " ".join("{:.1f},{:.1f}".format(*place(*value)) for value in values)
        drawn.append(f'<polyline points="{points}" fill="none" stroke="{colour}"/>')
        for across, up in values:
            left, top = place(across, up)
            hint = svg.title(f"{name}: {up:.1%} at {x_format.format(across)}")
            drawn.append(
                svg.text_group("dot", 12, colour, [hint, svg.text(left, top + 4, shape, "middle")])
            )
        marks.append((str(name), colour, shape))
    axes = svg.text_group("axes", 13, "#444", labels)
    picture = svg.picture(WIDTH, HEIGHT, f"Accuracy against {x_name}", *drawn, axes)
    return f"<figure>{picture}{_key(marks)}</figure>"


def bars(values: pd.DataFrame, colours: Mapping[str, str], form: str, full: float = 1) -> str:
    """A row of figures and a bar for each row of `values`; the `colours`' columns are stacked."""
    rows = [f"<tr><td></td>{''.join(f'<th>{escape(name)}</th>' for name in colours)}</tr>"]
    for name, row in values[list(colours)].iterrows():
        figures = "".join(f"<td>{'' if pd.isna(n) else form.format(n)}</td>" for n in row)
        parts = "".join(
            f'<span style="width:{min(n / full, 1):.2%};background:{colours[column]}"></span>'
            for column, n in row.dropna().items()
        )
        rows.append(f"<tr><th>{escape(str(name))}</th>{figures}<td>{parts}</td></tr>")
    key = _key((name, colour, "■") for name, colour in colours.items()) * (len(colours) > 1)
    return f'<figure><table class="bars">{"".join(rows)}</table>{key}</figure>'


def shaded(shares: pd.DataFrame) -> str:
    """A matrix of shares in per cent, each cell as dark as its share is large."""

    def cell(share: float) -> str:
        ink = "#fff" if share > DARK else "#000"
        return (
            f'<td style="background:rgba(0,90,150,{share:.2f});color:{ink}">{100 * share:.0f}</td>'
        )

    head = "".join(f"<th>{escape(str(name))}</th>" for name in shares.columns)
    body = "".join(
        f"<tr><th>{escape(str(name))}</th>{''.join(map(cell, row))}</tr>"
        for name, row in shares.fillna(0).iterrows()
    )
    return (
        f'<figure><table class="shaded"><thead><tr><td></td>{head}</tr></thead>'
        f"<tbody>{body}</tbody></table></figure>"
    )
