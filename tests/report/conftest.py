import shutil

import pytest

import miner
from miner.report.page import render
from tests.report.station import SAMPLE, log

QUIET = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking"
    " --disable-component-update --disable-sync"
)


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("private-folder")
    log().to_csv(folder / "station.csv", index=False)
    (folder / "broken.json").write_text('{"tracks": [')
    with pytest.warns(match="broken.json"):
        return miner.mine(folder, clusters=4)


@pytest.fixture(scope="session")
def sample():
    return miner.mine(SAMPLE)


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium")
    if chromium is None:
        pytest.skip("chromium is not on PATH")
    api = pytest.importorskip("playwright.sync_api")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET.split())


@pytest.fixture
def visit(browser, tmp_path):
    """Open a new copy of a model's report. Any console error, dialog or request fails the test."""
    pages, faults = [], []

    def open_report(model, link="", **options):
        path = tmp_path / f"report-{len(pages)}.html"
        path.write_text(render(model.run), encoding="utf-8")
        page = browser.new_page(**options)
        pages.append(page)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda sent: sent.url != path.as_uri() and faults.append(sent.url))
        page.set_default_timeout(30_000)
        page.goto(path.as_uri() + link)
        if options.get("java_script_enabled", True):
            page.wait_for_selector("body[data-drawn]")
        return page

    yield open_report
    for page in pages:
        page.close()
    assert not faults
