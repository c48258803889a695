import shutil
from dataclasses import replace
from pathlib import Path

import mutagen
import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform

import miner
from miner.report.page import airtime, islands, quality, render, report_data
from tests import planted


def test_a_saved_run_gives_the_same_page_and_names_no_folder(model, tmp_path):
    model.save(tmp_path)
    page = render(miner.load(tmp_path).run)
    assert page == (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "broken.json" in page and "private-folder" not in page


def test_each_audio_file_counts_as_a_file(tmp_path):
    songs = planted.catalogue(1, 2)
    for song in songs.itertuples():
        path = tmp_path / f"{song.Index}.flac"
        audio = mutagen.File(
            shutil.copy(Path(__file__).parents[1] / "tagging/audio/tone.flac", path)
        )
        audio.update(artist=song.artist, title=song.title, album="Sampler")
        audio.save()
    songs[["artist", "title"]].to_csv(tmp_path / "list.csv", index=False)
    assert report_data(miner.mine(tmp_path).run)["run"]["files"] == len(songs) + 1


@pytest.mark.parametrize("kind", ["sequence", "set"])
def test_neighbour_counts_are_those_of_why(kind):
    model = miner.mine(planted.plays(planted.catalogue(4, 2), lists=60, length=6), kind=kind)
    near = report_data(model.run)["neighbours"]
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
    near, artists = report_data(model.run)["neighbours"], model.clusters.artist.to_numpy()
    own = np.repeat(artists, near["counts"])
    found = set(zip(own, artists[near["item"]], near["met"]["pages"], strict=True))
    assert found == {*rows[3:], *((b, a, n) for a, b, n in rows[3:])}


def test_a_groups_programmes_are_those_that_play_it_however_small(model, monkeypatch):
    monkeypatch.setattr(airtime, "LISTED_EACH", 1)
    plays = model.run.plays
    cluster = model.clusters.cluster[plays["item"]].to_numpy(int)
    shows = np.where(cluster == 4, "Specialist", np.where(plays.index % 50, "Daytime", "Filler"))
    mix = report_data(replace(model.run, plays=plays.assign(programme=shows)))["airtime"][
        "programmes"
    ]
    assert sorted(mix["labels"]) == ["Daytime", "Specialist"] and mix["of"] == 3
    assert mix["whole"]["cluster"].tolist() == [0, *model.genres.plays]


def test_islands_follow_shares_lie_apart_and_hide_no_dot(model):
    drawn = report_data(model.run)["map"]
    points, islands = np.c_[drawn["x"], drawn["y"]], np.array(drawn["islands"])
    own = islands[model.clusters.cluster[drawn["item"]].to_numpy(int) - 1]
    radii = islands[:, 3]
    np.testing.assert_allclose(radii**2 / sum(radii**2), model.genres.plays / 1198, atol=1e-4)
    assert (np.linalg.norm(points - own[:, 1:3], axis=1) < own[:, 3]).all()
    assert (pdist(islands[:, 1:3]) > pdist(radii[:, None], lambda a, b: a[0] + b[0])).all()
    assert pdist(points).min() > 1.5 * islands[:, 4].min()


def test_an_island_keeps_neighbours_near():
    generator = np.random.default_rng(0)
    group = generator.permutation(np.arange(240) // 20)
    vectors = islands.unit(np.eye(32)[group] + generator.normal(0, 0.08, (240, 32)))
    points = islands._onto_disc(islands._arrange([vectors])[0])
    distances = squareform(pdist(np.c_[points.real, points.imag]))
    same = group[:, None] == group
    assert distances[same].mean() < 0.5 * distances[~same].mean()


def merges(*rows):
    table = pd.DataFrame(rows, columns=["decision", "name", "plays", "doubt"])
    return table.assign(
        level="artist", artist="", into="Other", into_plays=99, reason="one slip", score=95
    )


def test_doubtful_merges_are_ranked_by_plays_and_doubt():
    found = quality._merges(
        merges(
            ("merged", "sure", 90, 0),
            ("merged", "rare", 1, 1),
            ("merged", "weighty", 40, 0.5),
            ("apart", "near", 5, 0.2),
        )
    )
    assert {name: [row[2] for row in found[name]["rows"]] for name in list(found)[:3]} == {
        "doubtful": ["weighty", "rare"],
        "largest": ["sure", "weighty", "rare"],
        "apart": ["near"],
    }
    assert found["apart"]["rows"][0][-1] == "One letter differs."
    assert found["apart"]["corrections"] == ["merge,artist,,near,Other"]


def test_a_row_to_copy_overrules_its_merge(tmp_path):
    plays = pd.DataFrame(
        {"artist": ["-M-, Le Chanteur"] * 5 + ["-M- Le Chanteur"], "title": "Onde"}
    )
    found = report_data(miner.mine(plays).run)["quality"]
    (row,) = found["largest"]["corrections"]
    assert ",-M" not in row and '"-M' not in row, "a spreadsheet would run it as a formula"
    (tmp_path / "mine.csv").write_text(f"{found['correctionsHeader']}\n{row}\n")
    assert miner.clean(plays).artist_id.nunique() == 1
    assert miner.clean(plays, corrections=tmp_path / "mine.csv").artist_id.nunique() == 2


@pytest.mark.parametrize("folder", ["/home/a b/", "C:\\Users\\a\\", "../logs.zip/", ""])
def test_a_problem_names_its_file_alone(folder):
    message = "{0}x.csv, line 3: no artist/title in '{0}x.csv'"
    assert quality._without_folders(message.format(folder)) == message.format("")
