"""Links, history, search and the tree, in Chromium."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import miner
from miner.api.model import Model
from miner.report.dendrogram import KEY
from tests import planted
from tests.report.browsing import PHONE, follow, lines, link, look_up, shows
from tests.report.drawings import joins, texts
from tests.report.station import ACCENTED, MARKUP, SHOW


def results(page, query):
    follow(page, search=query)
    return page.locator("#panel .name").all_inner_texts()


def test_every_view_has_a_link_and_a_place_in_the_history(visit, model):
    page = visit(model)
    item = model.clusters[model.clusters.artist == ACCENTED].iloc[0]
    look_up(page, "olafsdottir bjorn")
    shows(page, ACCENTED).locator(".row", has_text=item.title).first.press("Enter")
    shows(page, item.title).get_by_text("Its cluster").click()
    shows(page, item.cluster_name).get_by_text("Open in the tree").click()
    page.locator("#branches .cluster[open] svg").wait_for()
    assert page.locator("#panel").is_hidden() and not page.locator("#map .dim").count()

    for name in (item.cluster_name, item.title):
        page.go_back()
        shows(page, name)
    assert page.title().startswith(item.title)
    address = page.evaluate("location.hash")
    shows(visit(model, address), item.title)
    page.bring_to_front()
    page.go_back()
    shows(page, ACCENTED)
    page.go_back()
    page.locator("#panel").wait_for(state="hidden")

    look_up(page, f"elsewhere.html{address}")
    shows(page, item.title)
    page.keyboard.press("Escape")
    page.locator("#panel").wait_for(state="hidden")
    assert page.evaluate("document.activeElement.id") == "search"
    follow(page, artist="Nobody Played")
    assert "Nothing found: no name here" in shows(page, "Nobody Played").inner_text()


def test_a_copied_link_names_no_folder(visit, model):
    page = visit(model, link(genre="Jazz"), permissions=["clipboard-read", "clipboard-write"])
    page.click("text=Copy link")
    page.wait_for_selector("text=Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "report-0.html#genre=Jazz"


def test_namesakes_have_links_of_their_own(visit, model):
    run = model.run
    twins = replace(
        run, artists=run.artists.assign(artist=["Twin"] * 2 + [*run.artists.artist[2:]])
    )
    page = visit(Model(twins), link(search="twin"))
    addresses = [row.get_attribute("href") for row in page.locator("#panel .row").all()[:2]]
    assert addresses == ["#artist=Twin", "#artist=Twin&n=2"]
    follow(page, artist="Twin", n=2)
    assert page.inner_text("#panel .lead") == f"2 titles · {run.artists.plays[1]} plays"


def test_search(visit):
    titles = [f"{word} Song" for word in planted.catalogue(8, 1).title]
    rows = [("Café Tacuba", title) for title in titles] * 2 + [("Cafe Tacvba", titles[0])]
    rows += [("Carole King", "Too Late")] * 9 + [("Moby", "Toolbox")] * 8
    rows += [("Tool", "Sober"), ("AC/DC", "Thunderstruck"), ("!!!", "Slyd"), ("米津玄師", "Lemon")]
    corrections = pd.DataFrame(
        {"decision": ["merge"], "name": "Cafe Tacvba", "into": "Café Tacuba"}
    )
    labels = pd.DataFrame({"artist": ["Café Tacuba"], "genre": "Latin"})
    plays = pd.DataFrame(rows, columns=["artist", "title"])
    page = visit(miner.mine(plays, corrections=corrections, labels=labels))

    assert sorted(results(page, "cafe tacvba")) == sorted(["Café Tacuba", *titles])
    assert results(page, "tool") == ["Tool", "Sober", "Toolbox"]
    assert results(page, "latin")[0] == "Latin"
    assert page.locator("#panel small").first.inner_text() == "Genre"
    assert results(page, "late KING") == ["Too Late"]
    for query, artist in {"acdc": "AC/DC", "!!!": "!!!", "玄師": "米津玄師"}.items():
        assert results(page, query)[0] == artist
    page.fill("#search", "song")
    page.click("text=Show all results")
    assert set(shows(page, "song").locator(".name").all_inner_texts()) >= set(titles)


def test_the_dendrogram_follows_the_title_and_is_that_of_miner_tree(visit, model):
    page = visit(model, link("tree", cluster=1))
    title = model.clusters[model.clusters.cluster == 1].iloc[1]

    def compare(expected):
        with page.expect_download() as saving:
            page.click("text=Save SVG")
        saved = Path(saving.value.path()).read_text(encoding="utf-8")
        assert [name.replace("–", "-") for name in texts(saved, "names")] == texts(
            expected, "names"
        )
        np.testing.assert_allclose(joins(saved), joins(expected), atol=1.1e-3)
        assert texts(saved, "key") == list(KEY)
        return texts(saved, "heading")[0]

    assert compare(model.dendrogram(1, 20)).endswith(f"cluster 1, {title.cluster_name}")
    page.locator(".members summary", has_text=title.artist).click()
    page.locator(".members").get_by_text(title.title).click()
    shows(page, title.title)
    assert page.locator(".dendrogram [font-weight=bold]").text_content().endswith(title.title)
    assert compare(model.dendrogram(f"{title.artist} - {title.title}", 20)).endswith(title.title)


def test_markup_stays_text_everywhere(visit, model):
    page = visit(model)
    look_up(page, "onerror")
    shows(page, MARKUP).get_by_text("Show on the map").click()
    assert MARKUP[:20] in page.locator("#map .label.chosen").text_content()
    page.press("#map", "ArrowLeft")
    assert MARKUP in page.inner_text("#tip")
    page.click("text=Open in the tree")
    assert MARKUP[:40] in page.locator(".dendrogram .names").text_content()
    assert SHOW in page.locator(".programme").all_inner_texts()
    assert page.locator("body img, body b, body i").count() == 0


@pytest.mark.parametrize("width", [360, 800, 1200])
def test_nothing_overflows_and_what_is_asked_for_is_in_sight(visit, model, width):
    page = visit(model, **PHONE | {"viewport": {"width": width, "height": 740}})
    item = model.clusters.iloc[0]
    in_sight = """found => {
      const { x, y, width, height } = found.getBoundingClientRect();
      const top = document.elementFromPoint(x + width / 2, y + Math.min(height / 2, 100));
      return found.closest("svg").contains(top);
    }"""
    for section, shape in {"map": ".ring.chosen", "tree": ".dendrogram svg"}.items():
        follow(page, artist=item.artist, title=item.title)
        follow(page, section, artist=item.artist, title=item.title)
        assert page.locator(shape).evaluate(in_sight)
        assert page.evaluate("document.documentElement.scrollWidth") == width


def test_says_when_it_holds_only_a_part(visit, model, monkeypatch):
    monkeypatch.setattr("miner.report.page.catalogue.ITEM_BYTES", 400)
    first = model.clusters.iloc[0]
    page = visit(model, link(artist=first.artist))
    assert page.inner_text("#panel .lead").startswith("2 titles")
    held = page.locator("#map .dot").count()
    assert 0 < held < 48 and f"{held} of 48 titles" in page.inner_text("#map-note")
    follow(page, search="qqqq")
    assert f"the {held} most played of 48 titles" in page.inner_text("#panel")


def test_a_row_that_stands_for_several_plays(visit):
    rows = planted.plays(planted.catalogue(3, 2), lists=20, length=5).assign(plays=3)
    quality = visit(miner.mine(rows, columns={"plays": "plays"})).inner_text("#quality")
    assert "100 rows read = 100 rows counted + 0 rows passed over." in quality
    assert "The counted rows stand for 300 plays." in quality


def test_hours_in_utc_are_said_to_be(visit):
    rows = planted.plays(planted.catalogue(3, 2), lists=20, length=5).drop(columns="playlist")
    times = pd.date_range("2024-01-01", periods=len(rows), freq="4min")
    page = visit(miner.mine(rows.assign(played_at=times.strftime("%Y-%m-%dT%H:%M:%SZ"))))
    assert "in UTC: 100" in page.inner_text("#airtime .lead")


def test_without_javascript_the_clusters_are_listed(visit, model):
    text = visit(model, java_script_enabled=False).inner_text("body")
    assert all(name in text for name in model.genres.cluster_name)


def test_an_unreadable_file_is_named(visit, model):
    page = visit(model)
    assert "1 file could not be read" in page.inner_text("#cautions")
    assert lines(page.locator("#findings td"))[0][0].startswith("broken.json")


def test_a_cluster_that_a_correction_emptied_is_left_out(visit, model):
    run = model.run
    items = run.items.assign(cluster=run.items.cluster.replace(1, 2))
    sizes = items.groupby("cluster").plays.agg(items="size", plays="sum")
    genres = run.genres.assign(**sizes.reindex(run.genres.cluster, fill_value=0).to_dict("list"))
    page = visit(Model(replace(run, items=items, genres=genres)), link("tree", cluster=4))
    assert page.locator(".cluster > summary .badge").all_text_contents() == ["2", "3", "4"]
    assert page.locator(".island").count() == 3
    drawn = page.locator(".dendrogram .names text").all_text_contents()
    assert {name.split(" – ")[1] for name in drawn} == set(items.title[items.cluster == 4])


@pytest.mark.parametrize("measure", ["embedding", "correlation"])
def test_a_model_of_the_first_release(visit, measure):
    model = miner.load(Path(__file__).parents[1] / "results/saved" / measure)
    page = visit(model, link("tree", cluster=1))
    assert f"in {model.clusters.plays.sum():,} plays of" in page.inner_text("h1")
    assert page.locator(".dendrogram .names text").count() == min(model.genres.clustered[0], 20)


def pages_only():
    names = ["Abba", "Blondie", "Chic", "Devo"]
    pairs = [(a, b) for i, a in enumerate(names) for b in names[i:]]
    counts = [100, 40, 2, 1, 90, 1, 3, 80, 30, 70]
    return pd.DataFrame(pairs, columns=["a", "b"]).assign(pages=counts, setting="music")


ODD_RUNS = {
    "one item": lambda: miner.mine(pd.DataFrame({"artist": ["Zzyzx"], "title": ["Waterloo"]})),
    "page counts": lambda: miner.mine(pages_only(), measure="overlap"),
    "many clusters, no genres, no times": lambda: miner.mine(
        planted.plays(planted.catalogue(50)), clusters=200, min_plays=1, measure="correlation"
    ),
}


@pytest.mark.parametrize("make", ODD_RUNS.values(), ids=ODD_RUNS)
def test_odd_runs(visit, make):
    model = make()
    page = visit(model)
    assert page.locator("#airtime").count() == 0
    assert page.locator("#tree").count() == page.locator("#map").count() == bool(len(model.genres))
    item = model.clusters.iloc[0]
    look_up(page, model.run.name(0))
    text = shows(page, item.title or item.artist).inner_text()
    follow(page, "tree", cluster=1)
    text += page.inner_text("main")
    assert "NaN" not in text and "undefined" not in text
