"""How the names of artists and the titles of pieces tend to look. No artist is named here."""

import numpy as np
import pyarrow as pa

from miner.identify import strings
from miner.identify.versions import read_tag

VERSION = r"(?:re-?mix|mix|rmx|edit|version|remaster(?:ed)?|cover|live|acoustic|instrumental|demo|dub|mono|stereo|reprise)"
NOISE = r"(?:(?:with |w/ ?)?lyrics?|official|music|video|audio|hd|hq)"

BRACKET = r"(?:[(\[{](?:[^()\[\]{}]|[(\[][^()\[\]]*[)\]])*[)\]}])"
DASH = r"\s+[-–—]+\s+"
YEAR = r"(?:19|20)\d\d"

# A disc's artist that names nobody.
VARIOUS = (
    r"(?i)^\W*(?:v[aá]r+i(?:[ou]|[eéis]*\b)|v\W{0,2}a\W*$|divers(?:e|en|os)?\b"
    r"|div\W*$|verschiedene|art\w+ (?:v[aá]ri|divers)|a\W?a\W*v\W?v|assorted art|compilation|sampler"
    r"|(?:original )?(?:motion picture |movie )?sound ?track|o\W?s\W?t\W*$|オムニバス)"
)

_MUSICAL_FORMS = (
    "allegr(?:o|etto)|andant(?:e|ino)|adagio|larg(?:o|hetto)|lento|presto|vivace|moderato|scherzo"
    "|m[ei]nuet(?:to?)?|rondo|finale|sonat[ae]|concerto|konzert|suite|pr[eé]lud(?:e|io)|fug(?:ue|a|e)"
    "|ou?vert[uü]re|aria|recitativ[eo]?|nocturnes?|variations?|waltz|major|minor|dur|moll|bwv|kv"
    "|opus|movement|satz|act|intro|outro|interlude|theme|part|pt|teil|chapter|kapitel|track|medley"
)
MOVEMENT = rf"\b(?:{_MUSICAL_FORMS})\b|\b(?:op|no|nr|k|bwv)\.? ?\d"
_ENSEMBLES = (
    r"or(?:ch|qu|k)est\w*|band|trio|quartet\w*|quintet\w*|sextet|ensemble|choir|singers|brothers"
    r"|bros|sisters|group|grupo|project|crew|all ?stars|philharmoni\w+"
)
_TITLE_WORDS = """i you your me my we our us it she he her they is are be was were do don'?t can'?t
won'?t ain'?t will have not this that what when where who how why if so there here now never again
let get got go gone come know want take make give say tell feel need keep gonna wanna love song
night time heart baby life way home eyes christmas goodbye tonight ich du dich mich mir mein\\w? ist
nicht je tu moi toi amour te mi yo que amore? se es""".split()
LINKS = "an?|of|in|on|to|for|at|from|up|down|out|over|into|no|all|en|une?|pour|im|zu|por"
# Log-odds that a text of this shape names an artist rather than a piece.
SHAPES = (
    (4.0, r"^[^,]+, the$"),
    (2.7, rf"\b(?:{_ENSEMBLES})\b|^(?:dj|mc|los) |(?:&|\band) (?:his|her) |& the "),
    (1.0, r"^[^(\[]* (?:feat|ft|featuring|vs|pres|presents)\b"),
    (2.0, r"^the (?:\S+ ){0,3}\w+[^s'\W]s$"),
    (1.3, r"&|(?:^| )[a-z]\. ?\w|\b(?:jr|mc[a-z]+)\b"),
    (0.7, r"^[^\s\d]{3,} [^\s\d]{3,}$"),
    (-0.4, r"^(?:\S+ +){4}\S"),
    (-1.2, r"[(\[]"),
    (-1.0, r"[?!]|\w'(?:m|re|ve|ll|t|d|s)\b|in'(?: |$)|\w\wing(?: |$)"),
    (-1.3, rf"(?:^| )(?:{LINKS}) "),
    (-2.4, rf"(?:^|[ (])(?:{'|'.join(_TITLE_WORDS)})(?:$|[ ',)!?])"),
    (-3.0, rf"{MOVEMENT}|^(?:[ivx]+|\d+)(?:\. |$)"),
    (-2.0, rf"[ (\[]{VERSION}\b"),
    (-4.0, r'^["“«「『].*["”»」』]$'),
)


def _is_version(text: str) -> bool:
    tag = read_tag(text)
    # "Clean", "Radio" and "1999" are tags in a bracket, but more often titles after a dash.
    return tag is not None and not tag.guests and (bool(tag.version) or " " in text)


def versions(texts: pa.Array) -> np.ndarray:
    """Texts that are a version and no more: "Acid Edit", "2011 Remaster", "Live at Leeds"."""
    brief = strings.matches(texts, r"(?i)^(?:[^\s(\[]+(?: [^\s(\[]+){0,3}|(?:live|from) .*)$")
    codes, distinct = strings.encode(texts.filter(brief))
    brief[brief] = np.array([_is_version(text) for text in distinct.to_pylist()], bool)[codes]
    return brief


def shape_scores(lower_case: pa.Array) -> np.ndarray:
    scores = np.zeros(len(lower_case))
    for weight, pattern in SHAPES:
        scores += weight * strings.matches(lower_case, pattern)
    return scores
