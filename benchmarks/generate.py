"""Made-up inputs of any size, whose vocabulary grows as a real one does."""

import io
import tarfile
from pathlib import Path

import numpy as np
import pandas as pd

GENRES = 24
SHOW_PLAYS = 40
STATION_PLAYS = 1_500_000
SYLLABLES = [a + b + c for a in "bcdfghjklmnprstvwz" for b in "aeiou" for c in ["", *"lnrst"]]


def _names(numbers: np.ndarray, salt: int) -> np.ndarray:
    """Two words for each number, the same whenever it recurs."""
    distinct, codes = np.unique(numbers, return_inverse=True)
    mixed = (distinct.astype(np.uint64) + np.uint64(salt)) * np.uint64(0x9E3779B97F4A7C15)
    digits = [(mixed >> np.uint64(12 * n + 8)) % np.uint64(len(SYLLABLES)) for n in range(4)]
    a, b, c, d = (np.array(SYLLABLES, object)[digit] for digit in digits)
    return np.array([name.title() for name in a + b + " " + c + d], object)[codes]


def tracks(count: int, run: int, seed: int = 0) -> pd.DataFrame:
    """Each `run` tracks lean to one genre. Names follow Zipf's law, and 2% have a typo.

    1.5 million tracks have about as many artists and titles as 25 years of a real station.
    """
    generator = np.random.default_rng(seed)
    genre = np.repeat(generator.integers(GENRES, size=count // run + 1), run)[:count]
    genre = np.where(generator.random(count) < 0.3, generator.integers(GENRES, size=count), genre)
    rank = (30 * generator.pareto(0.52, count)).clip(max=1e9).astype(np.int64)
    artist = rank * GENRES + genre
    song = artist * 1000 + (4 * generator.pareto(1.3, count)).clip(max=999).astype(np.int64)
    artists = _names(artist, 1)
    typos = np.flatnonzero(generator.random(count) < 0.02)
    artists[typos] = [name[:3] + name[4:] for name in artists[typos]]
    albums = _names(song // 8, 3 << 50)
    return pd.DataFrame({"artist": artists, "title": _names(song, 1 << 50), "album": albums})


def write_log(folder: Path, plays: int) -> None:
    """A file for each year. Beyond what 25 years hold, programmes run side by side."""
    folder.mkdir(parents=True)
    table, number = tracks(plays, SHOW_PLAYS), np.arange(plays)
    channel, slot = np.divmod(number, STATION_PLAYS)
    minutes = slot // SHOW_PLAYS * 340 + slot % SHOW_PLAYS * 4
    times = np.datetime64("1995-01-01T00:00") + minutes.astype("timedelta64[m]")
    table["datetime"] = times.astype("datetime64[s]")
    table["program"] = _names(channel * 20 + slot // SHOW_PLAYS % 20, 5 << 50)
    for year, rows in table.groupby(table.datetime.dt.year):
        rows.sort_values("datetime", kind="stable").to_csv(folder / f"log-{year}.csv", index=False)


def write_discs(path: Path, discs: int, length: int = 12) -> None:
    """xmcd files in the layout of the freedb dump; every sixth is a compilation."""
    table = tracks(discs * length, length)
    artists, titles, albums = (table[name].to_numpy().reshape(discs, length) for name in table)
    with tarfile.open(path, "w:bz2") as archive:
        for disc in range(discs):
            various = disc % 6 == 0
            lines = artists[disc] + " / " + titles[disc] if various else titles[disc]
            owner = "Various" if various else artists[disc, 0]
            text = f"# xmcd\nDISCID={disc:08x}\nDTITLE={owner} / {albums[disc, 0]}\n"
            text += "".join(f"TTITLE{n}={line}\n" for n, line in enumerate(lines))
            member = tarfile.TarInfo(f"misc/{disc:08x}")
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))


def write_set(path: Path, size: int) -> None:
    """A whole music library taken as one list."""
    tracks(size, 1).drop(columns="album").assign(collection="all").to_csv(path, index=False)
