"""The user stays in charge: corrections, the review table and the list of changes."""

import pandas as pd
import pytest

import miner
from miner.api.identification import identify
from miner.api.read import gather
from tests.identify.rows import cleaned, groups, table

LOG = [
    ("Marble Arhc", "Paper Lantern", "Dusk"),
    ("Nick Murphy", "Papr Lantern", "Dawn"),
    *[("Marble Arch", "Paper Lantern", "Dusk")] * 5,
    ("MARBLE ARCH", "Papr Lantern (Live)", "Dusk"),
    ("Marble Arch", "Paper Lantern 2", "Dusk"),
]


def rules(*lines):
    columns = ["decision", "level", "artist", "name", "into"]
    return pd.DataFrame([line.split("|") for line in lines], columns=columns)


def test_the_review_table_gives_reasons_and_plays():
    merges = identify(gather(table(*LOG))).merges
    assert merges.drop(columns=["reason", "score", "doubt"]).values.tolist() == [
        ["merged", "artist", "", "MARBLE ARCH", "Marble Arch", 1, 6],
        ["merged", "artist", "", "Marble Arhc", "Marble Arch", 1, 7],
        ["apart", "song", "Marble Arch", "Paper Lantern 2", "Paper Lantern", 1, 6],
        ["merged", "song", "Marble Arch", "Papr Lantern", "Paper Lantern", 1, 6],
    ]
    assert "shared title" in merges.reason[1]
    assert "numbers differ" in merges.reason[2]


def test_the_review_table_is_a_corrections_file():
    merges = identify(gather(table(*LOG))).merges
    assert cleaned(*LOG, corrections=merges).equals(cleaned(*LOG))
    flipped = merges.assign(decision=merges.decision.map({"merged": "apart", "apart": "merged"}))
    rows = cleaned(*LOG, corrections=flipped)
    assert groups(rows.artist_id) == "abcccccdc"
    assert rows.song_id[8] == rows.song_id[2]


def test_a_merge_brings_its_typos_along():
    rows = cleaned(*LOG, corrections=rules("merge|||marble arch|Nick Murphy"))
    assert set(rows.clean_artist) == {"Nick Murphy"}
    assert rows.song_id[1] == rows.song_id[0]


def test_a_rename_is_shown_as_typed_at_every_level():
    corrections = rules(
        "rename|||Marble Arch|marble ARCH",
        "rename||Marble Arch|Paper Lantern|LAMPION DE PAPIER",
        "rename|album|Marble Arch|Dusk|Crépuscule",
        "rename|||Never Played|Nobody",
    )
    rows = cleaned(*LOG, corrections=corrections)[["clean_artist", "clean_title", "clean_album"]]
    assert (
        list(rows.loc[0]) == list(rows.loc[7]) == ["marble ARCH", "LAMPION DE PAPIER", "Crépuscule"]
    )
    assert list(rows.loc[1]) == list(LOG[1])


def test_a_correction_may_name_a_version():
    rows = cleaned(*LOG, corrections=rules("merge||Marble Arch|Paper Lantern (Live)|Paper Lantern"))
    assert (rows.song_id[7], rows.version[7]) == (rows.song_id[2], "")


def test_corrections_beat_identifiers_and_track_numbers():
    rows = [("Ana", "Rain", "Dusk", 1, 200), ("Ana", "Raine", "Dusk", 1, 200)]
    apart = rules("keep apart||Ana|Raine|Rain")
    for columns in ({}, {"isrc": "GBAAA0000001"}):
        assert groups(cleaned(*rows, **columns).song_id) == "aa"
        assert groups(cleaned(*rows, corrections=apart, **columns).song_id) == "ab"


def test_ignored_rows_stay_with_a_note():
    rows = cleaned(*LOG, corrections=rules("ignore||Marble Arch|Paper Lantern|"))
    assert list(rows.index[rows.note == ""]) == [1, 8]
    assert rows.note[7] == "ignored by corrections"


