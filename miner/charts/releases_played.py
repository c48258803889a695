"""What a chart says of each item: its names, and the release that was played."""

import numpy as np
import pandas as pd

from miner.charts.ranks import LINE
from miner.core import strings

# Level -> the chart's column -> the column of the clean table that fills it.
NAMES = {
    "artist": {"artist": "clean_artist"},
    "title": {"artist": "clean_artist", "title": "clean_title", "version": "version"},
    "album": {"artist": "clean_artist", "album": "clean_album"},
    "genre": {"genre": "genre"},
}
IDS = {"artist": "artist_id", "title": "song_id", "album": "album_id", "genre": "genre"}
# Columns in one group come from one play, so that an album never gets another album's label.
RELEASE = {
    "title": [{"album": "clean_album", "label": "label"}, {"isrc": "isrc"}],
    "album": [{"label": "label"}],
}
VARIOUS = "Various Artists"


def _texts(entries: pd.DataFrame, column: str, rows: np.ndarray) -> pd.Series:
    return strings.texts_at(entries[column], rows)


def _album_owners(entries: pd.DataFrame, plays: pd.DataFrame) -> pd.DataFrame:
    """For each album, a play by its main artist, and whether that one has most of its titles."""
    codes = {name: strings.encode(entries[name])[0][plays.row] for name in ("artist_id", "song_id")}
    # Titles, not plays, decide whose album it is: a compilation may have one hit.
    songs = plays[["item", "row"]].assign(**codes).drop_duplicates(["item", *codes])
    own = songs.groupby(["item", "artist_id"]).row.transform("size")
    songs["share"] = own / songs.groupby("item").row.transform("size")
    owners = songs.sort_values("share", kind="stable").drop_duplicates("item", keep="last")
    return owners.assign(is_various=owners.share <= 0.5)


def item_names(entries: pd.DataFrame, plays: pd.DataFrame, level: str) -> pd.DataFrame:
    """Each item's names and id, in alphabetical order."""
    shown = _album_owners(entries, plays) if level == "album" else plays.drop_duplicates("item")
    sources = NAMES[level] | {IDS[level]: IDS[level]}
    rows = shown.row.to_numpy()
    names = pd.DataFrame({new: _texts(entries, old, rows) for new, old in sources.items()})
    if level == "album":
        names["artist"] = names.artist.mask(shown.is_various.to_numpy(), VARIOUS)
    names["item"] = shown["item"].to_numpy()
    return names.sort_values(list(sources), key=lambda texts: texts.str.lower())


def _fullest(plays: pd.DataFrame, keys: list[str], columns: list[str]) -> pd.DataFrame:
    """For each key, a row with the commonest of the fullest values."""
    counted = plays.groupby([*keys, *columns], as_index=False, sort=False).agg(
        row=("row", "first"), filled=("filled", "first"), weight=("weight", "sum")
    )
    best = counted.sort_values(["filled", "weight"], ascending=False, kind="stable")
    return best.drop_duplicates(keys)[[*keys, "row", "filled"]]


def releases(
    entries: pd.DataFrame, plays: pd.DataFrame, lines: pd.DataFrame, level: str
) -> dict[str, pd.Series]:
    """Each line's album, label and ISRC: from its own plays, unless other periods' say more."""
    found = {}
    plays = plays[plays["item"].isin(lines["item"])]
    for group in RELEASE.get(level, []):
        columns = list(group.values())
        filled = sum(strings.filled(entries[name])[plays.row].astype(int) for name in columns)
        codes = {name: strings.encode(entries[name])[0][plays.row] for name in columns}
        known = plays.assign(filled=filled, **codes).query("filled > 0")
        own, ever = (
            lines[keys].merge(_fullest(known, keys, columns), how="left")
            for keys in (LINE, ["item"])
        )
        row = own.row.where(own.filled >= ever.filled, ever.row)
        for new, old in group.items():
            found[new] = _texts(entries, old, row.fillna(0).to_numpy(int)).where(row.notna(), "")
    return found
