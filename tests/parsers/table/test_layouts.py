"""Tables that are not one header above one track a row, and columns that change their meaning."""

import io

import openpyxl
import pytest

SHOWS = (
    "Playlist Date,On Air,Off Air,Show Name,DJ Name\n2024-03-04,09:00:00,10:00:00,Toast,DJ A\n"
    "Time,Artist,Song,Disk,Label\n09:02:00,Air,Sexy Boy,Moon Safari,Virgin\n"
    "Playlist Date,On Air,Off Air,Show Name,DJ Name\n2024-03-04,10:00:00,11:00:00,Talk,DJ B\n"
    "Time,Artist,Song,Disk,Label\n"
    "Playlist Date,On Air,Off Air,Show Name,DJ Name\n2024-03-05,10:00:00,11:00:00,Dub,DJ C\n"
    "Time,Artist,Song,Disk,Label\n10:03:00,The Congos,Fisherman,,Black Art\n"
)
TYPED = (
    "Show:,Toast\nDate:,2024-03-04\nTime,Artist,Song,Album\n09:02,Air,Sexy Boy,Moon Safari\n\n"
    "Show:,Dub\nDate:,2024-03-05\nTime,Artist,Song,Album\n10:03,The Congos,Fisherman,\n"
)


def workbook(rows, *merged):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(stream)
    return stream.getvalue()


def as_workbook(text):
    return workbook(line.split(",") for line in text.splitlines())


@pytest.mark.parametrize("save", [str, as_workbook])
@pytest.mark.parametrize("text", [SHOWS, TYPED], ids=["export", "typed"])
def test_each_show_passes_down_to_its_tracks(cells, text, save):
    assert cells(save(text), "played_at programme artist album") == [
        ("2024-03-04 09:02:00", "Toast", "Air", "Moon Safari"),
        ("2024-03-05 10:03:00", "Dub", "The Congos", ""),
    ]


def test_a_title_dates_times_but_makes_no_log_of_a_catalogue(cells):
    timed = "Log for 25 March 2024\nTime,Artist,Title\n14:05,Air,Run\n"
    assert cells(timed, "played_at") == [("2024-03-25 14:05:00",)]
    assert cells("Exported 25 March 2024\nArtist,Title\nAir,Run\n", "played_at") == [("NaT",)]


def test_an_album_above_its_tracks(cells):
    text = "Artist: Air\nAlbum: Moon Safari\n\nNo,Title\n1,Talisman\n2,Remember\n"
    assert cells(text, "artist album title")[1] == ("Air", "Moon Safari", "Remember")


@pytest.mark.parametrize(
    "second", ["Title,Artist\nCreep,Radiohead", "Title,Year,Artist\nCreep,1992,Radiohead"]
)
def test_a_header_that_changes(cells, second):
    found = cells(f"Artist,Title\nAir,Run\n{second}\n", "line artist title")
    assert found == [(2, "Air", "Run"), (4, "Radiohead", "Creep")]


def test_merged_cells_hold_for_their_rows_and_empty_cells_do_not(cells):
    rows = [["Artist", "Title"], ["Air", "Run"], [None, "Venus"], [None, "Unknown"]]
    assert cells(workbook(rows, "A2:A3"), "artist") == [("Air",), ("Air",), ("",)]


@pytest.mark.parametrize("merged", [("A1:A2", "B1:B2", "C1:D1"), ()])
def test_a_header_of_two_rows(cells, merged):
    header = [["Date", "Time", "Song"], [None, None, "Artist", "Title"]]
    data = workbook([*header, ["2024-03-25", "14:00", "Air", "Run"]], *merged)
    assert cells(data, "played_at artist title") == [("2024-03-25 14:00:00", "Air", "Run")]


def test_each_row_of_a_wide_table_is_a_list(cells):
    text = "Guest,Artist 1,Song 1,Artist 2,Song 2\nA,Air,Run,Can,Spoon\nB,Low,Words,,\n"
    assert cells(text, "list_name artist title Guest") == [
        ("2", "Air", "Run", "A"),
        ("2", "Can", "Spoon", "A"),
        ("3", "Low", "Words", "B"),
    ]


def test_lists_side_by_side(cells):
    text = "Artist,Song,,Artist,Song\nAir,Run,,Can,Spoon\nLow,Words,,,\n"
    assert cells(text, "list_name artist") == [("1", "Air"), ("1", "Low"), ("2", "Can")]


