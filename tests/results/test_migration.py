"""saved/ holds earlier models of log.csv.

Version 0.1.0 made two in format 1: titles with labels, and artists. The third is in format 2.
"""

from pathlib import Path

import pandas as pd
import pytest

import miner

SAVED = Path(__file__).with_name("saved")
LOG = pd.read_csv(SAVED / "log.csv")
LABELS = pd.read_csv(SAVED / "labels.csv")


@pytest.fixture(params=["embedding", "correlation", "format-2"])
def old(request):
    return miner.load(SAVED / request.param)


def test_it_has_todays_columns(old):
    today = miner.mine(LOG, level=old.facts["level"]).run
    assert set(old.run.items) == set(today.items)
    assert set(old.run.artists) == set(today.artists)
    latest = pd.to_datetime(LOG.time).groupby(LOG.artist).max()
    assert old.run.items.groupby("artist").last_played.max().to_dict() == latest.to_dict()


def test_its_plays_keep_their_times_and_lines(old, tmp_path):
    old.save(tmp_path, report=False)
    for plays in (old.run.plays, miner.load(tmp_path).run.plays):
        assert plays.line.tolist() == list(range(2, len(LOG) + 2))
        assert plays.played_at.tolist() == pd.to_datetime(LOG.time).tolist()


def test_its_labels_and_votes_keep_their_basis():
    table = miner.load(SAVED / "embedding").clusters
    given = table.artist.isin(LABELS.artist)
    assert set(table.genre_basis[given]) == {"label"}
    assert set(table.genre_basis[~given]) == {"company"}
    assert set(miner.load(SAVED / "correlation").clusters.genre) == {""}


def test_questions_are_answered(old):
    item = old.clusters.iloc[0]
    name = old.run.name(0)
    assert set(old.similar(name, 3).cluster_name) == {item.cluster_name}
    assert old.why(*map(old.run.name, old.run.plays["item"][:2])).links.line[0] == 2
    assert item.artist in old.dendrogram(name)


def test_new_plays_are_classified(old):
    known = old.clusters.iloc[0]
    plays = [(known.artist, known.title or "Any"), ("Fresh Face", "Debut")]
    table = old.classify(pd.DataFrame(plays, columns=["artist", "title"])).set_index("artist")
    assert table.cluster.tolist() == [known.cluster] * 2
    assert table.genre.tolist() == [known.genre] * 2
    assert table.new.to_dict() == {known.artist: False, "Fresh Face": True}


def test_it_is_saved_again_whole(old, tmp_path):
    old.save(tmp_path)
    again = miner.load(tmp_path)
    pd.testing.assert_frame_equal(again.clusters, old.clusters)
    pd.testing.assert_frame_equal(again.distances(), old.distances())


def test_a_new_run_keeps_its_clusters(old):
    columns = ["artist", "title", "cluster", "cluster_name", "broad_genre"]
    new = miner.mine(LOG, earlier=old)
    pd.testing.assert_frame_equal(new.clusters[columns], old.clusters[columns])
