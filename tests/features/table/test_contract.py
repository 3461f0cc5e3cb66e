"""The JSON that people script against. Fields may be added, but these stay as they are."""

import ast
import re

from apocrypha_tui.wiring import GAMES
from tests.tools.examples import ROOT


def only(shape, value):
    """`value`, cut down to the fields that `shape` has."""
    if isinstance(shape, dict):
        return {key: only(part, value[key]) for key, part in shape.items()}
    if isinstance(shape, list):
        return [only(part, item) for part, item in zip(shape, value, strict=False)]
    return value


def test_apocryphas_state(apocrypha):
    assert apocrypha.state["last_roll"] is None
    apocrypha.do(
        'foe add Tollkeeper standard vs 15 threshold 5 "Knows Every Debt +2"',
        "stress Mira Smuggler light free",
        "roll Mira Smuggler at Tollkeeper Knows dice 10 4",
    )
    smuggler = {"name": "Smuggler", "modifier": 2, "light": 1, "deep": 0, "effective": 1}
    debt = {"name": "Knows Every Debt", "modifier": 2, "stress": 2, "effective": 0}
    mira = {"name": "Mira Voss", "level": 1, "hope": 2, "crisis": False, "keywords": [smuggler]}
    foe = {"name": "Tollkeeper", "difficulty": 15, "threshold": 5, "stress": 2, "defeated": False}
    wanted = {
        "system": "apocrypha",
        "session": 1,
        "fear": 1,
        "characters": [mira],
        "foes": [{**foe, "keywords": [debt]}],
        "last_roll": {"dice": [10, 4], "total": 15, "outcome": "success_hope"},
    }
    assert only(wanted, apocrypha.state) == wanted


def test_aprpgs_state(aprpg):
    assert aprpg.state["last_roll"] is None
    aprpg.do("foe add Ghoul takes 3 deals 5", "roll Dell smooth dice 1 1")
    aprpg.do("attack Dell strong at Ghoul dice 3 2")
    skills = {"strong": 2, "swift": 1, "smooth": -2, "sharp": 0, "strange": -1}
    tracks = {"harm": 5, "stress": 0, "luck": 8, "xp": 1}
    states = {"unstable": True, "shaken": False, "level_up_pending": False}
    wanted = {
        "system": "aprpg",
        "session": 1,
        "characters": [{"name": "Dell", "skills": skills, **tracks, **states}],
        "foes": [{"name": "Ghoul", "harm": 1, "defeated": False}],
        "last_roll": {"dice": [3, 2], "total": 7, "outcome": "mixed_success"},
    }
    assert only(wanted, aprpg.state) == wanted


def test_foes_are_listed_in_the_order_of_adding_whether_in_play_waiting_or_defeated(aprpg):
    add = "foe add {} takes 1 deals 1 {}".format
    aprpg.do(add("Z", ""), add("A", "waiting"), add("M", ""), "foe harm Z 1")
    foes = [(foe["name"], foe["defeated"]) for foe in aprpg.state["foes"]]
    assert foes == [("Z", True), ("A", False), ("M", False)]


def test_shared_code_has_no_branch_on_a_games_name():
    def compares_with_a_name(node):
        branches = isinstance(node, ast.Compare | ast.MatchValue)
        return branches and any(getattr(n, "value", None) in [*GAMES] for n in ast.walk(node))

    package = ROOT / "apocrypha_tui"
    shared = [p for p in package.rglob("*.py") if not set(p.relative_to(package).parts) & {*GAMES}]
    shared.remove(package / "wiring.py")
    assert len(shared) > 50
    for path in shared:
        source = path.read_text("utf-8")
        assert not any(map(compares_with_a_name, ast.walk(ast.parse(source)))), path
        assert not re.search(rf"(?m)^\s*from \S*\.({'|'.join(GAMES)})\b", source), path
