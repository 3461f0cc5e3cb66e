"""APRPG on screen."""
