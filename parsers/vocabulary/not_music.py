"""The notes for rows that are not music, and the topics of the words behind each."""

from parsers.vocabulary.words import built_in

NOTES = ("break", "advert", "jingle", "talk", "podcast", "still playing")


def topics(note: str, *sorts: str) -> list[str]:
    """A note's topics of these sorts: "phrases", "words" or "types"."""
    named = (f"{note.replace(' ', '_')}_{sort}" for sort in sorts)
    return [topic for topic in named if topic in built_in()]


# Every topic that counts in a column of types.
TYPES = [topic for note in NOTES for topic in topics(note, "phrases", "words", "types")]
