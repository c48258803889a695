"""A true history, exported at random. However it is cut, polled or respelt, it comes back."""

import json
import random
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pandas as pd
import pytest

import miner

SEEDS = range(24)
SONGS = [
    ("The Beatles", "Help!"),
    ("The Beatles", "Eleanor Rigby"),
    ("Beyoncé", "Halo"),
    ("Simon & Garfunkel", "America"),
    ("Queen", "Don't Stop Me Now"),
    ("Björk", "Jóga"),
    ("Miles Davis", "So What"),
    ("John Coltrane", "Naima"),
    ("Nina Simone", "Sinnerman"),
    ("Radiohead", "Creep"),
    ("Portishead", "Roads"),
    ("The Specials", "Ghost Town"),
    ("Kate Bush", "Cloudbusting"),
    ("Massive Attack", "Teardrop"),
    ("Daft Punk", "Around the World"),
    ("Fela Kuti", "Zombie"),
    ("Sly & the Family Stone", "Everyday People"),
    ("Joni Mitchell", "Coyote"),
]
SPELLINGS = [
    lambda artist, title: (artist, title),
    lambda artist, title: (artist.upper(), title.upper()),
    lambda artist, title: (artist.removeprefix("The ").replace("&", "and"), title.rstrip("!")),
    lambda artist, title: (artist.replace("é", "e").replace("ö", "o"), title.replace("'", "’")),
    lambda artist, title: (f"{artist} feat. Ray Charles", f"{title} (Remastered)"),
]
CLOCKS = {
    "local": lambda moment: moment.strftime("%Y-%m-%d %H:%M:%S"),
    "minutes": lambda moment: moment.strftime("%d.%m.%Y %H:%M"),
    "worded": lambda moment: moment.strftime("%b %d, %Y %I:%M:%S %p"),
    "offset": lambda moment: moment.isoformat(),
    "utc": lambda moment: moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
    "epoch": lambda moment: str(int(moment.timestamp())),
}
WRITERS = {
    "csv": lambda table, path: table.to_csv(path, index=False),
    "tsv": lambda table, path: table.to_csv(path, index=False, sep="\t"),
    "json": lambda table, path: path.write_text(json.dumps(table.to_dict("records"))),
    "parquet": lambda table, path: table.to_parquet(path),
}


def true_history(draw, loops):
    """Each play's start, end and song. A listener puts songs on repeat; a station does not."""
    zone = ZoneInfo(draw.choice(["America/New_York", "Europe/Paris", "Asia/Kolkata"]))
    now = datetime(2024, draw.choice([1, 7]), 20, draw.randrange(24), tzinfo=zone)
    lengths = [timedelta(seconds=draw.randrange(150, 420)) for _ in SONGS]
    plays = []
    while len(plays) < 60:
        recent = [song for _, _, song in plays[-4:]]
        song = draw.choice([each for each in range(len(SONGS)) if each not in recent])
        for _ in range(draw.choice([1] * 5 + [2, 5]) if loops else 1):
            plays.append((now, now := now + lengths[song], song))
        now += timedelta(minutes=draw.choice([0] * 12 + [3, 90]))
    return plays


def cut_up(draw, plays):
    """Parts that cover the history, each reaching well into the one before."""
    cuts = [0, *sorted(draw.sample(range(15, 50, 10), draw.randrange(1, 4))), len(plays)]
    new_songs = [0] + [n for n in range(1, len(plays)) if plays[n][2] != plays[n - 1][2]]

    def earlier(start):
        before = [n for n in new_songs if n <= start]
        return before[-min(len(before), draw.randrange(6, 12))]

    return [plays[earlier(start) : end] for start, end in pairwise(cuts)]


def polled(plays, pace):
    """What a now-playing page shows, and when it was looked at."""
    first, last = plays[0][0], plays[-1][1]
    looks = (first + pace * (n + 0.5) for n in range((last - first) // pace))
    return [(look, song) for look in looks for start, end, song in plays if start <= look < end]


def export(draw, plays, path, may_poll):
    rows = [(start, song) for start, _, song in plays]
    if may_poll and draw.random() < 0.4:
        rows = polled(plays, timedelta(seconds=draw.choice([60, 120])))
    clock, spell = CLOCKS[draw.choice(list(CLOCKS))], draw.choice(SPELLINGS)
    rows = [(clock(moment), *spell(*SONGS[song])) for moment, song in rows]
    rows = draw.choice([rows, rows[::-1], draw.sample(rows, len(rows))])
    header = draw.choice([["time", "artist", "title"], ["Played At", "Performer", "Song"]])
    path = path.with_suffix("." + (ending := draw.choice(list(WRITERS))))
    WRITERS[ending](pd.DataFrame(rows, columns=header), path)
    return path


def song_of(title):
    start = title.lower().replace("’", "'")[:4]
    return next(number for number, song in enumerate(SONGS) if song[1].lower().startswith(start))


@pytest.mark.parametrize("seed", SEEDS)
def test_any_export_gives_the_true_history(seed, tmp_path):
    draw = random.Random(seed)
    loops = draw.random() < 0.4
    plays = true_history(draw, loops)
    parts = cut_up(draw, plays)
    files = [export(draw, part, tmp_path / f"part {n}", not loops) for n, part in enumerate(parts)]
    draw.shuffle(files)
    options = draw.choice([{}, {}, {"station": "Wave"}, {"timezone": plays[0][0].tzinfo.key}])
    if draw.random() < 0.5:
        entries = miner.read(files, **options)
    else:
        for file in files:
            miner.add(file, tmp_path / "library", **options)
        entries = miner.read(tmp_path / "library")

    counted = entries[entries.note == ""]
    assert list(counted.title.map(song_of)) == [song for _, _, song in plays]
    assert entries.corpus.nunique() == 1
    for row, (start, _, _) in zip(counted.itertuples(), plays, strict=True):
        true_time = start.astimezone(UTC) if row.utc_offset == 0 else start
        late = row.played_at - true_time.replace(tzinfo=None)
        assert timedelta(minutes=-1) < late <= timedelta(minutes=2)
