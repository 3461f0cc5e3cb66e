"""A campaign's copy of its game is edited in play. The log has it, and the past stays as it was."""

import pytest

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.menus.reference import reference_pages
from apocrypha_tui.features.table.rules.house_rules import ReloadRules
from tests.exchange.chronicle.pages import chronicle_of
from tests.frontends.tui.pilot import Screen, launcher_on
from tests.games.from_file.files import KIT, NIGHT_SHIFT, game_file, passing
from tests.support import cli

POOL = game_file(f'pool = "d10"\nscore = "highest"\n{passing(8)}')


@pytest.fixture
def game(start):
    return start(NIGHT_SHIFT, KIT, "roll Kit charm dice 1 2 -- The lift stops.")


def test_another_way_of_rolling_takes_effect_is_logged_and_can_be_undone(game):
    game.house_rules(POOL)
    assert game.bus.journal.entries[-1].is_a(ReloadRules)
    assert (game.bus.game.title, game.state["system"]) == ("Trial", "trial")
    assert game.do("roll Kit nerve dice 9 3") == "Kit rolls Nerve: highest of [9], 3 = 9 PASS"
    game.do("undo", "undo")
    assert game.bus.game.title == "Night Shift"
    assert "FULL HIT" in game.do("roll Kit nerve dice 6 3")


def test_a_stat_a_track_or_a_field_that_is_taken_out_keeps_its_values_unseen(start):
    whole = NIGHT_SHIFT + "[fields.look]\n"
    game = start(whole, "pc add Kit charm 2 wits 1", "correct Kit xp 3", "pc set Kit look Tall")
    sheet = game.pc("Kit")
    game.house_rules(POOL)
    assert game.pc("Kit")["stats"] == {"nerve": 0, "wits": 1}
    assert game.pc("Kit")["tracks"] == [] and "fields" not in game.pc("Kit")
    assert "charm" in game.refused("roll Kit charm")
    game.do("correct Kit wits 2", "correct Kit wits 1")
    game.house_rules(whole)
    assert game.pc("Kit") == sheet


def test_a_stat_that_is_added_starts_as_near_to_0_as_it_can(game):
    game.house_rules(POOL.replace('"Wits"]', '"Wits", "Grit"]\nmin = 1'))
    assert game.pc("Kit")["stats"]["grit"] == 1


def test_a_roll_whose_outcome_and_stat_have_gone_still_shows_everywhere(game, library):
    game.house_rules(POOL)
    game.reopen()
    shown = GmController(game.plugin, game.campaign).view().last_roll
    assert (shown.outcome.label, shown.using, shown.arithmetic) == (
        "MISS",
        "Charm",
        "score of 1, 2 = 3",
    )
    assert "miss ×1" in chronicle_of(library, game.folder).path.read_text("utf-8").lower()
    game.campaign.close()
    for command in ("log", "recap", "show", "brief", "check"):
        done = cli(library, command, "Salt")
        assert (done.returncode, done.stderr) == (0, ""), command
    launcher = launcher_on(library)
    launcher.open(game.folder)
    with Screen(launcher, (120, 40)) as gm:
        gm.press("T").wait_for("Miss")
        gm.press("<escape>/lift").wait_for("Stakes")
        assert "1 + 2 +0" in gm.screen and "MISS" in gm.screen


def test_an_earlier_roll_is_amended_and_corrected_by_the_rules_of_its_time(game):
    game.house_rules(NIGHT_SHIFT.replace("min = 7", "min = 9"))
    assert "1 + 2 +4 = 7 MIXED HIT" in game.do("adjust Kit +4")
    game.do("undo", "replace 2 with roll Kit nerve dice 3 2")
    assert game.state["last_roll"]["outcome"] == "mixed"


def test_a_file_with_a_fault_or_with_nothing_in_it_leaves_the_rules_in_force(game):
    for text in (NIGHT_SHIFT.replace('"2d6"', '"2d"'), ""):
        game.campaign.notices.clear()
        game.house_rules(text)
        assert "The rules in force stay as they were" in game.campaign.notices[0]
        assert "FULL HIT" in game.do("roll Kit nerve dice 6 6")


def test_the_keys_and_the_help_follow_the_file(game, library):
    game.campaign.close()
    launcher = launcher_on(library)
    launcher.open(game.folder)
    with Screen(launcher) as gm:
        assert '"v" does nothing here' in gm.press("v").said
        assert "Nothing matches" in gm.press("?difficulty").screen
        harder = NIGHT_SHIFT.replace('"2d6"', '"2d6"\ndifficulty = 1')
        (game.folder.path / "house-rules.toml").write_text(harder, encoding="utf-8")
        gm.press("<escape><escape>").do("note -- Later.")
        assert "1 + 1 +0 vs 4 = -2" in gm.press("v4<enter>d1 1<enter>").last


def test_the_reference_is_made_from_the_file_and_names_no_hidden_track(start):
    text = NIGHT_SHIFT.replace("{ xp = 1 }", "{ xp = 1, doom = 1 }").replace(
        "[stats]", 'about = "After hours."\n[stats]'
    )
    more = """[tracks.doom]
for = "gm"
hidden = true
[tracks.luck]
[[reference]]
title = "Our building"
text = "It has *no* thirteenth floor."
"""
    game = start(text + more, KIT, "track hide luck")
    pages = dict(reference_pages(game.plugin, game.bus.rules, game.table))
    assert [*pages][:3] == ["Night Shift", "Our building", "Rolls"]
    assert "Roll 2d6 and add the stat." in pages["Rolls"]
    assert "- **Miss**: anything else. (+1 Xp)" in pages["Rolls"]
    assert "| +2 | 42% | 42% | 17% |" in pages["Rolls"]
    assert "levels up at 5 Xp" in pages["Level-ups"]
    assert "Doom" not in repr(pages) and "Luck" not in repr(pages)
