import json
import zipfile

import numpy as np
import pandas as pd
import pytest
from scipy.cluster import hierarchy

import miner
from miner.core import memory
from miner.report import output_folder as results
from tests import planted

SONGS = planted.catalogue()
JAZZ, REGGAE = SONGS.iloc[0], SONGS.iloc[45]
RARE = pd.DataFrame(
    [
        ("a", JAZZ.artist, "Heard Only Once"),
        ("b", *REGGAE[1:]),
        ("b", "Newcomer", "First Single"),
        ("b", *SONGS.iloc[50, 1:]),
        ("c", "Hermit", "All Alone"),
    ],
    columns=["playlist", "artist", "title"],
)
LOG = pd.concat([planted.plays(SONGS), RARE], ignore_index=True)
LABELS = SONGS[::9].rename(columns={"truth": "genre"})[["artist", "genre"]]


@pytest.fixture(scope="module")
def model():
    return miner.mine(LOG, labels=LABELS)


@pytest.fixture(scope="module")
def folder(model, tmp_path_factory):
    model.save(folder := tmp_path_factory.mktemp("run"), report=False)
    return folder


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_rare_titles_are_placed_by_artist_or_company_and_marked(model):
    rare = model.clusters.set_index("title").loc[["Heard Only Once", "First Single", "All Alone"]]
    assert rare.basis.tolist() == ["inferred", "inferred", "unplaced"]
    assert rare.cluster_name.tolist() == rare.genre.tolist() == ["Jazz", "Reggae", ""]
    assert "Heard Only Once" not in {*model.neighbours.title, *model.neighbours.neighbour_title}


def test_a_few_labels_give_every_other_item_its_genre(model):
    table = model.clusters[model.clusters.basis == "clustered"]
    assert table.genre.tolist() == planted.truth(table, SONGS).tolist()
    assert (table.confidence == 1).tolist() == table.artist.isin(LABELS.artist).tolist()


def test_clusters_are_named_by_a_genre_column_or_else_by_their_artists():
    log = planted.plays(SONGS)
    named = miner.mine(log.assign(genre=planted.truth(log, SONGS).replace("Metal", "misc")))
    names = named.clusters.groupby(planted.truth(named.clusters, SONGS)).cluster_name.first()
    assert names.drop("Metal").tolist() == ["Country", "Jazz", "Reggae"]
    assert set(names["Metal"].split(", ")) < set(SONGS.artist[SONGS.truth == "Metal"])


def test_the_tree_is_scipys_over_the_leaves(model):
    assert hierarchy.is_valid_linkage(model.linkage)
    distances = model.distances().to_numpy()
    expected = hierarchy.linkage(distances[np.triu_indices(len(distances), 1)], "average")
    assert model.linkage[:, 2] == pytest.approx(expected[:, 2], abs=1e-5)


def test_similar_forgives_spelling_and_agrees_with_the_distances(model):
    name = f"{JAZZ.artist} - {JAZZ.title}"
    found = model.similar(name.upper()[:-1], 5, per_artist=0)
    nearest = model.distances()[name].drop(name).nsmallest(5)
    assert found.similarity.tolist() == pytest.approx((1 - 2 * nearest).tolist(), abs=1e-4)
    assert JAZZ.artist in set(found.artist)
    assert JAZZ.artist not in set(model.similar(name, per_artist=0, other_artists=True).artist)
    listed = model.neighbours[model.neighbours.title == JAZZ.title]
    assert model.similar(name).title.tolist() == listed.neighbour_title.tolist()
    assert "Jazz" not in set(model.similar(name, least=True).cluster_name)
    with pytest.raises(miner.InputError, match="did you mean Newcomer"):
        model.similar("Newc")


def test_why_shows_the_plays_that_link_two_titles(model):
    found = model.why("Newcomer", f"{REGGAE.artist} - {REGGAE.title}")
    assert found.links[["list_name", "gap", "second_title"]].to_numpy().tolist() == [
        ["b", 1, "First Single"]
    ]
    assert set(found.shared.name.str.split(" - ").str[0]) <= set(
        SONGS.artist[SONGS.truth == "Reggae"]
    )
    assert "never meet" in repr(model.why("Hermit", "Newcomer"))


def test_classify_places_new_plays_and_moves_nothing(folder):
    rows = [
        ("x", *JAZZ[1:]),
        ("x", "Fresh Face", "Debut"),
        ("y", REGGAE.artist.upper(), "Comeback"),
        ("z", "Stranger", "Who Knows"),
    ]
    table = miner.load(folder).classify(pd.DataFrame(rows, columns=RARE.columns)).set_index("title")
    table = table.loc[[JAZZ.title, "Debut", "Comeback", "Who Knows"]]
    assert table.cluster_name.tolist() == table.genre.tolist() == ["Jazz", "Jazz", "Reggae", ""]
    assert table.basis.tolist() == ["clustered", "inferred", "inferred", "unplaced"]
    assert table.new.tolist() == [False, True, True, True]


