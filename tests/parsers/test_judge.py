import numpy as np
import pytest

from parsers.collect import parse_documents
from parsers.contract import Basis, Candidate, Document, Options
from parsers.errors import InputError
from parsers.judge import best_reading, weigh

ARTISTS = ["Portishead", "Fela Kuti", "Joni Mitchell", "The Specials", "Nick Drake", "Can"]
TITLES = ["Glory Box", "Zombie", "Coyote", "Ghost Town", "Pink Moon", "Spoon"]
KNOWING = Options(known_artists=lambda names: np.isin(names, ARTISTS).astype(float))


def reading(artist=ARTISTS, title=TITLES, **more):
    return Candidate({"line": range(1, 7), "artist": artist, "title": title}, **more)


def table(template, header="", options=KNOWING):
    songs = enumerate(zip(ARTISTS, TITLES, strict=True))
    text = header + "".join(template.format(n=n, a=a, t=t) + "\n" for n, (a, t) in songs)
    return parse_documents([Document("log.csv", text.encode())], options)


def is_right(parsed):
    return (list(parsed.rows.artist), list(parsed.rows.title)) == (ARTISTS, TITLES)


def test_the_score_is_the_sum_of_named_reasons():
    swapped, right = reading(TITLES, ARTISTS, basis=Basis.NAMED), reading(left_out=0.25)
    first, second = weigh([swapped, right], KNOWING)
    assert first.candidate is right
    assert first.reasons == {"known artists": 1.5 * 6 / 8, "tracks left out": -0.5}
    assert second.reasons == {"fields named": 1, "the titles are known artists": -1.5 * 6 / 8}
    assert (first.score, second.score) == (0.625, -0.125)


def test_without_a_reference_the_first_wins_a_tie():
    first = reading(TITLES, ARTISTS)
    assert best_reading([first, reading()], Options()) is first


@pytest.mark.parametrize(
    ("names", "objection"),
    [
        ({"artist": "Albums"}, "the artist is always 'Albums'"),
        ({"title": "Topic"}, "the title is always 'Topic'"),
        ({"artist": list("-–/|*?")}, "the artists are only signs"),
        ({"artist": [f"9:0{n} PM" for n in range(6)]}, "the artists are times or dates"),
        ({"title": [f"2024-03-1{n}" for n in range(6)]}, "the titles are times or dates"),
        ({"title": [f"MU010{n}" for n in range(6)]}, "the titles are codes"),
        ({"title": [f"https://example.org/{n}" for n in range(6)]}, "the titles are addresses"),
        ({"title": [f"<b>{title}</b>" for title in TITLES]}, "the titles are markup"),
    ],
)
def test_a_refusal_shows_a_row_the_objection_and_the_remedy(names, objection):
    with pytest.raises(InputError) as refusal:
        best_reading([reading(**names, remedy="give --select")], Options())
    assert "gives artist '" in str(refusal.value)
    assert str(refusal.value).endswith(f"{objection}; give --select")


@pytest.mark.parametrize(
    "worse",
    [
        reading(title=[f"{title}.mp3" for title in TITLES]),
        reading(artist=[f"14:0{n} {artist}" for n, artist in enumerate(ARTISTS)]),
        reading(title=""),
        Candidate(reading().sheet | {"date": "1024-03-01"}),
    ],
)
def test_a_blemish_loses_to_a_clean_reading_but_stands_alone(worse):
    clean = reading()
    assert best_reading([worse, clean], Options()) is clean
    assert best_reading([worse], Options()) is worse


def test_odd_names_one_artist_and_rows_with_notes_are_credible():
    odd = reading(["!!!", "311", "+44", *ARTISTS[:3]], ["1979", "5:15", "?", *TITLES[:3]])
    noted = Candidate(reading(["-"] * 5 + ["Can"]).sheet | {"note": ["break"] * 5 + [""]})
    for candidate in (odd, noted, reading("Portishead")):
        assert best_reading([candidate], Options()) is candidate


def test_a_flaw_is_found_beyond_the_start_of_a_long_file():
    artists = ARTISTS * 10 + ["-"] * 940
    with pytest.raises(InputError, match="only signs"):
        best_reading([Candidate({"line": range(1000), "artist": artists})], Options())


def test_codes_are_no_names_and_the_reference_tells_title_from_artist():
    assert is_right(table("06:0{n}:00,A1,MU010{n},{t},{a},03:5{n}"))


def test_one_artists_album_without_a_header():
    text = "".join(f"2024-03-15 14:0{n},Can,Tago Mago,{t}\n" for n, t in enumerate(TITLES))
    rows = parse_documents([Document("a.csv", text.encode())], KNOWING).rows
    assert (set(rows.artist), list(rows.title)) == ({"Can"}, TITLES)


def test_a_header_is_overturned_openly_unless_the_user_insists():
    parsed = table("{t},{a}", "artist,title\n")
    assert is_right(parsed) and "--column artist='artist' keeps" in parsed.assumptions[0]
    insisting = Options({"artist": "artist"}, known_artists=KNOWING.known_artists)
    assert list(table("{t},{a}", "artist,title\n", insisting).rows.artist) == TITLES


def test_the_reference_finds_artists_under_an_unknown_name():
    parsed = table("{a},{t}", "Wer,Title\n")
    assert is_right(parsed) and "took column 'Wer'" in parsed.assumptions[0]
    assert "--column artist=NAME" in table("{a},{t}", "Wer,Title\n", Options()).problems[0]


def test_names_beat_ids_under_a_plainer_header():
    assert is_right(table("1{n},{a},spotify:track:x{n},{t}", "artist,performer,track,name\n"))


def test_ids_alone_are_read_and_addresses_are_refused():
    assert list(table("1{n},2{n}", "artist,title\n").rows.title)[:2] == ["20", "21"]
    refused = table("{a},https://example.org/{n}", "artist,track\n")
    assert "the titles are addresses" in refused.problems[0]


def test_a_station_in_place_of_every_title():
    assert table("{a} - {t},Harbour FM", "artist,title\n").rows.text[0] == "Portishead - Glory Box"


def test_a_column_of_genres_is_no_album():
    rows = table("{a};{t};indie pop").rows
    assert (set(rows.genre), set(rows.album)) == ({"indie pop"}, {""})


def test_a_refusal_names_the_column_that_holds_known_artists():
    assert "--column artist='bar'" in table("{t},{a}", "foo,bar\n").problems[0]
