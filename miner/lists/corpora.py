"""Which corpus each row belongs to, and what the corpus is called."""

import re
from os.path import commonprefix
from pathlib import PurePosixPath
from urllib.parse import urlsplit

import numpy as np
import pandas as pd

from miner.lists.codes import Array, caseless, combine, distinct, filled, first_rows

_ARCHIVE = r"(?i)^(.*?\.(?:zip|tar|tgz|tbz2?|txz)(?:\.(?:gz|bz2|xz))?)\W.*$"
_ENDINGS = re.compile(r"(\.[A-Za-z][A-Za-z0-9]{1,7}){1,2}$")
_NUMBERING = re.compile(r"([-_. ]+\d*)+$|^(\d+[-_. ]+)+")


def _stem(source: str) -> str:
    return _ENDINGS.sub("", PurePosixPath(source).name)


def _short(name: str) -> str:
    """A name without the dates and numbers around it, if that leaves a word."""
    name = _NUMBERING.sub("", name)
    return (
        name if re.search(r"[^\W\d_]{2}", name) and not re.fullmatch(r"[0-9a-f]{8}", name) else ""
    )


def name_of(first: str, last: str, fallback: str) -> str:
    """What the alphabetically first and last sources have in common: a site, name or folder."""
    first, last = (re.sub(_ARCHIVE, r"\1", path.replace("\\", "/")) for path in (first, last))
    if first.startswith(("http://", "https://")):
        return (urlsplit(first).hostname or fallback).removeprefix("www.")
    stems = [_stem(first), _stem(last)]
    if first == last:
        stem = stems[0]
    else:  # whole words only: "rock" and "roots" are not "ro"
        words = commonprefix([re.findall(r"[^\W\d_]+|.", stem) for stem in stems])
        stem = "".join(words).rstrip("0123456789")
    folders = commonprefix([first, last]).split("/")[:-1]
    return next(filter(None, map(_short, [stem, *reversed(folders)])), fallback)


def _holders(sources: pd.Series, many_lists: Array) -> Array:
    """A code for the archive or table that holds each source's sets; 0 for a loose disc."""
    holder = sources.str.replace(_ARCHIVE, r"\1", regex=True)
    codes, paths = distinct(holder.where((holder != sources) | many_lists, ""))
    stems = pd.Series([_short(_stem(path)) for path in paths], dtype="str")
    return np.where(filled(stems), caseless(stems) + 1, 0)[codes]


def find_corpora(
    rows: pd.DataFrame, station: pd.Series, is_set: Array, in_log: Array
) -> tuple[Array, list[str], Array]:
    """Each row's corpus, then each corpus's name and whether that is a station's."""
    named = filled(station)
    source, sources = distinct(rows.source)
    group = combine(distinct(rows["shape"])[0], in_log) + 1
    if is_set.any():
        playlist = distinct(rows.list_name)[0]
        many_lists = np.bincount(source, playlist != playlist[first_rows(source)][source]) > 0
        group = combine(group, _holders(sources, many_lists)[source] * is_set, is_set) + 1
    corpus = pd.factorize(np.where(named, -caseless(station), group))[0]

    first = first_rows(corpus)
    pairs = first_rows(combine(source, corpus))
    files = sources.take(source[pairs]).groupby(corpus[pairs]).agg(["min", "max"])
    names = station.take(first).astype("str").str.strip().tolist()
    taken = {name.lower() for name in names}
    for number in np.flatnonzero(~named[first]):
        name = base = name_of(*files.loc[number], fallback=rows["format"].iloc[first[number]])
        count = 1
        while name.lower() in taken:
            name = f"{base}-{(count := count + 1)}"
        taken.add(name.lower())
        names[number] = name
    return corpus, names, named[first]
