"""What a player can do now has a name of its own, and is offered only while it can be done."""

import pytest

from apocrypha_tui.application.seats.opportunities import opportunities
from apocrypha_tui.core.context import Seat
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.ui.dialogs import Form
from apocrypha_tui.wiring import GAMES
from tests.frontends.seats.hosting.serving import Served
from tests.frontends.tui.pilot import demo_of


def offered(player):
    return [each.label for each in opportunities(player.controller)]


def take(player, label):
    player.controller.mark_seen()
    [found] = [each for each in opportunities(player.controller) if each.label == label]
    return player.follow(found.run())


def test_a_reroll_is_offered_while_the_hope_for_it_is_there(salt):
    mira = salt.player()
    salt.do("hope Mira 0")
    salt.do("roll Mira Smuggler vs 20 dice 5 2")
    assert offered(mira) == ["Forgo the Hope", "Spend Hope", "Sheet"]
    salt.do("hope Mira 4")
    salt.do("roll Mira Smuggler vs 14 dice 2 5")
    take(mira, "Reroll").choose("real Hope die").answer("12")
    assert salt.table.roll_of(1).dice == (12, 5)


def test_a_level_up_at_the_gms_word_is_offered_once_another_has_had_theirs(salt):
    mira = salt.player()
    assert "Level up" not in offered(mira)
    salt.do("levelup Brother new Pilot -- The crossing.")
    assert "Deepen it to add 1" in take(mira, "Level up").step.fields[1].question
    mira.fill(New_keyword="Pilot")
    assert salt.table.requests and "Level up" not in offered(mira)


def test_an_option_is_owed_until_it_is_picked(night):
    dell = night.player()
    night.do("foe add Ghoul takes 9 deals 1")
    night.do("attack Dell strong at Ghoul dice 6 6")
    assert dell.cue == "Your attack has earned you an option."
    assert [each.label for each in opportunities(dell.controller) if each.owed] == [
        "Pick an option"
    ]
    take(dell, "Pick an option").choose("Dell's next attack")
    assert "Pick an option" not in offered(dell) and night.table.characters[0].next_attack == 1


def test_luck_is_offered_only_where_it_would_change_something(night):
    dell = night.player()
    assert offered(dell) == ["Invoke an Aspect", "Sheet"]
    night.do("roll Dell strong dice 1 2")
    take(dell, "Spend Luck").choose("make the roll a 12")
    assert "Spend Luck" not in offered(dell)
    night.do("harm Dell 1")
    take(dell, "Spend Luck").choose("cancel the wound")
    assert night.table.characters[0].harm == 0 and "Spend Luck" not in offered(dell)


def test_a_game_from_a_file_offers_its_level_up_when_it_is_earned(tmp_path):
    library = CampaignLibrary(GAMES, tmp_path)
    with Served(library, launcher=demo_of(library, "tallow")) as table:
        name = table.controller.table.characters[0].name
        phone = table.browse(name)
        assert "Level up" not in [each["label"] for each in phone.parts["shortcuts"]]
        table.do(f'track set tales of "{name}" 3')
        owed = [each["label"] for each in phone.catch_up().parts["shortcuts"] if each.get("owed")]
        assert owed == ["Make your choice", "Level up"]
        assert "levels up" in phone.tap("take", label="Level up").parts["dialog"]["title"]


# A character who is out of play


@pytest.fixture
def bereft(table):
    player = table.player(device="phone")
    table.do(f'pc bench "{table.names[0]}"')
    return player


def test_a_character_out_of_play_still_has_a_sheet(salt):
    mira = salt.player()
    salt.do("pc die Mira -- The tide.")
    assert mira.cue == "Mira Voss has died." and "Smuggler" in mira.act("sheet").reads()
    assert offered(mira) == ["Sheet"]


def test_their_player_makes_another_and_is_seated_when_it_is_approved(table, bereft):
    assert offered(bereft) == ["Sheet", "Make another character"]
    bereft.send_character("Wren")
    assert offered(bereft) == []
    table.do("approve")
    assert bereft.controller.status == "you play Wren" and "Sheet" in offered(bereft)


def test_they_can_go_back_and_keep_what_they_had_answered(table, bereft):
    bereft.act("new_character").fill(Name="Wren")
    take(bereft, f"Back to {table.names[0]}")
    assert bereft.controller.seat == Seat(1)
    assert "Wren" in take(bereft, "Make another character").reads()


def test_on_a_shared_computer_they_do_not_take_over_anothers_new_character(salt):
    shared = {"device": "10.0.0.7", "shared_device": True}
    tam, mira = salt.newcomer(**shared).send_character("Tam"), salt.player(**shared)
    salt.do("pc die Mira -- The tide.")
    mira.act("new_character")
    salt.do("approve")
    assert tam.controller.status == "you play Tam" and mira.controller.is_newcomer


def test_they_are_back_at_their_seat_when_its_character_returns(table, bereft):
    assert isinstance(bereft.act("new_character").step, Form)
    table.do(f'pc return "{table.names[0]}"')
    assert bereft.controller.playing and bereft.notices[-1].endswith("is back in play.")
