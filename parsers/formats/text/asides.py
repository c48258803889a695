"""What stands among the tracks without being one: addresses, and facts such as "Year: 1972"."""

import re
from itertools import groupby

from parsers.formats.text.lines import Line
from parsers.shared.headings import ADDRESS, is_sentence
from parsers.vocabulary import fields

_FACT = re.compile(r"([^\W\d][\w-]*(?: [\w-]+){0,2})[ .]*[:：]\s+(\S.*)")
_ONLY_ADDRESS = re.compile(rf"[\W\d]*{ADDRESS}\W*")
_HAS_COLON = re.compile("[:：]").search
_NO_NAME = re.compile(rf"[\W\d]*|{ADDRESS}")
_FEWEST_TRACKS = 2


def stated_field(text: str) -> tuple[str, str]:
    """The field and the value of "Album: Blue", or nothing."""
    found = _FACT.fullmatch(text)
    sense = found and fields.meaning(found[1])
    return (sense[0], found[2]) if found and sense else ("", "")


def _may_be_a_fact(line: Line) -> bool:
    """Not "Song: Can - Spoon", nor "Bach: Prelude - Gould"."""
    if line.led or line.is_heading or not _HAS_COLON(line.text) or not _FACT.fullmatch(line.text):
        return False
    return not line.paired or stated_field(line.text)[0] in ("album", "genre", "label", "list_name")


def _is_fact(text: str) -> bool:
    """The label is a field's or is written as a program's keys are, or no name follows it."""
    label, value = re.split("[:：]", text, maxsplit=1)
    is_key = label.islower() and " " not in label
    is_remark = " " not in label and is_sentence(value.strip().rstrip("!.") + ".")
    return bool(stated_field(text)[0] or is_key or is_remark or _NO_NAME.fullmatch(value.strip()))


def _mark_facts(lines: list[Line]) -> None:
    """Facts above a list are its headings. "Queen: Innuendo" is one only among several others."""
    runs = [(shaped, list(run)) for shaped, run in groupby(lines, _may_be_a_fact)]
    others = [line for shaped, run in runs if not shaped for line in run]
    if sum(line.paired or line.led for line in others) < _FEWEST_TRACKS:
        return
    opens_a_list = True
    for shaped, run in runs:
        facts = [line for line in run if shaped and _is_fact(line.text)]
        names_artist = any(stated_field(line.text)[0] == "artist" for line in facts)
        above = opens_a_list or (names_artist and run[0].after_blank)
        for line in run if len(facts) > 1 else facts:
            line.is_fact, line.is_heading, line.is_aside = True, above, not above
        tracks = (not line.is_heading and (line.paired or line.led) for line in run[::-1])
        opens_a_list = run[-1].is_heading or (opens_a_list and not any(tracks))


def set_apart(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The lines that are still to be judged, and the asides."""
    for line in lines:
        line.is_aside |= "://" in line.text and bool(_ONLY_ADDRESS.fullmatch(line.text))
    _mark_facts([line for line in lines if not line.is_aside])
    if all(line.is_aside or line.is_heading for line in lines):
        return lines, []
    after_gap = False
    for line in lines:
        line.after_blank |= after_gap
        after_gap = line.is_aside and line.after_blank
    return [each for each in lines if not each.is_aside], [each for each in lines if each.is_aside]
