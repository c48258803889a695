import csv
import io
from datetime import date, datetime, time

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from miner.core.writing import write_table
from parsers.collect import parse_documents, parse_frame, parse_paths
from parsers.contract import Document
from parsers.errors import InputError
from parsers.side import read_side_table
from parsers.table import grid

LOG = (
    "Date,Time,Artist,Title\n"
    '2024-03-31,14:05,Björk,"Jóga, live"\n'
    "2024-03-31,14:09,NA,1979\n"
    "2024-03-31,14:14,Null,007\n"
)
PLAYS = [
    ("2024-03-31 14:05:00", "Björk", "Jóga, live"),
    ("2024-03-31 14:09:00", "NA", "1979"),
    ("2024-03-31 14:14:00", "Null", "007"),
]
SHOWN = "played_at artist title"


def separated(mark):
    return LOG.replace(",", mark).replace(f"{mark} live", ", live")


def workbook(**sheets):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(stream)
    return stream.getvalue()


SAVED = {
    "plain": LOG,
    "semicolons": separated(";"),
    "tabs": separated("\t"),
    "bars": separated("|"),
    "spaces": separated(", "),
    "windows": LOG.replace("\n", "\r\n").encode("cp1252"),
    "old mac": LOG.replace("\n", "\r"),
    "utf-8 mark": LOG.encode("utf-8-sig"),
    "utf-16": separated("\t").encode("utf-16"),
    "title rows": "Radio log, week 13\nStation,WXYZ\nTitle,Spring\n\n" + LOG,
    "separator hint": "sep=;\n" + separated(";"),
    "group names": "When,,Song,\n" + LOG,
    "empty rows": LOG.replace("\n", "\n,,,\n\n"),
    "repeated header": LOG.replace("1979\n", "1979\nDATE,TIME,ARTIST,TITLE\n"),
    "trailing separators": LOG.replace('live"\n', 'live",\n'),
    "german": LOG.replace("Date,Time,Artist,Title", "Datum,Uhrzeit,Interpret,Titel"),
    "no header": LOG.partition("\n")[2],
}


@pytest.mark.parametrize("name", ["log.csv", "-"])
@pytest.mark.parametrize("way", SAVED)
def test_ways_to_save_one_log(cells, way, name):
    assert cells(SAVED[way], SHOWN, name) == PLAYS


@given(
    st.lists(st.tuples(*[st.text('ab ,;"\n\té', max_size=6).map("x{}y".format)] * 2), max_size=5),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from([[], [[" "]]]),
)
def test_reads_what_the_csv_module_writes(cells, rows, mark, quoting, ragged_end):
    text = io.StringIO()
    csv.writer(text, delimiter=mark, quoting=quoting).writerows(
        [("artist", "title"), *rows, *ragged_end]
    )
    assert cells(text.getvalue()) == rows


@pytest.mark.parametrize("end", ["", " \n"])
def test_lines_count_blank_lines_and_breaks_in_cells(cells, end):
    text = 'My log\nartist,title\nAir,"Sexy\nBoy"\n\nBlur,Tender\n' + end
    assert cells(text, "line artist") == [(3, "Air"), (6, "Blur")]


def test_stray_quotes_are_text_and_swallow_no_rows(cells):
    rows = [("Bowie", '"Heroes" (live)'), ('"Weird Al', "Eat It"), ("Yazoo", 'Situation 12" mix')]
    assert cells("artist\ttitle\n" + "".join(f"{a}\t{t}\n" for a, t in rows)) == rows


def test_a_row_with_too_many_cells_is_kept_with_a_note(cells):
    found = cells("artist,title\nAir,Playground Love\nEarth, Wind & Fire,September\n", "note")
    assert found == [("",), ("more cells than the header has",)]


def test_commas_in_a_single_column_are_text(cells):
    assert cells("Artist\nEarth, Wind & Fire\nAir\n", "artist") == [
        ("Earth, Wind & Fire",),
        ("Air",),
    ]


