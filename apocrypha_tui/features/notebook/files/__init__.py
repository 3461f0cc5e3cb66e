"""The GM's cards as Markdown files.

Start at `reader.py`. `writer.py`, `renaming.py` and `notebook.py` each extend the one before.
"""
