import pytest


def dell(game, *fields):
    return tuple(game.pc("Dell")[field] for field in fields)


def conditions(game):
    return {c["name"]: c["severity"] for c in game.pc("Dell")["conditions"]}


def test_a_wound_that_leaves_harm_above_four_makes_them_unstable(aprpg):
    aprpg.do("harm Dell 4")
    assert dell(aprpg, "harm", "unstable") == (4, False)
    assert "UNSTABLE" in aprpg.do("harm Dell 1")
    assert dell(aprpg, "harm", "unstable") == (5, True)


def test_healing_does_not_end_unstable_and_only_being_stabilized_does(aprpg):
    assert "still Unstable" in aprpg.do("harm Dell 5", "heal Dell 9")
    assert dell(aprpg, "harm", "unstable") == (0, True)
    aprpg.do("stabilize Dell")
    assert dell(aprpg, "unstable") == (False,)


def test_someone_stabilized_above_four_is_unstable_again_only_after_a_new_wound(aprpg):
    aprpg.do("harm Dell 6", "stabilize Dell", "heal Dell 1", "condition Dell Limp physical")
    assert dell(aprpg, "harm", "unstable") == (5, False)
    aprpg.do("harm Dell 1")
    assert dell(aprpg, "unstable") == (True,)


@pytest.mark.parametrize("line", ["heal Dell 1", "calm Dell 1", "stabilize Dell"])
def test_a_remedy_with_nothing_to_heal_is_refused(aprpg, line):
    assert aprpg.refused(line).startswith(("Dell has no", "Dell is not"))


def test_seven_harm_is_dying_and_only_the_gm_confirms_a_death(aprpg):
    aprpg.do("harm Dell 6")
    assert dell(aprpg, "dying") == (False,)
    assert "Harm 6→7 · Harm is full at 7: 2 lost · Dell is DYING" in aprpg.do("harm Dell 3")
    assert dell(aprpg, "harm", "dying", "status") == (7, True, "active")
    aprpg.do("pc die Dell")
    assert dell(aprpg, "dying", "status") == (False, "dead")


def test_shaken_begins_above_four_stress_and_ends_at_four(aprpg):
    aprpg.do("stress Dell 4")
    assert dell(aprpg, "shaken") == (False,)
    assert "SHAKEN" in aprpg.do("stress Dell 1")
    assert "no longer Shaken" in aprpg.do("calm Dell 1")
    assert dell(aprpg, "stress", "shaken") == (4, False)


@pytest.mark.parametrize("step", [1, -1])
def test_full_stress_does_not_kill_and_offers_to_make_a_mental_condition_a_flaw(aprpg, step):
    lines = ["condition Dell Dread mental", "stress Dell 9"][::step]
    assert "turn Dread into a Flaw" in aprpg.do("condition Dell Limp physical", *lines)
    assert dell(aprpg, "stress", "status") == (7, "active")


def test_a_condition_becomes_a_flaw(aprpg):
    aprpg.do("condition Dell Dread mental", 'scar Dell Dread "Fears the Dark" -- Since the well.')
    flaw = aprpg.table.characters[0].aspects[-1]
    assert (flaw.name, flaw.kind, flaw.description) == ("Fears the Dark", "flaw", "Since the well.")
    assert conditions(aprpg) == {}


def test_a_condition_has_a_severity_that_the_gm_sets_and_at_zero_is_gone(aprpg):
    aprpg.do("condition Dell Limp physical", "condition Dell Dread mental 3")
    assert conditions(aprpg) == {"Limp": 1, "Dread": 3}
    assert "already a Condition" in aprpg.refused("condition Dell limp physical")
    aprpg.do("severity Dell Dread +1", "severity Dell Limp -1")
    assert conditions(aprpg) == {"Dread": 4}
    aprpg.do("recover Dell Dread")
    assert conditions(aprpg) == {}


def test_a_condition_shows_its_age_in_scenes_and_then_in_sessions(aprpg):
    def age(*lines):
        aprpg.do(*lines)
        return aprpg.table.characters[0].conditions[0].age(aprpg.table)

    assert age("scene start -- One?", "condition Dell Limp physical") == "new"
    assert age("scene start -- Two?", "scene start -- Three?") == "2 scenes old"
    assert age("session start") == "1 session old"


