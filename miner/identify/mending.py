"""What is wrong with one cell, given the best spelling of the name in it.

A cell is mended in place, a fault at a time, so all else in it stays as it was written.
"""

import re
import unicodedata
from collections.abc import Collection
from typing import NamedTuple

from rapidfuzz.distance import OSA

from miner.core.keys import fold, name_key, plain_numbers
from miner.split.repair import is_damaged_text, repair_text
from miner.split.versions import without_noise
from parsers.vocabulary.words import BUILT_IN, Vocabulary

# After a safe change the cell names just what it did, or what the user asked for.
SAFE_KINDS = ("encoding", "spacing", "accents", "case", "punctuation", "correction")
KINDS = (*SAFE_KINDS, "noise", "spelling", "missing")
# A rival must have this many times the rows before it shows a spelling to be wrong.
CLEAR_MAJORITY = 2
# More edits than this, or than one in so many letters, make another name and not a typo.
MOST_EDITS, LETTERS_PER_EDIT = 3, 4

_TYPOGRAPHY = str.maketrans(
    {"’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "—": "-", "…": "..."}
)
_WRONG_SIGNS = str.maketrans({"´": "'", "`": "'", "‐": "-", "‑": "-"})
_TRACK_NUMBER = re.compile(r"\d{1,3}[ .)-]*")
_CHANNEL = re.compile(rf"(?<=\S){BUILT_IN.pattern('channel_suffixes')}$")
# One word as prose has it. It is a name as it stands, whatever initials its letters may spell.
_PLAIN_WORD = re.compile(r"(?:[Tt]he )?[A-Za-z][a-z]+")
_INNER_SIGN = re.compile(r"\w[^\w\s]+\w")
_STRAY_CAPITAL = re.compile(r"[a-z]'?[A-Z]|[A-Z]{2}[a-z]")
# As in "don't" and "rockin'". Any other may be half of a pair of quotation marks.
_APOSTROPHE = re.compile(r"(?i)(?<=\w)'(?=\w)|(?<=in)'")
# Another script in a Western code page. Its bytes can be recovered only while none is touched.
_GARBLED = re.compile(r"[\ue000-\uf8ff]|[¢-¾]{2}|[¡-ÿ]{4}")
_SMALL_WORD = re.compile(BUILT_IN.pattern("small_words"))


class MendedCell(NamedTuple):
    field: str
    written: str  # as the file has it
    read: str  # as reading left it
    name: str  # without guests, version and noise
    best: str
    rows: int  # that have `name`
    best_rows: int
    authority: str  # "corrections", "the reference" or "MusicBrainz", where one chose `best`
    shares_music: bool  # `name` and `best` have a title or an album in common
    has_namesakes: bool  # `best` is so short or so common that others may be called the like

    @property
    def may_be_another(self) -> bool:
        return self.has_namesakes and not self.shares_music


class Fault(NamedTuple):
    kind: str
    reason: str
    mended: str


def _accents(text: str) -> int:
    return sum(
        unicodedata.name(letter, "").startswith("LATIN") for letter in text if not letter.isascii()
    )


def _signs(text: str) -> set[str]:
    return {sign for sign in text if not sign.isascii() and not sign.isalnum()}


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _all_words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(name).replace("'", ""))


def _words(name: str) -> list[str]:
    return [word for word in _all_words(name) if not _SMALL_WORD.fullmatch(word)]


def _is_one_case(name: str) -> bool:
    return name.isupper() or name.islower()


def _is_garbled(text: str) -> bool:
    return not text.isascii() and (bool(_GARBLED.search(text)) or is_damaged_text(text))


def _is_rarer(cell: MendedCell) -> bool:
    return cell.best_rows >= CLEAR_MAJORITY * cell.rows


def _is_outnumbered(cell: MendedCell) -> bool:
    return bool(cell.authority) or _is_rarer(cell)


def _is_undecided(cell: MendedCell) -> bool:
    return cell.best_rows <= cell.rows and not cell.authority


def _other_case(cell: MendedCell, name: str, best: str) -> str:
    if name.isupper() and " " not in name and _is_undecided(cell):
        return ""  # "DVNO" may be meant so
    if _is_one_case(name) and not _is_one_case(best):
        return "case"
    if cell.field == "title" and not (_is_one_case(name) or _STRAY_CAPITAL.search(name)):
        return ""  # "Roll the Bones" is as right as "Roll The Bones"
    # Players list an artist once for each form, so there any difference matters.
    return "case" if cell.field == "artist" or _is_outnumbered(cell) else ""


def _same_letters(cell: MendedCell, name: str, best: str) -> str:
    """The kind of change between two forms of one name, or "" if the first is good enough."""
    if _accents(best) < _accents(name):
        return "accents" if cell.authority else ""
    if _accents(best) > _accents(name):
        return "accents"
    if name.lower() == best.lower():
        return _other_case(cell, name, best)
    if _all_words(name) != _all_words(best) and _is_undecided(cell):
        return ""  # nothing shows whether it is "T-Coy" or "Tcoy"
    # "Are You Alright?" is not wrong beside "Are You Alright", nor "Oliver $" beside "Oliver".
    loses_signs = len(best) - len(_letters(best)) < len(name) - len(_letters(name))
    if cell.field == "artist":
        return "" if loses_signs and cell.may_be_another else "punctuation"
    mends_word = _APOSTROPHE.sub("", best).lower() == name.lower()
    return "punctuation" if mends_word or (_is_outnumbered(cell) and not loses_signs) else ""


