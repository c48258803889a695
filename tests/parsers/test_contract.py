"""What every reader promises. A reader without a sample in benchmarks/samples.py fails here."""

import random
import subprocess
import sys

import pytest

from benchmarks.samples import sample
from parsers import registry
from parsers.collect import parse_documents
from parsers.contract import DERIVED, FIELDS, Document, Options
from parsers.vocabulary.fields import OCCASIONAL

SONGS = [("Björk", "Jóga"), ("The Smashing Pumpkins", "1979"), ("AC/DC", "T.N.T."), ("Air", "Run")]


@pytest.fixture(params=list(registry.READERS))
def format_name(request):
    return request.param


@pytest.fixture
def document(format_name):
    return Document(*sample(format_name, SONGS))


def test_it_is_chosen_with_or_without_the_files_name(format_name, document):
    assert registry.format_of(document) == format_name
    assert registry.format_of(Document("-", document.data)) == format_name


def test_its_sheet_has_even_columns_and_leaves_later_stages_their_names(document):
    _, sheet = registry.read(document, Options())
    assert {len(column) for column in sheet.values() if not isinstance(column, str)} == {len(SONGS)}
    assert sheet.keys() & DERIVED <= {"line", "shape"}


def test_its_rows_are_the_songs_in_order_as_fields_or_unsplit(format_name, document):
    parsed = parse_documents([document])
    rows = parsed.rows
    assert parsed.problems == []
    for row, (artist, title) in zip(rows.itertuples(), SONGS, strict=True):
        unsplit = row.text in (f"{artist} - {title}", f"{artist} / {title}")
        assert (row.artist, row.title) == (("", "") if unsplit else (artist, title))
    assert (set(rows.source), set(rows["format"])) == ({document.source}, {format_name})
    assert rows.line.is_monotonic_increasing and rows.line.min() >= 1
    texts = rows[list(FIELDS.keys() - {"date", "time", "duration", *OCCASIONAL})]
    assert (texts.dtypes == "str").all() and texts.notna().all(axis=None)


def test_files_of_one_layout_have_one_shape(format_name, document):
    other = Document("other/" + document.source, sample(format_name, SONGS[::-1] + SONGS[1:])[1])
    assert parse_documents([document, other]).rows["shape"].nunique() == 1


def test_a_damaged_file_gives_rows_or_one_line_that_names_it(document):
    chance, data = random.Random(0), document.data
    places = [chance.randrange(len(data)) for _ in range(12)]
    cut = [data[:place] for place in places]
    altered = [data[:place] + chance.randbytes(3) + data[place + 3 :] for place in places]
    for damaged in (b"", *cut, *altered):
        parsed = parse_documents([Document(document.source, damaged)])
        assert len(parsed.rows) or parsed.problems or parsed.passed_over
        for problem in parsed.problems:
            assert problem.startswith(document.source) and "\n" not in problem


def test_parsers_stand_without_the_miner():
    check = "import sys, parsers.collect, parsers.side; sys.exit('miner' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
