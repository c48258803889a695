"""The vocabulary: the built-in rules of `topics/`, and the words that a user adds to them.

Each file of `topics/` holds lists of rules. A rule has a `pattern`, which both Python and Arrow
can read and which is matched without regard to case, and `examples` that it matches whole. A rule
that was met in only one source names it as its `origin`.
"""

import os
import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from parsers.errors import InputError
from parsers.vocabulary.fields import FIELDS

TOPICS = Path(__file__).with_name("topics")
# A user's keyword, and the topic that it extends.
_EXTENDS = {
    "breaks": "break_phrases",
    "adverts": "advert_phrases",
    "jingles": "jingle_phrases",
    "talk": "talk_phrases",
    "various": "various",
    "placeholders": "placeholders",
    "noise": "noise",
}
# Written out, since Arrow's \W also matches the letters of other scripts.
_SIGNS = r"[ -/:-@\[-`{-~\t«»–—‘’“”„…•·]*"


@dataclass(frozen=True)
class Rule:
    pattern: str
    examples: list[str]
    origin: str = ""


@cache
def built_in() -> dict[str, list[Rule]]:
    """The rules of every topic."""
    return {
        topic: [Rule(**rule) for rule in rules]
        for file in sorted(TOPICS.glob("*.toml"))
        for topic, rules in tomllib.loads(file.read_text(encoding="utf-8")).items()
    }


def _listed(name: str, words: Iterable[str]) -> tuple[str, ...]:
    listed = tuple(words) if isinstance(words, list | tuple | set | frozenset) else (words,)
    if not all(isinstance(word, str) and word.strip() for word in listed):
        raise InputError(f"vocabulary: {name} must be a list of words, none of them empty")
    return tuple(sorted(" ".join(str(word).split()) for word in listed))


def _literal(word: str) -> str:
    """Unlike `re.escape`, this leaves alone the characters that Arrow will not see escaped."""
    return re.sub(r"[\\.^$*+?()\[\]{}|]", r"\\\g<0>", word)


class Vocabulary:
    """The built-in words and your own. Yours are plain text, matched whole and in any case.

    Args:
        breaks: What a log writes for a break, as the artist, the title or the row's type.
        adverts: The same, for an advert.
        jingles: The same, for a jingle.
        talk: The same, for news and other speech.
        various: Album artists that stand for many, as "Various Artists" does.
        placeholders: What is written where a name is not known, as "n/a" is.
        noise: Tags that say nothing of the music, as "Official Video" in brackets does.
        columns: Further names of columns, for each field: {"artist": ["Turn"]}.
    """

    def __init__(
        self,
        *,
        breaks: Iterable[str] = (),
        adverts: Iterable[str] = (),
        jingles: Iterable[str] = (),
        talk: Iterable[str] = (),
        various: Iterable[str] = (),
        placeholders: Iterable[str] = (),
        noise: Iterable[str] = (),
        columns: Mapping[str, Iterable[str]] | None = None,
    ) -> None:
        given = (breaks, adverts, jingles, talk, various, placeholders, noise)
        self._own = {
            topic: _listed(name, words)
            for (name, topic), words in zip(_EXTENDS.items(), given, strict=True)
        }
        if not isinstance(columns or {}, Mapping) or (columns or {}).keys() - FIELDS.keys():
            raise InputError(f"vocabulary: columns takes lists named {', '.join(FIELDS)}")
        self.columns = {field: _listed(field, names) for field, names in (columns or {}).items()}
        self._key = (tuple(self._own.items()), tuple(self.columns.items()))

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> "Vocabulary":
        """From a TOML file with the same names: `breaks = ["Ansage"]`, and a table `[columns]`."""
        try:
            said = tomllib.loads(Path(path).read_text(encoding="utf-8-sig"))
        except (tomllib.TOMLDecodeError, UnicodeDecodeError, OSError) as error:
            raise InputError(f"{path}: is no vocabulary in TOML and UTF-8 ({error})") from error
        for name in said.keys() - {*_EXTENDS, "columns"}:
            raise InputError(f"{path}: no list {name!r}; choose {', '.join(_EXTENDS)} or columns")
        return cls(**said)

    def pattern(self, *topics: str) -> str:
        """A group that matches any word of these topics."""
        patterns = [rule.pattern for topic in topics for rule in built_in()[topic]]
        patterns += [_literal(word) for topic in topics for word in self._own.get(topic, ())]
        return f"(?i:{'|'.join(patterns)})"

    def whole(self, *topics: str) -> str:
        """A pattern for a text that is such a word, with only signs and spaces around it."""
        return f"^{_SIGNS}{self.pattern(*topics)}{_SIGNS}$"

    def own(self, topic: str) -> tuple[str, ...]:
        """The user's words for a topic."""
        return self._own.get(topic, ())

    # Equal vocabularies share cached results.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Vocabulary) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)


BUILT_IN = Vocabulary()
MEDIA_ENDING = BUILT_IN.pattern("audio_endings", "video_endings")
