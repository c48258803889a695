"""Text as the words that a search compares, and phrases found among them."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from miner.core import keys

# Common English words that artists have taken as their names.
EVERYDAY_WORDS = Path(__file__).with_name("everyday_words.txt")

_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")
# Keys drop these, but in running text they part words: a space without width, an apostrophe.
_GAP = re.compile("[\\u200b\\u02b9-\\u02bf]")
_STYLISED_LETTER = re.compile(r"[$!][A-Za-z]")
_STYLISED_WORD = re.compile(r"\b[A-Z](?:[a-z]*[$!][a-z]+|[A-Z]*\$[A-Z]+)\b")  # Ke$ha, P!nk, A$AP
_ASCII_FOLD = bytes(
    byte if byte > 127 else ord(chr(byte).lower() if chr(byte).isalnum() else " ")
    for byte in range(256)
)
_UNSPACED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR")


@cache
def _word_part(character: str) -> str:
    """A folded character as part of a word, as a word of its own, or as a gap between words."""
    if unicodedata.category(character)[0] not in "LMN":
        return " "
    is_unspaced = unicodedata.name(character, "").startswith(_UNSPACED_SCRIPTS)
    return f" {character} " if is_unspaced else character


@lru_cache(maxsize=2**16)
def _word_parts(run: str) -> str:
    return "".join(map(_word_part, keys.fold(_GAP.sub(" ", run))))


def searched_words(text: str) -> str:
    """Words folded as names' keys are, with spaces for punctuation and "and" for "&"."""
    text = _BEYOND_ASCII.sub(lambda run: _word_parts(run[0]), text)
    if _STYLISED_LETTER.search(text):
        text = _STYLISED_WORD.sub(lambda word: keys.plain_letters(word[0].lower()), text)
    return text.replace("&", " and ").encode().translate(_ASCII_FOLD).decode()


def common_words(names: Sequence[str]) -> np.ndarray:
    """Which names are, but for a leading "The", one everyday English word."""
    everyday = set(EVERYDAY_WORDS.read_text(encoding="utf-8").split())
    words = [" ".join(searched_words(name).split()).removeprefix("the ") for name in names]
    return np.array([word in everyday or word.removesuffix("s") in everyday for word in words])


def split_words(texts: Sequence[str]) -> tuple[pa.Array, np.ndarray]:
    """All the texts' words end to end, and the number of the text that each is from."""
    folded = pa.array([searched_words(text) for text in texts], pa.large_string())
    lists = pc.ascii_split_whitespace(folded)
    words = lists.flatten()
    real = pc.not_equal(words, "")
    return words.filter(real), pc.list_parent_indices(lists).filter(real).to_numpy()


class Phrases:
    """A trie of phrases, walked from every word of a text at once.

    The work grows with the text and hardly with the number of phrases.
    """

    def __init__(self, phrases: Sequence[str]) -> None:
        words, phrase = split_words(phrases)
        coded = words.dictionary_encode()
        self.vocabulary, codes = coded.dictionary, coded.indices.to_numpy()
        depth = np.arange(len(phrase)) - np.searchsorted(phrase, phrase)
        lengths = np.bincount(phrase, minlength=len(phrases))
        node = np.zeros(len(phrases), dtype=np.int64)
        # For each depth: its edges, whose positions number its nodes; and what ends at each node.
        self.levels: list[tuple[pd.Index, sparse.csr_array]] = []
        self.count = len(phrases)
        for level in range(lengths.max(initial=0)):
            walking = phrase[depth == level]
            node[walking], edges = pd.factorize(self._edges(node[walking], codes[depth == level]))
            ending = np.flatnonzero(lengths == level + 1)
            ends = incidence(node[ending], ending, (len(edges), self.count))
            self.levels.append((pd.Index(edges), ends))

    def _edges(self, nodes: np.ndarray, codes: np.ndarray) -> np.ndarray:
        return nodes * len(self.vocabulary) + codes

    def find(self, texts: Sequence[str]) -> sparse.csr_array:
        """Which texts (rows) hold which phrases (columns)."""
        words, text = split_words(texts)
        codes = pc.index_in(words, self.vocabulary).fill_null(-1).to_numpy()
        # A phrase may go on only to a word of the vocabulary in the same text.
        goes_on = np.append((codes[1:] >= 0) & (text[1:] == text[:-1]), False)
        place = np.flatnonzero(codes >= 0)
        node = np.zeros(len(place), dtype=np.int64)
        found = sparse.csr_array((len(texts), self.count), dtype=bool)
        for edges, ends in self.levels:
            node = edges.get_indexer(self._edges(node, codes[place]))
            place, node = place[node >= 0], node[node >= 0]
            whole = np.diff(ends.indptr)[node] > 0
            found += incidence(text[place[whole]], node[whole], (len(texts), len(edges))) @ ends
            place, node = place[goes_on[place]] + 1, node[goes_on[place]]
        return found


def incidence(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(rows), dtype=bool), (rows, columns)), shape=shape)
