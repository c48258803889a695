"""What is known of artists beforehand: their spellings, aliases and styles."""
