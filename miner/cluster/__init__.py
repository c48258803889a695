"""Trees, cuts and the names of clusters."""
