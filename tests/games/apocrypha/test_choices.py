"""Apocrypha's choices and typed commands, with no front end."""

import pytest

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.seats.controller import SeatService
from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.rolls.rules.commands import CallForRolls, Overrule
from apocrypha_tui.features.rolls.views.set_up import roll_command
from apocrypha_tui.games.apocrypha.menus import amendments, hope_and_fear
from apocrypha_tui.games.apocrypha.plugin import PLUGIN
from apocrypha_tui.games.apocrypha.rules.abilities import UseAbility
from apocrypha_tui.games.apocrypha.rules.amendments import Forgo, Reroll
from apocrypha_tui.games.apocrypha.rules.hope_and_fear import Declare
from apocrypha_tui.games.apocrypha.rules.rolls import RollDice
from apocrypha_tui.games.apocrypha.rules.stress import Soothe
from apocrypha_tui.ui.form_state import FormState
from tests.games.play import TOLLKEEPER

MIRA, TOLL = 1, 3


@pytest.fixture
def game(apocrypha):
    apocrypha.do(TOLLKEEPER)
    return apocrypha


@pytest.fixture
def gm(game):
    return GmController(PLUGIN, game.campaign)


@pytest.fixture
def mira(gm):
    return SeatService(gm).join(Seat(MIRA))


def recorded(game):
    return game.bus.command_of(game.bus.journal.entries[-1])


def keywords(game):
    return [(k.id, k.name) for k in game.table.characters[0].keywords]


def by_key(menu):
    return dict(zip(menu.keys, menu.choices, strict=True))


@pytest.mark.parametrize("hope", [0, 3])
@pytest.mark.parametrize(("open_menu", "count"), [(hope_and_fear.hope, 4), (amendments.amend, 5)])
def test_the_gm_and_a_seat_are_offered_the_same_choices(game, gm, mira, open_menu, count, hope):
    game.do(f"hope Mira {hope}", "stress Mira Smuggler light free", "roll Mira dice 5 2")
    for_gm, for_seat = (
        {
            (c.label, c.price, c.why_not, c.command)
            for c in open_menu(actor).choices
            if c.command and mira.may_send(c.command)
        }
        for actor in (gm, mira)
    )
    assert for_gm == for_seat
    assert len(for_seat) == count


def test_a_seats_numbers_keep_their_meaning_with_or_without_an_open_roll(game, mira):
    game.do("stress Mira Smuggler light free")
    thrown = [Reroll(who=MIRA, die="hope"), Reroll(who=MIRA, die="fear")]
    hope = [Declare(who=MIRA), *thrown, Soothe(who=MIRA, keyword="Smuggler")]
    assert [by_key(hope_and_fear.hope(mira))[key].command for key in "1234"] == hope
    game.do("roll Mira dice 2 5")
    assert [by_key(hope_and_fear.hope(mira))[key].command for key in "1234"] == hope
    offered = by_key(amendments.amend(mira))
    assert [offered[key].command for key in "12345"] == [*thrown, Forgo(who=MIRA), *thrown]


def test_a_seat_clears_stress_without_being_asked_for_a_story(game, mira):
    game.do("stress Mira Smuggler light free")
    assert by_key(hope_and_fear.hope(mira))["4"].run() is None
    assert game.pc("Mira")["keywords"][0]["light"] == 0


def test_a_seat_is_told_why_there_is_nothing_to_amend(game, mira):
    game.do("roll Ode dice 2 5")
    with pytest.raises(Refusal, match="You have not rolled in this scene"):
        amendments.amend(mira)


def test_a_roll_is_recorded_with_ids_faces_and_the_difficulty_that_it_took(game):
    game.do("roll Mira Smug at Toll Ledg")
    faces = game.table.last_roll.dice
    assert recorded(game) == RollDice(
        who=MIRA, keyword="Smuggler", difficulty=15, foe=TOLL, aim="Ledger", faces=faces
    )


