"""What the reference knows of a name: as a whole, or through the members of a joint credit."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from miner.core import strings
from miner.genres.claims import claims_of
from miner.reference.artists import Reference
from miner.split.credits import JOINED
from parsers.vocabulary.words import BUILT_IN

# An artist's further styles count this much beside the main one.
FURTHER_STYLE = 0.25
# A joint credit sounds most like its first member, and less surely so than that artist alone.
FIRST_MEMBER, OTHER_MEMBER = 0.6, 0.3
# The odds that a name means the reference's artist, before the user's data is heard.
PLAIN_ODDS, AMBIGUOUS_ODDS = 40.0, 0.8
_ENSEMBLE = rf"(?i)\s+(?:big band|{BUILT_IN.pattern('ensembles')})$"


def _members(names: pa.Array) -> tuple[np.ndarray, pa.Array, np.ndarray]:
    """For each member of a joint credit or leader of an ensemble: credit, name, whether first."""
    joint = np.flatnonzero(strings.matches(names, f"{JOINED}|{_ENSEMBLE}"))
    parts = pc.split_pattern_regex(names.take(joint), JOINED)
    credit = joint[parts.value_parent_indices().to_numpy()]
    members = strings.sub(pc.utf8_trim_whitespace(parts.flatten()), _ENSEMBLE)
    return credit, members, np.diff(credit, prepend=-1) != 0


def known_claims(names: pa.Array, reference: Reference) -> tuple[pd.DataFrame, np.ndarray]:
    """Claims about each name, and the odds that it is the artist whom they describe."""
    table, row = reference.table, reference.find(names)
    ambiguous, styles = table.ambiguous.to_numpy(), strings.array(table.styles)
    whole, unknown = np.flatnonzero(row >= 0), np.flatnonzero(row < 0)
    odds = np.full(len(names), AMBIGUOUS_ODDS)
    odds[whole[~ambiguous[row[whole]]]] = PLAIN_ODDS

    credit, members, is_first = _members(names.take(unknown))
    credit, member_row = unknown[credit], reference.find(members)
    found = member_row >= 0
    # One word proves little: "Hope & Social" is no duet, and "Sam & the Womp" has no Sam we know.
    is_full_name = strings.holds(members, " ") & ~strings.matches(members, r"(?i)^the \S+$")
    all_found = np.bincount(credit, ~found, len(names))[credit] == 0
    credit, member_row, is_first = credit[found], member_row[found], is_first[found]
    odds[credit[(is_full_name | all_found)[found] & ~ambiguous[member_row]]] = PLAIN_ODDS
    weight = np.where(is_first, FIRST_MEMBER, OTHER_MEMBER)
    claims = [
        claims_of(whole, styles.take(row[whole]), np.ones(len(whole)), "reference", FURTHER_STYLE),
        claims_of(credit, styles.take(member_row), weight, "reference", FURTHER_STYLE),
    ]
    return pd.concat(claims, ignore_index=True), odds
