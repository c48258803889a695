"""A genre and a style for every artist and title, and names for clusters."""
