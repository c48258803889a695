import pandas as pd

import miner


def counts(names, **options):
    """`miner.pages` as (a, b) -> pages, with None for unknown."""
    table = miner.pages(names, **{"announce": lambda _: None} | options)
    return {(a, b): None if pd.isna(n) else n for a, b, n, _ in table.itertuples(index=False)}
