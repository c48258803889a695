"""From rows in file order to entries: each in its list, in its place, and counted once."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from miner.lists import copies, logs, repeats
from miner.lists.clock import DAY, instants
from miner.lists.codes import (
    Array,
    caseless,
    changes,
    combine,
    distinct,
    filled,
    first_rows,
    last_marked,
    loose,
    numbered,
    place_in_group,
    stable_order,
    total_of,
)
from miner.lists.corpora import find_corpora
from miner.lists.kinds import Kinds, albums, find_kinds
from miner.lists.logs import NO_DATE, Log
from miner.lists.table import in_column_order

USED_UP = ("shape", "format", "station", "given_kind", "given_timezone", "given_syntax")
REPEAT, COPY, EDITION = 1, 2, 3
NOTES = ("", "repeat", "repeat of a list", "another edition")
_DATE_IN_NAME = r"^.*(?:^|\D)(?P<y>(?:19|20)\d\d)[-_./]?(?P<m>[01]\d)[-_./]?(?P<d>[0-3]\d)(?:\D|$)"


@dataclass
class Layout:
    """Where each row goes. The steps below fill it in."""

    corpus: Array
    named: Array  # for each corpus, whether it is a station that the input names
    lists: Array
    rank: Array  # rises with the order of play within a list
    when: Array  # the station's clock, also for a row placed by its neighbours; or NO_DATE
    repeat: Array  # an index into NOTES
    assumptions: list[str] = field(default_factory=list)


def _option(rows: pd.DataFrame, stored: str, given: str | None) -> pd.Series:
    """An option for each row: as given now, or else as it was when a library took the row."""
    if given is None and stored in rows:
        return rows[stored].astype("str").fillna("")
    return pd.Series(pd.Categorical.from_codes(np.zeros(len(rows), np.int8), [given or ""]))


def _dates_in_names(source: pd.Series, wanted: Array) -> Array:
    dates = np.full(len(source), NO_DATE)
    if wanted.any():
        codes, names = distinct(source[wanted])
        parts = names.str.extract(_DATE_IN_NAME).astype("str")
        found = pd.to_datetime(parts.y + parts.m + parts.d, format="%Y%m%d", errors="coerce")
        dates[wanted] = found.to_numpy("datetime64[us]").view(np.int64)[codes]
    return dates


def _place_logs(rows: pd.DataFrame, kinds: Kinds, zone: pd.Series, layout: Layout) -> Log:
    playlist, named = distinct(rows.list_name)[0], layout.named
    zone_codes, zones = distinct(zone)
    log = Log(
        row=np.arange(len(rows)),
        file=kinds.file,
        corpus=layout.corpus,
        show=combine(caseless(rows.programme), playlist),
        timed=kinds.timed,
        dated=kinds.dated,
        wall=kinds.wall,
        offset=rows.utc_offset.to_numpy(float),
        file_date=_dates_in_names(rows.source, kinds.timed & ~kinds.dated),
        zone=((zone_codes + 1) * filled(zone)).astype(np.int16),
        instant=kinds.wall,
        key=kinds.wall,
    )
    log, assumptions = logs.in_time_order(log[kinds.in_log], ["", *zones])
    layout.assumptions += assumptions

    song = combine(caseless(rows.artist), caseless(rows.title))[log.row]
    is_play = ~filled(rows.note)[log.row]
    into = repeats.same_stations(log, song, is_play, named)
    if (into != np.arange(len(into))).any():
        layout.corpus, log.corpus = into[layout.corpus], into[log.corpus]
        shift = instants(log.wall, log.offset, log.corpus) - log.instant
        log.instant, log.key = log.instant + shift, log.key + shift
        order = np.argsort(log.key, kind="stable")
        log, song, is_play = log[order], song[order], is_play[order]
        layout.assumptions.append("Logs that hold the same plays were taken as one station's.")
    twice, shared = repeats.written_twice(log, song, is_play, playlist[log.row])

    # Files without dates cannot be joined, and files of two stations must not be.
    stream = combine(log.corpus, log.show, np.where(log.dated, 0, log.file + 1))
    doubtful = ~named[log.corpus] | (total_of(log.corpus, np.isnan(log.offset)) > 0) & (
        log.offset == 0
    )
    apart = doubtful & logs.side_by_side(stream, log, is_play & ~twice, shared)
    if apart.any():
        stream = combine(stream, np.where(apart, log.file + 1, 0))
        layout.assumptions.append(
            f"Files with other songs at the same times, kept apart: {len(set(log.file[apart])):,}."
            " For one station's, give --station and --timezone."
        )

    order = stable_order(stream)
    log, stream, song, is_play, twice = (
        part[order] for part in (log, stream, song, is_play, twice)
    )
    counts = is_play & ~twice
    # Without titles, two songs by one artist look like one song polled twice.
    song = np.where(filled(rows.title)[log.row], song, -1 - log.row)
    twice |= repeats.polled(stream, log, song, counts, rows.duration.to_numpy(float)[log.row])
    layout.repeat[log.row[twice]] = REPEAT
    layout.lists[log.row] = numbered(logs.cut(stream, log.key, is_play))
    layout.rank[log.row] = np.arange(len(log.row))
    layout.when[log.row] = np.where(log.dated, log.wall, NO_DATE)
    return log


def _place_others(rows: pd.DataFrame, kinds: Kinds, wanted: Array, layout: Layout) -> None:
    """Lists that no times cut: discs, albums, playlists, and the days of a log of dates."""
    place = np.flatnonzero(wanted)
    names = ["source", "artist", "title", "album", "album_artist", "folder", "list_name"]
    rows = rows[[*names, "programme", "note"]]
    rows = rows if wanted.all() else rows.take(place)
    file, corpus, is_set, catalogue, dated = (
        column[place]
        for column in (kinds.file, layout.corpus, kinds.is_set, kinds.catalogue, kinds.dated)
    )
    # A row without a date belongs to the day of the row above it.
    above = last_marked(dated | changes(file))
    when = np.where(dated[above], kinds.wall[place][above], NO_DATE)
    day = pd.factorize(when // DAY)[0]
    name = combine(distinct(rows.list_name)[0], caseless(rows.programme), day)
    lists = combine(file, corpus, name)
    if catalogue.any():
        album = np.zeros(len(rows), np.int64)
        album[catalogue] = albums(rows[catalogue], file[catalogue]) + 1
        lists = combine(lists, album)
    layout.lists[place] = lists + layout.lists.max() + 1
    layout.when[place] = when

    counts = ~filled(rows.note)
    sets, sequences = np.flatnonzero(counts & is_set), np.flatnonzero(counts & ~is_set)
    if len(sets) and lists.any():
        song = combine(loose(rows.artist), loose(rows.title))
        # A disc goes by its title. Other sets go by their names, since their tracks' albums vary.
        album = loose(rows.album)
        one_album = (
            total_of(lists, ~filled(rows.album) | (album != album[first_rows(lists)][lists])) == 0
        )
        title = combine(np.where(one_album, album, name), one_album)
        copy = copies.other_editions(lists[sets], song[sets], title[sets])
        layout.repeat[place[sets[copy]]] = EDITION
    if len(sequences) and lists.any():
        song = combine(caseless(rows.artist), caseless(rows.title))
        order = sequences[stable_order(lists[sequences])]
        # Stations may play one syndicated list, and one station's day is one list in any file.
        name = combine(name, np.where(layout.named[corpus], corpus + 1, 0))
        origin = combine(corpus, np.where(when == NO_DATE, distinct(rows.source)[0] + 1, 0))
        copy = copies.other_exports(lists[order], song[order], name[order], origin[order])
        layout.repeat[place[order[copy]]] = COPY


def _order(layout: Layout, kinds: Kinds) -> Array:
    """Lists by when they began, within a corpus; those without dates as in the input."""
    # The members of sets keep their places in the file, however scattered.
    loose_set = kinds.is_set & (layout.when == NO_DATE) & ~kinds.in_log
    block = np.where(loose_set, layout.lists.max() + 1 + kinds.file, layout.lists)
    rows = stable_order(layout.rank)
    block = pd.factorize(block[rows])[0]
    first = rows[first_rows(block)]
    when = layout.when[first]
    anchor = np.where(when != NO_DATE, first_rows(layout.corpus)[layout.corpus[first]], first)
    if (clock_only := (when == NO_DATE) & kinds.in_log[first]).any():  # perhaps newest first
        run = combine(kinds.file, layout.corpus)
        anchor[clock_only] = first_rows(run)[run[first[clock_only]]]
    return rows[stable_order(np.argsort(np.lexsort((when, anchor)))[block])]


def _positions(lists: Array, is_set: Array, track_number: pd.Series) -> Array:
    """From 1 within each list, or a set's track numbers where each member has its own."""
    position = place_in_group(lists) + 1
    if is_set.any():
        codes, texts = distinct(track_number)
        numbers = texts.str.extract(r"^([0-9]{1,4})(?:/\d+)?$")[0].fillna("0").astype(int)
        number = numbers.to_numpy()[codes] * is_set
        slot = combine(lists, number)
        unusable = (number == 0) | (np.bincount(slot)[slot] > 1)
        position = np.where(total_of(lists, unusable) == 0, number, position)
    return position


