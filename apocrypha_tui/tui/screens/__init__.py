"""Screens that take the place of the table for a while."""
