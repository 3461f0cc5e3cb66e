"""Keeping both sides of a fork: one side's entries are played on top of the other's."""

import re

import pytest

from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.table.rules.public import public_log
from apocrypha_tui.games.apocrypha.rules.rolls import RollDice
from apocrypha_tui.storage.sync.fork_report import options
from tests.storage.sync.laptops import two_laptops

FIRST = "session-001.toml"
ZED, YAN = (f'pc add {name} "Diver +2" "Cook +1" "Liar +1"' for name in ("Zed", "Yan"))


def forked(laptops, on_a, on_b):
    a, b = laptops
    a.play(*on_a)
    b.play(*on_b)
    b.receive(a, FIRST, "copy.toml")
    return b


def merged(laptops, on_a, on_b):
    (b := forked(laptops, on_a, on_b)).keep("both")
    assert b.forks == []
    return b


def test_ids_that_both_sides_gave_out_stay_apart(laptops):
    on_b = [
        'foe add Wolf minor vs 10 threshold 4 "Bite +1"',
        YAN,
        "hope Yan 4",
        "roll Yan Diver at Wolf dice 11 9",
    ]
    table = merged(laptops, [ZED, 'foe add Rat minor vs 10 threshold 4 "Bite +1"'], on_b).table
    assert [(who.name, who.hope) for who in table.characters[2:]] == [("Zed", 1), ("Yan", 5)]
    assert [(foe.name, foe.hurt > 0) for foe in table.foes] == [("Rat", False), ("Wolf", True)]
    assert len({sheet.id for sheet in (*table.characters, *table.foes)}) == 6


@pytest.mark.parametrize("a_plays_first", [True, False])
def test_requests_wait_after_a_merge_unless_a_side_has_answered_them(laptops, a_plays_first):
    a, b = laptops
    for line in ("levelup Mira new Pilot -- Approved.", "hope Mira 2 -- Denied."):
        a.open().send(line, Seat(1))
    a.close()
    b.receive(a, FIRST)
    for laptop in (a, b) if a_plays_first else (b, a):
        words = "hope Mira 3 -- On A." if laptop is a else "hope Mira 4 -- On B."
        laptop.open().send(words, Seat(1))
    table = merged(laptops, ["approve"], ["deny 4"]).table
    assert {request.command.text for request in table.requests} == {"On A.", "On B."}
    assert len({request.number for request in table.requests}) == 2
    assert table.characters[0].level == 2


def test_what_both_sides_earned_adds_up(laptops):
    on_a, on_b = ([f"roll {who} dice 3 11"] for who in ("Mira Smuggler", "Ode Bell"))
    assert merged(laptops, on_a, on_b).table.fear == 3


def test_undo_amendments_and_corrections_reach_the_entries_that_they_did(laptops):
    on_b = [
        *("hope Ode 5", "roll Ode Bell dice 2 3 -- roll", "note -- slip", "roll Mira Smuggler"),
        *("reroll Ode hope", "note -- undone", "undo", "retract 5", "reword 4 -- The roll"),
        *("clock add Dawn 6", "replace 12 with clock add Dusk 4"),
    ]
    b = forked(laptops, ["note -- A1", "note -- A2"], on_b)
    before = b.table
    b.keep("both")
    assert b.texts == ["A1", "A2", "The roll"]
    assert (b.table.characters, b.table.clocks) == (before.characters, before.clocks)


def test_an_entry_that_cannot_be_played_on_top_is_named_and_nothing_changes(laptops):
    b = forked(laptops, ["clock add Dawn 6"], ["note -- x", "clock add Dawn 4"])
    both = options(b.folder, b.forks[0])[0]
    assert both.why_not.startswith("Entry 4 (Clock Dawn")
    before = (b.path / FIRST).read_bytes()
    with pytest.raises(Refusal, match="entry 4"):
        b.keep("both")
    assert (b.path / FIRST).read_bytes() == before


def test_the_earlier_play_goes_on_top_if_the_later_cannot(laptops):
    b = merged(laptops, ["pc bench Mira -- on A"], ["roll Mira Smuggler -- on B"])
    assert b.texts == ["on B", "on A"]


def test_entries_without_a_command_are_carried_over_by_their_changes(laptops):
    b = forked(laptops, [ZED, "hope Ode 3"], [YAN, "hope Yan 4", "roll Yan Diver dice 11 9"])
    path = b.path / FIRST
    shared, mark, own = path.read_text("utf-8").partition("\nn = 3\n")
    own = re.sub(r"(?ms)^\[entry\.command.*?(?=^\[)", "", own)
    path.write_text(shared + mark + own, "utf-8")
    b.lose_record()
    b.keep("both")
    assert [(c.name, c.hope) for c in b.table.characters[1:]] == [
        *(("Brother Ode", 3), ("Zed", 1), ("Yan", 5))
    ]
    assert b.table.last_roll.who == b.table.characters[-1].id


def test_two_second_sessions_become_one(laptops):
    a, b = laptops
    a.play(ZED, "session start", "hope Zed 4 -- on A")
    b.play(YAN, "session start", "hope Yan 5 -- on B")
    for name in (FIRST, "session-002.toml"):
        b.receive(a, name, f"copy of {name}")
    b.keep("both")
    b.keep("both")
    assert [(who.name, who.hope) for who in b.table.characters[2:]] == [("Zed", 4), ("Yan", 5)]
    assert (sorted(b.texts), b.forks) == (["on A", "on B"], [])


def test_wounds_and_attacks_are_played_on_top(aprpg):
    aprpg.campaign.close()
    on_a = ["foe add Rat takes 2 deals 1", "harm Kit 1"]
    on_b = ["foe add Ghoul takes 5 deals 1", "attack Dell strong at Ghoul dice 6 5"]
    on_b += ["harm Dell Kit 2", "luck Dell wound"]
    table = merged(two_laptops(aprpg.library, aprpg.folder), on_a, on_b).table
    assert [who.harm for who in table.characters] == [1, 3]
    assert [foe.harm > 0 for foe in table.foes] == [False, True]


@pytest.mark.parametrize("a_plays_first", [True, False])
def test_rolls_that_were_undone_as_one_step_stay_undone_in_a_merge(laptops, a_plays_first):
    a, b = laptops
    for laptop in (a, b) if a_plays_first else (b, a):
        if laptop is a:
            a.play("fear +2")
            continue
        campaign = b.open()
        for who in (1, 2):
            campaign.send(RollDice(who=who, faces=(9, 3), same_step=who == 2))
        campaign.send("undo")
        b.close()
    b.receive(a, FIRST, "copy.toml")
    b.keep("both")
    assert ([who.hope for who in b.table.characters], b.table.fear) == ([1, 1], 3)


def test_what_was_said_on_both_sides_is_kept_with_its_speakers(laptops):
    on_b = ["card add Vex person", "card reveal Vex as Stranger", "say as Vex -- Helo."]
    on_b += ["reword 5 -- Hello. (GM: a lie)", YAN, "say as Yan -- Who?"]
    journal = merged(laptops, [ZED, "say -- Fog."], on_b).folder.journal()
    said = [(e.speaker.name, e.text, e.who) for e in public_log(journal) if e.speaker]
    yan = journal.table.characters[-1].id
    assert said == [("", "Fog.", ()), ("Stranger", "Hello.", ()), ("Yan", "Who?", (yan,))]
