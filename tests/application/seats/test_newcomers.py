"""Someone with the newcomers' code makes a character, and the GM approves it."""

import pytest

from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.requests.rules.requests import NEWCOMER_LIMIT
from tests.application.seats.players import PARTIES


def test_an_approved_newcomer_is_seated_as_their_character(table):
    moves = []
    tam = table.newcomer(seated=moves.append)
    assert "Welcome" in tam.cue
    assert "Tam" in tam.make_character("Tam").reads()
    tam.choose("send it to the GM")
    assert "Tam" not in table.names and "with the GM" in tam.cue
    assert table.gm.cue == "Tam asks you to accept a new character"
    assert "Tam" in table.gm.act("follow_cue").reads()
    table.gm.choose("approve")
    assert moves == [Seat(table.table.characters[-1].id)]
    assert tam.controller.who.name == "Tam" and tam.notices[-1] == "The GM approves: you play Tam."
    assert "by Tam" in table.do("dice 2d6", seat=tam.controller.seat)


def test_a_character_that_is_sent_back_is_changed_and_sent_again(table):
    tam = table.newcomer().send_character("Tam")
    table.gm.act("follow_cue").choose("send it back").answer("We had a Tam.")
    assert tam.cue == "The GM sends your character back: We had a Tam."
    assert "We had a Tam." in tam.act("new_character").reads()
    tam.choose("change an answer").choose("").fill(Name="Tamsin").choose("send it again")
    table.do("approve")
    assert tam.controller.who.name == "Tamsin"


def test_undoing_the_approval_makes_them_a_newcomer_again_and_redo_seats_them(table):
    tam = table.newcomer().send_character("Tam")
    table.do("approve", "undo")
    assert tam.controller.is_newcomer and "with the GM" in tam.cue
    table.do("redo")
    assert tam.controller.who.name == "Tam"


def test_a_character_who_gets_the_id_of_an_undone_one_is_not_the_newcomers(salt):
    tam = salt.newcomer().send_character("Tam")
    salt.do("approve", "undo", 'pc add Other "A +2" "B +1" "C +1"')
    assert tam.controller.seat.character is None


def test_retracting_the_approval_takes_the_seat_away(table):
    tam = table.newcomer().send_character("Tam")
    approval = table.campaign.send("approve")
    table.do("note -- Later.", f"retract {approval.n}")
    assert "Tam" not in table.names and tam.controller.is_newcomer


def test_a_correction_past_an_approval_keeps_the_newcomer_seated(salt):
    mistake = salt.campaign.send("fear 5")
    tam = salt.newcomer().send_character("Tam")
    salt.do("approve", f"retract {mistake.n}")
    assert tam.controller.who.name == "Tam" and not salt.table.requests


def test_each_newcomer_gets_their_own_character_in_whatever_order_the_gm_answers(table):
    tam, uma = table.newcomer().send_character("Tam"), table.newcomer().send_character("Uma")
    table.do("approve Uma")
    assert uma.controller.who.name == "Uma" and tam.controller.is_newcomer
    table.do("approve")
    assert tam.controller.who.name == "Tam"


def test_a_name_that_is_taken_or_asked_for_is_refused(table):
    with pytest.raises(Refusal, match="already"):
        table.newcomer().send_character(table.names[0].upper())
    table.newcomer().send_character("Tam")
    with pytest.raises(Refusal, match="already"):
        table.newcomer().send_character("tam")


def test_the_gm_cannot_approve_a_sheet_that_changed_while_they_read_it(salt):
    tam = salt.newcomer().send_character("Tam")
    salt.gm.act("follow_cue")
    tam.act("new_character").choose("change").choose("Ability").fill(Ability="Godhood")
    tam.choose("send it again")
    with pytest.raises(Refusal, match="has just changed the request"):
        salt.gm.choose("approve")
    assert "Godhood" in salt.gm.read_cue_and_follow().reads()


