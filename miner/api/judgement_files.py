"""People's judgements: filled-in sheets of clusters, pairs and triplets."""

import os
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from miner.evaluate.judgements import FORMS
from parsers.errors import InputError
from parsers.side import read_side_table

_COLUMNS = [*(name for names in FORMS.values() for name in names), "verdict", "similar", "judge"]
_WORDS = {
    "good": ("good", "yes", "y", "true", "1", "1.0", "similar"),
    "wrong": ("wrong", "no", "n", "false", "0", "0.0", "dissimilar", "bad"),
    "unknown": ("unknown", "?"),
    "": ("",),
}
_VERDICTS = {word: verdict for verdict, words in _WORDS.items() for word in words}


def _read(path: str | os.PathLike[str]) -> tuple[str, pd.DataFrame]:
    table = read_side_table(path, _COLUMNS)
    lines = table.attrs.pop("lines")
    table = table.apply(lambda column: column.str.strip())
    form = next((form for form, names in FORMS.items() if set(names) <= set(table)), None)
    if form is None:
        raise InputError(
            f"{path}: judgements need the columns members and verdict; a, b and perhaps similar; "
            "or target, chosen and other"
        )
    unsaid = pd.Series("" if form == "sheet" else "good", table.index)
    written = table.get("verdict", table.get("similar", unsaid))
    verdicts = written.str.lower().map(_VERDICTS)
    if verdicts.isna().any():
        row = int(verdicts.isna().argmax())
        raise InputError(
            f"{path}, line {lines[row]}: {written[row]!r} is no verdict; "
            "write good, wrong or unknown (or yes or no)"
        )
    judges = table.get("judge", pd.Series("", table.index)).replace("", os.fspath(path))
    names = table[list(FORMS[form])]
    answered = (verdicts != "") & (names != "").all(axis=1)
    if not answered.any():
        raise InputError(f"{path}: holds no judgement; fill in at least one row")
    return form, names.assign(verdict=verdicts, judge=judges)[answered]


def read_judgements(paths: Iterable[str | os.PathLike[str]]) -> dict[str, pd.DataFrame]:
    """For each form given, its names, `verdict` and `judge`. A file is a judge unless it says."""
    tables: dict[str, list[pd.DataFrame]] = {}
    for form, table in map(_read, paths):
        tables.setdefault(form, []).append(table)
    return {form: pd.concat(parts, ignore_index=True) for form, parts in tables.items()}


def is_filled_in(sheet: Path) -> bool:
    """Whether replacing this file could lose someone's work."""
    try:
        table = read_side_table(sheet, ["level", "members"])
    except InputError:
        return sheet.exists()
    return bool((table.drop(columns=["level", "members"], errors="ignore") != "").any(axis=None))
