import pytest

ASPECTS = "trait Tall trait Calm flaw Vain"
FOUR = "strong 2 swift -1 smooth 0 sharp -2"


def aspects(game):
    return [(a["name"], a["kind"], a["description"]) for a in game.pc("Dell")["aspects"]]


def test_a_new_character_is_unhurt_with_eight_luck(aprpg):
    dell = aprpg.pc("Dell")
    assert [dell[track] for track in ("harm", "stress", "luck", "xp")] == [0, 0, 8, 0]
    assert dell["skills"] == {"strong": 2, "swift": 1, "smooth": -2, "sharp": 0, "strange": -1}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (f"{FOUR} strange 2 {ASPECTS}", "each once"),
        (f"{FOUR} strange 3 {ASPECTS}", "each once"),
        (f"{FOUR} strong 1 {ASPECTS}", "given twice"),
        (f"strong 2 swift 1 {ASPECTS}", "Smooth and Sharp"),
        (f"{FOUR} trait Tall flaw Vain", "2 Traits and 1 Flaw"),
        (f"{FOUR} {ASPECTS} flaw Rude", "2 Traits and 1 Flaw"),
        (f"{FOUR} trait Tall trait tall flaw Vain", "already an Aspect"),
    ],
)
def test_a_new_character_has_each_value_once_two_traits_and_a_flaw(aprpg, words, cause):
    assert cause in aprpg.refused(f"pc add June {words}")


def test_strange_left_out_takes_the_value_that_remains(aprpg):
    aprpg.do(f"pc add June {FOUR} {ASPECTS}")
    assert aprpg.pc("June")["skills"]["strange"] == 1


def test_without_strange_any_four_different_values_will_do(aprpg):
    aprpg.do("strange drop", f"pc add June {FOUR} {ASPECTS}")
    assert aprpg.pc("June")["skills"] == {"strong": 2, "swift": -1, "smooth": 0, "sharp": -2}
    assert "No skill matches" in aprpg.refused("roll June strange")


def test_dropping_strange_and_keeping_it_again_loses_nothing(aprpg):
    before = aprpg.state
    aprpg.do("strange drop", "strange keep")
    assert aprpg.state == before


@pytest.mark.parametrize("typed", ["tinker", "strange"])
def test_strange_renamed_as_a_knack_answers_to_both_names(aprpg, typed):
    assert "rolls Tinker" in aprpg.do("strange rename Tinker", f"roll Dell {typed} dice 4 4")
    assert aprpg.state["last_roll"]["total"] == 7


def test_a_knack_cannot_take_another_skills_name(aprpg):
    assert "already a skill" in aprpg.refused("strange rename sharp")


def test_aspects_are_gained_edited_improved_and_lost_in_play(aprpg):
    aprpg.do(
        "aspect add Dell flaw Hunted -- They know her face.",
        'aspect edit Dell Loyal name Faithful about "To a fault."',
        "aspect improve Dell Brave -- Fearless.",
        "aspect remove Dell Rash",
    )
    assert aspects(aprpg) == [
        ("Brave", "trait", "Fearless."),
        ("Faithful", "trait", "To a fault."),
        ("Hunted", "flaw", "They know her face."),
    ]
    assert "No Trait of Dell" in aprpg.refused("aspect improve Dell Hunted")


def test_a_correction_sets_any_number_and_has_no_side_effects(aprpg):
    line = aprpg.do("correct Dell harm 6 luck -2 sharp 3 -- From paper.")
    assert "Harm 0→6 · Luck 8→6 · sharp 0→3" in line
    assert not aprpg.pc("Dell")["unstable"]
    assert "now unstable" in aprpg.do("correct Dell unstable yes")


@pytest.mark.parametrize("words", ["harm 8", "stress -1", "luck +1", "xp 6", "sharp 4"])
def test_a_correction_out_of_range_is_refused(aprpg, words):
    assert " to " in aprpg.refused(f"correct Dell {words}")


def test_a_track_above_a_new_cap_drops_to_it_and_the_log_says_so(aprpg):
    aprpg.house_rules("luck.points = 5")
    assert "Dell's Luck 8→5" in aprpg.bus.journal.entries[-1].line
    assert aprpg.pc("Dell")["luck"] == 5
