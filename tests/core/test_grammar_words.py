"""A command's own word is never short for a name. With quotes, it means whoever has it."""

import pytest

from apocrypha_tui.core.grammar.words import quote, split_line
from apocrypha_tui.core.refusal import Refusal

SKILLS = "strong 2 swift 1 smooth -2 sharp 0 strange -1 trait A trait B flaw C"


def harm(game):
    return [who["harm"] for who in game.state["characters"]]


@pytest.mark.parametrize("name", ["Allan", "All", "Old Allan", "All Hallows", "Everyone"])
def test_all_is_everyone_whatever_they_are_called(aprpg, name):
    aprpg.do(f'pc add "{name}" {SKILLS}', "harm all 1", "harm everyone 1")
    assert harm(aprpg) == [2, 2, 2]
    aprpg.do(f"heal {quote(name)} 1")
    assert harm(aprpg) == [2, 2, 1]


@pytest.mark.parametrize("typed", ['"all"', "alla", "All Hallows"])
def test_quotes_or_more_of_the_name_mean_the_person(aprpg, typed):
    name = "All Hallows" if " " in typed else "Allan"
    aprpg.do(f'pc add "{name}" {SKILLS}', f"harm {typed} 1")
    assert harm(aprpg) == [0, 0, 1]


def test_rest_all_is_for_the_party_even_beside_an_allan(apocrypha):
    assert apocrypha.do("pc rename Ode Allan", "rest all").startswith("Rest for the party")


@pytest.mark.parametrize("line", ["pc bench all", "foe remove all", "clock remove ALL"])
def test_all_is_not_short_for_a_name_where_only_one_is_taken(aprpg, line):
    aprpg.do("pc rename Kit Allan", "foe add Alligator takes 1 deals 1", "clock add Alliance 4")
    assert "type more of the name" in aprpg.refused(line)


def test_for_gives_a_reason_even_beside_a_forger(apocrypha):
    apocrypha.do("keyword edit Mira Smuggler name Forger")
    roll = apocrypha.campaign.send('roll Mira for "a rope" +1').roll
    assert (roll.using, roll.reason) == ("", "a rope")


def test_tokenless_is_the_option_even_beside_a_keyword_that_begins_so(apocrypha):
    apocrypha.do('keyword edit Mira Smuggler name "Tokenless Fare"')
    roll = apocrypha.campaign.send("roll Mira tokenless").roll
    assert (roll.using, roll.marks) == ("", ("tokenless",))


LINES = {
    "apocrypha": [
        *("call all vs 12 -- Run", "call Mira vs hard -- Run", "call off", "rest all"),
        *("roll Mira tokenless dice 3 4", "roll Mira vs 12", "reroll dice 3 4"),
    ],
    "aprpg": [
        *("harm all 1", "heal all 1", "stress everyone 1", "call all with swift harm 2 -- Run"),
        *("call with swift -- Run", "call Dell harm 2 -- Run", "overrule failure -- No"),
        *("harm Dell all 1", "combat start all", "call Dell all -- Run"),
    ],
}


@pytest.mark.parametrize("system", LINES)
def test_a_line_reads_the_same_beside_a_name_that_begins_with_any_of_its_words(request, system):
    game = request.getfixturevalue(system)
    other = game.table.characters[1].name

    def read(line):
        try:
            return game.bus.read(split_line(line))
        except Refusal:
            return "refused"

    for line in LINES[system]:
        before = read(line)
        words = {word for word in line.split(" -- ")[0].split()[1:] if word.islower()}
        for word in words - {"swift", "hard"}:
            game.do(f'pc rename "{other}" {word.title()}an')
            assert read(line) == before, (line, word)
            game.do("undo")
