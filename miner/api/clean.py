"""`miner clean`: the entries, with clean names and ids."""

from pathlib import Path
from typing import Any

import pandas as pd

from miner.api.identification import identify
from miner.api.interface import public
from miner.api.read import gather
from miner.identify.corrections import Source
from miner.options import ReadOptions
from parsers.errors import InputError


@public
def clean(
    inputs: Any,
    corrections: Source | None = None,
    *,
    musicbrainz: bool = False,
    contact: str | None = None,
    lookups: int | None = None,
    cache: str | Path | None = None,
    musicbrainz_url: str | None = None,
    **read_options: Any,
) -> pd.DataFrame:
    """The table that `miner clean` writes, from paths or a DataFrame, with the same options."""
    look_up = (contact, lookups, cache, musicbrainz_url)
    if not musicbrainz and any(value is not None for value in look_up):
        raise InputError("--contact, --lookups, --cache and --musicbrainz-url need --musicbrainz")
    cleaned = identify(gather(inputs, ReadOptions(**read_options)), corrections)
    return (cleaned.looked_up(*look_up) if musicbrainz else cleaned).entries
