"""Bytes in, fields out: one module a format. Nothing here splits "Artist - Title" text."""
