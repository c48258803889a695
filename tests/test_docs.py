"""Every `sh` and `python` block of the manual runs, in page order, beside the sample corpus.

An `output` block shows what they print, with … where something is left out.
"""

import inspect
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from docs import make_reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# An example that names this site needs a server, which tests/sources/test_robot.py provides.
SERVED_ELSEWHERE = "https://radio.example"


def blocks(page, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)
    return "\n".join(block for block in found if SERVED_ELSEWHERE not in block)


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.M | re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page", [p for p in PAGES if blocks(p, "sh") or blocks(p, "python")], ids=lambda page: page.name
)
def test_the_examples_run(page, tmp_path):
    for folder in ("corpora", "docs/examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    printed = ""
    for command in (
        ["bash", "-eo", "pipefail", "-c", blocks(page, "sh")],
        [sys.executable, "-c", blocks(page, "python")],
    ):
        done = subprocess.run(
            command, cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True
        )
        assert done.returncode == 0, done.stderr.decode()[-2000:]
        printed += (done.stdout + done.stderr).decode()
    shown = re.split("[\n…]", blocks(page, "output"))
    assert [part for part in shown if part not in printed] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_paths_lead_somewhere(page):
    text = prose(page)
    links = [page.parent / link for link in re.findall(r"\]\((?!https?:)([^)#]+)", text)]
    paths = [ROOT / path for path in re.findall(r"`((?:miner|parsers|benchmarks)/[\w/.]+)`", text)]
    assert [str(path) for path in links + paths if not path.exists()] == []
    for name, anchor in re.findall(r"\]\(([\w./-]*)#([^)]+)", text):
        assert anchor in anchors(page.parent / name if name else page)


def test_the_python_reference_is_that_of_the_docstrings():
    assert make_reference.PAGE.read_text("utf-8") == make_reference.page()


@pytest.mark.parametrize(("name", "thing"), list(make_reference.public_things()))
def test_public_functions_describe_every_parameter(name, thing):
    doc = inspect.getdoc(thing) or ""
    parameters = inspect.signature(thing).parameters if inspect.isfunction(thing) else {}
    assert doc
    assert [each for each in parameters if each != "self" and f"{each}:" not in doc] == []
