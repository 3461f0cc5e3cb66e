"""Adversaries and the bestiary, by menu and form."""

from apocrypha_tui.features.adversaries.menus.adversaries import bestiary
from tests.frontends.tui.test_rolling_keys import TOLLKEEPER


def test_an_adversary_is_prepared_out_of_sight_with_its_tiers_usual_numbers(gm):
    gm.press("apQueen<enter>ma<enter><enter><enter>Tide +3<enter>Cold<enter><enter>")
    assert "keyword count 2 is outside the major" in gm.screen
    gm.press("Call<enter>2<enter>su<enter>Crab<enter>3<ctrl+s>")
    queen = gm.foe("Queen")
    assert (queen.status, queen.difficulty, queen.threshold) == ("waiting", 17, 8)
    assert [(k.name, k.modifier) for k in queen.keywords] == [("Tide", 3), ("Cold", 2)]
    assert [(a.cost, a.does, a.minion, a.amount) for a in queen.abilities] == [
        (2, "summon", "Crab", 3)
    ]
    assert gm.press("ae").foe("Queen").status == "in_play"


def test_a_group_gets_numbered_labels(gm):
    gm.press("anCrab<up><up>3<ctrl+s>")
    assert [foe["name"] for foe in gm.state["foes"]] == ["Crab 1", "Crab 2", "Crab 3"]


def test_a_long_name_keeps_its_label_in_the_pane(gm):
    gm.do(f'foe add "{"Very " * 12}Long" minor vs 10 threshold 2 count 2')
    assert "… 2 " in gm.screen


def test_editing_keeps_stress_and_drops_what_was_cleared(gm):
    gm.do(TOLLKEEPER, "foe stress Tollkeeper 1 Debts")
    gm.press("a1e<enter><enter>16<enter><enter><enter><ctrl+u><ctrl+s>")
    foe = gm.foe("Tollkeeper")
    assert (foe.difficulty, len(foe.abilities)) == (16, 2)
    assert [(k.name, k.stress) for k in foe.keywords] == [("Debts", 1), ("Patience", 0)]


def test_stress_is_added_and_healed_by_hand(gm):
    gm.do(TOLLKEEPER).press("a1s3<enter>c<enter>")
    assert [k.stress for k in gm.foe("Tollkeeper").keywords] == [0, 3, 0]
    assert gm.press("a1h<ctrl+s>").foe("Tollkeeper").hurt == 2


def test_a_defeat_asks_for_its_manner_without_stopping_play(gm):
    gm.do(TOLLKEEPER, "foe stress Tollkeeper 4").press("t1d12 9<enter>")
    assert "Say how Tollkeeper is defeated" in gm.screen
    assert gm.at_table
    assert gm.press("<enter>s").foe("Tollkeeper").manner == "surrendered"


def test_withdraw_copy_and_remove(gm):
    assert gm.do(TOLLKEEPER).press("a1w").foe("Tollkeeper").status == "waiting"
    gm.press("a1pa1ca1x")
    assert [foe["name"] for foe in gm.state["foes"]] == ["Tollkeeper 2"]


def test_the_bestiary_keeps_an_adversary_and_gives_copies(gm):
    gm.do(TOLLKEEPER.replace("Tollkeeper", "Zzyx")).press("a1bBzzyx<enter>2<enter>w<enter>")
    assert [(f.name, f.status) for f in gm.controller.table.foes][1:] == [
        ("Zzyx 2", "waiting"),
        ("Zzyx 3", "waiting"),
    ]
    assert "has one of that name" in gm.press("a1b").screen
    gm.press("nBremove<enter>zzyx<enter>y")
    assert "Zzyx" not in [entry.name for entry in gm.controller.bus.services.bestiary.entries()]


def test_a_menu_that_does_not_all_fit_says_how_long_it_is(gm):
    count = len(bestiary(gm.press("B").controller).choices)
    assert f" 1/{count} " in gm.screen
    assert f"1/{count}" not in gm.press("hound").screen


def test_one_of_a_group_keeps_the_digit_of_its_label(gm):
    gm.do('foe add Rat minor vs 10 threshold 2 "Teeth +1" "Tail +1" count 3', "foe defeat Rat 1")
    assert "no target" in gm.screen
    assert gm.press("t2").controller.state.target.name == "Rat 2"
    assert gm.press("a3t").controller.state.target.name == "Rat 3"
    assert "no target" not in gm.screen
