"""Trees, cuts, and checks on the clusters."""
