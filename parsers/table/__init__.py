"""Rows of named cells, whatever file they came from."""
