"""The user's corrections. They have the review table's columns, so its rows can be pasted in."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from miner.core.keys import name_key
from parsers.errors import InputError

COLUMNS = ("decision", "level", "artist", "name", "into")
Source: TypeAlias = str | Path | pd.DataFrame

_DECISIONS = {
    **dict.fromkeys(("merge", "merged"), "merge"),
    **dict.fromkeys(("apart", "keepapart", "keptapart", "separate"), "apart"),
    **dict.fromkeys(("rename", "renamed"), "rename"),
    **dict.fromkeys(("ignore", "ignored"), "ignore"),
}
_LEVELS = {"artist": "artist", "song": "song", "title": "song", "album": "album"}


def _rule(decision: str, level: str, artist: str, name: str, into: str) -> tuple[str, ...]:
    if name_key(decision) not in _DECISIONS:
        raise InputError(f"the decision {decision!r} must be merge, apart, rename or ignore")
    if level and name_key(level) not in _LEVELS:
        raise InputError(f"the level {level!r} must be artist, song or album")
    decision = _DECISIONS[name_key(decision)]
    level = _LEVELS[name_key(level)] if level else "song" if artist and name else "artist"
    if level == "artist":
        artist, name = "", name or artist
    if not name:
        raise InputError("write the spelling to correct under `name`")
    if level != "artist" and not artist:
        raise InputError(f"write the artist of the {level} {name!r} under `artist`")
    if decision != "ignore" and not into:
        raise InputError(f"write the other name for {name!r} under `into`")
    return decision, level, artist, name, into


def _read(source: Source) -> list[tuple[str, ...]]:
    if isinstance(source, pd.DataFrame):
        place, table = "corrections", source.rename(columns=lambda name: str(name).lower())
    else:
        from parsers.side import read_side_table

        place, table = str(source), read_side_table(Path(source), (*COLUMNS, "action"))
    if "decision" not in table:
        table = table.rename(columns={"action": "decision"})
    if "decision" not in table:
        raise InputError(f"{place}: the header must name the columns {', '.join(COLUMNS)}")
    rules = []
    cells = table.reindex(columns=COLUMNS).astype(object).fillna("").to_numpy()
    for line, row in zip(table.attrs.get("lines", count(2)), cells, strict=False):
        fields = [str(cell).strip() for cell in row]
        try:
            rules += [_rule(*fields)] if any(fields) else []
        except InputError as error:
            raise InputError(f"{place}, line {line}: {error}") from None
    return rules


def read_corrections(sources: Sequence[Source]) -> pd.DataFrame:
    """One checked table of rules, with `level` filled in."""
    rules = [rule for source in sources for rule in _read(source)]
    return pd.DataFrame(list(dict.fromkeys(rules)), columns=COLUMNS)
