"""Gear: the items that a character, a group or the party holds."""
