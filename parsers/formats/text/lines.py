"""The lines of a text, with the signs that each shows by itself."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from parsers.shared.headings import NUMERIC_DATE, STAMP, find_date, is_sentence
from parsers.shared.inline_markup import EMPHASIS, LINK, plain_text
from parsers.values.clocks import CLOCK
from parsers.vocabulary.separators import holds_two_names

LEADING_CLOCK = re.compile(rf"[\[(]?({CLOCK})(?!\d)[\])]?(?:\s*[-–|,;:] |\s*)")
_UNPRINTED = re.compile(r"\x1b\[[\d;]*m|[\0\x1a\ufeff]")  # terminal colours, padding, end marks
_DRAWN = " " + "".join(map(chr, range(0x2500, 0x25A0)))  # the boxes of an NFO, a tree's branches
_DECORATION = re.compile(r"[-=_*~#+.─═ ]{3,}|```.*")
_COMMENT = re.compile(r"#(?!\w)|//|;")
_MARKED_HEADING = re.compile(r"([-=*_]{2,}) ?(\w.*?) ?[-=*_]{2,}|(\[)([^\[\]]*\d[^\[\]]*)\]")
_MAY_HAVE_MARKUP = re.compile(r"[*`<]|\][(\[]|\\[-.] |~~|&#?\w+;|(?<!\w)_").search
_BULLET = re.compile(r"^(?:[-*•+>] +)+(?:\[[ xX]\] +)?|^\[[ xX]\] +")
_CLOSING_LINK = re.compile(
    rf"(?<![\s,&])(?<! and)(?<! by)(?<!ft\.)(?<!feat\.) [(|]? ?{LINK.pattern}\)?$"
)
# A name in bold or in a link needs no other mark to part it from the next name.
_SET_OFF = re.compile(rf"(?:[-*+]|\d+\.) +(?:{EMPHASIS.pattern}|{LINK.pattern})(?= [A-ZÀ-Þ])")
_FRONT_MATTER = re.compile(r"---\s*\n[\w-]+:.*?\n---\s*$", re.S | re.M)
_MAIL_FIELD = re.compile(r"[\w-]+:|[ \t]+\S|From ").match
_STARRED = re.compile(r"\*+\w[^*]*$").match
_LEAD = re.compile(
    rf"[\[(]?(?:{STAMP}|{NUMERIC_DATE}(?=\W+\S)|\d{{1,4}}[.)\]])|\[[\d?:]+\]"
    r"|#?[A-D]?\d{1,3}(?:-\d\d?)?(?:[.):]|\s|-(?=\D))"
)
_STAMP_ALONE = re.compile(rf"[\[(]?{STAMP}[\])]?:?")
_NEARLY_ALL = 0.8
_LONGEST_DATE_LINE = 40
_LONGEST_FRONT_MATTER = 60  # Lines.
_FEWEST_TRACKS = 3


@dataclass
class Line:
    number: int
    text: str
    indent: int
    after_blank: bool
    is_heading: bool
    led: bool  # starts with a number or a time
    separated: bool  # may hold two names
    paired: bool  # surely holds two names, after any number or time
    continues: bool = False  # the line above, which was wrapped
    is_aside: bool = False  # a remark between two tracks
    is_fact: bool = False  # such as "Year: 1972"


def marked_share(marks: Sequence[bool]) -> float:
    return sum(marks) / max(len(marks), 1)


def _is_date_line(text: str) -> bool:
    """A date, with at most one word beside it."""
    date = find_date(text) if len(text) < _LONGEST_DATE_LINE else ""
    rest = text.replace(date, "")
    return bool(date) and len(rest.split()) <= 1 and "-" not in rest


def _without_markup(text: str) -> str:
    if not _MAY_HAVE_MARKUP(text):
        return text
    # A link after both names leads to the track: "Can - Spoon ([video](…))".
    while (link := _CLOSING_LINK.search(text)) and holds_two_names(
        plain_text(_BULLET.sub("", before := text[: link.start()])), strict=True
    ):
        text = before
    plain = plain_text(text)
    if (name := _SET_OFF.match(text)) and not holds_two_names(_BULLET.sub("", plain)):
        return f"{plain_text(name[0])}\t{plain_text(text[name.end() :])}"
    return plain


def _without_marks(text: str, has_titles: bool) -> tuple[str, bool]:
    """The text, and whether it is marked as a heading. A mere comment leaves no text."""
    if _COMMENT.match(text):
        words = _without_markup(text.strip("#/; "))
        is_title = text.startswith(("##", "# ") if has_titles else "##")
        return words if is_title or find_date(words) else "", True
    if (marked := _MARKED_HEADING.fullmatch(text)) and "**" not in (marked[2] or ""):
        return marked[2] or marked[4], True
    text = _BULLET.sub("", _without_markup(text))
    return text, _is_date_line(text)


def _take_underline(lines: list[Line]) -> None:
    above = lines[-1]
    above.is_heading |= above.after_blank and not above.led and not above.separated


def _read_lines(written_lines: Iterable[tuple[int, str]], has_titles: bool) -> list[Line]:
    lines: list[Line] = []
    after_blank = True
    for number, written in written_lines:
        text = _UNPRINTED.sub("", written).strip()
        if not text or _DECORATION.fullmatch(text):
            if text and not after_blank:
                _take_underline(lines)
            after_blank = True
            continue
        text, is_heading = _without_marks(text.strip(_DRAWN), has_titles)
        if not text:
            continue
        lead = _LEAD.match(text)
        names = text[lead.end() :].lstrip("])-–|: \t") if lead else text
        paired = holds_two_names(names, strict=True)
        indent = len(written) - len(written.lstrip())
        separated = paired or holds_two_names(text)
        lines.append(
            Line(number, text, indent, after_blank, is_heading, bool(lead), separated, paired)
        )
        after_blank = is_heading
    return lines


def _stamps_joined(lines: list[Line]) -> list[Line]:
    """A log may write each track's date and time on the line above it."""
    stamps = [line.led and bool(_STAMP_ALONE.fullmatch(line.text)) for line in lines]
    above_one = [
        place
        for place, stamped in enumerate(stamps[:-1])
        if stamped and not stamps[place + 1] and all(stamps[place + 2 : place + 3])
    ]
    if len(above_one) < max(2, _NEARLY_ALL * sum(stamps)):
        return lines
    for place in above_one:
        stamp, track = lines[place : place + 2]
        lines[place + 1] = replace(track, text=f"{stamp.text} {track.text}", led=True)
    joined = set(above_one)
    return [line for place, line in enumerate(lines) if place not in joined]


