"""Corrections, from a file or a DataFrame."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from miner.identify.corrections import COLUMNS, checked_rule
from parsers.errors import InputError
from parsers.side import read_side_table

Source: TypeAlias = str | Path | pd.DataFrame
_FIRST_LINE = 2  # below the header


def _read(source: Source) -> list[tuple[str, ...]]:
    if isinstance(source, pd.DataFrame):
        place, table = "corrections", source.rename(columns=lambda name: str(name).lower())
    else:
        place, table = str(source), read_side_table(Path(source), (*COLUMNS, "action"))
    if "decision" not in table:
        table = table.rename(columns={"action": "decision"})
    if "decision" not in table:
        raise InputError(f"{place}: the header must name the columns {', '.join(COLUMNS)}")
    rules = []
    cells = table.reindex(columns=COLUMNS).astype(object).fillna("").to_numpy()
    for line, row in zip(table.attrs.get("lines", count(_FIRST_LINE)), cells, strict=False):
        fields = [str(cell).strip() for cell in row]
        try:
            rules += [checked_rule(*fields)] if any(fields) else []
        except InputError as error:
            raise InputError(f"{place}, line {line}: {error}") from None
    return rules


def read_corrections(sources: Sequence[Source]) -> pd.DataFrame:
    """One checked table of rules, with `level` filled in."""
    rules = [rule for source in sources for rule in _read(source)]
    return pd.DataFrame(list(dict.fromkeys(rules)), columns=COLUMNS, dtype="str")
