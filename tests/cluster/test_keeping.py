import pandas as pd
import pytest

import miner
from tests import planted

SONGS = planted.catalogue()
OLD = SONGS[SONGS.truth != "Country"]
RULE = ["decision", "level", "artist", "name", "into"]


def tagged(plays):
    return plays.assign(genre=planted.truth(plays, SONGS))


def numbers(model):
    return model.genres.set_index("cluster_name").cluster.to_dict()


@pytest.fixture(scope="module")
def first():
    return miner.mine(tagged(planted.plays(OLD[OLD.index % 5 > 0], lists=150)))


def test_numbers_and_names_stay_while_new_music_comes_in(first):
    # Now the least played cluster is the most played, and a new scene is second.
    last = first.genres.cluster_name.iloc[-1]
    more = planted.plays(SONGS[SONGS.truth == last], lists=100, seed=2)
    plays = pd.concat([planted.plays(SONGS, seed=1), more.assign(playlist="x" + more.playlist)])
    model = miner.mine(tagged(plays), earlier=first)
    assert numbers(model) == numbers(first) | {"Country": 4}
    assert model.clusters.cluster_name.tolist() == planted.truth(model.clusters, SONGS).tolist()


def test_a_cluster_that_is_gone_leaves_its_number_free(first, tmp_path):
    gone = first.genres.cluster_name[0]
    model = miner.mine(tagged(planted.plays(OLD[OLD.truth != gone])), earlier=first)
    assert numbers(model) == {name: n for name, n in numbers(first).items() if name != gone}
    model.save(tmp_path)
    back = miner.mine(tagged(planted.plays(OLD)), earlier=tmp_path)
    assert numbers(back) == numbers(first) | {gone: 4}


def test_corrections_hold_in_later_runs(first):
    plays, pinned = tagged(planted.plays(OLD)), OLD.artist.iloc[0]
    rules = [
        ("rename", "genre", "", "Reggae", "Island sounds"),
        ("merge", "cluster", "", "Metal", "Jazz"),
        ("pin", "artist", "", pinned, "Blues"),
    ]
    second = miner.mine(plays, earlier=first, corrections=pd.DataFrame(rules, columns=RULE))
    for model in (second, miner.mine(plays, earlier=second)):
        before, table = numbers(first), model.clusters
        assert numbers(model) == {"Island sounds": before["Reggae"], "Jazz": before["Jazz"]}
        assert set(table.genre) == {"Island sounds", "Jazz", "Blues"}
        assert set(table.artist[table.genre == "Blues"]) == {pinned}


@pytest.mark.parametrize("option", [{"clusters": 5}, {"level": "artist"}])
def test_options_that_contradict_the_earlier_run_are_refused(first, option):
    with pytest.raises(miner.InputError, match=f"{next(iter(option))}="):
        miner.mine(planted.plays(OLD), earlier=first, **option)
