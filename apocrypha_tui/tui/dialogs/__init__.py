"""Menus, forms, the prompt and readers: layers that know nothing of any game."""
