"""The welcome screen and the campaigns menu."""

import pytest

from tests.frontends.tui.pilot import Screen, resumed, table_with


def names(library):
    return [folder.name for folder in library.everything()]


def test_the_first_run_offers_a_new_campaign_of_either_game(library):
    with Screen(resumed(library)) as gm:
        gm.press("nNight<enter><right><enter>")
        assert gm.state["system"] == "aprpg"
        assert "Make your first character" in gm.screen
        assert "A new character" in gm.press("<enter>").screen


@pytest.mark.parametrize(("key", "system"), [("d", "apocrypha"), ("a", "aprpg")])
def test_a_demo_is_a_throwaway_fight(library, key, system):
    with Screen(resumed(library)) as gm:
        gm.press(key + "r")
        assert gm.state["system"] == system
        assert gm.controller.table.last_roll.target
        copy = gm.controller.campaign.folder.path
    assert not copy.exists()
    assert names(library) == []


def test_a_restart_sets_the_next_roll_up_as_it_was(library, gm):
    gm.press("2j<right>r")
    gm.call(gm.app.launcher.close)
    with Screen(resumed(library)) as again:
        assert "Brother Ode · Survived the Flood +1 · ◂ Hard 17 ▸" in again.screen
        assert again.press("u").state["last_roll"] is None


def test_switching_frees_the_campaign_that_was_open(library, gm):
    library.create("Another", "aprpg")
    assert gm.press("m1").state["system"] == "aprpg"
    assert gm.press("m2").state["system"] == "apocrypha"


def test_a_campaign_that_will_not_open_leaves_the_table_as_it_is(library, gm):
    library.create("Another").session_path(1).write_text("[broken\n")
    assert "session-001.toml" in gm.press("m1").said
    assert gm.press("r").state["last_roll"]


def test_rename_and_delete(library, gm):
    assert gm.press("mr1 Road<enter>").lines[0].startswith(" Salt Road")
    assert names(library) == ["Salt Road"]
    assert "Welcome" in gm.press("mX1y").screen
    assert names(library) == []
    assert (library.data_dir / "trash" / "salt" / "session-001.toml").exists()


def test_a_campaign_that_is_held_offers_to_be_taken_over(library):
    holder = table_with(library, "apocrypha")
    with Screen(resumed(library)) as gm:
        assert "Take the table over" in gm.screen
    holder.close()


def test_a_broken_save_is_explained_on_the_welcome_screen(library):
    library.create("Salt").session_path(1).write_text("[broken\n")
    with Screen(resumed(library), (120, 40)) as gm:
        assert "line 1" in " ".join(gm.screen.split())
        assert "Start a new campaign" in gm.screen
