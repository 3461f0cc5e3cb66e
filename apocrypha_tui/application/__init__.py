"""The controllers that a front end drives, and the menus that reach a campaign's files."""
