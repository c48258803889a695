"""Edits to a file's tags, made so that the file is whole at every moment."""

import os
import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from parsers.errors import InputError
from parsers.shared.audio_tags import AudioTags

# Hidden, so that one left behind by a kill is never read as music.
_DRAFT = ".miner-draft"


@dataclass(frozen=True)
class Edit:
    file: str  # counted from the tagged folder, which may be moved
    field: str
    old: list[str]
    new: list[str]

    def reversed(self) -> "Edit":
        return replace(self, old=self.new, new=self.old)


def sync(path: Path) -> None:
    """See to it that a file is on the disk, so that a power cut cannot lose it."""
    with path.open("r+b") as stream:
        os.fsync(stream.fileno())


def _replace_with_edited(path: Path, draft: Path, edits: Sequence[Edit]) -> None:
    """A copy is edited, and then takes the file's place in one step."""
    if not os.access(path, os.W_OK):
        raise InputError("it is read-only")
    before = path.stat()
    shutil.copy2(path, draft)
    tags = AudioTags(draft)
    for edit in edits:
        tags[edit.field] = edit.new
    tags.save()
    if hasattr(os, "chown"):
        with suppress(PermissionError):
            os.chown(draft, before.st_uid, before.st_gid)
    sync(draft)
    draft.replace(path)


def edit_file(path: Path, edits: Sequence[Edit]) -> list[str]:
    """Make those edits whose tags still hold the old text. Gives what became of each."""
    path = path.resolve()  # a link stays a link
    draft = path.with_name(_DRAFT + path.suffix)
    try:
        tags = AudioTags(path)
        if due := [edit for edit in edits if tags[edit.field] == edit.old]:
            _replace_with_edited(path, draft, due)
    except (InputError, OSError) as error:
        return [f"failed: {error}"] * len(edits)
    finally:
        with suppress(OSError):
            draft.unlink()
    others = (
        "already so" if tags[e.field] == e.new else "changed since; left alone" for e in edits
    )
    return ["done" if edit in due else other for edit, other in zip(edits, others, strict=True)]
