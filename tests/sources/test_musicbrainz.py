import re

import pandas as pd
import pytest

import miner
from miner.sources import musicbrainz_names as names
from tests.loopback import HTML_ERROR, QUICK, Answer, serving
from tests.sources import services
from tests.sources.services import credit, metadata

# id: name, alias, title, genre
ARTISTS = {
    "queen": ("Queen", "", "Innuendo", "rock"),
    "nirvana-uk": ("Nirvana", "", "Rainbow Chaser", "psychedelic pop"),
    "nirvana-us": ("Nirvana", "", "Lithium", "grunge"),
    "bjork": ("Björk", "", "Hyperballad", "electronic"),
    "kino": ("Кино", "Kino", "Kukushka", ""),
    "unknown": ("[unknown]", "", "Theme", "noise"),
}


def catalogue(asked):
    """Every search gives every artist, each with a perfect score."""
    kind, mbid = asked.path.removeprefix("/ws/2/").split("/")
    if kind == "release":
        return services.musicbrainz(asked)
    if mbid:
        genre = ARTISTS[mbid][3] and f'<genre count="3"><name>{ARTISTS[mbid][3]}</name></genre>'
        tags = '<tag-list><tag count="1"><name>seen live</name></tag></tag-list>'
        return metadata(f'<artist id="{mbid}">{tags}<genre-list>{genre}</genre-list></artist>')
    hits = (
        f'<artist id="{mbid}" ext:score="100"><name>{name}</name>'
        f"<alias-list><alias>{alias or name}</alias></alias-list></artist>"
        if kind == "artist"
        else f'<recording id="r"><title>{title}</title>{credit(name, mbid)}</recording>'
        for mbid, (name, alias, title, _) in ARTISTS.items()
    )
    return metadata(f"<{kind}-list>{''.join(hits)}</{kind}-list>")


@pytest.fixture
def server():
    with serving(catalogue) as running:
        yield running


def table(*plays):
    rows = pd.DataFrame(plays, columns=["clean_artist", "clean_title"])
    return rows.assign(artist_id=rows.clean_artist.str.lower(), note="", genre="", artist_mbid="")


def look_up(entries, server, **options):
    return names.look_up(entries, url=server.url, delay=0, limits=QUICK, **options)


def test_a_hit_needs_the_name_and_a_title(server):
    server.faults = [Answer("", 503), HTML_ERROR]
    entries = table(
        ("BJORK", "hyperballad"),
        ("Nirvana", "Lithium"),
        ("Kino", "Kukushka"),
        ("Queen Latifah", "Innuendo"),
        ("Queen", "A Namesake's Song"),
        ("Unknown", "Theme"),
    )
    assert look_up(entries, server).to_numpy().tolist() == [
        ["bjork", "Björk", "bjork", "electronic"],
        ["kino", "Кино", "kino", ""],
        ["nirvana", "Nirvana", "nirvana-us", "grunge"],
    ]


def test_without_titles_a_name_must_be_unique_or_come_with_its_id(server):
    entries = table(("Nirvana", ""), ("Queen", ""))
    assert list(look_up(entries, server).artist_mbid) == ["queen"]
    entries["artist_mbid"] = ["nirvana-uk", "a-namesake"]
    assert list(look_up(entries, server).artist_mbid) == ["nirvana-uk"]


def test_most_played_first_and_each_run_gets_further(server):
    entries = table(("Björk", "Hyperballad"), ("Absent", "Song"), *[("Queen", "Innuendo")] * 2)
    assert list(look_up(entries, server, limit=2).name) == ["Queen"]
    assert list(look_up(entries, server, limit=1).name) == ["Queen", "Björk"]
    server.asked.clear()
    assert list(look_up(entries, server).name) == ["Queen", "Björk"]
    assert not server.asked


def test_a_name_is_no_query_syntax(server):
    look_up(table(('AC/DC) OR "x"', "Song")), server)
    assert server.asked[0].query["query"].startswith(r"artist:(ac\/dc\) or \"x\")")


def test_a_contact_is_required(server, monkeypatch):
    monkeypatch.delenv("MINER_CONTACT")
    with pytest.raises(miner.InputError, match="--contact"):
        look_up(table(("Queen", "")), server)
    assert not server.asked


def test_applying_keeps_what_rows_say_themselves():
    entries = table(("BJORK", "a"), ("BJORK", "b"), ("Other", "c")).assign(genre=["", "pop", ""])
    found = pd.DataFrame([["bjork", "Björk", "id", "electronic"]], columns=names.COLUMNS)
    assert names.apply(entries, found)[
        ["clean_artist", "artist_mbid", "genre"]
    ].to_numpy().tolist() == [
        ["Björk", "id", "electronic"],
        ["Björk", "id", "pop"],
        ["Other", "", ""],
    ]
    pd.testing.assert_frame_equal(names.apply(entries, found[:0]), entries)


def test_clean_looks_names_up_only_when_told_to(server, tmp_path, monkeypatch, cli):
    monkeypatch.setenv("MINER_MUSICBRAINZ_URL", server.url)
    (log := tmp_path / "log.csv").write_text("artist,title\nbjork,Hyperballad\n")
    assert miner.clean(log).genre[0] == ""
    assert not server.asked
    cli("clean", log, "--musicbrainz", "--out", tmp_path / "clean.csv", check=True)
    assert pd.read_csv(tmp_path / "clean.csv").clean_artist[0] == "Björk"
    assert miner.clean(tmp_path / "clean.csv").genre[0] == "electronic"


def test_compilations_of_two_artists_count_once_and_survive_a_removal(server, tmp_path):
    def fetch(artist):
        options = {"url": server.url, "delay": 0, "limits": QUICK}
        return miner.fetch("musicbrainz", tmp_path / "library", artists=[artist], **options)

    first = fetch("queen")
    fetch("Bjork")
    assert {asked.query.get("track_artist") for asked in server.asked} == {None, "queen", "bjork"}
    entries = miner.read(tmp_path / "library")
    assert (len(entries), entries["list"].nunique(), set(entries.kind)) == (18, 6, {"set"})
    miner.Library(tmp_path / "library").remove(first.import_id)
    assert len(miner.read(tmp_path / "library")) == 18
    with pytest.raises(miner.InputError, match=re.escape("give one id: nirvana-uk")):
        fetch("Nirvana")
