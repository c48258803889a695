"""Context decides merges: repertoire, albums, track numbers, lengths and identifiers."""

import pytest

from tests.identify.rows import cleaned, groups


def discography(artist, *titles, plays=1):
    return [(artist, title) for title in titles] * plays


def test_a_shared_title_tells_a_typo_from_a_look_alike():
    rows = cleaned(
        ("Chet Bakr", "Harbour"),
        ("Chet Faker", "Gold"),
        *discography("Chet Baker", "Harbour", "Lantern", plays=3),
    )
    assert list(rows.clean_artist[:2]) == ["Chet Baker", "Chet Faker"]


def test_one_cover_does_not_join_two_repertoires():
    rows = cleaned(
        *discography("Ryan Adams", "Summer", "Oh", "Fire", "Magnolia", "Rose", "Sweet"),
        *discography("Bryan Adams", "Summer", "Heaven", "Run", "Knife", "Cloud", "Please", plays=2),
    )
    assert rows.artist_id.nunique() == 2


def test_merges_do_not_chain():
    steps = ["Marigold Stanton", "Marigold Stinson", "Marybeld Stinsey"]
    for pair in (steps[:2], steps[1:]):
        assert cleaned(*((name, "Lantern", "Dusk") for name in pair)).artist_id.nunique() == 1
    plays = [steps[0]] * 9 + [steps[1]] * 3 + [steps[2]]
    rows = cleaned(*((name, "Lantern", "Dusk") for name in plays))
    assert groups(rows.artist_id) == "a" * 12 + "b"


def test_ids_survive_later_data():
    early = cleaned(("The Kinks", "Lola", "Lola Versus Powerman"))
    later = cleaned(("KINKS", "Lola (Mono)", "Lola versus Powerman"), ("Ana", "Rain", "Dusk"))
    ids = ["artist_id", "song_id", "album_id"]
    assert list(early.loc[0, ids]) == list(later.loc[0, ids])


def test_track_numbers_part_titles_that_plays_would_merge():
    def song_ids(track):
        usual = [("Ana", "Paper Lanterns", "Dusk", 1)] * 9
        return groups(cleaned(("Ana", "Paper Lantern", "Dusk", track), *usual).song_id[:2])

    assert (song_ids(1), song_ids(7)) == ("aa", "ab")


def test_album_track_and_length_identify_a_row_that_lacks_a_name():
    rows = cleaned(
        ("Ana", "Rain", "Dusk", 3, 200),
        ("", "Rain", "Dusk", 3, 201),
        ("Ana", "", "Dusk", 3, 200),
        ("", "Rain", "Other Shores", 8, 340),
        ("Ana", "Tide", "Dusk", 4, 180),
    )
    assert groups(rows.song_id) == "aaa-b"
    assert set(rows.clean_artist[:3] + rows.clean_title[:3]) == {"AnaRain"}


@pytest.mark.parametrize("other", ["Rain 1 (Instrumental)", "Rain 2", "Harbour"])
def test_a_second_disc_may_repeat_a_number_and_a_length(other):
    rows = cleaned(("Ana", "Rain 1", "Dusk", 3, 200), ("Ana", other, "Dusk", 3, 200))
    assert groups(rows.song_id) == "ab"


def test_recording_identifiers_win_but_a_remaster_is_the_same_song():
    titles = ("Rain", "Pluie", "Rain", "Rain - Remastered", "Paper Lantern", "Paper Lanterns")
    codes = [f"GBAAA000000{digit}" for digit in "112345"]
    rows = cleaned(*(("Ana", title) for title in titles), isrc=codes)
    assert groups(rows.song_id[[0, 1, 2, 4, 5]]) == "aabcd"
    assert rows.song_id[3] in set(rows.song_id[:3])


def test_a_compilation_is_one_album_and_namesakes_are_not():
    songs = [("Ana", "Rain"), ("Bo", "Tide"), ("Cy", "Dusk")]
    for album, expected in (("Harbour Nights", "aaa"), ("Greatest Hits", "abc"), ("Rain", "abc")):
        assert groups(cleaned(*((*song, album) for song in songs)).album_id) == expected
    stated = cleaned(*((*song, "Greatest Hits") for song in songs), album_artist="Various")
    assert groups(stated.album_id) == "aaa"


def test_albums_merge_editions_and_typos_but_not_volumes():
    albums = ["Harbour Lights"] * 2 + ["Harbor Lights", "Harbour Lights (Deluxe Edition)"]
    rows = cleaned(*(("Ana", "Rain", album) for album in [*albums, "Harbour Lights, Vol. 2"]))
    assert groups(rows.album_id) == "aaaab"
    assert set(rows.clean_album[:4]) == {"Harbour Lights"}


def test_a_format_is_no_album():
    formats = ["Single", "(Promo)", '12"', "7 inch single", "CD-R", "Rain {Single}", "n/a"]
    rows = cleaned(*(("Ana", "Rain", album) for album in [*formats, "Singles Going Steady", "21"]))
    assert groups(rows.album_id) == "-------ab"
    assert set(rows.clean_album[:7]) == {""}


def test_text_that_stays_damaged_is_flagged():
    rows = cleaned(("Mot?rhead", "Overkill"), ("Ana", "Who Are You?"))
    assert list(rows.flag) == ["damaged text", ""]


@pytest.mark.parametrize(
    ("artist", "title", "note"),
    [
        ("[BREAK]", "", "break"),
        ("Break", "", "break"),
        ("Station ID", "Top of the hour", "jingle"),
        ("", "Commercial Break", "advert"),
        ("News", "News", "talk"),
        ("Harbour 98.5 FM", "Your music", "station name"),
        ("Unknown Artist", "Rain", "no artist"),
        ("Ana", "Track 01", "no title"),
        ("Ana", "-", "no title"),
        *(("Break", "Dusk", ""), ("Traffic", "Paper Sun", ""), ("Talk Talk", "Talk Talk", "")),
        *(("The Adverts", "Bored", ""), ("Ana", "Break", ""), ("Ana", "Interview", "")),
        *(("Unknown Mortal Orchestra", "Jingle Bells", ""), ("!!!", "Untitled", "")),
    ],
)
def test_what_is_not_music(artist, title, note):
    rows = cleaned((artist, title), ("Bo", "Tide"))
    assert rows.note[0] == note
    assert bool(rows.song_id[0]) == (not note)


def test_boilerplate_is_known_by_the_many_artists_who_share_it():
    artists = ["Ana", "Bo", "Cy", "Di", "Ed"]
    titles = ["Interview", "Order this CD at www.example.org", "Summertime"]
    rows = cleaned(*((artist, title) for title in titles for artist in artists))
    assert list(rows.note) == ["boilerplate"] * 10 + [""] * 5
    assert all(rows.artist_id)
