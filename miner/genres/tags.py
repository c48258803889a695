"""Claims from the input's own genre column."""

import numpy as np
import pandas as pd

from miner.core import strings
from miner.genres.claims import claims_of, no_claims

# Twice the reference's weight: where the two differ, users know their own music best.
TAG_WEIGHT = 2.0
# Some services sort a list by the alphabet, so its first style leads by only a little.
LATER_STYLE = 0.9


def tag_counts(subject: np.ndarray, tags: pd.Series) -> pd.DataFrame:
    """Subject, tag, and the share of the subject's rows that have the tag."""
    tagged = np.flatnonzero(strings.filled(tags) & (subject >= 0))
    codes, texts = strings.encode(tags.iloc[tagged])
    table = pd.DataFrame({"subject": subject[tagged], "code": codes}).value_counts(sort=False)
    table = table.reset_index(name="rows")
    rows = np.bincount(subject + 1)[table.subject + 1]
    tag = strings.series(texts.take(table.code.to_numpy()))
    return pd.DataFrame({"subject": table.subject, "tag": tag, "share": table.rows / rows})


def tag_claims(subject: np.ndarray, tags: pd.Series) -> pd.DataFrame:
    """Each subject's rows share one claim, so a tag on few of them counts for little."""
    if not strings.filled(tags).any():
        return no_claims()
    table = tag_counts(subject, tags)
    weight = TAG_WEIGHT * table.share.to_numpy()
    return claims_of(
        table.subject.to_numpy(), strings.array(table.tag), weight, "input", LATER_STYLE
    )
