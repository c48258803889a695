"""What is written around a title: guests, versions and noise."""

import re
from functools import lru_cache
from typing import NamedTuple

from miner.core.keys import fold, name_key
from parsers.vocabulary.words import BUILT_IN, MEDIA_ENDING, Vocabulary

FEATURING = r"(?:featuring\b|feat\b\.?|ft\b\.?|f[./](?= ?\w\w))[:.]?"
# "A Feat of Clay" and "Little Feat & Friends" name no guest.
GUESTS = r"\s*(?!(?:of|in|on|at|and|with|feat|ft|featuring|live)\b|w/)([^\s&(\[,/+-].*)"

# A bracket made only of these words, with one that is not filler, says nothing of the music.
_WORD_SORTS = ("noise", "reissues", "tag_filler")
_LIVE = (
    r"^(?:recorded )?live\W*(?:$|@|\d|\b(?:at|in|on|from|performance|recording|acoustic)\b)"
    rf"|^live\s*[-,/:;]|^(?!(?:to|long|i|we|you)\b)\S+ live$|^{BUILT_IN.pattern('live_phrases')}"
)
# Tags are read in lower case, and a pattern that ignores case is much slower.
_VERSION = re.compile(
    (
        rf"\b(?:{BUILT_IN.pattern('version_words')}|mix(?! (?:it|up|me)\b))\b"
        rf"|\b{BUILT_IN.pattern('version_endings')}\W*$|{_LIVE}"
    ).replace("(?i:", "(?:")
)
_ENDS_REMASTERED = re.compile(r"remaster.{0,10}$")
_CREDIT = re.compile(
    r"prod(?:\.|uced\b| by|$)|.*\S cover$|cover(?:$| of| by| version)|from [\"“]"
    r"|from .*(?:soundtrack|motion picture|\bfilm\b|\bmovie\b)|.*\bremaster(?:ed)?\b"
    r"|(?:\S+ ){1,3}edition$"
)
_WORD = re.compile(r"[^\W_]+")
_YEAR = re.compile(r"(?:19|20)\d\d")
_NUMBER = re.compile(rf"{_YEAR.pattern}|\d+th|33|45|78")  # also anniversaries and speeds
_SORTED_WORD = re.compile(
    "".join(f"(?P<{sort}>{BUILT_IN.pattern(sort)})|" for sort in _WORD_SORTS).replace("(?i:", "(?:")
    + f"(?P<number>{_NUMBER.pattern})"
)
GUEST_HINT = re.compile(r"f(?:ea|t|[./])|w/|duet")  # far quicker than the patterns of guests
_GUESTS_IN_TAG = re.compile(rf"(?i)(?:^|[\s,;&/-]+)(?:{FEATURING}|^w/|^duet with){GUESTS}")
_GUESTS_IN_TITLE = re.compile(
    rf"(?i)(?<=\S)(?<!\d)(?<!\bsix)(?<!\bten)(?<!^a)[\s,-]+(?!f\.){FEATURING}{GUESTS}"
)
_CLAUSES = re.compile(r"\s+[-/]\s+|\s*;\s*")
BRACKET = re.compile(
    r"( ?[(\[{（【])((?:[^()\[\]{}（）【】]++|\([^()]*+\)|\[[^\[\]]*+\])*+)([)\]}）】]|$)"
)
_DASHES = frozenset("-–—|")
_DASH = re.compile(r"(?<=\S)(?: ?[-–—|]+ | [-–—|]+|-(?=\S+ .*(?i:mix)$))(?=\S)")
_FILE_ENDING = rf"\.{MEDIA_ENDING}"
BARE_NOISE = BUILT_IN.pattern("bare_noise")
PICTURE_NOISE = BUILT_IN.pattern("picture_noise")
_BARE_TAG = r"cover version|(?:digitally )?remastered(?: \d{4})?"
_BARE_END = re.compile(
    rf"(?i) (?:(?P<version>remix|rmx)|(?P<tag>{_BARE_TAG})|{BARE_NOISE}(?: {PICTURE_NOISE})?)$"
    rf"|(?: {PICTURE_NOISE})?{_FILE_ENDING}$"
)
_LONGEST_BARE_END = 32  # characters; looking no further back is quicker
_QUOTED = re.compile(r"""["“]+([^"“”]+)["”]+|'([^']+(?:\w'\w[^']*)*)(?<!in)'""")
_TAKE_SYNONYMS = {"inst": "instrumental", "instr": "instrumental", "alt": "alternate"}
_TAKE_FILLER = frozenset({"mix", "remix", "remixed", "rmx", "version", "the", "by", "s", "and"})