@pytest.mark.parametrize("header", ["name,station\n", "Song,Station\n", ""])
def test_joined_text_is_passed_on_unsplit(cells, header):
    found = cells(header + "Air - Sexy Boy,fm4\nBlur - Tender,fm4\n", "text artist")
    assert found == [("Air - Sexy Boy", ""), ("Blur - Tender", "")]


def test_songs_named_like_columns_are_no_header(cells):
    rows = [("Air", "Run"), ("Blur", "Title"), ("The Band", "Time"), ("Beck", "Song")]
    assert cells("".join(f"{artist},{title}\n" for artist, title in rows)) == rows


def test_without_a_header_titles_vary_most(cells):
    rows = [f"Artist {n % 4},Album {n % 6},Song {n},31 Mar 2024 14:{n:02}" for n in range(20)]
    found = cells("\n".join(rows), "artist album title played_at")
    assert found[7] == ("Artist 3", "Album 1", "Song 7", "2024-03-31 14:07:00")


def test_written_date_and_time_beat_an_epoch_number(cells):
    text = "timestamp,date,time,artist,title\n1000000000,31/03/2024,8:41:57,Air,Run\n"
    assert cells(text, "played_at timestamp") == [("2024-03-31 08:41:57", "1000000000")]


@pytest.mark.parametrize("lengths", [("3:45", "4:30", "2:58"), ("225", "270", "178")])
def test_a_players_time_column_is_a_length(cells, lengths):
    text = "Track,Name,Artist,Time\n" + "".join(f"{n},T,A,{t}\n" for n, t in enumerate(lengths))
    assert cells(text, "track_number title duration played_at")[1] == ("1", "T", 270, "NaT")


def test_a_twelve_hour_clock_is_no_length(cells):
    text = "Time,Artist,Title\n12:58,A,T\n1:02,B,T\n1:06,C,T\n"
    assert set(cells(text, "time_precision")) == {("clock",)}


def test_lists_kinds_and_other_columns(cells):
    assert cells("Compilation,artist,note\nNow 1,Air,hi\n", "list_name kind note input_note") == [
        ("Now 1", "set", "", "hi")
    ]
    assert cells("playlist,artist\n7,Air\n", "list_name kind") == [("7", "sequence")]


def test_rotation_pools_do_not_cut_a_log(cells):
    rows = "".join(f"2024-03-31 14:0{n},pool {n % 2},A,T\n" for n in range(6))
    assert set(cells("time,playlist,artist,title\n" + rows, "list_name")) == {("",)}


def test_a_type_column_marks_what_is_not_music(cells):
    text = "type,artist,title\nSong,Air,Run\nCommercial,Acme,Spring sale\n"
    assert cells(text, "note") == [("",), ("advert",)]


def test_a_time_that_cannot_be_read_is_kept(cells):
    text = "time,artist,title\n14:05,A,T\n14:09,B,T\nlater,C,T\n"
    assert cells(text, "unread_time") == [("",), ("",), ("later",)]


def test_columns_named_by_the_user(cells):
    assert cells("who,what\nAir,Run\n", name="-", artist="who", title="what") == [("Air", "Run")]
    assert cells("x\nwho,what\nAir,Run\n", artist="WHO", title="what") == [("Air", "Run")]
    assert cells("Run,Air\nTender,Blur\n", artist="2", title="1")[0] == ("Air", "Run")
    assert cells(LOG, "played_at", time="")[0] == ("2024-03-31 00:00:00",)


