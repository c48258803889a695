import pandas as pd
import pytest

import miner
from miner.genres.naming import name_groups
from miner.reference.styles import genre_of_style
from tests import planted


def names(*groups, **options):
    """Each group is its number of artists by style; "" stands for the unknown."""
    rows = [
        (group, f"{group} {style} {n}", genre_of_style().get(style, ""), style, 1.0)
        for group, styles in enumerate(groups)
        for style, artists in styles.items()
        for n in range(artists)
    ]
    members = pd.DataFrame(rows, columns=["group", "artist", "genre", "style", "weight"])
    leading = [[f"A{group}", f"B{group}", f"C{group}"] for group in range(len(groups))]
    return name_groups(members, leading, options.pop("kept", {}), **options)


def test_styles_tell_clusters_of_one_genre_apart():
    groups = [{"trip hop": 9, "house": 1}, {"house": 8, "techno": 2}, {"roots reggae": 8, "dub": 2}]
    assert names(*groups) == ["Trip hop", "House", "Roots reggae"]
    assert names({"trip hop": 5, "house": 5}, groups[2], broad=True) == ["Electronic", "Reggae"]


def test_two_styles_share_their_ending():
    coasts = {"east coast hip hop": 5, "west coast hip hop": 4, "hip hop": 3}
    assert names(coasts, {"trap": 20})[0] == "East Coast and West Coast hip hop"


def test_a_few_known_artists_do_not_name_a_cluster():
    found = names({"grime": 3, "": 40}, {"grime": 5, "": 15}, {"soul": 9})
    assert found == ["A0, B0, C0", "Hip hop", "Soul"]


def test_a_cluster_of_everything_is_eclectic():
    everything = dict.fromkeys(["soul", "dub", "techno", "bebop", "grunge", "salsa"], 3)
    assert names(everything, {"opera": 5}) == ["Eclectic", "Opera"]


def test_names_are_distinct_also_from_kept_ones():
    assert names({"dub": 9}, {"dub": 4}, {"opera": 9})[:2] == ["Dub", "Dub (A1, B1)"]
    assert names({"opera": 9}, {"dub": 9}, kept={0: "Dub"}) == ["Dub", "Dub (A1, B1)"]


@pytest.mark.parametrize("measure", ["embedding", "cooccurrence", "correlation", "overlap"])
def test_every_measure_gets_names_also_from_tags_that_are_no_genre(measure):
    songs = planted.catalogue(artists=8, titles=1)
    plays = planted.plays(songs, lists=80, length=5, stray=0.01)
    tags = planted.truth(plays, songs).replace("Metal", "Night shift")
    table = miner.mine(plays.assign(genre=tags), measure=measure, clusters=4).clusters
    assert set(table.cluster_name) == set(tags)
    assert "Night shift" not in set(table.genre)


def test_a_word_does_not_hide_one_that_covers_nearly_as_much():
    assert names({"gospel": 10, "blues": 9, "soul": 1}, {"opera": 9})[0] == "Gospel and blues"


def test_styles_that_cover_little_do_not_name_a_cluster():
    found = names({"pop": 60}, {"pop": 24, "schlager": 3, "europop": 3}, {"opera": 9})
    assert found[:2] == ["Pop", "Pop (A1, B1)"]


def test_a_minor_style_does_not_stand_beside_a_genre():
    mixed = {"downtempo": 5, "electronic": 12, "rock": 11}
    assert names(mixed, {"electronic": 200}, {"rock": 200})[0] == "Electronic and rock"
