"""Two players answer one call, and the first then amends, while the GM writes a note."""

import pytest

from tests import openssh

pytestmark = openssh.needs_ssh


@pytest.mark.slow
def test_the_first_of_two_rerolls_while_the_gm_is_typing(gm):
    mira, ode = gm.join("Mira"), gm.join("Brother")
    gm.do("hope Mira 3", "call all vs 14 -- The bridge gives way.")
    mira.wait_for("You are called to roll against 14")
    gm.press("nThe ropes ")
    mira.press("d3 5\r", "You have had your roll")
    ode.press("d9 8\r", "1 succeeded, 1 failed")
    gm.press("part one ")
    mira.wait_for("Your 10:")
    mira.press("e4", "The Hope die now shows:").press("12\r", "2 succeeded")
    ode.wait_for("2 succeeded")
    assert gm.press("by one<enter>").entries[-1].text == "The ropes part one by one"
    table = gm.controller.table
    dice = [table.roll_of(who.id).dice for who in table.characters]
    assert dice == [(12, 5), (9, 8)] and "2 succeeded" in gm.lines[1]


def test_the_first_of_two_spends_luck_while_the_gm_is_typing(keeper):
    dell, kit = keeper.join("Dell"), keeper.join("Kit")
    luck = keeper.pc("Dell").luck
    keeper.do("call all with swift -- The bridge gives way.")
    dell.wait_for("You are called to roll with Swift")
    keeper.press("nThe ropes ")
    dell.press("d11\r", "You have had your roll")
    kit.press("d34\r", "1 succeeded, 1 failed")
    keeper.press("part one ")
    dell.wait_for("Your 3:")
    dell.press("e1", "2 succeeded")
    kit.wait_for("2 succeeded")
    assert keeper.press("by one<enter>").entries[-1].text == "The ropes part one by one"
    assert (keeper.pc("Dell").luck, keeper.pc("Kit").luck) == (luck - 1, luck)
