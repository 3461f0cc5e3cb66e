"""Apocrypha's sheets and its own Markdown files."""
