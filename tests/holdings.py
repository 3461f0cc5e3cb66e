"""A starship setting, and a table at which every kind of holder has tracks and gear."""

from tests.support import APOCRYPHA_PARTY, APRPG_PARTY

STARSHIP = """
[tracks.oxygen]
max = 6
start = 6
states = { "Out of air" = { at_most = 1 } }

[tracks.credits]
start = 120

[tracks.fund]
name = "Ship's fund"
for = "party"
start = 2500

[tracks.heat]
for = "gm"
max = 6
start = 2
hidden = true

[tracks.shield]
for = "adversaries"
max = 3
start = 3

[groups.kestrel]
tracks.hull = { max = 10, start = 10 }
tracks.fuel = { max = 6, start = 6 }
items = ["Skiff"]

[moves.vent]
name = "Vent the hold"
when = "When you open the hold to space"
add = { oxygen = -1 }

[moves.bribe]
when = "When you pay someone to look away"
pay = { credits = 500 }

[playbooks.pilot]
name = "The Pilot"
about = "Has never lost a ship, quite."
moves = ["vent"]
"""
PARTY = {"apocrypha": APOCRYPHA_PARTY, "aprpg": APRPG_PARTY}
FIRST = {"apocrypha": "Mira Voss", "aprpg": "Dell"}
DRONE = {
    "apocrypha": 'foe add Drone minor vs 10 threshold 2 "Laser +1" "Quick +1"',
    "aprpg": "foe add Drone takes 3 deals 1",
}
SECRETS = ("Heat", "Curse", "Stowaway", "Bomb", "Blaster")
"""The hidden tracks, and what an adversary carries."""


def set_sail(game):
    """For a game that has its `PARTY`."""
    who = f'"{FIRST[game.folder.system]}"'
    game.house_rules(STARSHIP)
    game.do(
        "ally add Tam",
        DRONE[game.folder.system],
        f"track set Oxygen of {who} 1",
        f"track add Curse for {who} max 4 start 2 hidden",
        "track add Loyalty for Tam max 5 start 3",
        "track add Stowaway for Kestrel hidden",
        "track add Bomb for Drone max 3 hidden",
        "track set Hull -3",
        "track set Shield of Drone -1",
        f"item add Rope to {who} count 2 -- Twenty metres.",
        "item add Medkit to party",
        "item add Lantern to Tam",
        "item add Blaster to Drone",
        f'pc learn {who} "Vent the hold"',
    )
    return game
