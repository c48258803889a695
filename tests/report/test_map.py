"""The map by mouse, keyboard and finger, in Chromium."""

import pytest

from tests.report.browsing import PHONE, shows

DOTS_IN_SIGHT = """() => {
  const map = document.getElementById("map").getBoundingClientRect();
  const boxes = [...document.querySelectorAll(".dot")].map((dot) => dot.getBoundingClientRect());
  return boxes.some(({ x, y }) => x > map.x && x < map.right && y > map.y && y < map.bottom);
}"""
# A browser moves a tap to a label that is near enough.
DOT_FURTHEST_FROM_LABELS = """() => {
  const boxes = (css) => [...document.querySelectorAll(css)].map((e) => e.getBoundingClientRect());
  const gap = (a, b) => Math.max(b.left - a.x, a.x - b.right, b.top - a.y, a.y - b.bottom);
  const room = boxes(".dot").map((dot) => Math.min(...boxes(".label").map((l) => gap(dot, l))));
  return room.indexOf(Math.max(...room));
}"""


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def size(page):
    return page.locator(".island").first.bounding_box()["width"]


def touch(page, *fingers, steps=6):
    """Move each finger from its first point to its second."""
    screen = page.context.new_cdp_session(page)
    for step in range(steps + 1):
        points = [
            {"x": x + (to_x - x) * step / steps, "y": y + (to_y - y) * step / steps, "id": finger}
            for finger, ((x, y), (to_x, to_y)) in enumerate(fingers)
        ]
        kind = "touchMove" if step else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_mouse(visit, model):
    page = visit(model)
    label = page.locator(".label[data-cluster='2']")
    page.mouse.click(*centre(label))
    assert (
        "Cluster" in shows(page, model.genres.cluster_name[1]).locator(".note").first.inner_text()
    )
    assert page.locator(".dot:not(.dim)").count() == model.genres["items"][1]

    last = model.clusters.title.iloc[-1]
    page.mouse.move(*centre(page.locator(".dot").last))
    assert last in page.inner_text("#tip")
    page.mouse.click(*centre(page.locator(".dot").last))
    shows(page, last)

    whole, address = size(page), page.url
    page.mouse.wheel(0, -240)
    page.wait_for_selector("#map.zoomed")
    assert size(page) > 1.2 * whole
    page.click("#zoom-reset")
    assert size(page) == pytest.approx(whole)
    page.mouse.dblclick(*centre(page.locator(".dot").first))
    assert size(page) > 1.2 * whole

    x, y = centre(page.locator("#map"))
    for _ in range(6):
        page.mouse.move(x + 150, y + 150)
        page.mouse.down()
        page.mouse.move(x - 150, y - 150, steps=2)
        page.mouse.up()
        assert page.evaluate(DOTS_IN_SIGHT)
    assert page.url == address


def test_keyboard(visit, model):
    page = visit(model)
    stops = []
    while "map" not in stops:
        page.keyboard.press("Tab")
        stops.append(page.evaluate("document.activeElement.id"))
    assert len(stops) <= 12
    for key in ["+"] * 4 + ["ArrowRight"] * 12 + ["ArrowUp"] * 12 + ["PageDown"]:
        page.keyboard.press(key)
        assert page.evaluate(DOTS_IN_SIGHT)
    page.keyboard.press("0")
    start, _ = centre(page.locator(".cursor"))
    page.keyboard.press("ArrowLeft" if start > centre(page.locator("#map"))[0] else "ArrowRight")
    assert centre(page.locator(".cursor"))[0] != start
    title = page.inner_text("#tip strong").split(" – ")[1]
    page.keyboard.press("Enter")
    shows(page, title)
    page.keyboard.press("Escape")
    page.locator("#panel").wait_for(state="hidden")
    assert page.evaluate("document.activeElement.id") == "map"


def test_a_swipe_scrolls_a_pinch_zooms_and_a_tap_opens(visit, model):
    page = visit(model, "#in=map", **PHONE)
    for dot in page.locator(".dot").all()[:4]:
        page.locator("#atlas").evaluate("atlas => atlas.scrollIntoView()")
        (x, y), before = centre(dot), page.evaluate("scrollY")
        touch(page, ((x, y), (x, y - 120)))
        page.wait_for_function("before => scrollY > before", arg=before)
        # A tap waits for a second one, and a swipe glides on.
        page.wait_for_timeout(600)
        assert page.url.endswith("#in=map") and page.locator("#tip").is_hidden()

    page.locator("#atlas").evaluate("atlas => atlas.scrollIntoView()")
    whole, (x, y) = size(page), centre(page.locator("#map"))
    touch(page, ((x - 30, y), (x - 60, y)), ((x + 30, y), (x + 60, y)))
    assert size(page) > 1.3 * whole
    page.tap("#zoom-reset")
    page.wait_for_selector("#map:not(.zoomed)")
    place = page.evaluate(DOT_FURTHEST_FROM_LABELS)
    page.touchscreen.tap(*centre(page.locator(".dot").nth(place)))
    shows(page, model.clusters.title.iloc[place])
    assert page.locator("#tip").is_hidden()
