"""`miner chart`: plays counted over cleaned names."""

from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

import pandas as pd

from miner.api.identification import identify
from miner.api.interface import public
from miner.api.read import Reading, gather
from miner.charts.chart import Chart, columns_read, make_chart
from miner.charts.request import ChartRequest
from miner.lists.narrow import period
from miner.options import ReadOptions


def charted(
    inputs: Any,
    options: ReadOptions,
    corrections: Path | None,
    new_since: str | date | None,
    **choices: Any,
) -> tuple[Chart, Reading, pd.DataFrame]:
    """The chart, with the reading and the noted rows that it was made from."""
    request = ChartRequest(
        since=period("--since", options.since),
        until=period("--until", options.until),
        new_since=period("--new-since", new_since),
        **choices,
    )
    # All dates are read, so that a week has the names and the history that the whole log gives it.
    reading = gather(inputs, replace(options, since=None, until=None), corrections)
    cleaned = identify(reading, corrections)
    entries = cleaned.columns(columns_read(request))
    if request.level == "genre":
        from miner.api.genres import genres_of

        entries = entries.assign(genre=genres_of(reading, cleaned).genre)
    return make_chart(entries, request), reading, cleaned.rows


@public
def chart(
    inputs: Any,
    *,
    level: str | None = None,
    by: str | None = None,
    per: str | None = None,
    top: int | None = None,
    week_starts: str = "monday",
    new_since: str | date | None = None,
    corrections: Path | None = None,
    **read_options: Any,
) -> pd.DataFrame:
    """Rank titles, artists, albums or genres by their plays.

    Args:
        inputs: A path, several paths or a DataFrame.
        level: "title", "artist", "album" or "genre"; by default, titles if the input has any.
        by: "week", "month", "quarter" or "year" gives a chart for each period.
        per: "station" or "programme" gives a chart for each, side by side.
        top: Keep the ranks up to this one, with ties.
        week_starts: The first day of a chart week.
        new_since: Keep only music that was first played on or after this date.
        corrections: A file of your own merges and renames.

    Returns:
        The table of `miner chart`. Its `attrs["left_out"]` counts the plays that lack a name or
        a date, by reason.
    """
    choices = {"level": level, "by": by, "per": per, "top": top, "week_starts": week_starts}
    made, _, _ = charted(inputs, ReadOptions(**read_options), corrections, new_since, **choices)
    made.table.attrs["left_out"] = made.left_out
    return made.table
