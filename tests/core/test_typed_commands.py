"""Commands refer to things by id, and entries record them as they were resolved."""

import pytest

from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.history.views.totals import Statistics
from apocrypha_tui.features.party.rules.party import Bench
from apocrypha_tui.features.rolls.rules.loose_dice import LooseDice
from apocrypha_tui.features.story.rules.scenes import EditRecap
from apocrypha_tui.features.tracks.rules.clocks import AddClock, TickClock


def last_command(game):
    game.reopen()
    return game.bus.command_of(game.bus.journal.entries[-1])


def test_a_typed_line_and_a_built_command_leave_the_same_entry(apocrypha):
    typed = apocrypha.campaign.send("clock add Dawn 6 hidden -- Soon.")
    apocrypha.do("undo")
    built = apocrypha.campaign.send(AddClock(name="Dawn", segments=6, hidden=True, text="Soon."))
    assert typed.stored() | {"n": 0, "id": ""} == built.stored() | {"n": 0, "id": ""}


def test_an_entry_records_ids_and_not_the_words_that_were_typed(apocrypha):
    apocrypha.do("pc bench ode -- Away.")
    assert last_command(apocrypha) == Bench(who=2, text="Away.")


def test_loose_dice_are_recorded_with_their_faces(apocrypha):
    line = apocrypha.do("dice 2d6+1d8")
    command = last_command(apocrypha)
    assert isinstance(command, LooseDice)
    assert all(str([*faces]) in line for faces in command.faces)
    assert apocrypha.campaign.send(command).line == line


def test_a_text_that_the_entry_does_not_show_is_recorded_with_its_command(apocrypha):
    apocrypha.do("recap -- We lost the boat.")
    assert last_command(apocrypha) == EditRecap(text="We lost the boat.")


def test_a_pause_records_neither_its_seat_nor_its_words(apocrypha):
    entry = apocrypha.campaign.send("pause -- It is me, Mira.", seat=Seat(1))
    assert (entry.seat, entry.by, entry.text, entry.command) == (None, "", "", {})


def test_an_id_stays_with_its_clock_when_another_takes_its_first_name(apocrypha):
    apocrypha.do("clock add Dawn 6")
    first = apocrypha.table.clocks[0].id
    apocrypha.do("clock edit Dawn name Dusk", "clock add Dawn 4")
    apocrypha.campaign.send(TickClock(clock=first))
    assert [(c["name"], c["filled"]) for c in apocrypha.state["clocks"]] == [
        ("Dusk", 1),
        ("Dawn", 0),
    ]
    assert [*apocrypha.state["clocks"][0]] == ["name", "segments", "filled", "hidden"]


def test_a_command_whose_subject_has_gone_says_so(apocrypha):
    apocrypha.do("pc remove Ode")
    with pytest.raises(Refusal, match="no longer in the campaign"):
        apocrypha.campaign.send(Bench(who=2))


def test_a_seat_cannot_send_a_built_command_that_only_the_gm_may(apocrypha):
    assert "Only the GM" in apocrypha.refused(Bench(who=1), seat=Seat(1))


def test_a_renamed_keyword_is_one_keyword_in_the_statistics(apocrypha):
    apocrypha.do("roll Mira Smuggler", "stress Mira Smuggler light free")
    apocrypha.do("keyword edit Mira Smuggler name Pilot", "roll Mira Pilot")
    bus = apocrypha.bus
    figures = Statistics.of(bus.game, bus.journal, apocrypha.folder.rules)
    assert figures.most_used(5) == [("Mira Voss's Pilot", 2)]
    assert figures.most_strained(5) == [("Mira Voss's Pilot", 1)]
    assert "Pilot" not in figures.never_used(bus.table)["Mira Voss"]
