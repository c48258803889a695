"""Which corpus each row belongs to, and what the corpus is called."""

import re
from itertools import chain, count, takewhile
from pathlib import PurePosixPath

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from miner.core.codes import Array, changes, combine, first_rows
from miner.core.strings import encode, filled, series
from miner.lists.entries import overlaid
from miner.lists.file_names import stations_in_names
from miner.lists.kinds import Kinds
from miner.lists.placement import Placement
from miner.lists.sameness import caseless

_ARCHIVE = r"(?i)^(.*?\.(?:zip|tar|tgz|tbz2?|txz)(?:\.(?:gz|bz2|xz))?)\W.*$"
_ENDINGS = re.compile(r"(\.[A-Za-z][A-Za-z0-9]{1,7}){1,2}( #\d+)?$")
_NUMBERING = re.compile(r"^[0-9a-f]{8}\b.*|^(\d+[-_. ]+)+|[-_. ]*\d{4}.*|[-_. ]+\d*$")
# Names that say what a file or folder is, and not whose.
_GENERIC = re.compile(
    r"(?i)((play|track|song|spin|list|log|line|row|disc|source|export|file|input|sheet|download"
    r"|document|data|history|library|music|desktop|untitled|tmp|temp|all|my)s?[-_. ]?)+"
)


def _stem(source: str) -> str:
    return _ENDINGS.sub("", PurePosixPath(source).name)


def _short(name: str) -> str:
    """A name without the dates, numbers and ids around it, if that leaves a word."""
    name = _NUMBERING.sub("", name)
    return name if re.search(r"[^\W\d_]{2}", name) else ""


def _common_start(first: list[str], last: list[str]) -> list[str]:
    pairs = takewhile(lambda pair: pair[0] == pair[1], zip(first, last, strict=False))
    return [part for part, _ in pairs]


def name_of(first: str, last: str, fallback: str) -> str:
    """What the alphabetically first and last sources have in common: a site, name or folder."""
    first, last = (re.sub(_ARCHIVE, r"\1", path.replace("\\", "/")) for path in (first, last))
    if site := re.match(r"https?://(?:www\.)?([^/:?]+)", first):
        return site[1]
    # Whole words only: "rock" and "roots" are not "ro".
    stem = "".join(
        _common_start(*(re.findall(r"[^\W\d_]+|\d+|.", _stem(path)) for path in (first, last)))
    )
    folders = _common_start(first.split("/")[:-1], last.split("/")[:-1])
    names = [*filter(None, map(_short, [stem, *reversed(folders)])), fallback]
    folder = _short(folders[-1]) if folders else ""
    if _GENERIC.fullmatch(_short(stem)) and folder and not _GENERIC.fullmatch(folder):
        return folder
    return names[0]


def _holders(sources: pd.Series, many_lists: Array) -> Array:
    """A code for the archive or table that holds each source's sets; 0 for a loose disc."""
    holder = sources.str.replace(_ARCHIVE, r"\1", regex=True)
    codes, paths = encode(holder.where((holder != sources) | many_lists, ""))
    stems = pd.Series([_short(_stem(path)) for path in paths.to_pylist()], dtype="str")
    return np.where(filled(stems), caseless(stems) + 1, 0)[codes]


def _with_named_files(station: pd.Series, rows: pd.DataFrame, is_log: Array) -> pd.Series:
    """Files of one layout that are plainly named for several stations are those stations'."""
    in_name = stations_in_names(rows["source"])
    named = is_log & filled(in_name) & ~filled(station)
    if not named.any():
        return station
    layout, name = encode(rows["shape"])[0], caseless(in_name)
    pairs = np.flatnonzero(named)[first_rows(pd.factorize(combine(layout, name)[named])[0])]
    several = np.bincount(layout[pairs], minlength=layout.max() + 1) > 1
    return overlaid(station, in_name, named & several[layout])


def _with_log(shape: Array, kinds: Kinds) -> Array:
    """Marks the rows that go with their layout's log.

    Dated lists without times are further shows of it. Undated ones are a collection beside it.
    """
    if kinds.in_log.all() or not kinds.in_log.any():
        return kinds.in_log
    others = ~kinds.in_log & ~kinds.is_set
    mostly_dated = 2 * np.bincount(shape, others & kinds.dated) > np.bincount(shape, others)
    return kinds.in_log | (others & mostly_dated[shape])


def _station_numbers(station: pd.Series) -> Array:
    """Equal for "KXYZ" and "kxyz.". Other signs may tell stations apart, as in "FM4+"."""
    codes, names = encode(station)
    return caseless(series(pc.utf8_rtrim(names, ".,; ")))[codes]


def find_corpora(
    rows: pd.DataFrame, station: pd.Series, kinds: Kinds
) -> tuple[Array, Array, pd.Series]:
    """Each row's corpus, whether each corpus is a station's, and each row's station."""
    station = _with_named_files(station, rows, kinds.in_log | kinds.dated)
    named, is_set = filled(station), kinds.is_set & ~kinds.in_log
    shape = encode(rows["shape"])[0]
    group = combine(shape, _with_log(shape, kinds)) + 1
    if is_set.any():
        source, paths = encode(rows.source)
        playlist = encode(rows.list_name)[0]
        many_lists = np.bincount(source, playlist != playlist[first_rows(source)][source]) > 0
        group = combine(group, _holders(series(paths), many_lists)[source] * is_set, is_set) + 1
    if named.any():
        group = np.where(named, -_station_numbers(station), group)
    corpus = pd.factorize(group)[0]
    return corpus.astype(np.int32), named[first_rows(corpus)], station


def name_corpora(rows: pd.DataFrame, station: pd.Series, placement: Placement) -> pd.Categorical:
    """Each row's corpus by name. One that has joined another takes that one's name."""
    source, paths = encode(rows.source)
    corpus, first = placement.corpus, first_rows(placement.corpus)
    pairs = np.flatnonzero(changes(source, corpus) & ~placement.named[corpus])
    files = series(paths).take(source[pairs]).groupby(corpus[pairs]).agg(["min", "max"])
    standing, number_of = np.unique(placement.counted_with, return_inverse=True)
    names = station.take(first[standing]).astype("str").str.strip().tolist()
    formats: dict[str, str] = {}
    taken = {name.lower() for name in names}
    for place in np.flatnonzero(~placement.named[standing]):
        number = standing[place]
        format_name = rows["format"].iloc[first[number]]
        base = name_of(files["min"][number], files["max"][number], format_name)
        # The format tells namesakes apart only if it differs.
        same = formats.setdefault(base.lower(), format_name) == format_name
        suffixes = chain([""], [] if same else [f"-{format_name}"], (f"-{n}" for n in count(2)))
        names[place] = next(base + end for end in suffixes if (base + end).lower() not in taken)
        taken.add(names[place].lower())
    return pd.Categorical.from_codes(number_of[corpus], names)
