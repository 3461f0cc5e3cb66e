import pytest


def smuggler(game):
    keyword = game.pc("Mira")["keywords"][0]
    return keyword["light"], keyword["deep"], keyword["effective"]


def stress(game, *what):
    return game.do(*(f"stress {words} free" for words in what))


def test_light_is_minus_one_deep_minus_two_and_the_result_may_be_negative(apocrypha):
    stress(apocrypha, "Mira Smuggler light")
    assert smuggler(apocrypha) == (1, 0, 1)
    stress(apocrypha, "Mira Smuggler deep")
    assert smuggler(apocrypha) == (1, 1, -1)


def test_free_stress_pays_no_fear(apocrypha):
    stress(apocrypha, "Mira Smuggler deep")
    assert apocrypha.state["fear"] == 1


def test_light_stress_stacks_within_the_cap(apocrypha):
    stress(apocrypha, *["Mira Smuggler light"] * 3)
    assert smuggler(apocrypha) == (3, 0, -1)
    assert "no room" in apocrypha.refused("stress Mira Smuggler light")


def test_house_rule_light_stress_is_one_level_only(apocrypha):
    apocrypha.house_rules("rulings.light_stress_stacks = false")
    stress(apocrypha, "Mira Smuggler light")
    assert "no room" in apocrypha.refused("stress Mira Smuggler light")
    assert "Smuggler +1→-1" in stress(apocrypha, "Mira Smuggler deep")


def test_stress_past_the_cap_costs_nothing_and_names_the_keywords_with_room(apocrypha):
    stress(apocrypha, "Mira Smuggler deep", "Mira Owes deep")
    apocrypha.do("fear 5")
    assert apocrypha.refused("stress Mira Smuggler deep").endswith("room on Sister's Keeper.")


def test_soothing_clears_one_level_of_light_stress_and_never_deep(apocrypha):
    stress(apocrypha, "Mira Smuggler light", "Mira Smuggler light", "Mira Owes deep")
    assert "resolved in a scene" in apocrypha.refused("soothe Mira Owes")
    apocrypha.do("soothe Mira Smuggler")
    assert smuggler(apocrypha) == (1, 0, 1)


@pytest.mark.parametrize(
    ("line", "odes"), [("rest", 0), ("rest Mira", 1), ("rest Mira Voss Ode", 0)]
)
def test_rest_clears_light_stress_for_the_party_or_those_named(apocrypha, line, odes):
    stress(apocrypha, "Mira Smuggler light", "Mira Smuggler deep", "Ode Bell light")
    apocrypha.do(line)
    assert smuggler(apocrypha) == (0, 1, 0)
    assert apocrypha.pc("Brother")["keywords"][0]["light"] == odes


@pytest.mark.parametrize("fear", [0, 9])
def test_a_montage_clears_light_stress_and_sets_every_pool_to_one(apocrypha, fear):
    stress(apocrypha, "Mira Smuggler light", "Mira Smuggler deep")
    apocrypha.do("hope Mira 5", "hope Ode 0", f"fear {fear}", "montage")
    assert [c.hope for c in apocrypha.table.characters] + [apocrypha.table.fear] == [1, 1, 1]
    assert smuggler(apocrypha) == (0, 1, 0)


def test_deep_stress_keeps_its_source_and_clears_only_with_a_line_on_how(apocrypha):
    apocrypha.do("stress Mira Smuggler deep free -- The boat sank.")
    assert "how it was resolved" in apocrypha.refused("resolve Mira Smuggler")
    assert "The boat sank." in apocrypha.do("resolve Mira Smuggler -- She sails again.")
    assert smuggler(apocrypha) == (0, 0, 2)
    assert "no deep stress" in apocrypha.refused("resolve Mira Smuggler -- Again.")


def test_crisis_takes_strictly_more_than_half_of_the_keywords_below_zero(apocrypha):
    apocrypha.do('pc add Tam level 2 "A +1" "B +1" "C +1" "D +1"')
    stress(apocrypha, "Tam A deep", "Tam B deep", "Tam C light")
    assert not apocrypha.pc("Tam")["crisis"]
    assert "CRISIS" in stress(apocrypha, "Tam C light")
    assert apocrypha.pc("Tam")["crisis"]
    assert "out of crisis" in apocrypha.do("rest")


def test_crisis_changes_no_roll_and_only_a_choice_brings_death(apocrypha):
    for keyword in ("Smuggler", "Sister", "Owes"):
        stress(apocrypha, f"Mira {keyword} deep", f"Mira {keyword} light")
    apocrypha.do("roll Mira dice 1 1")
    assert (apocrypha.table.last_roll.total, apocrypha.pc("Mira")["status"]) == (2, "active")
    apocrypha.do("pc die Mira -- Holding the door.")
    assert apocrypha.pc("Mira")["status"] == "dead"
