"""The two papers' evaluations, as plain functions over arrays."""
