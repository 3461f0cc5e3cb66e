"""Every secret holds the marker, and none of it reaches the players."""

from contextlib import suppress

import pytest

from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.grammar.words import split_line
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.story.state import Lore
from apocrypha_tui.features.story.views.recap import recap, retrospective
from apocrypha_tui.features.table.rules.public import public_foes, public_log, public_table
from apocrypha_tui.wiring import GAMES
from tests.games.play import memory_bus
from tests.support import APOCRYPHA_PARTY, APRPG_PARTY

# The word, and two numbers: a threshold, and a difficulty that nobody has declared.
MARKERS = ("xyzzy", "873", "941")
SHARED = """
secret -- Xyzzy
note -- Xyzzy by mistake
undo
redo
undo
clock add Xyzzy 4 hidden -- Xyzzy
clock tick Xyzzy 4
clock edit Xyzzy name Xyzzy2 segments 9
clock add Xyzzy3 2 hidden
clock edit Xyzzy3 name Dawn
clock reveal Dawn
foe copy Xyzzy count 2 -- Xyzzy
foe remove "Xyzzy 2" -- Xyzzy
foe edit Ogre notes "Xyzzy again" -- Xyzzy
bestiary save Xyzzy
foe summon Xyzzy waiting
"""
OWN = {
    "apocrypha": """
foe add Xyzzy major vs 941 threshold 873 "Xyzzy +2" description Xyzzy waiting -- Xyzzy
foe add Ogre standard vs 941 threshold 873 "Xyzzy A +2" "Xyzzy B +1" notes Xyzzy
foe edit Ogre ability Xyzzy 1 summon Xyzzy 2 effect Xyzzy ability Roar 0 heal 1 effect Xyzzy
foe stress Xyzzy 2 -- Xyzzy
foe heal Xyzzy 1
foe stress Ogre 2 "Xyzzy B"
ability Ogre Roar
call vs 12 at Ogre
roll Mira vs 12 at Ogre "Xyzzy A" dice 12 9
aim "Xyzzy B"
reroll hope 4
overrule critical_success -- Luck
""",
    "aprpg": """
foe add Xyzzy takes 873 deals 941 description Xyzzy waiting -- Xyzzy
foe add Ogre takes 873 deals 1 notes Xyzzy
foe harm Ogre 2
foe withdraw Ogre
foe heal Ogre 1 -- Xyzzy
foe enter Ogre
attack Dell strong at Ogre dice 1 1
luck Dell roll
pick vicious
""",
}


@pytest.fixture(params=GAMES)
def bus(request):
    system = request.param
    party = {"apocrypha": APOCRYPHA_PARTY, "aprpg": APRPG_PARTY}[system]
    bus = memory_bus(system, [*party, *filter(None, (OWN[system] + SHARED).splitlines())])

    def import_lore(context):
        context.say_to_gm("Xyzzy")
        context.table = replace(context.table, lore=Lore(world=["Xyzzy"]))

    bus.perform("import", import_lore)
    return bus


def leaks(shown):
    return [marker for marker in MARKERS if marker in repr(shown).lower()]


def test_the_markers_are_all_on_the_gms_table(bus):
    assert leaks(bus.table) == leaks(bus.journal.entries) == [*MARKERS]


def test_no_secret_is_in_the_players_table_or_adversaries_at_any_moment(bus):
    for n in range(len(bus.journal.entries) + 1):
        table = bus.journal.table_after(n)
        assert leaks([public_table(bus.game, table, bus.rules), public_foes(table)]) == []
    assert [foe.name for foe in public_foes(bus.table)] == ["Ogre"]


def test_no_secret_is_in_the_players_log(bus):
    entries = [*public_log(bus.journal)]
    assert any(entry.roll for entry in entries)
    assert [entry.line for entry in entries if leaks(entry)] == []


def test_no_secret_is_in_a_recap_or_a_retrospective(bus):
    told = recap(bus.game, bus.journal, bus.rules)
    assert "Dawn" in told
    looking_back = retrospective(bus.game, [bus.journal], bus.table, lambda _: bus.rules)
    assert leaks([told, looking_back]) == []


def test_no_secret_is_in_a_seats_completions_or_refusals(bus):
    def why_not(line):
        try:
            return bus.why_not(bus.parse(split_line(line), seat), seat)
        except Refusal as refusal:
            return str(refusal)

    seat, heard = Seat(1), []
    lines = [" ".join(verb) for verb in bus.game.rulebook.rules]
    for _ in range(6):
        longer = []
        for line in lines:
            heard += (why_not(f"{line} {word}") for word in ("", "x", "at x", "?"))
            with suppress(Refusal):
                longer += (
                    f'{line} "{w.text}"' if w.quoted else f"{line} {w.text}"
                    for w in bus.expected_after(split_line(line), seat)
                )
        heard, lines = heard + longer, longer
    assert len(heard) > 300
    assert [text for text in heard if leaks(text)] == []


def test_an_ability_is_public_once_it_is_used(apocrypha):
    apocrypha.do("foe add Ogre minor vs 10 threshold 2 ability Roar 1 ability Bite 1")
    apocrypha.do("ability Ogre Roar")
    assert public_foes(apocrypha.table)[0].details[1:] == ["has used Roar"]


@pytest.mark.parametrize("instead", ["Xyzzy {} waiting", "Ogre {}"])
def test_an_adversary_that_is_taken_back_is_named_in_no_later_entry(apocrypha, instead):
    numbers = "minor vs 10 threshold 9"
    apocrypha.do(f"foe add Xyzzy {numbers}", *["foe stress Xyzzy 1"] * 2, "retract 5")
    apocrypha.do("foe heal Xyzzy 1", f"replace 3 with foe add {instead.format(numbers)}")
    assert leaks([entry.line for entry in public_log(apocrypha.bus.journal)]) == []
