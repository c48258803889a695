"""Known ways in which names are merged, or left apart, wrongly."""

import pytest

import miner
from tests.identify.rows import cleaned, groups


def by_artists(*artists):
    """All with one title on one album: the strongest temptation to merge."""
    return cleaned(*((artist, "Lantern Song", "Harbour Lights") for artist in artists))


def by_titles(*titles):
    return cleaned(*(("Ana", title, "Harbour Lights") for title in titles))


@pytest.mark.parametrize(
    "artist",
    [
        *("Blood, Sweat & Tears", "Little Feat", "10 ft. Ganja Plant", "X Japan", "AC/DC"),
        *("Tyler, The Creator", "The The", "Sleeping With Sirens", "MC 900 Ft. Jesus", "Live"),
        *("Bush, Kate", "*NSYNC", "Sunn O)))", "(hed) p.e.", "Was (Not Was)", "MF DOOM"),
    ],
)
def test_a_name_stays_whole(artist):
    row = by_artists(artist).iloc[0]
    assert (row.clean_artist, row.featuring, row.note) == (artist, "", "")
    assert row.artist_id


@pytest.mark.parametrize(
    ("written", "title", "guests", "version"),
    [
        ("Killing Me Softly (With His Song)", None, "", ""),
        ("Rain (prod. & feat. Bo)", "Rain", "Bo", ""),
        ("Rain (feat. Bo) [Cy Remix]", "Rain", "Bo", "Cy Remix"),
        ("Rain (Cy Remix feat. Bo)", "Rain", "Bo", "Cy Remix"),
        ("Rain ft. Bo - Live", "Rain", "Bo", "Live"),
        ("Rain {Ft. Bo}", "Rain", "Bo", ""),
        ("Rain (Cy Remix", "Rain", "", "Cy Remix"),
        ("Rain (Live / 2011 Remaster)", "Rain", "", "Live"),
        ("Rain (Cy Remix) - 2011 Remaster", "Rain", "", "Cy Remix"),
        ("Rain (Fill)", "Rain", "", ""),
        ("Rain (Radio Edit)", "Rain", "", ""),
        ("Rain with lyrics HD.wmv", "Rain", "", ""),
        ("Help! - Remastered 2009", "Help!", "", ""),
        ("Video Games (Official Video)", "Video Games", "", ""),
        ("Rusty Nails (BPitch Control)", None, "", ""),
        ("(Don't Fear) The Reaper", None, "", ""),
        ("Bond Theme (Live and Let Die)", None, "", ""),
        ("Hold On (I Want to Live)", None, "", ""),
        *((title, None, "", "") for title in ("1999", "Long Live", "Six Ft. Under", "(Remix)")),
        *((title, None, "", "") for title in ("Me, Myself", "50 Ft Queenie", "A Feat of Clay")),
    ],
)
def test_a_title_loses_only_its_tags(written, title, guests, version):
    row = by_titles(written).iloc[0]
    assert (row.clean_title, row.featuring, row.version) == (title or written, guests, version)


@pytest.mark.parametrize(
    ("spellings", "best"),
    [
        (["Queen & David Bowie", "David Bowie and Queen", "Queen & David Bowie"], None),
        (["Kate Bush", "Bush, Kate", "Bush, Kate"], None),
        (["Kinks, The", "Kinks"], "The Kinks"),
        (["Wire", "Wire - Topic"], None),
        (["a-ha", "a‐ha", "a-ha"], None),
        (["Sigur\u00a0Ro\u0301s\u200b", "Sigur Ros"], "Sigur Rós"),
        (["Trentemøller", "Trentemoller", "Trentemoller"], None),
        (["Ke$ha", "Ke$ha", "Kesha"], None),
        (["BjÃ¶rk", "Bjork"], "Björk"),
        (["Björk", "Bj?rk", "Bj\ufffdrk"], None),
        (["Radiohead", "RADIOHEAD", "RADIOHEAD", "radiohead"], None),
        (["Evan Dando", "Evan Dando with Juliana Hatfield"], None),
    ],
)
def test_spellings_are_one_artist(spellings, best):
    rows = cleaned(*((artist, f"Song {number}") for number, artist in enumerate(spellings)))
    assert rows.artist_id.nunique() == 1
    assert set(rows.clean_artist) == {best or spellings[0]}


@pytest.mark.parametrize(
    "artists",
    [
        ["Tom Petty", "Tom Petty & the Heartbreakers"],
        ["Bill Evans Trio", "Bill Evans", "Bill Evans Quartet", "Bill Evans Quintet"],
        ["Hank Williams", "Hank Williams Jr.", "Hank Williams III"],
        ["Nirvana", "Nirvana (2)"],
        ["Queen", "Queen Latifah"],
        ["!!!", "†††", "+/-"],
        ["Mamamoo", "Mamamoo+"],
        ["Кино", "椎名林檎"],
        ["バス", "パス", "ハス"],
    ],
)
def test_artists_stay_apart(artists):
    ids = by_artists(*artists, *[artists[0]] * 20).artist_id[: len(artists)]
    assert groups(ids) == "abcd"[: len(artists)]


@pytest.mark.parametrize(
    "titles",
    [
        ["Help!", "Help! - Remastered 2009", "Help! (Mono)", "Help! [Clean]"],
        ["Teardrop - Mad Professor Mix", "Teardrop (Mad Professor Mix)"],
        ["Teardrop (Mad Professor Remix)", "Teardrop (Remixed by Mad Profesor)"],
        ["Shout, Pt. II", "Shout (Part 2)", "Shout - part two"],
        ["Don´t Stop", "Don't Stop", "Don’t Stop"],
        ["Nothing Compares 2 U", "Nothing Compares to You"],
        ["Back in the U.S.A.", "Back in the USA"],
        ["Citizen Erased", "Citzen Erased"],
        ["(Don't Fear) The Reaper", "The Reaper"],
    ],
)
def test_spellings_are_one_song(titles):
    assert set(groups(by_titles(*titles).song_id)) == {"a"}


