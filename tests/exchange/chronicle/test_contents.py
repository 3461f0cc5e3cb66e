"""What a chronicle tells."""

import pytest

from apocrypha_tui.wiring import GAMES
from tests.exchange.chronicle.pages import chronicle_of
from tests.exchange.files import import_into, saved
from tests.support import Game


def page_of(game, session=None):
    return chronicle_of(game.library, game.folder, session)


@pytest.mark.parametrize("system", GAMES)
def test_a_demo_has_every_part_and_needs_no_other_file(library, system):
    folder = library.install_example(system)
    page = chronicle_of(library, folder)
    assert all(f"Session {number}" in page["story"] for number in (1, 2, 3))
    assert all(who.name in page["party"] for who in folder.journal().table.characters)
    assert "Threads" in page["cards"] and "How the dice fell" in page["highlights"]
    assert any(link.startswith("#card-") for link in page.values("href"))
    assert {*page.values("href")} <= {f"#{name}" for name in page.values("id")}
    assert not any(each in page.source for each in ("<script", "<link", " src=", "url(", "@import"))


def test_the_story_is_as_it_was_corrected(apocrypha):
    apocrypha.do("note -- A wrong word.", "note -- A slip.", "retract 4", "session start")
    apocrypha.do("reword 1.3 -- The right word.", "note -- Undone.", "undo")
    story = page_of(apocrypha)["story"]
    assert "The right word." in story
    assert not any(words in story for words in ("wrong", "slip", "Undone"))


def test_the_tables_own_telling_replaces_the_apps(apocrypha):
    apocrypha.do("note -- Plain.", "session start", "recap -- We were magnificent.")
    story = page_of(apocrypha)["story"]
    assert ("We were magnificent." in story, "Plain." in story) == (True, False)


def test_an_imported_premise_and_history_come_first(apocrypha):
    premise = saved(apocrypha, "adventure.md", "# Salt\n## Premise\nA ledger is stolen.")
    import_into(apocrypha, [premise, saved(apocrypha, "history.md", "## Session 1\nThey fled.")])
    story = page_of(apocrypha)["story"]
    assert story.index("A ledger is stolen.") < story.index("They fled.")
    assert "They fled." not in page_of(apocrypha, 1)["story"]


def test_a_sheet_gives_each_track_once(aprpg):
    aprpg.do("harm Dell 2", 'pc edit Dell notes "**Tall**."', "ally add Biscuit role dog")
    party = page_of(aprpg)["party"]
    assert "Harm2 of 7 taken" in party and "/5" not in party
    assert party.count("Tall.") == 1 and "Biscuit · dog" in party


def test_one_session_has_its_log_and_the_sheets_as_it_left_them(apocrypha):
    apocrypha.do("hope Mira 4", "session start", "hope Mira 5", "note -- Later.")
    apocrypha.do('card add Ilka person known "Mends nets."', "card reveal Ilka")
    page = page_of(apocrypha, 1)
    assert "4 of 6" in page["party"] and "→4" in page["story"]
    assert "Later." not in page.source and "Ilka" not in page.source


def test_cards_are_by_kind_and_a_thread_says_that_it_is_settled(apocrypha):
    apocrypha.do('card add Debt thread known "Ten crowns."', 'card add Ilka person known "Nets."')
    apocrypha.do("card reveal Debt", "card reveal Ilka", "card close Debt -- Paid.")
    cards = page_of(apocrypha)["cards"]
    assert cards.split() == [
        "What",
        "we",
        "knowPeopleIlkaNets.",
        "ThreadsDebtsettledTen",
        "crowns.",
    ]


def test_highlights_are_striking_rolls_as_they_ended_and_turns_of_the_story(apocrypha):
    apocrypha.do("card add Ilka", "card reveal Ilka", "hope Mira 3")
    apocrypha.do("roll Mira Smuggler vs 12 dice 3 8 -- Over the wall", "reroll hope 8")
    for faces, stakes in (("2 1", "Low"), ("6 5", "Middling"), ("12 11", "High")):
        apocrypha.do(f"roll Ode Bell vs 12 dice {faces} -- {stakes}")
    told = page_of(apocrypha)["highlights"]
    assert "Over the wall8 8 +2 = 18 against 12" in told
    assert "Low2 1 +2 = 5 against 12The lowest" in told
    assert "High12 11 +2 = 25 against 12The highest" in told
    assert "Mira Voss and Brother Ode joined the party." in told
    assert "Mira Voss 1 roll" in told and "Brother Ode 3 rolls" in told
    assert "Middling" not in told and "Ilka" not in told


def test_a_total_that_is_not_the_sum_of_the_dice_is_not_given_as_one(aprpg):
    aprpg.do(*["roll Kit sharp dice 4 4"] * 3, "roll Dell sharp dice 1 2", "luck Dell roll")
    assert "1 2 → 12" in page_of(aprpg)["highlights"]


def test_a_campaign_in_which_nothing_has_happened_has_a_chronicle(library):
    assert "Nothing of note" in chronicle_of(library, library.create("Empty"))["story"]


def test_another_game_needs_no_code_for_it(library):
    with Game(library, "lanterns", "Dusk", ["pc add Wick nerve 3", "roll Wick nerve"]) as game:
        page = page_of(game)
    assert "Wick" in page["party"] and "Wick 1 roll" in page["highlights"]
