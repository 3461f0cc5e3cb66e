"""Restoring a card, a player's file or the house rules from this computer's record."""
