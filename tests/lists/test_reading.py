import io
from itertools import product
from pathlib import Path

import pandas as pd
import pytest

import miner
from miner.api.read import gather
from miner.core import parallel
from miner.lists.corpora import name_of
from miner.lists.entries import with_plain_text
from tests.lists.helpers import lists, log

CATALOGUE = """artist,title,album,album artist,track number
Queen,Song A,Greatest Hits,Queen,3
ABBA,Song B,Greatest Hits,ABBA,1
Queen,Song C,Greatest Hits,Queen,7
Can,Song D,,,
Air,Song E,,,
"""


def test_a_catalogue_is_a_set_for_each_album_and_keeps_its_order(load):
    reading = load(a_csv=CATALOGUE)
    assert lists(reading) == ["AC", "B", "D", "E"]
    assert reading.entries.position.tolist() == [3, 1, 7, 1, 1]
    assert set(reading.entries.kind) == {"set"}
    assert "catalogues" in reading.assumptions[0]


def test_namesakes_without_an_album_artist(load):
    rows = [
        f"{artist},Song {song},Hits"
        for artist, songs in (("Can", "ABC"), ("Air", "DEF"))
        for song in songs
    ]
    rows += [f"Band {song},Song {song},Tape" for song in "GHI"]
    assert lists(load(a_csv="\n".join(["artist,title,album", *rows]))) == ["ABC", "DEF", "GHI"]


def test_as_overrides_the_kind(load):
    as_sequence = load({"kind": "sequence"}, a_csv=CATALOGUE)
    assert (lists(as_sequence), set(as_sequence.entries.kind)) == (["ABCDE"], {"sequence"})
    as_set = load({"kind": "set"}, a_csv=log("10:00 A", "10:04 B", "12:00 C"))
    assert (lists(as_set), set(as_set.entries.kind)) == (["AB", "C"], {"set"})


def test_corpora(load):
    sets = log("1 A", "2 B", header="compilation", day="")
    reading = load(
        **{"wave-2023_csv": log("10:00 A"), "wave-2024_csv": log("11:00 B")},
        named_csv=log("10:00 C One", "10:05 D ONE", "10:00 E Two", header="time station"),
        islands_csv=sets,
        editors_csv=sets.replace("Band", "Duo"),
    )
    sizes = reading.entries.corpus.value_counts().to_dict()
    assert sizes == {"wave": 2, "One": 2, "Two": 1, "islands": 2, "editors": 2}


@pytest.mark.parametrize(
    ("first", "last", "name"),
    [
        ("x/wave-1995.csv.gz", "x/wave-2019.csv.gz", "wave"),
        ("logs/2024-01-01.json", "logs/2024-01-02.json", "logs"),
        ("tapes/rock.txt", "tapes/roots.txt", "tapes"),
        ("freedb.tar.bz2/blues/0a012c02", "freedb.tar.bz2/rock/ff012c02", "freedb"),
        ("https://www.radio.example/a", "https://www.radio.example/b", "radio.example"),
        ("1.csv", "2.csv", "csv"),
        ("x/wave/plays.csv.gz", "x/wave/plays.csv.gz", "wave"),
        ("wave/playlist_2014.zip/a.csv", "wave/playlist_2014.zip/b.csv", "wave"),
        ("ana/Downloads/plays.csv", "ana/Downloads/plays.csv", "plays"),
    ],
)
def test_corpus_names(first, last, name):
    assert name_of(first, last, "csv") == name


def test_namesake_corpora_are_told_apart_by_format(load):
    reading = load(wave_csv=log("10:00 A"), wave_txt="Band X - Song X\nBand Y - Song Y\n")
    assert list(reading.entries.corpus.unique()) == ["wave", "wave-text"]


def test_narrowing(load):
    plays = (
        "2023-12-31T23:50 A x",
        "2024-01-01T00:00 B x",
        "2024-01-31T23:59 C y",
        "2024-02-01T00:01 D y",
    )
    content = log(*plays, header="time station")
    reading = load({"since": "2024", "until": "2024-01-31"}, a_csv=content)
    assert lists(reading) == ["B", "C"]
    assert reading.assumptions == ["Further rows left out by --since and --until: 2."]
    assert lists(load({"corpus": ["Y"]}, a_csv=content)) == ["CD"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"since": "01/02/2024"}, "write the date as"),
        ({"until": "2024-13"}, "write the date as"),
        ({"since": "2030"}, "leave no plays.*2024-03-05"),
        ({"corpus": ["other"]}, "corpora are wave"),
        ({"timezone": "Paris"}, "no such zone"),
        ({"kind": "bag"}, "sequence or set"),
    ],
)
def test_mistaken_options(load, options, message):
    with pytest.raises(miner.InputError, match=message):
        load(options, wave_csv=log("10:00 A"))


