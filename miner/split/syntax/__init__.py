"""Infer how each list is written, and split its lines into artist, title and the rest."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from miner.core import strings
from miner.core.codes import combine, first_rows
from miner.core.strings import choose, fill
from miner.reference.artists import Reference
from miner.split.syntax import extras, habits
from miner.split.syntax.cues import DASH, shape_scores
from miner.split.syntax.draft import Entries
from miner.split.syntax.inference import COMPILATION, DISCS, FREE_TEXT, ONE_ARTIST, TITLE_COLUMN
from miner.split.syntax.line_fields import find_rosters, read_lines
from miner.split.syntax.lines import Lists
from miner.split.syntax.sides import Known
from miner.split.syntax.template import apply_syntax
from parsers.contract import UNNAMED
from parsers.errors import InputError
from parsers.vocabulary.words import BUILT_IN, Vocabulary

# Log-odds that overturn 'the artist comes first'.
_TURNING_ODDS = 4


def split_entries(
    rows: pd.DataFrame,
    syntax: str | None = None,
    reference: Reference | None = None,
    vocabulary: Vocabulary = BUILT_IN,
) -> pd.DataFrame:
    """Fill artist, title, album, track number, duration and time from `text` or mixed columns.

    The same rows come back in the same order, without `text` and with `raw`, `syntax` and
    `syntax_confidence`. A list is the rows of one `source` and `list_name`.
    """
    entries = Entries(rows, reference or Reference(built_in=False), vocabulary)
    _move_artist_columns(entries)
    _turn_unnamed(entries)
    settled = np.zeros(len(rows), bool)
    if syntax is not None:
        settled = _follow(entries, ~settled, syntax, must_fit=True)
    elif "given_syntax" in rows:
        for given in rows["given_syntax"].dropna().unique():
            if given:
                settled |= _follow(entries, (rows["given_syntax"] == given).to_numpy(), given)
    _unmix(entries, habits.suspects(entries.fields, entries.files) & ~settled)
    untitled = entries.has("text") & ~entries.has("title")
    _infer(entries, ~settled & (untitled | (entries.has("title") & ~entries.has("artist"))))
    entries.fields["artist"] = habits.drop_chart_places(entries["artist"])
    title = habits.drop_repeated_artist(entries["artist"], entries["title"])
    entries.fields["title"] = choose(settled, entries["title"], title)
    return entries.table()


def _move_artist_columns(entries: Entries) -> None:
    """A file with no titles whose artists read "Artist - Title" holds lines."""
    rows = (entries.files.sum(entries.has("title")) == 0)[entries.files.of] & entries.has("artist")
    rows &= ~entries.has("text")
    if rows.any():
        dashed = strings.matches(entries["artist"].filter(rows), DASH)
        rows[rows] = (entries.files[rows].mean(dashed) >= 0.6)[entries.files.of[rows]]
        lines = entries["artist"].filter(rows)
        entries.set(rows, {"text": lines, "artist": strings.blanks(len(lines))})


def _turn_unnamed(entries: Entries) -> None:
    """Where a file names neither column, swap them if its artists look like titles."""
    rows = entries.rows["shape"].str.endswith(UNNAMED).to_numpy(bool)
    if rows.any():
        rows = rows & entries.has("artist") & entries.has("title")
        artists, titles = (entries[name].filter(rows) for name in ("artist", "title"))
        files = entries.files[rows]
        odds = shape_scores(titles) - shape_scores(artists)
        # A slight lean adds up in a long file, so the mean has to be clear too.
        turned = ((files.sum(odds) > _TURNING_ODDS) & (files.mean(odds) > 0.5))[files.of]
        swapped = choose(turned, titles, artists), choose(turned, artists, titles)
        entries.set(rows, dict(zip(("artist", "title"), swapped, strict=True)))


def _follow(entries: Entries, rows: np.ndarray, syntax: str, must_fit: bool = False) -> np.ndarray:
    """Apply the user's syntax, and say which rows fit it. The rest are left to inference."""
    rows = rows & (entries.has("text") | entries.has("title"))
    if "{artist}" in syntax.lower():
        rows &= ~(entries.has("artist") & entries.has("title"))
    texts = fill(entries["title"], entries["text"]).filter(rows)
    found = apply_syntax(pc.utf8_trim_whitespace(texts), syntax)
    fits = np.any([strings.filled(field) for field in found.values()], 0)
    if must_fit and len(texts) and not fits.any():
        example = texts[0].as_py()[:80]
        raise InputError(f"--syntax {syntax!r} fits no line, such as {example!r}; check its marks")
    rows[rows] = fits
    found = {name: field.filter(fits) for name, field in found.items()}
    found.setdefault("artist", _owners(entries, rows))
    entries.add(rows, found)
    entries.report(rows, np.zeros(fits.sum(), int), strings.array([syntax]), np.ones(1))
    return rows


def _unmix(entries: Entries, rows: np.ndarray) -> None:
    if rows.any():
        files = entries.files[rows]
        fields = {
            name: entries[name].filter(rows)
            for name in ("artist", "title", "album", "track_number")
        }
        found, shown, confidence = habits.unmix(fields, files)
        entries.set(rows, found)
        entries.report(rows, files.of, shown, confidence)


def _owners(entries: Entries, rows: np.ndarray) -> pa.Array:
    """The artist that rows have if their text names none."""
    codes, names = strings.encode(entries["album_artist"].filter(rows))
    names = choose(~strings.matches(names, entries.vocabulary.whole("various")), names, "")
    return fill(entries["artist"].filter(rows), names.take(codes))


def _infer(entries: Entries, rows: np.ndarray) -> None:
    if not rows.any():
        return
    owners = _owners(entries, rows)
    list_names = strings.encode(entries.rows["list_name"][rows])[0]
    in_column = entries.has("title")[rows]
    codes = combine(entries.files.of[rows], list_names, strings.encode(owners)[0], in_column)
    heads = first_rows(codes)
    lists, owners = Lists(codes, len(heads)), owners.take(heads)
    origins = np.select(
        [strings.filled(owners), entries.has("album_artist")[rows][heads], in_column[heads]],
        [ONE_ARTIST, COMPILATION, TITLE_COLUMN],
        FREE_TEXT,
    )
    sound = entries.has("artist") & ~rows
    known = Known(entries["artist"], entries["title"], sound)
    texts = fill(entries["title"].filter(rows), entries["text"].filter(rows))
    texts, numbers = pc.utf8_trim_whitespace(texts), entries["track_number"].filter(rows)
    found, shown, confidence = read_lines(texts, numbers, lists, origins, owners, known)
    plain_text = (entries.rows["format"] == "text").to_numpy()[rows][heads]
    rosters = find_rosters(found, lists, plain_text, known)
    if rosters.any():
        # In a roster, even "Medeski - Martin" is one name.
        names = choose(strings.filled(found["artist"]), texts, found["title"])
        found["artist"] = choose(rosters[codes], names, found["artist"])
        found["title"] = choose(~rosters[codes], found["title"], "")
        shown = choose(rosters, strings.sub(shown, "title", "artist"), shown)
    found["time"] = extras.clock_times(found["time"], lists, np.isin(origins, DISCS))
    entries.add(rows, found)
    # Titles that stay titles leave the report on their table as it is.
    news = ~in_column | ~strings.equal(shown, pa.scalar("{title}", strings.TEXT))[codes]
    reported = rows.copy()
    reported[rows] = news
    entries.report(reported, codes[news], shown, confidence)
