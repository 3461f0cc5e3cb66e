"""The only reader of Markdown: front matter, links, blocks, and what is marked secret."""
