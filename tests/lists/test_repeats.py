import pytest

import miner
from tests.lists.helpers import lists, log

PLAYS = ("10:00 A", "10:04 B", "10:08 C", "10:12 D", "10:16 E", "10:20 F")


def notes(reading):
    return reading.entries.note[reading.entries.note != ""].value_counts().to_dict()


def disc(songs, title="Tape"):
    tracks = [f"TTITLE{n}=Band {song} / Song {song}" for n, song in enumerate(songs)]
    return "\n".join(["# xmcd", "DISCID=1", f"DTITLE=Various / {title}", *tracks])


def lines(songs):
    return "".join(f"Band {song} - Song {song}\n" for song in songs)


def test_polls_count_once_and_replays_again(load):
    plays = ("10:00 A", "10:00 A", "10:02 A", "10:04 A", "10:06 B", "10:09 A", "10:35 A")
    reading = load(a_csv=log(*plays))
    assert (lists(reading), notes(reading)) == (["ABAA"], {"repeat": 3})


def test_a_song_played_again_after_its_length_counts_again(load):
    plays = ("10:00 A 3:00", "10:01 A 3:00", "10:04 B 3:00", "10:07 B 3:00")
    assert lists(load(a_csv=log(*plays, header="time duration"))) == ["ABB"]


def test_a_log_without_titles_counts_in_full(load):
    content = "time,artist\n2024-03-05 10:00,Can\n2024-03-05 10:04,Can\n2024-03-05 10:08,Air\n"
    assert notes(load(a_csv=content)) == {}


@pytest.mark.parametrize("day", ["2024-03-05", ""])
def test_overlapping_exports_count_once(load, day):
    reading = load(a_csv=log(*PLAYS[:4], day=day), b_csv=log(*PLAYS[:1:-1], day=day).upper())
    assert "".join(lists(reading)).replace("SONG ", "") == "ABCDEF"
    assert notes(reading) == {"repeat": 2}


def test_exports_in_two_layouts_are_one_station(load):
    zoned = [play.replace(" ", ":30+01:00 ") + " One" for play in PLAYS[1:]]
    reading = load(a_csv=log(*PLAYS[:4]), b_csv=log(*zoned, header="time station"))
    assert lists(reading) == ["ABCDEF"]
    assert set(reading.entries.corpus) == {"One"}


def test_two_stations_may_play_one_song_at_once(load):
    plays = [f"{play} {station}" for station in "xy" for play in PLAYS]
    assert lists(load(a_csv=log(*plays, header="time station"))) == ["ABCDEF"] * 2


def test_one_song_at_one_clock_time_on_two_unknown_days(load):
    reading = load(a_csv=log(*PLAYS[:2], day=""), b_csv=log("10:00 A", "10:04 X", day=""))
    assert lists(reading) == ["AB", "AX"]


def test_untimed_rows_of_a_log_given_twice(load):
    content = log("10:00 A", "- B", "- C", "- B", "10:20 D")
    assert lists(load(a_csv=content, b_csv=content)) == ["ABCBD"]


def test_an_untimed_list_given_twice(load):
    reading = load(a_txt=lines("ABC"), b_txt=lines("ABC"), c_txt=lines("CBA"), d_txt=lines("AB"))
    assert (lists(reading), notes(reading)) == (["ABC", "CBA", "AB"], {"repeat of a list": 3})


def test_a_list_that_has_grown(load):
    assert lists(load(a_txt=lines("ABCDEFGHIJ"), b_txt=lines("ABCDEFGHIJKL"))) == ["ABCDEFGHIJKL"]


def test_a_day_that_one_export_cuts_short(load):
    days = ("2024-03-05 A", "2024-03-06 B", "2024-03-06 C", "2024-03-07 A")
    files = (log(*part, header="date", day="") for part in (days[:2], days[1:]))
    assert lists(load(a_csv=next(files), b_csv=next(files))) == ["A", "BC", "A"]


def test_playlists_that_happen_to_agree_all_count(load):
    plays = ("1 A", "1 B", "2 A", "2 B")
    assert lists(load(a_csv=log(*plays, header="playlist", day=""))) == ["AB", "AB"]


