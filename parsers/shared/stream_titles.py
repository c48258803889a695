"""The text that a stream sends for a track, which may be quoted or carry attributes."""

import re

from parsers.tracks import Track

# Apostrophes inside are not escaped, so only "';" or the end of the line closes the text.
_QUOTED = re.compile(r"'(.*?)'(?:;.*)?|\"([^\"]*)\";?")
_ATTRIBUTE = re.compile(r'\b(\w+)="(.*?)"(?=[\s,;]+\w+=|[\s,;]*$)')
# The values of `song_spot` that mark music, in the streams of iHeartRadio.
_MUSIC_SPOTS = ("M", "F")


def stream_track(text: str) -> Track:
    """Reads `'Can - Spoon';`, `Can - text="Spoon" id="7"` and `title="Spoon",artist="Can"`."""
    if quoted := _QUOTED.fullmatch(text):
        text = quoted[1] or quoted[2] or ""
    if not (first := '="' in text and _ATTRIBUTE.search(text)):
        return {"text": text}
    said = {name.lower(): value for name, value in _ATTRIBUTE.findall(text)}
    before = text[: first.start()].strip(" -")
    artist, title = said.get("artist", before), said.get("title") or said.get("text")
    track = {"artist": artist, "title": title} if artist and title else {"text": title or before}
    is_music = said.get("song_spot", "M") in _MUSIC_SPOTS
    return track if is_music else track | {"note": "break"}
