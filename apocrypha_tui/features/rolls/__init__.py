"""Rolls, the GM's calls for them, and loose dice.

Start at `rules/game_rolls.py`, which is what a game declares, and `rules/scoring.py`, which scores
dice and counts their odds. Loose dice are apart from all that, in `rules/loose_dice.py`, with
their notation and throws in `rules/dice_notation.py` and `rules/dice.py`.
"""
