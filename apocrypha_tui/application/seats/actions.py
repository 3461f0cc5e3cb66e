"""The actions that a seat has in every game. Each game adds its own."""

from dataclasses import replace

from apocrypha_tui.application.action_lists import PLAYING
from apocrypha_tui.application.menus import reference
from apocrypha_tui.application.plugin import GamePlugin
from apocrypha_tui.application.seats import new_character, own_sheet
from apocrypha_tui.application.seats import reading as seat_reading
from apocrypha_tui.application.seats.controller import SeatController
from apocrypha_tui.features.advancement.menus import level_up
from apocrypha_tui.features.gear.menus import gear
from apocrypha_tui.features.history.menus import notes
from apocrypha_tui.features.moves.menus import moves
from apocrypha_tui.features.requests import menus as requests
from apocrypha_tui.features.rolls.menus import adjusting, rolling, terms
from apocrypha_tui.features.story.menus import speech
from apocrypha_tui.features.tracks.menus import clocks
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.actions import Action

SeatAction = Action[SeatController]
YOUR_OWN, LOOKING, AT_THE_TABLE = "Your own", "Looking", "At the table"

# fmt: off
_ROLLING: list[SeatAction] = [
    Action(Common.ROLL, "r", "roll", "Roll what is set up under Next roll",
           rolling.roll, PLAYING, "always"),
    Action(Common.REAL_DICE, "d", "real dice",
           "Type in the faces of your own dice. The log says so", rolling.real_dice, PLAYING),
    Action(Common.NEXT_ROW, "down j", "down", "Next thing to roll with", rolling.next_row, PLAYING),
    Action(Common.PREVIOUS_ROW, "up k", "up", "Previous thing to roll with",
           rolling.previous_row, PLAYING),
    Action(Common.MOVES, "F", "moves", "Find one of your moves, or make its choice",
           moves, PLAYING),
]
_TARGET: SeatAction = Action(
    Common.TARGET, "t", "target", "Choose the enemy that your rolls attack",
    terms.target, PLAYING, "always",
)
_HOLD: SeatAction = Action(
    Common.ROLL_OPTIONS, "K", "hold back",
    "Keep a waiting bonus for a later roll, if house rules allow", adjusting.roll_options, PLAYING,
)
_SHEET: SeatAction = Action(
    Common.SHEET, "i", "sheet", "Read your whole sheet", own_sheet.own_sheet, YOUR_OWN, "always",
)
_IN_PLAY: list[SeatAction] = [
    Action(Common.LOOSE_DICE, "b", "loose dice", "Roll loose dice, such as 2d6+1, for all to see",
           rolling.loose_dice, PLAYING),
    Action(Common.SAY, "' \"", "say", "Say or do something, as your character",
           speech.say, PLAYING, "always"),
    Action(Common.NOTE, "n", "note", "Write a note that everyone can read",
           notes.note, PLAYING, "if_room"),
    Action(Common.PROMPT, ":", "command", "Type a table command, with tab to complete",
           notes.prompt, PLAYING),
    _SHEET,
    Action(Common.GEAR, "$", "gear", "Money and gear: use, pass, spend, or ask the GM for more",
           gear.gear, YOUR_OWN),
    Action(Common.EDIT_SHEET, "E", "change sheet",
           "Edit your descriptions and notes, or ask to change a number",
           own_sheet.change_sheet, YOUR_OWN),
]
_PRIVATE: list[SeatAction] = [
    Action(Common.REQUESTS, "enter", "requests",
           "Answer what the GM asks of you, or withdraw what you have asked",
           requests.own_requests, YOUR_OWN),
    Action(Common.PRIVATE_NOTES, "N", "private notes", "Keep notes that only you can read",
           own_sheet.private_notes, YOUR_OWN),
    Action(Common.WHISPER, "W", "whisper", "Whisper with the GM",
           seat_reading.whispers, YOUR_OWN, "if_room"),
]
_NEW_CHARACTER: SeatAction = Action(
    Common.NEW_CHARACTER, "enter", "your character", "Make your character, for the GM to approve",
    new_character.new_character, YOUR_OWN, "always",
)
_ANOTHER_CHARACTER = replace(_NEW_CHARACTER, label="new character")
SPECTATOR_ACTIONS: list[SeatAction] = [
    Action(Common.RECAP, "y", "recap", "Read the recap", seat_reading.recap, LOOKING, "if_room"),
    Action(Common.SEARCH_LOG, "/", "log", "Search the log of every session",
           seat_reading.search_log, LOOKING, "if_room"),
    Action(Common.HANDOUTS, "G", "cards", "Read the cards that the GM has revealed",
           seat_reading.handouts, LOOKING, "if_room"),
    Action(Common.CLOCKS, "w", "clocks", "Read all the clocks, and change your own tracks",
           clocks.all_clocks, LOOKING),
    Action(Common.REFERENCE, "R", "rules", "Search the rules", reference.rules_reference, LOOKING),
    Action(Common.PAUSE, "p", "pause", "Call a pause, or end yours. Nobody is told who asked",
           requests.pause, AT_THE_TABLE, "always"),
]
# fmt: on
NEWCOMER_ACTIONS = [_NEW_CHARACTER, *SPECTATOR_ACTIONS]


def _growing(plugin: GamePlugin) -> list[SeatAction]:
    if (advancement := plugin.game.advancement) is None:
        return []
    about = "Choose your level-up" + ("" if advancement.track else ", for the GM to approve")
    return [Action(Common.LEVEL_UP, "g", "level up", about, level_up, PLAYING)]


def seat_actions(plugin: GamePlugin) -> list[SeatAction]:
    """Those of a player whose character is in play."""
    target = [_TARGET] if plugin.game.rolls.attacks else []
    hold = [_HOLD] if plugin.game.rolls.waiting_bonus else []
    own = plugin.choices.seat_actions
    return [
        *_ROLLING,
        *target,
        *hold,
        *own,
        *_growing(plugin),
        *_IN_PLAY,
        *_PRIVATE,
        *SPECTATOR_ACTIONS,
    ]


def actions_now(seat: SeatController) -> list[SeatAction]:
    if seat.playing:
        return [action for action in seat_actions(seat.plugin) if action.name not in seat.lacking]
    if seat.is_newcomer:
        return NEWCOMER_ACTIONS
    if (who := seat.seat.character) is None:
        return SPECTATOR_ACTIONS
    private = _PRIVATE
    has_requests = seat.table.requests_made(who) or seat.table.requests_to_answer(who)
    if seat.may_make_another and not has_requests:
        # The two have one key.
        private = [_ANOTHER_CHARACTER, *(a for a in _PRIVATE if a.name != Common.REQUESTS)]
    return [_SHEET, *private, *SPECTATOR_ACTIONS]
