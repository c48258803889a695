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
FIRST_MEMBER, OTHER_MEMBER = 0.5, 0.2
# The odds that a name means the reference's artist, before the user's data is heard: for a name
# of several words, one of one word, "The Nails" for Nails, and a marked namesake or everyday word.
FULL_NAME_ODDS, SURE_ODDS, DOUBTFUL_ODDS, AMBIGUOUS_ODDS = 400.0, 40.0, 4.0, 0.95
_ARTICLE = r"(?i)^the "
_OTHER_AND = r"(?i) (?:et|y|e|und|en|with) "  # "Amadou et Mariam" are Amadou & Mariam.
_ENSEMBLE = rf"(?i)\s+(?:big band|{BUILT_IN.pattern('ensembles')})$"


def _members(names: pa.Array) -> tuple[np.ndarray, pa.Array, np.ndarray]:
    """For each member of a joint credit or leader of an ensemble: credit, name, whether first."""
    joint = np.flatnonzero(strings.matches(names, f"{JOINED}|{_ENSEMBLE}"))
    parts = pc.split_pattern_regex(names.take(joint), JOINED)
    credit = joint[parts.value_parent_indices().to_numpy()]
    members = strings.sub(pc.utf8_trim_whitespace(parts.flatten()), _ENSEMBLE)
    return credit, members, np.diff(credit, prepend=-1) != 0


def _odds(names: pa.Array, row: np.ndarray, table: pd.DataFrame) -> np.ndarray:
    """That each name means the artist in its row of the reference, before the data is heard."""
    known = strings.array(table.artist).take(row)
    is_one_word = ~strings.holds(strings.sub(names, _ARTICLE), " ")
    gains_article = strings.matches(names, _ARTICLE) & ~strings.matches(known, _ARTICLE)
    kinds = [table.ambiguous.to_numpy()[row], is_one_word & gains_article, is_one_word]
    return np.select(kinds, [AMBIGUOUS_ODDS, DOUBTFUL_ODDS, SURE_ODDS], FULL_NAME_ODDS)


def _through_members(names: pa.Array, reference: Reference) -> pd.DataFrame:
    """Credit, row, weight and odds of each known member."""
    credit, members, is_first = _members(names)
    row = reference.find(members)
    found = np.flatnonzero(row >= 0)
    known = strings.array(reference.table.artist).take(row[found])
    # One word proves little: "Charts and Maps" does not hold The Charts.
    is_word = ~strings.holds(members.take(found), " ")
    found = found[~(is_word & strings.matches(known, _ARTICLE))]
    odds = _odds(members.take(found), row[found], reference.table)
    # Known members vouch for each other. "The Master Singers" has no one to vouch for Master.
    is_joint = np.bincount(credit)[credit[found]] > 1
    all_found = is_joint & ~np.isin(credit[found], np.delete(credit, found))
    doubted = np.where(is_joint & is_first[found], DOUBTFUL_ODDS, AMBIGUOUS_ODDS)
    doubted *= odds == SURE_ODDS
    table = pd.DataFrame({"credit": credit[found], "row": row[found]})
    table["weight"] = np.where(is_first[found], FIRST_MEMBER, OTHER_MEMBER)
    table["odds"] = np.where(all_found | (odds == FULL_NAME_ODDS), odds, doubted)
    table["odds"] = table.groupby("credit").odds.transform("max")
    return table[table.odds > 0]


def known_claims(names: pa.Array, reference: Reference) -> pd.DataFrame:
    """Claims about the names, with two further columns.

    `odds` says how likely the name is to mean the artist, and `is_whole` that it is not known
    only through a member.
    """
    row, styles = reference.find(names), strings.array(reference.table.styles)
    respelt = np.flatnonzero((row < 0) & strings.matches(names, _OTHER_AND))
    row[respelt] = reference.find(strings.sub(names.take(respelt), _OTHER_AND, " & "))
    whole, unknown = np.flatnonzero(row >= 0), np.flatnonzero(row < 0)
    members = _through_members(names.take(unknown), reference)
    subject = np.r_[whole, unknown[members.credit]]
    odds = np.zeros(len(names))
    odds[subject] = np.r_[_odds(names.take(whole), row[whole], reference.table), members.odds]
    texts = styles.take(np.r_[row[whole], members.row])
    weight = np.r_[np.ones(len(whole)), members.weight]
    claims = claims_of(subject, texts, weight, "reference", FURTHER_STYLE)
    return claims.assign(odds=odds[claims.subject], is_whole=row[claims.subject] >= 0)
