"""From rows in file order to entries: each in its list, in its place, and counted once."""

import numpy as np
import pandas as pd

from miner.core.codes import (
    Array,
    by_appearance,
    combine,
    first_rows,
    place_in_group,
    stable_order,
    total_by_row,
)
from miner.core.frames import compact, drain_rows, take
from miner.core.strings import capture, encode, filled, integers, is_among
from miner.lists.corpora import find_corpora, name_corpora
from miner.lists.entries import counts_as_numbers, in_column_order, overlaid
from miner.lists.kinds import Kinds, find_kinds
from miner.lists.logs import Log
from miner.lists.placement import NO_DATE, NOTES, Placement
from miner.lists.relisted import note_relisted
from miner.lists.sameness import Identify, Songs
from miner.lists.timed import place_logs
from miner.lists.untimed import place_others
from miner.options import KINDS, ReadOptions
from parsers.values.times import PRECISIONS

_USED_UP = [
    *("shape", "format", "station", "position"),
    *("given_station", "given_kind", "given_timezone", "given_syntax"),
]


def _throughout(rows: pd.DataFrame, text: str) -> pd.Series:
    return pd.Series(pd.Categorical.from_codes(np.zeros(len(rows), np.int8), [text]))


def _option(rows: pd.DataFrame, stored: str, given: str | None) -> pd.Series:
    """An option for each row: as given now, or else as it was when a library took the row."""
    if given is None and stored in rows:
        return rows[stored]
    return _throughout(rows, given or "")


def _order(placement: Placement, kinds: Kinds) -> Array:
    """Lists by when they began, within a corpus; those without dates as in the input."""
    # The members of sets keep their places in the file, however scattered.
    loose_set = kinds.is_set & (placement.when == NO_DATE) & ~kinds.in_log
    block = np.where(loose_set, placement.lists.max() + 1 + kinds.file, placement.lists)
    rows = stable_order(placement.rank)
    block = by_appearance(block[rows])[0]
    first = rows[first_rows(block)]
    when = placement.when[first]
    anchor = np.where(when != NO_DATE, first_rows(placement.corpus)[placement.corpus[first]], first)
    if (clock_only := (when == NO_DATE) & kinds.in_log[first]).any():  # perhaps newest first
        run = combine(kinds.file, placement.corpus)
        anchor[clock_only] = first_rows(run)[run[first[clock_only]]]
    return rows[stable_order(np.argsort(np.lexsort((when, anchor)))[block])]


def _positions(lists: Array, is_set: Array, track_number: pd.Series) -> Array:
    """From 1 within each list, or a set's track numbers where each member has its own."""
    position = place_in_group(lists) + 1
    if is_set.any():
        codes, texts = encode(track_number)
        numbers = integers(capture(texts, r"^(?P<number>\d{1,4})(?:/\d+)?$")[0])
        number = np.nan_to_num(numbers).astype(int)[codes] * is_set
        slot = combine(lists, number)
        unusable = (number == 0) | (np.bincount(slot)[slot] > 1)
        position = np.where(total_by_row(lists, unusable) == 0, number, position)
    return position.astype(np.int32)


def _kinds_assumed(kinds: Kinds) -> list[str]:
    findings = (
        (kinds.assumed, "sequences in file order: {:,} (--as set relates all of a file's rows)"),
        (kinds.catalogue, "catalogues of albums: {:,} (--as sequence relates neighbours)"),
    )
    return [
        f"Files read as {finding.format(np.count_nonzero(np.bincount(kinds.file[marks])))}."
        for marks, finding in findings
        if marks.any()
    ]


def _mended_times(
    rows: pd.DataFrame, kinds: Kinds, log: Log | None, placement: Placement
) -> dict[str, pd.Series]:
    """The columns of times. A row of a log without a time of its own gets none."""
    wall, offset = kinds.wall.copy(), rows.utc_offset.to_numpy(float)
    precision = pd.Categorical(rows.time_precision, PRECISIONS).copy()
    slips, named = kinds.future & ~kinds.dated, placement.dated_by_name
    if log is not None:
        timed = slice(None) if log.timed.all() else log.timed
        own = log.row[timed]
        wall[own] = log.wall[timed]
        precision[own[log.dated[timed] & ~kinds.dated[own]]] = "full"
        if not (np.isnan(offset).all() and np.isnan(log.offset).all()):
            offset = offset.copy()
            offset[own] = log.offset[timed]
    wall[slips], precision[slips] = NO_DATE, ""
    wall[named], precision[named] = placement.when[named], "date"
    offset = compact(np.where(slips, np.nan, offset) if slips.any() else offset)
    columns = {"played_at": compact(wall).view("datetime64[us]"), "utc_offset": offset}
    return {name: pd.Series(column, copy=False) for name, column in columns.items()} | {
        "time_precision": pd.Series(precision)
    }