def arrange(
    rows: pd.DataFrame,
    kind: str | None = None,
    station: str | None = None,
    timezone: str | None = None,
) -> tuple[pd.DataFrame, Array, list[str]]:
    """The entries, when each was played (NaT if nothing tells), and what was assumed."""
    kinds = find_kinds(rows, _option(rows, "given_kind", kind))
    stations = rows.station
    if station:
        stations = stations.astype("str").where(filled(stations), station)
    corpus, names, named = find_corpora(rows, stations, kinds.is_set & ~kinds.in_log, kinds.in_log)
    size = len(rows)
    layout = Layout(
        corpus,
        named,
        np.full(size, -1),
        np.arange(size),
        np.full(size, NO_DATE),
        np.zeros(size, np.int8),
    )
    wall, offset = kinds.wall.copy(), rows.utc_offset.to_numpy(float, copy=True)
    precision = rows.time_precision
    if kinds.in_log.any():
        log = _place_logs(rows, kinds, _option(rows, "given_timezone", timezone), layout)
        own = log.row[log.timed]
        wall[own], offset[own] = log.wall[log.timed], log.offset[log.timed]
        gained = kinds.timed & ~kinds.dated & (layout.when != NO_DATE)
        if gained.any():
            precision = precision.astype("str").mask(gained, "full")
    if (others := layout.lists < 0).any():
        _place_others(rows, kinds, others, layout)
    for marks, assumption in (
        (kinds.assumed, "Files read as sequences in file order: {:,} (--as set relates all rows)."),
        (
            kinds.catalogue,
            "Files read as catalogues of albums: {:,} (--as sequence keeps the order).",
        ),
    ):
        if marks.any():
            layout.assumptions.append(assumption.format(len(np.unique(kinds.file[marks]))))

    note = rows.note
    if layout.repeat.any():
        note = note.mask(layout.repeat > 0, pd.array(NOTES, "str").take(layout.repeat))
    table = rows.drop(columns=list(USED_UP), errors="ignore").assign(
        corpus=pd.Categorical.from_codes(layout.corpus, names).remove_unused_categories(),
        kind=pd.Categorical.from_codes(kinds.is_set.astype(np.int8), ["sequence", "set"]),
        played_at=wall.view("datetime64[us]"),
        utc_offset=offset,
        time_precision=precision,
        note=note,
    )
    order = _order(layout, kinds)
    entries = table.take(order).reset_index(drop=True)
    lists = pd.factorize(layout.lists[order])[0]
    entries["list"] = lists + 1
    entries["position"] = _positions(lists, kinds.is_set[order], entries.track_number)
    return in_column_order(entries), layout.when[order].view("datetime64[us]"), layout.assumptions
