"""Who and what each line names: syntax, keys, credits, versions and merging."""
