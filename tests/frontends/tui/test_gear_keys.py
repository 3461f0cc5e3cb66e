"""Money, gear and tracks, by key."""


def test_money_is_started_shared_and_spent_on_gear_that_is_passed_on(gm):
    gm.press("$n<enter><enter>101<enter>$v<enter>$bFlare<enter>4<enter>3<enter><enter>")
    gm.press("$pfla<enter>ode<enter>2<enter>$uode<enter>")
    table = gm.controller.table
    mira, ode = table.characters
    assert [each.tracks["coins"] for each in (mira, ode, table)] == [38, 50, 1]
    assert [each.items[0].count for each in (mira, ode)] == [1, 1]


def test_a_tracks_menu_stays_open_for_the_next_step(gm):
    gm.press(":track add Fuel max 6 start 6<enter>w1--")
    assert "4/6" in gm.screen and "Down one" in gm.screen
    assert gm.controller.table.tracks == {"fuel": 4}
