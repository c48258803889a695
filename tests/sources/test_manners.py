"""What particular services ask of their clients, and keys that come back in a reply."""

import re
import time
from datetime import datetime
from itertools import count
from types import SimpleNamespace
from urllib.parse import quote
from zoneinfo import ZoneInfo

import pytest

import miner
from miner.sources import allowance, http
from miner.sources.http import Client, Reply, Request
from miner.sources.redaction import Redactor
from miner.sources.stations import RadioFrance
from tests.loopback import QUICK, Answer, serving
from tests.sources import services
from tests.sources.services import DAYS, KEY, SONGS

pytestmark = pytest.mark.filterwarnings("ignore:Radio France's terms")
ONE_DAY = {"since": "2024-03-01", "until": "2024-03-01"}
MIDNIGHT = int(datetime(2024, 3, 1, tzinfo=ZoneInfo("Europe/Paris")).timestamp())


def fetch(source, library, **options):
    return miner.fetch(source, library, delay=0, limits=QUICK, **options)


def busy_day(asked):
    """A song every two minutes, named under `performers`; a reply ends after 100."""
    start, end = map(int, re.findall(r"(?:start|end): (\d+)", asked.body["query"]))
    named = "performers" in asked.body["query"]
    steps = [
        {"start": at, "end": at + 120}
        | {"track": {"title": f"Song {n}", "mainArtists": [], "performers": ["Can"] * named}}
        for n in range(720)
        if start - 120 < (at := MIDNIGHT + 120 * n) <= end
    ]
    return {"data": {"grid": steps[:100]}}


def test_a_full_reply_of_radio_france_loses_no_play(tmp_path):
    with serving(busy_day) as server, pytest.warns(UserWarning, match="forbid storing"):
        fetch("fip", tmp_path / "library", url=server.url, **ONE_DAY)
    entries = miner.read(tmp_path / "library")
    assert list(entries.title) == [f"Song {n}" for n in range(720)]
    assert set(entries.artist) == {"Can"}


def test_the_daily_limit_holds_across_runs_and_stations(tmp_path, monkeypatch):
    monkeypatch.setattr(RadioFrance, "requests_a_day", 8)
    library = tmp_path / "library"
    with serving(services.radio_france) as server:
        server.faults = [Answer("", 503)]
        assert (
            "limit of 8 requests a day" in fetch("fip", library, url=server.url, **DAYS).problems[0]
        )
        assert fetch("fip-jazz", library, url=server.url, **DAYS).problems
        assert len(server.asked) == 8
        monkeypatch.setattr(allowance, "time", SimpleNamespace(time=lambda: time.time() + 86_401))
        assert fetch("fip", library, url=server.url, **DAYS).problems == []
    assert list(miner.read(library).title) == [title for _, title in SONGS]


@pytest.mark.parametrize("given", ["key={key}", f"api_key={quote(KEY, safe='')}"])
def test_a_key_reaches_no_library(tmp_path, given):
    plays = [
        {"time": f"2024-03-01T10:0{n}", "artist": artist, "title": title, "link": f"/?k={KEY}"}
        for n, (artist, title) in enumerate(SONGS[:4])
    ]
    with serving(lambda asked: plays if asked.query else Answer("", 404)) as server:
        fetch(f"{server.url}/plays?{given}", tmp_path / "library")
    entries = miner.read(tmp_path / "library")
    assert set(entries.link) == {"/?k=KEY"}
    manifest = (tmp_path / "library" / "miner-library.json").read_text()
    assert "s3cret" not in entries.to_csv() + manifest


@pytest.mark.parametrize(
    "echo", ["a/b+c=d&e", "a%2fb%2Bc%3Dd%26e", r"a\/b+c\u003dd\u0026e", "a&#47;b+c&#x3D;d&amp;e"]
)
def test_a_key_is_found_however_it_is_escaped(echo):
    assert Redactor(["a/b+c=d&e"]).reply(f"<{echo}>".encode()) == b"<KEY>"


def test_a_short_password_spoils_no_title():
    assert Redactor(["love"]).reply(b"Glove, love ?p=love") == b"Glove, love ?p=KEY"


@pytest.mark.parametrize(
    ("agent", "allowed"),
    [("playlist", True), ("miner", True), ("Playlist-Miner/1.0", False), ("*", False)],
)
def test_a_robots_group_must_name_us_whole(agent, allowed, tmp_path):
    rules = f"User-agent: {agent}\r\nDisallow: /api/\r\n".encode()
    song = [{"artist": "Can", "title": "Spoon"}]
    with serving(lambda asked: rules if asked.path == "/robots.txt" else song) as server:
        if not allowed:
            with pytest.raises(miner.InputError, match="own_site="):
                fetch(f"{server.url}/api/now", tmp_path / "library")
        assert fetch(f"{server.url}/api/now", tmp_path / "library", own_site=not allowed).rows == 1


@pytest.mark.parametrize(("step", "pauses"), [(0.1, []), (2, [3])])
def test_a_slow_reply_is_followed_by_a_rest(monkeypatch, step, pauses):
    slept, ticks = [], count(0, step)
    clock = SimpleNamespace(monotonic=lambda: next(ticks), sleep=slept.append)
    monkeypatch.setattr(http, "time", clock)
    with serving(lambda _: []) as server, Client(delay=0, rest=5) as client:
        for _ in range(2):
            client.ask(Request(server.url), Reply.json)
    assert list(filter(None, slept)) == pauses  # Two of the five seconds pass by themselves.


def test_a_socks_proxy_is_taken_and_an_unknown_one_is_named(monkeypatch):
    for name in ("all_proxy", "no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    with serving(lambda _: []) as server:
        monkeypatch.setenv("ALL_PROXY", server.url.replace("http", "socks5"))
        with Client() as client:
            assert client.requests == 0
        monkeypatch.setenv("ALL_PROXY", server.url.replace("http://", "socks4://me:hush@"))
        with pytest.raises(miner.InputError, match="ALL_PROXY") as refusal:
            Client()
    assert "hush" not in str(refusal.value)


@pytest.mark.parametrize("option", [{"own_site": True}, {"follow": False}])
def test_a_sites_option_is_refused_for_a_named_source(tmp_path, option):
    with serving(services.kexp) as server, pytest.raises(miner.InputError, match="URL only"):
        fetch("kexp", tmp_path / "library", url=server.url, **option)
