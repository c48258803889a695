import bz2
import gzip
import io
import json
import lzma
import sys
import tarfile
import zipfile

import pytest

from miner.library.store import MANIFEST
from parsers import limits
from parsers.collect import parse_paths
from parsers.contract import Document
from parsers.errors import InputError
from parsers.files import RUN_MARK, documents

LOG = b"artist,title\nAir,Run\n"


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return stream.getvalue()


def tarred(members):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w") as archive:
        for name, data in members.items():
            entry = tarfile.TarInfo(name)
            if isinstance(data, str):
                entry.type, entry.linkname = tarfile.LNKTYPE, data
                archive.addfile(entry)
            else:
                entry.size = len(data)
                archive.addfile(entry, io.BytesIO(data))
    return stream.getvalue()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def fill(files):
        for name, data in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(data)
        return parse_paths(".")

    return fill


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress])
def test_archives_within_archives(folder, tmp_path, pack):
    inner = zipped({"day 10.csv": LOG, "day 2.csv.gz": gzip.compress(LOG)})
    parsed = folder({"all": pack(tarred({"./a/b.zip": inner, "link": "./a/b.zip"}))})
    assert list(parsed.rows.source) == ["all/a/b.zip/day 2.csv.gz", "all/a/b.zip/day 10.csv"]
    assert (list(parsed.rows.artist), parsed.problems) == (["Air", "Air"], [])
    assert [path.name for path in tmp_path.iterdir()] == ["all"]


def test_what_is_no_music_is_counted(folder):
    junk = {"__MACOSX/._log.csv": b"\0", "cover.JPG": b"\xff", "README": b"Read - this"}
    parsed = folder({"x.zip": zipped(junk | {"log.csv": LOG}), ".DS_Store": b"", "1.mp4": b""})
    assert (len(parsed.rows), parsed.problems) == (1, [])
    assert parsed.passed_over == {
        "hidden or system file": 2, "image": 1, "documentation": 1, "audio or video": 1
    }  # fmt: skip


@pytest.mark.parametrize(
    "pack", [gzip.compress, bz2.compress, lzma.compress, lambda d: zipped({"a": d})]
)
@pytest.mark.parametrize("damage", [lambda d: d[:-12], lambda d: d[:32] + bytes(8) + d[40:]])
def test_a_damaged_file_is_named_and_the_rest_are_read(folder, pack, damage):
    parsed = folder({"bad.csv": damage(pack(LOG * 50)), "good.csv": LOG})
    assert list(parsed.rows.source) == ["good.csv"]
    assert len(parsed.problems) == 1 and parsed.problems[0].startswith("bad.csv")


def test_a_tar_that_was_cut_short(folder):
    whole = tarred({"a.csv": LOG, "b.csv": LOG * 50})
    for size in (1024, 1100, 1700):
        parsed = folder({"x.tar": whole[:size]})
        assert (list(parsed.rows.source), len(parsed.problems)) == (["x.tar/a.csv"], 1)


def test_a_file_given_twice_is_read_once(folder):
    folder({"a.csv": LOG})
    parsed = parse_paths([".", "a.csv"])
    assert (len(parsed.rows), parsed.passed_over) == (1, {"given twice": 1})


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(LOG))))
    assert list(documents("-")) == [Document("-", LOG)]


def test_a_missing_path(tmp_path):
    with pytest.raises(InputError, match="nowhere: no such file"):
        parse_paths(tmp_path / "nowhere")


@pytest.mark.parametrize(
    "pack", [bz2.compress, lambda d: zipped({"a": d}), lambda d: bz2.compress(tarred({"a": d}))]
)
def test_the_limit_on_unpacking(folder, monkeypatch, pack):
    monkeypatch.setattr(limits, "FREE_EXPANSION", 1000)
    assert "limit of 200 times its size" in folder({"x": pack(b"x" * 10**6)}).problems[0]


def test_the_limit_on_one_file(folder, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE", 10)
    assert "for one file; split it" in folder({"x": LOG}).problems[0]


def test_the_limit_on_nesting(folder):
    data = LOG
    for _ in range(limits.MAX_LAYERS):
        data = zipped({"z": data})
    assert len(folder({"x": data}).rows) == 1
    assert "packed more than the limit" in folder({"x": zipped({"z": data})}).problems[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text", ["é", "Mylène Farmer – “Désenchantée” €5", "a,b\n" * 50_000 + "Mötley"], ids=range(3)
)
def test_encodings(text, encoding):
    document = Document("x", text.encode(encoding))
    assert document.text == document.utf8().decode() == text


def test_what_miner_wrote_inside_a_folder_is_passed_over(tmp_path):
    results = ["clusters.csv", "tree.txt"]
    ours = [f"out/{name}" for name in (*results, RUN_MARK)]
    for name in (*ours, f"kept/{MANIFEST}", "kept/rows/1.csv", "out/mine.csv", "genres.csv"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(LOG)
    facts = json.dumps({"files": results}).encode()
    (tmp_path / "out" / RUN_MARK).write_bytes(zipped({"facts.json": facts}))
    parsed = parse_paths(tmp_path)
    assert list(parsed.rows.source) == [f"{tmp_path}/genres.csv", f"{tmp_path}/out/mine.csv"]
    assert parsed.passed_over == {
        "results of an earlier run": len(ours),
        "a library, which is read only when given by name": 1,
    }
