"""A programme's spellings are one programme: "Swing Shift", "SWINGSHIFT", "swng shft"."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import chain

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from rapidfuzz.distance import OSA

from miner.core import strings
from miner.core.codes import Array, first_rows, holding
from miner.core.keys import array_keys, fold, plain_letters
from parsers.errors import InputError

_NAMES_OFFERED = 8
# A stray spelling is used for a show or two, beside a name with this many times its plays.
_RARE_RATIO = 10
_LETTERS_PER_SLIP, _MOST_SLIPS = 10, 2
# The share of a stray spelling's plays that must fall in the usual one's hours.
_IN_ITS_HOURS = 0.8
# A longer name is a description, which nobody shortens.
_LONGEST_NAME = 40


def _keys(names: pa.Array) -> pa.Array:
    return strings.fill(strings.sub(array_keys(names), " "), pc.utf8_trim_whitespace(names))


def programme_codes(programme: pd.Series) -> Array:
    """A code for each row, equal for the names with one key."""
    codes, names = strings.encode(programme)
    return strings.encode(_keys(names))[0][codes]


def _shorten(keys: pa.Array, name: str) -> Array:
    """Marks keys in which each word of the name keeps its first letter or is left out: "W.B.E."."""
    words = re.findall(r"[^\W_]+", plain_letters(fold(name)).removeprefix("the "))
    if not words or len(name) > _LONGEST_NAME:
        return np.zeros(len(keys), bool)
    first, *others = [word[0] + "".join(f"{letter}?" for letter in word[1:]) for word in words]
    found = strings.matches(keys, f"^{first}{''.join(f'({word})?' for word in others)}$")
    # The first word alone may be another show: "Jazz" and "Jazz Extra".
    return found & ~strings.matches(keys, f"^{first}$") if others else found


def _lookalikes(keys: pa.Array, names: pa.Array, rows: Array) -> Iterator[tuple[int, int]]:
    """Each rare programme beside a usual one whose name it may shorten or misspell."""
    texts, by_initial_and_number = keys.to_pylist(), defaultdict(list)
    for number in np.flatnonzero(rows):
        by_initial_and_number[texts[number][0], re.sub(r"\D", "", texts[number])].append(number)
    for alike in map(np.array, by_initial_and_number.values()):
        for usual in alike[rows[alike] >= _RARE_RATIO * rows[alike].min()]:
            rarer = alike[rows[alike] * _RARE_RATIO <= rows[usual]]
            slips = min(len(texts[usual]) // _LETTERS_PER_SLIP, _MOST_SLIPS)
            shortened = _shorten(keys.take(rarer), names[usual].as_py())
            for rare, is_shortened in zip(rarer, shortened, strict=True):
                if is_shortened or OSA.distance(texts[rare], texts[usual]) <= slips:
                    yield rare, usual


def _airtimes(entries: pd.DataFrame, rows: Array) -> tuple[Array, Array]:
    """For some rows, a number for their station's day, and one for its hour of the week."""
    hours = entries["played_at"].to_numpy()[rows].astype("datetime64[h]").view(np.int64)
    station = strings.encode(entries["corpus"])[0][rows].astype(np.int64) << 32
    return station + hours // 24, station + hours % (7 * 24)


def _heads(entries: pd.DataFrame, programme: Array, keys: pa.Array, names: pa.Array) -> Array:
    """For each programme, the one that it is a stray spelling of, or itself.

    Names alone prove nothing. The stray must fill the other's hours of the week, on days when the
    other is missing, and there must be only one such other.
    """
    head = np.arange(len(keys))
    if len(keys) < 2 or "time_precision" not in entries:
        return head
    timed = strings.is_among(entries["time_precision"], ["full"])
    rows = np.bincount(programme[timed], minlength=len(keys)) * strings.filled(keys)
    pairs = list(_lookalikes(keys, names, rows))
    aired = {
        number: _airtimes(entries, np.flatnonzero(timed & (programme == number)))
        for number in set(chain(*pairs))
    }
    fitting = defaultdict(list)
    for rare, usual in pairs:
        (days, hours), (usual_days, usual_hours) = aired[rare], aired[usual]
        if (
            np.isin(hours, usual_hours).mean() >= _IN_ITS_HOURS
            and not np.isin(days, usual_days).any()
        ):
            fitting[rare].append(usual)
    for rare in sorted(fitting, key=lambda number: -rows[number]):
        if len(found := set(head[fitting[rare]])) == 1:
            head[rare] = found.pop()
    return head


def programmes(entries: pd.DataFrame) -> pd.Series:
    """Each row's programme under its best spelling, as a categorical; "" where it has none.

    The best spelling is the commonest of those that have both capitals and small letters.
    """
    codes, names = strings.encode(entries["programme"])
    key, keys = strings.encode(_keys(names))
    one_case = strings.mask(pc.utf8_is_upper(names)) | strings.mask(pc.utf8_is_lower(names))
    rows = np.bincount(codes, minlength=len(names))
    ranked = np.lexsort((pc.rank(names).to_numpy(), -rows, one_case))
    best = pc.utf8_trim_whitespace(names.take(ranked[first_rows(key[ranked])]))
    heads, place = np.unique(_heads(entries, key[codes], keys, best), return_inverse=True)
    shown = pd.Index(strings.series(best.take(heads)))
    named = pd.Categorical.from_codes(place.astype(np.int32)[key][codes], shown)
    return pd.Series(named, entries.index, name="programme")


def in_programmes(entries: pd.DataFrame, wanted: Sequence[str]) -> Array:
    """Marks the rows of these programmes, however either is spelt."""
    codes, names = strings.encode(entries["programme"])
    keys, wanted_keys = _keys(names), _keys(strings.array(wanted))
    for name, place in zip(wanted, strings.find(wanted_keys, keys), strict=True):
        if place < 0:
            present = [known for known in programmes(entries).value_counts().index if known]
            near = get_close_matches(name, present) or present[:_NAMES_OFFERED]
            found = f"programmes include {', '.join(near)}" if near else "rows name no programme"
            raise InputError(f"--programme {name}: not found; the input's {found}")
    programme = programmes(entries).cat.codes.to_numpy()
    return holding(programme, programme[(strings.find(keys, wanted_keys) >= 0)[codes]])
