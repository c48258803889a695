"""The figures of `miner evaluate`, as one page that works offline."""

from collections.abc import Callable, Iterator, Mapping
from html import escape

import numpy as np
import pandas as pd

from miner.report import plots

BLUE, RED = plots.COLOURS[:2]
VERDICTS = {"good": BLUE, "wrong": RED, "unknown": "#bbbbbb"}
# A heading, and the HTML under it.
Section = tuple[str, str]


def _for_each_method(table: pd.DataFrame, draw: Callable[[pd.DataFrame], str]) -> str:
    """There can be dozens of methods, so only the first one's figure starts open."""
    return "".join(
        f"<details{' open' * (place == 0)}><summary>{escape(str(method))}</summary>"
        f"{draw(rows)}</details>"
        for place, (method, rows) in enumerate(table.groupby("method", sort=False))
    )


def _ratios(rows: pd.DataFrame) -> str:
    """Each method has its own scale, since the measures' ratios do not compare."""
    largest = rows.ratio[np.isfinite(rows.ratio) & (rows.ratio > 0)].max()
    full = 1 if pd.isna(largest) else largest
    return plots.bars(rows.set_index("genre"), {"ratio": BLUE}, "{:.2f}", full)


def _confusion(rows: pd.DataFrame) -> str:
    return plots.shaded(rows.pivot(index="genre", columns="predicted", values="share"))


def _trade_off(rows: pd.DataFrame) -> str:
    sized = rows.assign(size="t" + rows.training.astype("str"))
    return plots.lines(sized, "size", "prediction_rate", "prediction rate", "{:.0%}")


def _holdout(table: pd.DataFrame) -> Iterator[Section]:
    yield (
        "Accuracy by training size",
        plots.lines(table[table.headline], "method", "training", "items a genre"),
    )
    largest = table[table.training == table.training.max()]
    yield (
        f"The confidence filter, t{table.training.max()}",
        plots.lines(largest, "method", "max_zeros", "zero similarities allowed"),
    )
    filtering = table[table.groupby("method").prediction_rate.transform("min") < 1]
    if len(filtering):
        yield "Accuracy against prediction rate", _for_each_method(filtering, _trade_off)


def _sections(tables: Mapping[str, pd.DataFrame]) -> Iterator[Section]:
    if "ratios" in tables:
        ratios = _for_each_method(tables["ratios"], _ratios)
        yield "Similarity within a genre, over that to other genres", ratios
    if "holdout" in tables:
        yield from _holdout(tables["holdout"])
        confusion = _for_each_method(tables["confusion"], _confusion)
        yield (
            "Confusion matrix: the per cent of each row's genre taken for each column's",
            confusion,
        )
    if "levels" in tables:
        table = tables["levels"]
        names = table.method + ", level " + table.level.astype("str") + ", by " + table.judged_by
        verdicts = plots.bars(table.set_index(names), VERDICTS, "{:.0%}")
        yield "Pairs (level 1) and clusters of 3 to 5 (level 2)", verdicts
    for form, table in tables["soundness"].groupby("form") if "soundness" in tables else ():
        scores = (
            plots.bars(table.set_index("method"), {score: BLUE}, "{:.0%}")
            for score in ("soundness", "completeness")
        )
        yield f"Against judged {form}", "".join(scores)


def figures_page(tables: Mapping[str, pd.DataFrame]) -> str:
    summary = tables["summary"].to_html(
        index=False, na_rep="", float_format="{:.3f}".format, border=0
    )
    sections = "".join(f"<h2>{heading}</h2>{body}" for heading, body in _sections(tables))
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>Evaluation</title>'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<style>{plots.STYLE}</style><h1>Evaluation</h1>"
        f"<figure>{summary}</figure>{sections}</html>"
    )
