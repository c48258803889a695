"""Infer how each list is written, and split its lines into artist, title and the rest."""

import pandas as pd


def split_entries(rows: pd.DataFrame, syntax: str | None = None) -> pd.DataFrame:
    """Fill artist and title from `text`; the same rows come back in the same order."""
    result = rows.drop(columns="text").assign(raw=rows.text, syntax="", syntax_confidence=1.0)
    lines = rows.text[rows.text != ""]
    if len(lines):
        sides = lines.str.extract(r"^(?:(.+?) [-/–] )?(.*)$").fillna("")
        own = rows.album_artist[lines.index]
        own = own.mask(own.str.match(r"(?i)various"), "")
        result.loc[lines.index, "artist"] = sides[0].where(sides[0] != "", own)
        result.loc[lines.index, "title"] = sides[1]
    return result
