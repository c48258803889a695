"""From rows to named fields: syntax, repairs, credits, versions and what is not music."""
