"""The edits that cleaning and the genres call for, checked against what each file really holds."""

import os
import re
from pathlib import Path

import pandas as pd

from miner.tagging.edits import Edit
from parsers.errors import InputError
from parsers.shared.audio_tags import ENDINGS, AudioTags

GENRE = "genre"
_HIDDEN = re.compile(r"(^|/)\.[^.]").search


def audio_files(folder: Path) -> list[Path]:
    """The files whose tags can be written, outside hidden folders."""
    found = sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in ENDINGS and not _HIDDEN(path.relative_to(folder).as_posix())
    )
    if not found:
        raise InputError(f"{folder}: holds no MP3, FLAC, M4A, Ogg or Opus file")
    return found


def genre_changes(entries: pd.DataFrame, genres: pd.DataFrame) -> pd.DataFrame:
    """Rows like those of `--changes`, for the tracks that lack a genre and have been given one."""
    wanted = ((entries.genre == "") & (entries.note == "")).to_numpy() & (genres.genre != "")
    found = genres[wanted.to_numpy()]
    said = zip(found.genre_basis, found.confidence, strict=True)
    return pd.DataFrame(
        {
            "location": entries.location[wanted.to_numpy()].to_numpy(str),
            "field": GENRE,
            "old": "",
            "new": found.genre.to_numpy(str),
            "kind": GENRE,
            "reason": [
                f"from the {basis}, with confidence {confidence:.2f}" for basis, confidence in said
            ],
        }
    )


def _edits_of(path: Path, file: str, changes: pd.DataFrame) -> dict[int, Edit]:
    """A tag is edited only if it is the very text that was cleaned, and no list of several."""
    try:
        tags = AudioTags(path)
    except InputError:
        return {}
    edits = {}
    for row, field, old, new in changes[["field", "old", "new"]].itertuples():
        held = tags[field]
        if len(held) <= 1 and "".join(held).strip() == old.strip():
            edits[row] = Edit(file, field, held, [new])
    # A title that also held the artist may give it up only to the artist's own tag.
    if not any(tags["artist"]) and all(edit.field != "artist" for edit in edits.values()):
        return {row: edit for row, edit in edits.items() if edit.field != "title"}
    return edits


def propose(folder: Path, changes: pd.DataFrame) -> tuple[list[Edit], pd.DataFrame]:
    """The edits, file by file, and the changes that they stand for, in the same order."""
    changes = changes.reset_index(drop=True)
    edits: dict[int, Edit] = {}
    for location, own in changes.groupby("location"):
        if (path := Path(location)).suffix.lower() in ENDINGS:
            edits |= _edits_of(path, Path(os.path.relpath(path, folder)).as_posix(), own)
    return list(edits.values()), changes.loc[list(edits)].reset_index(drop=True)
