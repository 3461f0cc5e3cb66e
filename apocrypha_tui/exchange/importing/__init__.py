"""Bringing files into a campaign. `importer.py` runs the steps."""
