"""Engines that count the pages on which names occur, and the choice of what to ask them."""
