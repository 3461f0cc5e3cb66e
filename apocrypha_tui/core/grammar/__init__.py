"""The words of a typed command: splitting them, and reading names and numbers from them."""
