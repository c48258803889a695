import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from sklearn.metrics import adjusted_mutual_info_score

import miner
from miner.similarity import reduction
from tests import planted

SONGS = planted.catalogue()


def agreement(model, songs=SONGS):
    return adjusted_mutual_info_score(
        planted.truth(model.clusters, songs), model.clusters.cluster.fillna(0)
    )


def test_reduce_gives_the_leading_singular_vectors():
    generator = np.random.default_rng(0)
    matrix = generator.random((60, 5)) @ generator.random((5, 40)) - 1
    left, values, _ = np.linalg.svd(matrix, full_matrices=False)
    expected = left[:, :3] * values[:3] ** reduction.SINGULAR_POWER
    found = reduction.reduce(sp.csr_array(matrix.astype("f4")), 3)
    assert abs(found) == pytest.approx(abs(expected), abs=1e-3)


@pytest.mark.parametrize("level", ["artist", "title"])
@pytest.mark.parametrize("kind", ["sequence", "set"])
def test_planted_genres_and_their_number_are_found(level, kind):
    model = miner.mine(planted.plays(SONGS), level=level, kind=kind)
    assert len(model.genres) == 4
    assert agreement(model) == pytest.approx(1)
    assert not model.facts["cautions"]


def test_the_titles_of_a_few_artists_are_learned_on_their_own():
    songs = planted.catalogue(artists=1, titles=12)
    assert agreement(miner.mine(planted.plays(songs, stray=0), clusters=4), songs) == pytest.approx(
        1
    )


def test_genres_win_over_rotation_periods():
    songs = planted.catalogue(artists=120, titles=1)
    songs["year"] = 2000 + np.arange(len(songs)) % 10
    years = []
    for year in range(2000, 2009):
        log = planted.plays(songs[songs.year.isin([year, year + 1])], 240, stray=0.2, seed=year)
        start = pd.Timestamp(year, 1, 1) + pd.to_timedelta(log.playlist.astype(int) * 36, "h")
        years.append(
            log.assign(time=(start + pd.to_timedelta(log.index % 10 * 4, "min")).astype(str))
        )
    log = pd.concat(years, ignore_index=True)
    dated = miner.mine(log.drop(columns="playlist"), level="artist", clusters=4)
    undated = miner.mine(
        log.assign(playlist=log.index // 10).drop(columns="time"), level="artist", clusters=4
    )
    assert agreement(dated, songs) > 0.9 > 0.5 > agreement(undated, songs)
    assert dated.facts["checks"]["follows_date"] < 0.05


def test_an_artist_missing_from_one_source_joins_its_genre():
    first, second = SONGS[SONGS.index // 3 % 3 != 0], SONGS[SONGS.index // 3 % 3 != 1]
    logs = [
        planted.plays(first, 1000).assign(station="big"),
        planted.plays(second, 100).assign(station="small"),
    ]
    model = miner.mine(pd.concat(logs), level="artist", clusters=4)
    assert model.facts["corpora"] == ["big", "small"]
    assert agreement(model) == pytest.approx(1)


def test_noise_is_called_thin_and_genres_are_not():
    noise = miner.mine(planted.plays(SONGS, stray=0.75))
    assert noise.facts["checks"]["foresight"] < 0.55
    assert "too thin" in noise.facts["cautions"][0]
