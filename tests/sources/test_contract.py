"""What every adapter must do, against a real server that pages and fails like its service."""

import subprocess
import sys
import threading
from dataclasses import dataclass, field, replace
from urllib.parse import quote_plus

import pandas as pd
import pytest

import miner
from tests.loopback import HANG, HTML_ERROR, QUICK, Answer, serving
from tests.sources import services
from tests.sources.services import DAYS, KEY, SONGS


@dataclass
class Case:
    source: str
    answer: object
    options: dict = field(default_factory=dict)

    def arguments(self, server):
        if self.source.startswith("/"):
            return server.url + self.source, self.options
        return self.source, self.options | {"url": server.url}

    def fetch(self, server, library, limits=QUICK):
        source, options = self.arguments(server)
        return miner.fetch(source, library, delay=0, limits=limits, **options)


CASES = {
    "kexp": Case("kexp", services.kexp, DAYS),
    "fip": Case("fip", services.radio_france, DAYS),
    "spinitron": Case(
        "spinitron", services.spinitron, DAYS | {"station": "WXYZ", "timezone": "UTC"}
    ),
    "template": Case("/{date}?page={page}&key={key}", services.archive, DAYS),
    "links": Case("/discs", services.listing),
    "musicbrainz": Case("musicbrainz", services.musicbrainz),
}


@pytest.fixture(params=CASES)
def case(request):
    return CASES[request.param]


@pytest.fixture
def server(case):
    with serving(case.answer) as running:
        yield running


def songs(library):
    entries = miner.read(library)
    assert entries.corpus.nunique() == 1
    assert set(entries.note) <= {"", "another edition"}
    entries = entries[entries.note == ""]
    return list(zip(entries.artist, entries.title, strict=True))


def test_every_play_arrives_once_and_in_order_however_often_it_is_fetched(case, server, tmp_path):
    assert case.fetch(server, tmp_path).problems == []
    assert case.fetch(server, tmp_path).rows == 0
    assert songs(tmp_path) == SONGS
    agents = {asked.headers["User-Agent"] for asked in server.asked}
    assert agents == {f"playlist-miner/{miner.__version__} ( director@example.org )"}
    stored = (
        pd.read_parquet(tmp_path / "rows").to_csv() + (tmp_path / "miner-library.json").read_text()
    )
    assert KEY not in stored and quote_plus(KEY) not in stored


def test_passing_failures_lose_nothing(case, server, tmp_path):
    too_many = Answer("Slow down", 429, {"Retry-After": "0"})
    server.faults = [None, too_many, Answer("Busy", 503), None, HANG, None, HTML_ERROR]
    case.fetch(server, tmp_path, replace(QUICK, timeout=0.3, attempts=5))
    assert not server.faults
    assert songs(tmp_path) == SONGS


def test_a_lasting_failure_is_one_line_without_the_key(case, server, tmp_path):
    server.faults = [None, None, *[Answer("Busy", 503)] * QUICK.attempts]
    with pytest.raises(miner.InputError, match=r"HTTP 503 .* after 3 attempts") as failure:
        case.fetch(server, tmp_path)
    assert "s3cret" not in str(failure.value)
    case.fetch(server, tmp_path)
    assert songs(tmp_path) == SONGS


def test_killed_and_resumed_ends_like_unbroken(case, server, tmp_path):
    case.fetch(server, tmp_path / "unbroken")
    requests, reached = len(server.asked), threading.Event()

    def stall_at_the_last_request(asked):
        if len(server.asked) < 2 * requests:
            return case.answer(asked)
        reached.set()
        return HANG

    server.answer = stall_at_the_last_request
    source, options = case.arguments(server)
    flags = [f"--{name}={value}" for name, value in options.items()]
    command = [
        "-m",
        "miner",
        "fetch",
        source,
        "--library",
        tmp_path / "broken",
        "--delay=0",
        *flags,
    ]
    with subprocess.Popen([sys.executable, *command]) as process:
        while not reached.wait(0.05) and process.poll() is None:
            pass
        process.kill()
    assert reached.is_set()
    server.answer = case.answer
    case.fetch(server, tmp_path / "broken")
    assert len(server.asked) < 3 * requests
    pd.testing.assert_frame_equal(
        miner.read(tmp_path / "broken"), miner.read(tmp_path / "unbroken")
    )
