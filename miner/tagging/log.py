"""The log of each writing, kept in the tagged folder, from which it can be undone.

A log is written whole before the first file is touched. Undoing looks at what each tag holds, so
it does not matter how far the writing, or an earlier undoing, had come.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from filelock import FileLock, Timeout

from miner.core.progress import bar
from miner.core.writing import replacing
from miner.tagging.edits import Edit, edit_file, sync
from parsers.errors import InputError
from parsers.shared.audio_tags import KEYS

LOGS = ".miner-tags"
_UNDONE = ".undone"


@contextmanager
def _alone(folder: Path) -> Iterator[None]:
    (folder / LOGS).mkdir(exist_ok=True)
    try:
        with FileLock(folder / LOGS / "lock", timeout=0):
            yield
    except Timeout as error:
        raise InputError(f"{folder}: is being tagged by another process; wait for it") from error


def _make(folder: Path, edits: Sequence[Edit]) -> list[str]:
    by_file = defaultdict(list)
    for place, edit in enumerate(edits):
        by_file[edit.file].append(place)
    outcomes: dict[int, str] = {}
    for file, places in bar(list(by_file.items()), "Tagging"):
        made = edit_file(folder / file, [edits[place] for place in places])
        outcomes.update(zip(places, made, strict=True))
    return [outcomes[place] for place in range(len(edits))]


def _logs(folder: Path, ending: str) -> list[Path]:
    return sorted((folder / LOGS).glob(f"[0-9][0-9][0-9][0-9][0-9]{ending}"))


def write_edits(folder: Path, edits: Sequence[Edit]) -> list[str]:
    """Log the edits and make them. Gives what became of each."""
    if not edits:
        return []
    with _alone(folder):
        number = max((int(log.stem) for log in _logs(folder, ".*")), default=0) + 1
        with replacing(folder / LOGS / f"{number:05}.jsonl") as draft:
            draft.write_text("".join(json.dumps(asdict(edit)) + "\n" for edit in edits), "ascii")
            sync(draft)
        return _make(folder, edits)


def _read_log(log: Path) -> list[Edit]:
    try:
        edits = [Edit(**json.loads(line)) for line in log.read_text("utf-8").splitlines()]
        for edit in edits:
            if Path(edit.file).anchor or ".." in Path(edit.file).parts or edit.field not in KEYS:
                raise ValueError(f"{edit.field} of {edit.file} is no tag within the folder")
    except (TypeError, ValueError) as error:
        raise InputError(f"{log}: is damaged ({error}); nothing was undone") from error
    return edits


def undo_edits(folder: Path) -> tuple[list[Edit], list[str]]:
    """Take back the latest writing that stands. Gives the edits that do so, and their fate."""
    if not _logs(folder, ".jsonl"):
        raise InputError(f"{folder}: has nothing to undo; name the folder that was tagged")
    with _alone(folder):
        log = _logs(folder, ".jsonl")[-1]
        edits = [edit.reversed() for edit in _read_log(log)]
        outcomes = _make(folder, edits)
        # A file that is there but could not be written keeps the log open for another try.
        pairs = zip(edits, outcomes, strict=True)
        if not any(o.startswith("failed") and (folder / e.file).exists() for e, o in pairs):
            log.rename(log.with_suffix(_UNDONE))
    return edits, outcomes
