"""Several requests can wait, and each is answered, withdrawn or said to have lapsed."""

import pytest

from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.requests.rules.requests import REQUEST_LIMIT, Approve, Deny

FIRST, SECOND = Seat(1), Seat(2)
LEVEL_UP = "levelup Mira new Pilot -- The crossing."


def texts(game):
    return [request.command.text for request in game.table.requests]


def declare(game, *words, seat=FIRST):
    """Returns the requests' numbers."""
    name = game.names[seat.character - 1]
    game.do(f'hope "{name}" 6')
    return [game.campaign.send(f'declare "{name}" -- {each}', seat).n for each in words]


@pytest.mark.parametrize(
    "other", ["hope Mira 3", "pc edit Mira name Wren", "keyword retire Mira Smuggler -- Sold."]
)
@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_a_level_up_and_any_other_request_both_wait_and_can_both_be_approved(salt, other, order):
    salt.do(LEVEL_UP, other, seat=FIRST)
    salt.reopen()
    numbers = [request.number for request in salt.table.requests]
    assert len(numbers) == 2
    for place in order:
        assert "approved by the GM" in salt.do(f"approve {numbers[place]}")
    assert (salt.table.characters[0].level, salt.table.requests) == (2, ())


def test_two_changes_to_an_aprpg_sheet_both_wait(night):
    night.do("aspect add Dell trait Calm", "correct Dell luck 3", seat=FIRST)
    night.do("approve Dell", "approve Dell")
    dell = night.table.characters[0]
    assert (dell.aspects[-1].name, dell.luck) == ("Calm", 3)


def test_a_typed_answer_reaches_the_oldest_unless_it_gives_a_name_or_a_number(salt):
    [_, two, three, _] = declare(salt, "One", "Two", "Three", "Four")
    [five] = declare(salt, "Five", seat=SECOND)
    assert f"No request {five} is waiting" in salt.refused(f"approve Mira {five}")
    assert salt.do(f'approve "Mira Voss" {three}').endswith("Three")
    salt.do(f"deny {two}", "deny Ode")
    assert f"No request {two} is waiting" in salt.refused(f"approve {two}")
    assert salt.do("approve Mira").endswith("One")
    assert texts(salt) == ["Four"]


def test_a_name_that_begins_with_a_number_is_still_a_name(salt):
    salt.do('pc rename Ode "7 Bells"')
    declare(salt, "One")
    declare(salt, "Two", seat=SECOND)
    assert salt.do("approve 7").endswith("Two")


def test_a_request_from_an_earlier_session_keeps_a_number_of_its_own(salt):
    salt.do(LEVEL_UP, seat=FIRST)
    salt.do("session start", "note -- The next request is entry 3 again.")
    salt.do("hope Mira 3", seat=FIRST)
    assert [request.number for request in salt.table.requests] == [3, 4]


def test_requests_saved_without_numbers_are_told_apart(salt):
    salt.do(LEVEL_UP, seat=FIRST)
    declare(salt, "A skiff.")

    def unnumber(context):
        old = tuple(replace(request, number=0) for request in context.table.requests)
        context.table = replace(context.table, requests=old)
        context.say("As an older version saved them")

    salt.bus.perform("import", unnumber)
    salt.gm.act("follow_cue").choose("Approve")
    assert texts(salt) == ["The crossing."]


def test_one_request_too_many_is_refused_with_the_limit_and_the_others_stay(salt):
    words = [str(n) for n in range(REQUEST_LIMIT)]
    declare(salt, *words)
    assert f"At most {REQUEST_LIMIT} requests" in salt.refused(LEVEL_UP, seat=FIRST)
    assert texts(salt) == words
    assert declare(salt, "Another player's", seat=SECOND)


def test_the_same_request_is_not_filed_twice(salt):
    salt.do(LEVEL_UP, seat=FIRST)
    assert "has that request already" in salt.refused(LEVEL_UP, seat=FIRST)


def test_a_new_session_says_which_requests_lapse(salt):
    declare(salt, "A skiff.")
    entry = salt.campaign.send("session start")
    assert "Mira Voss's request to accept a declaration lapses unanswered" in entry.public_lines


@pytest.mark.parametrize("line", ["undo", "session start"])
def test_a_player_is_told_of_a_request_that_goes_without_an_answer(salt, line):
    mira, ode = salt.player(), salt.player(1)
    declare(salt, "A skiff.")
    salt.do(line)
    assert mira.notices == ["Your request to accept a declaration is no longer waiting."]
    assert ode.notices == []


def test_a_player_withdraws_their_own_request_and_answers_nobody_elses(salt):
    mira = salt.player()
    declare(salt, "One", "Two")
    [odes] = declare(salt, "Three", seat=SECOND)
    assert mira.cue.startswith("1 of 2: You have asked")
    assert "Two" in mira.act("requests").choose("on to the next").reads()
    mira.choose("withdraw")
    assert "Mira Voss no longer asks the GM" in salt.bus.journal.entries[-1].line
    assert "No request" in salt.refused(f"deny {odes}", seat=FIRST)
    own, other = salt.table.requests
    for seat in (FIRST, Seat(None), Seat(None, "new")):
        for command in (Approve.to(own), Approve.to(other), Deny.to(other)):
            with pytest.raises(Refusal, match="Only the GM"):
                salt.bus.send(command, seat)
    assert texts(salt) == ["One", "Three"]


def test_the_gms_menu_goes_round_all_requests_and_answers_the_one_that_it_shows(salt):
    mira = salt.player()
    salt.do(LEVEL_UP, seat=FIRST)
    declare(salt, "One", "Two")
    assert salt.gm.cue == "1 of 3: Mira Voss asks you to accept a declaration: One"
    assert "Pilot" in salt.gm.act("follow_cue").choose("the next").choose("the next").reads()
    menu = salt.gm.choose("the next").choose("the next").step
    assert (menu.title[:6], menu.caption) == ("2 of 3", "Two")
    salt.gm.choose("Turn it down")
    assert texts(salt) == ["The crossing.", "One"]
    assert mira.notices[-1] == "The GM turns down your request to accept a declaration."


def test_a_menu_whose_request_has_gone_answers_no_other(salt):
    [number] = declare(salt, "A skiff.")
    salt.gm.act("follow_cue")
    salt.do(f"deny {number}", "declare Mira -- A dragon.", seat=FIRST)
    with pytest.raises(Refusal, match="no longer waiting"):
        salt.gm.choose("Approve")
    assert texts(salt) == ["A dragon."]


def test_approving_one_request_leaves_what_was_typed_for_another(salt):
    mira = salt.player()
    salt.do("hope Mira 3", seat=FIRST)
    mira.act("level_up").fill(Milestone="The crossing.", New_keyword="Pilot")
    salt.do("approve", "deny")
    assert "The crossing." in mira.act("level_up").reads()
