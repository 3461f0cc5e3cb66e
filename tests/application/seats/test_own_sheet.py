"""A player's words are their own to change. Their numbers, and their name, are a request."""

import pytest

from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.refusal import Refusal

FIRST, SECOND = Seat(1), Seat(2)
AT_ONCE = [
    ("salt", 'pc edit Mira concept "A pilot." notes "Tall."'),
    ("salt", 'keyword edit Mira Smuggler applies "boats" excludes "mules" origin "the marsh"'),
    ("night", 'aspect edit Dell Brave about "Never runs."'),
]
ASKED = [
    ("salt", "pc edit Mira name Mirabel notes Tall"),
    ("salt", "hope Mira +2"),
    ("salt", "pc level Mira 2"),
    ("salt", "keyword edit Mira Smuggler modifier +3"),
    ("salt", 'keyword edit Mira Smuggler applies "boats" light 1'),
    ("salt", "keyword edit Mira Smuggler name Pirate"),
    ("salt", "keyword retire Mira Smuggler -- She sells the boat."),
    ("salt", "levelup Mira new Pilot -- The crossing."),
    ("night", "correct Dell luck 3 sharp 3"),
    ("night", "aspect add Dell trait Lucky"),
    ("night", "aspect improve Dell Brave"),
    ("night", "aspect edit Dell Brave name Fearless"),
    ("night", "aspect remove Dell Rash"),
]


@pytest.mark.parametrize(("game", "line"), AT_ONCE)
def test_a_player_describes_their_own_character_without_asking(request, game, line):
    table = request.getfixturevalue(game)
    before = table.table.characters
    assert "player" in table.refused(line, seat=SECOND)
    table.refused(line, seat=Seat(None))
    table.do(line, seat=FIRST)
    assert table.table.characters != before and not table.table.requests


@pytest.mark.parametrize(("game", "line"), ASKED)
def test_any_other_change_waits_for_the_gm_and_is_then_what_the_gm_would_do(request, game, line):
    table = request.getfixturevalue(game)
    before = table.table.characters
    table.do(line)
    wanted = table.table.characters
    table.do("undo")
    assert "player" in table.refused(line, seat=SECOND)
    assert "asks the GM" in table.do(line, seat=FIRST)
    table.do("deny")
    assert table.table.characters == before != wanted
    table.do(line, seat=FIRST)
    assert "Only the GM" in table.refused("approve", seat=FIRST)
    table.reopen()
    table.do("approve")
    assert table.table.characters == wanted


def test_notes_are_edited_through_the_form_in_every_game(table):
    player = table.player().act("edit_sheet").choose("notes").fill(Notes="Tall.\n\n*Afraid.*")
    assert table.table.characters[0].notes == "Tall.\n\n*Afraid.*"
    assert "*Afraid.*" in player.act("sheet").reads()


def test_a_form_that_stood_open_does_not_put_back_what_the_gm_changed_meanwhile(salt):
    mira = salt.player().act("edit_sheet").choose("Edit a keyword").choose("Smuggler")
    salt.do("stress Mira Smuggler light free", 'pc edit Mira concept "A pilot."')
    mira.fill(applies_to="boats")
    smuggler = salt.table.characters[0].keywords[0]
    assert (smuggler.applies, smuggler.light, salt.table.requests) == ("boats", 1, ())


def test_a_level_up_is_chosen_by_the_player_and_shown_whole_to_the_gm(salt):
    mira = salt.player().act("level_up").fill(Milestone="The crossing.", New_keyword="Pilot")
    assert "You have asked the GM to accept a level-up" in mira.cue
    assert "Pilot" in salt.gm.act("follow_cue").reads()
    salt.gm.choose("send it back").answer("Not yet.")
    assert mira.notices[-1] == "The GM turns your request down: Not yet."
    assert "The crossing." in mira.act("level_up").reads()
    mira.fill()
    salt.gm.read_cue_and_follow().choose("approve")
    assert salt.table.characters[0].level == 2
    assert "The crossing." not in mira.act("level_up").reads()


def test_a_request_about_play_neither_replaces_one_about_the_sheet_nor_outlasts_the_session(salt):
    salt.do("hope Mira 5")
    salt.do("levelup Mira new Pilot -- The crossing.", "declare Mira -- A skiff.", seat=FIRST)
    assert [request.sheet for request in salt.table.requests] == [True, False]
    salt.do("session end", "session start", "approve")
    assert (salt.table.characters[0].level, salt.table.requests) == (2, ())


def test_a_waiting_request_does_not_hide_the_gms_call(salt):
    mira = salt.player()
    salt.do("hope Mira +1", seat=FIRST)
    salt.do("call Mira vs 12")
    assert "asked" not in mira.cue


def test_a_request_about_a_sheet_lets_the_gm_go_on_with_a_call_and_read_a_whisper(salt):
    salt.do("hope Mira +1", seat=FIRST)
    salt.do("call Brother vs 12")
    assert "Still to roll" in salt.gm.cue
    salt.do("roll Brother vs 12")
    salt.player(1).controller.whisper("Psst.")
    assert "Psst." in salt.gm.read_cue_and_follow().reads()
    assert "Mira Voss asks" in salt.gm.cue


def test_the_gm_answers_requests_in_any_order(salt):
    salt.do("hope Mira 5", seat=FIRST)
    salt.do("hope Brother 5", seat=SECOND)
    salt.gm.act("follow_cue").choose("on to Brother Ode").choose("approve")
    assert [who.hope for who in salt.table.characters] == [1, 5]


def test_a_request_that_can_no_longer_be_granted_says_why_and_can_be_sent_back(night):
    night.do("aspect remove Dell Rash", seat=FIRST)
    night.do("aspect remove Dell Rash")
    assert "It cannot be approved now" in night.gm.act("follow_cue").reads()
    night.gm.choose("send it back").answer("")
    assert not night.table.requests


def test_what_was_typed_outlives_the_connection(table):
    first = table.player().act("edit_sheet").choose("notes")
    first.type_in(Notes="Half a thou")
    first.controller.close()
    assert "Half a thou" in table.player().act("edit_sheet").choose("notes").reads()
    assert "Half" not in table.player(1).act("edit_sheet").choose("notes").reads()


def test_loose_dice_are_public_and_thrown_by_the_app(table):
    player = table.player().act("loose_dice").answer("2d6+1")
    assert "Dice: 2d6" in repr(table.spectator().controller.receipts()[-1])
    with pytest.raises(Refusal, match="for everyone to see"):
        player.act("loose_dice").answer("1d20 secret")
    table.do("rolling lock")
    assert "locked" in table.refused("dice 1d6", seat=FIRST)


@pytest.mark.parametrize("game", ["salt", "night"])
def test_every_choice_about_the_sheet_leads_to_something_a_player_may_send(request, game):
    table = request.getfixturevalue(game)
    player = table.player()
    menus, forms = [player.act("edit_sheet").step], 0
    while menus:
        for choice in menus.pop().choices:
            assert "Only the GM" not in choice.why_not
            step = None if choice.why_not else choice.run()
            if hasattr(step, "choices"):
                menus.append(step)
            elif hasattr(step, "fields"):
                player.step, forms = step, forms + 1
                try:
                    player.fill_anything()
                except Refusal as refusal:
                    assert "Only the GM" not in str(refusal)
    assert forms >= 4
