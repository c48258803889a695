"""A syntax that the user gives, such as "{number}. {title} / {artist}"."""

import re

import pyarrow as pa

from miner.core.strings import capture
from miner.split.syntax.groups import Fields
from parsers.errors import InputError

_PATTERNS = {
    "artist": ".+?",
    "title": ".+",  # a separator that occurs once too often is the title's
    "album": ".*?",
    "number": r"[A-Za-z]?\d+",
    "time": r"\d.*?\d(?: ?[AaPp][Mm])?",
    "duration": r"\d+(?:[:']\d\d)*",
    "year": r"\d{4}",
    "genre": ".*?",
    "label": ".*?",
    "ignore": ".*?",
}


def _literal(text: str) -> str:
    return r"\s+".join(map(re.escape, re.split(r"\s+", text))) if text.strip() else _blank(text)


def _blank(text: str) -> str:
    """White space alone separates only as written: one space is not two, nor a tab."""
    return text and rf"{text}\s*"


def compile_syntax(syntax: str) -> tuple[str, list[str]]:
    """The regular expression, and the fields that its groups hold."""
    pieces = re.split(r"\{(\w*)\}", syntax.replace("\\t", "\t"))
    names = [name.lower() for name in pieces[1::2]]
    if unknown := [name for name in names if name not in _PATTERNS]:
        fields = ", ".join(f"{{{name}}}" for name in _PATTERNS)
        raise InputError(f"--syntax: {{{unknown[0]}}} is no field; use {fields}")
    kept = [name for name in names if name != "ignore"]
    if len(set(kept)) < len(kept) or not {"artist", "title"} & set(kept):
        raise InputError(
            '--syntax: name {artist} or {title}, each field once: "{title} / {artist}"'
        )
    groups = [f"(?P<{name}>{_PATTERNS[name]})" if name in kept else ".*?" for name in names]
    pattern = "".join(_literal(a) + b for a, b in zip(pieces[::2], [*groups, ""], strict=True))
    return f"^{pattern}$", kept


def apply_syntax(texts: pa.Array, syntax: str) -> Fields:
    """The fields that the syntax names; all empty on a line that does not fit."""
    pattern, names = compile_syntax(syntax)
    return dict(zip(names, capture(texts, pattern), strict=True))
