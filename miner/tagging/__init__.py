"""Clean names and genres written into the tags of audio files, and taken back."""
