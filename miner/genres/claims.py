"""Claims: what a label, a tag or the reference says that an artist or title is.

A table of claims has a row for each statement: its `subject` (an artist's or item's number),
`genre`, `style`, `weight` and `basis`. The genre with the most weight wins.
"""

import numpy as np
import pandas as pd
import pyarrow as pa

from miner.core import strings
from miner.reference.styles import genre_of_style, plain_styles, read_styles

COLUMNS = ["genre", "style", "confidence", "genre_basis"]
# The values of `genre_basis`, in their order of precedence.
BASES = {
    "correction": "your corrections",
    "label": "your labels",
    "input": "the input's genre column",
    "remixer": "the remixer",
    "reference": "the reference of artists",
    "guest": "a guest",
    "company": "the company kept",
}
# No listener draws a firm line between these, so taking one for another is half right.
KIN, NEAR_MISS = ("Rock", "Pop", "Punk", "Metal"), 0.5
# A genre is given only where it is more likely right than wrong.
LEAST_CONFIDENCE = 0.5
# The weight against every claim. Beside it, a claim of weight 1 is right nine times in ten.
DOUBT = 0.11
_TYPES = {"subject": int, "genre": "str", "style": "str", "weight": float, "basis": "str"}


def weight_for(confidence: np.ndarray) -> np.ndarray:
    """The weight at which a claim that stands alone has this confidence."""
    return DOUBT * confidence / np.maximum(1 - confidence, 1e-6)


def no_claims() -> pd.DataFrame:
    return pd.DataFrame({name: pd.array([], kind) for name, kind in _TYPES.items()})


def claims_of(
    subject: np.ndarray, texts: pa.Array, weight: np.ndarray, basis: str, later: float = 1.0
) -> pd.DataFrame:
    """Claims from genres as written. A list shares its weight: `later` to 1 for the first style."""
    codes, distinct = strings.encode(texts)
    rows = []
    for code, text in enumerate(distinct.to_pylist()):
        styles = read_styles(text)
        shares = [1.0 if place == 0 else later for place in range(len(styles))]
        rows += [
            (code, genre_of_style()[style], style, share / sum(shares))
            for style, share in zip(styles, shares, strict=True)
        ]
    types = {"code": codes.dtype, "genre": "str", "style": "str", "share": float}
    meanings = pd.DataFrame(rows, columns=list(types)).astype(types)
    table = pd.DataFrame({"subject": subject, "code": codes, "weight": weight})
    table = table.merge(meanings, on="code")
    table = table.assign(weight=table.weight * table.share, basis=basis)
    return table[list(_TYPES)].astype({"basis": "str"})


def _heaviest(table: pd.DataFrame, by: str) -> pd.DataFrame:
    """Each subject's row with the most of a column; of equals, the first."""
    ranked = table.sort_values(by, ascending=False, kind="stable")
    return ranked.drop_duplicates("subject").set_index("subject")


def verdicts_of(claims: pd.DataFrame) -> pd.DataFrame:
    """The verdict on each subject that has claims: COLUMNS, indexed by subject."""
    claims = claims.reset_index(drop=True)
    support = claims.groupby(["subject", "genre"], sort=False).weight.transform("sum")
    total = claims.groupby("subject", sort=False).weight.transform("sum")
    is_kin = claims.genre.isin(KIN)
    of_kin = (claims.weight * is_kin).groupby(claims.subject, sort=False).transform("sum")
    support += NEAR_MISS * is_kin * (of_kin - support)
    claims = claims.assign(confidence=support / (total + DOUBT))
    winners = _heaviest(claims, "confidence")
    agreeing = claims[claims.genre.array == winners.genre.reindex(claims.subject).array]
    # "Rock" from a tag and "grunge" from the reference make grunge.
    is_fine = ~agreeing["style"].isin([*plain_styles(), ""])
    styles = _heaviest(agreeing.assign(rank=is_fine * total.max() + agreeing.weight), "rank")
    verdicts = winners.assign(
        style=styles["style"], genre_basis=_heaviest(agreeing, "weight").basis
    )
    is_guess = (verdicts.genre_basis == "guest") & (verdicts.confidence < LEAST_CONFIDENCE)
    return verdicts.loc[~is_guess, COLUMNS]


def for_all(verdicts: pd.DataFrame, size: int) -> pd.DataFrame:
    """A row for every subject; those without a verdict have no genre and no confidence."""
    table = verdicts.reindex(range(size)).rename_axis(None)
    return table.fillna({"genre": "", "style": "", "genre_basis": ""})
