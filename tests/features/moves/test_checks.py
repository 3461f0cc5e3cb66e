"""A setting's moves, checked against its game."""

import pytest

from apocrypha_tui.storage.settings.house_rules import check_house_rules


def faults(game, text):
    checked = check_house_rules(text, game.folder, game.table)
    return [(fault.line, fault.cause) for fault in checked.faults]


def test_every_fault_of_a_move_is_given_with_its_line_and_only_a_near_spelling(aprpg):
    found = faults(
        aprpg,
        """[tracks.oxygen]
        [moves.patch]
        stat = ["Sharpe", "Wisdom", "swift"]
        pay = { gold = 1 }
        on.full_sucess = { text = "It holds." }
        on.hit = { text = "It holds." }
        on.failure.choose = [{ text = "It leaks.", add = { oxygn = -1 } }]
        [playbooks.pilot]
        moves = ["pach"]""",
    )
    assert sorted(line for line, _ in found) == [3, 3, 4, 5, 6, 7, 9]
    causes = " ".join(cause for _, cause in found)
    for near in ("Sharp", "full_success", "oxygen", "patch"):
        assert f'Did you mean "{near}"?' in causes
    assert causes.count("Did you mean") == 4


@pytest.mark.parametrize("key", ["pay", "add", "on.failure_fear.add"])
def test_apocryphas_stress_is_refused_with_its_reason(apocrypha, key):
    ((line, cause),) = faults(apocrypha, f"[moves.push]\n{key} = {{ stress = 1 }}")
    assert line == 2 and "stress is on keywords" in cause


def test_a_stat_needs_a_roll(aprpg):
    ((_, cause),) = faults(aprpg, '[moves.push]\nstat = "Sharp"')
    assert "not rolled" in cause


def test_a_move_may_name_any_keyword_and_a_track_that_was_added_in_play(apocrypha):
    text = '[moves.dive]\nstat = "Pearl Diver"\non.success_hope.add = { pearls = 1, hope = 1 }'
    assert len(faults(apocrypha, text)) == 1
    apocrypha.do("track add Pearls for Mira")
    assert faults(apocrypha, text) == []


def test_a_move_may_name_a_skill_that_the_same_file_renames(aprpg):
    aprpg.house_rules(
        '[skills.sharp]\nname = "Tech"\n[moves.hack]\nstat = "tech"\non.failure.text = "Alarms."'
    )
    assert "Hack with Tech" in aprpg.do("move Dell hack")
