"""What a tagger should change: one row for each cell that is wrong."""

from collections.abc import Collection

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from miner.core import strings
from miner.core.codes import number_distinct, total
from miner.core.keys import array_keys
from miner.core.sets import Sets
from miner.identify.identities import Identities
from miner.identify.known_names import DISTINCTIVE_KEY
from miner.identify.locations import full_paths
from miner.identify.mending import KINDS, SAFE_KINDS, MendedCell, mend
from miner.identify.merging import Groups
from miner.identify.records import Records, text_column
from miner.reference.artists import AMBIGUOUS_WEIGHT
from miner.split.notes import NOT_MUSIC
from miner.split.repair import repair
from miner.split.versions import TAGGED
from parsers.errors import InputError

__all__ = ["COLUMNS", "KINDS", "SAFE_KINDS", "changes_of"]

COLUMNS = ("row", "source", "line", "location", "field", "old", "new", "kind", "reason")
_AUTHORITIES = strings.array(["", "the reference", "MusicBrainz", "corrections"])
_REFERENCE, _LOOKED_UP, _CORRECTIONS = 1, 2, 3


def _as_written(entries: pd.DataFrame, field: str) -> pa.Array:
    """The field before reading repaired it, or took a number or an album out of a title."""
    read, raw = text_column(entries, field), text_column(entries, "raw")
    cells = pc.split_pattern(raw, " | ")
    row, cell = pc.list_parent_indices(cells).to_numpy(), cells.flatten()
    row, cell = row[strings.filled(cell)], cell.filter(strings.filled(cell))
    repaired, value = repair(cell), read.take(row)
    same = strings.equal(repaired, value)
    if field == "title":
        line = strings.matches(text_column(entries, "syntax").take(row), r"\{artist\}")
        pairs = zip(value.to_pylist(), repaired.to_pylist(), strict=True)
        same |= ~line & np.array([bool(title) and title in text for title, text in pairs], bool)
    place = np.arange(len(read))
    place[row[same]] = len(read) + np.flatnonzero(same)
    return pa.concat_arrays([read, cell]).take(place)


def _rules(records: Records, level: str, *decisions: str) -> list[int]:
    return [r.name for r in records.rules if r.level == level and r.decision in decisions]


def _best_names(records: Records, groups: Groups, level: str) -> tuple[pa.Array, np.ndarray]:
    """For each node, the spelling to write and who chose it.

    The reference's own spelling is written only for its accents; its capitals are no better than
    those of a collector or a shop.
    """
    nodes = groups.nodes
    held = nodes.names.name.take(nodes.spelling[nodes.best])
    accented = ~strings.equal(held, nodes.name)
    accented[accented] = strings.matches(nodes.name.filter(accented), r"[^\PL -~]")
    confirmed = nodes.confirmed & (accented | strings.equal(held, nodes.name))
    authority = confirmed * _REFERENCE
    authority[groups.of_record[_rules(records, level, "merge", "rename")]] = _CORRECTIONS
    return strings.choose(confirmed, nodes.name, held), authority


def _share_music(
    records: Records, variant: np.ndarray, one: np.ndarray, other: np.ndarray
) -> np.ndarray:
    """Whether the artists' spellings of two records have a title or an album in common."""
    contexts = records.titles.key[records.title], records.albums.key[records.album]
    one, other = variant[one], variant[other]
    by_title, by_album = (Sets.of(variant, keys, len(records)) for keys in contexts)
    return by_title.shared(one, other) + by_album.shared(one, other) > 0


def _have_namesakes(records: Records, names: pa.Array) -> np.ndarray:
    is_short = strings.lengths(array_keys(names)) < DISTINCTIVE_KEY
    return is_short | (records.reference.knows(names) == AMBIGUOUS_WEIGHT)


def _cells(
    entries: pd.DataFrame, found: Identities, field: str
) -> tuple[list[MendedCell], np.ndarray, np.ndarray]:
    """The distinct cells of a field that may be wrong; the rows, and the cell that each has."""
    records, of_row = found.records, found.records.of_row
    level, groups, head = found.level_of(field)
    nodes, names = groups.nodes, groups.nodes.names
    best, authority = _best_names(records, groups, level)
    if field == "artist" and found.looked_up is not None:
        authority[strings.filled(found.looked_up)] = _LOOKED_UP
        best = strings.fill(found.looked_up, best)
    best = strings.choose(nodes.named, best, "")
    variant = number_distinct(nodes.of_record, names.name_number[nodes.spelling])[0]
    rows_with = total(variant, records.plays, len(records)).astype(np.int64)[variant]

    written, texts = strings.encode(_as_written(entries, field))
    cell, row = number_distinct(written, variant[of_row], head[of_row])
    record = of_row[row]
    spelling, head = nodes.spelling[record], head[record]
    columns = [texts.take(written[row]), names.written.take(spelling)]
    columns += [names.name.take(spelling), best.take(head)]
    suspect = ~strings.equal(columns[0], columns[3]) | strings.matches(columns[0], TAGGED)
    suspect &= ~np.isin(variant[record], variant[_rules(records, level, "keep")])
    record, head = record[suspect], head[suspect]
    # Titles and albums are compared only within one artist.
    shares, namesakes = np.ones(len(head), bool), np.zeros(len(head), bool)
    if field == "artist":
        shares = _share_music(records, variant, record, nodes.best[head])
        namesakes = _have_namesakes(records, best.take(head))
    values = [
        *(column.filter(suspect).to_pylist() for column in columns),
        rows_with[record].tolist(),
        rows_with[nodes.best[head]].tolist(),
        _AUTHORITIES.take(authority[head]).to_pylist(),
        shares.tolist(),
        namesakes.tolist(),
    ]
    rows = np.flatnonzero(suspect[cell] & ~entries["note"].isin(NOT_MUSIC).to_numpy())
    cells = [MendedCell(field, *value) for value in zip(*values, strict=True)]
    return cells, rows, (np.cumsum(suspect) - 1)[cell[rows]]


def _changes_of_field(
    entries: pd.DataFrame, found: Identities, field: str, kinds: Collection[str]
) -> pd.DataFrame:
    cells, rows, cell = _cells(entries, found, field)
    faults = [mend(each, kinds, found.records.vocabulary) for each in cells]
    wrong = np.array([fault is not None for fault in faults], bool)[cell]
    texts = pd.DataFrame(
        [
            (each.written, *(fault or ("", "", "")))
            for each, fault in zip(cells, faults, strict=True)
        ],
        columns=["old", "kind", "reason", "new"],
        dtype="str",
    )
    return texts.take(cell[wrong]).assign(row=rows[wrong] + 1, field=field)


def changes_of(entries: pd.DataFrame, found: Identities, kinds: Collection[str]) -> pd.DataFrame:
    """The changes of these kinds. `entries` is the clean table."""
    for kind in set(kinds) - set(KINDS):
        raise InputError(f"no kind of change {kind!r}; choose among {', '.join(KINDS)}")
    fields = [_changes_of_field(entries, found, f, kinds) for f in ("artist", "title", "album")]
    table = pd.concat(fields).sort_values("row", kind="stable", ignore_index=True)
    places = entries.filter(["source", "line", "location", "folder"]).take(table["row"] - 1)
    places = places.reset_index(drop=True)
    location = strings.series(full_paths(places))
    return table.assign(source=places.source, line=places.line, location=location)[list(COLUMNS)]