@pytest.mark.parametrize(
    ("text", "song"),
    [
        ("Composer,Work,Performer\nSatie,Vexations,Some Pianist", ("Satie", "Vexations")),
        ("Title,Composer,Orchestra\nFinlandia,Sibelius,Lahti SO", ("Sibelius", "Finlandia")),
        ("Performer,Title,Composer\nA Trio,Trio in D major,Haydn", ("Haydn", "Trio in D major")),
        ("Komponist,Werk,Satz\nVerdi,Requiem,Dies irae", ("Verdi", "Requiem: Dies irae")),
        ("Composer,Work,Performer\n,Greensleeves,A Choir\nBach,Air,", ("A Choir", "Greensleeves")),
        ("Performer,Title,Composer\nJohnny Cash,Hurt,Reznor", ("Johnny Cash", "Hurt")),
        ("Artist,Title,Composer,Conductor\nLSO,Mars,Holst,Davis", ("LSO", "Mars")),
    ],
)
def test_the_composer_is_the_artist_of_classical_listings_only(cells, text, song):
    assert cells(text + "\n")[0] == song


def test_a_record_collections_titles_are_albums(cells):
    text = 'Catalog#,Artist,Title,Format,Notes\nDGC 1,Nirvana,Nevermind,"LP, Album",\n'
    assert cells(text, "artist title album kind") == [("Nirvana", "", "Nevermind", "set")]
    played = "Time,Catalog#,Artist,Title,Format\n14:05,DGC 1,Nirvana,Lithium,LP\n"
    assert cells(played) == [("Nirvana", "Lithium")]


def test_play_counts_positions_and_locations(cells):
    text = 'Position,Artist,Title,Play Count,File\n2,Air,Run,"1,200",/m/Air/run.mp3\n'
    found = cells(text, "position plays location folder")
    assert found == [("2", "1200", "/m/Air/run.mp3", "/m/Air")]


def test_a_venue_is_no_location_and_a_side_no_position(parse):
    rows = parse("Position,Artist,Title,Location\nA1,Air,Run,Paris\n").rows
    assert not {"position", "location"} & set(rows)


def test_plays_of_under_thirty_seconds_are_skipped(cells):
    text = "artist,title,msPlayed\n" + "".join(f"Air,Run,{ms}\n" for ms in (0, 29999, 30000, ""))
    assert cells(text, "note") == [("skipped",), ("skipped",), ("",), ("",)]


def test_a_stray_quote_and_a_later_inch_mark_swallow_no_rows(cells):
    text = 'artist,title\nBlondie,"Atomic\nAir,Run\nSoft Cell,Torch 12"\n'
    assert cells(text, "line artist") == [(2, "Blondie"), (3, "Air"), (4, "Soft Cell")]
    comment = 'artist,title\nAir,"One\nwell, two\nand, three"\n'
    assert cells(comment) == [("Air", "One\nwell, two\nand, three")]


def test_only_a_guarding_apostrophe_is_dropped(cells):
    found = cells("artist,title\n'Til Tuesday,a\n'+44',b\n'+44,c\n", "artist")
    assert found == [("'Til Tuesday",), ("'+44'",), ("+44",)]


def test_artists_as_a_script_prints_them(cells):
    text = 'artists,name\n"[\'Air\', \'Beck\']",a\n"[""Guns N\' Roses""]",b\n[unknown],c\n'
    assert cells(text, "artist") == [("Air, Beck",), ("Guns N' Roses",), ("[unknown]",)]


def test_a_total_is_no_track_but_a_band_may_be_called_so(cells):
    songs = "Artist,Title\nAir,Run\nCan,Spoon\n"
    assert cells(songs + "Total,2\n", "note")[-1] == ("not a track",)
    assert cells(songs + "Total,Kissin' You\n", "note")[-1] == ("",)


def test_a_playlists_play_counts_are_not_its_own(parse):
    assert "plays" not in parse("Playlist,Artist,Title,Plays\nMix,Air,Run,40\n").rows


def test_milliseconds_with_a_mark_for_thousands(cells):
    text = "artist;title;ms_played\nCan;Spoon;200.000\nAir;Run;12.500\nLow;Lies;900.0\n"
    assert cells(text, "note") == [("",), ("skipped",), ("skipped",)]
