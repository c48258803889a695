"""The remote engines, against servers on loopback that behave as the real services do."""

import re

import pytest

from miner import InputError
from tests.loopback import HTML_ERROR, QUICK, Answer, serving
from tests.sources.pages.counting import counts

WEB = ["sade moby music", "sade moby dido music", "moby music", "sade dido", "dido music"]
SADE_MOBY = {("Sade", "Sade"): 2, ("Sade", "Moby"): 2, ("Moby", "Moby"): 3}
KEY = "s3cret/+key"


def hits(query):
    words = re.findall(r"\w+", re.sub(r"\w+:", "", query.lower()))
    return sum(set(words) <= set(page.split()) for page in WEB)


def total(count, **more):
    return {"query": {"searchinfo": {"totalhits": count}, "search": []}, **more}


def mojeek(count, status="OK"):
    return {"response": {"status": status, "head": {"results": count}}}


@pytest.fixture
def wiki():
    with serving(lambda asked: total(hits(asked.query["srsearch"]))) as server:
        options = {"wikipedia": server.url, "contact": "me@example.org", "delay": 0}
        server.counts = lambda names, **more: counts(names, limits=QUICK, **options | more)
        yield server


@pytest.fixture
def service(monkeypatch):
    monkeypatch.setenv("SEARCH_KEY", KEY)
    with serving(lambda asked: mojeek(hits(asked.query["q"]))) as server:
        url = server.url + "/search?q={query}&api_key={SEARCH_KEY}"
        options = {"url": url, "count_path": "response.head.results", "delay": 0}
        server.counts = lambda names, **more: counts(names, limits=QUICK, **options | more)
        yield server


def test_wikipedia_is_asked_politely_after_a_forecast(wiki):
    said = []
    found = wiki.counts(
        ["Sade", "Moby"], delay=None, announce=lambda line: said.append((line, len(wiki.asked)))
    )
    assert found == SADE_MOBY
    [(line, asked_before)] = said
    assert line.startswith("Up to 3 requests (2 for names, 1 for pairs), taking about 0:00:02")
    assert asked_before == 0
    assert "me@example.org" in wiki.asked[0].headers["User-Agent"]
    assert wiki.asked[0].query["maxlag"] == "5"
    assert wiki.asked[1].at - wiki.asked[0].at >= 0.3


def test_wikipedia_is_not_asked_without_a_contact(wiki):
    with pytest.raises(InputError, match="contact="):
        wiki.counts(["Sade"], contact=None)
    assert not wiki.asked


@pytest.mark.parametrize(
    ("options", "at_wikipedia", "elsewhere"),
    [
        ({}, '"Sade" "Moby" music', None),
        ({"setting": "review"}, '"Sade" "Moby" music review', None),
        ({"keywords": 'jazz "hip hop" OR'}, '"Sade" "Moby" jazz "hip hop" "OR"', None),
        ({"setting": "title"}, 'intitle:"Sade" intitle:"Moby"', 'allintitle: "Sade" "Moby"'),
    ],
)
def test_queries(wiki, service, options, at_wikipedia, elsewhere):
    for server, query in ((wiki, total), (service, mojeek)):
        server.answer = lambda _, query=query: query(1)
        server.counts(["Sade", "Moby"], **options)
    assert wiki.asked[-1].query["srsearch"] == at_wikipedia
    assert service.asked[-1].query["q"] == (elsewhere or at_wikipedia)


def test_names_stay_literal_phrases(service):
    service.counts(['A" OR -site:x \\ b* &q=1#{SEARCH_KEY}'])
    query = '"A OR -site:x b &q=1#{SEARCH_KEY}" music'
    assert service.asked[0].query == {"q": query, "api_key": KEY}


def test_a_longer_list_asks_only_for_what_is_new(wiki):
    wiki.counts(["Sade", "Moby"])
    found = wiki.counts(["Dido", "Moby", "Sade"])
    assert len(wiki.asked) == 6
    assert found == {(a, b): hits(f"{a} {b} music") for a, b in found}
    wiki.counts(["Sade"], setting="review")
    assert len(wiki.asked) == 7


def test_a_stopped_run_resumes(wiki):
    wiki.faults += [None, None, *[Answer(status=503)] * QUICK.attempts]
    with pytest.raises(InputError, match="503"):
        wiki.counts(["Sade", "Moby"])
    wiki.asked.clear()
    assert wiki.counts(["Sade", "Moby"]) == SADE_MOBY
    assert len(wiki.asked) == 1


def test_pairs_of_a_name_on_no_page_are_not_asked(wiki):
    assert list(wiki.counts(["Eminem", "Sade"]).values()) == [0, 0, 2]
    assert len(wiki.asked) == 2


