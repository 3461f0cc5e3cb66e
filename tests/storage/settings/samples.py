"""Files of settings and games, for the tests of reading them."""

STARSHIP = """\
# A setting by a friend.

name = "Starship"
extends = "aprpg"

[luck]
name = "Plot Armour"

# Air is short.
[tracks.oxygen]
name = "Oxygen"
max = 6                     # one for each watch
start = 6
states = { Gasping = { at_most = 1 } }

[tracks.credits]
for = "party"
start = 500

[tracks.suspicion]
for = "gm"
max = 4
hidden = true

[groups.kestrel]
name = "Kestrel"
tracks.hull = { max = 10, start = 10 }
items = ["Skiff"]

[moves.jury_rig]
name = "Jury-rig"
stat = "Sharp"
pay = { credits = 20 }
on.full_success = { text = "It holds." }
on.mixed_success = { text = "Choose one.", choose = [
    { text = "It leaks.", add = { oxygen = -1 } },
    { text = "It burns you.", add = { harm = 1 } },
] }
on.failure = { text = "It blows.", add = { suspicion = 1, oxygen = -2 } }

[playbooks.pilot]
name = "The Pilot"
moves = ["jury_rig"]
items = ["Flight jacket"]
"""
CARRIED = """
[[adversaries]]
name = "Drone"
takes = 2
deals = 1

[[cards]]
name = "Salvage"
text = "- A coil\\n- A seal"
"""
NIGHT_SHIFT = """\
# A game by a friend.

name = "Night Shift"

[stats]
names = ["Nerve", "Wits", "Charm"]
starting = [2, 1, 0]        # each used once
min = -1
max = 3

[roll]
dice = "2d6"
outcomes = [
    { id = "hit", name = "Full hit", min = 10 },
    { id = "mixed", name = "Mixed hit", min = 7 },
    { id = "miss", name = "Miss", add = { xp = 1 } },
]

[tracks.xp]
max = 5

[groups.ward]
tracks.beds = { max = 8 }

[advance]
at = { xp = 5 }
"""
ANN = "pc add Ann nerve 2 wits 1 charm 0"


def saved(library, name, text):
    path = library.data_dir.with_name(name)
    path.write_bytes(text.encode())
    return path
