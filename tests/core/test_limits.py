import sys

import pytest

from apocrypha_tui.core.grammar.words import split_line
from apocrypha_tui.wiring import GAMES
from tests.games.play import GHOUL, OPENING, memory_bus


def test_a_name_holds_200_characters(aprpg):
    aprpg.do(f"pc rename Dell {'x' * 200}")
    assert "200 characters" in aprpg.refused(f"pc rename Kit {'y' * 201}")
    assert "200 characters" in aprpg.refused(f"pc edit Kit name {'y' * 201}")


@pytest.mark.parametrize("form", ["note -- {}", 'pc edit Dell notes "{}"'])
def test_a_text_holds_20000_characters(aprpg, form):
    aprpg.do(form.format("x" * 20_000))
    for length in (20_001, 5_000_000):
        assert "20,000 characters" in aprpg.refused(form.format("x" * length))


def test_fifty_characters_can_be_in_play(apocrypha):
    joins = 'pc add Extra{} "A +2" "B +1" "C +1"'.format
    apocrypha.do(*map(joins, range(48)))
    assert "At most 50" in apocrypha.refused(joins(48))
    apocrypha.do("pc bench Mira", joins(48))
    assert "At most 50" in apocrypha.refused("pc return Mira")


@pytest.mark.parametrize(
    "line", [GHOUL, 'foe copy "Ghoul 1"', "foe enter Rat", "foe heal Imp 1", "foe edit Imp takes 2"]
)
def test_200_adversaries_can_be_in_play(aprpg, line):
    aprpg.do("foe add Imp takes 1 deals 1", "foe harm Imp 1", f"{GHOUL} count 200")
    aprpg.do("foe add Rat takes 1 deals 1 waiting")
    assert "At most 200" in aprpg.refused(line)


def calls(bus, lines):
    """How many functions some commands call: a measure of work that no clock can disturb."""
    events = []
    sys.setprofile(lambda frame, event, arg: events.append(event))
    try:
        for line in lines:
            bus.send_line(split_line(line))
    finally:
        sys.setprofile(None)
    return len(events)


@pytest.mark.parametrize("system", GAMES)
def test_rolls_amendments_undo_and_redo_do_no_more_work_in_a_long_session(system):
    roll, amend = {
        "apocrypha": ("roll Mira at Toll dice 12 9", "overrule failure_fear -- Why"),
        "aprpg": ("attack Dell sharp at Ghoul dice 6 6", "overrule failure -- Why"),
    }[system]
    bus = memory_bus(system, [*OPENING[system], roll, amend, "undo", "redo"])
    lines = [amend, "undo", "redo", roll, "undo"]
    calls(bus, lines)
    short = calls(bus, lines)
    for line in ["note -- Filler", amend] * 200:
        bus.send_line(split_line(line))
    assert calls(bus, lines) <= short
