"""APRPG's side of the shared flows."""

from apocrypha_tui.tui.flows.play import Play
from apocrypha_tui.tui.games.aprpg import characters, fights, growth, rolling

PLAY = Play(
    faces="The two dice:",
    roll=rolling.roll,
    aims=lambda _table, _foe: (),
    new_character=characters.new_character,
    sheet_items=characters.sheet_items,
    grow=growth.level_up,
    foe_form=fights.enemy_form,
    foe_items=fights.by_hand,
    end_session=growth.end_session,
)
