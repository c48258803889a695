"""Ten years of three made-up stations, with all that hides genres in a real log."""

import numpy as np
import pandas as pd

from tests.planted import word

GENRES, ARTISTS, TITLES = 12, 900, 2
STATIONS, HOSTS, MONTHS = 3, 8, 120
SHOWS, SHOW_LENGTH = 1500, 12


def _catalogue(generator):
    """Most artists are rare. A label and a title's word often go with the genre."""

    def of_genre(genres, each, faithful):
        names = np.array([word(generator) for _ in range(GENRES * each)]).reshape(GENRES, each)
        stray = generator.random(len(genres)) > faithful
        rows = np.where(stray, generator.integers(GENRES, size=len(genres)), genres)
        return names[rows, generator.integers(each, size=len(genres))]

    genre = np.arange(ARTISTS) % GENRES
    artists = pd.DataFrame(
        {
            "artist": [word(generator) for _ in genre],
            "genre": genre,
            "label": of_genre(genre, 6, 0.5),
            "fame": 1 / (np.arange(ARTISTS) + 30),
            "peak": generator.integers(MONTHS, size=ARTISTS),
            "host": generator.integers(HOSTS, size=ARTISTS),
        }
    )
    songs = artists.loc[artists.index.repeat(TITLES)].reset_index(drop=True)
    crosses_over = generator.random(len(songs)) < 0.1
    songs.loc[crosses_over, "genre"] = generator.integers(GENRES, size=crosses_over.sum())
    telling = [of_genre(songs.genre.to_numpy(), 8, 0.4) for _ in range(2)]
    return songs.assign(title=[f"{word(generator)} {a} {b}" for a, b in zip(*telling, strict=True)])


def generate(seed=0):
    """The log, and the songs with their `genre`."""
    generator = np.random.default_rng(seed)
    songs = _catalogue(generator)
    genre, fame, peak, home = (songs[c].to_numpy() for c in ("genre", "fame", "peak", "host"))
    shows = []
    for show in range(SHOWS):
        day = show * MONTHS * 30 // SHOWS
        station, host, hour = (generator.integers(n) for n in (STATIONS, HOSTS, 4))
        away = abs(peak - day / 30)
        odds = (
            fame
            * np.exp(-away / 30)
            * (1 + 12 * (peak // 3 == day // 91))
            * (1 + 8 * (home == host))
        )
        # Each station gives each part of the day to one genre, and strays from it.
        theme = station * 4 + hour if generator.random() < 0.3 else generator.integers(GENRES)
        odds *= 1 + 9 * (genre == theme)
        chosen = generator.choice(len(songs), SHOW_LENGTH, replace=False, p=odds / odds.sum())
        start = np.datetime64("2010-01-01T00:00") + 60 * (24 * day + 6 * hour)
        shows += [
            (song, f"Station {station}", f"Show {host}", f"{start + 4 * place}:00")
            for place, song in enumerate(chosen)
        ]
    log = pd.DataFrame(shows, columns=["song", "station", "programme", "played_at"])
    log = log.join(songs[["artist", "title", "label"]], "song").drop(columns="song")
    return log, songs[["artist", "title", "genre"]]
