"""The only reader of Markdown: front matter, links, blocks, and what is marked secret."""

UNNAMED = "(…)"
"""What players read in place of a link that they may not follow, such as to a secret card."""
