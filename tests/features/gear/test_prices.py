"""A price that names no money."""

import pytest

from apocrypha_tui.core.refusal import Refusal


def test_a_bare_price_is_paid_in_the_only_money_and_never_from_boxes_or_a_hidden_count(crew):
    crew.do("track add Air for everyone max 6 start 6", "track add Favours start 9 hidden")
    assert "Coins 20→17" in crew.do("item add Rope to Mira pay 3")


def test_a_bare_price_is_refused_with_two_kinds_of_money(crew):
    crew.do("track add Gems for everyone start 5")
    with pytest.raises(Refusal, match="Missing: the track"):
        crew.do("item add Rope to Mira pay 3")
