"""Track lists in plain text. This finds the lines; what is in a line is split later."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from parsers.contract import Document, Options, Sheet
from parsers.errors import InputError
from parsers.shared.headings import (
    CLOCK,
    SEPARATOR,
    WORDED_DAY,
    capitalised_share,
    find_date,
    is_sentence,
    possible_dates,
)
from parsers.tracks import Track, numbered_lines, to_sheet

_UNPRINTED = re.compile(r"\x1b\[[\d;]*m|[\0\x1a\ufeff]")  # terminal colours, padding, end marks
_DECORATION = re.compile(r"[-=_*~#+.─═ ]{3,}|```.*")
_COMMENT = re.compile(r"#(?!\w)|//|;")
_MARKED_HEADING = re.compile(r"([-=*_]{2,}) ?(\w.*?) ?[-=*_]{2,}|(\[)([^\[\]]*\d[^\[\]]*)\]")
_BULLET = re.compile(r"^[-*•+] +")
_LEADING_CLOCK = re.compile(rf"[\[(]?({CLOCK})[\])]?(?:\s*[-–|,;:] |\s*)")
_LEAD = re.compile(
    r"[\[(]?(?:\d{1,4}[-/.]\d\d?[-/.]\d{2,4}\W+\S|\d\d? ?[:hH] ?\d\d|\d{4}-\d\d-\d\dT"
    rf"|{WORDED_DAY}{CLOCK}\W+\S"
    r"|\d{1,4}[.)\]])|#?[A-D]?\d{1,3}(?:-\d\d?)?(?:[.):]|\s|-\D)"
)
_PAIR = re.compile(r" [-–—/|] |\t| by ")
_LIST_WORD = re.compile(
    r"(?i)list|\b(tracks|songs|titres|titel|mix|(mix)?tape|set|dis[ck]|cd|side|log)\b"
)
_CODE = re.compile(r"[{};>]$|^[<$>{]|^[\w.-]+ ?=|://|`|\w\(.*\)[:;]$|^\W*$|\w_\w+[ (]")
_PLAIN_SUFFIXES = ("", ".txt", ".text", ".lst", ".list")
_SOUGHT = "lines such as 'Artist - Title', numbered or timed lines, or a list of names"
_FIELDS = ("text", "date", "time", "list_name", "heading", "note")


@dataclass
class Line:
    number: int
    text: str
    indent: int
    after_blank: bool
    is_heading: bool
    led: bool  # starts with a number or a time
    separated: bool  # may hold two names
    paired: bool  # has a dash or the like, after any number or time


def recognises(document: Document) -> bool:
    return True


def _lines(document: Document) -> list[Line]:
    lines: list[Line] = []
    after_blank = True
    for number, written in numbered_lines(document):
        text = _UNPRINTED.sub("", written).strip()
        if not text or _DECORATION.fullmatch(text):
            if text and not after_blank and (len(lines) == 1 or lines[-1].after_blank):
                lines[-1].is_heading |= not lines[-1].led and not lines[-1].separated  # underlined
            after_blank = True
            continue
        is_heading = bool(_COMMENT.match(text))
        if is_heading:
            text = text.strip("#/; ")
            if not find_date(text) and not written.startswith("##"):
                continue
        elif marked := _MARKED_HEADING.fullmatch(text):
            text, is_heading = marked[2] or marked[4], True
        text = _BULLET.sub("", text)
        lead, date = _LEAD.match(text), find_date(text) if len(text) < 40 else ""
        is_heading |= (
            bool(date)
            and len(text.replace(date, "").split()) <= 1
            and "-" not in text.replace(date, "")
        )
        indent = len(written) - len(written.lstrip())
        signs = lead, SEPARATOR.search(text), _PAIR.search(text, lead.end() + 1 if lead else 0)
        lines.append(Line(number, text, indent, after_blank, is_heading, *map(bool, signs)))
        after_blank = is_heading
    return lines


def _unstacked(lines: list[Line]) -> list[Line]:
    """One line for each track, where a track's time, artist and title stand one below another."""
    starts = [n for n, line in enumerate(lines) if _LEADING_CLOCK.fullmatch(line.text)]
    if len(starts) < max(2, len(lines) / 6):
        starts = [n for n, line in enumerate(lines) if line.after_blank]
        heights = {end - start for start, end in pairwise([*starts, len(lines)])}
        if (
            len(starts) < 3
            or heights not in ({2}, {3})
            or any(line.paired or line.led for line in lines)
        ):
            return lines
    joined = lines[: starts[0]]
    for start, end in pairwise([*starts, len(lines)]):
        text = "\t".join(line.text for line in lines[start:end] if not line.is_heading)
        joined.append(
            replace(lines[start], text=text, separated=True, paired=True, is_heading=False)
        )
        joined += [line for line in lines[start + 1 : end] if line.is_heading]
    return joined


