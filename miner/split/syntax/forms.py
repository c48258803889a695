"""The ways to set an artist off from a title, and which of them each list and line uses."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from miner.core import strings
from miner.core.strings import capture, choose
from miner.split.syntax.cues import BRACKET, DASH, NOISE, VERSION, YEAR
from miner.split.syntax.lines import Lists
from parsers.vocabulary.words import MEDIA_ENDING

# One character, or a whole bracket or quotation, since nothing inside those separates fields.
_UNIT = rf'(?:[^(\[{{"“「]|[^\s(\[]"|{BRACKET}|["“][^"“”]*["”]|「[^」]*」)'
_ANY_MARK = r"[^\w '\x{C0}-\x{24F}]|_|  | [Bb][Yy] "
# What follows a whole line, whichever field comes last: "(Live) - Lyrics.mp4". Not "Nirvana (2)".
_TRAILER = (
    rf"(?i)^(?P<body>.*?(?: \(\d\))?)(?P<trailer>(?:\s*{BRACKET}|{DASH}(?:{VERSION}|{YEAR})"
    rf"|[ -]+(?:{NOISE}|{YEAR})|\.{MEDIA_ENDING}?)*)$"
)
CERTAIN = 30.0


@dataclass(frozen=True)
class Form:
    """`doubt` is the log-odds that the mark is mere punctuation, `turn` that the title is first."""

    shown: str
    pattern: str  # the groups `left` and `right`, cut at the first separator
    doubt: float
    turn: float = 0.0
    separator: str = ""

    @property
    def last_cut(self) -> str:
        return self.pattern.replace("+?)", "+)", 1)


def _between(shown: str, separator: str, doubt: float, turn: float = 0.0) -> Form:
    pattern = rf"^(?P<left>{_UNIT}+?)(?:{separator})(?P<right>\s*\S.*)$"
    return Form(f"{{}}{shown}{{}}", pattern, doubt, turn, separator)


_OPEN, _CLOSE = r'(?:["“„«]|\'\')', r'(?:["”“»]|\'\')'
BRACKETS = (
    Form("{} ({})", r"^(?P<left>.*\S)\s*\((?P<right>[^()]+)\)$", 3.8, CERTAIN),
    Form("{} [{}]", r"^(?P<left>.*\S)\s*\[(?P<right>[^\[\]]+)\]$", 3.8, CERTAIN),
)
# Where a line allows several forms and its list settles nothing, the earlier one wins.
FORMS = (
    _between("\t", r" *\t+", 0),
    SPACED_DASH := _between(" - ", r"\s+[-–—‐−]+\s+|\s*(?:--+|[–—]+\s|—|_-_)", 0),
    SLASH := _between(" / ", r"\s+/+\s+", 0),
    BAR := _between(" | ", r"\s*[|｜]+", 0.5),
    Form("{}「{}」", r"^(?P<left>[^「『]+)(?P<right>[「『].+[」』].*)$", 0.5, -CERTAIN),
    *(_between(f" {mark} ", rf"\s+\{mark}+\s+", 1) for mark in "*=>#"),
    _between(" ~ ", r"\s*[~～〜]+\s|\s*[～〜]", 1),
    _between(" • ", r"\s*[•●►♪♫]|\s+·\s+", 1),
    LOOSE_DASH := _between(" - ", r"\s+[-–]|-\s+|–|－", 1),
    _between(" / ", r"\s+/|/\s+|／", 1),
    _between(" \\ ", r"\s*\\+", 2),
    _between(" sings ", r"(?i:\s(?:sings|performs|plays)\s)", 3, -CERTAIN),
    Form('{} "{}"', rf'^(?P<left>[^"“„«(\[]+?)[\s:,]*(?P<right>{_OPEN}.+{_CLOSE}.*)$', 1, -CERTAIN),
    _between(" by ", r"\s+(?:[Bb]y|BY)\s+", 2.5, CERTAIN),
    Form('"{}" {}', rf"^(?P<left>{_OPEN}.+{_CLOSE})[\s:,]+(?P<right>[^(\[]+.*)$", 2.5, CERTAIN),
    _between("; ", r"\s*;\s+", 2),
    _between(": ", r"\s*:+\s+|：", 2.5),
    _between("  ", r"\s\s+", 2),
    _between("_", r"\s*_+", 2.5),
    _between("/", "/", 2.5),
    _between("~", "~", 2.5),
    # "Ob-La-Di" is one word.
    Form("{}-{}", r"^(?P<left>[^-(\[]+)-(?P<right>[^-\s]+(?:\s.*)?)$", 3, separator="-"),
    Form("{} '{}'", r"^(?P<left>.+?)\s+(?P<right>'\w.{3,}')$", 3, -CERTAIN),
    *BRACKETS,
    _between(", ", r",\s+", 5),
    _between(". ", r"\.\.+\s*|\.\s+", 6),
)
DOUBTS = np.array([form.doubt for form in FORMS])
TURNS = np.array([form.turn for form in FORMS])


def is_form(forms: np.ndarray, *wanted: Form) -> np.ndarray:
    return np.isin(forms, [FORMS.index(form) for form in wanted])


def find_forms(texts: pa.Array, lists: Lists, on_disc: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each list's form, and each line's: its list's if it can, else its own best, else -1."""
    marked = strings.matches(texts, _ANY_MARK)
    texts, among = texts.filter(marked), lists[marked]
    usual, best = np.zeros(lists.count, np.int8), np.zeros(lists.count)
    own, fits = np.full(len(texts), -1, np.int8), []
    for number, form in enumerate(FORMS):
        fits.append(found := strings.matches(texts, form.pattern))
        own[found & (own < 0)] = number
        # " / " is what the CDDB format prescribes, so on a disc it outweighs a dash.
        merit = among.sum(found) / (1 + form.doubt / 3) * (1 + 0.2 * (form is SLASH) * on_disc)
        usual[merit > best] = number
        best = np.maximum(best, merit)
    wanted = usual[among.of]
    forms = np.full(len(marked), -1, np.int8)
    forms[marked] = np.where(np.array(fits)[wanted, np.arange(len(texts))], wanted, own)
    return usual, forms


@dataclass(frozen=True)
class Cuts:
    """Both readings of each line: "head - rest" and "front - tail trailer"."""

    head: pa.Array
    rest: pa.Array
    front: pa.Array
    tail: pa.Array
    trailer: pa.Array


def cut(texts: pa.Array, forms: np.ndarray) -> Cuts:
    pieces = [_cut(texts.filter(forms == number), FORMS[number]) for number in np.unique(forms)]
    places = np.argsort(np.argsort(forms, kind="stable"))
    return Cuts(*(pa.concat_arrays(parts).take(places) for parts in zip(*pieces, strict=True)))


def _cut(texts: pa.Array, form: Form) -> list[pa.Array]:
    if form.separator and form is not BAR:
        # A bar after artist and title brings a programme's or a channel's name.
        texts = strings.patch(
            texts,
            strings.mask(pc.match_substring(texts, " | ")),
            lambda few: strings.sub(few, rf"^(.+?(?:{form.separator}).+?) \| .*$", r"\1"),
        )
    head, rest = capture(texts, form.pattern)
    if form in BRACKETS:
        return [head, rest, head, rest, strings.blanks(len(texts))]
    body, trailer = pc.extract_regex(texts, _TRAILER).flatten()
    front, tail = capture(body, form.last_cut)
    whole = strings.filled(tail)
    last = choose(whole, front, head), choose(whole, tail, rest), choose(whole, trailer, "")
    return [head, rest, *last]
