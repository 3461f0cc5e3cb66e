"""APRPG's own commands. The first frame does not import this: see `core/kinds.py`."""

from apocrypha_tui.core.rulebook import Rulebook
from apocrypha_tui.games.aprpg.rules import (
    amendments,
    aspects,
    combat,
    conditions,
    corrections,
    experience,
    harm_and_stress,
    luck,
    new_character,
    skills,
    typed_rolls,
    wounds,
)


def own_books() -> tuple[Rulebook, ...]:
    return (
        typed_rolls.book,
        typed_rolls.moves,
        amendments.book,
        luck.book,
        wounds.book,
        conditions.book,
        harm_and_stress.book,
        corrections.book,
        new_character.book,
        aspects.book,
        skills.book,
        experience.book,
        combat.book,
    )
