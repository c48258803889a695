from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

import miner
from miner.cli.tree import command
from miner.report.dendrogram import KEY, dendrogram_svg
from parsers.errors import InputError
from tests import planted
from tests.report.drawings import joins, texts
from tests.report.station import MARKUP


@pytest.mark.parametrize(
    ("chosen", "most"), [(None, 100), (None, 9), (2, 30), ("bjorn olafsdottir", 12)]
)
def test_order_heights_and_ranges_agree_with_scipy(model, chosen, most):
    svg = dendrogram_svg(model.run, chosen, most)
    names, every = texts(svg, "names"), [model.run.name(row) for row in model.leaves]
    assert 2 < len(names) <= most
    assert names == [every[i] for i in hierarchy.leaves_list(model.linkage) if every[i] in names]

    leaves = [every.index(name) for name in names]
    # The joins' order stands in for their heights, which can be tied.
    ranked = model.linkage.copy()
    ranked[:, 2] = np.arange(1, len(ranked) + 1)
    joined = squareform(hierarchy.cophenet(ranked))[np.ix_(leaves, leaves)]
    distances, heights = model.distances(names).to_numpy(), np.diag(joined, 1)
    unders = [np.flatnonzero(joined[gap] <= height) for gap, height in enumerate(heights)]
    means = [
        distances[np.ix_(under[under <= gap], under[under > gap])].mean()
        for gap, under in enumerate(unders)
    ]
    expected = []
    for under in sorted(unders, key=len):
        pairs = squareform(distances[np.ix_(under, under)])
        expected.append((max(means[under[0] : under[-1]]), pairs.min(), pairs.max()))
    np.testing.assert_allclose(joins(svg), expected, atol=6e-4)


@pytest.mark.parametrize("linkage", ["average", "single", "complete"])
def test_a_whole_tree_keeps_the_runs_heights(linkage):
    plays = planted.plays(planted.catalogue(3, 2), lists=60, length=5)
    model = miner.mine(plays, measure="correlation", linkage=linkage)
    heights = sorted(height for height, *_ in joins(dendrogram_svg(model.run)))
    np.testing.assert_allclose(heights, model.linkage[:, 2], atol=6e-4)


def test_joins_agree_with_their_labels_whatever_heights_the_run_saved(model):
    squashed = replace(model.run, linkage=model.linkage * [1, 1, 0.1, 1])
    for height, low, high in joins(dendrogram_svg(squashed, None, 12)):
        assert low - 1e-3 <= height <= high + 1e-3


def test_a_cluster_is_drawn_by_its_most_played(model):
    svg = dendrogram_svg(model.run, 3, 5)
    rows = model.clusters.index[model.clusters.cluster == 3]
    assert set(texts(svg, "names")) == {model.run.name(row) for row in rows[:5]}
    name = model.genres.cluster_name[2]
    assert texts(svg, "heading") == [
        f"The 5 most played of the {len(rows)} titles of cluster 3, {name}"
    ]
    assert texts(svg, "key") == list(KEY)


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
