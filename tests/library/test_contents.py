import json
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import miner
from miner.library.contents import corrections_path, load_rows
from tests.library.logs import plays, saved, titles

CORPORA = Path(__file__).parents[2] / "corpora"


@pytest.fixture
def library(tmp_path):
    return tmp_path / "library"


def as_text(entries):
    return entries.astype("str").fillna("").sort_index(axis=1)


def test_a_library_reads_as_its_files_do_however_often_they_are_added(library):
    assert miner.add(CORPORA, library).rows > 0
    assert miner.add(CORPORA, library).rows == 0
    direct = miner.read(CORPORA)
    pd.testing.assert_frame_equal(as_text(miner.read(library)), as_text(direct))
    for folder in sorted(CORPORA.glob("*/")):
        miner.add(folder, library)
    assert len(miner.read(library)) == 2 * len(direct)
    assert sorted(titles(library)) == sorted(direct.title[direct.note == ""])


def test_other_programs_open_the_parts_as_one_table(tmp_path, library):
    miner.add(saved(plays(0, 2).assign(mood=["calm", ""]), tmp_path / "a.csv"), library)
    miner.add(saved(plays(2, 3).assign(batch="x"), tmp_path / "b.csv"), library, station="WXYZ")
    stored = pd.read_parquet(library / "rows")
    assert list(stored.import_id) == [1, 1, 2]
    assert list(stored.given_station) == ["", "", "WXYZ"]
    assert list(stored.other) == [[("mood", "calm")], [], [("batch", "x")]]
    rows = load_rows(library).rows
    assert (list(rows.mood), list(rows.input_batch)) == (["calm", "", ""], ["", "", "x"])


def test_options_keep_holding_for_their_own_import_alone(tmp_path, library):
    lines = tmp_path / "lines.txt"
    lines.write_text("Spoon - Can\nAutobahn - Kraftwerk\nHallogallo - Neu\n")
    (other := tmp_path / "other.txt").write_text("Blur - Tender\nPulp - Babies\nSuede - Trash\n")
    utc = pd.DataFrame({"time": ["2024-07-01T10:00:00Z"], "who": ["Air"], "title": ["Talisman"]})
    miner.add(lines, library, syntax="{title} - {artist}", kind="set")
    miner.add(other, library)
    options = {"station": "FIP", "timezone": "Europe/Paris", "columns": {"artist": "who"}}
    miner.add(saved(utc, tmp_path / "log.csv"), library, **options)
    entries = miner.read(library).set_index("artist")
    assert (entries.kind["Can"], entries.kind["Blur"]) == ("set", "sequence")
    assert (entries.corpus["Air"], str(entries.played_at["Air"])) == ("FIP", "2024-07-01 12:00:00")
    assert not entries.columns.str.startswith("given").any()


@pytest.mark.parametrize("option", [{"timezone": "Paris"}, {"syntax": "{tilte}"}, {"kind": "bag"}])
def test_a_bad_option_is_never_stored(option, library):
    with pytest.raises(miner.InputError):
        miner.add(plays(0, 3), library, **option)
    assert not library.exists()


def test_a_syntax_that_fits_no_line_is_never_stored(tmp_path, library):
    (lines := tmp_path / "lines.txt").write_text("Can - Spoon\nBlur - Tender\n")
    with pytest.raises(miner.InputError, match="fits no line"):
        miner.add(lines, library, syntax="{title} / {artist}")
    assert not library.exists()


def test_the_same_file_with_other_options_is_refused_rather_than_doubled(library):
    miner.add(plays(0, 3), library)
    with pytest.raises(miner.InputError, match="--remove 1"):
        miner.add(plays(0, 3), library, station="WXYZ")


def test_nightly_files_make_one_corpus_and_few_parts(tmp_path, library):
    for night in range(20):
        miner.add(saved(plays(5 * night, 5 * night + 5), tmp_path / f"{night}.csv"), library)
    entries = miner.read(library)
    assert list(entries.title) == list(plays(0, 100).title)
    assert entries.corpus.nunique() == entries["list"].nunique() == 1
    assert len(list((library / "rows").iterdir())) <= 8
    miner.Library(library).remove(3)
    assert titles(library) == [*plays(0, 10).title, *plays(15, 100).title]