@pytest.mark.parametrize(
    "fault",
    [
        Answer({"error": {"code": "maxlag", "info": "Waiting"}}),
        Answer({"error": {"code": "cirrussearch-too-busy-error"}}),
        Answer("<html>Too many requests</html>", 429),
        HTML_ERROR,
    ],
)
def test_passing_failures_are_retried_when_the_server_says(wiki, fault):
    wiki.faults.append(Answer(fault.body, fault.status, {"Retry-After": 0.1}))
    assert wiki.counts(["Sade", "Moby"]) == SADE_MOBY
    assert wiki.asked[1].at - wiki.asked[0].at >= 0.1


def test_a_refusal_is_not_retried(wiki):
    wiki.faults.append(Answer({"error": {"code": "badvalue", "info": "No such list"}}))
    with pytest.raises(InputError, match="No such list"):
        wiki.counts(["Sade"])
    assert len(wiki.asked) == 1


def test_a_partial_count_is_unknown_and_is_asked_for_again(wiki):
    wiki.faults += [None, None, Answer(total(1, warnings={"search": "timed out"}))]
    with pytest.warns(UserWarning, match="1 queries gave no count"):
        assert wiki.counts(["Sade", "Moby"])["Sade", "Moby"] is None
    assert wiki.counts(["Sade", "Moby"]) == SADE_MOBY


def test_a_query_too_long_for_wikipedia_is_unknown(wiki):
    with pytest.warns(UserWarning, match="no count"):
        assert list(wiki.counts(["Sade", "x" * 300]).values()) == [2, None, None]
    assert len(wiki.asked) == 1


@pytest.mark.parametrize(
    "body",
    [
        {},
        [],
        {"error": "No results"},
        mojeek(None),
        mojeek(-1),
        mojeek(True),
        mojeek(0, "ERROR: x"),
    ],
)
def test_a_missing_count_is_unknown(service, body):
    service.faults += [None, None, Answer(body)]
    with pytest.warns(UserWarning, match="no count"):
        assert service.counts(["Sade", "Moby"])["Sade", "Moby"] is None


def test_a_count_may_be_text_inside_a_list(service):
    service.answer = lambda _: {"pages": [{"total": "1,204"}]}
    assert service.counts(["Sade"], count_path="pages.0.total") == {("Sade", "Sade"): 1204}


def test_a_pair_above_a_names_own_count_is_capped(service):
    service.faults += [None, None, Answer(mojeek(10))]
    with pytest.warns(UserWarning, match="capped.*Sade with Moby"):
        assert service.counts(["Sade", "Moby"]) == SADE_MOBY


MANY = [f"Band {number}" for number in range(20)]


def test_the_daily_limit_stops_the_run(service):
    service.faults += [Answer(mojeek(5))] * 3
    service.answer = lambda _: mojeek(0, "ERROR: daily limit reached")
    with pytest.raises(InputError, match="daily limit"):
        service.counts(MANY)
    assert len(service.asked) == 3 + 10 + 1


def test_a_service_that_gives_no_count_for_no_hits_is_asked_to_the_end(service):
    service.answer = lambda asked: mojeek(5 if asked.query["q"].count('"') == 2 else None)
    with pytest.warns(UserWarning, match="15 queries gave no count"):
        service.counts(MANY[:6])


@pytest.mark.parametrize("names", [MANY, MANY[:2]])
def test_a_wrong_count_path_is_refused_early(service, names):
    with pytest.raises(InputError, match="count_path="):
        service.counts(names, count_path="response.total")
    assert len(service.asked) <= 10


def test_the_key_is_in_no_message_and_not_in_the_cache(service, tmp_path):
    service.faults += [None, Answer(status=403)]
    with pytest.raises(InputError, match="check the key") as refusal:
        service.counts(["Sade", "Moby"], cache=tmp_path / "kept")
    kept = b"".join(path.read_bytes() for path in (tmp_path / "kept").iterdir())
    assert b"Sade" in kept
    assert b"s3cret" not in kept + str(refusal.value).encode()


def test_mistakes_in_the_template_are_named(service):
    with pytest.raises(InputError, match="set NO_SUCH_KEY"):
        service.counts(["Sade"], url=service.url + "/?q={query}&key={NO_SUCH_KEY}")
    with pytest.raises(InputError, match=r"must hold \{query\}"):
        service.counts(["Sade"], url=service.url + "/?q=")


def test_a_larger_budget_goes_on_from_a_smaller_one(service):
    service.answer = lambda asked: mojeek(
        200 // len(asked.query["q"]) + sum(map(ord, asked.query["q"])) % 2
    )
    first = service.counts(MANY, budget=30)
    assert len(service.asked) == 20 + 30
    assert sum(pages is not None for pages in first.values()) == 20 + 30
    assert service.counts(MANY, budget=30) == first
    service.counts(MANY, budget=45)
    assert len(service.asked) == 20 + 45


def test_a_search_that_succeeds_without_results_is_a_zero_and_is_kept(service):
    service.answer = lambda _: {"search_metadata": {"status": "Success"}, "error": "No results."}
    for _ in range(2):
        assert set(service.counts(["Sade", "Moby"]).values()) == {0}
    assert len(service.asked) == 2
