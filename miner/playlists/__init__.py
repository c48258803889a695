"""Playlists made from a finished run."""
