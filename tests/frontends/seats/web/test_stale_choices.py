"""A phone acts on what it showed, and answers a call on the call's terms."""

import pytest

from tests.frontends.seats.web.test_messages import said
from tests.games.play import GHOUL


def labels(phone):
    return [choice["label"] for choice in phone.parts["dialog"]["choices"]]


def choose(phone, label):
    place = [each.startswith(label) for each in labels(phone)].index(True)
    return phone.tap("choose", dialog=phone.parts["dialog"]["id"], choice=place)


@pytest.mark.slow
def test_a_menu_that_shows_an_earlier_wound_refreshes_and_does_nothing(serve):
    table = serve("aprpg", "harm Dell 4")
    phone = table.browse("Dell").tap("act", action="amend")
    table.do("harm Dell 1")
    choose(phone.catch_up(), "Luck: cancel")
    assert table.entries[-1].kind == "harm" and "the wound has changed" in said(phone)[-1]
    assert "Harm 5→4" in str(phone.parts["dialog"])
    phone.tap("reopen", path=phone.parts["dialog"]["path"])
    assert table.entries[-1].kind == "harm"
    choose(phone, "Luck: cancel")
    assert "Harm 5→4" in table.entries[-1].lines


@pytest.mark.slow
def test_a_call_with_no_target_is_no_attack_on_the_target_that_a_phone_once_chose(serve):
    table = serve("aprpg", GHOUL)
    phone = table.browse("Dell").tap("select", row=1, label="Swift")
    choose(choose(phone, "target"), "Ghoul")
    table.do("call all with swift -- Dodge")
    assert "target" not in labels(phone.catch_up())
    choose(phone, "roll")
    dodge = table.entries[-1]
    assert (dodge.kind, dodge.roll.target, dodge.text, dodge.opens) == ("roll", "", "Dodge", ())
    table.do("call off")
    assert table.entries[-1].kind == "call" and phone.catch_up().roll()
    assert table.entries[-1].roll.target == "Ghoul"
