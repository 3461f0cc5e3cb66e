import pytest

FAILURE = "roll Dell sharp dice 1 2"


def experience(game):
    return [who["xp"] for who in game.state["characters"]]


@pytest.mark.parametrize(("yeses", "award"), list(enumerate([0, 1, 1, 2, 2, 3])))
def test_everyone_gains_experience_by_the_number_of_yeses(aprpg, yeses, award):
    numbers = " ".join("54321"[:yeses])
    aprpg.do(f"session end yes {numbers}" if yeses else "session end")
    assert experience(aprpg) == [award, award]


def test_a_question_counts_once_and_there_are_five(aprpg):
    assert "1 to 5" in aprpg.refused("session end yes 6")
    aprpg.do("session end yes 2 2 2")
    assert experience(aprpg) == [1, 1]


def test_a_session_gives_its_experience_once_and_none_to_the_benched(aprpg):
    aprpg.do("pc bench Kit", "session end yes 1")
    assert "ended already" in aprpg.refused("session end yes 1")
    assert experience(aprpg) == [1, 0]


def test_the_fifth_experience_stops_everyones_rolls_until_the_choice_clears_the_track(aprpg):
    assert "LEVEL UP" in aprpg.do("foe add Rat takes 1 deals 1", *[FAILURE] * 5)
    assert aprpg.pc("Dell")["level_up_pending"]
    for roll in ("roll Kit swift", "attack Dell strong at Rat"):
        assert "choose for Dell" in aprpg.refused(roll)
    aprpg.do("advance Dell skill sharp", "roll Kit swift dice 6 6")
    assert (aprpg.pc("Dell")["xp"], aprpg.pc("Dell")["level_up_pending"]) == (0, False)


@pytest.mark.parametrize("line", ["luck Dell roll", "invoke Dell Brave raise"])
def test_while_a_level_up_waits_notes_undo_luck_and_invocations_still_work(aprpg, line):
    aprpg.do("correct Dell xp 4", FAILURE, "note -- Hm", "undo")
    assert "taken back: the level-up" in aprpg.do(line)
    assert experience(aprpg) == [4, 0]


def test_house_rule_rolls_go_on_while_a_level_up_waits(aprpg):
    aprpg.house_rules("rulings.level_up_stops_play = false")
    assert "Experience is full at 5: 1 lost" in aprpg.do("correct Dell xp 5", FAILURE)


def test_there_is_no_level_up_below_five_experience(aprpg):
    aprpg.do("correct Dell xp 4")
    assert "comes at 5" in aprpg.refused("advance Dell skill sharp")


@pytest.mark.parametrize(
    ("choice", "read", "before", "after"),
    [
        ("skill strong", lambda who: who.skills.strong, 2, 3),
        ("trait Wise", lambda who: who.aspects[-1].name, "Rash", "Wise"),
        ("improve Brave", lambda who: who.aspects[0].improved, 0, 1),
        ("lessen Limp", lambda who: who.conditions[0].severity, 3, 2),
        ("remove Limp", lambda who: len(who.conditions), 1, 0),
        ("heal", lambda who: who.harm, 5, 4),
        ("calm", lambda who: who.stress, 2, 1),
        ("stabilize", lambda who: who.unstable, True, False),
    ],
)
def test_each_choice_of_a_level_up_does_its_one_thing(aprpg, choice, read, before, after):
    aprpg.do("harm Dell 5", "condition Dell Limp physical 3", "stress Dell 2", "correct Dell xp 5")
    was = aprpg.table.characters[0]
    aprpg.do(f"advance Dell {choice}")
    now = aprpg.table.characters[0]
    assert (read(was), read(now), now.xp) == (before, after, 0)
    assert len({field for field, value in now if value != getattr(was, field)}) == 3
    aprpg.do("undo")
    assert aprpg.table.characters[0] == was


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ("skill strong", "at the most"),
        ("trait brave", "already an Aspect"),
        ("improve Rash", "No Trait"),
        ("lessen Limp", "none yet"),
        ("remove Limp", "none yet"),
        ("heal", "no Harm"),
        ("calm", "no Stress"),
        ("stabilize", "not Unstable"),
    ],
)
def test_a_choice_that_would_do_nothing_is_refused(aprpg, choice, cause):
    aprpg.do("correct Dell xp 5 strong 3")
    assert cause in aprpg.refused(f"advance Dell {choice}")


@pytest.mark.parametrize(("carried", "left"), [("false", 0), ("true", 2)])
def test_experience_beyond_five_is_lost_or_by_house_rule_carried_over(aprpg, carried, left):
    aprpg.house_rules(f"rulings.experience_carries_over = {carried}")
    aprpg.do("correct Dell xp 4", "session end yes 1 2 3 4 5", "advance Dell skill sharp")
    assert experience(aprpg) == [left, 3]


def test_several_level_up_at_once_and_play_waits_for_all_of_them(aprpg):
    aprpg.do("correct Dell xp 4", "correct Kit xp 4", "session end yes 1", "session start")
    assert "Dell and Kit" in aprpg.refused(FAILURE)
    aprpg.do("advance Kit skill sharp")
    assert "for Dell with" in aprpg.refused(FAILURE)
    assert "FAILURE" in aprpg.do("advance Dell trait Wise", FAILURE)


def test_the_log_names_the_questions_that_were_answered_yes(aprpg):
    assert "Was someone saved? Yes" in aprpg.do("session end yes 2")
