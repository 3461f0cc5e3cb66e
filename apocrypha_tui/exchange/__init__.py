"""Markdown and TOML, in and out."""