def _without_front_matter(written: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Of a blog post's settings only the date is of use, unless they list the tracks."""
    found = _FRONT_MATTER.match("\n".join(text for _, text in written[:_LONGEST_FRONT_MATTER]))
    settings = written[: found[0].strip().count("\n") + 1] if found else []
    items = (text.strip() for _, text in settings if text.lstrip().startswith("- "))
    if sum(holds_two_names(item[2:], strict=True) for item in items) >= _FEWEST_TRACKS:
        return written
    dates = [(number, f"## {find_date(text)}") for number, text in settings if text[:5] == "date:"]
    return dates + written[len(settings) :]


def _without_envelope(written: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Of an e-mail's header only the subject is of use, and nothing of its signature."""
    header = [text for _, text in takewhile(lambda line: _MAIL_FIELD(line[1]), written)]
    subjects = [text for text in header if text.startswith("Subject:")]
    if not subjects or not any(text.startswith("From:") for text in header):
        return written
    body = takewhile(lambda line: line[1].rstrip("\r\n") != "-- ", written[len(header) :])
    return [(written[0][0], subjects[0].replace("Subject:", "##")), *body]


def _headings_as_tracks(lines: list[Line]) -> None:
    """A post may give each track a heading, with a player or some words below it."""
    headings = [line for line in lines if line.is_heading and line.paired]
    if len(headings) < _FEWEST_TRACKS:
        return
    listed = sum(not line.is_heading and not is_sentence(line.text) for line in lines)
    paired = sum(line.paired and not is_sentence(line.text) for line in lines) - len(headings)
    if len(headings) >= max(listed / 2, 2 * paired):
        for line in lines:
            line.is_aside, line.is_heading = (
                not line.is_heading,
                line.is_heading and not line.paired,
            )


def _remove_stars(lines: list[Line]) -> None:
    """A star before several names marks new releases or requests. Before one it is a spelling."""
    starred = [line for line in lines if _STARRED(line.text)]
    if len({line.text.split()[0] for line in starred}) > 1:
        for line in starred:
            line.text = line.text.lstrip("*")


def find_lines(written: Iterable[tuple[int, str]], is_markdown: bool = False) -> list[Line]:
    """The lines that hold text. In Markdown, "# " starts no comment, but one alone is a title."""
    written = _without_envelope(_without_front_matter(list(written)))
    remarks = sum(text.startswith("# ") for _, text in written)
    # Among bare addresses, the comments are the names.
    are_names = (text.startswith(("#", "http")) or not text for _, text in written)
    has_titles = remarks > 1 and (is_markdown or all(are_names))
    lines = _stamps_joined(_read_lines(written, has_titles))
    _headings_as_tracks(lines)
    _remove_stars(lines)
    return lines