def test_a_call_and_a_seats_roll_are_recorded_with_what_was_declared(game, mira):
    game.do("call at Toll")
    assert recorded(game) == CallForRolls(difficulty=15, foe=TOLL)
    mira.send(roll_command(mira.state, mira.who))
    assert (recorded(game).difficulty, recorded(game).foe) == (15, TOLL)


def test_a_reroll_is_recorded_with_the_face_that_came_up(game):
    game.do("roll Mira dice 2 5", "reroll fear")
    assert recorded(game) == Reroll(die="fear", face=game.table.last_roll.dice[1])


@pytest.mark.parametrize("setting", [{"difficulty": 2}, {"foe": TOLL}, {"aim": "Ledger"}])
def test_a_seat_cannot_set_what_the_gm_declares(game, setting):
    game.do("call at Toll")
    assert "The GM declares" in game.refused(RollDice(who=MIRA, **setting), seat=Seat(MIRA))


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (RollDice(who=MIRA, keyword="Pilot"), "That keyword has gone"),
        (RollDice(who=MIRA, foe=TOLL, aim="Smuggler"), "That keyword has gone"),
        (RollDice(who=MIRA, faces=(13, 1)), "from 1 to 12"),
        (Reroll(die="hope", face=0), "from 1 to 12"),
        (Reroll(die="hope", face=13), "from 1 to 12"),
        (Overrule(outcome="triumph", text="Why not"), "no such outcome"),
        (UseAbility(foe=TOLL, ability="Call In"), "say to whom"),
    ],
)
def test_a_command_built_without_the_parser_is_checked_all_the_same(game, command, reason):
    game.do("roll Mira dice 2 5")
    assert reason in game.refused(command)


def test_a_choice_follows_a_keyword_that_is_renamed_under_its_menu(game, gm):
    game.do("stress Mira Smuggler light free")
    question = by_key(hope_and_fear.hope(gm))["1"].run()
    game.do("keyword edit Mira Smuggler name Pilot", "pc rename Mira Vane")
    question.answer("")
    pilot = game.table.characters[0].keywords[0]
    assert (pilot.id, pilot.name, pilot.light) == ("Smuggler", "Pilot", 0)


def test_a_new_keyword_does_not_take_the_id_of_a_renamed_one(game):
    game.do("keyword edit Mira Smuggler name Pilot", "levelup Mira new Smuggler -- Again")
    assert keywords(game)[0] == ("Smuggler", "Pilot")
    assert keywords(game)[-1] == ("Smuggler #2", "Smuggler")


def test_the_halves_of_a_split_are_new_keywords(game):
    game.do("keyword edit Mira Smuggler name Pilot")
    game.do('levelup Mira split Pilot into "Helm +2" "Fence +1" -- The crossing')
    assert keywords(game)[:2] == [("Helm", "Helm"), ("Fence", "Fence")]


def test_an_adversarys_keyword_keeps_its_id_and_stress_when_it_is_respelt(game):
    game.do("foe stress Toll 1 Ledger", 'foe edit Toll "LEDGER +2"')
    ledger = game.table.foes[0].keywords[1]
    assert (ledger.id, ledger.name, ledger.stress) == ("Ledger", "LEDGER", 1)
    assert "stable_id" not in str(game.state)


def test_an_untouched_adversary_form_would_change_nothing(game, gm):
    game.do("foe stress Toll 2", "fear 5", "ability Toll Mend", "foe stress Toll 1")
    form = FormState(PLUGIN.choices.foe_form(gm, game.table.foes[0]).form())
    assert form.verdict.text.startswith("Not ready: Nothing would change")


def test_a_crisis_is_an_alert_and_the_stress_is_a_fact(game):
    game.do("stress Mira Keeper deep free", "stress Mira Owes deep free")
    entry = game.bus.journal.entries[-1]
    assert [(entry.lines[m.line], m.role) for m in entry.marked] == [
        ("Mira Voss is in CRISIS", "alert")
    ]
    assert [(s.who, s.part) for s in entry.strained] == [(MIRA, "Owes the Tollkeeper")]
