"""Large inputs: portions of whole lists, and categorical columns."""

import pandas as pd
import pytest

from miner.split.syntax import portions, split_entries
from parsers.collect import parse_frame
from parsers.contract import Options

TEXTS = ["source", "text", "artist", "title", "album", "album_artist", "list_name", "track_number"]
TEMPLATE = parse_frame(pd.DataFrame({"artist": ["a"], "title": ["b"]}), Options()).rows
# Three lists whose rows are interleaved, and a table's rows.
ROWS = [
    ("a", "1. Creep - Radiohead", "", ""),
    ("b", "Can / Spoon", "", ""),
    ("a", "2. Lucky - Radiohead", "", ""),
    ("c", "", "BjÃ¶rk", "Hunter"),
    ("b", "Can / Soup", "", ""),
    ("d", "Pulp - Babies", "", ""),
    ("c", "", "Bicep", "Bicep - Glue"),
    ("c", "", "Low", "Lies"),
]
EXPECTED = [
    ["Radiohead", "Creep", "1", "1. Creep - Radiohead"],
    ["Can", "Spoon", "", "Can / Spoon"],
    ["Radiohead", "Lucky", "2", "2. Lucky - Radiohead"],
    ["Björk", "Hunter", "", "BjÃ¶rk"],
    ["Can", "Soup", "", "Can / Soup"],
    ["Pulp", "Babies", "", "Pulp - Babies"],
    ["Bicep", "Glue", "", "Bicep - Glue"],
    ["Low", "Lies", "", ""],
]


@pytest.mark.parametrize("dtype", ["str", "category"])
@pytest.mark.parametrize("size", [1, 3, 100])
def test_the_result_is_the_same_in_any_portions_and_either_type(monkeypatch, size, dtype):
    monkeypatch.setattr(portions, "PORTION_LINES", size)
    table = TEMPLATE.iloc[[0] * len(ROWS)].reset_index(drop=True)
    table[TEXTS[:4]] = ROWS
    table = table.astype(dict.fromkeys(TEXTS, dtype))
    entries = split_entries(table)
    assert entries[["artist", "title", "track_number", "raw"]].to_numpy().tolist() == EXPECTED
