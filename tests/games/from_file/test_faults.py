"""What is refused in a game's file, what is warned of, and the examples of its commands."""

import pytest

from tests.games.from_file.files import KIT, NIGHT_SHIFT, THREE, checked, game_file, passing

TWO_DICE = f'dice = "2d6"\n{THREE}'
COUNT = f'pool = "d6"\nscore = "count"\n{passing(1)}\n'


def with_outcomes(*outcomes, roll='dice = "2d6"', stats=""):
    listed = ",\n".join(f"{{ {each} }}" for each in outcomes)
    return game_file(f"{roll}\noutcomes = [\n{listed}]", stats=stats)


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        (game_file(f'dice = "2x6"\n{THREE}'), "roll.dice", "dice that are added up"),
        (game_file(f'dice = "999999d6"\n{THREE}'), "roll.dice", "from 1 to 30 dice"),
        (game_file(f'dice = "20d6+11d4"\n{THREE}'), "roll.dice", "from 1 to 30 dice"),
        (game_file(f'dice = "d1000"\n{THREE}'), "roll.dice", "from 2 to 100 sides"),
        (game_file(f'dice = "30d100"\n{THREE}'), "roll.dice", "at most 200 sides"),
        (game_file(f'dice = "d6-d6"\n{THREE}'), "roll.dice", "not taken away"),
        (game_file(THREE), "roll", "give either dice"),
        (game_file(f'pool = "d6"\n{TWO_DICE}'), "roll", "give either dice"),
        (game_file(f'pool = "3d6"\nscore = "highest"\n{THREE}'), "roll.pool", "one die"),
        (game_file(f'pool = "d6"\n{THREE}'), "roll", "a pool needs score"),
        (game_file(COUNT), "roll", "either at_least, or against"),
        (game_file(COUNT + "at_least = 7"), "roll.at_least", "a d6 shows from 1 to 6"),
        (game_file(COUNT + "at_least = 5\nsize = 2"), "roll", "size goes only with against"),
        (game_file(COUNT + 'against = "over"\nsize = 31'), "roll.size", "30"),
        (game_file(COUNT + "at_least = 5\ndifficulty = 0"), "roll", "difficulty goes only with"),
        (with_outcomes('id = "hit", min = 7'), "roll.outcomes", "the last outcome is for any"),
        (with_outcomes('id = "a", min = 7', 'id = "A"'), "roll.outcomes", "two outcomes"),
        (with_outcomes('id = "a", add = { xp = 1 }'), "roll.outcomes.0.add.xp", "Add [tracks.xp]"),
        (
            with_outcomes('id = "a", matches = 2', 'id = "b"', roll='dice = "2d100"'),
            "roll",
            "60 sides",
        ),
        (game_file(TWO_DICE, stats="starting = [1]"), "stats", "one value for each stat"),
        (game_file(TWO_DICE, stats="starting = [1, 5]\nmax = 3"), "stats", "5, which is above max"),
        (game_file(TWO_DICE, stats='about = { wit = "x" }'), "stats.about.wit", 'mean "Wits"?'),
        (game_file(TWO_DICE).replace("Wits", "NERVE"), "stats.names", "two stats"),
        (game_file(TWO_DICE, '[fields.a]\nkind = "one_of"'), "fields.a", "needs options"),
        (game_file(TWO_DICE, '[fields.a]\noptions = ["x"]'), "fields.a", "options go only with"),
        (game_file(TWO_DICE, '[fields.a]\nkind = "dice"\nstart = "big"'), "fields.a.start", "big"),
        (
            game_file(TWO_DICE, '[fields.a]\nkind = "flag"\nstart = "x"'),
            "fields.a.start",
            "true or",
        ),
        (NIGHT_SHIFT.replace("xp = 5", "xp = 6"), "advance.at.xp", "Xp stops at 5"),
        (NIGHT_SHIFT.replace("max = 5", 'for = "party"'), "advance.at.xp", "each character needs"),
        (NIGHT_SHIFT + "[playbooks.a]\nstats = { grit = 1 }", "playbooks.a.stats.grit", "no stat"),
        (NIGHT_SHIFT + "[playbooks.a]\nstats = { wits = 9 }", "playbooks.a.stats.wits", "-1 to 3"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_a_fault_has_its_place_and_its_cause(text, place, cause):
    (fault,) = checked(text).faults
    assert ".".join(map(str, fault.place)) == place
    assert cause in fault.cause


HIGHEST = 'pool = "d6"\nscore = "highest"'


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (
            with_outcomes('id = "a", min = 7', 'id = "b", min = 10', 'id = "c"'),
            "B can never come up: A comes before it",
        ),
        (with_outcomes('id = "a"', 'id = "b"'), "B can never come up"),
        (with_outcomes('id = "a", min = 7', 'id = "b"', roll=HIGHEST), "the best score is 6"),
        (with_outcomes('id = "a", min = 1', 'id = "b"', roll=HIGHEST), "B can never come up"),
        (
            with_outcomes(
                'id = "a", min = 6', 'id = "b", min = 6, matches = 2', 'id = "c"', roll=HIGHEST
            ),
            "B can",
        ),
        (with_outcomes('id = "a", matches = 3', 'id = "b"'), "it needs 3 dice to match"),
        (with_outcomes('id = "a", min = 20', 'id = "b"', stats="max = 3"), "it needs 20"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_an_outcome_that_can_never_come_up_is_warned_of(text, warning):
    found = checked(text)
    assert found.faults == []
    assert [warning in each.cause for each in found.warnings] == [True]


@pytest.mark.parametrize(
    "text",
    [
        NIGHT_SHIFT,
        with_outcomes(
            'id = "a", min = 6, matches = 2', 'id = "b", min = 6', 'id = "c"', roll=HIGHEST
        ),
        with_outcomes(
            'id = "a", min = 3', 'id = "b"', roll='pool = "d6"\nscore = "count"\nagainst = "over"'
        ),
        with_outcomes(
            'id = "a", min = 0', 'id = "b"', roll='dice = "d%"\nunder = true', stats="min = 5"
        ),
        with_outcomes(
            'id = "a", min = -1', 'id = "b"', roll='dice = "4dF"\ndifficulty = 0', stats="min = 9"
        ),
    ],
    ids=["the example", "a critical", "more dice", "under", "another difficulty"],
)
def test_one_that_can_is_not(text):
    found = checked(text)
    assert found.faults + found.warnings == []


def test_dice_that_a_move_never_rolls_are_warned_of():
    (warning,) = checked(NIGHT_SHIFT + '[moves.a]\nroll = { dice = "2d8" }').warnings
    assert (warning.place, "is not rolled" in warning.cause) == (("moves", "a", "roll"), True)


def test_the_example_of_each_command_that_the_file_shapes_works(start):
    fields = (
        '[fields.gear]\nkind = "any_of"\noptions = ["Mop"]\n[fields.tactic]\nfor = "adversaries"'
    )
    game = start(NIGHT_SHIFT + fields, KIT, "foe add Rat")
    books = *game.bus.game.own_books(), game.bus.game.advancement.rulebook()
    rules = [rule for book in books if book.topic != "Moves" for rule in book.rules.values()]
    assert len(rules) == 11
    for rule in rules:
        game.do(*rule.example.format(pc="Kit", foe="Rat").splitlines())
        assert game.bus.journal.entries[-1].kind == rule.kind