def test_a_file_as_a_spreadsheet_saves_it(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text("My fixes\n\nACTION;Name;Into\nMerge; Nick Murphy ;Marble Arch\n;;\n")
    assert set(cleaned(*LOG, corrections=path).clean_artist) == {"Marble Arch"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("decision,name,into\nmerge,A,B\nfuse,A,B\n", "line 3: the decision 'fuse'"),
        ("decision,name,into\nmerge,A,\n", "line 2: .*under `into`"),
        ("decision,level,name,into\nmerge,song,A,B\n", "under `artist`"),
        ("name,into\nA,B\n", "header must name"),
        ("decision,name,into\nmerge,Ana,Bo\napart,Bo,Ana\n", "both join"),
    ],
)
def test_a_mistake_in_corrections_is_located(tmp_path, text, message):
    (tmp_path / "mine.csv").write_text(text)
    with pytest.raises(miner.InputError, match=message):
        cleaned(*LOG, corrections=tmp_path / "mine.csv")


def test_changes_keep_guests_and_versions():
    rows = [
        ("Björk", "Joga", "Homogenic"),
        ("BjÃ¶rk", "Joga (Live) (Official Video)", "Single"),
        ("bjork feat. Bo", "JOGA - 2009 Remaster", "homogenic"),
    ]
    changes = identify(gather(table(*rows))).changes
    assert sorted(changes[["line", "field", "old", "new"]].values.tolist()) == [
        [2, "artist", "BjÃ¶rk", "Björk"],
        [2, "title", "Joga (Live) (Official Video)", "Joga (Live)"],
        [3, "album", "homogenic", "Homogenic"],
        [3, "artist", "bjork feat. Bo", "Björk feat. Bo"],
        [3, "title", "JOGA - 2009 Remaster", "Joga - 2009 Remaster"],
    ]


def test_the_command_writes_three_tables_and_never_its_input(cli, tmp_path):
    log, merges, changes = (tmp_path / name for name in ("log.csv", "merges.csv", "changes.csv"))
    table(*LOG).to_csv(log, index=False)
    before = log.read_bytes()
    done = cli("clean", log, "--merges", merges, "--changes", changes, "--out", tmp_path / "o.csv")
    assert done.returncode == 0, done.stderr
    assert "Artists: 2; songs: 4; albums: 2." in done.stderr
    assert len(pd.read_csv(tmp_path / "o.csv")) == len(LOG)
    assert "Marble Arhc" in set(pd.read_csv(merges)["name"]) & set(pd.read_csv(changes)["old"])
    refused = cli("clean", log, "--changes", log)
    assert (refused.returncode, log.read_bytes()) == (2, before)


def test_looked_up_names_yield_to_the_users(monkeypatch):
    def look_up(entries, cache, contact, limit, url):
        assert (contact, limit) == ("me@example.org", 7)
        ids = entries.artist_id.unique()
        return pd.DataFrame({"artist_id": ids, "name": "Found", "artist_mbid": "", "genre": "pop"})

    monkeypatch.setattr("miner.sources.musicbrainz_names.look_up", look_up)
    rows = miner.clean(
        table(("Ana", "Rain"), ("Bo", "Tide")),
        rules("rename|||Bo|BO"),
        musicbrainz=True,
        contact="me@example.org",
        lookups=7,
    )
    assert rows[["clean_artist", "genre"]].values.tolist() == [["Found", "pop"], ["BO", "pop"]]


@pytest.mark.parametrize("columns", [{}, {"isrc": "GBAAA0000001"}])
def test_artists_alone_come_out_as_they_do_with_their_songs(columns):
    reading = gather(table(*LOG, **columns))
    alone, full = identify(reading, artists_only=True), identify(reading)
    names = ["clean_artist", "artist_id", "note"]
    assert alone.entries[names].equals(full.entries[names])
    assert alone.merges.query("level == 'artist'").equals(full.merges.query("level == 'artist'"))


