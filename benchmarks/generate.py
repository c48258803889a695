"""Made-up inputs of any size, whose vocabulary grows as a real one does."""

import io
import tarfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
from mutagen.easyid3 import EasyID3

GENRES = 24
SHOW_PLAYS = 40
STATION_PLAYS = 1_500_000
DISCS_AT_ONCE = 50_000
SILENT_FRAME = b"\xff\xfb\x90\x00".ljust(417, b"\0")
SYLLABLES = [a + b + c for a in "bcdfghjklmnprstvwz" for b in "aeiou" for c in ["", *"lnrst"]]


def _names(numbers: np.ndarray, salt: int) -> pa.Array:
    """Two words for each number, the same whenever it recurs."""
    mixed = (numbers.astype(np.uint64) + np.uint64(salt)) * np.uint64(0x9E3779B97F4A7C15)
    digits = [(mixed >> np.uint64(12 * n + 8)) % np.uint64(len(SYLLABLES)) for n in range(4)]
    opening, closing = pc.ascii_capitalize(SYLLABLES), pa.array(SYLLABLES)
    a, b, c, d = map(pc.take, (opening, closing) * 2, digits)
    return pc.binary_join_element_wise(a, b, " ", c, d, "")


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
    typos = generator.random(count) < 0.02
    artists = pc.if_else(typos, pc.binary_replace_slice(artists, 3, 4, ""), artists)
    titles, albums = _names(song, 1 << 50), _names(song // 8, 3 << 50)
    return pa.table({"artist": artists, "title": titles, "album": albums}).to_pandas()


def write_log(folder: Path, plays: int) -> None:
    """A file for each year. Beyond what 25 years hold, programmes run side by side."""
    folder.mkdir(parents=True)
    slots = np.arange(min(plays, STATION_PLAYS))
    starts = np.datetime64("1995-01-01T00:00") + slots // SHOW_PLAYS * np.timedelta64(340, "m")
    years = starts.astype("datetime64[Y]")
    plain = pyarrow.csv.WriteOptions(quoting_style="none", quoting_header="none")
    for seed, year in enumerate(np.unique(years)):
        number = np.add.outer(np.arange(0, plays, STATION_PLAYS), slots[years == year]).ravel()
        channel, slot = np.divmod(number[number < plays], STATION_PLAYS)
        times = starts[slot] + slot % SHOW_PLAYS * np.timedelta64(4, "m")
        table = pa.table(tracks(len(slot), SHOW_PLAYS, seed))
        table = table.append_column("datetime", [times.astype("datetime64[s]")])
        programmes = _names(channel * 20 + slot // SHOW_PLAYS % 20, 5 << 50)
        table = table.append_column("program", programmes).sort_by("datetime")
        pyarrow.csv.write_csv(table, folder / f"log-{year}.csv", plain)


def _disc_texts(discs: int, length: int) -> Iterator[str]:
    for seed, first in enumerate(range(0, discs, DISCS_AT_ONCE)):
        table = tracks(min(discs - first, DISCS_AT_ONCE) * length, length, seed)
        columns = (table[name].to_numpy().reshape(-1, length) for name in table)
        for disc, (artists, titles, albums) in enumerate(zip(*columns, strict=True), first):
            various = disc % 6 == 0
            lines = artists + " / " + titles if various else titles
            owner = "Various" if various else artists[0]
            text = f"# xmcd\nDISCID={disc:08x}\nDTITLE={owner} / {albums[0]}\n"
            yield text + "".join(f"TTITLE{n}={line}\n" for n, line in enumerate(lines))


def write_discs(path: Path, discs: int, length: int = 12) -> None:
    """xmcd files in the layout of the freedb dump; every sixth is a compilation."""
    with tarfile.open(path, "w:bz2") as archive:
        for disc, text in enumerate(_disc_texts(discs, length)):
            member = tarfile.TarInfo(f"misc/{disc:08x}")
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
            archive.members.clear()  # type: ignore[attr-defined]  # or millions pile up


def write_set(path: Path, size: int) -> None:
    """A whole music library taken as one list."""
    tracks(size, 1).drop(columns="album").assign(collection="all").to_csv(path, index=False)


def write_audio(folder: Path, files: int) -> None:
    """Silent MP3 files with tags, a hundred to a folder."""
    for number, tags in enumerate(tracks(files, 10).to_dict("records")):
        path = folder / str(number // 100) / f"{number}.mp3"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(SILENT_FRAME * 40)
        audio = EasyID3()
        audio.update(tags)
        audio.save(path)
