import pytest

from tests.games.play import GHOUL


def names(game):
    return [foe["name"] for foe in game.state["foes"]]


@pytest.mark.parametrize(("verb", "status"), [("bench", "benched"), ("die", "dead")])
def test_someone_out_of_play_cannot_act_until_brought_back(aprpg, verb, status):
    aprpg.do(f"pc {verb} Dell")
    assert f"Dell is {status}" in aprpg.refused("roll Dell sharp")
    assert "Dell rolls" in aprpg.do("pc return Dell", "roll Dell sharp")


def test_rest_and_montage_pass_over_the_benched(apocrypha):
    apocrypha.do("stress Ode Bell light", "hope Ode 4", "pc bench Ode")
    before = apocrypha.pc("Brother")
    apocrypha.do("rest", "montage")
    assert apocrypha.pc("Brother") == before


def test_renaming_and_removing_leave_the_log_as_it_was(aprpg):
    line = aprpg.do("harm Dell 1")
    aprpg.do('pc edit Dell name Adele notes "Tall."', "pc remove Adele")
    aprpg.reopen()
    assert aprpg.bus.journal.entries[2].line == line
    assert [who["name"] for who in aprpg.state["characters"]] == ["Kit"]


def test_a_group_gets_numbered_labels(aprpg):
    aprpg.do(f"{GHOUL} count 2", GHOUL, 'foe copy "Ghoul 1"')
    assert names(aprpg) == ["Ghoul 1", "Ghoul 2", "Ghoul 3", "Ghoul 4"]


@pytest.mark.parametrize("leaves", ["foe remove {}", "foe edit {} name Bob", "foe defeat {} fled"])
@pytest.mark.parametrize(
    ("count", "last", "newcomer"), [(1, "Ghoul", "Ghoul 2"), (3, '"Ghoul 3"', "Ghoul 4")]
)
def test_a_newcomer_never_takes_anothers_label(aprpg, leaves, count, last, newcomer):
    aprpg.do(f"{GHOUL} count {count}", leaves.format(last), "session start")
    aprpg.reopen()
    aprpg.do(GHOUL)
    assert names(aprpg)[-1] == newcomer


def test_an_adversary_that_withdraws_returns_with_its_own_label_and_wounds(aprpg):
    aprpg.do(GHOUL, "foe harm Ghoul 2", "foe withdraw Ghoul", GHOUL, "foe enter Ghoul")
    foes = [(foe["name"], foe["harm"], foe["status"]) for foe in aprpg.state["foes"]]
    assert foes == [("Ghoul", 2, "in_play"), ("Ghoul 2", 0, "in_play")]


def test_one_that_fled_can_come_back_but_a_beaten_one_must_heal_first(aprpg):
    aprpg.do(GHOUL, "foe defeat Ghoul fled", "foe enter Ghoul", "foe harm Ghoul 3")
    assert "foe heal" in aprpg.refused("foe enter Ghoul")


def test_a_copy_in_play_is_independent_of_its_bestiary_entry(aprpg):
    aprpg.do("foe add Wumpus takes 3 deals 2", "foe harm Wumpus 1", "bestiary save Wumpus")
    aprpg.do("foe edit Wumpus takes 9", "foe summon Wumpus")
    assert "replace" in aprpg.refused('bestiary save "Wumpus 2"')
    aprpg.do("bestiary remove Wumpus")
    assert [(foe["harm"], foe["takes"]) for foe in aprpg.state["foes"]] == [(1, 9), (0, 3)]
    assert "No bestiary entry" in aprpg.refused("foe summon Wumpus")
