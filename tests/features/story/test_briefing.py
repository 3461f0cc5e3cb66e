"""The GM's briefing, and prep that does not count as play."""

import shutil

import pytest

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.features.history.views.totals import course
from apocrypha_tui.features.story.rules.prep import day_played
from tests.features.tables import PARTIES
from tests.frontends.tui.pilot import Screen, table_with
from tests.support import SYSTEMS, cli

PREP = [
    "card add Raid scene -- Question: Who rang?",
    "card add Wick person",
    "card pin Wick",
    "clock add Doom 4 hidden",
    "secret -- Remember the dog.",
    "pc secret Mira -- Heir.",
    "name",
]


def an_evening(game):
    game.do("scene start -- Who cut the rope?")
    for _ in range(4):
        game.roll("Mira")
    game.do("card add Debt thread -- Three silver, by the new moon.", "card reveal Debt")
    game.do("card add Plot thread", "card add Paid thread", "card close Paid")
    game.do('card add Rope clue known "Cut, not frayed."', "card add Spades clue")
    game.do("card reveal Spades", "clock add Tide 6 hidden", "clock tick Tide 2")
    game.do("scene end -- Nobody knows.")


def test_it_has_everything_for_the_next_session_and_nothing_that_is_done(any_game):
    an_evening(any_game)
    any_game.do("session end", *PREP)
    assert any_game.sections == {
        "Your latest secret notes": {"Remember the dog.": ""},
        "Open threads": {"Debt": "Three silver, by the new moon.", "Plot": "secret"},
        "Clues not yet found": {"Rope": "Cut, not frayed."},
        "Hidden clocks": {"Tide": "2/6", "Doom": "0/4"},
        "Planned scenes": {"Raid": "Who rang?"},
        "Your notes on the characters": {"Mira": "Heir."},
        "Short of the spotlight": {"Ode": "0 of 4 rolls since session 1 began"},
    }
    before = any_game.brief
    assert "Last time, in session 1:" in before and "The answer: Nobody knows." in before
    any_game.do("session start")
    assert any_game.brief == before


def test_it_tells_of_a_session_that_nobody_ended_a_week_ago(game):
    game.do("session start")
    an_evening(game)
    game.a_week_later()
    game.do(*PREP)
    assert "Last time, in session 2:" in game.brief


def test_it_has_deep_stress_and_conditions_with_the_oldest_first(either_game):
    if either_game.folder.system == "apocrypha":
        either_game.do("stress Mira Keeper light free", "stress Ode Debtor deep free -- The flood.")
        wanted = {"Ode": "deep stress on Debtor (The flood.)"}
    else:
        either_game.do(
            "condition Ode Limp physical", "session start", "condition Mira Cut physical"
        )
        wanted = {"Ode": "Limp (severity 1, ", "Mira": "Cut (severity 1, "}
    troubles = either_game.sections["What troubles the characters"]
    assert [*troubles] == [*wanted]
    assert all(troubles[who].startswith(words) for who, words in wanted.items())


def test_with_many_threads_it_still_names_them_and_stays_short(game):
    for number in range(60):
        game.write(f"Debt {number:02}", "Words. " * 100, "thread")
    lines = game.brief.split("Open threads:\n")[1].split("\n\n")[0].split("\n")
    assert len(lines) == 11 and max(map(len, lines[:10])) < 170
    assert lines[-1].startswith("- Also Debt 10, ") and lines[-1].endswith("Debt 49 and 10 more")


def test_it_says_when_the_vault_has_gone(game, tmp_path):
    (vault := tmp_path / "vault").mkdir()
    (vault / "Debt.md").write_text("#thread", encoding="utf-8")
    game.campaign.close()
    assert cli(game.library, "notebook", "Salt", "--link", vault).returncode == 0
    assert "Open threads:\n- Debt" in cli(game.library, "brief", "Salt").stdout
    shutil.rmtree(vault)
    game.reopen()
    printed = cli(game.library, "brief", "Salt")
    assert printed.returncode == 0 and "Not all of the notebook could be read" in printed.stdout


def test_a_new_campaign_has_an_empty_briefing(library):
    library.create("Empty")
    assert "Nothing has been played or prepared yet." in cli(library, "brief", "Empty").stdout


@pytest.mark.parametrize("ended", [[], ["session end"]])
def test_prep_changes_neither_the_recap_nor_the_figures(any_game, ended):
    an_evening(any_game)
    any_game.do(*ended)
    told = any_game.recap, course(any_game.bus.journal)
    any_game.a_week_later()
    any_game.do(*PREP, *(["card reveal Wick", "clock add Dawn 6", "ally join Wick"] * len(ended)))
    assert (any_game.recap, course(any_game.bus.journal)) == told


