"""Plumbing with no knowledge of music: columns, keys, threads, memory and writing."""
