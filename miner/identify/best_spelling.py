"""The best of the spellings that share a key."""

import re
from functools import lru_cache

import numpy as np
import pyarrow.compute as pc

from miner.core import strings
from miner.core.codes import greatest, number_distinct, total, within
from miner.identify.spellings import Names

# A spelling's plays are multiplied by these. People drop accents, articles and full stops far
# more often than they invent them, and a log typed in capitals says nothing about case.
ACCENTS, ARTICLE, INITIALS = 1000, 1.5, 3
CAPITALS, LOWER_CASE, MISCASED, ODD_SIGN = 0.01, 0.1, 0.01, 0.001
# Accents in a name that is all in one case must not outweigh that fault by themselves.
ACCENTS_IN_ONE_CASE = 30
DAMAGED, IN_CORRECTIONS = 1e-9, 1e-12
_ACRONYM_LENGTH = 5
_INITIALS = r"^(\p{Lu}\.)+\p{Lu}\.?$"
# What a program leaves that capitalises ASCII words: "BJØRN Torske", "BjöRk", "R.e.m.".
MISCASED_NAME = (
    r"[^\P{Lu}A-Z]\p{Lu}.*\p{Ll}|\p{Lu}[^\P{Lu}A-Z].*\p{Ll}|[^\P{Ll}a-z]\p{Lu}|\p{Ll}[^\P{Lu}A-Z]"
    r"|^\p{Lu}(\.\p{Ll})+\.?$"
)
_ODD_SIGN = r"[´`‐‑\p{So}]"
_TURKISH = str.maketrans("İI", "iı")
_WORD = re.compile(r"\w[\w'’´]*")
_KEPT = re.compile(r"(?!(?:MRS?|DR|ST|PT)$)(?:[IVX]{2,4}|[B-DF-HJ-NP-TV-XZ]{2,}|\D.*\d.*)")


def _quality(names: Names, spellings: np.ndarray) -> np.ndarray:
    texts = names.name.take(spellings)
    quality, lower = np.ones(len(texts)), strings.mask(pc.utf8_is_lower(texts))
    unusual = ~strings.mask(pc.string_is_ascii(texts)) | strings.holds(texts, ".`")
    few, places = texts.filter(unusual), np.flatnonzero(unusual)
    miscased = strings.matches(few, MISCASED_NAME)
    one_case = (lower | names.capitals[spellings])[places] | miscased
    accented = strings.matches(few, r"[^\PL -~]")
    quality[places[accented]] = np.where(one_case[accented], ACCENTS_IN_ONE_CASE, ACCENTS)
    quality[places[miscased]] *= MISCASED
    quality[places[strings.matches(few, _ODD_SIGN)]] *= ODD_SIGN
    quality[places[strings.matches(few, _INITIALS)]] *= INITIALS
    quality[strings.mask(pc.starts_with(texts, "The "))] *= ARTICLE
    quality[lower] *= LOWER_CASE
    quality[names.damaged[spellings]] *= DAMAGED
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
    initials = within(names.capitals, strings.matches(names.name.filter(names.capitals), _INITIALS))
    shouted = (names.capitals & ~initials)[spelling]
    if case_counts is not None:
        shouted &= ~case_counts | (strings.lengths(names.name)[spelling] > _ACRONYM_LENGTH)
    weight = (plays + IN_CORRECTIONS * (plays == 0)) * np.where(shouted, CAPITALS, 1)
    # Most nodes have one spelling, and nothing to choose.
    best, name = np.zeros(size, np.int64), names.name_number[spelling]
    best[node] = np.arange(len(node))
    rivals = np.flatnonzero((total(node, name != name[best][node], size) > 0)[node])
    variant, record = number_distinct(node[rivals], name[rivals])
    record, weight = rivals[record], weight[rivals]
    owner = node[record]
    # Rounded, since the sum's last digits depend on the order of the rows.
    score = (total(variant, weight, len(record)) * _quality(names, spelling[record])).astype("f4")
    top = score == greatest(owner, score, size)[owner]
    record, owner = record[top], owner[top]
    tied = np.bincount(owner, minlength=size)[owner] > 1
    order = np.zeros(len(record), np.int32)
    order[tied] = strings.encode_sorted(names.name.take(spelling[record[tied]]))[0]
    last = order == greatest(owner, order, size)[owner]
    best[owner[last]] = record[last]
    return best


@lru_cache(maxsize=1 << 14)
def _capitalised(word: str) -> str:
    return _WORD.sub(
        lambda part: part[0] if _KEPT.fullmatch(part[0]) else part[0].capitalize(), word
    )


def title_case(title: str) -> str:
    """For a title known only in capitals. Initials, numerals and codes keep theirs."""
    if "İ" in title:  # Turkish, where "I" has a small letter of its own
        return " ".join(
            word[:1] + word[1:].translate(_TURKISH).lower() for word in title.split(" ")
        )
    return " ".join(map(_capitalised, title.split(" ")))
