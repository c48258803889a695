"""Artists' names looked up in MusicBrainz, for their spelling, id and genre."""

import hashlib
import os
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from miner.core.progress import bar
from miner.core.writing import replacing
from miner.sources.http import Client, Limits, Request
from miner.sources.musicbrainz import Catalogue, checked, require_contact

LIMIT = 500
TITLES_TRIED = 3
FRESH_SECONDS = 180 * 86_400
COLUMNS = ["artist_id", "name", "artist_mbid", "genre"]


class _LimitReached(Exception):
    pass


class _Cache:
    """Replies, each kept in a file as it arrives, so that a stopped run loses none."""

    def __init__(self, folder: Path, client: Client) -> None:
        self.folder, self.client, self.may_ask = folder, client, True

    def __call__(self, request: Request) -> bytes:
        file = self.folder / f"{hashlib.sha256(str(request.address).encode()).hexdigest()}.xml"
        if file.exists() and (
            not self.may_ask or time.time() - file.stat().st_mtime < FRESH_SECONDS
        ):
            return file.read_bytes()
        if not self.may_ask:
            raise _LimitReached
        data = self.client.ask(request, checked)
        with replacing(file) as draft:
            draft.write_bytes(data)
        return data


def _match(
    catalogue: Catalogue, name: str, titles: Sequence[str], known_ids: str
) -> dict[str, Any] | None:
    """The one artist of this name whom the input's own id, or else one of the titles, confirms."""
    hits = catalogue.artists_named(name)
    if known_ids:
        hits = [hit for hit in hits if hit["id"] in known_ids]
    if known_ids or not titles:
        return hits[0] if len(hits) == 1 else None
    for title in titles:
        for spelling in list(dict.fromkeys(hit["name"] for hit in hits))[:3]:
            performers = catalogue.performers(spelling, title)
            confirmed = [hit for hit in hits if hit["id"] in performers]
            if len(confirmed) == 1:
                return confirmed[0]
    return None


def _commonest(plays: pd.DataFrame, column: str, most: int) -> pd.Series:
    """Each artist's most frequent values of a column, indexed by artist."""
    counts = plays[plays[column] != ""].value_counts(["artist_id", column]).sort_index()
    ranked = counts[counts > 0].sort_values(ascending=False, kind="stable").reset_index()
    return (
        ranked.groupby("artist_id")
        .head(most)
        .set_index("artist_id")[column]
        .sort_index(kind="stable")
    )


def look_up(
    entries: pd.DataFrame,
    cache: str | os.PathLike[str] | None = None,
    contact: str | None = None,
    limit: int = LIMIT,
    url: str | None = None,
    *,
    delay: float = 1,
    limits: Limits | None = None,
) -> pd.DataFrame:
    """The artists of a clean table that MusicBrainz confirms, most played first.

    At most `limit` are asked about; those in the cache are free, so each run gets further.
    """
    home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "playlist-miner")
    plays = entries[(entries.note == "") & (entries.artist_id != "")]
    ranked = plays.artist_id.value_counts().sort_index().sort_values(ascending=False, kind="stable")
    names = _commonest(plays, "clean_artist", 1)
    titles = _commonest(plays, "clean_title", TITLES_TRIED)
    ids = _commonest(plays, "artist_mbid", 1)
    found, asked = [], 0
    with Client(contact, delay=delay, limits=limits) as client:
        require_contact(client)
        replies = _Cache(Path(cache or home, "musicbrainz"), client)
        catalogue = Catalogue(replies, url)
        for artist in bar(ranked.index[ranked.index.isin(names.index)], "Looking up", unit="name"):
            replies.may_ask, before = asked < limit, client.requests
            try:
                own_titles = titles.loc[artist:artist].tolist()
                if hit := _match(catalogue, names[artist], own_titles, ids.get(artist, "")):
                    found.append((artist, hit["name"], hit["id"], catalogue.genre(hit["id"])))
            except _LimitReached:
                break
            asked += client.requests > before
    return pd.DataFrame(found, columns=COLUMNS, dtype="str")


def apply(entries: pd.DataFrame, found: pd.DataFrame) -> pd.DataFrame:
    """The clean table with `look_up`'s spellings, and its ids and genres where a row has none."""
    known = found.set_index("artist_id").reindex(entries.artist_id).set_axis(entries.index)
    filled = {
        name: entries[name].astype("str").replace("", None).fillna(known[name]).fillna("")
        for name in ("artist_mbid", "genre")
    }
    return entries.assign(clean_artist=known["name"].fillna(entries.clean_artist), **filled)