def test_pressings_and_editions_count_once(load):
    reading = load(
        a_xmcd=disc("ABCDEFGH"),
        b_xmcd=disc("ABCDEFGHIJ", "Tape (Deluxe)"),
        c_xmcd=disc("ABCDEFGHIJ", "Tape (Deluxe)").replace("Band A", "BÄND  A."),
        d_xmcd=disc("ABCDEVWXYZ", "Tape 2"),
    )
    assert lists(reading) == ["ABCDEFGHIJ", "ABCDEVWXYZ"]
    assert notes(reading) == {"another edition": 18}


def test_short_sets_are_copies_only_under_one_name(load):
    reading = load(a_xmcd=disc("AB"), b_xmcd=disc("AB"), c_xmcd=disc("AB", "Other"))
    assert lists(reading) == ["AB", "AB"]


def test_a_song_on_repeat_counts_for_a_listener_but_not_in_a_stations_log(load):
    plays = ("10:00 A", "10:03 B", "10:07 B", "10:11 B", "10:15 C", "10:21 D")
    assert lists(load(a_csv=log(*plays))) == ["ABBBCD"]
    on_air = (f"{play} Wave" for play in plays)
    assert lists(load(a_csv=log(*on_air, header="time station"))) == ["ABCD"]


def test_only_a_short_song_fits_into_a_minute_twice(load):
    plays = ("10:00 A", "10:00 A", "10:01 A", "10:02 B", "10:02 B", "10:06 C", "10:11 D", "10:14 E")
    assert lists(load(a_csv=log(*plays, header="utc_time"))) == ["AAABCDE"]


@pytest.mark.parametrize("step", [1, -1])
def test_the_export_that_runs_on_further_has_the_corrected_spin(load, step):
    files = {"a_csv": log(*PLAYS[:4]), "b_csv": log(*PLAYS).replace("C", "X")}
    reading = load(**dict(list(files.items())[::step]))
    assert lists(reading) == ["ABXDEF"]
    assert notes(reading) == {"repeat": 3, "corrected in a later export": 1}


def test_a_corrected_time_is_no_second_play(load):
    assert lists(load(a_csv=log(*PLAYS), b_csv=log(*PLAYS).replace("10:08", "10:10"))) == ["ABCDEF"]


def test_a_rerun_is_played_again_but_a_copy_on_another_clock_is_not(load):
    hours = [f"{10 + n // 2}:{n % 2 * 25 + 10} {song}" for n, song in enumerate("ABCDEFGHIJ")]

    def later(shift):
        return log(*(f"{int(play[:2]) + shift}{play[2:]}" for play in hours))

    assert notes(load(a_csv=log(*hours), b_csv=later(8))) == {}
    assert notes(load(a_csv=log(*hours), b_csv=later(1))) == {"repeat": 10}


def test_two_countries_charts_are_not_editions(load):
    plays = [f"{land} {song}" for land in ("Peru", "Chile") for song in "ABCDEFGHI" + land[0]]
    assert notes(load(a_csv=log(*plays, header="compilation", day=""))) == {}
    assert notes(load({"kind": "set"}, peru_txt=lines("ABCDEFG"), chile_txt=lines("ABCDEFH"))) == {}


def test_a_file_of_corrections_reveals_a_repeat(tmp_path):
    plays, fixes = tmp_path / "log.csv", tmp_path / "fixes.csv"
    plays.write_text(
        "time,artist,title\n"
        "2024-01-01 10:00:00,Air,Sexy Boy\n"
        "2024-01-01 10:04:00,Prince,Gold\n"
        "2024-01-01 10:04:20,TAFKAP,Gold\n"
        "2024-01-01 10:09:00,Moby,Porcelain\n"
    )
    fixes.write_text("decision,name,into\nmerge,TAFKAP,Prince\n")

    assert miner.clean(plays).note.tolist() == ["", "", "", ""]
    assert miner.clean(plays, fixes).note.tolist() == ["", "", "repeat", ""]
    assert miner.chart(plays, corrections=fixes).plays.tolist() == [1, 1, 1]
