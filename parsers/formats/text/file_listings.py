"""Lists of audio files: whole paths, or what `ls`, `dir` and `tree` print."""

import re
from collections.abc import Iterator

from parsers.tracks import Track
from parsers.vocabulary.words import MEDIA_ENDING

Lines = list[tuple[int, str]]

_FILE = re.compile(rf"(?:[A-Za-z]:|[^\s/\\]*|[^/\\]*\S[/\\][^\s/\\][^/\\]*)[/\\].*\.{MEDIA_ENDING}")
# Automation programs put a code, in a column of its own, before the full path.
_BEFORE_PATH = re.compile(r"^\w{1,8}(?:\t|  )\s*+(?=[A-Za-z]:\\|\\\\|/\w)")
_IS_AUDIO = re.compile(rf"\.{MEDIA_ENDING}$").search
# What `ls -l` writes before a name, or else `dir`.
_DETAILS = re.compile(
    r"[-dl][-rwxsStT]{9}\S* .*?\d +"
    r"(?:(?:\S+ +\d\d?|\d\d?\.? +\S+) +(?:\d\d:\d\d|\d{4})|[\d-]{10} \d\d:\d\d) +"
    r"|(?:[-a-z]{5,6} +)?[\d./-]{8,10} +\d\d?:\d\d(?: ?[AP]M)? +"
    r"(?:<DIR>|\d(?:[\d.,\xa0]| \d{3} )*) +"
)
_FOLDER = re.compile(r"((?:\.|[^:]*/[^:]*)):|\s*[^\W\d][\w ]*(?: |: )([A-Z]:\\.*)")
_FORK = r"[│|\s]*(?:[├└]─+|[|`+\\]--+) ?"
_BRANCH = re.compile(rf"{_FORK}|[│|\s]*")
_IN_A_TREE = re.compile(rf"{_FORK}[^|]+$|\s+[^/]+/$").match
_FEWEST, _LEAST_SHARE = 3, 0.1


def _in_folders(lines: Lines) -> Iterator[tuple[int, str]]:
    """Each name below the line that gives its folder, without its size and date."""
    folder = ""
    for number, text in lines:
        if details := _DETAILS.match(text):
            yield number, folder + text[details.end() :]
        elif heading := _FOLDER.fullmatch(text):
            folder = f"{heading[1] or heading[2]}/"
        elif folder:
            yield number, folder + text


def _on_branches(lines: Lines) -> Iterator[tuple[int, str]]:
    """Each name of a drawn tree, after the names that it hangs from."""
    above: dict[int, str] = {}
    for number, text in lines:
        name = _BRANCH.sub("", text, count=1)
        depth = len(text) - len(name)
        if _IS_AUDIO(name):
            # Windows draws a folder's files at the depth of the folders in it.
            yield number, "/".join([*(above[d] for d in above if d < depth), name])
        elif name and (depth or name.endswith("/")):
            above = {d: folder for d, folder in above.items() if d < depth} | {depth: name}


def listed_files(written: Lines) -> list[Track]:
    """The lines as a playlist's entries, if they list audio files."""
    lines = [(number, text.rstrip()) for number, text in written if text.strip()]
    audio = sum(bool(_IS_AUDIO(text)) for _, text in lines)
    paths = [(number, _BEFORE_PATH.sub("", text.strip())) for number, text in lines if audio]
    whole = sum(bool(_FILE.fullmatch(text)) and not _DETAILS.match(text) for _, text in paths)
    if 2 * whole > len(lines):
        return [{"line": number, "location": text} for number, text in paths]
    if audio < max(_FEWEST, _LEAST_SHARE * len(lines)):
        return []
    is_tree = any(_IN_A_TREE(text) for _, text in lines)
    found = _on_branches(lines) if is_tree else _in_folders(lines)
    files = [{"line": number, "location": path} for number, path in found if _IS_AUDIO(path)]
    return files if 2 * len(files) > audio else []
