"""Pictures: finding them, publishing a copy, and what players may see of them."""
