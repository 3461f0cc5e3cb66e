"""A setting with moves for each game."""

from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.model import CharacterId

FIRST, SECOND = Seat(CharacterId(1)), Seat(CharacterId(2))
_SHARED = """
[tracks.oxygen]
max = 6
start = 6

[tracks.credits]
for = "party"
start = 100

[tracks.heat]
for = "gm"
hidden = true
start = 3

[groups.kestrel]
tracks.hull = { max = 10, start = 10 }

[moves.resupply]
when = "When you dock"
text = "The tanks hiss."
pay = { credits = 30 }
add = { oxygen = 2, hull = -1 }

[playbooks.pilot]
moves = ["burn"]
"""
SETTINGS = {
    "aprpg": _SHARED
    + """
[moves.jury_rig]
name = "Jury-rig"
when = "When you patch a system with what is at hand"
stat = "Sharp"
pay = { credits = 20 }
on.full_success = { text = "It holds." }
on.mixed_success = { text = "Choose one.", choose = [
    { text = "It leaks.", add = { oxygen = -1 } },
    { text = "It burns you.", add = { harm = 1 } },
] }
on.failure = { text = "It blows.", add = { harm = 1, oxygen = -2, hull = -3, heat = 1 } }

[moves.burn]
name = "Hard burn"
stat = ["Swift", "Strong"]
pay = { stress = 1 }
on.mixed_success = { add = { harm = 1 }, choose = [
    { add = { harm = 2, heat = 1 } },
    { add = { credits = -500 } },
] }

[moves.scavenge]
on.full_success = { text = "A find.", add = { credits = 50 } }
on.failure = { text = "Robbed.", add = { credits = -500 } }

[moves.overload]
pay = { credits = 10, harm = 1 }
add = { harm = 1, oxygen = -1 }
""",
    "apocrypha": _SHARED
    + """
[moves.jury_rig]
name = "Jury-rig"
when = "When you patch a system with what is at hand"
pay = { credits = 20 }
on.success_hope = { text = "It holds." }
on.failure_hope = { text = "Choose one.", choose = [
    { text = "It leaks.", add = { oxygen = -1 } },
    { text = "It draws eyes.", add = { fear = 2 } },
] }
on.failure_fear = { text = "It blows.", add = { oxygen = -2, hull = -3, heat = 1 } }

[moves.burn]
name = "Hard burn"
stat = "Smuggler"
pay = { hope = 1 }
on.success_hope = { text = "Away." }
""",
}


def held(game, track, place=0):
    """The value of the track that a move of the character at that place would mean."""
    table = game.bus.table
    tracks = game.bus.game.tracks(game.bus.rules, table)
    return tracks.meant(table, track, table.characters[place]).value


def standing(game):
    """All that Dell's moves change."""
    return {key: held(game, key) for key in ("credits", "oxygen", "hull", "heat", "harm", "xp")}
