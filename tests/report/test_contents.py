import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform

import miner
from miner.report.page import contents, islands, quality, render
from tests import planted


def test_a_saved_run_gives_the_same_page_and_names_no_folder(model, tmp_path):
    model.save(tmp_path)
    page = render(miner.load(tmp_path).run)
    assert page == (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "broken.json" in page and "private-folder" not in page


@pytest.mark.parametrize("kind", ["sequence", "set"])
def test_neighbour_counts_are_those_of_why(kind):
    model = miner.mine(planted.plays(planted.catalogue(4, 2), lists=60, length=6), kind=kind)
    near = contents(model.run)["neighbours"]
    own = np.repeat(np.arange(len(near["counts"])), near["counts"])
    assert sum(counts.sum() for counts in near["met"].values()) > 0
    for at in range(0, len(own), 23):
        gap = model.why(model.run.name(own[at]), model.run.name(near["item"][at])).links.gap
        expected = {"beside": (gap == 1).sum(), "near": (gap > 1).sum(), "sets": gap.isna().sum()}
        assert {way: n[at] for way, n in near["met"].items() if n[at]} == {
            way: n for way, n in expected.items() if n
        }


def test_page_counts_stand_behind_neighbours():
    rows = [("A1", "A1", 90), ("Bee", "Bee", 80), ("Cat", "Cat", 70)]
    rows += [("Bee", "A1", 40), ("Bee", "Cat", 9), ("A1", "Cat", 2)]
    model = miner.mine(pd.DataFrame(rows, columns=["a", "b", "pages"]), measure="overlap")
    near, artists = contents(model.run)["neighbours"], model.clusters.artist.to_numpy()
    own = np.repeat(artists, near["counts"])
    found = set(zip(own, artists[near["item"]], near["met"]["pages"], strict=True))
    assert found == {*rows[3:], *((b, a, n) for a, b, n in rows[3:])}


def test_mixes_equal_a_plain_count(model):
    plays, mixes = model.run.plays, contents(model.run)["airtime"]
    cluster = model.clusters.cluster[plays["item"]].to_numpy(int)
    for name, column in (
        ("hours", plays.played_at.dt.strftime("%H")),
        ("periods", plays.played_at.dt.strftime("%Y")),
        ("programmes", plays.programme),
    ):
        expected = pd.crosstab(column, cluster)
        expected = expected.reindex(index=mixes[name]["labels"], columns=range(5), fill_value=0)
        assert mixes[name]["counts"].sum() == len(plays)
        assert mixes[name]["counts"].tolist() == expected.to_numpy().ravel().tolist()


def test_islands_are_apart_and_no_dot_hides_another(model):
    drawn = contents(model.run)["map"]
    points, islands = np.c_[drawn["x"], drawn["y"]], np.array(drawn["islands"])
    own = islands[model.clusters.cluster[drawn["item"]].to_numpy(int) - 1]
    assert (np.linalg.norm(points - own[:, 1:3], axis=1) < own[:, 3]).all()
    assert (pdist(islands[:, 1:3]) > pdist(islands[:, 3:], lambda a, b: a[0] + b[0])).all()
    assert pdist(points).min() > 1.5


def test_an_island_keeps_neighbours_near():
    generator = np.random.default_rng(0)
    group = generator.permutation(np.arange(240) // 20)
    vectors = islands.unit(np.eye(32)[group] + generator.normal(0, 0.08, (240, 32)))
    points = islands._onto_disc(islands._arrange([vectors])[0])
    distances = squareform(pdist(np.c_[points.real, points.imag]))
    same = group[:, None] == group
    assert distances[same].mean() < 0.5 * distances[~same].mean()


def test_largest_and_most_doubtful_merges():
    rows = [("merged", "big", 90, 100), ("merged", "shaky", 2, 71), ("merged", "fair", 9, 95)]
    merges = pd.DataFrame([*rows, ("apart", "near", 5, 60)])
    merges.columns = ["decision", "name", "plays", "score"]
    found = quality._merges(merges.assign(level="", artist="", into="", into_plays=99, reason=""))
    assert {name: [row[2] for row in part["rows"]] for name, part in found.items()} == {
        "largest": ["big", "fair", "shaky"],
        "doubtful": ["shaky", "fair"],
        "apart": ["near"],
    }


@pytest.mark.parametrize("folder", ["/home/a b/", "C:\\Users\\a\\", "../logs.zip/", ""])
def test_a_problem_names_its_file_alone(folder):
    message = "{0}x.csv, line 3: no artist/title in '{0}x.csv'"
    assert quality._without_folders(message.format(folder)) == message.format("")
