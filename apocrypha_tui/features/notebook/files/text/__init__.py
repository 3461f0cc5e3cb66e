"""A card's text and its file's name: parsing, editing and merging them."""
