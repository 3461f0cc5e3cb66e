"""What the tests of added tracks look at."""

from apocrypha_tui.core.context import Seat
from apocrypha_tui.features.table.rules.json_and_text import state_json
from apocrypha_tui.features.table.rules.public import public_foes, public_log, public_table

MIRA, ODE = Seat(1), Seat(2)


def held(game, track, state=None):
    """By holder, the value of each track of that name, as the JSON has it."""
    state = state or game.state
    holders = {"party": state["party"], "gm": state["gm"]}
    for kind in ("characters", "groups", "allies", "foes"):
        holders |= {holder["name"]: holder for holder in state[kind]}
    return {
        name: each["value"]
        for name, holder in holders.items()
        for each in holder["tracks"]
        if each["name"] == track
    }


def players_table(game):
    return public_table(game.bus.game, game.table, game.bus.rules)


def seen(game, track):
    """`held`, at the players' table."""
    return held(game, track, state_json(game.bus.game, players_table(game), game.bus.rules))


def all_that_players_get(game):
    """Their table, their adversaries, and every session's log, as one text in lower case."""
    logs = [[*public_log(journal, game.table)] for journal in game.folder.journals([])]
    return repr([players_table(game), public_foes(game.table, game.bus.rules), logs]).lower()
