"""How the names of artists and the titles of pieces tend to look. No artist is named here."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from miner.core import strings
from miner.split.versions import read_tag
from parsers.vocabulary.words import BUILT_IN, Vocabulary


def any_word(*topics: str, vocabulary: Vocabulary = BUILT_IN) -> str:
    """The vocabulary's pattern without numbered groups, which Arrow refuses when it captures."""
    return re.sub(r"(?<![\\\[])\((?!\?)", "(?:", vocabulary.pattern(*topics))


# Mere cues, for Arrow's regular expressions; `versions` below asks the full vocabulary.
VERSION = rf"(?:{any_word('versions', 'covers')}|remaster\w*)"
ENSEMBLE = any_word("ensembles", "families")
GUESTS = r"(?i: (?:feat|ft|featuring|pres|presents)\b.*)"
JOINER = rf" {any_word('credit_joiners')} | ?[&+] ?|, | / "

BRACKET = r"(?:[(\[{](?:[^()\[\]{}]|[(\[][^()\[\]]*[)\]])*[)\]}])"
# One character, or a whole bracket or quotation, since nothing inside those separates fields.
UNIT = rf'(?:[^(\[{{"“「]|[^\s(\[]"|{BRACKET}|["“][^"“”]*["”]|「[^」]*」)'
DASH = r"\s+[-–—]+\s+"
YEAR = r"(?:19|20)\d\d"

_MUSICAL_FORMS = (
    r"\b(?:allegr(?:o|etto)|andant(?:e|ino)|adagio|larg(?:o|hetto)|lento|presto|vivace|moderato"
    "|scherzo|m[ei]nuet(?:to?)?|rondo|finale|sonat[ae]|concerto|konzert|suite|pr[eé]lud(?:e|io)"
    "|fug(?:ue|a|e)|ou?vert[uü]re|aria|recitativ[eo]?|nocturnes?|variations?|waltz|major|minor|dur"
    "|moll|opus|movement|satz|act|intro|outro|interlude|theme|part|pt|teil|chapter|kapitel|track"
    r"|medley)\b"
)
_NUMBERED_WORK = r"\b(?:op|no|nr|kv?|bwv)\.? ?\d|^(?:[ivx]+|\d+)\. "
MOVEMENT = f"{_MUSICAL_FORMS}|{_NUMBERED_WORK}"
_TITLE_WORDS = (
    "i|you|your|me|my|we|our|us|it|she|he|her|they|is|are|be|was|were|do|don'?t|can'?t|won'?t"
    "|ain'?t|will|have|not|this|that|what|when|where|who|how|why|if|so|there|here|now|never|again"
    "|let|get|got|go|gone|come|know|want|take|make|give|say|tell|feel|need|keep|gonna|wanna|love"
    "|song|night|time|heart|baby|life|way|home|eyes|christmas|goodbye|tonight"
    "|ich|du|dich|mich|mir|meine?|ist|nicht|je|tu|moi|toi|amour|te|mi|yo|que|amore?|se|es"
    "|eu|você|meu|minha|não|mais|pra|sem|sin|quiero|corazón|vida|noche|ti|che|non|sono|ik|jij|mijn|niet"
    "|jag|det|nie|się|aku|kau|cinta|я|ты|мы|не|меня|тебя|мне|тебе|моя|мой|на|в|любовь"
)
_SURNAMES = (
    "王李张張刘劉陈陳杨楊黄黃赵趙周吴吳徐孙孫马馬朱胡郭何林罗羅郑鄭梁谢謝宋唐许許邓鄧韩韓冯曹彭曾肖萧蕭"
    "田董潘袁蔡蒋余杜叶葉程苏蘇魏吕丁任卢姚沈钟姜崔谭譚陆范汪廖邹薛毛莫伍陶김이박최정강조윤장임한오신권송"
)
LINKS = "an?|of|in|on|to|for|at|from|up|down|out|over|into|no|all|en|une?|pour|im|zu|por"
FUNCTION_WORD = rf"^(?:the|{LINKS}|{_TITLE_WORDS})$"
# In any language, titles are written like sentences far more often than names are.
_SENTENCE_CASE = (-1.3, r"^[A-Z][^A-Z\s]* (?:[^(\[]* )?[a-zà-ÿ]{3,}$")
# Log-odds that a text of this shape, in lower case, names an artist rather than a piece.
_SHAPES = (
    (4.0, r"^[^,]+, the$"),  # Beatles, The
    (2.7, rf"\b{ENSEMBLE}\b|^(?:dj|mc|los) |(?:&|\band) (?:his|her) |& the "),
    (1.0, r"^[^(\[]* (?:feat|ft|featuring|vs|pres|presents)\b"),
    (2.0, r"^the (?:\S+ ){0,3}\w+[^s'\W]s$"),  # The Pogues
    (1.3, r"&|(?:^| )[a-z]\. ?\w|\b(?:jr|mc[a-z]+)\b"),  # J. J. Cale
    (0.7, r"^[^\s\d]{3,} [^\s\d]{3,}$"),  # two words
    (-0.4, r"^(?:\S+ +){4}\S"),  # five or more
    (-1.2, r"[(\[]"),
    (-1.0, r"[?!]|\w'(?:m|re|ve|ll|t|d|s)\b|in'(?: |$)|\w\wing(?: |$)"),
    (-1.3, rf"(?:^| )(?:{LINKS}) "),
    (-2.4, rf"(?:^|[ (])(?:{_TITLE_WORDS})(?:$|[ ',)!?])"),
    (-2.7, _MUSICAL_FORMS),
    (-2.7, _NUMBERED_WORK),
    (-1.0, r"^(?:[ivx]+|\d+)$"),
    (-2.0, rf"[ (\[]{VERSION}\b"),
    # Chinese and Korean names are a common surname and one or two syllables; titles have particles.
    (1.5, rf"^(?:[{_SURNAMES}][一-龥가-힣]{{1,2}})(?:$| ?[/&,、(])"),
    (
        -2.0,
        "[的我你她不了是在爱愛这那吗]|^[一-龥]{5,}$|"
        "[一-龥][のをにがはと][一-龥]|[가-힣][는을를에게] ",
    ),
    (-4.0, r'^["“«「『].*["”»」』]$'),
)


_PART = re.compile(r"(?i)(?:no|nr|op|part|pt)(?:\.? ?\d+|\.? [ivx]+)")


def _is_version(text: str) -> bool:
    if _PART.fullmatch(text):
        return True
    tag = read_tag(text)
    # "Clean", "Radio" and "1999" are tags in a bracket, but more often titles after a dash.
    return tag is not None and not tag.guests and (bool(tag.version) or " " in text)


def versions(texts: pa.Array) -> np.ndarray:
    """Texts that only name a version or part: "Acid Edit", "2011 Remaster", "No. 1"."""
    brief = strings.matches(texts, r"(?i)^(?:[^\s(\[]+(?: [^\s(\[]+){0,3}|(?:live|from) .*)$")
    codes, distinct = strings.encode(texts.filter(brief))
    brief[brief] = np.array([_is_version(text) for text in distinct.to_pylist()], bool)[codes]
    return brief


def shape_scores(texts: pa.Array) -> np.ndarray:
    weight, pattern = _SENTENCE_CASE
    scores = weight * strings.matches(texts, pattern)
    lower_case = pc.utf8_lower(texts)
    for weight, pattern in _SHAPES:
        scores += weight * strings.matches(lower_case, pattern)
    return scores
