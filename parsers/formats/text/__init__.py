"""Track lists in plain text. This finds the lines; what is in a line is split later."""

from parsers.contract import Candidate, Document, Options, Sheet
from parsers.errors import InputError
from parsers.formats import player_log
from parsers.formats.text import wikitext
from parsers.formats.text.layout import mark_lines
from parsers.formats.text.lines import find_lines
from parsers.formats.text.refusal import other_text
from parsers.formats.text.sections import gather_tracks
from parsers.tracks import numbered_lines, to_sheet

_SOUGHT = "lines such as 'Artist - Title', numbered or timed lines, or a list of names"
_FIELDS = ("text", "date", "time", "list_name", "heading", "note")


def recognises(document: Document) -> bool:
    return True


def _sheet(document: Document, options: Options) -> Sheet:
    written = list(numbered_lines(document))
    if items := wikitext.listed_tracks(written):
        return to_sheet(document, items, _SOUGHT, [name for name in _FIELDS if name != "heading"])
    if prefix := player_log.shared_prefix(written, options):
        return player_log.read_after(prefix, document)

    lines = find_lines(written)
    if found := other_text([line for line in lines if not line.is_heading], document, options):
        raise InputError(f"{document.source}: no tracks; looked for {_SOUGHT}, and found {found}")
    mark_lines(lines)
    sheet = to_sheet(document, gather_tracks(lines), _SOUGHT, _FIELDS)
    if not any(sheet["heading"]):
        del sheet["heading"]
    return sheet


def read(document: Document, options: Options) -> list[Candidate]:
    return [Candidate(_sheet(document, options), remedy="write each track as 'Artist - Title'")]
