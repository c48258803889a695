"""Rows that are not music."""

import pandas as pd


def mark_not_music(rows: pd.DataFrame) -> pd.DataFrame:
    note = rows["note"].astype("str")
    titled = (rows["title"] != "").groupby(rows["source"], observed=True).transform("any")
    for reason, found in (
        ("break", rows["artist"].str.fullmatch(r"(?i)\[break\]")),
        ("no artist", rows["artist"] == ""),
        ("no title", titled & (rows["title"] == "")),
    ):
        note = note.mask(found & (note == ""), reason)
    return rows.assign(note=note)
