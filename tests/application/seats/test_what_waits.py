"""A key leads to whatever waits, and says at once when nothing does."""

import pytest

from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.refusal import Refusal
from tests.features.moves.settings import SETTINGS


def test_enter_at_a_seat_opens_the_choice_that_a_move_has_left(night):
    night.house_rules(SETTINGS["aprpg"])
    night.do("move Dell jury dice 4 4")
    assert night.player().act("requests").step.title.startswith("Dell chooses for")
    with pytest.raises(Refusal, match="No request is waiting"):
        night.player(1).act("requests")


def test_enter_at_a_seat_opens_a_level_up_that_is_due(night):
    night.do("correct Dell xp 5")
    assert night.player().act("requests").step.title == "Dell levels up"


@pytest.mark.parametrize("table", ["lanterns"], indirect=True)
def test_the_gm_is_told_first_that_no_level_is_earned(table):
    with pytest.raises(Refusal, match="a level-up comes at 10"):
        table.gm.act("level_up")
    table.do("track set lore of Wick 10")
    assert table.gm.act("level_up").step.title == "Wick levels up"


@pytest.mark.parametrize("answer", ["Approve", "Turn it down"])
def test_answering_one_of_several_requests_opens_the_next(salt, answer):
    salt.do("hope Mira 6")
    salt.do("declare Mira -- A skiff.", "hope Mira 1", "declare Mira -- A dragon.", seat=Seat(1))
    gm = salt.gm.read_cue_and_follow()
    assert gm.step.title.startswith("1 of 3")
    assert gm.choose(answer).step.caption == "A dragon."
    assert gm.choose(answer).step.title == "Mira Voss's sheet, as asked"
    assert gm.choose("approve").step is None


def test_an_adversarys_key_typed_for_its_name_is_explained(night):
    night.do("foe add Ogre takes 3 deals 2")
    assert "only its key: type its name, such as Ogre" in night.refused("foe harm 1 2")
    night.do("foe add Rat takes 3 deals 1 count 2")
    assert night.do("foe harm 1 2").startswith("Rat 1 takes 2")
