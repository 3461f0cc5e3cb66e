"""Random tables in cards: finding them, and drawing from them."""
