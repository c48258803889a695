import gzip

import pandas as pd
import pytest

import miner
from miner.reference import discogs
from miner.reference.artists import Reference


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def master(artist, genre, *styles):
    listed = "".join(f"<style>{style}</style>" for style in styles)
    return (
        '<master id="1"><main_release>2</main_release><artists><artist><id>3</id>'
        f"<name>{artist}</name><anv/><join/><role/><tracks/></artist></artists>"
        f"<genres><genre>{genre}</genre></genres><styles>{listed}</styles>"
        "<year>1999</year><title>A Record</title></master>\n"
    )


MASTERS = [
    *[master("Velvet Oboes, The", "Electronic", "Trip Hop", "Experimental")] * 5,
    *[master("Velvet Oboes, The", "Reggae", "Dub")] * 2,
    master("Velvet Oboes, The", "Jazz", "Hard Bop"),
    *[master("Tin Meadow (2)", "Funk / Soul")] * 3,
    *[master("Tin Meadow", "Rock", "Black Metal")] * 2,
    master("Quorble", "Jazz"),
    master("Miles Davis", "Rock", "Grunge"),
    master("Various", "Pop"),
]


@pytest.fixture
def dump(tmp_path):
    path = tmp_path / "discogs_20250101_masters.xml.gz"
    path.write_bytes(gzip.compress(f"<masters>\n{''.join(MASTERS)}</masters>".encode()))
    return path


def known(option, name):
    reference = Reference.of(option)
    (row,) = reference.find([name])
    return tuple(reference.table.iloc[row][["artist", "styles", "ambiguous"]]) if row >= 0 else None


def test_a_dump_gives_each_artist_the_styles_of_most_of_its_records(dump):
    assert known(dump, "velvet oboes") == ("The Velvet Oboes", "trip hop; dub", False)
    assert known(dump, "Tin Meadow") == ("Tin Meadow", "funk; soul", True)
    assert known(dump, "Quorble") == ("Quorble", "jazz", True)
    assert known([dump, False], "Various") is None
    assert known(dump, "Miles Davis") == known(True, "Miles Davis")
    assert known([dump, False], "Miles Davis")[1] == "grunge"


def test_a_dump_is_streamed_once(dump, monkeypatch):
    first = discogs.read_dump(dump)
    monkeypatch.delattr(discogs, "_masters")
    pd.testing.assert_frame_equal(discogs.read_dump(dump), first)


def test_a_dump_that_is_cut_short_or_of_another_kind_is_refused(dump):
    dump.write_bytes(gzip.compress(f"<masters>{''.join(MASTERS)}".encode()))
    with pytest.raises(miner.InputError, match="cut short"):
        known(dump, "Quorble")
    dump.write_bytes(gzip.compress(b'<?xml version="1.0"?>\n<releases></releases>'))
    with pytest.raises(miner.InputError, match="that of masters"):
        known(dump, "Quorble")


def test_a_users_table_comes_first_and_is_read_again_when_edited(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text(
        "Artist;Genre;Style;Aliases\n"
        "Tin Meadow;Electronic;Trip-Hop;TinM\n"
        "TIN MEADOW;Jazz;;\n"
        "Miles Davis;Funk;;\n"
        "Metallica;Loud;;\n"
    )
    assert known(path, "tinm") == ("Tin Meadow", "trip hop; jazz", False)
    assert known(path, "Miles Davis")[1] == "funk"
    assert known(path, "Metallica") == known(True, "Metallica")
    path.write_text("artist,genre\nTin Meadow,Blues\n")
    log = pd.DataFrame({"artist": ["Tin Meadow", "Metallica"], "title": ["Rust", "One"]})
    table = miner.mine(log, reference=[path, False]).clusters.set_index("artist")
    assert table.genre_basis.to_dict() == {"Tin Meadow": "reference", "Metallica": ""}
    assert table.genre["Tin Meadow"] == "Blues"


@pytest.mark.parametrize(
    ("text", "message"),
    [("artist,year\nA,1999\n", "column genre"), ("artist,genre\nA,Loud\n", "--labels")],
)
def test_a_table_without_genres_is_refused(text, message, tmp_path):
    (tmp_path / "mine.csv").write_text(text)
    with pytest.raises(miner.InputError, match=message):
        known(tmp_path / "mine.csv", "A")
