"""What chart is asked for."""

from dataclasses import dataclass

import pandas as pd

from miner.options import CHART_LEVELS, CHART_PERIODS, CHART_SIDES, WEEKDAYS
from parsers.errors import InputError


@dataclass(frozen=True)
class ChartRequest:
    """`miner.chart` describes the fields."""

    level: str | None = None
    by: str | None = None
    per: str | None = None
    top: int | None = None
    week_starts: str = WEEKDAYS[0]
    since: pd.Period | None = None
    until: pd.Period | None = None
    new_since: pd.Period | None = None

    def __post_init__(self) -> None:
        choices = {
            "level": CHART_LEVELS,
            "by": CHART_PERIODS,
            "per": CHART_SIDES,
            "week_starts": WEEKDAYS,
        }
        for name, known in choices.items():
            if (given := getattr(self, name)) not in (None, *known):
                raise InputError(f"{name} must be one of {', '.join(known)}, not {given!r}")
        if self.top is not None and self.top < 1:
            raise InputError(f"top must be 1 or more, not {self.top}")
        if self.new_since and self.level == "genre":
            raise InputError("--new-since picks titles, artists or albums, not genres")

    @property
    def needs_dates(self) -> bool:
        return bool(self.by or self.since or self.until or self.new_since)
