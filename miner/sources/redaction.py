"""Keys blanked in text, however a URL, JSON or HTML has escaped them."""

import re
from collections.abc import Iterable
from urllib.parse import quote

BLANK = "KEY"
# A shorter password may well be a word of some title.
SHORTEST_UNMISTAKABLE = 8


def _spellings(character: str) -> str:
    if character.isascii() and character.isalnum():
        return character
    code, plain = ord(character), re.escape(character)
    in_url = quote(character, safe="").replace("%", "%(?:25)?")
    escapes = rf"{in_url}|\\u{code:04x}|&#0*{code};|&#x0*{code:x};|&[a-z]+;"
    return rf"(?:(?i:{escapes})|\\?{plain}" + (r"|\+)" if character == " " else ")")


def _any_of(patterns: Iterable[str]) -> str:
    return "|".join(patterns) or "(?!)"


class Redactor:
    def __init__(self, keys: Iterable[str]) -> None:
        longest_first = sorted(filter(None, keys), key=len, reverse=True)
        patterns = {key: "".join(map(_spellings, key)) for key in longest_first}
        self._anywhere = re.compile(_any_of(patterns.values()))
        echoed = (
            pattern if len(key) >= SHORTEST_UNMISTAKABLE else rf"(?<==){pattern}(?!\w)"
            for key, pattern in patterns.items()
        )
        self._echoed = re.compile(_any_of(echoed).encode())

    def message(self, text: str) -> str:
        return self._anywhere.sub(BLANK, text)

    def reply(self, data: bytes) -> bytes:
        """A short key is blanked only as a parameter's value, so that names stay whole."""
        return self._echoed.sub(BLANK.encode(), data)
