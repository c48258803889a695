"""Order of play, list boundaries and repeats."""
