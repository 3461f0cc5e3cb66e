"""A campaign's own setting: its tracks, groups, moves and ready-made characters."""
