"""Moves: named rolls and deeds from a setting, with their prices, results and choices."""
