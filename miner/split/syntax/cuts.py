"""Where a line with a separator would be cut, if its artist came first and if it came last."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from miner.core import strings
from miner.core.codes import within
from miner.core.strings import capture, choose
from miner.split.syntax.cues import (
    BRACKET,
    DASH,
    UNIT,
    VERSION,
    YEAR,
    any_word,
    shape_scores,
    versions,
)
from miner.split.syntax.forms import BAR, BRACKETS, FIRM, FORMS, Form
from miner.split.syntax.known import SURELY_LISTED, Known

# "Crosby, Stills, Nash & Young, Ohio": the most separators that are looked for inside a name.
_MOST_INSIDE = 2
# What an uploader puts before a line: "[Jazz] ", "【MV】".
_FLAG = r"^(?:\[[^\[\]]*\]|【[^【】]*】|《[^《》]*》)\s*(\pL.*(?:\s[-–—/|~]+\s|--).*\S)"
# And after one: "(Piano cover) out now".
_PLUG = rf"({DASH}.+ \([^()]+\)) (?:on|out|available|now) [^()–—-]+$"
_MEDIA_ENDING = any_word("audio_endings", "video_endings")


class Cuts(NamedTuple):
    """Both readings of each line: "head - rest" and "front - tail trailer"."""

    head: pa.Array
    rest: pa.Array
    front: pa.Array
    tail: pa.Array
    trailer: pa.Array


def take_trailer(texts: pa.Array, known: Known) -> list[pa.Array]:
    """Each line, and what follows it whichever field comes last: "(Live) - Lyrics.mp4"."""
    noise = any_word("noise", "bare_noise", vocabulary=known.vocabulary)
    closing = any_word("bare_noise", "picture_noise")
    remark = rf"(?:\w+ )?{VERSION}(?: [^-–—(\[]*)?|{noise}(?: {noise})*"
    # Not the number of a namesake, as in "Nirvana (2)".
    pattern = (
        rf"(?is)^(?P<body>.*?(?: \(\d\))?)(?P<trailer>(?:\s*{BRACKET}|{DASH}(?:{remark})"
        rf"|[ -]+(?:{closing}|{YEAR})|\.{_MEDIA_ENDING}?)*)$"
    )
    return pc.extract_regex(texts, pattern).flatten()


def _without_channel(texts: pa.Array, form: Form) -> pa.Array:
    """A bar after artist and title brings a programme's or a channel's name, or a cover's maker."""
    pattern = rf"^({UNIT}+?{form.separator}{UNIT}+?) \| "

    def drop(few: pa.Array) -> pa.Array:
        few = strings.sub(few, rf"{pattern}([^|()]+ (?i:cover))$", r"\1 (\2)")
        return strings.sub(few, rf"{pattern}.*$", r"\1")

    return strings.patch(texts, strings.mask(pc.match_substring(texts, " | ")), drop)


def _keep_names_whole(
    texts: pa.Array, name: pa.Array, other: pa.Array, form: Form, known: Known, at_end: bool
) -> tuple[pa.Array, pa.Array]:
    """Move the cut past the separators inside a known artist: "AC/DC/Thunderstruck"."""
    further = strings.matches(other, rf"\S{form.separator}\s*\S")
    few = texts.filter(further)
    for inside in range(1, _MOST_INSIDE + 1) if len(few) else ():
        whole = rf"(?P<name>{UNIT}+?(?:{form.separator}{UNIT}+?){{{inside}}})"
        if at_end:
            rest, longer = capture(few, rf"^(?P<rest>{UNIT}+){form.separator}{whole}$")
        else:
            longer, rest = capture(few, rf"^{whole}{form.separator}(?P<rest>\s*\S.*)$")
        found = strings.filled(longer)
        found[found] = known.is_artist(longer.filter(found))
        name = strings.put(name, within(further, found), longer.filter(found))
        other = strings.put(other, within(further, found), rest.filter(found))
    return name, other


def _artist_from_middle(cuts: Cuts, form: Form, motley: np.ndarray, known: Known) -> Cuts:
    """In "Jazz Funk - Shirley Scott - Lady Madonna" the one known artist is in the middle."""
    middle, after = capture(choose(motley, cuts.rest, ""), form.pattern)
    inner = known.credited(middle) > SURELY_LISTED
    inner &= np.maximum(known.credited(cuts.head), known.credited(cuts.tail)) < SURELY_LISTED
    # Of three fields, the title is the neighbour that looks more like one; of four, the third.
    third = strings.fill(capture(after, form.pattern)[0], after)
    before = (shape_scores(cuts.head) < shape_scores(third)) & strings.equal(third, after)
    before |= versions(third) | ~strings.matches(third, r"\pL{4}")
    title = choose(before, cuts.head, after)
    return cuts._replace(
        head=choose(inner, middle, cuts.head), rest=choose(inner, title, cuts.rest)
    )


def _cut(texts: pa.Array, form: Form, motley: np.ndarray, known: Known) -> Cuts:
    if form.separator and form is not BAR:
        texts = _without_channel(texts, form)
    head, rest = capture(texts, form.pattern)
    if form in BRACKETS:
        return Cuts(head, rest, head, rest, strings.blanks(len(texts)))
    body, trailer = take_trailer(texts, known)
    # "Hate Dept." and "Mix Master Mike" only look as if they had a trailer, or were one.
    trailed = strings.filled(trailer)
    ends = capture(texts.filter(trailed), form.last_cut)[1]
    trailed[trailed] = known.listed(ends) > SURELY_LISTED
    body, trailer = choose(trailed, texts, body), choose(~trailed, trailer, "")
    front, tail = capture(body, form.last_cut)
    if form.separator:
        head, rest = _keep_names_whole(texts, head, rest, form, known, at_end=False)
        tail, front = _keep_names_whole(body, tail, front, form, known, at_end=True)
    # The trailer may have taken the only separator with it.
    whole = strings.filled(tail)
    last = choose(whole, front, head), choose(whole, tail, rest), choose(whole, trailer, "")
    cuts = Cuts(head, rest, *last)
    if form.separator and form.doubt <= FIRM and motley.any():
        return _artist_from_middle(cuts, form, motley, known)
    return cuts


def _without_flags(texts: pa.Array) -> pa.Array:
    return strings.sub(strings.sub(texts, _FLAG, r"\1"), _PLUG, r"\1")


def cut_lines(texts: pa.Array, forms: np.ndarray, motley: np.ndarray, known: Known) -> Cuts:
    """`forms` and `motley` go by line."""
    texts, pieces = strings.patch(texts, motley, _without_flags), []
    for number in np.unique(forms):
        lines = forms == number
        pieces.append(_cut(texts.filter(lines), FORMS[number], motley[lines], known))
    places = np.argsort(np.argsort(forms, kind="stable"))
    return Cuts(*(pa.concat_arrays(parts).take(places) for parts in zip(*pieces, strict=True)))