@pytest.mark.parametrize(
    ("text", "columns", "message"),
    [
        ("name,price\nTea,3.50\nCake,4\n", {}, "artists and titles, and found 'name', 'price'"),
        ("Customer,City,Age\nAnn,Graz,31\nBo,Oslo,45\n", {}, "found 'Customer', 'City', 'Age'"),
        ("who,title\nAir,Run\n", {}, "--column artist=NAME"),
        ("1,2\n3,4\n", {}, "looked for columns"),
        (LOG, {"artist": "band"}, "no column 'band' for --column artist; found 'Date'"),
        ("time,artist,title\n1.71E+09,A,T\n", {}, "column 'time' holds '1.71E+09'"),
        ("date,artist,title\n01/02/2024,A,T\n", {}, "--column dates=day-first"),
        ("a,b,pages\nAir,Blur,many\n", {}, "line 2: 'many' is not a number"),
        ("\ufeff\r\n", {}, "empty"),
        ("artist,title\nAir," + "x" * 2**21, {}, "line 2 is longer than the limit"),
        ("artist," + "x," * 3000 + "\n1,2\n", {}, "limit of 2000 columns"),
        (bytes(range(256)) * 9 + bytes(50), {}, "neither text nor a known format"),
    ],
    ids=range(12),
)
def test_tables_that_cannot_be_read_say_why(parse, text, columns, message):
    parsed = parse(text, **columns)
    assert parsed.rows.empty
    assert parsed.problems[0].startswith("log.csv: ") and message in parsed.problems[0]


def test_an_unknown_field_is_refused(parse):
    with pytest.raises(InputError, match="--column singer: no such field"):
        parse(LOG, singer="Artist")


def days(*dates):
    files = (f"date,artist,title\n{day},A,T\n".encode() for day in dates)
    return parse_documents(Document(f"{n}.csv", data) for n, data in enumerate(files))


def test_files_of_one_shape_settle_each_others_dates():
    assert list(days("01/02/2024", "07/25/2024").rows.played_at.dt.month) == [1, 7]


def test_files_that_disagree_are_read_one_by_one():
    parsed = days("25/07/2024", "01/02/2024", "07/26/2024")
    assert list(parsed.rows.played_at.dt.day) == [25, 26]
    assert [problem[:6] for problem in parsed.problems] == ["1.csv:"]


def test_large_and_small_files_keep_their_order():
    sizes = [40_000, 1, 40_000, 40_000, 2]
    texts = ["artist,title\n" + f"artist {n},title\n" * size for n, size in enumerate(sizes)]
    rows = parse_documents(Document(f"{n}.csv", t.encode()) for n, t in enumerate(texts)).rows
    assert list(rows.artist) == [f"artist {n}" for n, size in enumerate(sizes) for _ in range(size)]
    assert list(rows.source.str[0]) == list(rows.artist.str[-1])


def test_page_counts(parse):
    parsed = parse('A;B;Pages;Setting\nAir;Air;"1,200,300";music\nAir;Blur;;music\n')
    assert parsed.rows.empty
    assert parsed.page_counts.fillna(-1).values.tolist() == [
        ["Air", "Air", 1_200_300, "music", "log.csv"],
        ["Air", "Blur", -1, "music", "log.csv"],
    ]


@pytest.mark.parametrize("ending", ["csv", "tsv", "jsonl", "parquet"])
def test_own_output_is_read_again(tmp_path, ending):
    titles = ["=1+1", "'-ish", "'Round Midnight"]
    table = pd.DataFrame({"artist": "+/-", "title": titles, "note": ["", "repeat", ""]}).assign(
        source="old.csv", line=2, corpus="fm", kind="sequence", list=4, position=[1, 2, 3],
        played_at="2024-03-31T14:05:00", utc_offset="-08:00", duration=5.0, song_id="x",
    )  # fmt: skip
    write_table(table, tmp_path / f"out.{ending}")
    rows = parse_paths(tmp_path).rows
    assert (list(rows.title), list(rows.note)) == (titles, ["", "repeat", ""])
    first = rows.iloc[0]
    assert (first.artist, first.utc_offset, first.duration) == ("+/-", -480, 5)
    assert (first.input_corpus, first.input_list, "song_id" in rows) == ("fm", "4", False)


def test_excel_cells_and_worksheets(cells):
    day = date(2024, 3, 31)
    header = ["Date", "Time", "Artist", "Title"]
    data = workbook(
        Cover=[["Prepared for", "the board"]],
        One=[["Log"], [], header, [day, time(14, 5), "Björk", "Jóga, live"]],
        Two=[header, [datetime(2024, 3, 31), "14:09", "NA", 1979], [day, "2:14 PM", "Null", "007"]],
        Totals=[["Artist", "Plays"], ["Björk", 1]],
    )
    assert cells(data, SHOWN, "log.xlsx") == PLAYS
    assert cells(data, "worksheet line", "log.xlsx") == [("One", 4), ("Two", 2), ("Two", 3)]


