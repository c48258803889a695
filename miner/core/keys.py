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
_ARTICLE = re.compile(r"^the +([^ ])|([^ ]) *(?:, *the|\(the\))$")
_STYLISED = (
    ("$", re.compile(r"(?<=[a-z])\$|\$(?=[a-z])"), "s"),  # Ke$ha
    ("!", re.compile(r"(?<=[a-z])!(?=[a-z])"), "i"),  # P!nk
    ("#", re.compile(r"(?<=\b[a-g])#(?!\d)"), "sharp"),
    ("+", re.compile(r"(?<=[\w ])\+(?= *\w)"), "and"),
    ("&", re.compile("&"), "and"),
)
_ASCII_SIGNS = bytes(byte for byte in range(128) if not chr(byte).isalnum())
_MEANINGFUL_END = re.compile(r"(?<=\w)\++$")  # Mamamoo+
_NOT_PLAIN = r"[^ -~]|[$+#]|![a-z]|^ |(, *the|\(the\)) *$"


def word_list(text: str) -> list[str]:
    return text.split()


_ROMAN = word_list("i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx")
_SPELLED = word_list("one two three four five six seven eight nine ten eleven twelve")
_NUMERALS = {
    word: str(number)
    for words in (_ROMAN, _SPELLED)
    for number, word in enumerate(words, 1)
    if len(word) > 1 and word != "xx"
}
_SPELT_OUT = _NUMERALS | {"pt": "part", "pts": "parts", "vol": "volume"}
_SHORTHAND = {"2": "to", "4": "for", "u": "you"}
_SHORT_WORD = re.compile(r"(?<!\S)(?:u(?![^ ?!)])|[24](?= (?:u|you|me|be|ever)\b))")
_NUMBER_WORD = re.compile(rf"(?<![a-z])(?:{'|'.join(_SPELT_OUT)})(?![a-z])")
_BEFORE_NUMBER = re.compile(r"(?:\b(?:no\.?|nr\.?|number) ?|#|(?<![\d.,:])\b0+)(?=\d)")
_LETTER_AS_NUMBER = re.compile(r"\b((?:part|volume|chapter|act|no)\W+)([ivx])(?![\w' ])")
_NUMBERED = (
    rf"(?i)(^|[^a-z])({'|'.join(_SPELT_OUT)})([^a-z]|$)|[^ -~]"
    r"|(part|volume|chapter|act|no)\W+[ivx]\b|(no\.?|nr\.?|number) ?\d|#|\b0\d"
    r"|[24] (you|me|be|ever)|\bu\b"
)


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
    name = name.replace("♯", "#").replace("♭", "b")
    return "".join(map(_fold_character, name))


def plain_letters(folded: str) -> str:
    """Folded text with the signs that stand for letters or words spelt out: "ke$ha", "&"."""
    for sign, pattern, letters in _STYLISED:
        if sign in folded:
            folded = pattern.sub(letters, folded)
    return folded


def name_key(name: str) -> str:
    """Empty only for a blank name: a name made of symbols keeps them."""
    folded = fold(name).strip()
    if (plain := folded.removeprefix("the ").replace(" ", "")).isalnum():
        return plain
    text = plain_letters(_ARTICLE.sub(r"\1\2", folded) if "the" in folded else folded)
    if text.isascii():
        key = text.encode().translate(None, _ASCII_SIGNS).decode()
    else:
        key = "".join(c for c in text if c.isalnum() or unicodedata.category(c)[0] == "M")
    if not key:
        return folded.replace(" ", "") or name.strip()
    end = text.endswith("+") and _MEANINGFUL_END.search(text)
    return key + end[0] if end else key


def array_keys(names: pa.Array) -> pa.Array:
    """`name_key` of every name."""
    import pyarrow.compute as pc

    from miner.core import strings

    lower = pc.ascii_lower(names)
    article = strings.mask(pc.starts_with(lower, "the "))
    text = strings.patch(lower, article, lambda few: pc.binary_replace_slice(few, 0, 4, ""))
    keys = strings.keep(pc.replace_substring(text, "&", "and"), strings.ALPHANUMERIC)
    unusual = strings.matches(lower, _NOT_PLAIN) | (strings.filled(names) & ~strings.filled(keys))
    return strings.put(keys, unusual, strings.each(names.filter(unusual), name_key))


def plain_numbers(title: str) -> str:
    """ "Pt. II", "part two" and "Part 02" all become "part 2", and "2 U" becomes "to you"."""
    text = _NUMBER_WORD.sub(lambda word: _SPELT_OUT[word[0]], fold(title))
    text = _SHORT_WORD.sub(lambda word: _SHORTHAND[word[0]], text)
    text = _LETTER_AS_NUMBER.sub(lambda found: found[1] + str(_ROMAN.index(found[2]) + 1), text)
    return _BEFORE_NUMBER.sub("", text)


def title_keys(titles: pa.Array) -> pa.Array:
    """Like `array_keys`, and equal however a number is written."""
    from miner.core import strings

    numbered = strings.matches(titles, _NUMBERED)
    keys = array_keys(strings.patch(titles, numbered, lambda few: strings.each(few, plain_numbers)))
    lost = ~strings.filled(keys) & strings.filled(titles)
    return strings.put(keys, lost, strings.each(titles.filter(lost), name_key))


def name_keys(names: pd.Series) -> pd.Series:
    from miner.core import strings

    codes, distinct = strings.encode(names)
    return strings.series(array_keys(distinct).take(codes), names.index)