def test_prep_does_not_put_off_the_offer_of_a_new_session(any_game):
    def controller():
        return GmController(any_game.plugin, any_game.campaign)

    an_evening(any_game)
    any_game.a_week_later()
    any_game.do(*PREP)
    assert controller().long_break
    any_game.roll("Ode")
    assert not controller().long_break


def test_a_session_begun_for_prep_is_not_over_a_week_later_and_is_dated_by_its_play(game):
    game.do("session start", *PREP)
    game.a_week_later()
    assert not GmController(game.plugin, game.campaign).long_break
    game.roll("Mira")
    assert day_played(game.bus.journal.entries) == game.now.date()


@pytest.mark.parametrize("system", SYSTEMS)
def test_it_is_offered_before_and_after_a_session_starts(library, system):
    script = [*PARTIES[system], "card add Debt thread", "session end"]
    with Screen(table_with(library, system, script)) as gm:
        assert "Debt: secret" in gm.press("<enter>b").screen
        assert "your briefing" in gm.press("<enter>y").screen and "Debt" not in gm.screen
        assert "Debt: secret" in gm.press("b").screen


def test_it_has_the_tables_agreements_in_full_however_long_ago_they_were_made(game):
    limit = "Nothing happens to children, " + "on screen or off, " * 20 + "ever."
    game.write("Session Zero", f"# Session Zero\nA slow mystery.\n\n## Limits to keep\n- {limit}")
    game.do("session start", "session start", "session start")
    wanted = ["A slow mystery.", f"Limits to keep: {limit}"]
    assert [*game.sections["The table's agreements"]] == wanted


def test_the_story_menu_keeps_the_agreements_in_a_card(library):
    with Screen(table_with(library, "apocrypha", PARTIES["apocrypha"])) as gm:
        gm.press("ogNo spiders.<ctrl+s>")
        assert "No spiders." in gm.press("og").screen
        gm.press("<pagedown><end><enter>No fire.<ctrl+s>")
        assert "No spiders." in gm.press("ob").screen and "No fire." in gm.screen


def test_it_has_a_secret_note_of_sessions_ago_unless_that_was_retracted(game):
    game.do("secret -- The ferryman sank it.", "secret -- Used up.")
    used = len(game.bus.journal.entries)
    game.do("session start", "session start", "session start", f"retract 1.{used}")
    assert [*game.sections["Your latest secret notes"]] == ["The ferryman sank it."]


def test_it_says_when_there_are_more_secret_notes_than_it_gives(game):
    game.do("secret -- The first.", "session start", "session start")
    game.do(*(f"secret -- Number {n}." for n in range(10)))
    assert "The first" not in game.brief and "Also earlier ones, which the log has" in game.brief


def test_it_has_cards_that_were_written_and_never_revealed(game):
    game.do("card add Vex person -- She opened the sluice.", "card add Wick person -- A boy.")
    game.do("card reveal Wick")
    assert game.sections["Cards not yet revealed"] == {"Vex": "She opened the sluice."}


def test_it_has_a_benched_character(any_game):
    any_game.do("pc bench Ode")
    assert any_game.sections["Where things stand"] == {"Benched": "Ode"}


def test_it_has_a_level_that_was_not_taken(either_game):
    if either_game.folder.system == "apocrypha":
        either_game.do("levelup Mira new Sailor -- The crossing.")
        assert either_game.sections["Levels not yet taken"] == {"Ode": "behind the others"}
    else:
        either_game.do("correct Ode xp 5")
        assert either_game.sections["Levels not yet taken"] == {"Ode": "a level-up is due"}


def test_it_has_the_words_of_the_last_scene_in_which_anything_was_said(game):
    game.do("scene start -- One?", "say -- Long ago.", "scene start -- Two?")
    game.roll("Ode")
    game.do("say -- Fog.")
    game.roll("Mira")
    game.do("say as Ferryman -- Two coins.", "session end", "session start", "scene start -- 3?")
    words = game.sections["The last scene's words"]
    assert [*words] == ["Narration", "Roll", "Ferryman"]
    assert (words["Narration"], words["Ferryman"]) == ("Fog.", "Two coins.")
    assert "Ode rolls" not in game.brief and "earlier ones" not in game.brief
    game.do(*(f"say -- Line {n}." for n in range(13)))
    assert "Line 0." not in game.brief and "Also earlier ones" in game.brief


def test_it_has_the_oracles_latest_answers_but_none_that_was_undone(game):
    game.do("oracle sure dice 50 -- Is anyone alive?", "oracle remote dice 60 -- Is it safe?")
    game.do("oracle -- A slip?", "undo", "name", "session end", "session start")
    answers = game.sections["The oracle's latest answers"]
    assert [*answers] == ["Is anyone alive? — Yes", "Is it safe? — No"]
    game.do(*(f"oracle -- Question {n}?" for n in range(9)))
    assert "Is anyone alive?" not in game.brief and "Also earlier ones" in game.brief
