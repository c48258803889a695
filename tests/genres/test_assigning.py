import numpy as np
import pandas as pd
import pytest

import miner
from miner.api.genres import genres_of
from miner.api.identification import identify
from miner.api.read import gather
from miner.genres.claims import COLUMNS
from tests import planted

JAZZ = ["Miles Davis", "John Coltrane", "Bill Evans", "Thelonious Monk", "Charles Mingus"]
METAL = ["Iron Maiden", "Judas Priest", "Megadeth", "Black Sabbath", "Metallica"]
RULE = ["decision", "level", "artist", "name", "into"]


def log(*lists, times=1):
    """Each list holds artists, or pairs of artist and title."""
    rows = [
        (f"{turn} {number}", *((play, f"Song of {play}") if isinstance(play, str) else play))
        for turn in range(times)
        for number, plays in enumerate(lists)
        for play in plays[turn % len(plays) :] + plays[: turn % len(plays)]
    ]
    return pd.DataFrame(rows, columns=["playlist", "artist", "title"])


def verdicts(plays, by="artist", **options):
    table = miner.mine(plays, **options).clusters.drop_duplicates(by).set_index(by)
    return {name: (row.genre, row["style"], row.genre_basis) for name, row in table.iterrows()}


def test_corrections_beat_labels_which_beat_tags_which_beat_the_reference():
    plays = log([*JAZZ, "Quiet Stranger"], ["Lone Wanderer"], METAL)
    tags = dict.fromkeys(JAZZ[:3], "disco,funk,soul") | {"Megadeth": "Metal"}
    found = verdicts(
        plays.assign(genre=plays.artist.map(tags).fillna("")),
        labels=dict.fromkeys(JAZZ[:2], "Late night"),
        corrections=pd.DataFrame([("pin", "artist", "", JAZZ[0], "Trip-Hop")], columns=RULE),
    )
    assert found[JAZZ[0]] == ("Electronic", "trip hop", "correction")
    assert found[JAZZ[1]] == ("Late night", "", "label")
    assert found[JAZZ[2]] == ("R&B", "disco", "input")
    assert found[JAZZ[3]][::2] == ("Jazz", "reference")
    assert found["Megadeth"] == ("Metal", "thrash metal", "input")
    assert found["Lone Wanderer"] == ("", "", "")


def test_the_unknown_take_the_genre_of_their_company():
    plays = log([*JAZZ, "Quiet Stranger"], [*METAL, "Loud Stranger"], times=6)
    found = verdicts(plays)
    assert found["Quiet Stranger"][::2] == ("Jazz", "company")
    assert found["Loud Stranger"][::2] == ("Metal", "company")
    assert set(verdicts(plays, reference=False).values()) == {("", "", "")}


def test_a_marked_name_counts_only_where_the_data_agrees():
    # The reference's Trouble plays doom metal.
    assert verdicts(log([*METAL, "Trouble"], JAZZ, times=6))["Trouble"][1] == "doom metal"
    assert verdicts(log([*JAZZ, "Trouble"], METAL, times=6))["Trouble"][::2] == ("Jazz", "company")
    assert verdicts(log(["Trouble", "Quiet Stranger"]))["Trouble"][0] == ""


def test_joint_credits_and_ensembles_take_their_known_members_genre():
    credits = ["Quiet Stranger & John Coltrane", "The Bill Evans Septet", "Charts and Maps"]
    credits += ["Amadou et Mariam", "The Master Singers"]
    found = verdicts(log(*([credit] for credit in credits)))
    assert [found[credit][0] for credit in credits] == ["Jazz", "Jazz", "", "World", ""]


def test_a_title_differs_by_its_remixer_guest_tag_or_pin():
    titles = [
        ("Iron Maiden", "Plain"),
        ("Iron Maiden", "Remade (Aphex Twin Remix)"),
        ("Iron Maiden", "Tagged"),
        ("Iron Maiden", "Pinned"),
        ("Quiet Stranger feat. Kendrick Lamar", "Hosted"),
    ]
    plays = log(*([title] for title in titles), [("Iron Maiden", "Other")], times=1)
    plays["genre"] = np.where(plays.title == "Tagged", "Blues", "")
    pin = pd.DataFrame([("pin", "song", "Iron Maiden", "Pinned", "Station anthem")], columns=RULE)
    found = {
        title[:6]: row[::2] for title, row in verdicts(plays, "title", corrections=pin).items()
    }
    assert found["Plain"] == ("Metal", "reference")
    assert found["Remade"] == ("Electronic", "remixer")
    assert found["Tagged"] == ("Blues", "input")
    assert found["Pinned"] == ("Station anthem", "correction")
    assert found["Hosted"] == ("Hip hop", "guest")