@pytest.mark.parametrize(
    ("written", "path"),
    [
        ("/music/a 100%25.mp3", "/music/a 100%25.mp3"),
        ("file:///music/My%20Song.mp3", "/music/My Song.mp3"),
        ("file://localhost/C:/Music/My%20Song.mp3", "C:/Music/My Song.mp3"),
        ("C:\\Music\\a.mp3", "C:\\Music\\a.mp3"),
        ("albums\\a.mp3", "{folder}/albums/a.mp3"),
    ],
)
def test_changes_give_the_full_path(tmp_path, written, path):
    playlist = tmp_path / "mix.m3u"
    playlist.write_text(
        f"#EXTM3U\n#EXTINF:200,Björk - Joga\nb.mp3\n#EXTINF:300,bjork - Hunter\n{written}\n",
        encoding="utf-8",
    )
    changes = identify(gather(playlist)).changes
    assert list(changes.location) == [path.format(folder=tmp_path)]


def test_the_safe_kinds_can_be_taken_alone():
    rows = table(*[("Ana", "Paper Lantern")] * 5, ("Ana", "Papr  Lantern (Official Video)"))
    found = miner.review(rows)
    assert found.changes[["new", "kind"]].values.tolist() == [["Paper Lantern", "spelling"]]
    safe = found.changes_of(miner.Review.SAFE_KINDS)
    assert safe[["new", "kind"]].values.tolist() == [["Papr Lantern (Official Video)", "spacing"]]


@pytest.mark.parametrize(
    "row",
    [
        ("Lune, Ana", "Are You Alright", "Dusk"),
        ("Ana Lune", "Are You Alright?", "Dusk (Deluxe Edition)"),
        ("Ana Lune & Bo Sol", "“Are You Alright”", "Dusk"),
    ],
)
def test_a_cell_that_is_right_stays_though_it_is_outnumbered(row):
    found = miner.review(table(row, *[("Ana Lune", "Are You Alright", "Dusk")] * 9))
    assert found.entries.song_id.nunique() == 1
    assert found.changes.empty


def test_a_kept_spelling_is_neither_merged_nor_changed():
    told = rules("leave alone|||Marble Arhc|", "keep|||MARBLE ARCH|")
    found = miner.review(table(*LOG), told)
    assert set(found.entries.clean_artist) == {row[0] for row in LOG}
    assert "artist" not in set(found.changes.field)


def test_a_row_can_be_called_music():
    rows = [("Station ID", "Dusk"), ("Ana", "Track 01"), ("Bo", "Track 01")]
    found = cleaned(*rows, corrections=rules("music|||Station ID|", "music||Ana|Track 01|"))
    assert list(found.note) == ["", "", "no title"]
    assert groups(found.song_id) == "ab-"


def test_one_apart_settles_a_title():
    titles = ["Papr Lantern Song", *["Paper Lantern Song"] * 9, *["Papir Lantern Song"] * 8]
    told = rules("apart||Ana|Papr Lantern Song|Paper Lantern Song")
    rows = cleaned(*(("Ana", title) for title in titles), corrections=told)
    assert list(rows.song_id).count(rows.song_id[0]) == 1


def test_corrections_that_match_nothing_are_named():
    told = rules("merge|||Marble Arhc|Marble Arch", "ignore||Marble Arch|Tide|", "pin|||Ana|jazz")
    summary = miner.review(table(*LOG), told).summary
    assert "Corrections: 1 applied; 1 matched nothing." in summary
    assert "ignore song 'Tide' by Marble Arch" in summary


def test_duplicates_are_files_and_not_rows():
    rows = [("Ana", "Rain", "Dusk", 1, 200)] * 2 + [("ana", "Rain - Remastered", "Hits", 7, 203)]
    rows += [("Ana", "Rain (Live)", "Live", 1, 260), *[("Ana", "Tide", "Dusk", 2, 180)] * 2]
    places = [f"/music/{name}.mp3" for name in "aabcdd"]
    found = miner.review(table(*rows, location=places)).duplicates
    assert found[["copies", "location", "duration"]].values.tolist() == [
        [2, "/music/a.mp3", 200],
        [2, "/music/b.mp3", 203],
    ]


def test_plays_are_no_duplicates():
    times = ["2024-03-04 09:00", "2024-03-04 15:00"]
    assert miner.review(table(*[("Ana", "Rain")] * 2, time=times)).duplicates.empty
