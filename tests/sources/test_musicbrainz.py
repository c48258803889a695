import re
import uuid

import pandas as pd
import pytest

import miner
from miner.core.keys import fold
from miner.sources import musicbrainz_names as names
from tests.loopback import HTML_ERROR, QUICK, Answer, serving
from tests.sources import services
from tests.sources.services import credit, metadata

# name, alias, title, genre
ARTISTS = {
    "queen": ("Queen", "", "Innuendo", "rock"),
    "nirvana-uk": ("Nirvana", "", "Rainbow Chaser", "psychedelic pop"),
    "nirvana-us": ("Nirvana", "", "Lithium", "grunge"),
    "bjork": ("Björk", "", "Hyperballad", "electronic"),
    "kino": ("Кино", "Kino", "Kukushka", ""),
    "unknown": ("[unknown]", "", "Theme", "noise"),
    **{f"band{n}": (f"Band {n}", "", f"Song {n}", "rock") for n in range(40)},
    **{f"air{n}": (f"Air Corps {n}", "", "March", "") for n in range(150)},
    "air": ("Air", "", "Talisman", "electronic"),
}
ID = {name: str(uuid.uuid5(uuid.NAMESPACE_URL, name)) for name in ARTISTS}
PRESSINGS = {"queen": 300}  # recordings of the one title
PHRASE = r'"((?:[^"\\]|\\.)*)"'


def artist_hits(query):
    phrases = [fold(phrase) for phrase in re.findall(rf"(?:artist|alias):{PHRASE}", query)]
    found = [
        key
        for key, (name, alias, *_) in ARTISTS.items()
        if f"arid:{ID[key]}" in query
        or any(re.search(rf"\b{re.escape(p)}\b", fold(f"{name} / {alias}")) for p in phrases)
    ]
    # Only a search for one name puts the exact match first.
    found.sort(key=lambda key: set(phrases) != {fold(ARTISTS[key][0])})
    for key in found:
        name, alias, _, genre = ARTISTS[key]
        tags = "".join(
            f'<tag count="{votes}"><name>{tag}</name></tag>'
            for tag, votes in [("british", 9), (genre or "live", 3), ("noise", -1)]
        )
        yield (
            f'<artist id="{ID[key]}" ext:score="100"><name>{name}</name><tag-list>{tags}</tag-list>'
            f"<alias-list><alias>{alias or name}</alias></alias-list></artist>"
        )


def recording_hits(query):
    asked = re.findall(
        rf"\(arid:(\S+) AND recording:{PHRASE}\)", query.lower().replace(" and ", " AND ")
    )
    for key, (_, _, title, _) in ARTISTS.items():
        if (ID[key], title.lower()) in asked:
            hit = (
                f'<recording id="r"><title>{title}</title>{credit("Old Name", ID[key])}</recording>'
            )
            yield from [hit] * PRESSINGS.get(key, 1)


def catalogue(asked):
    """Searches by phrase and by id, with no more hits than `limit`."""
    kind = asked.path.split("/")[3]
    if kind == "release":
        return services.musicbrainz(asked)
    if kind == "genre":
        return b"electronic\ngrunge\nnoise\npsychedelic pop\nrock\n"
    hits = list((artist_hits if kind == "artist" else recording_hits)(asked.query["query"]))
    shown = "".join(hits[: int(asked.query["limit"])])
    return metadata(f'<{kind}-list count="{len(hits)}">{shown}</{kind}-list>')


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
        ["bjork", "Björk", ID["bjork"], "electronic"],
        ["kino", "Кино", ID["kino"], ""],
        ["nirvana", "Nirvana", ID["nirvana-us"], "grunge"],
    ]


def test_without_titles_a_name_must_be_unique_or_come_with_its_id(server):
    entries = table(("Nirvana", ""), ("Queen", ""))
    assert list(look_up(entries, server).artist_mbid) == [ID["queen"]]
    entries["artist_mbid"] = [ID["nirvana-uk"], ID["bjork"]]
    assert list(look_up(entries, server).artist_mbid) == [ID["nirvana-uk"]]


def test_most_played_first_and_each_run_gets_further(server):
    entries = table(("Björk", "Hyperballad"), ("Absent", "Song"), *[("Queen", "Innuendo")] * 2)
    assert list(look_up(entries, server, limit=2).name) == ["Queen"]
    assert list(look_up(entries, server, limit=1).name) == ["Queen", "Björk"]
    server.asked.clear()
    assert list(look_up(entries, server).name) == ["Queen", "Björk"]
    assert not server.asked


def test_a_name_is_no_query_syntax(server):
    look_up(table(('AC/DC) OR "x"', "Song")), server)
    assert server.asked[0].query["query"].startswith(r'artist:"AC/DC) OR \"x\"" OR alias:')


def test_many_artists_share_a_request(server):
    entries = table(*[(f"Band {n}", f"Song {n}") for n in range(40)])
    assert set(look_up(entries, server).genre) == {"rock"}
    assert len(server.asked) == 4 + 4 + 1  # names, titles, and the list of genres
    server.asked.clear()
    assert (
        len(look_up(entries.assign(artist_mbid=[ID[f"band{n}"] for n in range(40)]), server)) == 40
    )
    assert len(server.asked) == 1


def test_nobody_is_crowded_out_of_a_shared_reply(server):
    entries = table(("Air", "Talisman"), ("Queen", "Innuendo"), ("Nirvana", "Lithium"))
    assert list(look_up(entries, server).name) == ["Air", "Nirvana", "Queen"]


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
    assert {asked.query.get("track_artist") for asked in server.asked} == {
        None,
        ID["queen"],
        ID["bjork"],
    }
    entries = miner.read(tmp_path / "library").query("note == ''")
    assert (len(entries), entries["list"].nunique(), set(entries.kind)) == (18, 6, {"set"})
    miner.Library(tmp_path / "library").remove(first.import_id)
    assert len(miner.read(tmp_path / "library").query("note == ''")) == 18
    with pytest.raises(miner.InputError, match=f"give one id: {ID['nirvana-uk']}"):
        fetch("Nirvana")


def test_a_run_takes_its_genres_from_the_service_when_told_to(server, tmp_path, cli):
    (log := tmp_path / "log.csv").write_text("artist,title\nNirvana,Rainbow Chaser\n")
    options = ("--level", "artist", "--no-reference", "--no-report", "--out", tmp_path / "out")
    cli("run", log, "--musicbrainz", "--musicbrainz-url", server.url, *options, check=True)
    found = pd.read_csv(tmp_path / "out" / "clusters.csv").iloc[0]
    assert (found.genre, found.genre_basis) == ("Pop", "input")