def _futures(kinds: Kinds) -> list[str]:
    findings = {
        "Rows dated in the future, kept beside their neighbours without a time": ~kinds.dated,
        "Rows dated in the future, counted as written (--until leaves them out)": kinds.dated,
    }
    counts = {finding: np.count_nonzero(kinds.future & rows) for finding, rows in findings.items()}
    return [f"{finding}: {count:,}." for finding, count in counts.items() if count]


def _idle_options(rows: pd.DataFrame, log: Log | None, options: ReadOptions) -> list[str]:
    """A nightly job gives its options whatever the night brought, so these are no errors."""
    lines = []
    if options.timezone and (log is None or not log.dated.any()):
        lines.append("--timezone changed nothing: no row has a date and a time of day.")
    if options.station and filled(_stations(rows, None)).all():
        lines.append("--station changed nothing: every row has its station.")
    if options.syntax and not is_among(rows["syntax"], [options.syntax]).any():
        lines.append("--syntax changed nothing: no row had a line to split.")
    return lines


def _stations(rows: pd.DataFrame, given: str | None) -> pd.Series:
    """As the input names them, or else as a library was told, or else as given now."""
    station = rows["station"]
    if "given_station" in rows:
        station = overlaid(station, rows["given_station"], ~filled(station))
    return overlaid(station, _throughout(rows, given), ~filled(station)) if given else station


def _place(
    rows: pd.DataFrame, kinds: Kinds, identify: Identify, options: ReadOptions
) -> tuple[Placement, dict[str, pd.Series]]:
    """Where each row goes, and the columns that this settles."""
    corpus, named, station = find_corpora(rows, _stations(rows, options.station), kinds)
    placement, songs, log = Placement.blank(corpus, named), Songs(rows, identify), None
    if kinds.in_log.any():
        zone = _option(rows, "given_timezone", options.timezone)
        log = place_logs(rows, kinds, zone, songs, placement)
    if placement.lists.min() < 0:
        note_relisted(rows, place_others(rows, kinds, placement), kinds, songs, placement)

    placement.assumptions += _idle_options(rows, log, options)
    columns = _mended_times(rows, kinds, log, placement)
    del log, songs
    notes = pd.Series(pd.Categorical.from_codes(placement.repeat, NOTES))
    columns["note"] = overlaid(rows["note"], notes, placement.repeat > 0)
    columns["corpus"] = pd.Series(name_corpora(rows, station, placement))
    placement.corpus = placement.counted_with[placement.corpus]
    return placement, columns


def arrange(
    rows: pd.DataFrame, identify: Identify, options: ReadOptions
) -> tuple[pd.DataFrame, Array, list[str]]:
    """The entries, when each was played (NaT if nothing tells), and what was assumed.

    The columns are moved out of `rows`, so that a large table is never held twice.
    """
    kinds = find_kinds(rows, _option(rows, "given_kind", options.kind))
    if "plays" in rows:  # Beside a time of day, a count is a player's total and not this row's.
        rows["plays"] = overlaid(rows["plays"], _throughout(rows, ""), kinds.in_log)
    placement, settled = _place(rows, kinds, identify, options)
    if "plays" in rows:
        settled["plays"] = counts_as_numbers(rows)
    is_set, order = kinds.is_set, _order(placement, kinds)
    settled["kind"] = pd.Series(pd.Categorical.from_codes(is_set.view(np.int8), KINDS))
    assumptions = placement.assumptions + _futures(kinds) + _kinds_assumed(kinds)
    lists, when = by_appearance(placement.lists[order])[0], take(compact(placement.when), order)
    del kinds, placement

    columns = {name: rows.pop(name) for name in list(rows) if name not in _USED_UP} | settled
    del settled
    entries = drain_rows(columns, order)
    entries["list"] = lists + 1
    entries["position"] = _positions(lists, is_set[order], entries.track_number)
    played_at = entries.played_at.to_numpy()
    is_played_at = np.array_equal(when, played_at.view(np.int64))
    return (
        in_column_order(entries),
        played_at if is_played_at else when.view("datetime64[us]"),
        assumptions,
    )
