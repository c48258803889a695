"""Date ranges, odd paging, and polling."""

import re
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

import miner
from miner.library import robot
from tests.loopback import QUICK, Answer, serving
from tests.sources import services
from tests.sources.services import DAYS, SONGS, table


@pytest.fixture
def clock(monkeypatch):
    """A list that holds the present moment."""
    now = [datetime(2024, 3, 2, 23, 50, tzinfo=UTC)]
    monkeypatch.setattr(robot, "now_in", lambda zone: now[0].astimezone(zone))
    return now


def fetch(source, library, **options):
    return miner.fetch(source, library, delay=0, limits=QUICK, **options)


def site(pages):
    """Serve `pages(asked)` with no robots.txt."""
    return serving(lambda asked: Answer("", 404) if asked.path == "/robots.txt" else pages(asked))


def plays(library):
    entries = miner.read(library)
    return entries[entries.note == ""]


def test_a_fetch_goes_on_from_where_it_stopped_and_refills_what_was_removed(tmp_path):
    with serving(services.kexp) as server:
        fetch("kexp", tmp_path, url=server.url, since="2024-03-01", until="2024-03-01")
        server.asked.clear()
        second = fetch("kexp", tmp_path, url=server.url, until="2024-03-02")
        assert {asked.query["airdate_after"] for asked in server.asked} == {"2024-03-02T07:59:59Z"}
        miner.Library(tmp_path).remove(second.import_id)
        assert len(plays(tmp_path)) == 9
        assert fetch("kexp", tmp_path, url=server.url, **DAYS).rows == 9
    assert list(plays(tmp_path).artist) == [artist for artist, _ in SONGS]
    assert str(plays(tmp_path).played_at[0]) == "2024-03-01 00:00:00"


def test_today_is_asked_for_again_and_counts_once(tmp_path, clock):
    with serving(services.kexp) as server:
        fetch("kexp", tmp_path, url=server.url, **DAYS)
        assert len(plays(tmp_path)) == 15  # it is 15:50 in Seattle
        clock[0] += timedelta(hours=7)
        fetch("kexp", tmp_path, url=server.url, until="2024-03-02")
    assert list(plays(tmp_path).artist) == [artist for artist, _ in SONGS]


def test_a_looping_next_ends(tmp_path):
    def looping(asked):
        body = services.kexp(asked)
        return body | {"next": re.sub(r"offset=\d+", "offset=4", body["next"])}

    with serving(looping) as server:
        fetch("kexp", tmp_path, url=server.url, since="2024-03-01", until="2024-03-01")
    assert len(server.asked) == 2


@pytest.mark.parametrize("link", ["?page={page}", ""])
def test_a_site_that_repeats_its_last_page_ends(tmp_path, link):
    def same(asked):
        return table(SONGS[:4], ("Artist", "Title"), f"?page={len(server.asked)}")

    with site(same) as server:
        fetch(f"{server.url}/{link}", tmp_path)
    assert len(server.asked) < 15
    assert len(plays(tmp_path)) == 4


def test_graphql_errors_under_200_are_errors(tmp_path):
    with (
        serving(lambda _: {"errors": [{"message": "no such station"}], "data": None}) as server,
        pytest.raises(miner.InputError, match="no such station"),
    ):
        fetch("fip-polka", tmp_path, url=server.url, **DAYS)


def test_a_missing_day_is_named_and_the_others_are_fetched(tmp_path):
    def days(asked):
        rows = [(f"10:0{n}", *song) for n, song in enumerate(SONGS[:3])]
        return Answer("", 404) if asked.path == "/01.03" else table(rows, link="/03.03")

    with site(days) as server:
        result = fetch(server.url + "/{date:%d.%m}", tmp_path, **DAYS)
    assert [problem.split(": ")[0] for problem in result.problems] == [server.url + "/01.03"]
    assert set(plays(tmp_path).played_at.dt.date) == {date(2024, 3, 2)}
    assert server.asked[-1].path == "/02.03"  # its link to the next day is not a next page


def test_an_hours_page_that_passes_midnight(tmp_path):
    def hours(asked):
        times = ["23:55", "23:58", "00:02"] if asked.path == "/1/23" else None
        return table([(at, *song) for at, song in zip(times, SONGS, strict=False)]) if times else []

    with site(hours) as server:
        fetch(server.url + "/{day}/{hour}", tmp_path, since="2024-03-01", until="2024-03-01")
    assert list(plays(tmp_path).played_at.dt.strftime("%d %H:%M")) == [
        "01 23:55",
        "01 23:58",
        "02 00:02",
    ]


@pytest.mark.parametrize(("day", "hours"), [(date(2024, 3, 31), 23), (date(2024, 10, 27), 25)])
def test_windows_tile_a_day_on_which_the_clocks_change(day, hours):
    spans = list(robot.windows(timedelta(hours=1), day, day, ZoneInfo("Europe/Paris")))
    starts, ends = ([moment.timestamp() for moment in side] for side in zip(*spans, strict=True))
    assert starts[1:] == ends[:-1]
    assert ends[-1] - starts[0] == hours * 3600


def icecast(aired):
    _, artist, title = aired[-1]
    source = {"listenurl": "http://radio.example/live", "title": f"{artist} - {title}"}
    source["stream_start_iso8601"] = "2024-01-01T08:00:00+0000"
    return {"icestats": {"server_start_iso8601": "2024-01-01T07:00:00+0000", "source": source}}


