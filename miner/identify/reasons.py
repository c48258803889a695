"""The terms of the merges table, in words for someone who has not read the manual."""

_WORDS = {
    "same key": 'they differ only in capitals, accents, punctuation, "The" or a number\'s form',
    "corrections": "your corrections say so",
    "same identifier": "they have the same identifier",
    "similar spelling": "they are spelt alike",
    "shared title": "they share a title",
    "shared album": "they share an album",
    "no shared title": "they share no title",
    "no shared album": "they share no album",
    "shared common title or album": "they share only a title or album that many artists have",
    "nothing shared": "they share no title or album",
    "rare spelling": "this spelling is much rarer",
    "very rare": "it has a tenth of the plays or fewer",
    "seen once or twice beside it": "it was seen only once or twice",
    "one slip": "one letter differs",
    "one slip in a long name": "one letter differs in a long name",
    "one slip in a very long name": "one letter differs in a very long name",
    "damaged text": "its text is damaged",
    "lost letters": "it has lost letters",
    "titles of its own": "most of its titles are its own",
    "a repertoire of its own": "each has a repertoire of its own",
    "known as two artists": "they are known as two artists",
    "other words": "a word differs",
    "other words and little shared": "a word differs and they share little",
    "quite another word": "one has quite another word",
    "words that are not alike": "the words that differ are not alike",
    "unknown word": "the word that differs is used nowhere else",
    "small words differ": "only small words differ",
    "added words": "one has more words",
    "one word against several": "one is a single word of the other",
    "an addition that may name a version": "the addition may name a version",
    "another line-up": "the line-up differs",
    "another of a series": "they look like two of a series",
    "another track of the album": "they are two tracks of one album",
    "both may be real": "both spellings may be right",
    "surname first": "one has the surname first",
    "same members": "they name the same members",
    "same words": "they have the same words",
    "bracket": "one has a further bracket",
    "track number": "one begins with a track number",
    "one has a number": "only one has a number",
    "generic title": "the title is a common one",
    "one song under a joint credit": "one song is played under both credits",
}


def in_words(reason: str) -> str:
    """A `reason` of the merges table as a sentence."""
    said = "; ".join(_WORDS.get(term, term) for term in reason.split("; "))
    return f"{said[:1].upper()}{said[1:]}."