def test_one_file_given_twice(tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("Band A - Song A\nBand B - Song B\n")
    assert lists(gather([path, path])) == ["AB"]


def test_entries_handed_back_keep_their_lists(load):
    one = with_plain_text(load(a_csv=log("10:00 A", "10:04 B", "12:00 C")).entries)
    two = with_plain_text(load(a_csv=log("14:00 D", "14:04 E")).entries)
    assert sorted(lists(gather(one.sort_values("title", ascending=False)))) == ["AB", "C"]
    assert lists(gather(pd.concat([two, one]))) == ["DE", "AB", "C"]


def test_the_written_table_reads_back_as_it_was(cli, tmp_path):
    folder = tmp_path / "in"
    folder.mkdir()
    (folder / "log.csv").write_text(log("10:00:00-08:00 A", "10:01:00-08:00 A", "10:04:00-08:00 B"))
    (folder / "albums.csv").write_text(CATALOGUE)
    (folder / "one.txt").write_text("Band X - Song X\nBand Y - Song Y\n")
    (folder / "two.txt").write_text("23:58 Band V - Song V\n00:02 Band W - Song W\n")
    assert cli("parse", folder, "--out", tmp_path / "out.csv").returncode == 0
    before, after = gather(folder).entries, gather(tmp_path / "out.csv").entries
    columns = ["corpus", "kind", "list", "position", "artist", "title", "utc_offset", "note"]
    assert list(after.columns) == list(before.columns)
    assert list(after.raw) == list(before.raw)
    pd.testing.assert_frame_equal(after[columns].astype("str"), before[columns].astype("str"))


def test_parse_writes_times_as_given_and_names_unreadable_files(cli, tmp_path):
    (tmp_path / "a.csv").write_text(log("10:00:00+05:30 A"))
    (tmp_path / "b.csv").write_text(log("2024-03-05 B", header="date", day=""))
    (tmp_path / "c.csv").write_text(log("23:58 C", day=""))
    (tmp_path / "d.xspf").write_text("<playlist")
    done = cli("parse", tmp_path)
    table = pd.read_csv(io.StringIO(done.stdout), dtype=str, keep_default_na=False)
    assert table.played_at.tolist() == ["2024-03-05T10:00:00", "2024-03-05", "23:58:00"]
    assert table.utc_offset.str.lstrip("'").tolist() == ["+05:30", "", ""]
    assert done.returncode == 2
    assert "Read 3 rows from 3 files" in done.stderr
    assert "d.xspf, line 1: broken XML" in done.stderr
    with pytest.warns(UserWarning, match="broken XML"):
        assert len(miner.read(tmp_path)) == 3


def test_partitions_and_blocks_change_nothing(monkeypatch):
    cases = Path(__file__).with_name("cases")
    whole = miner.clean(cases)
    monkeypatch.setattr(parallel, "PARTITION_ROWS", 5)
    monkeypatch.setattr(parallel, "BLOCK_CELLS", 7)
    assert (whole.note == "repeat").any()
    pd.testing.assert_frame_equal(miner.clean(cases), whole)


def test_every_row_is_a_play_of_a_named_song_or_has_a_note():
    names = ["Can", "(Live)", "feat. Neu", "?", "[]", "...", "- ", "[BREAK]", "(Official Video)"]
    table = pd.DataFrame(product(names, names), columns=["artist", "title"])
    entries = miner.clean(table, columns={"artist": "artist", "title": "title"})
    noted = (entries.note != "").sum()
    assert miner.chart(entries).plays.sum() + noted == len(table)


@pytest.mark.parametrize(
    "option", [{"timezone": "UTC"}, {"station": "Tide"}, {"syntax": "{title} / {artist}"}]
)
def test_an_option_with_nothing_to_do_says_so(load, option):
    reading = load(option, a_csv="station,artist,title\nWave,Can,Spoon\n")
    assert f"--{next(iter(option))} changed nothing" in " ".join(reading.assumptions)
