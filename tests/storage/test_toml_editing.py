import random
import re
from copy import deepcopy
from functools import reduce

import pytest
import rtoml

from apocrypha_tui.core.text import as_id
from apocrypha_tui.storage.settings.rules_file import laid_over
from apocrypha_tui.storage.typed_toml.editing import TomlEditor

HEADINGS = """\
# Our ship.

# Air is short.
[Tracks.Oxygen]
  Max   = 6  # boxes
  start = 6
states.Gasping = { at_most = 1 }

# About the moves.
[moves.jury-rig]
when = '''
[not a heading]
# nor a comment
'''
[moves.jury-rig.on.failure]
text = "It blows."
add = { harm = 1, oxygen = -2 }

[[moves.jury-rig.on.failure.choose]]
text = "Run."
[[moves.jury-rig.on.failure.choose]]
text = "Stay."
add.harm = 1

# The last word.
[tracks.credits]
for = "party"
"""
DOTTED = """\
# Our ship.
tracks.oxygen.max = 6
tracks.oxygen.start = 6
# About the moves.
moves.rig.on.failure.text = "It blows."
moves.rig.on.failure.choose = [
    { text = "Run." },
    { text = "Stay.", add.harm = 1 },
]
"""
INLINE = """\
# Our ship.
tracks = { oxygen = { max = 6, start = 6 }, credits = {} }
# About the moves.
[moves]
rig = { on.failure.text = "It blows.", on.failure.add = { harm = 1 }, pay = { credits = 2 } }
"""


def plain(value):
    if isinstance(value, dict):
        return reduce(laid_over, ({as_id(key): plain(each)} for key, each in value.items()), {})
    return [*map(plain, value)] if isinstance(value, list) else value


def edited(text, place, old, new):
    (editor := TomlEditor(text)).change(place, old, new)
    return editor.text


def test_a_changed_value_is_all_that_differs():
    old = {"max": 6, "start": 6}
    after = edited(HEADINGS, ("tracks", "oxygen"), old, {**old, "max": 8})
    assert after == HEADINGS.replace("Max   = 6", "Max   = 8")


def test_a_new_definition_goes_at_the_end_under_its_own_heading():
    new = {"name": "Fuel", "on": {"hit": {"text": "Go", "add": {"fuel": -1}}}}
    assert edited(HEADINGS, ("moves", "burn"), None, new) == HEADINGS + (
        '\n[moves.burn]\nname = "Fuel"\non.hit = { text = "Go", add = { fuel = -1 } }\n'
    )


def test_removing_a_table_keeps_the_comment_about_the_next():
    after = edited(HEADINGS, ("tracks", "oxygen"), {"max": 6}, None)
    assert "# About the moves.\n[moves.jury-rig]" in after and "Oxygen" not in after


def test_adding_and_removing_gives_the_same_file_back():
    added = edited(HEADINGS, ("tracks", "fuel"), None, {"max": 3})
    assert edited(added, ("tracks", "fuel"), {"max": 3}, None) == HEADINGS


def test_a_byte_order_mark_and_windows_line_ends_stay():
    text = "\ufeff" + HEADINGS.replace("\n", "\r\n")
    after = edited(text, ("tracks", "fuel"), None, {"max": 3})
    assert after == text + "\r\n[tracks.fuel]\r\nmax = 3\r\n"


def test_a_key_that_is_typed_as_a_name_is_not_given_twice():
    after = edited("[a.b]\nadd = { Air = 1 }\n", ("a", "b", "add"), {"oxygen": 1}, {"oxygen": 2})
    assert after == "[a.b]\nadd = { oxygen = 2 }\n"


def test_a_list_keeps_the_comments_of_the_items_that_stay():
    text = '[a.b]\nitems = [\n    "Rope",  # frayed\n    "Lamp",\n]\n'
    after = edited(text, ("a", "b", "items"), ["Rope", "Lamp"], ["Rope", "Map"])
    assert after == text.replace("Lamp", "Map")


def test_a_key_of_the_whole_file_goes_above_the_first_heading():
    after = edited(HEADINGS, ("name",), None, "Kestrel")
    assert after == HEADINGS.replace("# Air", 'name = "Kestrel"\n\n# Air')


def tables(node, depth=0):
    if isinstance(node, dict):
        yield node, depth
    for each in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        yield from tables(each, depth + 1)


VALUES = [3, True, 'a "b"\n\\c', "é", ["x"], [{"text": "y"}], {"k": 1}, {"k": {"m": [{"n": 1}]}}]


@pytest.mark.parametrize("text", [HEADINGS, DOTTED, INLINE, ""], ids=range(4))
def test_any_run_of_changes_gives_the_values_meant_and_keeps_every_comment(text):
    comments = re.findall(r"(?m)^# [A-Z].*", text)
    for seed in range(25):
        chance, now = random.Random(seed), text
        for _ in range(6):
            old = {"tracks": {}, "moves": {}} | plain(rtoml.loads(now))
            new = deepcopy(old)
            table, depth = chance.choice([*tables(new)][1:])
            key = chance.choice([*table, "fresh", "other"])
            if key in table and chance.random() < 0.4:
                del table[key]
            else:
                table[key] = deepcopy(chance.choice(VALUES[-2:] if depth == 1 else VALUES))
            editor = TomlEditor(now)
            for kind in new:
                for key in old[kind] | new[kind]:
                    editor.change((kind, key), old[kind].get(key), new[kind].get(key))
            now = editor.text
            assert {"tracks": {}, "moves": {}} | plain(rtoml.loads(now)) == new, (seed, now)
        assert re.findall(r"(?m)^# [A-Z].*", now) == comments
