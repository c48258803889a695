"""A made-up station whose names are awkward for a web page, and where the sample is."""

from pathlib import Path

import numpy as np
import pandas as pd

from tests import planted

SAMPLE = Path(__file__).parents[2] / "corpora"
MARKUP = "</script><img src=x onerror=alert(1)> <u>$data</u> & co"
ACCENTED = "Bjørn Ólafsdóttir"
SHOW = "<i>Late</i> Show"


def log():
    songs = planted.catalogue(artists=6, titles=2)
    songs.loc[[0, 1], "artist"] = ACCENTED
    songs.loc[20, "title"] = MARKUP
    plays = planted.plays(songs, lists=120)
    show, track = plays.pop("playlist").astype(int), np.arange(len(plays)) % 10
    start = pd.Timestamp("2020-01-01") + pd.to_timedelta(show * 9 * 24 + show % 12, unit="h")
    plays["played_at"] = start + pd.to_timedelta(4 * track, unit="min")
    plays["programme"] = np.where(show % 3, "Breakfast", SHOW)
    # Every sixth artist has no tag, and gets its genre from the company that it keeps.
    tagged = songs.drop_duplicates("artist").set_index("artist").truth
    plays["genre"] = plays.artist.map(tagged.mask(np.arange(len(tagged)) % 6 == 5, ""))
    plays.loc[plays.index[plays.artist == ACCENTED][:3], "artist"] = "BJORN OLAFSDOTTIR"
    plays.loc[[5, 15], ["artist", "title"]] = "[BREAK]", ""
    return plays
