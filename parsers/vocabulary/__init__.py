"""The words and signs that every reader and stage recognises, held as data."""
