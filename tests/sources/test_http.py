import gzip
import logging
import time
from dataclasses import replace
from email.utils import formatdate
from types import SimpleNamespace

import pytest

from miner.sources import http
from miner.sources.http import Client, Reply, Request, ServiceError, TryAgain
from parsers.errors import InputError
from tests.loopback import QUICK, Answer, serving


def get(request, read=Reply.json, **options):
    with Client(**{"delay": 0, "limits": QUICK} | options) as client:
        return client.ask(request, read)


@pytest.fixture
def sleeps(monkeypatch):
    """The waits that were asked for, to the second, without waiting."""
    asked = []
    clock = SimpleNamespace(time=time.time, monotonic=lambda: 0)
    clock.sleep = lambda seconds: round(seconds) and asked.append(round(seconds))
    monkeypatch.setattr(http, "time", clock)
    return asked


def test_retry_after_is_obeyed_as_seconds_as_a_date_and_under_200(sleeps):
    def read(reply):
        if reply.json() == {"error": "maxlag"}:
            raise TryAgain("lagging")
        return reply.json()

    with serving(lambda _: [1]) as server:
        server.faults = [
            Answer("", 429, {"Retry-After": "7"}),
            Answer({"error": "maxlag"}, 200, {"Retry-After": "9"}),
            Answer("", 503, {"Retry-After": formatdate(time.time() + 200, usegmt=True)}),
            Answer("", 503, {"Retry-After": "soon"}),
        ]
        assert get(Request(server.url), read, limits=replace(QUICK, attempts=5, backoff=1)) == [1]
    assert sleeps == [7, 9, pytest.approx(200, abs=30), 8]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (Answer("", 429, {"Retry-After": "86400"}), "try again in 86400 s"),
        (Answer("", 403), "HTTP 403"),
        (Answer(gzip.compress(bytes(10**6)), 200, {"Content-Encoding": "gzip"}), "over the limit"),
        (Answer(b"", 200, {"Content-Type": "audio/mpeg"}), "this is a stream"),
    ],
)
def test_what_cannot_pass_is_not_asked_twice(answer, message):
    with serving(lambda _: answer) as server, pytest.raises(ServiceError, match=message):
        get(Request(server.url), limits=replace(QUICK, reply_bytes=10**5))
    assert len(server.asked) == 1


def test_redirects_end():
    with (
        serving(lambda _: Answer("", 302, {"Location": "/again"})) as server,
        pytest.raises(ServiceError, match="more than 5 redirects"),
    ):
        get(Request(server.url))


def test_keys_follow_a_redirect_or_link_only_within_the_service():
    def home(asked):
        target = "/moved" if asked.path == "/" else other.url
        return Answer("", 307, {"Location": target})

    with serving(lambda _: []) as other, serving(home) as server:
        request = Request(server.url, headers={"x-token": "hush"})
        with Client(delay=0, keys=["hush"], limits=QUICK) as client:
            client.ask(request, Reply.json)
            client.ask(request.follow(other.url + "/next"), Reply.json)
            for leaking in (
                request.follow(other.url + "/?key=hush"),
                Request(server.url, body=["hush"]),
            ):
                with pytest.raises(ServiceError, match="key would go to another host"):
                    client.ask(leaking, Reply.json)
    assert [asked.headers["x-token"] for asked in server.asked[:2]] == ["hush", "hush"]
    assert [asked.headers["x-token"] for asked in other.asked] == [None, None]


def test_keys_stay_out_of_messages_and_logs(caplog):
    caplog.set_level(logging.INFO)
    with serving(lambda _: Answer("", 401)) as server, pytest.raises(ServiceError) as failure:
        get(Request(server.url + "/hush hush/", {"key": "hush hush"}), keys=["hush hush"])
    assert "401" in caplog.text
    assert "hush" not in caplog.text + str(failure.value)


def test_a_contact_stays_text_in_its_header():
    with serving(lambda _: []) as server:
        get(Request(server.url), contact="zoë@example.org\r\nX-Other: 1")
    assert server.asked[0].headers["User-Agent"].endswith("( zo%C3%AB@example.org X-Other: 1 )")


def test_robots_rules_and_crawl_delay(sleeps):
    rules = "\ufeffUser-agent: playlist-miner\nCrawl-delay: 5\nDisallow: /*.pdf$\n\nDisallow: /old"

    def site(asked):
        redirect = Answer("", 302, {"Location": "/old"})
        return {"/robots.txt": rules.encode(), "/moved": redirect}.get(asked.path, [1])

    with serving(site) as server, Client(delay=2, robots=True, limits=QUICK) as client:
        assert client.ask(Request(server.url + "/log"), Reply.json) == [1]
        for path in ("/a/log.pdf", "/old/log", "/moved"):
            with pytest.raises(ServiceError, match=r"robots\.txt forbids"):
                client.ask(Request(server.url + path), Reply.json)
    assert [asked.path for asked in server.asked] == ["/robots.txt", "/log", "/moved"]
    assert sleeps == [5, 5]


def test_a_failing_robots_file_forbids_everything():
    with serving(lambda _: Answer("", 500)) as server, pytest.raises(ServiceError, match="robots"):
        get(Request(server.url + "/log"), robots=True)
    assert {asked.path for asked in server.asked} == {"/robots.txt"}


def test_a_missing_key_names_its_variable(monkeypatch):
    monkeypatch.delenv("SPINITRON_KEY")
    with pytest.raises(InputError, match="set SPINITRON_KEY"):
        http.key_from("SPINITRON_KEY")