@pytest.mark.parametrize("plays", [1, 20])
@pytest.mark.parametrize(
    "titles",
    [
        ["Oxygene, Part 2", "Oxygene, Part 4"],
        ["Shine On, Part I", "Shine On, Part V"],
        ["Shine On You Crazy Diamond", "Shine On You Crazy Diamond, Part 2"],
        ["Believe", "Believe in Me"],
        ["Believe in Me", "Believe"],
        ["Prelude in C major", "Prelude in D major"],
        ["Prelude in C major", "Prelude in C minor"],
        ["Prelude in C major", "Prelude in C# major"],
        ["Breathe in the Air", "Breathe in the Air (Reprise)"],
        ["Rusty Nails", "Rusty Nails (BPitch Control)"],
    ],
)
def test_songs_stay_apart(titles, plays):
    assert groups(by_titles(*titles, *[titles[0]] * (plays - 1)).song_id[:2]) == "ab"


@pytest.mark.parametrize(("deaf", "dead"), [(1, 1), (8, 6), (9, 3)])
def test_plays_tell_a_typo_from_a_real_neighbour(deaf, dead):
    plays = {"Song for the Deaf": deaf, "Song for the Dead": dead}
    plays |= {"Citizen Erased": 9, "Citzen Erased": 1}
    rows = by_titles(*(title for title, count in plays.items() for _ in range(count)))
    assert set(rows.clean_title) == {"Song for the Deaf", "Song for the Dead", "Citizen Erased"}


def test_a_guest_may_be_written_in_either_field():
    rows = cleaned(("Eminem ft. Dido", "Stan"), ("Eminem", "Stan [feat. Dido]"), ("Eminem", "Stan"))
    assert groups(rows.song_id) == groups(rows.artist_id) == "aaa"
    assert list(rows.featuring) == ["Dido", "Dido", ""]


def test_a_site_number_is_not_shown():
    assert list(by_artists("Nirvana (2)").clean_artist) == ["Nirvana"]


def test_identifiers_part_namesakes_and_join_aliases():
    one, two = (f"{digit * 8}-0000-4000-8000-000000000000" for digit in "12")
    names = ("LiSA", "LISA", "LiSA", "Risa Oribe")
    rows = cleaned(*((name, "Lantern") for name in names), artist_mbid=[one, two, "", one])
    assert groups(rows.artist_id) == groups(rows.song_id) == "abaa"
    assert list(rows.clean_artist) == ["LiSA", "LISA", "LiSA", "LiSA"]


def test_a_generic_title_belongs_to_its_album():
    albums = ("Dawn", "Dusk", "Dawn")
    rows = cleaned(*(("Ana", title, album) for title in ("Intro", "Rain") for album in albums))
    assert groups(rows.song_id) == "abaccc"


def test_one_title_by_two_artists():
    assert groups(cleaned(("Adele", "Hello"), ("Lionel Richie", "Hello")).song_id) == "ab"


def test_placeholders_link_nothing_and_stay():
    rows = cleaned(*(("Unknown Artist", "Track 01", disc, 1, 200) for disc in ("One", "Two")))
    assert groups(rows.song_id) == groups(rows.artist_id) == "--"
    assert all(rows.note)


def test_recordings_share_a_title_and_not_an_id():
    rows = by_titles("Red", "Red (Taylor's Version)", "Red (Live)")
    assert groups(rows.song_id) == "abc"
    assert set(rows.clean_title) == {"Red"}
    assert list(rows.version) == ["", "Taylor's Version", "Live"]


def test_capitals_are_lowered_only_in_titles():
    row = cleaned(("ABBA", "DON'T SHUT ME DOWN")).iloc[0]
    assert (row.clean_artist, row.clean_title) == ("ABBA", "Don't Shut Me Down")
    rows = cleaned(*[("ABBA", "LAY ALL YOUR LOVE ON ME")] * 3, ("ABBA", "Lay All Your Love on Me"))
    assert set(rows.clean_title) == {"Lay All Your Love on Me"}
    assert cleaned(("Travis Scott", "SICKO MODE")).clean_title[0] == "SICKO MODE"


def test_a_clean_table_cleans_to_itself():
    once = cleaned(("Eminem", "Stan (feat. Dido)"))
    columns = ["title", "clean_artist", "clean_title", "featuring", "version", "song_id"]
    assert miner.clean(once)[columns].equals(once[columns])


def test_a_bare_abbreviation_may_be_an_artist():
    rows = cleaned(("Unk", "Walk It Out"), ("unk.", "Rain"), ("[unk]", "Tide"), ("Unk", "unk"))
    assert list(rows.note) == ["", "no artist", "no artist", "no title"]
    assert rows.clean_artist[0] == "Unk"


def test_a_long_common_start_does_not_join_unlike_words():
    usual = [("Marble Arch", "I Wanna Be Adored", "Dusk")] * 20
    others = [(f"Band {n}", f"Your Dog Adored {n}", "") for n in range(6)]
    rare = [("Marble Arch", f"I Wanna Be {end}", "Dusk") for end in ("Your Dog", "Adorred")]
    assert groups(cleaned(*rare, *usual, *others).song_id[:3]) == "abb"
