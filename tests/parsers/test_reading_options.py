"""Encodings, the user's own words and readers, and what is said of a reading."""

import re
from pathlib import Path

import pandas as pd
import pytest

import miner
from miner.core.writing import write_table
from parsers import other_columns, own_outputs, registry
from parsers.account import sample_lines
from parsers.collect import parse_documents, parse_frame, parse_paths
from parsers.contract import Document, Options
from parsers.errors import InputError
from parsers.vocabulary.words import Vocabulary

LEGACY = {
    "cp1251": "Кино;Группа крови\nДДТ;Осень\n",
    "cp1250": "Czesław Niemen;Dziwny jest ten świat\nDżem;Wehikuł czasu\n",
    "gbk": "周杰伦;晴天\n王菲;红豆\n邓丽君;甜蜜蜜\n",
    "shift_jis": "宇多田ヒカル;花束を君に\n椎名林檎;本能\n",
}


def parsed(data, name="a.csv", **options):
    return parse_documents([Document(name, data)], Options(**options))


def read(folder, name, text, **options):
    (folder / name).write_text(text, "utf-8")
    return miner.read(folder / name, **options)


@pytest.mark.parametrize("encoding", LEGACY)
def test_legacy_encodings_are_read_and_named(encoding):
    found = parsed(("artist;title\n" + LEGACY[encoding]).encode(encoding))
    assert "".join(found.rows.artist + ";" + found.rows.title + "\n") == LEGACY[encoding]
    assert re.fullmatch(r"a\.csv: decoded as \S+; --encoding names another\.", *found.assumptions)


@pytest.mark.parametrize("name", ["Mylène Farmer", "MØ", "Così", "Naïve", "Sissel Kyrkjebø"])
def test_one_accent_is_western(name):
    assert list(parsed(f"artist,title\n{name},One\n".encode("cp1252")).rows.artist) == [name]


def test_a_stray_byte_spoils_no_other_name():
    data = ("artist;title\n" + LEGACY["cp1251"] * 2).encode() + "Björk;Hunter\n".encode("latin-1")
    assert list(parsed(data).rows.artist[-2:]) == ["ДДТ", "Björk"]


@pytest.mark.parametrize("saved_as", ["mac_roman", "utf-8", "utf-16"])
@pytest.mark.parametrize(
    "text", ["artist,title\nBjörk,Jóga\n", "<a><b artist='Björk' title='Jóga'/></a>"]
)
def test_the_users_encoding_is_for_files_that_are_not_unicode(text, saved_as):
    name = "a.xml" if text.startswith("<") else "a.csv"
    assert list(parsed(text.encode(saved_as), name, encoding="mac_roman").rows.artist) == ["Björk"]


def test_an_encoding_that_cannot_apply_is_refused():
    with pytest.raises(InputError, match="--encoding klingon: no such"):
        parsed(b"artist\nAir\n", encoding="klingon")
    assert "not text in ascii" in parsed(b"artist\nBj\xf6rk\n", encoding="ascii").problems[0]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "Turn,Number\nAir,Run\n"),
        ("a.txt", "Turn\tNumber\nAir\tRun\n"),
        ("a.txt", "Turn    Number\nAir     Run\n"),
        ("a.md", "| Turn | Number |\n|-|-|\n| Air | Run |\n"),
    ],
)
def test_the_users_names_for_columns(name, text):
    words = Vocabulary(columns={"artist": ["turn"], "title": ["Number"]})
    rows = parsed(text.encode(), name, vocabulary=words).rows
    assert (list(rows.artist), list(rows.title)) == (["Air"], ["Run"])


@pytest.mark.parametrize("word", ["Divers", "Artisti Vari", "Compilation", "Soundtrack", "Misc"])
def test_an_album_artist_that_names_nobody(tmp_path, word):
    text = f"album artist,title\n{word},Air - Sexy Boy\n{word},Can - Spoon\n"
    entries = read(tmp_path, "a.csv", text, vocabulary=Vocabulary(various=["Misc"]))
    assert list(entries.artist) == ["Air", "Can"]


def test_the_users_word_for_various_in_a_path():
    data = b"Misc/Tape/01 Spoon.mp3\nCan/Flow Motion/02 Smoke.mp3\n"
    rows = parsed(data, "a.m3u", vocabulary=Vocabulary(various=["Misc"])).rows
    assert list(rows.artist) == ["", "Can"]


@pytest.mark.parametrize("band", ["Varius Manx", "Various Cruelties"])
def test_a_band_that_is_called_like_various_artists(tmp_path, band):
    text = f"# xmcd\nDISCID=0a\nDTITLE={band} / One\nTTITLE0=Magnetic\nTTITLE1=Chemicals\n"
    assert list(read(tmp_path, "disc", text).artist) == [band] * 2