@pytest.mark.parametrize("line", ["endure Dell 2", "endure Dell"])
def test_stress_equal_to_its_severity_replaces_a_physical_condition_but_not_the_harm(aprpg, line):
    aprpg.do("harm Dell 2", "condition Dell Limp physical 2", line)
    assert (dell(aprpg, "harm", "stress"), conditions(aprpg)) == ((2, 2), {})


def test_stress_can_replace_unstable_at_a_severity_that_the_gm_names(aprpg):
    aprpg.do("harm Dell 5")
    assert "severity of Unstable" in aprpg.refused("endure Dell")
    aprpg.do("endure Dell 3")
    assert dell(aprpg, "harm", "stress", "unstable") == (5, 3, False)


def test_one_wounds_condition_and_unstable_are_endured_in_turn(aprpg):
    aprpg.do("harm Dell 5", "condition Dell Limp physical 2", "endure Dell 2")
    assert dell(aprpg, "stress", "unstable") == (2, True)
    assert "SHAKEN" in aprpg.do("endure Dell 3")
    assert dell(aprpg, "stress", "unstable") == (5, False)


@pytest.mark.parametrize(
    "lines",
    [
        ["condition Dell Dread mental"],
        ["harm Dell 2"],
        ["harm Dell 5", "harm Dell 1"],
        ["condition Dell Limp physical", "harm Dell 1"],
        ["condition Kit Limp physical"],
    ],
)
def test_only_a_physical_condition_just_taken_can_be_endured(aprpg, lines):
    aprpg.do(*lines)
    assert "has not just taken" in aprpg.refused("endure Dell 1")


def test_stress_stands_in_for_a_condition_only_if_the_track_has_room(aprpg):
    aprpg.do("stress Dell 6", "condition Dell Limp physical 2")
    assert "room for only 1" in aprpg.refused("endure Dell 2")


def test_luck_cancels_all_the_harm_and_conditions_of_one_wound_and_no_other(aprpg):
    aprpg.do("harm Dell 3", "condition Dell Limp physical", "harm Dell 9")
    aprpg.do("condition Dell Burnt physical", "note -- Ouch", "condition Dell Dread mental wound")
    aprpg.reopen()
    aprpg.do("luck Dell wound")
    assert dell(aprpg, "harm", "luck", "unstable", "dying") == (3, 7, False, False)
    assert conditions(aprpg) == {"Limp": 1}
    assert "no open wound" in aprpg.refused("luck Dell wound")


def test_luck_on_a_wound_also_takes_back_the_stress_that_stood_in_for_it(aprpg):
    aprpg.do("harm Dell 2", "condition Dell Limp physical 2", "endure Dell 2", "luck Dell wound")
    assert dell(aprpg, "harm", "stress") == (0, 0)


@pytest.mark.parametrize("next_line", ["stress Kit 1", "harm Kit 1", "roll Dell sharp dice 6 6"])
def test_a_wound_is_open_to_luck_until_the_scene_ends(aprpg, next_line):
    aprpg.do("harm Dell 2", next_line, "scene start -- Next?")
    assert "no open wound" in aprpg.refused("luck Dell wound")
    aprpg.do("undo", "luck Dell wound")
    assert dell(aprpg, "harm") == (0,)


def test_unstable_can_be_endured_while_the_wounds_condition_is_kept(aprpg):
    aprpg.do("harm Dell 5", "condition Dell Limp physical 1", "endure Dell unstable 2")
    dell = aprpg.pc("Dell")
    assert (dell["unstable"], dell["stress"], dell["conditions"][0]["name"]) == (False, 2, "Limp")


def test_luck_is_refused_on_a_wound_that_changed_nothing(aprpg):
    aprpg.do("harm Dell 7", "harm Dell 1")
    assert "keep the point" in aprpg.refused("luck Dell wound")


def test_a_severity_that_is_set_anew_as_it_is_endured_is_logged(aprpg):
    line = aprpg.do("condition Dell Cut physical 3", "endure Dell 1")
    assert "Stress 0→1" in line and "its severity is taken as 1, not 3" in line
