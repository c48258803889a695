"""Text damaged on its way into a file: wrong decoding, HTML entities, invisible characters."""

import html
import re
import unicodedata
from urllib.parse import unquote

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from miner.core import strings

# A UTF-8 lead byte and a continuation byte, as Windows-1252, Windows-1251 or Mac Roman show them.
_MOJIBAKE = re.compile(
    r"[Â-ô][\x80-¿Œ-™]|[ÃÂ] |[\x80-\x9f]|[√¬][^ -~]|‚Ä|(?:[РС][\x80-¿Ђ-Џђ-ґ–-™]|вЂ)"
)
_ENTITY = re.compile(r"&(?:amp;)*(?:#\d+|#[xX][\da-fA-F]+|[a-zA-Z]{2,8});")
_STYLED = re.compile(r"(?i)<(a|b|i|em|strong|span|font)\b[^<>]*>(.*?)</\1>")
# Joiners stay: Persian and the Indic scripts spell with them.
_INVISIBLE = re.compile(r"[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_SPACES = re.compile(r"[\xa0\u2000-\u200a\u202f]")
# A name from a web address has no spaces, and "%20" or a letter's UTF-8 in their place.
_PERCENT_CODED = re.compile(r"(?!\w+://)\S*%(?:20|[C-E][\dA-F]%[89AB][\dA-F])\S*")
# Letters that look the same in the two scripts.
_LATIN, _CYRILLIC = "aceiopxyABCEHKMOPTX", "асеіорхуАВСЕНКМОРТХ"
_TO_LATIN, _TO_CYRILLIC = str.maketrans(_CYRILLIC, _LATIN), str.maketrans(_LATIN, _CYRILLIC)
_CYRILLIC_LETTER, _ASCII_LETTER = re.compile("[Ѐ-ӿ]"), re.compile("[a-zA-Z]")
_MIXED = re.compile(r"[a-zA-Z][Ѐ-ӿ]|[Ѐ-ӿ][a-zA-Z]")
_DAMAGE = r"\x{FFFD}|[\x{80}-\x{9F}]|\pL\?+\p{Ll}|^\?\?+\pL|[À-ÿ][¢-©¬¯±¶¸¼-¾]|\p{Ll}[À-Þ][^ -~]|â€"
# Arrow takes a millisecond to prepare the pattern above, which is too long for each single text.
_DAMAGE_HINT = re.compile(r"[\ufffd\x80-\x9f¢-¾€]|\?[^ ]|[À-Þ][^ -~]")


def _unescape(entity: re.Match[str]) -> str:
    text = re.sub("^&(?:amp;)+(?=.+;)", "&", entity[0])
    plain = html.unescape(text)
    return text if plain.endswith(";") else plain  # "&notes;" is not "¬es;"


def _one_script(found: re.Match[str]) -> str:
    """A word typed on two keyboards, if all its letters from one have twins on the other."""
    word = found[0]
    is_latin = 2 * sum(map(str.isascii, word)) > len(word)
    ways = (_TO_LATIN, _TO_CYRILLIC) if is_latin else (_TO_CYRILLIC, _TO_LATIN)
    return next((each for each in map(word.translate, ways) if not _MIXED.search(each)), word)


def _without_twins(text: str) -> str:
    """A name disguised in Cyrillic twins is Latin throughout, also in words that are all twins."""
    latin = text.translate(_TO_LATIN)
    if not _CYRILLIC_LETTER.search(latin) and _ASCII_LETTER.search(text.translate(_TO_CYRILLIC)):
        return latin
    return re.sub(r"[^\W\d_]+", _one_script, text)


def repair_text(text: str) -> str:
    if "%" in text and _PERCENT_CODED.fullmatch(text):
        text = text if "\ufffd" in (decoded := unquote(text)) else decoded
    text = _ENTITY.sub(_unescape, text)
    text = _STYLED.sub(r"\2", text).strip() if "</" in text else text
    if _MOJIBAKE.search(text):
        from ftfy import fix_encoding

        # ftfy leaves a lone pair after a capital, as in "PÃ¥".
        text = re.sub("Ã[¡-¿]", lambda pair: pair[0].encode("latin-1").decode(), fix_encoding(text))
    if _MIXED.search(text):
        text = _without_twins(text)
    return unicodedata.normalize("NFC", _SPACES.sub(" ", _INVISIBLE.sub("", text)))


def repair(texts: pa.Array) -> pa.Array:
    def mend(suspects: pa.Array) -> pa.Array:
        codes, distinct = strings.encode(suspects)
        return strings.each(distinct, repair_text).take(codes)

    suspect = ~strings.mask(pc.string_is_ascii(texts)) | strings.holds(texts, ";%<")
    return strings.patch(texts, suspect, mend)


def is_damaged(texts: pa.Array) -> np.ndarray:
    """Texts that have lost characters for good, such as "Bj?rk"."""
    return strings.matches(texts, _DAMAGE)


def is_damaged_text(text: str) -> bool:
    return bool(_DAMAGE_HINT.search(text) and is_damaged(strings.array([text]))[0])
