"""What holds for any input."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import miner
from miner.core import strings
from miner.core.codes import number_distinct
from miner.core.keys import name_key, name_keys, plain_numbers, title_keys
from miner.core.sets import Sets
from miner.identify.spellings import split_titles
from miner.split import credits, versions
from miner.split.repair import repair
from tests.identify.rows import cleaned

CLEAN = ["clean_artist", "clean_title", "clean_album", "featuring", "version"]
CLEAN += ["artist_id", "song_id", "album_id"]
PIECES = [
    *("The ", "the", ", The", "Rain", " ", "  ", "&", "+", "$", "!", "é", "バ", "C#", "Pt. ", "II"),
    *("i", "No. ", "0", "7", "two", " (", "(", ")", "[", "]", " - ", "-", '"', "'", "Live", ","),
    *(" feat. Bo", " Remix", " (Live)", " (Fill)", " (Rain)", " (2009 Remaster)", " HD", " w/ Bo"),
]
texts = st.one_of(st.lists(st.sampled_from(PIECES), max_size=6).map("".join), st.text(max_size=8))
columns = st.lists(texts, max_size=40)

ARTISTS = ["Marble Arch", "MARBLE ARCH", "Marbel Arch", "Marble Arc", "Arch, Marble", "Ana", "Äna"]
ARTISTS += ["Ana feat. Bo", "Ana & Bo", "Bo and Ana", "Unknown Artist", "[BREAK]"]
TITLES = ["Paper Lantern", "Paper Lanterns", "Papr Lantern", "PAPER LANTERN", "Intro", "Track 01"]
TITLES += ["Paper Lantern (Live)", "Paper Lantern (Cy Mix)", "Paper Lantern [Cy Remix]", "Tide 2"]
rows = st.lists(
    st.tuples(
        st.sampled_from(ARTISTS),
        st.sampled_from(TITLES),
        st.sampled_from(["", "Single", "Harbour Lights", "Harbor Lights", "Dusk"]),
        st.sampled_from(["", "", "1", "2"]),
        st.sampled_from(["", "", "200", "201", "300"]),
    ),
    min_size=1,
    max_size=25,
)


@given(columns)
def test_column_keys_equal_single_keys_and_are_never_empty(names):
    column = pd.Series(names, dtype="str")
    assert name_keys(column).tolist() == [name_key(name) for name in names]
    expected = [name_key(plain_numbers(name)) or name_key(name) for name in names]
    assert title_keys(strings.array(names)).tolist() == expected
    assert all(name_key(name) for name in names if name.strip())


@given(columns)
def test_the_quick_paths_split_titles_as_the_plain_one_does(titles):
    parts = split_titles(strings.array(titles))
    found = zip(*(c.to_pylist() for c in parts[:3]), strict=True)
    assert list(found) == [versions.split_title(title)[:3] for title in titles]


@given(columns)
def test_a_split_name_splits_into_itself(names):
    for split in (versions.split_title, credits.split_credit):
        for name in (split(text).name for text in names):
            assert split(name) == (name, "", "", "")


@pytest.mark.parametrize("encoding", ["latin-1", "mac-roman"])
def test_repair_undoes_a_wrong_decoding_and_spares_sound_text(encoding):
    sound = ["Björk", "Café Tacvba", "Mötley Crüe", "SÃO PAULO", "R&B; Soul", "Кино"]
    damaged = [text.encode().decode(encoding) for text in sound[:3]]
    found = repair(strings.array([*damaged, *sound, "Sam &amp; Dave"]))
    assert found.tolist() == [*sound[:3], *sound, "Sam & Dave"]


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 2**31 - 1), st.integers(0, 2**31 - 1))))
def test_rows_are_numbered_in_sorted_order(table):
    numbers, _ = number_distinct(*np.array(table, np.int64).reshape(-1, 3).T)
    assert numbers.tolist() == [sorted(set(table)).index(row) for row in table]


@given(st.lists(st.sets(st.integers(1, 6)), min_size=2, max_size=5))
def test_shared_items_equal_set_intersections(sets):
    owner, item = np.array([(n, i) for n, s in enumerate(sets) for i in s], int).reshape(-1, 2).T
    first, second = np.indices((len(sets),) * 2).reshape(2, -1)
    shared = Sets.of(owner, item, len(sets)).shared(first, second)
    assert shared.tolist() == [len(a & b) for a in sets for b in sets]


@settings(max_examples=15)
@given(rows, st.randoms())
def test_row_order_does_not_matter(table, random):
    order = random.sample(range(len(table)), len(table))
    shuffled = cleaned(*(table[n] for n in order))[CLEAN]
    assert shuffled.values.tolist() == cleaned(*table)[CLEAN].values[order].tolist()


@settings(max_examples=15)
@given(rows)
def test_cleaning_twice_changes_nothing_and_each_id_has_one_name(table):
    once = cleaned(*table)
    twice = miner.clean(once).sort_values("n", key=lambda n: n.astype(int))
    assert twice[CLEAN].values.tolist() == once[CLEAN].values.tolist()
    for identity, names in (
        ("artist_id", ["clean_artist"]),
        ("album_id", ["clean_album"]),
        ("song_id", ["artist_id", "clean_title", "version"]),
    ):
        assert (once[once[identity] != ""].groupby(identity)[names].nunique() == 1).all(axis=None)


@settings(max_examples=15)
@given(rows)
def test_clean_names_are_clean(table):
    once = cleaned(*(row[:3] for row in table))
    titles = once.clean_title + once.version.map(lambda version: version and f" ({version})")
    twice = cleaned(*zip(once.clean_artist, titles, once.clean_album, strict=True))
    assert twice[CLEAN[:3]].values.tolist() == once[CLEAN[:3]].values.tolist()


@given(st.sets(st.integers(0, 1999), max_size=8))
def test_put_replaces_the_marked_texts(places):
    texts = strings.array(map(str, range(2000)))
    values = strings.array([f"new {place}" for place in sorted(places)])
    found = strings.put(texts, np.isin(np.arange(2000), list(places)), values)
    assert found.to_pylist() == [f"new {n}" if n in places else str(n) for n in range(2000)]


@given(st.lists(st.lists(st.sampled_from(["", "a", "b", "é"]), max_size=4), min_size=1, max_size=3))
def test_a_coded_column_holds_the_same_texts(chunks):
    texts = [text for chunk in chunks for text in chunk]
    column = pd.concat([pd.Series(chunk, dtype="str") for chunk in chunks], ignore_index=True)
    coded = strings.coded(column)
    assert strings.array(coded).tolist() == texts
    assert strings.encode(coded)[1].tolist() == list(dict.fromkeys(["", *texts]))
    for form in (column, coded, column.astype("category")):
        assert strings.filled(form).tolist() == [bool(text) for text in texts]
