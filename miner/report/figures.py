"""The figures of `miner evaluate`, as one page that works offline."""

from collections.abc import Iterator, Mapping
from html import escape

import pandas as pd
import plotly.graph_objects as go
from plotly.offline import get_plotlyjs

_STYLE = "body{font:16px system-ui,sans-serif;max-width:70em;margin:auto;padding:1em}"
_VERDICT_COLOURS = {"good": "#0072b2", "wrong": "#d55e00", "unknown": "#bbbbbb"}


def _text(values: pd.Series | pd.Index) -> list[str]:
    """Plotly reads tags in any text."""
    return [escape(str(value), quote=False) for value in values]


def _figure(traces: list, x: str, y: str, **layout: object) -> go.Figure:
    figure = go.Figure(traces)
    figure.update_layout(template="simple_white", xaxis_title=x, yaxis_title=y, margin_t=20)
    return figure.update_layout(**layout)


def _lines(table: pd.DataFrame, by: str, x: str, y: str) -> list[go.Scatter]:
    named = table.assign(name=_text(table[by])).groupby("name", sort=False)
    return [
        go.Scatter(x=rows[x], y=rows[y], name=name, mode="lines+markers") for name, rows in named
    ]


def _one_at_a_time(figure: go.Figure, methods: pd.Series) -> go.Figure:
    """Add a menu that chooses whose traces show; `methods` names each trace's."""
    buttons = [
        {"label": label, "args": ["visible", (methods == method).tolist()]}
        for method, label in zip(methods.unique(), _text(methods.unique()), strict=True)
    ]
    for trace, method in zip(figure.data, methods, strict=True):
        trace.visible = method == methods.iloc[0]
    menu = {"buttons": buttons, "x": 0, "xanchor": "left", "y": 1.01, "yanchor": "bottom"}
    return figure.update_layout(updatemenus=[menu])


def _ratios(table: pd.DataFrame) -> go.Figure:
    dots = _lines(table.assign(genre=_text(table.genre)), "method", "genre", "ratio")
    figure = _figure(dots, "", "intra / inter", yaxis_type="log", xaxis_type="category")
    return figure.update_traces(mode="markers", marker_size=9)


def _confusion(table: pd.DataFrame) -> go.Figure:
    maps = []
    for _, rows in table.groupby("method", sort=False):
        matrix = rows.pivot(index="genre", columns="predicted", values="share") * 100
        maps.append(go.Heatmap(z=matrix, x=_text(matrix.columns), y=_text(matrix.index)))
    axes = {"xaxis_type": "category", "yaxis_type": "category", "yaxis_autorange": "reversed"}
    figure = _figure(maps, "predicted", "true genre", height=650, **axes)
    figure.update_traces(zmin=0, zmax=100, colorscale="Blues", texttemplate="%{z:.0f}")
    return _one_at_a_time(figure, table.method.drop_duplicates())


def _holdout(table: pd.DataFrame) -> Iterator[tuple[str, go.Figure]]:
    percent = {"yaxis_tickformat": ".0%", "showlegend": True}
    lines = _lines(table[table.headline], "method", "training", "accuracy")
    yield "Accuracy by training size", _figure(lines, "items a genre", "accuracy", **percent)
    largest = table[table.training == table.training.max()]
    lines = _lines(largest, "method", "max_zeros", "accuracy")
    yield (
        f"The confidence filter, t{table.training.max()}",
        _figure(lines, "zero similarities allowed among the neighbours", "accuracy", **percent),
    )
    table = table.assign(size="t" + table.training.astype("str"))
    table = table[table.groupby("method").prediction_rate.transform("min") < 1]
    if len(table):
        lines = [
            line
            for _, rows in table.groupby("method", sort=False)
            for line in _lines(rows, "size", "prediction_rate", "accuracy")
        ]
        figure = _figure(lines, "prediction rate", "accuracy", xaxis_tickformat=".0%", **percent)
        methods = table.drop_duplicates(["method", "size"]).method
        yield "Accuracy against prediction rate", _one_at_a_time(figure, methods)


def _stacked(table: pd.DataFrame) -> go.Figure:
    names = _text(table.method + ", level " + table.level.astype("str") + ", by " + table.judged_by)
    bars = [
        go.Bar(y=names, x=table[verdict], name=verdict, orientation="h", marker_color=colour)
        for verdict, colour in _VERDICT_COLOURS.items()
    ]
    layout = {"barmode": "stack", "xaxis_tickformat": ".0%", "yaxis_autorange": "reversed"}
    return _figure(bars, "clusters", "", height=150 + 28 * len(table), **layout)


def _figures(tables: Mapping[str, pd.DataFrame]) -> Iterator[tuple[str, go.Figure]]:
    if "ratios" in tables:
        yield "Similarity within a genre, over that to other genres", _ratios(tables["ratios"])
    if "holdout" in tables:
        yield from _holdout(tables["holdout"])
        yield "Confusion matrix, per cent", _confusion(tables["confusion"])
    if "levels" in tables:
        yield "Pairs (level 1) and clusters of 3 to 5 (level 2)", _stacked(tables["levels"])
    for form, table in tables["soundness"].groupby("form") if "soundness" in tables else ():
        scores = ("soundness", "completeness")
        bars = [go.Bar(x=_text(table.method), y=table[score], name=score) for score in scores]
        yield f"Against judged {form}", _figure(bars, "", "", yaxis_tickformat=".0%")


def figures_page(tables: Mapping[str, pd.DataFrame]) -> str:
    summary = tables["summary"].to_html(
        index=False, na_rep="", float_format="{:.3f}".format, border=0
    )
    sections = [
        f"<h2>{title}</h2>"
        + figure.to_html(
            full_html=False,
            include_plotlyjs=False,
            div_id=f"figure-{number}",
            config={"displaylogo": False},
        )
        for number, (title, figure) in enumerate(_figures(tables))
    ]
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>Evaluation</title>'
        f"<style>{_STYLE}td,th{{padding:.2em .5em;text-align:right}}</style>"
        f"<script>{get_plotlyjs()}</script><h1>Evaluation</h1>"
        f'<div style="overflow-x:auto">{summary}</div>{"".join(sections)}</html>'
    )
