import pytest


def test_a_new_character_is_level_one_with_a_plus_two_and_two_plus_ones(apocrypha):
    apocrypha.do('pc add Tam "A +1" "B (+2)" C +1')
    tam = apocrypha.pc("Tam")
    assert (tam["level"], [k["modifier"] for k in tam["keywords"]]) == (1, [1, 2, 1])
    assert [k["name"] for k in tam["keywords"]] == ["A", "B", "C"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ('"A +2" "B +2" "C +1"', "+2, +1 and +1"),
        ('"A +2" "B +1"', "+2, +1 and +1"),
        ('"A +2" "a +1" "C +1"', "already a keyword"),
        ('"A +2" "B" "C +1"', "needs a modifier"),
        ('level 2 "A +4"', "from +1 to +3"),
        ('level 2 "A +0"', "from +1 to +3"),
        ("level 2 " + " ".join(f'"K{n} +1"' for n in range(7)), "at most 6 keywords"),
    ],
)
def test_a_sheet_that_breaks_the_rules_is_refused_with_the_cause(apocrypha, words, cause):
    assert cause in apocrypha.refused(f"pc add Tam {words}")


def test_a_character_can_join_at_a_higher_level_with_three_keywords_a_level(apocrypha):
    apocrypha.do("pc add Tam level 6 " + " ".join(f'"K{n} +3"' for n in range(18)))
    assert len(apocrypha.pc("Tam")["keywords"]) == 18
    assert "at most 15" in apocrypha.refused("pc level Tam 5")


def test_a_keyword_keeps_its_origin_scope_and_exclusions(apocrypha):
    apocrypha.do('pc add Tam "A +2" origin "war" applies "boats" excludes "sea" "B +1" "C +1"')
    keyword = apocrypha.table.characters[-1].keywords[0]
    assert (keyword.origin, keyword.applies, keyword.excludes) == ("war", "boats", "sea")


def test_any_part_of_a_keyword_can_be_corrected_within_the_caps(apocrypha):
    apocrypha.do('keyword edit Mira Smuggler name Pilot modifier 3 light 1 deep 1 source "Storm"')
    keyword = apocrypha.table.characters[0].keywords[0]
    corrected = {"name": "Pilot", "modifier": 3, "light": 1, "deep": ["Storm"]}
    assert keyword.plain() == {**corrected, "stable_id": "Smuggler"}
    assert "at most -3" in apocrypha.refused("keyword edit Mira Pilot light 2")
    assert "+1 to +3" in apocrypha.refused("keyword edit Mira Pilot modifier 4")
