"""What is written around a title: guests, versions and noise."""

import re
from functools import lru_cache
from typing import NamedTuple

from miner.core.keys import fold, name_key, word_list
from parsers.vocabulary.words import MEDIA_ENDING

FEATURING = r"(?:featuring\b|feat\b\.?|ft\b\.?|f[./](?= ?\w\w))[:.]?"
# "A Feat of Clay" and "Little Feat & Friends" name no guest.
GUESTS = r"\s*(?!(?:of|in|on|at|and|with|feat|ft|featuring|live)\b|w/)([^\s&(\[,/+-].*)"

# A bracket made only of these words, with one that is not filler, says nothing of the music.
_NOISE = frozenset(
    word_list(
        "official oficial officiel video videoclip clip audio lyric lyrics letra paroles subtitles "
        "subtitulado visualizer visualiser hd hq 4k 720p 1080p mv download premiere exclusive "
        "request fill filler bed bumper promo vinyl rpm 45rpm 78rpm"
    )
)
# These mark another issue of the same recording.
_REISSUE = frozenset(
    word_list(
        "remaster remastered remasterizado remasterisé remastering mono stereo clean explicit "
        "dirty censored uncensored edit edited radio single album lp original main bonus hidden "
        "deluxe expanded anniversary edition reissue excerpt short 7"
    )
)
_FILLER = frozenset(
    word_list(
        "version mix track music digital digitally recording with w on screen and the in new full "
        "high quality free only hi res song th re"
    )
)
_VERSION = re.compile(
    r"\b(?:re-?mix\w*|rmx|mix(?! (?:it|up|me)\b)|versi[oó]n|versão|edit|re-?work\w*|re-?recorded"
    r"|instrumental|acoustic|unplugged|a ?cc?app?ell?a|demo|karaoke|outtake|take \d+|extended)\b"
    r"|\b(?:dub|re-?(?:dub|fix|rub|touch|vision|construction|interpretation|make|edit|recording)"
    r"|treatment|bootleg|mash-?up|flip|vip|vocal|instr?|sessions?|slowed|sped up"
    r"|alternate(?: take)?)\W*$"
    r"|^(?:recorded )?live\W*(?:$|@|\d|\b(?:at|in|on|from|performance|recording|acoustic)\b)"
    r"|^live\s*[-,/:;]|^(?!(?:to|long|i|we|you)\b)\S+ live$|^(?:en vivo|ao vivo|en directo)"
)
_CREDIT = re.compile(
    r"prod(?:\.|uced\b| by|$)|.*\S cover$|cover(?:$| of| by| version)|from [\"“]"
    r"|from .*(?:soundtrack|motion picture|\bfilm\b|\bmovie\b)|.*\bremaster(?:ed)?\b"
)
_WORD = re.compile(r"[^\W_]+")
_NUMBER = re.compile(r"(?:19|20)\d\d|\d+th|33|45|78")
_GUEST_HINT = re.compile(r"f(?:ea|t|[./])|w/|duet")  # far quicker than the pattern below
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
_BARE_NOISE = (
    r"official (?:music |lyric )?(?:video|audio)|(?:with |w/ ?|\+ ?)?lyrics(?: on screen)?"
    r"|\+ ?letra|(?:lyric|music|original) video|cover version"
    r"|mv|hd|hq|720p|1080p|(?:digitally )?remastered(?: \d{4})?"
)
_BARE_END = re.compile(rf"(?i)(?: (?:{_BARE_NOISE}|(remix|rmx))|{_FILE_ENDING})$")
_QUOTED = re.compile(r"""["“]+([^"“”]+)["”]+|'([^']+(?:\w'\w[^']*)*)(?<!in)'""")
_TAKE_SYNONYMS = {"inst": "instrumental", "instr": "instrumental", "alt": "alternate"}
_TAKE_FILLER = frozenset({"mix", "remix", "remixed", "rmx", "version", "the", "by", "s", "and"})

UNTIDY = r"^ |  | $|[\x00-\x1f\x85]|[^\PZ ]"
# Only titles that match this need `split_title`.
TAGGED = (
    r"""(?i)[(\[{（【|–—]| -|- |^["“']|\b(feat|ft|featuring|rmx)\b| f/|mix$"""
    rf"| ({_BARE_NOISE})$|{_FILE_ENDING}$|{UNTIDY}"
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


def _read_clause(clause: str) -> Tag | None:
    lower = clause.lower()
    if lower.endswith(" remix") and "remaster" not in lower:
        return Tag(version=clause)
    words = [word for word in _WORD.findall(lower) if word not in _FILLER]
    unknown = [word for word in words if word not in _NOISE and word not in _REISSUE]
    if words and all(map(_NUMBER.fullmatch, unknown)):
        if len(unknown) < len(words) or (len(lower) == 4 and lower.isdigit()):
            return Tag(noise=_REISSUE.isdisjoint(words) and not lower.isdigit())
        if "recording" in lower:
            return Tag()
    if _VERSION.search(lower) and not lower.startswith("cover") and "remaster" not in lower[-18:]:
        return Tag(version=clause)
    if lower.startswith("live") and _VERSION.search(lower):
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
    if _GUEST_HINT.search(clause.lower()) and (credit := _GUESTS_IN_TAG.search(clause)):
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
    end = _BARE_END.search(text, max(len(text) - 28, 1))
    if not end or lower[: end.start()] in ("the", "a", "no"):
        return text
    noise = not end[1] and "remaster" not in end[0].lower()
    found.insert(0, (Tag(version=end[1] or "", noise=noise), end[0]))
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


def version_key(version: str) -> str:
    """Equal for "Mad Professor Mix" and "Remixed by Mad Professor"."""
    words = _WORD.findall(fold(version))
    kept = [_TAKE_SYNONYMS.get(word, word) for word in words if word not in _TAKE_FILLER]
    key = "".join(kept).removesuffix("radioedit")
    return key or ("remix" if words and "version" not in words else name_key(version))
