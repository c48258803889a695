"""Dates, clock times and lengths, as people write them."""
