import re
from xml.etree import ElementTree

import numpy as np
import pytest
from click.testing import CliRunner
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from miner.cli.tree import command
from miner.report.dendrogram import MARGIN, TREE_WIDTH, dendrogram_svg
from parsers.errors import InputError
from tests.report.station import MARKUP


def texts(svg, group):
    return [text.text for text in ElementTree.fromstring(svg).find(f"*[@class='{group}']")]


@pytest.mark.parametrize(
    ("chosen", "most"), [(None, 100), (None, 9), (2, 30), ("bjorn olafsdottir", 12)]
)
def test_order_heights_and_ranges_agree_with_scipy(model, chosen, most):
    svg = dendrogram_svg(model.run, chosen, most)
    names, every = texts(svg, "names"), [model.run.name(row) for row in model.leaves]
    assert 2 < len(names) <= most
    assert names == [every[i] for i in hierarchy.leaves_list(model.linkage) if every[i] in names]

    leaves = [every.index(name) for name in names]
    joined = squareform(hierarchy.cophenet(model.linkage))[np.ix_(leaves, leaves)]
    distances, heights = model.distances(names).to_numpy(), np.diag(joined, 1)
    expected = []
    for gap in np.argsort(heights):
        under = np.flatnonzero(joined[gap] <= heights[gap])
        pairs = squareform(distances[np.ix_(under, under)])
        expected.append((pairs.min(), pairs.max()))
    ranges = [[float(n) for n in label.strip("()").split(",")] for label in texts(svg, "ranges")]
    np.testing.assert_allclose(ranges, expected, atol=6e-4)
    uprights = [float(x) for x in re.findall(r"H([\d.]+)V", svg)]
    places = MARGIN + TREE_WIDTH * (1 - np.sort(heights) / heights.max())
    np.testing.assert_allclose(uprights, places, atol=0.06)


def test_a_cluster_is_drawn_by_its_most_played(model):
    svg = dendrogram_svg(model.run, 3, 5)
    rows = model.clusters.index[model.clusters.cluster == 3]
    assert set(texts(svg, "names")) == {model.run.name(row) for row in rows[:5]}
    assert f"<title>The 5 most played of the {len(rows)} titles of cluster 3<" in svg


@pytest.mark.parametrize("most", [2, 3, 30])
def test_a_name_is_in_its_drawing(model, most):
    assert any(MARKUP in name for name in texts(dendrogram_svg(model.run, MARKUP, most), "names"))


@pytest.mark.parametrize(
    ("arguments", "message"), [((0,), "no cluster 0"), (("qqqq",), "no 'qqqq'"), ((1, 1), "2 to")]
)
def test_mistakes(model, arguments, message):
    with pytest.raises(InputError, match=message):
        dendrogram_svg(model.run, *arguments)


def test_command(model, tmp_path):
    def tree(*arguments):
        return CliRunner().invoke(command, ["--from", str(tmp_path), *map(str, arguments)])

    model.save(tmp_path, report=False)
    done = tree("--cluster", 1, "--out", tmp_path / "one.svg")
    assert done.exit_code == 0 and "of cluster 1" in done.stderr
    assert (tmp_path / "one.svg").read_text(encoding="utf-8") == dendrogram_svg(model.run, 1)
    assert tree(MARKUP).stdout == dendrogram_svg(model.run, MARKUP)
    refused = tree("--out", tmp_path / "one.png")
    assert refused.exit_code == 2 and ".svg" in refused.stderr
