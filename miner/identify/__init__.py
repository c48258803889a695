"""Which spellings are one artist, song or album, and what is wrong with the others."""
