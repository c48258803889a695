import json

import numpy as np
import pytest

from parsers.collect import parse_documents
from parsers.contract import Document, Options

UNKNOWN = "not known to be music"
# Product, title and channel; then artist, title, text and note.
VIDEOS = [
    (("YouTube Music", "So What", "Miles Davis - Topic"), ("Miles Davis", "So What", "", "")),
    (("YouTube", "Help - Live", "The Beatles – Thema"), ("The Beatles", "Help - Live", "", "")),
    (("YouTube Music", "Rock & Roll", "Led Zeppelin"), ("Led Zeppelin", "Rock & Roll", "", "")),
    (("YouTube", "Blur - Song 2", "A Label"), ("", "", "Blur - Song 2", "")),
    (("YouTube", "Zed - Go (Official Video)", "Z"), ("", "", "Zed - Go (Official Video)", "")),
    (("YouTube", "Sourdough - Part 2", "Baking"), ("", "", "Sourdough - Part 2", UNKNOWN)),
    (("YouTube", "Cats", "Pets"), ("", "", "Cats", UNKNOWN)),
]


def read(name, text):
    options = Options(known_artists=lambda names: np.array([name == "Blur" for name in names]))
    rows = parse_documents([Document(name, text.encode())], options).rows
    assert rows.played_at.dt.strftime("%F %H:%M").tolist() == [
        f"2024-03-25 14:0{n}" for n in range(len(VIDEOS))
    ]
    return list(rows[["artist", "title", "text", "note"]].itertuples(index=False, name=None))


@pytest.mark.parametrize("sentence", ["Watched {}", "Vous avez regardé {}", "{} angesehen"])
def test_json_in_any_language(sentence):
    entries = [
        {"header": product, "title": sentence.format(title), "subtitles": [{"name": channel}]}
        | {"time": f"2024-03-25T14:0{n}:00.000Z"}
        for n, ((product, title, channel), _) in enumerate(VIDEOS)
    ]
    text = json.dumps([dict(reversed(entry.items())) for entry in entries])
    assert read("watch-history.json", text) == [row for _, row in VIDEOS]


def test_the_page():
    entries = (
        '<div class="outer-cell mdl-cell"><div class="header-cell">'
        f'<p class="mdl-typography--title">{product}<br></p></div><div class="content-cell">'
        f'Watched\xa0<a href="https://video.example/watch?v={n}">{title.replace("&", "&amp;")}</a>'
        f'<br><a href="https://video.example/channel/{n}">{channel}</a>'
        f"<br>Mar 25, 2024, 2:0{n}:00\u202fPM CET<br></div></div>"
        for n, ((product, title, channel), _) in enumerate(VIDEOS)
    )
    assert read("watch-history.html", f"<html>{''.join(entries)}") == [row for _, row in VIDEOS]
