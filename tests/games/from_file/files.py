"""Small game files, and campaigns of them."""

from apocrypha_tui.games.from_file.plugin import plugin_for
from apocrypha_tui.storage.settings.rules_file import RulesToml, check_file

STATS = '[stats]\nnames = ["Nerve", "Wits"]\n'
THREE = """outcomes = [
    { id = "hit", name = "Full hit", min = 10 },
    { id = "mixed", name = "Mixed hit", min = 7 },
    { id = "miss", name = "Miss" },
]"""
NIGHT_SHIFT = """\
name = "Night Shift"

[stats]
names = ["Nerve", "Wits", "Charm"]
starting = [2, 1, 0]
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

[advance]
at = { xp = 5 }
choices = ["stat", "move"]
"""
"""The example that the format is defined by."""
KIT = "pc add Kit nerve 2 wits 1 charm 0"


def passing(least):
    return f'outcomes = [{{ id = "pass", min = {least} }}, {{ id = "fail" }}]'


def game_file(roll, more="", stats=""):
    """With the stats Nerve and Wits."""
    return f'name = "Trial"\n{STATS}{stats}\n[roll]\n{roll}\n{more}'


def checked(text):
    return check_file(RulesToml(text), plugin_for("trial", "Trial"))


def game_of(text):
    """The game under that file's rules, and those rules."""
    rules = checked(text).sound("trial.toml").rules
    return plugin_for("trial", "Trial").game.under(rules), rules