UNTIDY = r"^ |  | $|[\x00-\x1f\x85]|[^\PZ ]"
# Only titles that match this need `split_title`.
TAGGED = (
    r"""(?i)[(\[{（【|–—]| -|- |^["“']|\b(feat|ft|featuring|rmx)\b| f/|mix$"""
    rf"| ({_BARE_TAG}|{BARE_NOISE}( {PICTURE_NOISE})?)$|{_FILE_ENDING}$|{UNTIDY}"
)


class Tag(NamedTuple):
    guests: str = ""
    version: str = ""  # only what makes another recording
    noise: bool = False


class Parts(NamedTuple):
    name: str
    guests: str
    version: str
    tags: str  # all but the noise, as a tagger should keep it after the name


@lru_cache(maxsize=1 << 16)
def _sort_of(word: str) -> str | None:
    known = _SORTED_WORD.fullmatch(word)
    return known.lastgroup if known else None


def _read_known_words(lower: str) -> Tag | None:
    """A clause that holds only noise, a reissue's words and numbers."""
    sorts = set()
    for word in _WORD.findall(lower.replace("re-issue", "reissue")):
        if not (sort := _sort_of(word)):
            return None
        sorts.add(sort)
    sorts.discard("tag_filler")
    if not sorts:
        return None
    if sorts != {"number"}:
        return Tag(noise="reissues" not in sorts)
    return Tag() if _YEAR.fullmatch(lower) or "recording" in lower else None


def _read_clause(clause: str) -> Tag | None:
    lower = clause.lower()
    if lower.endswith(" remix") and "remaster" not in lower:
        return Tag(version=clause)
    if tag := _read_known_words(lower):
        return tag
    if _VERSION.search(lower) and not lower.startswith("cover"):
        if not _ENDS_REMASTERED.search(lower):
            return Tag(version=clause)
        if lower.startswith("live"):
            return Tag(version=re.sub(r"(?i)[\s,]*(\d{4} )?remaster.*", "", clause))
    return Tag() if _CREDIT.match(lower) else None


@lru_cache(maxsize=1 << 16)
def read_tag(text: str) -> Tag | None:
    """What a bracket, or the text after a dash, says; None if it may belong to the name."""
    clauses = _CLAUSES.split(text.strip())
    if len(clauses) > 1:
        tags = [read_tag(clause) for clause in clauses]
        if not any(tags):
            return None
        if not all(tags) and not any(tag and tag.version for tag in tags):
            return None
        read = [tag or Tag(version=clause) for tag, clause in zip(tags, clauses, strict=True)]
        guests = ", ".join(tag.guests for tag in read if tag.guests)
        version = " - ".join(tag.version for tag in read if tag.version)
        return Tag(guests, version, all(tag.noise for tag in read))
    clause = clauses[0]
    if GUEST_HINT.search(clause.lower()) and (credit := _GUESTS_IN_TAG.search(clause)):
        before = clause[: credit.start()]
        tag = _read_clause(before) if before else Tag()
        return tag and Tag(credit[1], tag.version)
    return _read_clause(clause)


def take_brackets(text: str, found: list[tuple[Tag, str]]) -> str:
    """The text without the brackets that are tags; those are added to `found`."""

    def take(bracket: re.Match[str]) -> str:
        tag = read_tag(bracket[2])
        # "(Radio) Days": only noise stands before a name.
        if tag is None or (bracket.start() == 0 and not tag.noise):
            return bracket[0]
        found.append((tag, " " + bracket[0].lstrip() if bracket[3] else f" ({bracket[2]})"))
        return ""

    return BRACKET.sub(take, text).strip()