def _may_be_meant(cell: MendedCell, name: str, best: str) -> bool:
    """Whether a form with the same letters may be the collector's choice, or another artist."""
    if name.lower() == best.lower() and _is_one_case(name):
        return False
    loses_apostrophe = len(_APOSTROPHE.findall(best)) < len(_APOSTROPHE.findall(name))
    loses_case = _is_one_case(best) and not _is_one_case(name)
    accented = {letter for letter in _letters(name).lower() if not letter.isascii()}
    return (
        cell.may_be_another
        or (_is_undecided(cell) and cell.field == "artist" and _accents(best) == _accents(name))
        or loses_apostrophe
        or _all_words(name) != _all_words(best)
        or ("&" in name) != ("&" in best)
        or not accented <= set(best.lower())
        or (loses_case and not (_is_rarer(cell) and cell.shares_music))
    )


def _is_typo(name: str, best: str) -> bool:
    """Other merges join names that are each right: in another order, longer, or an alias."""
    words, best_words = _words(name), _words(best)
    if words != best_words and sorted(words) == sorted(best_words):
        return False
    key, best_key = name_key(name), name_key(best)
    if name_key(plain_numbers(name)) == name_key(plain_numbers(best)):
        return key == best_key  # "Pt. II" is as right as "Part 2"
    if set(words) < set(best_words) or set(best_words) < set(words):
        return False
    return OSA.distance(key, best_key) <= min(MOST_EDITS, max(len(key) // LETTERS_PER_EDIT, 1))


def _kind_of_respelling(cell: MendedCell, name: str, best: str) -> str:
    if cell.field == "artist" and ";" in name + best and name.count(";") != best.count(";"):
        return ""  # to a tagger, a list of artists is not one joint credit
    breaks_word = bool(_PLAIN_WORD.fullmatch(name) and _INNER_SIGN.search(best))
    if breaks_word and not cell.shares_music:
        return ""  # "Dream" is not "D:Ream"
    if _letters(fold(name)) == _letters(fold(best)) != "":
        kind = _same_letters(cell, name, best)
        return "spelling" if kind and (breaks_word or _may_be_meant(cell, name, best)) else kind
    if cell.field != "artist" and name_key(name) == name_key(best):
        return ""  # "&" or "and", with "The" or without
    if name.endswith(best) and _TRACK_NUMBER.fullmatch(name.removesuffix(best)):
        return "noise"
    if cell.may_be_another and name_key(name) != name_key(best):
        return ""
    sure = _is_outnumbered(cell) or is_damaged_text(name) or name_key(name) == name_key(best)
    return "spelling" if sure and _is_typo(name, best) else ""


def _reason(cell: MendedCell, kind: str) -> str:
    if kind == "noise":
        return "a track number stands before the name"
    if cell.authority:
        return f"the spelling in {cell.authority}"
    if cell.best_rows > cell.rows:
        return f"the usual spelling ({cell.best_rows:,} rows against {cell.rows:,})"
    return f"a better spelling of the same name, in {cell.best_rows:,} of the rows"


def _respelling(cell: MendedCell, text: str) -> Fault | None:
    if cell.name == cell.best or not cell.best or cell.name not in text:
        return None
    kind, best = "correction", cell.best
    if cell.authority != "corrections":
        plain = cell.name.translate(_TYPOGRAPHY)
        best = best.translate(_WRONG_SIGNS)
        if _signs(best) - _signs(cell.name):
            best = best.translate(_TYPOGRAPHY)
        alike = plain == best.translate(_TYPOGRAPHY) and cell.field != "artist"
        if alike or best == cell.name or _signs(best) - _signs(cell.name):
            return None
        if plain.translate(_WRONG_SIGNS) == best:
            kind = "punctuation"
        else:
            kind = _kind_of_respelling(cell, plain, best.translate(_TYPOGRAPHY))
    return Fault(kind, _reason(cell, kind), text.replace(cell.name, best, 1)) if kind else None


def _without_extras(cell: MendedCell, text: str, vocabulary: Vocabulary) -> str:
    """Reading may have taken a number, or the artist's name, from the front of a title."""
    if cell.field == "title" and text.endswith(cell.read) and cell.read:
        text = cell.read
    if cell.field == "artist":
        text = _CHANNEL.sub("", text)
    return without_noise(text, vocabulary)


def mend(cell: MendedCell, kinds: Collection[str], vocabulary: Vocabulary) -> Fault | None:
    """The cell with its faults of these kinds mended, under the least safe of their kinds."""
    if not cell.written:
        found = Fault("missing", "another row has the same album, track and length", cell.best)
        return found if cell.best and "missing" in kinds else None
    steps = (
        ("encoding", "wrongly decoded, invisible or look-alike characters", repair_text),
        ("spacing", "stray spaces", lambda text: " ".join(text.split())),
        (
            "noise",
            "text that is no part of the name",
            lambda t: _without_extras(cell, t, vocabulary),
        ),
    )
    faults, text = [], cell.written
    for kind, reason, step in steps:
        if kind in kinds and (mended := step(text)) not in (text, ""):
            faults.append(Fault(kind, reason, text := mended))
    if (fault := _respelling(cell, text)) and fault.kind in kinds:
        faults.append(fault)
    if not faults or (faults[-1].kind != "correction" and _is_garbled(faults[-1].mended)):
        return None
    kind = max((fault.kind for fault in faults), key=KINDS.index)
    return Fault(kind, "; ".join(fault.reason for fault in faults), faults[-1].mended)
