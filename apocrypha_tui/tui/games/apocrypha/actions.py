"""Apocrypha's own keys."""

from apocrypha_tui.tui.keymap import group

# fmt: off
ACTIONS = [
    *group(
        "Rolling", "tui.games.apocrypha.rolling",
        ("amend", "e", "*reroll", "Reroll a die, or forgo the Hope"),
        ("more", "right", "harder", "Next difficulty"),
        ("less", "left", "easier", "Previous difficulty"),
        ("one_harder", "+ =", "+1", "Raise the difficulty by 1"),
        ("one_easier", "-", "-1", "Lower the difficulty by 1"),
        ("set_difficulty", "v", "difficulty", "Type a difficulty"),
        ("call", "D", "declare", "Declare the difficulty, target and stakes to the players' seats"),
    ),
    *group(
        "Hope, Fear and stress", "tui.games.apocrypha.spending",
        ("stress", "s", "*stress", "Light stress on the keyword, paid in Fear"),
        ("deep_stress", "S", "deep stress", "Deep stress, paid in Fear"),
        ("free_stress", "x", "free stress", "Light stress, free after a failure"),
        ("free_deep_stress", "X", "free deep", "Deep stress, free after a failure"),
        ("clear", "c", "clear", "Clear light stress, paid in Hope"),
        ("resolve", "C", "resolve", "Resolve deep stress"),
        ("fear", "f", "*Fear", "Fear menu, with prices and adversaries' abilities"),
        ("hope", "h", "*Hope", "Hope menu, with prices"),
        ("rest", "z", "rest", "Rest, or a montage"),
    ),
]
# fmt: on