def take_dashes(text: str, found: list[tuple[Tag, str]]) -> str:
    """The text without the tags that follow dashes at its end."""
    if _DASHES.isdisjoint(text):
        return text
    for dash in reversed(list(_DASH.finditer(text))):
        before, rest = text[: dash.start()], text[dash.end() :]
        rest = rest if "(" in rest else rest.rstrip(")")
        if before.count("(") > before.count(")") or not (tag := read_tag(rest)):
            break
        found.insert(0, (tag, " - " + rest))
        text = before
    return text


def assemble(name: str, found: list[tuple[Tag, str]]) -> Parts:
    if len(found) == 1:
        tag, written = found[0]
        return Parts(name, tag.guests, tag.version, "" if tag.noise else written)
    return Parts(
        name,
        ", ".join([tag.guests for tag, _ in found if tag.guests]),
        ", ".join([tag.version for tag, _ in found if tag.version]),
        "".join([written for tag, written in found if not tag.noise]),
    )


def _take_bare(text: str, found: list[tuple[Tag, str]]) -> str:
    """Tags that stand in no bracket: "Stan feat. Dido", "Bostich Remix", "Hello HD.wmv"."""
    lower = text.lower()
    if (" fe" in lower or " ft" in lower or " f/" in lower) and (
        credit := _GUESTS_IN_TITLE.search(text)
    ):
        guests, bracket, rest = credit[1].partition(" (")
        found.insert(0, (Tag(guests), " " + credit[0].lstrip(" ,-").removesuffix(bracket + rest)))
        return text[: credit.start()] + bracket + rest
    end = _BARE_END.search(text, max(len(text) - _LONGEST_BARE_END, 1))
    if not end or lower[: end.start()] in ("the", "a", "no"):
        return text
    noise = not end["version"] and not end["tag"]
    found.insert(0, (Tag(version=end["version"] or "", noise=noise), end[0]))
    return text[: end.start()]


def split_title(title: str) -> Parts:
    """Take tags off until none is left, so that a clean title splits into itself."""
    found: list[tuple[Tag, str]] = []
    name = whole = " ".join(title.split())
    while name:
        before = name
        name = take_brackets(name, found)
        if not name.replace(" ", "").isalpha():
            name = take_dashes(name.rstrip(" -–—|,") if found else name, found)
            if quoted := _QUOTED.fullmatch(name):
                name = (quoted[1] or quoted[2]).strip()
            if name != before:
                continue
        name, before = _take_bare(name, found), name
        if name == before:
            break
    return assemble(name, found) if name else Parts(whole, "", "", "")


def split_bracket(text: str) -> Parts:
    """What `split_title` makes of a bracket after a plain name. `text` lacks the opening "("."""
    text = " ".join(text.split())
    tag = read_tag(text[:-1])
    return assemble("", [(tag, " (" + text)]) if tag else Parts(" (" + text, "", "", "")


def own_noise(vocabulary: Vocabulary) -> str:
    """A pattern for a user's noise, in a bracket or after a last dash; empty if there is none."""
    words = "|".join(
        re.sub(r"[!-/:-@\[-^`{-~]", r"\\\g<0>", word) for word in vocabulary.own("noise")
    )
    return words and rf"(?i) ?[(\[{{] ?(?:{words}) ?[)\]}}]| [-–—|] (?:{words})$"


def without_noise(text: str, vocabulary: Vocabulary = BUILT_IN) -> str:
    """The text as written, less the noise that a bracket, a dash or a file's ending sets off."""

    def unless_noise(written: str, inner: str) -> str:
        tag = read_tag(inner)
        return "" if tag and tag.noise else written

    kept = re.sub(own, "", text) if (own := own_noise(vocabulary)) else text
    kept = re.sub(f"{_FILE_ENDING}$", "", kept)
    kept = BRACKET.sub(lambda bracket: unless_noise(bracket[0], bracket[2]), kept)
    kept = re.sub(r" [-–—|] ([^-–—|()\[\]]+)$", lambda end: unless_noise(end[0], end[1]), kept)
    return kept.strip() or text


def version_key(version: str) -> str:
    """Equal for "Mad Professor Mix" and "Remixed by Mad Professor"."""
    words = _WORD.findall(fold(version))
    kept = [_TAKE_SYNONYMS.get(word, word) for word in words if word not in _TAKE_FILLER]
    key = "".join(kept).removesuffix("radioedit")
    return key or ("remix" if words and "version" not in words else name_key(version))
