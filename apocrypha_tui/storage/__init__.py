"""Campaigns on disk: folders, session files, locks, rule packs, the bestiary and settings."""