def _share(marks: list[bool]) -> float:
    return sum(marks) / max(len(marks), 1)


def _is_surely_a_track(line: Line) -> bool:
    halves = _PAIR.split(line.text, maxsplit=1)
    return (
        len(halves) == 2
        and min(map(capitalised_share, halves)) >= 0.5
        and not _CODE.search(line.text)
    )


def _refusal(lines: list[Line], suffix: str) -> str:
    """What the text is, if it is not a track list."""
    if not lines:
        return "only blank lines, comments and headings"
    sure = sum(map(_is_surely_a_track, lines))
    prose = [
        line for line in lines if is_sentence(line.text) and not re.search(r" [-–/] ", line.text)
    ]
    if sure >= max(3, (len(lines) - len(prose)) / 2) or sure == len(lines):
        return ""
    if sum(len(line.text) for line in prose) > 0.3 * sum(len(line.text) for line in lines):
        return "prose"
    if _share([bool(_CODE.search(line.text)) for line in lines]) > 0.3:
        return "code, markup or addresses"
    if _share([bool(re.search(r"[^\W\d_]", line.text)) for line in lines]) < 0.5:
        return "lines without words"
    if suffix not in _PLAIN_SUFFIXES and _share([" - " in line.text for line in lines]) < 0.5:
        return f"other text, in a {suffix} file"
    return "one line without a separator" if len(lines) == 1 and not lines[0].separated else ""


def _wrapped(lines: list[Line], led: bool, separated: bool) -> set[int]:
    """The numbers of the lines that continue the line above."""
    width = max(len(line.text) + line.indent for line in lines)
    sure, possible = set(), set()
    for above, line in pairwise(lines):
        if (
            line.after_blank
            or line.is_heading
            or (led and line.led and line.indent <= above.indent)
        ):
            continue
        if above.text.endswith((" -", " /")) and not line.separated:
            sure.add(line.number)
        elif led:
            # A line with both names, below another, is a track that lacks its time or number.
            if not line.led and not (line.paired and above.paired):
                sure.add(line.number)
        elif separated and not line.separated:
            if line.indent > above.indent + 1:
                sure.add(line.number)
            elif above.indent + len(above.text) + len(line.text.split()[0]) >= width:
                possible.add(line.number)
    # The longest line is always full, so the margin must explain most lines that lack an artist.
    lacking = sum(not line.separated and not line.after_blank for line in lines) - len(sure)
    return sure | possible if len(possible) >= max(2, lacking / 2) else sure


def _mark_headings(lines: list[Line], led: bool, separated: bool) -> None:
    """Lines unlike the tracks, at the top of the file or of a paragraph."""
    spaced = _share([line.after_blank for line in lines]) > 0.6
    openers = sum(line.after_blank and not line.separated for line in lines)
    at_top = opening = True
    for line, below in zip(lines, [*lines[1:], None], strict=True):
        opening |= line.after_blank and not spaced
        alone = not spaced and (below is None or below.after_blank)
        dated = opening and bool(find_date(line.text))
        likely = alone or dated or (opening and bool(_LIST_WORD.search(line.text)))
        if led:
            unlike = not line.led and (not line.paired or (at_top and likely))
        else:
            # A line without a separator may also be a title whose artist is missing.
            unlike = separated and not line.separated and (likely or openers > 1)
            unlike |= at_top and alone and dated
        announces = not line.led and not line.separated and line.text.endswith(":")
        remark = not line.led and is_sentence(line.text) and not line.separated
        line.is_heading |= (opening and unlike) or announces or (remark and (opening or spaced))
        if not line.is_heading:
            at_top = opening = False


