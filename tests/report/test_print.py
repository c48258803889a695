"""The handout, read back from Chromium's PDF."""

import shutil
import subprocess
from xml.etree import ElementTree

import pytest

# The page's margin is 14 mm; this is a little less, in points.
MARGIN = 38


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not on PATH")
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_handout_is_short_and_whole(visit, sample, tmp_path, paper):
    page = visit(sample, "#cluster=1&in=map")
    page.pdf(path=tmp_path / "handout.pdf", format=paper)
    command = ["pdftotext", "-bbox", tmp_path / "handout.pdf", "-"]
    boxes = ElementTree.fromstring(subprocess.run(command, capture_output=True, check=True).stdout)
    sheets = boxes.findall(".//{*}page")
    texts = [" ".join(word.text for word in sheet) for sheet in sheets]
    assert len(sheets) <= 3
    for sheet in sheets:
        assert max(float(word.get("xMax")) for word in sheet) < float(sheet.get("width")) - MARGIN

    genres = set(sample.clusters.genre) - {""}
    assert all(genre in texts[0] for genre in genres)
    # The map is whole again, though it was zoomed on the screen.
    assert all(f"{c.cluster} {c.cluster_name}" in texts[0] for c in sample.genres.itertuples())
    for chart in ("By hour", "By year", "By programme"):
        (text,) = (text for text in texts if chart in text)
        assert all(genre in text.partition(chart)[2] for genre in genres)
    assert "plays counted" in texts[-1]
    assert "page holds" not in " ".join(texts)
