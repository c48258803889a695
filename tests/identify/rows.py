"""Small tables to clean."""

import pandas as pd

import miner

FIELDS = ("artist", "title", "album", "track_number", "duration")


def table(*rows, **columns):
    """Rows are (artist, title[, album[, track number[, seconds]]]); `n` numbers them."""
    frame = pd.DataFrame([dict(zip(FIELDS, row, strict=False)) for row in rows], dtype=object)
    return frame.fillna("").astype(str).assign(n=range(len(rows)), **columns)


def cleaned(*rows, corrections=None, **columns):
    """The clean table, in the order of `rows`."""
    result = miner.clean(table(*rows, **columns), corrections)
    return result.sort_values("n", key=lambda n: n.astype(int), ignore_index=True)


def groups(ids):
    """Ids as letters in order of appearance, "-" for none: "aab" is two alike and one other."""
    letters = {"": "-"}
    return "".join(letters.setdefault(i, chr(ord("a") + len(letters) - 1)) for i in ids)