def test_page_counts_keep_their_newest_known_value(tmp_path, library):
    columns = ["a", "b", "pages", "setting"]
    old = [("Can", "Can", 9, "music"), ("Can", "Neu", 3, "music"), ("Neu", "Neu", 5, "music")]
    new = [("Can", "Can", None, "music"), ("Neu", "Can", 4, "music")]
    for counts in (old, new):
        table = pd.DataFrame(counts, columns=columns).astype({"pages": "Int64"})
        miner.add(saved(table, tmp_path / "pages.csv"), library)
    held = load_rows(library).page_counts[columns[:3]].to_numpy().tolist()
    assert held == [["Can", "Can", 9], ["Neu", "Neu", 5], ["Neu", "Can", 4]]


def test_its_corrections_always_apply(library):
    miner.add(plays(0, 3), library)
    assert corrections_path(library) is None
    (library / "corrections.csv").write_text("decision,name,into\nmerge,Band 1,Band 0\n")
    assert list(miner.clean(library).clean_artist) == ["Band 0", "Band 0", "Band 2"]


def test_a_library_inside_the_folder_being_added_does_not_swallow_itself(tmp_path, library):
    saved(plays(0, 3), tmp_path / "log.csv")
    miner.add(tmp_path, library)
    again = miner.add(tmp_path, library)
    assert (again.rows, again.problems) == (0, [])


def test_a_folder_of_other_files_is_not_taken_over(tmp_path):
    saved(plays(0, 3), tmp_path / "log.csv")
    with pytest.raises(miner.InputError, match="not a library"):
        miner.add(plays(0, 3), tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["log.csv"]


def test_format_1_as_documented_opens_and_a_newer_one_is_refused(library):
    """Written out by hand: if this fails, libraries that people have no longer open."""
    blank = """artist title text album album_artist track_number station programme list_name kind
        folder genre label mbid artist_mbid isrc note given_station given_kind given_timezone
        given_syntax""".split()  # noqa: SIM905
    text = dict.fromkeys(blank, "") | {"text": "Can - Spoon", "given_station": "WXYZ"}
    text = {"source": "log.csv", "format": "csv", "shape": "csv", "time_precision": "full"} | text
    part = {name: pa.array([value], pa.large_string()) for name, value in text.items()} | {
        "line": [2],
        "played_at": pa.array([10**15], pa.timestamp("us")),
        "utc_offset": [60.0],
        "duration": [185.0],
        "other": pa.array([[("mood", "calm")]], pa.map_(pa.string(), pa.large_string())),
        "import_id": [1],
        "batch": [1],
    }
    (library / "rows").mkdir(parents=True)
    pq.write_table(pa.table(part), library / "rows/part-00000001.parquet")
    listed = {"file": "part-00000001.parquet", "rows": 1, "imports": [1]}
    record = {"id": 1, "added": "2027-01-02T03:04:05+00:00", "name": "log.csv", "rows": 1}
    manifest = {
        "version": 1,
        "last": {"import": 1, "batch": 1, "part": 1},
        "parts": {"rows": [listed], "page_counts": []},
        "imports": [record | {"options": {"station": "WXYZ"}}],
    }
    (library / "miner-library.json").write_text(json.dumps(manifest))
    miner.add(plays(0, 1), library)
    row = miner.read(library).set_index("title").loc["Spoon"]
    assert (row.artist, row.corpus, row.mood) == ("Can", "WXYZ", "calm")
    assert str(row.played_at) == "2001-09-09 01:46:40"

    (library / "miner-library.json").write_text('{"version": 2}')
    for use in (miner.read, miner.Library, lambda path: miner.add(plays(0, 1), path)):
        with pytest.raises(miner.InputError, match=r"format 2.*upgrade"):
            use(library)


def test_the_commands_add_list_and_remove(tmp_path, library, cli):
    log = saved(pd.concat([plays(0, 3), plays(1440, 1442)]), tmp_path / "log.csv")
    added = cli("add", log, "--library", library, "--station", "WXYZ")
    assert (added.returncode, added.stderr) == (0, "Stored 5 rows in import 1.\n")
    lines = [line.split() for line in cli("library", library).stdout.splitlines()]
    assert ["WXYZ", "5", "5", "2024-03-01", "2024-03-05", "1"] in lines
    assert ["WXYZ", "2024-03-02", "2024-03-04", "3"] in lines
    assert cli("library", library, "--remove", 1).returncode == 0
    assert miner.Library(library).imports().empty
    assert not list((library / "rows").iterdir())
    with pytest.raises(miner.InputError, match="no import 1"):
        miner.Library(library).remove(1)
