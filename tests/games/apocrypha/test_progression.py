import pytest

SPLIT = 'split Smuggler into "Pilot +2" "Fence +1"'


def sheet(game):
    return {k["name"]: k["modifier"] for k in game.pc("Mira")["keywords"]}


def test_a_level_up_gives_three_slots_and_any_number_of_deepenings(apocrypha):
    apocrypha.do(
        f'levelup Mira new Diver new "Cook +1" {SPLIT} deepen Sister deepen Owes -- Across'
    )
    assert [*sheet(apocrypha).items()] == [
        ("Pilot", 2),
        ("Fence", 1),
        ("Sister's Keeper", 2),
        ("Owes the Tollkeeper", 2),
        ("Diver", 1),
        ("Cook", 1),
    ]
    assert apocrypha.pc("Mira")["level"] == 2


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("new A new B new C new D", "3 slots"),
        (f"new A new B new C {SPLIT}", "3 slots"),
        ('new "A +2"', "starts at +1"),
        ("new smuggler", "already a keyword"),
        ('new A split Smuggler into "P +2" "F +2"', "at most +3"),
        ('split Smuggler into "P +3" "F +0"', "+1 to +3"),
        ("deepen Owes deepen Owes", "already new, split or deepened"),
        ("new Diver deepen Diver", "already new, split or deepened"),
        (f"{SPLIT} deepen Pilot", "already new, split or deepened"),
        (f"{SPLIT} deepen Smuggler", "already new, split or deepened"),
        (f"deepen Smuggler {SPLIT}", "already new, split or deepened"),
    ],
)
def test_a_level_up_that_breaks_a_rule_is_refused_whole(apocrypha, words, cause):
    assert cause in apocrypha.refused(f"levelup Mira {words} -- Across")


def test_a_level_up_needs_its_milestone(apocrypha):
    assert "milestone" in apocrypha.refused("levelup Mira new Diver")


def test_a_keyword_deepens_to_at_most_plus_three(apocrypha):
    apocrypha.do("levelup Mira deepen Smuggler -- One")
    assert "+1 to +3" in apocrypha.refused("levelup Mira deepen Smuggler -- Two")


def test_house_rule_a_keyword_deepens_twice_in_one_level_up(apocrypha):
    apocrypha.house_rules("rulings.deepen_once = false")
    apocrypha.do("levelup Mira deepen Owes deepen Owes -- Across")
    assert sheet(apocrypha)["Owes the Tollkeeper"] == 3


@pytest.mark.parametrize(
    ("first", "deep"), [("true", [("Storm",), ()]), ("false", [(), ("Storm",)])]
)
def test_a_splits_stress_goes_to_the_first_half_or_by_house_rule_the_second(apocrypha, first, deep):
    apocrypha.house_rules(f"rulings.split_stress_to_first = {first}")
    apocrypha.do("stress Mira Smuggler deep free -- Storm", f"levelup Mira {SPLIT} -- Across")
    assert [k.deep for k in apocrypha.table.characters[0].keywords[:2]] == deep


def test_undo_of_a_level_up_restores_the_sheet_exactly(apocrypha):
    apocrypha.do(
        "stress Mira Smuggler deep free -- Storm", 'keyword edit Mira Smuggler applies "boats"'
    )
    before = apocrypha.table
    apocrypha.do(f"levelup Mira new Diver {SPLIT} deepen Owes -- Across")
    apocrypha.reopen()
    apocrypha.do("undo")
    assert apocrypha.table == before


def test_the_sheet_logs_level_milestone_gains_and_deepenings(apocrypha):
    apocrypha.do("levelup Mira new Diver deepen Smuggler -- Across")
    assert apocrypha.table.characters[0].progression[0].plain() == {
        "level": 2,
        "milestone": "Across",
        "gained": "Diver +1",
        "deepened": "Smuggler +2→+3",
    }


def test_retiring_takes_a_line_of_story_and_frees_a_place_for_a_plus_one(apocrypha):
    assert "at most 3" in apocrypha.refused("keyword add Mira Trader")
    assert "story" in apocrypha.refused("keyword retire Mira Smuggler")
    apocrypha.do("keyword retire Mira Smuggler -- She sells the boat.", "keyword add Mira Catch-22")
    assert sheet(apocrypha) == {"Sister's Keeper": 1, "Owes the Tollkeeper": 1, "Catch-22": 1}


def test_house_rule_a_free_place_waits_for_the_next_level_up(apocrypha):
    apocrypha.house_rules("rulings.fill_free_places = false")
    apocrypha.do("keyword retire Mira Smuggler -- Sold.")
    assert "next level-up" in apocrypha.refused("keyword add Mira Trader")