NOW_PLAYING = {
    "icecast": icecast,
    "one song": lambda aired: {"artist": aired[-1][1], "title": aired[-1][2]},
    "one song and a date": lambda aired: [
        {"date": f"{at + timedelta(minutes=1):%F}", "artist": artist, "title": title}
        for at, artist, title in aired[-1:]
    ],
    "one song in a page": lambda aired: (
        f'<html><p><b class="artist">{aired[-1][1]}</b> <i class="title">{aired[-1][2]}</i></p>'
    ),
    "clock times": lambda aired: table([(f"{at:%H:%M}", *song) for at, *song in aired[:-4:-1]]),
    "timestamps": lambda aired: [
        {"time": at.isoformat(), "artist": a, "title": t} for at, a, t in aired[-3:]
    ],
    "newest first": lambda aired: table([song for _, *song in aired[:-4:-1]], ("Artist", "Title")),
    "oldest first": lambda aired: table([song for _, *song in aired[-3:]], ("Artist", "Title")),
}


@pytest.mark.parametrize("page", NOW_PLAYING)
def test_polling_builds_the_log_across_midnight_with_a_real_replay(page, tmp_path, clock):
    start = clock[0]
    songs = [*SONGS[:6], SONGS[3], SONGS[6]]
    log = [(start + timedelta(minutes=4 * n - 9), *song) for n, song in enumerate(songs)]
    with site(lambda _: NOW_PLAYING[page]([play for play in log if play[0] < clock[0]])) as server:
        for minutes in range(0, 24, 3):
            clock[0] = start + timedelta(minutes=minutes)
            assert fetch(server.url + "/now", tmp_path, timezone="UTC").problems == []
    entries = miner.read(tmp_path)
    timed = entries[entries.played_at.notna()]
    first = {"clock times": 0, "timestamps": 0, "newest first": 3, "oldest first": 3}.get(page, 2)
    assert list(zip(timed.artist, timed.title, strict=True)) == songs[first:]
    assert (entries.note == "").all()
    assert timed["list"].nunique() == timed.corpus.nunique() == 1
    assert str(timed.played_at.max()).startswith("2024-03-03 00:")
    assert len(miner.Library(tmp_path).imports()) <= 2


def test_a_poll_follows_links_only_back_to_what_it_has(tmp_path, clock):
    log = [(clock[0] - timedelta(minutes=4 * n + 1), *song) for n, song in enumerate(SONGS)]

    def history(asked):
        offset, aired = int(asked.query.get("from", 0)), [p for p in log if p[0] < clock[0]]
        rows = [(f"{at:%H:%M}", *song) for at, *song in aired[offset : offset + 3]]
        return table(rows, link=offset + 3 < len(aired) and f"?from={offset + 3}")

    with site(history) as server:
        clock[0] -= timedelta(minutes=16)
        fetch(server.url, tmp_path, timezone="UTC")
        clock[0] += timedelta(minutes=16)
        server.asked.clear()
        fetch(server.url, tmp_path, timezone="UTC")
    assert [asked.query.get("from") for asked in server.asked[1:]] == [None, "3", "6"]
    assert list(plays(tmp_path).artist) == [artist for artist, _ in SONGS[::-1]]


def test_a_syntax_is_tried_on_the_first_poll_and_holds_for_later_ones(tmp_path, clock):
    lines = [b"Spoon / Can", b"Spoon / Can", b"Station news", b"Tender / Blur"]
    with site(lambda _: lines.pop(0)) as server:
        with pytest.raises(miner.InputError, match="fits no line"):
            fetch(server.url, tmp_path, syntax="{title} by {artist}")
        while lines:
            clock[0] += timedelta(minutes=4)
            fetch(server.url, tmp_path, syntax="{title} / {artist}")
    assert list(plays(tmp_path).artist) == ["Can", "Blur"]


def test_the_manuals_adapter_works(tmp_path, monkeypatch):
    manual = Path(__file__).parents[2].joinpath("docs/extending.md").read_text(encoding="utf-8")
    code = re.search(r"## An adapter.*?```python\n(.*?)```", manual, re.DOTALL)[1]

    def azuracast(asked):
        assert asked.headers["X-API-Key"] == "hush"
        rows = [
            {"played_at": int(at.timestamp()), "song": {"artist": artist, "title": title}}
            for at, artist, title in services.between(
                "Europe/Berlin", asked.query["start"], asked.query["end"]
            )
        ]
        page = int(asked.query["page"])
        return {
            "page": page,
            "total_pages": -(-len(rows) // 6),
            "rows": rows[6 * page - 6 : 6 * page],
        }

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("AZURACAST_KEY", "hush")
    with serving(azuracast) as server:
        assert code.count("https://radio.example") == 1
        exec(
            code.replace("https://radio.example", server.url).replace("delay = 1", "delay = 0"), {}
        )
    assert list(plays("library").artist) == [artist for artist, _ in SONGS]


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("kxep", {}, "no such source"),
        ("kexp", {"since": "soon"}, "since="),
        ("kexp", {"since": "2024-03-02", "until": "2024-03-01"}, "is after until="),
        ("kexp", {"timezone": "Seattle"}, "Seattle"),
        ("kexp", {"artists": ["Can"]}, "musicbrainz only"),
        ("spinitron", {}, "station="),
        ("/{week}", {}, "no field {week}"),
        ("/{hour}", {}, "needs a date"),
        ("/now", {"since": "2024-03-01"}, "has no dates"),
    ],
)
def test_mistakes_are_named_before_anything_is_asked(source, options, message, tmp_path):
    with serving(lambda _: []) as server, pytest.raises(miner.InputError, match=re.escape(message)):
        url = None if "/" in source else server.url
        fetch(source if url else server.url + source, tmp_path, url=url, **options)
    assert not server.asked
