"""Lanterns: the smallest whole game, in one folder. It shows what a game has to give."""
