"""Apocrypha on screen."""
