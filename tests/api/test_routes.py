"""One input gives one result by every route, and an option is applied or refused on each."""

import random
import shutil
from pathlib import Path

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import miner
from miner.api.read import gather
from miner.options import READ_OPTIONS, ReadOptions

BANDS = ["Can", "Neu", "Faust", "Cluster", "Blur", "Pulp", "Suede", "Oasis"]
TITLES = ["Spoon", "Tender", "Babies"]


def messy_library(seed, folder):
    """A log with polls, breaks and rows without times; a disc; page counts; and corrections."""
    draw, now, rows = random.Random(seed), pd.Timestamp("2024-03-01"), []
    for show in range(24):
        now += pd.Timedelta(hours=5)
        for _ in range(10):
            now += pd.Timedelta(minutes=draw.randrange(3, 7))
            band = draw.choice(BANDS[show % 2 * 4 :][:4])
            row = (f"{now}Z", draw.choice([band, band, band.upper()]), draw.choice(TITLES))
            rows += draw.choice(
                [[row]] * 9 + [[row, row], [("", *row[1:])], [(row[0], "[BREAK]", "")]]
            )
    (inputs := folder / "in").mkdir()
    log = pd.DataFrame(rows, columns=["time", "artist", "title"])
    log[:150].to_csv(inputs / "log-1.csv", index=False)
    log[120:].to_csv(inputs / "log-2.csv", index=False)
    (inputs / "tape.txt").write_text("".join(f"{band} - Spoon\n" for band in BANDS))
    pairs = [(a, b, 900 if a == b else draw.randrange(90)) for a in BANDS for b in BANDS if a <= b]
    pd.DataFrame(pairs, columns=["a", "b", "pages"]).to_csv(inputs / "pages.csv", index=False)
    miner.add(inputs, folder / "library")
    (folder / "library/corrections.csv").write_text("decision,name,into\nmerge,Oasis,Blur\n")
    return inputs, folder / "library"


RESULTS = {
    "clean": miner.clean,
    "chart": lambda inputs, **options: miner.chart(inputs, by="week", **options),
    "mine": lambda inputs, **options: miner.mine(inputs, level="artist", **options).clusters,
    "distances": lambda inputs, **options: miner.distances(inputs, level="artist", **options),
}
OPTIONS = [{}, {"timezone": "Asia/Tokyo"}, {"since": "2024-03-02"}, {"kind": "set"}]


@pytest.mark.parametrize("seed", range(len(OPTIONS)))
@pytest.mark.parametrize("name", RESULTS)
def test_the_table_that_read_gives_stands_for_its_input(name, seed, tmp_path):
    result, options = RESULTS[name], OPTIONS[seed]
    for path in messy_library(seed, tmp_path):
        direct = result(path, **options)
        assert len(direct) > 5
        assert_frame_equal(result(miner.read(path), **options).astype("str"), direct.astype("str"))


def test_page_counts_and_corrections_go_with_a_filtered_table(tmp_path):
    entries = miner.read(messy_library(0, tmp_path)[1])
    some = entries[entries.title == "Spoon"]
    assert len(gather(some).page_counts) == 36
    assert set(miner.clean(some).clean_artist) == set(BANDS) - {"Oasis"}
    some.to_parquet(tmp_path / "some.parquet")


LOG = pd.DataFrame(
    {
        "time": ["2024-03-01T10:00:00Z", "2024-03-02T10:04:00Z", "2024-03-03T10:08:00Z"],
        "text": ["Can - Spoon", "Björk - Jóga", "Ansage - Ansage"],
        "other": ["Neu - Hallogallo", "Pulp - Babies", "Blur - Tender"],
        "show": ["Early", "Late", "Late"],
    }
)
CHANGES = {
    "columns": {"text": "other"},
    "select": {"row": "li"},
    "encoding": "cp1251",
    "kind": "set",
    "station": "Wave",
    "timezone": "Asia/Tokyo",
    "syntax": "{title} - {artist}",
    "since": "2024-03-02",
    "until": "2024-03-02",
    "corpus": "another",
    "programme": "early",
    "vocabulary": miner.Vocabulary(breaks=["Björk"]),
    "reference": False,
}


@pytest.mark.parametrize("route", ["file", "frame", "entries", "reading", "library"])
def test_an_option_is_applied_or_refused(route, tmp_path):
    LOG.to_csv(file := tmp_path / "log.csv", index=False, encoding="cp1252")
    miner.add(file, library := tmp_path / "library")
    inputs = {"file": file, "frame": LOG, "library": library}
    inputs = (inputs | {"entries": miner.read(file), "reading": gather(file)})[route]
    plain = gather(inputs)
    assert CHANGES.keys() == READ_OPTIONS.keys() - {"executor"}  # which changes no result
    for name, value in CHANGES.items():
        try:
            changed = gather(inputs, ReadOptions(**{name: value}))
        except miner.InputError as error:
            assert f"--{name.removesuffix('s')}" in str(error)
            continue
        if name == "reference":
            assert not changed.reference.knows(["Radiohead"]).any()
        else:
            assert not changed.entries.astype("str").equals(plain.entries.astype("str")), name
    assert gather(inputs).entries.equals(plain.entries)


def test_a_library_that_the_first_release_wrote_opens_and_grows(tmp_path):
    library = shutil.copytree(Path(__file__).with_name("first_release_library"), tmp_path / "lib")
    entries = miner.clean(library)
    counted = entries[entries.note == ""]
    assert list(counted.clean_artist) == ["Air", "Can", "Neu!", "Beck", "Blur", "Pulp"]
    assert (len(entries), counted.corpus.iloc[0], counted.utc_offset.iloc[0]) == (8, "Wave", 60)
    assert list(counted.mood[:2]) == ["calm", "wild"]
    assert len(gather(library).page_counts) == 3
    miner.add(pd.DataFrame({"artist": ["Low"], "title": ["Words"], "plays": [7]}), library)
    assert miner.chart(library).plays.max() == 7
