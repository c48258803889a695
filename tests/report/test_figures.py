import pandas as pd
import pytest
from bs4 import BeautifulSoup

from miner.report import plots


def parse(html):
    return BeautifulSoup(html, "lxml")


def test_a_line_passes_through_its_values_and_skips_the_missing():
    table = pd.DataFrame({"method": "<b>", "size": [8, 2, 4], "accuracy": [1, 0.5, None]})
    figure = parse(plots.lines(table, "method", "size", "items"))
    points = [[float(n) for n in point.split(",")] for point in figure.polyline["points"].split()]
    quarter = plots.LEFT + (plots.RIGHT - plots.LEFT) / 4
    assert points == [[quarter, (plots.TOP + plots.BOTTOM) / 2], [plots.RIGHT, plots.TOP]]
    assert figure.select_one(".key").text.endswith("<b>") and not figure.b


@pytest.mark.parametrize(("value", "width"), [(1.5, "25.00%"), (float("inf"), "100.00%")])
def test_a_bar_is_as_long_as_its_value(value, width):
    figure = parse(plots.bars(pd.DataFrame({"ratio": [value]}), {"ratio": "red"}, "{:.2f}", 6))
    assert figure.td.find_next("td").text == f"{value:.2f}"
    assert figure.span["style"] == f"width:{width};background:red"


def test_a_shaded_table_keeps_rows_and_columns():
    shares = pd.DataFrame([[0.9, 0.1], [None, 1]], ["jazz", "rock"], ["jazz", "rock"])
    rows = [[cell.text for cell in row] for row in parse(plots.shaded(shares)).select("tbody tr")]
    assert rows == [["jazz", "90", "10"], ["rock", "0", "100"]]
