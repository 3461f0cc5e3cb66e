import pytest

LINES = [
    "foe add Rat takes 3 deals 1 takes {}",
    'foe add Rat notes "3" takes 2 deals 1 notes "{}"',
    "foe edit Wolf deals 3 deals {}",
    "correct Dell harm 3 harm {}",
    "correct Dell sharp 3 sharp {}",
    "roll Dell sharp dice 3 3 dice 3 {}",
    "attack Dell sharp at Wolf harm 3 harm {}",
]


@pytest.mark.parametrize("line", LINES)
def test_a_repeated_clause_is_refused_unless_nothing_would_be_lost(aprpg, line):
    aprpg.do("foe add Wolf takes 9 deals 1")
    assert "given twice" in aprpg.refused(line.format(2))
    assert aprpg.do(line.format(3))
