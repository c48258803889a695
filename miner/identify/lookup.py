"""Find the items that a user names, however they spell them."""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd

from miner.core.keys import name_key, name_keys
from parsers.errors import InputError

SEPARATOR = " - "
TYPO_SCORE = 88
TYPO_LEAD = 5
_DASH = " [–—] "
# A title may begin with a bracket, which is then all that tells it from others.
_BRACKETS = r"(\S)\s*[(\[].*"


def display(items: pd.DataFrame) -> pd.Series:
    """`Artist` or `Artist - Title`."""
    return items.artist.where(items.title == "", items.artist + SEPARATOR + items.title)


def split_names(names: pd.Series) -> pd.DataFrame:
    """The reverse of `display`. Where few names hold the separator, it is part of a name."""
    names = names.astype("str").reset_index(drop=True).str.replace(_DASH, SEPARATOR, regex=True)
    if not names.str.contains(SEPARATOR, regex=False).mean() > 0.5:
        return pd.DataFrame({"artist": names, "title": ""})
    parts = names.str.partition(SEPARATOR)
    return pd.DataFrame({"artist": parts[0], "title": parts[2]})


def _match(names: pd.DataFrame, known: pd.DataFrame) -> np.ndarray:
    """Rows of `known`, by ever looser keys. Among namesakes the earliest row wins."""
    found = np.full(len(names), -1)
    wanted, held = name_keys(names.artist), name_keys(known.artist)
    rows = np.flatnonzero(held.isin(wanted))
    known, held = known.iloc[rows], held.iloc[rows]
    keys: list[Callable[[pd.DataFrame, pd.Series], pd.Series]] = [
        lambda table, _: display(table),
        lambda table, artist: artist + "\t" + name_keys(table.title),
        lambda table, artist: (
            artist + "\t" + name_keys(table.title.str.replace(_BRACKETS, r"\1", regex=True))
        ),
    ]
    for key in keys:
        if (found < 0).any() and len(rows):
            index = pd.Series(rows, key(known, held))
            matched = index[~index.index.duplicated()].reindex(key(names, wanted), fill_value=-1)
            found = np.where(found < 0, matched, found)
    return found


def locate(
    names: pd.DataFrame, items: pd.DataFrame, spellings: Callable[[], pd.DataFrame] | None = None
) -> np.ndarray:
    """The row of `items` for each row of `names`, or -1.

    `spellings` gives other ways to write the items (artist, title, item); it is called only
    when some name is not an item's own.
    """
    if names.empty:
        return np.zeros(0, int)
    titled = "title" in names and (items.title != "").any()
    names = names if titled else names.assign(title="")
    found = _match(names, items)
    missing = np.flatnonzero(found < 0)
    if spellings is not None and len(missing):
        others = spellings()
        rows = _match(names.iloc[missing], others)
        found[missing[rows >= 0]] = others["item"].to_numpy()[rows[rows >= 0]]
    return found


def _by_leader(typed: pd.DataFrame, items: pd.DataFrame) -> np.ndarray:
    """The rows whose joint credit a typed artist leads, as Bob Marley leads The Wailers."""
    from miner.split.credits import JOINED

    artists = items.artist.astype("str")
    rows = np.flatnonzero(artists.str.contains(JOINED))
    leaders = artists.iloc[rows].str.replace(f"(?:{JOINED}).*", "", regex=True)
    titles = items.title.iloc[rows].astype("str")
    led = pd.DataFrame({"artist": leaders, "title": titles, "item": rows})
    led = pd.concat([led, led.assign(title="")], ignore_index=True)
    found = _match(typed, led)
    return led["item"].to_numpy()[found[found >= 0]]


def find_item(name: str, items: pd.DataFrame, spellings: Callable[[], pd.DataFrame]) -> int:
    """The row that one typed name means. `items` come most played first, and the first wins.

    Among titles, an artist or a title alone will do. A typo is forgiven only where one name
    is clearly the nearest; otherwise the error suggests some.
    """
    name = " ".join(name.split())
    if not name:
        raise InputError("give a name to look for")
    pieces = re.sub(_DASH, SEPARATOR, name).split(SEPARATOR)
    readings = [
        (SEPARATOR.join(pieces[:n]), SEPARATOR.join(pieces[n:])) for n in range(1, len(pieces) + 1)
    ]
    artists = items.artist.str.lower()
    for artist, title in readings:
        rows = np.flatnonzero(artists == artist.lower())
        if title:
            rows = rows[items.title.iloc[rows].str.lower() == title.lower()]
        if len(rows):
            return int(rows[0])

    typed = pd.DataFrame(readings, columns=["artist", "title"])
    if not (items.title != "").any():
        typed = typed[-1:]
    found = locate(typed, items, spellings)
    if (found >= 0).any():
        return int(found[found >= 0][0])
    key, keys = name_key(name), [name_keys(items.artist), name_keys(items.title)]
    for column in keys:
        if (column == key).any():
            return int((column == key).argmax())
    if len(led := _by_leader(typed, items)):
        return int(led[0])

    from rapidfuzz import fuzz, process

    choices = pd.concat([keys[0] + keys[1], *keys]).drop_duplicates()
    near = process.extract(key, choices.tolist(), scorer=fuzz.ratio, limit=5, score_cutoff=60)
    scores = [score for _, score, _ in near] + [0, 0]
    likely = [int(choices.index[place]) for *_, place in near]
    if scores[0] >= TYPO_SCORE and scores[0] - scores[1] >= TYPO_LEAD:
        return likely[0]
    likely = [*choices.index[choices.str.contains(key, regex=False)][:2], *likely]
    hints = "; ".join(display(items.iloc[list(dict.fromkeys(likely))[:5]]))
    raise InputError(f"no {name!r} in this run" + (f"; did you mean {hints}?" if hints else ""))