@pytest.mark.parametrize("measure", ["embedding", "cooccurrence", "correlation"])
def test_a_run_is_repeatable_and_survives_saving(measure, tmp_path):
    first = miner.mine(LOG, measure=measure)
    first.save(tmp_path / "a", report=False)
    miner.mine(LOG, measure=measure, min_plays=np.int64(5)).save(tmp_path / "b", report=False)
    assert contents(tmp_path / "a") == contents(tmp_path / "b")
    loaded = miner.load(tmp_path / "a")
    pd.testing.assert_frame_equal(loaded.clusters, first.clusters)
    pd.testing.assert_frame_equal(loaded.distances(), first.distances())


def test_an_interrupted_save_leaves_the_last_results(model, tmp_path, monkeypatch):
    miner.mine(LOG, level="artist").save(tmp_path, report=False)
    before = contents(tmp_path)

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setitem(results.WRITERS, "tree.txt", interrupt)
    with pytest.raises(KeyboardInterrupt):
        model.save(tmp_path, report=False)
    assert contents(tmp_path) == before


def test_saving_touches_only_its_own_files(model, tmp_path):
    (tmp_path / "report.html").write_text("mine")
    model.save(tmp_path, report=False)
    model.save(tmp_path, report=False)
    with pytest.raises(miner.InputError, match="not written by miner"):
        model.save(tmp_path)
    assert (tmp_path / "report.html").read_text() == "mine"


def test_a_newer_model_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "model.zip", "w") as archive:
        archive.writestr("facts.json", json.dumps({"format": 99}))
    with pytest.raises(miner.InputError, match="newer"):
        miner.load(tmp_path)


def test_items_close_the_corpus():
    names = [*SONGS.artist.unique()[::5], "Nobody Here"]
    model = miner.mine(LOG, items=names, level="artist", measure="correlation")
    assert set(model.clusters.artist) == set(names[:-1])
    assert "Nobody Here" in model.facts["cautions"][-1]


def test_a_job_too_large_for_memory_is_refused(monkeypatch):
    with pytest.raises(miner.InputError, match="--min-plays"):
        memory.check_matrix(10**7)
    monkeypatch.setattr(memory, "PER_ROW", 2**40)
    with pytest.raises(miner.InputError, match="fewer files"):
        miner.mine(LOG)


@pytest.mark.parametrize("measure", ["embedding", "cooccurrence", "correlation", "overlap"])
@pytest.mark.parametrize(
    ("lists", "groups"),
    [
        ("a", [0]),
        ("ab", [0, 0]),
        ("aa", [1, 1]),
        ("aaabbb", [1, 1, 1, 2, 2, 2]),
        ("aabbc", [1, 1, 2, 2, 0]),
    ],
)
def test_tiny_inputs(measure, lists, groups, tmp_path):
    log = SONGS[::3][: len(lists)].assign(playlist=list(lists))
    model = miner.mine(log, measure=measure)
    model.save(tmp_path)
    found = model.clusters.set_index("artist").cluster[log.artist].fillna(0).tolist()
    assert pd.factorize(np.array(found))[0].tolist() == pd.factorize(np.array(groups))[0].tolist()
    assert found.count(0) == groups.count(0)


def test_vectors_carry_the_names_and_give_the_distances(model):
    cosines = model.vectors @ model.vectors.T
    assert cosines.index.tolist() == model.distances().index.tolist()
    assert ((1 - cosines) / 2).to_numpy() == pytest.approx(model.distances().to_numpy(), abs=1e-5)


def test_large_vectors_are_saved_to_three_digits(model, tmp_path, monkeypatch):
    monkeypatch.setattr("miner.results.storage.EXACT_CELLS", 0)
    model.save(tmp_path, report=False)
    saved = miner.load(tmp_path).vectors.to_numpy()
    assert saved.dtype == np.float32
    assert 0 < np.abs(saved - model.vectors.to_numpy()).max() < 5e-4


def test_the_summary_says_how_much_came_from_where(model):
    table = model.clusters
    share = table.plays[table.genre_basis == "label"].sum() / table.plays.sum()
    assert f"{share:.0%} by your labels" in repr(model)


def test_items_have_their_album_length_and_last_play():
    rows = [
        ("2024-01-01 10:00", "Nas", "One Love", "Illmatic", "5:25"),
        ("2024-01-01 10:06", "Moby", "Porcelain", "", ""),
        ("2024-01-03 09:00", "Nas", "One Love", "", ""),
    ]
    log = pd.DataFrame(rows, columns=["time", "artist", "title", "album", "duration"])
    item = miner.mine(log).run.items.iloc[0]
    assert (item.album, item.duration, str(item.last_played)) == (
        "Illmatic",
        325,
        "2024-01-03 09:00:00",
    )


def test_classify_places_a_new_artist_by_what_the_reference_knows(model):
    plays = pd.DataFrame(
        [("Slayer", "Raining Blood"), tuple(JAZZ[1:])], columns=["artist", "title"]
    )
    slayer = model.classify(plays).set_index("artist").loc["Slayer"]
    assert (slayer.cluster_name, slayer.genre, slayer.genre_basis) == (
        "Metal",
        "Metal",
        "reference",
    )
