"""The embedding's use of the reference."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_mutual_info_score

import miner
from miner.reference.artists import Reference
from tests import planted

STYLES = ("hard bop", "roots reggae", "thrash metal", "bluegrass")


def known_songs():
    """Ten artists of each style, with titles that say nothing."""
    table = Reference().table
    main = table.styles.str.split("; ").str[0]
    known = table.assign(truth=main)[main.isin(STYLES) & ~table.ambiguous]
    known = (
        known[known.artist.str.fullmatch(r"[A-Z][a-z]+( [A-Z][a-z]+)?")].groupby("truth").head(10)
    )
    generator = np.random.default_rng(0)
    titles = [planted.word(generator) for _ in known.artist]
    return known[["truth", "artist"]].assign(title=titles).reset_index(drop=True)


SONGS = known_songs()
SHUFFLED = planted.plays(SONGS, lists=40, stray=0.75)


def agreement(model, songs=SONGS):
    truth = planted.truth(model.clusters, songs)
    return adjusted_mutual_info_score(truth, model.clusters.cluster.fillna(0))


@pytest.mark.parametrize("level", ["title", "artist"])
def test_a_shuffled_log_gets_its_tree_from_the_reference(level):
    helped = miner.mine(SHUFFLED, level=level)
    alone = miner.mine(SHUFFLED, level=level, reference=False)
    assert agreement(helped) > 0.95
    assert agreement(alone) < 0.3
    assert helped.facts["from_reference"] > 0.7
    assert alone.facts["from_reference"] == 0


def test_thick_evidence_outweighs_the_reference():
    moods = SONGS.assign(truth=np.arange(len(SONGS)) % 4)
    model = miner.mine(planted.plays(moods, stray=0), clusters=4)
    assert agreement(model, moods) == pytest.approx(1)
    assert model.facts["from_reference"] < 0.3


def test_artists_that_no_list_links_are_clustered_by_their_styles():
    albums = SONGS.assign(playlist=SONGS.artist)[["playlist", "artist", "title"]]
    assert agreement(miner.mine(albums, clusters=4)) > 0.95


def test_an_unknown_artist_goes_with_its_company():
    generator = np.random.default_rng(1)
    unknown = [planted.word(generator) if row % 5 == 0 else None for row in SONGS.index]
    songs = SONGS.assign(artist=pd.Series(unknown).fillna(SONGS.artist))
    assert agreement(miner.mine(planted.plays(songs, lists=60), clusters=4), songs) > 0.95


@pytest.mark.parametrize("measure", ["cooccurrence", "correlation", "overlap"])
def test_the_papers_distances_never_use_it(measure):
    helped, alone = (miner.distances(SHUFFLED, measure=measure, reference=r) for r in (True, False))
    assert helped.to_numpy() == pytest.approx(alone.to_numpy())


def test_an_evaluation_uses_it_only_when_asked():
    labels = SONGS[["artist", "truth"]].rename(columns={"truth": "genre"})
    options = {"labels": labels, "measures": "embedding", "runs": 20}
    assert miner.assess(SHUFFLED, **options).summary.t8[0] < 0.5
    assert miner.assess(SHUFFLED, reference=True, **options).summary.t8[0] > 0.9


def test_a_librarys_genre_column_places_the_artists_that_the_reference_lacks():
    generator = np.random.default_rng(1)
    unknown = [planted.word(generator) if row % 2 else None for row in SONGS.index]
    songs = SONGS.assign(artist=pd.Series(unknown).fillna(SONGS.artist))
    albums = songs.assign(playlist=songs.artist).rename(columns={"truth": "genre"})
    model = miner.mine(albums, clusters=4)
    assert agreement(model, songs) > 0.95
    assert model.facts["from_reference"] == pytest.approx(0.5, abs=0.1)
