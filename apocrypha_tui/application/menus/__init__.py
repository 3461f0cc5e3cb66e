"""The menus that reach beyond the table: campaigns, files, forks and whispers."""
