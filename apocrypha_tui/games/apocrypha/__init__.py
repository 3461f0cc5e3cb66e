"""Apocrypha, by Ronald Roy: 2d12 of Hope and Fear, keywords and stress."""
