"""APRPG's own keys."""

from apocrypha_tui.tui.keymap import group

# fmt: off
ACTIONS = [
    *group(
        "Rolling", "tui.games.aprpg.rolling",
        ("amend", "e", "*amend", "Amend the roll or wound: an option, Luck, an Aspect, Stress"),
        ("luck", "l", "Luck", "Spend Luck on the open roll or wound"),
        ("invoke", "I", "invoke", "Invoke an Aspect"),
        ("more", "right", "more Harm", "The attack deals more Harm"),
        ("less", "left", "less Harm", "The attack deals less Harm"),
    ),
    *group(
        "Rolling", "tui.games.aprpg.fights",
        ("fight", "f", "fight", "Fight menu: the order, who has acted, an enemy's strike"),
    ),
    *group(
        "Wounds and minds", "tui.games.aprpg.wounds",
        ("harm", "h", "*Harm", "Wound the character"),
        ("stress", "s", "*Stress", "Mark 1 Stress"),
        ("much_stress", "S", "more Stress", "Mark several Stress"),
        ("condition", "x", "*Condition", "Give a Condition"),
        ("clear", "c", "calm", "Remove 1 Stress"),
        ("resolve", "C", "recover", "Recovery menu: heal, stabilize, Conditions, Flaws"),
    ),
    *group(
        "Characters and adversaries", "tui.games.aprpg.characters",
        ("fifth_skill", "", "fifth skill", "Keep, rename or drop the skill Strange"),
    ),
]
# fmt: on
