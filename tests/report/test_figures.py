import lxml.html
import pandas as pd
import pytest

from miner.report import plots


def find(html, selector):
    return lxml.html.fromstring(html).cssselect(selector)


def test_a_line_passes_through_its_values_and_skips_the_missing():
    table = pd.DataFrame({"method": "<b>", "size": [8, 2, 4], "accuracy": [1, 0.5, None]})
    figure = plots.lines(table, "method", "size", "items")
    (line,) = find(figure, "polyline")
    points = [[float(n) for n in point.split(",")] for point in line.get("points").split()]
    quarter = plots.LEFT + (plots.RIGHT - plots.LEFT) / 4
    assert points == [[quarter, (plots.TOP + plots.BOTTOM) / 2], [plots.RIGHT, plots.TOP]]
    assert find(figure, ".key")[0].text_content().endswith("<b>") and not find(figure, "b")


@pytest.mark.parametrize(("value", "width"), [(1.5, "25.00%"), (float("inf"), "100.00%")])
def test_a_bar_is_as_long_as_its_value(value, width):
    figure = plots.bars(pd.DataFrame({"ratio": [value]}), {"ratio": "red"}, "{:.2f}", 6)
    assert find(figure, "th + td")[0].text == f"{value:.2f}"
    assert find(figure, "span")[0].get("style") == f"width:{width};background:red"


def test_a_shaded_table_keeps_rows_and_columns():
    shares = pd.DataFrame([[0.9, 0.1], [None, 1]], ["jazz", "rock"], ["jazz", "rock"])
    rows = [[cell.text for cell in row] for row in find(plots.shaded(shares), "tbody tr")]
    assert rows == [["jazz", "90", "10"], ["rock", "0", "100"]]
