"""Infer how each list is written, and split its lines into artist, title and the rest."""

from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from miner.identify import strings
from miner.identify.repair import repair_array
from miner.identify.syntax import columns, extras
from miner.identify.syntax.evidence import Known
from miner.identify.syntax.inference import COMPILATION, FREE_TEXT, ONE_ARTIST, TITLE_COLUMN
from miner.identify.syntax.lines import Fields, Lists, choose, combine, fill, firsts
from miner.identify.syntax.template import apply_syntax
from miner.identify.syntax.text import read_lines
from miner.identify.syntax.vocabulary import DASH, VARIOUS
from parsers.errors import InputError

_NAMES = ("text", "artist", "title", "album")
_LONGEST_GAP = 30 * 60


class _Entries:
    """The columns that splitting changes, as it goes along."""

    def __init__(self, rows: pd.DataFrame) -> None:
        self.rows = rows
        self.written = {name: strings.array(rows[name]) for name in (*_NAMES, "album_artist")}
        jobs = (partial(repair_array, texts) for texts in self.written.values())
        self.fields = dict(zip(self.written, strings.side_by_side(*jobs), strict=True))
        self.fields["track_number"] = strings.array(rows["track_number"])
        files, sources = pd.factorize(rows["source"])
        self.files = Lists(files, len(sources))
        self.syntaxes = {"": 0}
        self.syntax = np.zeros(len(rows), np.int32)
        self.confidence = np.full(len(rows), np.nan)

    def __getitem__(self, name: str) -> pa.Array:
        if name not in self.fields:
            held = name in self.rows and name != "duration"
            self.fields[name] = (
                strings.array(self.rows[name]) if held else strings.blanks(len(self))
            )
        return self.fields[name]

    def __len__(self) -> int:
        return len(self.rows)

    def has(self, name: str) -> np.ndarray:
        return strings.filled(self[name])

    def set(self, where: np.ndarray, fields: Fields) -> None:
        for name, values in fields.items():
            self.fields[name] = strings.put(self[name], where, values)

    def add(self, where: np.ndarray, found: Fields) -> None:
        """Take the titles and artists; any other field only fills a gap."""
        for name, values in found.items():
            name = {"number": "track_number"}.get(name, name)
            if name == "title":
                self.set(where, {name: values})
            elif name != "year" and strings.filled(values).any():
                old = self[name].filter(where)
                self.set(
                    where, {name: fill(values, old) if name == "artist" else fill(old, values)}
                )

    def report(
        self, where: np.ndarray, lists: np.ndarray, shown: pa.Array, sure: np.ndarray
    ) -> None:
        codes, names = strings.encode(shown)
        known = [self.syntaxes.setdefault(name, len(self.syntaxes)) for name in names.to_pylist()]
        self.syntax[where] = np.array(known)[codes][lists]
        self.confidence[where] = sure.round(2)[lists]


def split_entries(rows: pd.DataFrame, syntax: str | None = None) -> pd.DataFrame:
    """Fill artist, title, album, track number, duration and time from `text` or mixed columns.

    The same rows come back in the same order, without `text` and with `raw`, `syntax` and
    `syntax_confidence`. A list is the rows of one `source` and `list_name`.
    """
    entries = _Entries(rows)
    _move_artist_columns(entries)
    settled = np.zeros(len(rows), bool)
    if syntax is not None:
        settled = _follow(entries, ~settled, syntax)
    elif "given_syntax" in rows:
        for given in rows["given_syntax"].dropna().unique():
            if given:
                settled |= _follow(entries, (rows["given_syntax"] == given).to_numpy(), given)
    _unmix(entries, columns.suspects(entries.fields, entries.files) & ~settled)
    untitled = entries.has("text") & ~entries.has("title")
    _infer(entries, ~settled & (untitled | (entries.has("title") & ~entries.has("artist"))))
    title = columns.drop_repeated_artist(entries["artist"], entries["title"])
    entries.fields["title"] = choose(settled, entries["title"], title) if settled.any() else title
    return _table(entries)


def _move_artist_columns(entries: _Entries) -> None:
    """A file with no titles whose artists read "Artist - Title" holds lines."""
    rows = (entries.files.sum(entries.has("title")) == 0)[entries.files.of] & entries.has("artist")
    rows &= ~entries.has("text")
    if rows.any():
        dashed = strings.matches(entries["artist"].filter(rows), DASH)
        rows[rows] = (entries.files[rows].mean(dashed) >= 0.6)[entries.files.of[rows]]
        lines = entries["artist"].filter(rows)
        entries.set(rows, {"text": lines, "artist": strings.blanks(len(lines))})


