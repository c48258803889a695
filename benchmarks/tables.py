"""Benchmark results as the Markdown tables of docs/."""

import pandas as pd


def show(title: str, table: pd.DataFrame) -> None:
    rows = [list(table.columns), ["---"] * table.shape[1], *table.itertuples(index=False)]
    print(f"\n### {title}\n")
    for row in rows:
        cells = ("" if pd.isna(v) else f"{v:.3f}" if isinstance(v, float) else v for v in row)
        print("|", " | ".join(map(str, cells)), "|", flush=True)
