"""Corpus adapters and page-count engines: the only network code."""
