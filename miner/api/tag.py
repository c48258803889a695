"""`miner tag`: clean names, and genres where there are none, written into audio files."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from miner.api.correction_files import Source
from miner.api.genres import genres_of
from miner.api.identification import identify
from miner.api.interface import public
from miner.api.read import gather
from miner.identify.changes import KINDS, SAFE_KINDS
from miner.lists.entries import tally
from miner.options import Location, ReadOptions
from miner.tagging.edits import Edit
from miner.tagging.log import undo_edits, write_edits
from miner.tagging.proposals import GENRE, audio_files, genre_changes, propose
from parsers.errors import InputError
from parsers.vocabulary.words import Vocabulary

_ALL_KINDS = (*KINDS, GENRE)


def _kinds(only: str | Sequence[str]) -> set[str]:
    asked = {only} if isinstance(only, str) else set(only or _ALL_KINDS)
    for kind in asked - {*_ALL_KINDS, "safe"}:
        raise InputError(f"--only takes safe, {', '.join(_ALL_KINDS)}; not {kind!r}")
    return (asked - {"safe"}) | set(SAFE_KINDS if "safe" in asked else ())


def _table(edits: Sequence[Edit], **further: object) -> pd.DataFrame:
    rows = [(edit.file, edit.field, "".join(edit.old), "".join(edit.new)) for edit in edits]
    return pd.DataFrame(rows, columns=["file", "field", "old", "new"], dtype="str").assign(
        **further
    )


def _files_read(entries: pd.DataFrame) -> list[str]:
    """Each row is a file here, so the usual summary's rows, lists and plays would mislead."""
    notes = sorted(tally(entries).noted.items())
    passed_over = [f"Files passed over ({note}): {count:,}." for note, count in notes]
    return [f"Audio files read: {len(entries):,}.", *passed_over]


@public
def tag(
    folder: Location,
    *,
    write: bool = False,
    undo: bool = False,
    only: str | Sequence[str] = (),
    corrections: Source | None = None,
    vocabulary: Vocabulary | Location | None = None,
    reference: bool | Location | Sequence[bool | Location] | None = None,
) -> pd.DataFrame:
    """Show the changes to the tags of a folder's audio files, and write them only if told to.

    Args:
        folder: A folder of MP3, FLAC, M4A, Ogg and Opus files, with its subfolders.
        write: Make the changes. They are logged in the folder first.
        undo: Take back the latest writing.
        only: Kinds of change, such as "accents" or "genre"; "safe" stands for all the safe ones.
        corrections: A file of your own merges and renames.
        vocabulary: A Vocabulary, or a file of words to add to the built-in one.
        reference: False leaves the built-in artists out; a file adds its own.

    Returns:
        A row for each tag, with its old and new text and the `outcome`. `attrs["summary"]` says
        what was read.
    """
    folder, options = Path(folder), ReadOptions(vocabulary=vocabulary, reference=reference)
    if not folder.is_dir():
        raise InputError(f"{folder}: is no folder; name the one that holds your audio files")
    if undo:
        if write or only or corrections is not None or options.given():
            raise InputError("--undo takes back the whole latest writing; give no other option")
        edits, outcomes = undo_edits(folder)
        return _table(edits, outcome=pd.array(outcomes, "str"))

    kinds = _kinds(only)
    reading = gather(audio_files(folder), options)
    cleaned = identify(reading, corrections)
    changes = [cleaned.changes_of(kinds - {GENRE})]
    if GENRE in kinds:
        changes.append(genre_changes(cleaned.entries, genres_of(reading, cleaned)))
    edits, said = propose(folder, pd.concat(changes))
    outcomes = write_edits(folder, edits) if write else ["not written"] * len(edits)
    table = _table(edits, kind=said.kind, reason=said.reason, outcome=pd.array(outcomes, "str"))
    table.attrs["summary"] = [*_files_read(cleaned.rows), *reading.problems, *cleaned.unmatched]
    return table
