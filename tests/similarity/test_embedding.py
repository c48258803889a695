import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from scipy.sparse.csgraph import connected_components
from sklearn.metrics import adjusted_mutual_info_score

import miner
from benchmarks.steps import without
from miner.api.observe import observe
from miner.options import ReadOptions
from miner.similarity import association, reduction, spaces, windows
from miner.similarity.embedding import embed
from miner.similarity.evidence import Lists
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
    found = reduction.reduce(
        [sp.csr_array(part) for part in np.array_split(matrix.astype("f4"), 2)], 3
    )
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


def test_naming_the_stations_keeps_what_their_formats_tell():
    """Each station shuffles one genre, so only who plays whom is evidence."""
    logs = [
        planted.plays(songs, 40, seed=1).assign(
            station=genre, playlist=lambda t, g=genre: g + t.playlist
        )
        for genre, songs in SONGS.groupby("truth")
    ]
    hits = planted.plays(SONGS, 12, stray=0.75)
    hits = hits.assign(station=np.take(planted.GENRES, hits.playlist.astype(int) % 4))
    log = pd.concat([*logs, hits], ignore_index=True)
    assert agreement(miner.mine(log, level="artist", clusters=4)) == pytest.approx(1)


def test_the_words_of_its_titles_place_an_artist_that_has_no_company():
    words = SONGS.truth + " " + SONGS.truth + "tune " + SONGS.truth + "mix"
    songs = SONGS.assign(title=SONGS.title + " " + words)
    loner = {"playlist": ["own"], "artist": "Loner", "title": "Reggae Reggaetune Reggaemix"}
    log = pd.concat([planted.plays(songs), pd.DataFrame(loner)], ignore_index=True)
    cluster = miner.mine(log, level="artist", clusters=4).clusters.set_index("artist").cluster
    assert cluster["Loner"] == cluster[songs.artist[songs.truth == "Reggae"].iloc[0]]


@pytest.mark.parametrize("level", ["artist", "title"])
@pytest.mark.parametrize("kind", ["sequence", "set"])
def test_associations_do_not_depend_on_the_size_of_a_block(monkeypatch, kind, level):
    evidence = observe(planted.plays(SONGS, 40), level, options=ReadOptions(kind=kind))
    sizes = len(evidence.artists), len(evidence.items) if level == "title" else None
    whole = association.associate(evidence.corpora[0], *sizes).toarray()
    monkeypatch.setattr(windows, "BLOCK_PAIRS", 50)
    assert whole.any()
    in_blocks = association.associate(evidence.corpora[0], *sizes).toarray()
    assert in_blocks == pytest.approx(whole, abs=1e-5)


def test_large_sets_make_pairs_in_proportion_to_their_rows_and_are_counted_first(monkeypatch):
    generator = np.random.default_rng(0)
    artist = np.concatenate([generator.choice(900, 300, replace=False) for _ in range(3)])
    sets = Lists("a", "set", artist, artist, np.arange(900) // 300, *np.full((3, 900), -1))
    asked = []
    monkeypatch.setattr(association.memory, "check_memory", lambda size, *_: asked.append(size))
    pairs = association.associate(sets, 900).nnz
    assert 0 < pairs <= asked[0] / association.BYTES_PER_PAIR <= association.SPEAKERS * 900


def test_a_row_counts_as_many_plays_as_it_says_but_shows_its_company_once():
    log = miner.read(planted.plays(SONGS, 8).drop_duplicates("title"))
    log["plays"] = np.arange(len(log)) % 3 * 50
    items = miner.mine(log).clusters
    assert dict(zip(items.title, items.plays, strict=True)) == dict(
        zip(log.title, log.plays, strict=True)
    )
    shouted = pd.concat([log, log[1:2].assign(title=log.title[1].upper(), position=99, plays=7)])
    assert miner.mine(shouted).run.spellings.plays.tolist() == [7]
    assert items.plays.is_monotonic_decreasing
    assert items.leaf.notna().all()


def test_a_titles_neighbours_are_by_other_artists_unless_that_is_lifted():
    log = planted.plays(SONGS)
    listed = miner.mine(log).neighbours.astype(str)
    assert (listed.artist != listed.neighbour_artist).all()
    assert not listed.duplicated(["artist", "title", "neighbour_artist"]).any()
    free = miner.mine(log, per_artist=0).neighbours.astype(str)
    assert (free.artist == free.neighbour_artist).any()


def test_a_corpus_alone_has_no_words_from_another():
    log = pd.DataFrame({"artist": ["Can", "Neu"] * 2, "title": ["Oh", "Hero", "A Dub", "B Dub"]})
    evidence = observe(log.assign(station=["x", "x", "y", "y"]))
    shared = [evidence.words.of_artists(names, 2).nnz for names in (["x"], ["y"], ["x", "y"])]
    assert shared == [0, 2, 2]


def test_the_hours_of_stations_are_left_out_where_the_order_of_play_tells_genres():
    log = planted.plays(SONGS)
    evidence = observe(log.assign(station=np.where(log.playlist.astype(int) % 2, "x", "y")))
    with without("stations and hours"):
        expected = embed(evidence).items[:]
    assert embed(evidence).items[:] == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(5))
def test_parts_found_in_blocks_are_scipys_components(monkeypatch, seed):
    monkeypatch.setattr(spaces, "LINKS_AT_ONCE", 1)
    generator = np.random.default_rng(seed)
    links, among = generator.random((80, 80)) < 0.03, generator.random(80) < 0.6
    for marked, graph in ((None, links), (among, links & np.outer(among, among))):
        expected = connected_components(graph, directed=False)[1]
        assert spaces.parts_of(sp.csr_array(links), marked).tolist() == expected.tolist()
