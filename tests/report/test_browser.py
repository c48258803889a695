import pandas as pd
import pytest

import miner
from tests import planted
from tests.report.station import ACCENTED, MARKUP, SHOW

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DOTS = "#map .point"


def look_up(page, text):
    page.keyboard.press("/")
    page.keyboard.type(text)
    page.keyboard.press("Enter")
    return page.locator("#panel")


def span(page):
    low, high = page.evaluate("document.getElementById('map').layout.xaxis.range")
    return high - low


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_first_screen_and_search_by_keyboard(visit, model):
    page = visit(model)
    assert page.inner_text("h1") == "4 genres in 1,198 plays of 48 titles"
    assert "1 file could not be read" in page.inner_text("#cautions")
    assert page.locator("#genres .name").all_inner_texts() == model.genres.cluster_name.tolist()
    assert page.locator("#genres .figure").all_inner_texts() == [
        f"{plays / 1198:.1%}" for plays in model.genres.plays
    ]

    panel = look_up(page, "olafsdottir bjorn")
    row = model.clusters.index[model.clusters.artist == ACCENTED][0]
    item, name = model.clusters.loc[row], model.run.name(row)
    assert f"{ACCENTED} · {item.plays} plays" in panel.inner_text()
    assert item.cluster_name in panel.inner_text()
    spellings = model.run.spellings.query(f"item == {row}")
    assert panel.locator("tbody td").all_inner_texts() == [
        cell for s in spellings.itertuples() for cell in (f"{s.artist} – {s.title}", str(s.plays))
    ]
    nearest = model.similar(name, 1).iloc[0]
    beside = (model.why(name, f"{nearest.artist} - {nearest.title}").links.gap == 1).sum()
    first = page.locator("#neighbours .row").first
    assert f"{beside}× side by side" in first.inner_text()
    assert first.locator(".figure").inner_text() == f"{nearest.similarity:.3f}"
    first.press("Enter")
    assert page.inner_text("#panel-name") == nearest.title
    page.keyboard.press("Escape")
    assert panel.is_hidden()
    assert page.evaluate("document.activeElement.id") == "search"

    page.fill("#search", "qqqq")
    assert page.inner_text("#found") == "Nothing found."


def test_map_hover_click_and_zoom(visit, model):
    page = visit(model)
    assert page.locator(DOTS).count() == 48
    page.mouse.move(*centre(page.locator(DOTS).first))
    title = model.clusters.query("cluster == 1").title.iloc[0]
    assert title[:20] in page.locator("#map .hovertext").text_content()
    page.mouse.down()
    page.mouse.up()
    assert page.inner_text("#panel-name") == title
    page.keyboard.press("Escape")

    whole = span(page)
    page.click("#zoom-in")
    assert span(page) == pytest.approx(whole / 2)
    page.press("#map", "-")
    assert span(page) == pytest.approx(whole)
    x, y = centre(page.locator("#map"))
    page.mouse.move(x - 150, y - 100)
    page.mouse.down()
    page.mouse.move(x + 150, y + 100, steps=3)
    page.mouse.up()
    page.wait_for_selector("#map .cursor-move")
    assert page.locator("#map .annotation").count() > 4
    assert span(page) < 0.6 * whole
    page.click("#zoom-reset")
    assert span(page) == pytest.approx(whole)


def test_markup_stays_text_everywhere(visit, model):
    page = visit(model)
    look_up(page, "onerror")
    assert page.inner_text("#panel-name") == MARKUP
    page.click("text=Show on the map")
    assert MARKUP[:20] in page.locator("#map .annotation").first.text_content()
    page.mouse.move(*centre(page.locator("#map .trace:last-child .point").first))
    assert "</script><img" in page.locator("#map .hovertext").text_content()

    page.locator("#panel .row").first.click()
    page.click("text=Open in the tree")
    artist = model.clusters.artist[model.clusters.title == MARKUP].iloc[0]
    assert f"{artist} - {MARKUP}" in page.locator("#dendrogram .names text").all_text_contents()
    page.locator("#branches .inside summary").get_by_text(artist, exact=True).click()
    page.locator("#branches").get_by_text(MARKUP).wait_for()
    assert SHOW in page.locator("#mixes .ytick").all_text_contents()
    assert page.locator("body img, body b, body i").count() == 0


def test_phone_fits_and_shows_the_mix_and_the_quality(visit, model):
    page = visit(model, **PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.select_option("#mix-choice", index=2)
    years = page.locator("#mixes .card", has_text="Year by year")
    years.get_by_text("As a table").tap()
    plays = model.run.plays.query("played_at < '2021'")
    share = (model.clusters.cluster[plays["item"]] == 2).mean()
    years.locator("td").first.wait_for()
    assert years.locator("td").all_inner_texts()[:3] == ["2020", f"{len(plays)}", f"{share:.1%}"]
    quality = page.inner_text("#quality")
    for expected in ("2 of 1,200 rows", "station.csv", "broken.json", "BJORN OLAFSDOTTIR"):
        assert expected in quality


def test_says_when_it_holds_only_a_part(visit, model, monkeypatch):
    monkeypatch.setattr("miner.report.page.catalogue.MOST_ITEMS", 30)
    page = visit(model)
    assert page.inner_text("#map-note").startswith("30 of 48 titles")
    page.fill("#search", "a")
    assert "the 30 most played of 48 titles" in page.inner_text("#found")


def test_without_javascript_the_genres_are_listed(visit, model):
    text = visit(model, java_script_enabled=False).inner_text("body")
    assert all(name in text for name in model.genres.cluster_name)


def pages_only():
    names = ["Abba", "Blondie", "Chic", "Devo"]
    pairs = [(a, b) for i, a in enumerate(names) for b in names[i:]]
    counts = [100, 40, 2, 1, 90, 1, 3, 80, 30, 70]
    return pd.DataFrame(pairs, columns=["a", "b"]).assign(pages=counts, setting="music")


ODD_RUNS = {
    "one item": lambda: miner.mine(pd.DataFrame({"artist": ["Abba"], "title": ["Waterloo"]})),
    "page counts": lambda: miner.mine(pages_only(), measure="overlap"),
    "many clusters, no times": lambda: miner.mine(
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
    text = look_up(page, model.run.name(0)).inner_text() + page.inner_text("main")
    assert page.inner_text("#panel-name") == (item.title or item.artist)
    assert "NaN" not in text and "undefined" not in text
