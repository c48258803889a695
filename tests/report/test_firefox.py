"""Links, history and the keyboard in Firefox, which Playwright cannot drive as it is released."""

import shutil

import pytest

from miner.report.page import render
from tests.report.station import ACCENTED

# Keeps Firefox from calling home while it is tested.
OFFLINE = {"network.dns.disabled": True}


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox") or shutil.which("firefox-esr")
    if program is None:
        pytest.skip("firefox is not on PATH")
    marionette = pytest.importorskip("marionette_driver.marionette")
    driver = marionette.Marionette(
        bin=program,
        app="fxdesktop",
        port=0,
        headless=True,
        prefs=OFFLINE,
        gecko_log=str(tmp_path / "firefox.log"),
    )
    driver.start_session()
    driver.timeout.implicit = 60
    yield driver
    driver.cleanup()


def test_links_history_and_keys(firefox, model, tmp_path):
    from marionette_driver.keys import Keys

    def find(selector):
        return firefox.find_element("css selector", selector)

    def shows(name):
        firefox.find_element("xpath", f"//aside[not(@hidden)]/h2[.='{name}']")

    path = tmp_path / "report.html"
    path.write_text(render(model.run), encoding="utf-8")
    firefox.set_window_rect(width=1280, height=900)
    firefox.navigate(f"{path.as_uri()}#genre=Jazz")
    shows("Jazz")
    assert find("h1").text == "4 genres in 1,198 plays of 48 titles"
    find("#search").send_keys("olafsdottir", Keys.ENTER)
    shows(ACCENTED)
    firefox.go_back()
    shows("Jazz")

    find("#map").send_keys(Keys.PAGE_DOWN, "+", Keys.ENTER)
    title = model.clusters.title[model.clusters.cluster == 1].iloc[0]
    shows(title)
    find("#map.zoomed .ring.chosen")
    firefox.find_element("link text", "Open in the tree").click()
    assert find(".dendrogram [font-weight=bold]").text.endswith(title)