def test_types_in_other_languages(cells):
    text = "type,artist,title\nNachrichten,A,a\nReclame,B,b\nNews,C,c\nMusik,D,d\n"
    assert cells(text, "note") == [("talk",), ("advert",), ("talk",), ("",)]


def test_an_option_that_no_file_heeds_is_refused(tmp_path):
    (tmp_path / "a.m3u").write_text("Air - Run.mp3\n")
    with pytest.raises(InputError, match="--column applies to tables, JSON and XML, not to m3u"):
        parse_paths(tmp_path, Options({"artist": "who"}))
    (tmp_path / "b.csv").write_text("who,title\nCan,Spoon\n")
    assert list(parse_paths(tmp_path, Options({"artist": "who"})).rows.artist) == ["", "Can"]
    for parse, given in (parse_paths, tmp_path / "a.m3u"), (parse_frame, pd.DataFrame()):
        with pytest.raises(InputError, match="--select applies to web pages"):
            parse(given, Options(select={"row": "li"}))


def test_column_applies_to_a_table_that_miner_wrote():
    text = (
        "source,line,kind,list,position,artist,title,note,clean_artist\na,1,set,1,1,AIR,Run,,Air\n"
    )
    assert list(parsed(text.encode(), columns={"artist": "clean_artist"}).rows.artist) == ["Air"]


@pytest.mark.parametrize("ending", ["csv", "tsv", "jsonl", "parquet"])
def test_outputs_beside_their_input_are_passed_over(tmp_path, ending):
    entries = read(tmp_path, "log.csv", "artist,title\nAir,Run\n")
    for name, table in ("a", entries), ("z", entries), ("chart", miner.chart(entries)):
        write_table(table, tmp_path / f"{name}.{ending}")
    found = parse_paths(tmp_path)
    assert (len(found.rows), found.passed_over) == (1, {own_outputs.REASON: 3})
    assert len(parse_paths([tmp_path / "log.csv", tmp_path / f"a.{ending}"]).rows) == 2


def test_a_column_in_each_file_does_not_widen_the_table(monkeypatch):
    monkeypatch.setattr(other_columns, "ROOM", 2)
    texts = (f"artist,title,Exported 2024-03-1{n}\nAir,Run,yes\nCan,Spoon,\n" for n in range(5))
    rows = parse_documents(Document(f"{n}.csv", t.encode()) for n, t in enumerate(texts)).rows
    assert sum(name.startswith("Exported") for name in rows) == 2
    assert list(rows.other_columns[-2:]) == ["Exported 2024-03-14: yes", ""]
    assert rows["shape"].nunique() == 1


def test_each_layout_has_a_sample_row():
    log = b"type,time,artist,title\nad,2024-03-25 14:00,Acme,Sale\n,2024-03-25 14:01,Air,Run\n"
    files = {"1.csv": log, "2.csv": log, "3.csv": b"artist,album\nCan,Tago Mago\n"}
    found = parse_documents(Document(*file) for file in files.items())
    assert sample_lines(found.layouts, found.rows) == [
        "A row of 1.csv and 1 more file: artist 'Air', title 'Run', played 2024-03-25 14:01.",
        "A row of 3.csv: artist 'Can', album 'Tago Mago'.",
    ]


@pytest.fixture
def own_registry(monkeypatch):
    monkeypatch.setattr(registry, "READERS", dict(registry.READERS))
    monkeypatch.setattr(registry, "APPLIES", dict(registry.APPLIES))


def test_the_manuals_reader(own_registry, tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs" / "extending.md").read_text("utf-8")
    example = re.search(r"## A reader.*?```python\n(.*?)```", page, re.S)[1]
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(example, names)
    assert names["plays"][["artist", "title"]].values.tolist() == [["Air", "Sexy Boy"]]
    assert example.count("\n") < 30


class Everything:
    def recognises(self, document):
        return True

    def read(self, document, options):
        return {"line": [1], "artist": "Mine"}


def test_a_reader_is_asked_first_or_where_it_is_put(own_registry):
    large = b"artist,title\n" + b"Air,Run\n" * 200_000
    registry.register_reader(Everything())
    assert list(parsed(large).rows.artist) == ["Mine"]
    registry.register_reader(Everything(), before="text")
    assert list(registry.READERS)[-2:] == ["everything", "text"]
    assert list(parsed(b"artist\nAir\n").rows.artist) == ["Air"]
    with pytest.raises(InputError, match="no such reader"):
        registry.register_reader(Everything(), before="nonesuch")