def test_sending_the_same_character_twice_asks_once(table):
    tam = table.newcomer().send_character("Tam")
    with pytest.raises(Refusal, match="has it already"):
        tam.act("new_character").choose("send it again")


def test_answers_outlive_a_restart_and_are_only_for_the_same_device(salt):
    salt.newcomer("phone").act("new_character").fill(Name="Tam").fill(Ability="Ferryman")
    salt.reopen()
    assert "Welcome" in salt.newcomer("other phone").cue
    again = salt.newcomer("phone").act("new_character")
    assert "Ferryman" in again.reads()
    assert again.choose("next question").step.title.endswith("Survived")


def test_one_who_was_approved_while_away_is_seated_on_coming_back(table):
    table.newcomer("phone").send_character("Tam").controller.close()
    table.do("session end", "session start", "approve")
    table.reopen()
    assert table.newcomer("phone").controller.who.name == "Tam"


def test_one_who_was_approved_in_an_earlier_session_is_seated_on_coming_back(table):
    table.newcomer("phone").send_character("Tam").controller.close()
    table.do("approve", "session end", "session start")
    table.reopen()
    assert table.newcomer("phone").controller.who.name == "Tam"


def test_a_draft_no_longer_leads_to_a_seat_that_its_player_has_reached_by_code(salt):
    salt.newcomer("10.0.0.7").send_character("Tam").controller.close()
    salt.do("approve")
    salt.player(2).controller.close()
    assert "Welcome" in salt.newcomer("10.0.0.7").cue


def test_on_a_shared_computer_they_choose_whether_to_go_on(salt):
    first = salt.newcomer("10.0.0.7", shared_device=True).send_character("Tam")
    second = salt.newcomer("10.0.0.7", shared_device=True).act("new_character")
    assert [choice.label for choice in second.step.choices] == ["Go on with Tam", "Make another"]
    second.choose("Go on with Tam")
    salt.do("approve")
    assert second.controller.who.name == "Tam" and first.controller.is_newcomer


def test_only_a_newcomer_may_ask_for_a_character_and_for_nothing_else(table):
    add = PARTIES[table.system][0].replace("pc add ", "pc add New", 1).replace('New"', '"New')
    for seat in (Seat(None), Seat(table.table.characters[0].id)):
        assert "Only the GM" in table.refused(add, seat=seat)
    newcomer = Seat(None, "abc")
    assert "asks the GM" in table.do(add, seat=newcomer)
    for line in ("approve", "dice 2d6", "note -- Hello.", f'pc edit "{table.names[0]}" notes x'):
        table.refused(line, seat=newcomer)


def test_only_so_many_characters_wait_for_the_gm(salt):
    add = 'pc add N{} "A +2" "B +1" "C +1"'
    for n in range(NEWCOMER_LIMIT):
        salt.do(add.format(n), seat=Seat(None, str(n)))
    assert "send yours later" in salt.refused(add.format("x"), seat=Seat(None, "x"))
    assert "asks the GM" in salt.do(add.format("y"), seat=Seat(None, "0"))


def test_a_damaged_draft_is_begun_again(salt):
    salt.newcomer("phone").act("new_character").fill(Name="Tam")
    [path] = (salt.folder.path / "players").iterdir()
    path.write_text("answers = [")
    salt.reopen()
    assert "Welcome" in salt.newcomer("phone").cue


def test_a_keyword_is_explained_and_its_scope_is_asked_with_it(salt):
    state = salt.newcomer().act("new_character").fill(Name="Tam").type_in()
    assert "A keyword is" in state.shown[0].question
    assert [field.label.strip() for field in state.shown[1:3]] == ["applies to", "but not to"]


def test_a_skill_value_that_is_given_twice_is_refused_with_the_one_that_is_left(night):
    tam = night.newcomer().act("new_character").fill(Name="Tam")
    with pytest.raises(Refusal, match=r"\+2 is taken by Strong: give one of them -2\."):
        tam.fill(Strange="+2")
    assert "Trait" in tam.fill(Strong="-2").step.title
