"""Made-up plays whose genres are known."""

import numpy as np
import pandas as pd

GENRES = ("Jazz", "Reggae", "Metal", "Country")


def word(generator):
    """A name too unlike any other to be merged with it."""
    return "".join(
        generator.choice(list("bcdfghklmnprstvz")) + generator.choice(list("aeiou"))
        for _ in range(5)
    ).title()


def catalogue(artists=15, titles=3, seed=0):
    generator = np.random.default_rng(seed)
    names = [(genre, word(generator)) for genre in GENRES for _ in range(artists)]
    rows = [(genre, name, word(generator)) for genre, name in names for _ in range(titles)]
    return pd.DataFrame(rows, columns=["truth", "artist", "title"])


def plays(songs, lists=300, length=10, stray=0.1, seed=0):
    """Each playlist keeps to one genre, but for a share of strays."""
    generator = np.random.default_rng(seed)
    chosen = []
    for _ in range(lists):
        inside = songs.truth == generator.choice(songs.truth.unique())
        odds = np.where(inside, (1 - stray) / inside.sum(), stray / max((~inside).sum(), 1))
        chosen.extend(generator.choice(len(songs), length, replace=False, p=odds / odds.sum()))
    table = songs.iloc[chosen].reset_index(drop=True)
    return table.assign(playlist=np.repeat(np.arange(lists), length).astype(str))[
        ["playlist", "artist", "title"]
    ]


def truth(table, songs):
    return table.artist.map(songs.groupby("artist").truth.first())
