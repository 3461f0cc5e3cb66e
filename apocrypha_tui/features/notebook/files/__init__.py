"""The GM's cards: Markdown files, their links, search, and what players may read of them."""
