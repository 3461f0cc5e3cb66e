"""What each owner holds, and all that players are told of it."""

from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.grammar.words import split_line
from apocrypha_tui.features.gear.rules.holdings import gear_of
from apocrypha_tui.features.table.rules.public import public_foes, public_table


def holder(table, name):
    return next(each for _, each in table.holders() if vars(each).get("name", "party") == name)


def gear(game, owner, table=None):
    table = table or game.table
    return {held.name: held.number for held in gear_of(table, holder(table, owner))}


def coins(game, owner):
    who = holder(game.table, owner)
    tracks = game.bus.game.tracks(game.bus.rules, game.table).of(who)
    return sum(track.value(who) for track in tracks if track.name == "Coins")


def players_table(game):
    return public_table(game.bus.game, game.table, game.bus.rules)


def seen_by_players(game):
    """Their log, their table, and the words that their prompt offers."""
    lines = "item use", "item add Gem pay 1", "item pass", "item add Gem to"
    offered = [game.bus.expected_after(split_line(line), Seat(2)) for line in lines]
    return f"{game.players_log}\n{players_table(game)!r}\n{public_foes(game.table)}\n{offered}"
