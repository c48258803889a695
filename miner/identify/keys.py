"""Keys: equal for spellings that differ only in case, accents, punctuation, "&" or "The".

`name_key` is the definition and needs only the standard library. `name_keys` gives the same
result for a whole column, and calls it only for the few names with unusual characters.
"""

from __future__ import annotations

import re
import unicodedata
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

# "The The" and "The" alone keep their last word.
_ARTICLE = r"^ *the +([^ ])|([^ ]) *(?:, *the|\(the\)) *$"
_STYLISED = (
    (re.compile(r"(?<=[a-z])\$|\$(?=[a-z])"), "s"),  # Ke$ha
    (re.compile(r"(?<=[a-z])!(?=[a-z])"), "i"),  # P!nk
    (re.compile(r"&|(?<=[\w ])\+(?= *\w)"), "and"),
)
_MEANINGFUL_END = re.compile(r"(?:(?<=\w)\++|(?<=\b[a-g])#)$")  # Mamamoo+, Prelude in C#
_NOT_PLAIN = r"[^ -~]|[$+#]|![a-z]"


@cache
def _fold_character(character: str) -> str:
    """Latin letters lose their marks; in other scripts a mark may make another letter."""
    name = unicodedata.name(character, "")
    if character.isspace():
        return " "
    if name.startswith(("COMBINING", "MODIFIER", "VARIATION")) or not character.isprintable():
        return ""
    if name.startswith("LATIN"):
        from anyascii import anyascii

        return anyascii(character).lower()
    return unicodedata.normalize("NFD", character)[0] if name.startswith("GREEK") else character


def fold(name: str) -> str:
    """Lower case without Latin accents; punctuation stays."""
    if name.isascii() and name.isprintable():
        return name.lower()
    name = unicodedata.normalize("NFKC", name.replace("´", "'").replace("™", "")).casefold()
    return "".join(map(_fold_character, name))


def name_key(name: str) -> str:
    """Empty only for a blank name: a name made of symbols keeps them."""
    folded = fold(name).strip()
    text = re.sub(_ARTICLE, r"\1\2", folded)
    for pattern, letters in _STYLISED:
        text = pattern.sub(letters, text)
    key = "".join(c for c in text if c.isalnum() or (c > "~" and unicodedata.category(c)[0] == "M"))
    if not key:
        return folded.replace(" ", "") or name.strip()
    end = _MEANINGFUL_END.search(text)
    return key + end[0] if end else key


def array_keys(names: pa.Array) -> pa.Array:
    """`name_key` of every name."""
    import pyarrow.compute as pc

    from miner.identify import strings

    lower = pc.ascii_lower(names)
    article = strings.mask(pc.starts_with(lower, "the ")) | strings.holds(lower, " ", first=True)
    article |= strings.mask(pc.match_substring(lower, "the")) & strings.holds(lower, ",(")
    text = strings.patch(lower, article, lambda few: strings.sub(few, _ARTICLE, r"\1\2"))
    keys = strings.keep(pc.replace_substring(text, "&", "and"), strings.ALPHANUMERIC)
    unusual = strings.matches(lower, _NOT_PLAIN) | (strings.lengths(keys) == 0)
    return strings.put(keys, unusual, strings.each(names.filter(unusual), name_key))


def name_keys(names: pd.Series) -> pd.Series:
    from miner.identify import strings

    codes, distinct = strings.encode(names)
    return strings.series(array_keys(distinct).take(codes), names.index)


title_key = name_key
title_keys = name_keys
