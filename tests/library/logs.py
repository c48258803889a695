"""Small logs to store."""

import pandas as pd

import miner


def plays(first, last):
    """Plays `first` to `last` of one endless log, four minutes apart, with replays."""
    numbers = pd.Series(range(first, last))
    return pd.DataFrame(
        {
            "time": (pd.Timestamp("2024-03-01") + numbers * pd.Timedelta("4min")).astype("str"),
            "artist": "Band " + (numbers % 7).astype("str"),
            "title": "Song " + numbers.astype("str"),
        }
    )


def saved(table, path):
    table.to_csv(path, index=False)
    return path


def titles(inputs, **options):
    entries = miner.read(inputs, **options)
    return list(entries.title[entries.note == ""])