def test_a_title_that_keeps_other_company_than_its_artist_differs():
    plays = log([*JAZZ, ("Metallica", "Ballad")], METAL, times=60)
    found = verdicts(plays, "title")
    assert found["Ballad"][::2] == ("Jazz", "company")
    assert found["Song of Metallica"][::2] == ("Metal", "reference")


def test_labels_lend_their_words_to_the_unlabelled():
    plays = log(JAZZ, METAL, ["Nas", "Public Enemy"], ["Dolly Parton"])
    labels = dict.fromkeys(JAZZ[:3], "Late night") | {"Nas": "rap"}
    found = {name: row[0] for name, row in verdicts(plays, labels=labels).items()}
    assert [found[name] for name in (JAZZ[4], "Public Enemy", METAL[0])] == [
        *("Late night", "rap", "Metal")
    ]
    assert verdicts(plays, labels=dict.fromkeys(JAZZ[:3], "Local"))[JAZZ[4]][0] == "Jazz"


def test_genres_and_styles_are_renamed_and_joined():
    rules = [
        ("rename", "genre", "", "hip-hop", "Rap"),
        ("merge", "genre", "", "Metal", "rock"),
        ("merge", "genre", "", "trip hop", "Rap"),
    ]
    plays = log(["Nas", "Megadeth", "Portishead", "Kraftwerk"])
    found = verdicts(plays, corrections=pd.DataFrame(rules, columns=RULE))
    assert [found[name][0] for name in plays.artist] == ["Rap", "Rock", "Rap", "Electronic"]


def test_confidence_is_the_share_that_is_right():
    songs = planted.catalogue(artists=500, titles=1)
    plays = planted.plays(songs, lists=500, length=6, stray=0.35)
    labels = songs[::2].rename(columns={"truth": "genre"})[["artist", "genre"]]
    table = miner.mine(plays, labels=labels, reference=False, level="artist").clusters
    table = table[table.genre_basis == "company"]
    right = table.genre == planted.truth(table, songs)
    is_high = table.confidence > table.confidence.median()
    assert len(table) > 200
    assert right[is_high].mean() > right[~is_high].mean()
    for half in (is_high, ~is_high):
        assert table.confidence[half].mean() == pytest.approx(right[half].mean(), abs=0.12)


def test_each_entry_has_the_genre_that_a_run_gives():
    plays = log([*JAZZ, "Quiet Stranger"], [*METAL, ("Megadeth", "")], times=4)
    reading = gather(plays)
    cleaned = identify(reading)
    rows = genres_of(reading, cleaned).astype(
        {"genre": "str", "style": "str", "genre_basis": "str"}
    )
    titled = cleaned.entries.song_id != ""
    run = miner.mine(plays).clusters.set_index("song_id").loc[cleaned.entries.song_id[titled]]
    assert rows[titled].to_numpy().tolist() == run[COLUMNS].to_numpy().tolist()
    assert set(rows.genre[~titled]) == {"Metal"}


def test_corrections_of_genres_that_match_nothing_are_named():
    rules = [
        ("pin", "artist", "", JAZZ[0], "Late night"),
        ("pin", "artist", "", "Nobody", "funk"),
        ("rename", "genre", "", "Metal", "Loud"),
        ("rename", "genre", "", "Late night", "Night"),
        ("merge", "genre", "", "Jass", "Loud"),
    ]
    model = miner.mine(log(JAZZ, METAL), corrections=pd.DataFrame(rules, columns=RULE))
    assert [line for line in str(model).splitlines() if "matched nothing" in line] == [
        "A correction matched nothing: pin artist 'Nobody'.",
        "A correction matched nothing: merge genre 'Jass' and 'Loud'.",
    ]
