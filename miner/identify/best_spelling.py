"""The best of the spellings that share a key."""

import re
from functools import lru_cache

import numpy as np
import pyarrow.compute as pc

from miner.core import strings
from miner.core.codes import changes, greatest, number, total
from miner.identify.spellings import Names

# A spelling's plays are multiplied by these. People drop accents and articles far more often
# than they invent them, and a log typed in capitals says nothing about case.
ACCENTS, ARTICLE, CAPITALS, LOWER_CASE, DAMAGED, IN_CORRECTIONS = 30, 1.5, 0.01, 0.1, 1e-6, 1e-9
_ACRONYM_LENGTH = 5
_WORD = re.compile(r"\w[\w'’´]*")
_KEPT = re.compile(r"(?!(?:MRS?|DR|ST|PT)$)(?:[IVX]{2,4}|[B-DF-HJ-NP-TV-XZ]{2,}|\D.*\d.*)")


def _quality(names: Names) -> np.ndarray:
    foreign = ~strings.mask(pc.string_is_ascii(names.name))
    foreign[foreign] = strings.matches(names.name.filter(foreign), r"[^\PL -~]")
    quality = np.where(foreign, ACCENTS, 1.0)
    quality[strings.mask(pc.starts_with(names.name, "The "))] *= ARTICLE
    quality[strings.mask(pc.utf8_is_lower(names.name))] *= LOWER_CASE
    quality[names.damaged] *= DAMAGED
    return quality


def best_records(
    node: np.ndarray,
    size: int,
    names: Names,
    spelling: np.ndarray,
    plays: np.ndarray,
    case_counts: np.ndarray | None = None,
) -> np.ndarray:
    """For each node, a record that has its best spelling.

    `case_counts` marks records whose other text is in mixed case; a short name in capitals there
    is meant so (ABBA).
    """
    shouted = names.capitals[spelling]
    if case_counts is not None:
        shouted &= ~case_counts | (strings.lengths(names.name)[spelling] > _ACRONYM_LENGTH)
    weight = (plays + IN_CORRECTIONS * (plays == 0)) * np.where(shouted, CAPITALS, 1)
    variant, record = number(node, names.name_number[spelling])
    owner = node[record]
    # Rounded, since the sum's last digits depend on the order of the rows.
    score = (total(variant, weight, len(record)) * _quality(names)[spelling[record]]).astype("f4")
    top = score == greatest(owner, score, size)[owner]
    record, owner = record[top], owner[top]
    tied = np.bincount(owner, minlength=size)[owner] > 1
    order = np.zeros(len(record), np.int32)
    order[tied] = strings.encode_sorted(names.name.take(spelling[record[tied]]))[0]
    last = order == greatest(owner, order, size)[owner]
    return record[last][changes(owner[last])]


@lru_cache(maxsize=1 << 14)
def _capitalised(word: str) -> str:
    return _WORD.sub(
        lambda part: part[0] if _KEPT.fullmatch(part[0]) else part[0].capitalize(), word
    )


def title_case(title: str) -> str:
    """For a title known only in capitals. Initials, numerals and codes keep theirs."""
    return " ".join(map(_capitalised, title.split(" ")))
