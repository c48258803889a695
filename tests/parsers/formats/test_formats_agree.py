"""The same awkward rows give the same plays in every format that can hold them."""

import html
import json
import random

import pandas as pd
import pytest

import miner

SONGS = [
    ("Earth, Wind & Fire", "September"),
    ("The Smashing Pumpkins", "1979"),
    ("AC/DC", "T.N.T."),
    ("311", "Down"),
    ("!!!", "Me and Giuliani"),
    ("Björk", "Jóga"),
    ("Yazoo", 'Situation (12" Mix)'),
    ("'Til Tuesday", "Voices Carry"),
    ("Кино", "Группа крови"),
    ("宇多田ヒカル", "花束を君に"),
    ("Jay-Z", "99 Problems"),
    ("The Band", "Time to Kill"),
    ("Blur", "Song 2"),
    ("Fall Out Boy", "Fame < Infamy"),
    ("Ben E. King", "Stand by Me"),
    ("The Who", "5:15"),
]
CLOCKS = {
    "afternoon": ["14:02", "14:06", "14:11", "14:15", "14:20", "14:24"],
    "small hours": ["00:10", "00:55", "01:40", "02:20", "03:05", "03:50"],
    "lengths": ["03:45", "04:02", "02:58", "05:10", "03:20", "04:31"],
}


def page(table):
    rows = (f"<tr><td>{'</td><td>'.join(map(html.escape, row))}</td></tr>" for row in table.values)
    header = f"<tr><th>{'</th><th>'.join(table)}</th></tr>"
    return f"<!DOCTYPE html><html><body><table>{header}{''.join(rows)}</table></body></html>"


TEXTS = {
    "a.csv": lambda table: table.to_csv(index=False),
    "a.json": lambda table: json.dumps(table.to_dict("records")),
    "a.html": page,
    "a.txt": lambda table: "".join("{} {} - {}\n".format(*row) for row in table.values),
}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("clocks", CLOCKS)
def test_every_format_gives_the_same_plays(tmp_path, clocks, seed):
    songs = random.Random(f"{clocks} {seed}").sample(SONGS, 6)
    table = pd.DataFrame(songs, columns=["Artist", "Title"])
    table.insert(0, "Time", CLOCKS[clocks])
    table.to_excel(tmp_path / "a.xlsx", index=False)
    for name, write in TEXTS.items():
        (tmp_path / name).write_text(write(table), "utf-8")
    times = [""] * 6 if clocks == "lengths" else CLOCKS[clocks]
    expected = [(time, *song, "") for time, song in zip(times, songs, strict=True)]
    for path in sorted(tmp_path.iterdir()):
        plays = miner.read(path)
        clock = plays.played_at.dt.strftime("%H:%M").fillna("")
        found = list(zip(clock, plays.artist, plays.title, plays.note, strict=True))
        assert (path.name, found) == (path.name, expected)
