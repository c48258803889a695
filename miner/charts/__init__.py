"""Charts: plays counted over cleaned names, period by period."""
