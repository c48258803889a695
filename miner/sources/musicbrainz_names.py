"""Artists' names looked up in MusicBrainz, many to a request, for their spelling, id and genre."""

import json
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from miner.core.cache import cache_folder, digest
from miner.core.progress import bar
from miner.core.writing import replacing
from miner.options import Location
from miner.sources.http import Client, Limits
from miner.sources.musicbrainz import Artist, Catalogue, require_contact
from parsers.values.clocks import DAY

LIMIT = 500
TITLES_TRIED = 3
# A reply holds 100 artists, and a name brings its namesakes and longer names along.
NAMES_A_SEARCH = 10
# Each such stretch is stored before the next is begun, so a stopped run loses little.
ARTISTS_A_STRETCH = 50
FRESH_SECONDS = 180 * DAY
COLUMNS = ["artist_id", "name", "artist_mbid", "genre"]


@dataclass(frozen=True)
class _Wanted:
    """What the input says of an artist."""

    name: str
    titles: tuple[str, ...]
    mbid: str


Matches = dict[_Wanted, Artist]


def _by_id(catalogue: Catalogue, wanted: Sequence[_Wanted]) -> Matches:
    artists = catalogue.artists([each.mbid for each in wanted])
    pairs = ((each, artists.get(each.mbid)) for each in wanted)
    return {each: artist for each, artist in pairs if artist and artist.bears(each.name)}


def _by_titles(catalogue: Catalogue, bearers: dict[_Wanted, list[Artist]]) -> Matches:
    """For each name, the only one of its bearers who has recorded one of its titles."""
    matches: Matches = {}
    for rank in range(TITLES_TRIED):
        titles = {w: w.titles[rank] for w in bearers if w not in matches and rank < len(w.titles)}
        claims = [(artist.mbid, title) for w, title in titles.items() for artist in bearers[w]]
        true = catalogue.recorded(claims)
        for each, title in titles.items():
            confirmed = [artist for artist in bearers[each] if (artist.mbid, title) in true]
            if len(confirmed) == 1:
                matches[each] = confirmed[0]
    return matches


def _by_name(catalogue: Catalogue, wanted: Sequence[_Wanted]) -> Matches:
    hits, is_whole = catalogue.artists_named([each.name for each in wanted])
    bearers = {each: [hit for hit in hits if hit.bears(each.name)] for each in wanted}
    matches = _by_titles(catalogue, bearers)
    if is_whole or len(wanted) == 1:
        unique = {w: found[0] for w, found in bearers.items() if len(found) == 1 and not w.titles}
        return matches | unique
    for each in [each for each in wanted if each not in matches]:
        matches |= _by_name(catalogue, [each])  # A common word may have crowded it out.
    return matches


def _stretches(wanted: Sequence[_Wanted], size: int) -> Iterator[Sequence[_Wanted]]:
    return (wanted[start : start + size] for start in range(0, len(wanted), size))


class _Answers:
    """For each artist, its name, id and genre, or nothing; each is kept in a file."""

    def __init__(self, catalogue: Catalogue, folder: Path) -> None:
        self.catalogue, self.folder = catalogue, folder

    def _file(self, question: object) -> Path:
        return self.folder / f"{digest(self.catalogue.root, question)}.json"

    def _keep(self, question: object, answer: list[str]) -> None:
        with replacing(self._file(question)) as draft:
            draft.write_text(json.dumps(answer))

    def is_fresh(self, question: object) -> bool:
        file = self._file(question)
        return file.exists() and time.time() - file.stat().st_mtime < FRESH_SECONDS

    def kept(self, question: object) -> Any:
        file = self._file(question)
        return json.loads(file.read_text()) if file.exists() else None

    @cached_property
    def _genres(self) -> set[str]:
        if not self.is_fresh("genres"):
            self._keep("genres", self.catalogue.genres())
        return set(self.kept("genres"))

    def _genre(self, artist: Artist) -> str:
        """A genre is a tag that is on MusicBrainz's list; "british" is not."""
        return next((tag for tag in artist.tags if tag in self._genres), "")

    def ask(self, wanted: Sequence[_Wanted]) -> None:
        matches = _by_id(self.catalogue, [each for each in wanted if each.mbid])
        for some in _stretches([each for each in wanted if not each.mbid], NAMES_A_SEARCH):
            matches |= _by_name(self.catalogue, some)
        for each in wanted:
            artist = matches.get(each)
            self._keep(each, [artist.name, artist.mbid, self._genre(artist)] if artist else [])


def _commonest(plays: pd.DataFrame, column: str, most: int) -> dict[str, list[str]]:
    """Each artist's most frequent values of a column."""
    filled = plays[plays[column] != ""]
    counts = filled.groupby(["artist_id", column], observed=True).size()
    ranked = counts.sort_values(ascending=False, kind="stable").groupby(level=0).head(most)
    values: dict[str, list[str]] = {}
    for artist, value in ranked.index:
        values.setdefault(artist, []).append(value)
    return values


def _most_played_first(entries: pd.DataFrame) -> dict[str, _Wanted]:
    plays = entries[(entries.note == "") & (entries.artist_id != "")]
    ranked = plays.artist_id.value_counts().sort_index().sort_values(ascending=False, kind="stable")
    names = _commonest(plays, "clean_artist", 1)
    titles = _commonest(plays, "clean_title", TITLES_TRIED)
    ids = _commonest(plays, "artist_mbid", 1)
    return {
        artist: _Wanted(
            names[artist][0], tuple(titles.get(artist, ())), "".join(ids.get(artist, ())).lower()
        )
        for artist in ranked.index
        if artist in names
    }


def look_up(
    entries: pd.DataFrame,
    cache: Location | None = None,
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
    wanted = _most_played_first(entries)
    with Client(contact, delay=delay, limits=limits) as client:
        require_contact(client)
        answers = _Answers(Catalogue(client, url), cache_folder(cache) / "musicbrainz")
        new = [each for each in wanted.values() if not answers.is_fresh(each)][:limit]
        with bar(None, "Looking up", unit="name", total=len(new)) as progress:
            for some in _stretches(new, ARTISTS_A_STRETCH):
                answers.ask(some)
                progress.update(len(some))
    found = [(artist, *kept) for artist, each in wanted.items() if (kept := answers.kept(each))]
    return pd.DataFrame(found, columns=COLUMNS, dtype="str")


def apply(entries: pd.DataFrame, found: pd.DataFrame) -> pd.DataFrame:
    """The clean table with `look_up`'s spellings, and its ids and genres where a row has none."""
    known = found.set_index("artist_id").reindex(entries.artist_id).set_axis(entries.index)
    filled = {
        name: entries[name].astype("str").replace("", None).fillna(known[name]).fillna("")
        for name in ("artist_mbid", "genre")
    }
    spellings = known["name"].fillna(entries.clean_artist.astype("str"))
    return entries.assign(clean_artist=spellings, **filled)