def _follow(entries: _Entries, rows: np.ndarray, syntax: str) -> np.ndarray:
    """Apply the user's syntax, and say which rows fit it. The rest are left to inference."""
    rows = rows & (entries.has("text") | entries.has("title"))
    if "{artist}" in syntax.lower():
        rows &= ~(entries.has("artist") & entries.has("title"))
    texts = fill(entries["title"], entries["text"]).filter(rows)
    found = apply_syntax(pc.utf8_trim_whitespace(texts), syntax)
    fits = np.any([strings.filled(field) for field in found.values()], 0)
    if len(texts) and not fits.any():
        example = texts[0].as_py()[:80]
        raise InputError(f"--syntax {syntax!r} fits no line, such as {example!r}; check its marks")
    rows[rows] = fits
    found = {name: field.filter(fits) for name, field in found.items()}
    found.setdefault("artist", _owners(entries, rows))
    entries.add(rows, found)
    entries.report(rows, np.zeros(fits.sum(), int), strings.array([syntax]), np.ones(1))
    return rows


def _unmix(entries: _Entries, rows: np.ndarray) -> None:
    if rows.any():
        files = entries.files[rows]
        fields = {name: entries[name].filter(rows) for name in (*_NAMES, "track_number")}
        found, shown, confidence = columns.unmix(fields, files)
        entries.set(rows, found)
        entries.report(rows, files.of, shown, confidence)


def _owners(entries: _Entries, rows: np.ndarray) -> pa.Array:
    """The artist that rows have if their text names none."""
    codes, names = strings.encode(entries["album_artist"].filter(rows))
    names = choose(strings.matches(names, VARIOUS), "", names)
    return fill(entries["artist"].filter(rows), names.take(codes))


def _infer(entries: _Entries, rows: np.ndarray) -> None:
    if not rows.any():
        return
    owners = _owners(entries, rows)
    names = strings.encode(entries.rows["list_name"][rows])[0]
    in_column = entries.has("title")[rows]
    codes = combine(entries.files.of[rows], names, strings.encode(owners)[0], in_column)
    heads = firsts(codes)
    owners = owners.take(heads)
    origins = np.select(
        [strings.filled(owners), entries.has("album_artist")[rows][heads], in_column[heads]],
        [ONE_ARTIST, COMPILATION, TITLE_COLUMN],
        FREE_TEXT,
    )
    sound = entries.has("artist") & ~rows
    found, shown, confidence = read_lines(
        pc.utf8_trim_whitespace(fill(entries["title"].filter(rows), entries["text"].filter(rows))),
        entries["track_number"].filter(rows),
        Lists(codes, len(heads)),
        origins,
        owners,
        Known(entries["artist"].filter(sound), entries["title"].filter(sound)),
    )
    found["time"] = _times_of_day(found["time"], Lists(codes, len(heads)), origins)
    entries.add(rows, found)
    # Titles that stay titles leave the report on their table as it is.
    news = ~in_column | ~strings.equal(shown, pa.scalar("{title}", strings.TEXT))[codes]
    reported = rows.copy()
    reported[rows] = news
    entries.report(reported, codes[news], shown, confidence)


def _times_of_day(times: pa.Array, lists: Lists, origins: np.ndarray) -> pa.Array:
    """Drop times that are offsets into a disc or mix: read as a clock, they lie hours apart."""
    timed = strings.filled(times)
    if not timed.any():
        return times
    clock = strings.sub(times.filter(timed), r"^(\d+:\d\d)$", r"\1:00")
    gaps = np.abs(lists[timed].steps(extras.seconds(clock)))
    offsets = lists[timed].sum(gaps > _LONGEST_GAP) > np.maximum(lists[timed].sizes / 2, 1)
    return choose((offsets | np.isin(origins, (COMPILATION, ONE_ARTIST)))[lists.of], "", times)


def _table(entries: _Entries) -> pd.DataFrame:
    rows, fields = entries.rows, entries.fields
    table = rows.drop(columns=["text", "given_syntax"], errors="ignore")
    for name in fields.keys() - {"text", "time", "duration"}:
        table[name] = strings.series(fields[name], rows.index)
    if "duration" in fields:
        table["duration"] = rows["duration"].where(
            rows["duration"].notna(), extras.seconds(fields["duration"])
        )
    if "time" in fields:
        from parsers.times import parse_times

        timed = entries.has("time") & rows["played_at"].isna().to_numpy()
        times = strings.series(choose(timed, fields["time"], ""), rows.index)
        parsed = parse_times(strings.series(strings.blanks(len(rows)), rows.index), times)
        for name in parsed:
            old = rows[name].astype("str") if name == "time_precision" else rows[name]
            table[name] = old.where(~timed, parsed[name].astype(old.dtype))
    table["raw"] = strings.series(_raw(entries), rows.index)
    table["syntax"] = pd.Categorical.from_codes(entries.syntax, list(entries.syntaxes))
    table["syntax_confidence"] = entries.confidence
    return table


def _raw(entries: _Entries) -> pa.Array:
    """A line as written; for a table's row, the cells that changed."""
    raw = entries.written["text"]
    cells = ~strings.filled(raw)
    for name in ("artist", "title", "album"):
        written = entries.written[name]
        if written is not entries[name]:
            changed = cells & strings.filled(written) & ~strings.equal(written, entries[name])
            old, cell = raw.filter(changed), written.filter(changed)
            both = choose(strings.filled(old), strings.join(" | ", old, cell), cell)
            raw = strings.put(raw, changed, both)
    return raw
