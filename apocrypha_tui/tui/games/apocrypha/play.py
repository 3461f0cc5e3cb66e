"""Apocrypha's side of the shared flows."""

from apocrypha_tui.tui.flows.play import Play
from apocrypha_tui.tui.games.apocrypha import adversaries, characters, progression, rolling

PLAY = Play(
    faces="The Hope die, then the Fear die:",
    roll=rolling.roll,
    aims=adversaries.aims,
    new_character=characters.new_character,
    sheet_items=characters.sheet_items,
    grow=progression.level_up,
    foe_form=adversaries.form,
    foe_items=adversaries.by_hand,
    end_session=lambda table: table.order("session end"),
)
