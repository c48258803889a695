"""Discogs' dump of masters as a reference: each artist has the styles of most of its records."""

import gzip
import re
import zlib
from array import array
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from io import BufferedIOBase
from pathlib import Path

import numpy as np
import pandas as pd
from lxml import etree

from miner.core.cache import cache_folder, digest
from miner.core.keys import name_keys
from miner.core.progress import bar
from miner.core.writing import replacing
from miner.reference.styles import BETWEEN, genre_of_style, read_styles
from parsers.errors import InputError

MOST_STYLES = 3
# A further style needs this share of the main one's records, and so does a namesake, to count.
NOTABLE_SHARE = 0.25
# With fewer records than this, a name of one word is as likely to mean somebody else.
FEWEST_RECORDS = 3
_ROOT = re.compile(rb"\s*(?:<\?xml[^>]*>\s*)?<(masters|releases|artists|labels)>")
_NOBODY = frozenset({"Various", "Unknown Artist", "No Artist"})
# Discogs puts these on records of any genre.
_VAGUE = frozenset({"Experimental", "Vocal", "Ballad", "Avantgarde", "Lo-Fi", "Leftfield"})
_DAMAGE = (OSError, EOFError, zlib.error)


def _open(path: Path) -> BufferedIOBase:
    return gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb")


def is_dump(path: Path) -> bool:
    root = None
    with suppress(*_DAMAGE), _open(path) as stream:
        root = _ROOT.match(stream.read(200))
    if root and root[1] != b"masters":
        raise InputError(f"{path}: is Discogs' dump of {root[1].decode()}; give that of masters")
    return root is not None


def _masters(path: Path) -> Iterator[tuple[list[str], tuple[str, ...], tuple[str, ...]]]:
    """Each record's artists, styles and genres."""
    with _open(path) as stream:
        records = etree.iterparse(stream, tag="master", resolve_entities=False)
        for _, master in bar(records, "Reading Discogs", unit=" records"):
            artists, styles, genres = (
                [each.text for each in master.iter(tag) if each.text]
                for tag in ("name", "style", "genre")
            )
            yield artists, tuple(styles), tuple(genres)
            master.clear()
            while master.getprevious() is not None:
                del master.getparent()[0]


def _votes(path: Path) -> tuple[list[str], pd.DataFrame]:
    """The artists' names; and artist, style and weight. A record has one vote for each artist."""
    number_of_style = {style: number for number, style in enumerate(genre_of_style())}

    @cache
    def numbered(styles: tuple[str, ...], genres: tuple[str, ...]) -> list[int]:
        telling = ";".join(style for style in styles if style not in _VAGUE)
        found = read_styles(telling) or read_styles(";".join(genres))
        return [number_of_style[style] for style in found]

    number_of_name: dict[str, int] = {}
    artist, style, weight = array("i"), array("i"), array("f")
    for names, styles, genres in _masters(path):
        found = numbered(styles, genres)
        for name in names if found else ():
            if name not in _NOBODY:
                artist.extend([number_of_name.setdefault(name, len(number_of_name))] * len(found))
                style.extend(found)
                weight.extend([1 / len(found)] * len(found))
    columns = {"artist": artist, "style": style, "weight": weight}
    votes = pd.DataFrame({name: np.asarray(column) for name, column in columns.items()})
    return list(number_of_name), votes.groupby(["artist", "style"], sort=False).sum().reset_index()


def _table(written: list[str], votes: pd.DataFrame) -> pd.DataFrame:
    records = votes.groupby("artist").weight.sum().round()
    votes = votes.sort_values("weight", ascending=False, kind="stable")
    votes = votes[votes.weight >= NOTABLE_SHARE * votes.groupby("artist").weight.transform("max")]
    votes = votes.groupby("artist").head(MOST_STYLES)
    styles = pd.Series(list(genre_of_style()), dtype="str").take(votes["style"]) + BETWEEN
    # The second band called Nirvana is "Nirvana (2)", and older dumps write "Beatles, The".
    names = pd.Series(written, dtype="str").str.replace(r" \(\d+\)$", "", regex=True)
    names = names.str.replace(r"^(.+), (The)$", r"\2 \1", regex=True)
    table = pd.DataFrame({"artist": names, "key": name_keys(names), "records": records})
    table["styles"] = styles.groupby(votes.artist.to_numpy()).sum().str.removesuffix(BETWEEN)
    of_namesakes = table.groupby("key").records.transform("sum") - table.records
    is_obscure = (table.records < FEWEST_RECORDS) & ~table.artist.str.contains(" ", regex=False)
    table["ambiguous"] = (of_namesakes >= NOTABLE_SHARE * table.records) | is_obscure
    table = table.sort_values("records", ascending=False, kind="stable").drop_duplicates("key")
    return table.assign(aliases="")[["artist", "styles", "aliases", "ambiguous"]]


def _cache_file(path: Path) -> Path:
    """Named after the dump as it is now, and after the styles into which it is read."""
    status = path.stat()
    styles = [
        Path(__file__).with_name(name).read_bytes() for name in ("styles.tsv", "synonyms.tsv")
    ]
    stamp = digest(path.resolve(), status.st_size, status.st_mtime_ns, styles)
    return cache_folder() / "discogs" / f"{stamp}.parquet"


def read_dump(path: Path) -> pd.DataFrame:
    """Artist, styles, aliases, ambiguous. The dump is streamed once, and the result kept."""
    kept = _cache_file(path)
    with suppress(OSError, ValueError):  # Not there yet, or damaged.
        return pd.read_parquet(kept)
    try:
        names, votes = _votes(path)
    except (*_DAMAGE, etree.XMLSyntaxError) as error:
        raise InputError(f"{path}: is damaged or cut short ({error}); download it again") from error
    if not names:
        raise InputError(f"{path}: holds no master with an artist and a genre")
    table = _table(names, votes).reset_index(drop=True)
    # A cache that cannot be written costs only time.
    with suppress(OSError, InputError), replacing(kept) as draft:
        table.to_parquet(draft, index=False)
    return table