def test_a_stray_cell_far_away_is_refused(parse):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"], book.active["XFD90000"] = "artist", "x"
    book.save(stream)
    assert "reaches cell XFD90000" in parse(stream.getvalue(), "log.xlsx").problems[0]


def test_typed_columns_of_frames_and_parquet(parse):
    frame = pd.DataFrame(
        {
            "played_at": pd.to_datetime(["2024-03-31 14:05", None]).tz_localize("Europe/Paris"),
            "artists": [["Air", "Beck"], ["Blur"]],
            "title": [1979.0, None],
            "length": pd.to_timedelta([225, None], unit="s"),
        }
    )
    for rows in parse_frame(frame).rows, parse(frame.to_parquet(), "log.parquet").rows:
        assert (list(rows.artist), list(rows.title)) == (["Air, Beck", "Blur"], ["1979", ""])
        first = rows.iloc[0]
        assert (str(first.played_at), first.utc_offset, first.duration) == (PLAYS[0][0], 120, 225)


@pytest.mark.parametrize(
    "data",
    [
        b"artist,genre\n'+/-,Rock\n",
        "My labels\n\nKünstler; GENRE \n+/-;Rock\n;\n".encode("cp1252"),
        workbook(Sheet=[["Name", "Genre"], ["+/-", "Rock"]]),
    ],
    ids=["guarded", "windows", "excel"],
)
def test_side_tables(tmp_path, data):
    (tmp_path / "labels").write_bytes(data)
    table = read_side_table(tmp_path / "labels", ["artist", "title", "genre"])
    assert table.to_dict("records") == [{"artist": "+/-", "genre": "Rock"}]


def test_a_side_table_without_its_header(tmp_path):
    (tmp_path / "labels.csv").write_text("Air,Pop\n")
    with pytest.raises(InputError, match="header with artist, genre, and found 'Air', 'Pop'"):
        read_side_table(tmp_path / "labels.csv", ["artist", "genre"])


@pytest.mark.parametrize("cell", [" é", "é\t", "\xa0a", "a\xa0", "\ufeffa", "à", " ", ""])
def test_one_padded_cell_among_others_is_trimmed(cell):
    cells = ["", "x", cell, ""]
    table = grid.from_columns(None, [cells, ["y"] * 4], range(4))
    assert table.columns["column_1"].to_pylist() == [c.strip(" \t\xa0\ufeff") for c in cells]


@pytest.mark.parametrize("cues", ["0:00:00 0:06:10 0:24:30 1:02:00", "0:00 6:10 54:30 1:02:00"])
def test_a_mixs_cues_are_no_times_of_play(cells, cues):
    text = "Time,Artist,Title\n" + "".join(f"{cue},Can,Spoon\n" for cue in cues.split())
    assert cells(text, "played_at Time") == [("NaT", cue) for cue in cues.split()]


def test_long_tracks_under_the_name_time(cells):
    text = "Artist,Title,Time\nCan,Spoon,9:30\nCan,Soup,10:32\nCan,Pinch,3:04\n"
    assert cells(text, "played_at duration") == [("NaT", 570), ("NaT", 632), ("NaT", 184)]


def test_quotes_inside_a_cell_that_were_not_doubled(cells):
    text = 'artist,title\n"Jones,Lisa "Left Eye" Lopes","Up"\n"Can","Spoon"\n'
    assert cells(text) == [('Jones,Lisa "Left Eye" Lopes', "Up"), ("Can", "Spoon")]


def test_names_and_a_time_after_unknown_words(cells):
    text = "heard_at,cue_artist,cue_title\n2024-03-01 10:00,Can,Spoon\n"
    assert cells(text, "artist title played_at") == [("Can", "Spoon", "2024-03-01 10:00:00")]
