import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from miner.split.syntax import split_entries
from parsers.collect import parse_frame
from parsers.contract import Options

TEMPLATE = parse_frame(pd.DataFrame({"artist": ["a"], "title": ["b"]}), Options()).rows
# Made-up words, so that only the list's structure can tell an artist from a title.
WORDS = st.text("kzxq", min_size=2, max_size=3).map(lambda word: f"Z{word}o")
NAMES = st.lists(WORDS, min_size=1, max_size=3).map(" ".join)
PIECES = [
    " - ",
    " / ",
    "-",
    "(",
    ")",
    "[",
    '"',
    " by ",
    "01",
    "12:30 ",
    "3.",
    "Live",
    "é",
    "「",
    "\n",
    " ",
]
JUMBLES = st.lists(st.sampled_from(PIECES) | WORDS | st.text(max_size=3), max_size=7).map("".join)


def rows(lines, column="text", **others):
    table = TEMPLATE.iloc[[0] * len(lines)].reset_index(drop=True).assign(artist="", title="")
    return table.assign(**{column: pd.Series(lines, dtype="str")}, **others)


@given(
    st.lists(NAMES, min_size=7, max_size=12, unique=True),
    st.sampled_from([" - ", " / ", " | ", "\t", ": ", "/"]),
    st.booleans(),
    st.sampled_from(["", "{number}. "]),
)
def test_a_written_list_is_read_back_with_its_syntax(names, separator, turned, prefix):
    tracks = [(names[place % 2], title) for place, title in enumerate(names[2:])]
    syntax = prefix + separator.join(["{artist}", "{title}"][:: -1 if turned else 1])
    lines = [syntax.format(number=n, artist=a, title=t) for n, (a, t) in enumerate(tracks, 1)]
    for entries in (split_entries(rows(lines)), split_entries(rows(lines), syntax)):
        assert list(zip(entries.artist, entries.title, strict=True)) == tracks
        assert set(entries.syntax) == {syntax}


@given(
    st.lists(JUMBLES, max_size=8),
    st.sampled_from(["text", "title"]),
    st.sampled_from([{}, {"album_artist": "Various"}, {"album_artist": "Can"}, {"artist": "Can"}]),
)
def test_any_text_keeps_its_rows_and_leaves_the_input_alone(lines, column, others):
    table = rows(lines, column, **others)
    before = table.copy()
    entries = split_entries(table)
    pd.testing.assert_frame_equal(table, before)
    assert len(entries) == len(lines)
    assert not entries[["artist", "title", "album", "raw"]].isna().any(axis=None)
    assert entries.syntax_confidence.dropna().between(0, 1).all()
    for line, row in zip(lines, entries.itertuples(), strict=True):
        assert line in (row.raw, row.title)


@given(
    st.lists(st.tuples(NAMES, st.sampled_from([" - ", " / ", " by "]), NAMES), min_size=1),
    st.data(),
)
def test_the_order_of_lines_does_not_matter(parts, data):
    lines = ["".join(part) for part in parts]
    results = [split_entries(rows(order)) for order in (lines, data.draw(st.permutations(lines)))]
    one, other = (set(zip(r.raw, r.artist, r.title, strict=True)) for r in results)
    assert one == other
