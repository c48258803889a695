"""The rows that need splitting, worked through in portions of whole lists to bound the memory."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
import pyarrow as pa

from miner.core import strings
from miner.core.codes import changes, combine, run_numbers, stable_order
from miner.core.parallel import mapped
from miner.core.strings import choose, fill
from miner.split.syntax.column import TextColumn
from miner.split.syntax.draft import Draft
from miner.split.syntax.frames import FILE_ENDING
from miner.split.syntax.groups import COMPILATION, FREE_TEXT, ONE_ARTIST, TITLE_COLUMN, LineGroups
from miner.split.syntax.known import Examples, Known
from miner.split.syntax.line_fields import Listings, Split, split_listings
from parsers.coded import CodedColumn, blank_column

# Lists teach each other names within a portion, so it is as large as a laptop's memory allows.
PORTION_LINES = 250_000


def disc_artists(names: pa.Array, known: Known) -> pa.Array:
    """Album artists, without those that stand for many, such as "Various Artists - Summer"."""
    various = known.vocabulary.pattern("various")
    with_remark = rf"^{various}(?: ?[/(\[:] ?| [-–] )|^(?i:various artists)"
    many = strings.matches(names, f"{known.vocabulary.whole('various')}|{with_remark}")
    return choose(~many, names, "")


def owners_of(draft: Draft, rows: np.ndarray, known: Known) -> pa.Array:
    """The artist that rows have if their text names none."""
    codes, names = draft["album_artist"].encode(rows)
    return fill(draft["artist"].take(rows), disc_artists(names, known).take(codes))


def _with_input(known: Known, draft: Draft, rows: np.ndarray) -> Known:
    """With the names of the rows that need no splitting, and the artists of all discs."""
    artist, title, album_artist = draft["artist"], draft["title"], draft["album_artist"]

    def on_covers() -> strings.Coded:
        codes, names = album_artist.encode(rows)
        return codes, disc_artists(names, known)

    artists = Examples(lambda: artist.encode(artist.filled)), Examples(on_covers)
    titles = Examples(lambda: title.encode(artist.filled & ~rows))
    return replace(known, artists=artists, titles=(titles,))


def _portions(draft: Draft, rows: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
    """The places of each portion's rows, list by list, and which of them start a list."""
    parts = (draft[name].encode(rows)[0] for name in ("list_name", "album_artist", "artist"))
    lists = combine(draft.files.of[rows], *parts, draft.has("title")[rows])
    order = stable_order(lists)
    places, starts = np.flatnonzero(rows)[order], changes(lists[order])
    # Portions of about equal size, each beginning with the list that its share falls in.
    shares = np.linspace(0, len(places), -(-len(places) // PORTION_LINES), endpoint=False)
    heads = np.flatnonzero(starts)
    cuts = np.unique(heads[np.searchsorted(heads, shares, "right") - 1])[1:]
    return list(zip(np.split(places, cuts), np.split(starts, cuts), strict=True))


def _listings(draft: Draft, places: np.ndarray, starts: np.ndarray, known: Known) -> Listings:
    heads = places[starts]
    owners = owners_of(draft, heads, known)
    origins = np.select(
        [strings.filled(owners), draft.has("album_artist")[heads], draft.has("title")[heads]],
        [ONE_ARTIST, COMPILATION, TITLE_COLUMN],
        FREE_TEXT,
    )
    plain_text = (draft.rows["format"].iloc[heads] == "text").to_numpy(bool)
    lists = LineGroups(run_numbers(starts), len(heads), draft.files.of[heads])
    numbers = draft["track_number"].take(places)
    texts = draft.lines(places)
    of_files = draft.has("location")[heads] | strings.matches(texts.filter(starts), FILE_ENDING)
    return Listings(texts, numbers, lists, origins, owners, plain_text, of_files)


def _report(draft: Draft, places: np.ndarray, lists: np.ndarray, split: Split) -> None:
    # Titles that stay titles leave the report on their table as it is.
    unsplit = strings.equal(split.syntax, pa.scalar("{title}", strings.TEXT))
    news = ~(draft.has("title")[places] & unsplit[lists])
    draft.report(places[news], lists[news], split.syntax, split.confidence)


def split_rows(draft: Draft, rows: np.ndarray, known: Known) -> None:
    """Infer the syntax of the lists among these rows, and fill in their fields."""
    if not rows.any():
        return
    known, portions = _with_input(known, draft, rows), _portions(draft, rows)
    numbers = draft.has("track_number")

    def work(portion: tuple[np.ndarray, np.ndarray]) -> Split:
        split = split_listings(_listings(draft, *portion, known), known)
        if numbers[portion[0]].all():
            del split.fields["track_number"]
        return split

    found: defaultdict[str, CodedColumn] = defaultdict(CodedColumn)
    start = 0
    for (places, starts), split in zip(portions, mapped(work, portions), strict=True):
        _report(draft, places, run_numbers(starts), split)
        for name, values in split.fields.items():
            found[name].add(start, values, len(places))
        start += len(places)
    places = np.concatenate([places for places, _ in portions])
    for name in list(found):
        draft.add(places, name, TextColumn.of(found.pop(name).finish(blank_column(start))))