def _tracks(lines: list[Line], wrapped: set[int]) -> list[Track]:
    """Each track with the heading above it. Headings above nothing become rows with a note."""
    tracks: list[Track] = []
    waiting: list[Line] = []
    heading = date = ""
    # Where only some continuations are indented, the indent is a gap between columns.
    ragged = any(not line.indent for line in lines if line.number in wrapped)
    for line in lines:
        if line.is_heading:
            waiting.append(line)
        elif line.number in wrapped and tracks and not waiting:
            tracks[-1]["text"] += ("  " if ragged and line.indent > 1 else " ") + line.text
        else:
            if waiting:
                heading = " / ".join(each.text.rstrip(":") for each in waiting[-3:])
                date = find_date(" | ".join(each.text for each in reversed(waiting))) or date
                waiting = []
            tracks.append(
                {"line": line.number, "text": line.text, "heading": heading, "date": date}
            )
    if tracks:
        ending = {"heading": heading, "date": date, "note": "not a track"}
        tracks += [{"line": line.number, "text": line.text} | ending for line in waiting]
    return tracks


def _use_headings(tracks: list[Track]) -> None:
    """A date in a heading dates the lines below it. Other headings tell untimed lists apart."""
    clocks = [_LEADING_CLOCK.match(track["text"]) for track in tracks]
    timed = _share([bool(clock) for clock in clocks]) > 0.5
    dates = {track["date"] for track in tracks} - {""}
    # A lone 03/04/2024 cannot be settled, and the order of play does not need it.
    usable = len(dates) > 1 or (timed and any(len(possible_dates(date)) == 1 for date in dates))
    stamped = _share([bool(find_date(track["text"][:24])) for track in tracks]) > 0.5
    sections = len({track["heading"] for track in tracks}) > 1 and not timed and not stamped
    for track, clock in zip(tracks, clocks, strict=True):
        if not usable or stamped:
            track["date"] = ""
        elif clock and timed:
            track |= {"time": clock[1], "text": track["text"][clock.end() :]}
        if sections and not re.search(r"(?i)\b(side|face|seite|hour) \w$", track["heading"]):
            track["list_name"] = track["heading"]


def read(document: Document, options: Options) -> Sheet:
    lines = _unstacked(_lines(document))
    body = [line for line in lines if not line.is_heading]
    if found := _refusal(body[:2000], document.suffix):
        raise InputError(f"{document.source}: no tracks; looked for {_SOUGHT}, and found {found}")
    body = [
        line for line in body if line.led or line.separated or not is_sentence(line.text)
    ] or body
    timed = {line.number for line in body if _LEADING_CLOCK.match(line.text)}
    if len(timed) > sum(line.led for line in body) / 2:
        for line in body:  # Among times, a leading number belongs to a wrapped name.
            line.led &= line.number in timed or line.paired
    leads = [line for line in body if line.led]
    # Names can start with numbers too, so most lines, or most lines with two names, must have one.
    pairs = sum(line.separated for line in body if not line.led)
    led = len(leads) >= max(2, len(body) / 4) and (
        len(leads) > pairs or not any(" - " in line.text for line in body)
    )
    separated = _share([line.separated for line in (leads if led else body)]) >= 0.5
    _mark_headings(lines, led, separated)
    tracks = _tracks(lines, _wrapped(lines, led, separated))
    _use_headings(tracks)
    sheet = to_sheet(document, tracks, _SOUGHT, _FIELDS)
    if not any(sheet["heading"]):
        del sheet["heading"]
    return sheet
