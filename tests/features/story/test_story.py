import pytest


def test_a_scene_has_a_question_and_ends_when_it_is_answered(apocrypha):
    assert "question" in apocrypha.refused("scene start")
    assert "No scene is open" in apocrypha.refused("scene end -- Yes.")
    apocrypha.do("scene start -- Do they cross?")
    assert apocrypha.state["scene"] == "Do they cross?"
    assert apocrypha.do("scene end -- Yes.") == "Scene ends: Do they cross? — Yes."
    assert apocrypha.state["scene"] is None


def test_a_new_scene_says_what_the_last_left_unanswered(aprpg):
    assert "unanswered: Who?" in aprpg.do("scene start -- Who?", "scene start -- Why?")


@pytest.mark.parametrize(("scenes", "hinted"), [(2, True), (3, False), (7, False), (8, True)])
def test_a_session_outside_three_to_seven_scenes_gets_a_hint(apocrypha, scenes, hinted):
    last = apocrypha.do(*["scene start -- Next?"] * scenes)
    assert ("usually has 3-7" in last) == (scenes > 7)
    assert ("usually has 3-7" in apocrypha.do("session end")) == hinted


def test_an_act_lasts_across_sessions_until_its_retrospective(aprpg):
    assert "No act is open" in aprpg.refused("act end -- Done.")
    aprpg.do("act start -- Who sent us?", "session end", "session start")
    assert aprpg.state["act"] == "Who sent us?"
    assert "still open" in aprpg.refused("act start -- Why?")
    assert "Act 2 begins" in aprpg.do("act end -- The Office did.", "act start -- Why?")


def test_a_new_session_keeps_the_table_and_starts_its_own_log(apocrypha):
    apocrypha.do("fear 7", "clock add Tide 4", "roll Mira dice 9 2", "session end")
    before = apocrypha.state
    apocrypha.do("session start")
    apocrypha.reopen()
    assert apocrypha.state == {**before, "session": 2, "session_ended": False}
    assert [entry.line for entry in apocrypha.bus.journal.entries] == ["Session 2 begins"]


def test_an_earlier_sessions_roll_is_not_taken_for_this_ones(aprpg):
    aprpg.do("roll Dell sharp dice 1 1")
    number = aprpg.table.last_roll.entry
    aprpg.do("session start", *["note -- Later"] * (number - 2), "harm Dell 1")
    assert aprpg.table.open_since == number
    assert "No roll is open" in aprpg.refused("luck Dell roll")
    aprpg.do("luck Dell wound")
    assert (aprpg.pc("Dell")["harm"], aprpg.pc("Dell")["xp"]) == (0, 1)


def test_the_table_can_edit_the_recap(aprpg):
    aprpg.do("session start", "recap -- We lost the boat.")
    assert (aprpg.table.story.recap, aprpg.table.story.recap_of) == ("We lost the boat.", 1)
