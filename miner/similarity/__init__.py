"""From identified entries to counts, measures and nearest neighbours."""
