"""Campaigns that are made from a game's or a setting's file."""

import shutil

import pytest

from apocrypha_tui import create_campaign
from apocrypha_tui.application.launcher import Launcher
from apocrypha_tui.application.menus.campaigns import campaign_choices
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.storage.checking.check import examine, rescue
from apocrypha_tui.storage.settings.house_rules import FILE, read_house_rules, write_starting_file
from apocrypha_tui.ui.fields import Answers
from apocrypha_tui.wiring import GAMES
from tests.content.test_manual import blocks
from tests.storage.settings.samples import ANN, CARRIED, NIGHT_SHIFT, STARSHIP, saved
from tests.support import APRPG_PARTY, Game

FILES = pytest.mark.parametrize("text", [STARSHIP, NIGHT_SHIFT], ids=["setting", "game"])


def started(library, text, *script):
    return Game(library, saved(library, "night-shift.toml", text), "Ours", script)


def install(library, name, text):
    return library.shelf.add(saved(library, f"{name}.toml", text))


@FILES
def test_the_files_rules_are_in_force_from_the_opening_table(library, text):
    with started(library, text) as game:
        assert game.bus.journal.entries == [] and len(game.state["groups"]) == 1
        assert "Nothing to undo" in game.refused("undo")
        assert (game.folder.path / FILE).read_text("utf-8") == text
        assert not examine(game.folder, GAMES).faults


def test_a_setting_plays_its_game_with_its_own_numbers(library):
    with started(library, 'extends = "apocrypha"\nfear.start = 4') as game:
        assert (game.state["system"], game.state["fear"]) == ("apocrypha", 4)
        assert library.find("Ours").plays == "Night Shift"


def test_the_python_api_starts_from_a_file(library):
    path = saved(library, "night-shift.toml", NIGHT_SHIFT)
    with create_campaign("Ours", path, data_dir=library.data_dir) as campaign:
        campaign.send(ANN)
        assert campaign.state["system"] == "night-shift"
        assert campaign.state["characters"][0]["stats"] == {"nerve": 2, "wits": 1, "charm": 0}


def test_a_settings_adversaries_and_cards_are_in_that_campaign_alone(library, aprpg):
    with started(library, STARSHIP + CARRIED, "foe summon Drone") as game:
        assert game.foe("Drone")["takes"] == 2
        assert "A " in game.do("draw Salvage")
        assert "Salvage" not in (game.folder.path / FILE).read_text("utf-8")
        assert "# Air is short." in (game.folder.path / FILE).read_text("utf-8")
    assert "Drone" in aprpg.refused("foe summon Drone")


def test_a_cards_name_is_never_a_path(library):
    names = ["../../up", "/tmp/abs", "a\\b", "a/b", ".hidden", "CON", "campaign.toml"]
    cards = "".join(f"[[cards]]\nname = '{name}'\ntext = 'x'\n" for name in names)
    with started(library, STARSHIP + cards) as game:
        assert sorted(card.name for card in game.campaign.notebook.cards()) == sorted(names)
        homes = {path.parent for path in library.data_dir.parent.rglob("*.md")}
        assert homes == {game.folder.path / "notebook"}


@FILES
@pytest.mark.parametrize(
    ("damage", "said"), [(None, "is missing"), ("", "is empty"), ("[tracks", "not valid TOML")]
)
def test_a_campaign_whose_copy_is_lost_plays_on_and_says_so(library, text, damage, said):
    with started(library, text) as game:
        house, path = game.table.house, game.folder.path / FILE
        path.unlink() if damage is None else path.write_text(damage)
        for again in (game.campaign.follow_files, game.reopen):
            again()
            [notice] = game.campaign.notices
            assert said in notice and "The rules in force stay" in notice
        game.do("note -- Still here.")
        assert game.table.house == house
        assert said in str(examine(game.folder, GAMES).faults[0])


@FILES
def test_a_lost_copy_is_written_again_from_the_rules_in_force(library, text):
    with started(library, text) as game:
        (game.folder.path / FILE).unlink()
        write_starting_file(game.folder)
        assert read_house_rules(game.folder) == game.table.house


def test_editing_the_copy_takes_effect_and_is_logged(library):
    with started(library, NIGHT_SHIFT, ANN) as game:
        game.house_rules(NIGHT_SHIFT.replace("min = 10", "min = 9"))
        assert game.bus.journal.entries[-1].kind == "rules_reload"
        game.do("roll Ann nerve dice 3 4")
        assert game.state["last_roll"]["outcome"] == "hit"


def test_an_edit_that_makes_an_outcome_impossible_is_warned_of(library):
    with started(library, NIGHT_SHIFT) as game:
        game.house_rules(NIGHT_SHIFT.replace("min = 7", "min = 11"))
        assert "line 15" in game.campaign.notices[-1] and "never" in game.campaign.notices[-1]


def test_a_copy_cannot_change_which_game_is_played(aprpg):
    aprpg.house_rules('extends = "apocrypha"')
    assert "this campaign plays APRPG" in aprpg.campaign.notices[0]


def test_a_campaign_of_an_installed_game_opens_on_a_computer_that_lacks_the_file(library, tmp_path):
    install(library, "night-shift", NIGHT_SHIFT)
    install(library, "icu", 'extends = "night-shift"\n[tracks.coffee]')
    with Game(library, "icu", "Ours", [ANN]) as game:
        state = game.state
    shutil.copytree(library.campaigns_dir, tmp_path / "other" / "campaigns")
    with create_campaign("Another", data_dir=tmp_path / "other"):
        game.library = CampaignLibrary(GAMES, tmp_path / "other")
    game.folder = game.library.find("Ours")
    with game:
        game.reopen()
        assert game.state == state and game.campaign.notices == []
        assert "FULL HIT" in game.do("roll Ann nerve dice 4 4")


@pytest.mark.parametrize(
    "tracks",
    [
        "[tracks.coffee] # black\nmax = 3\n[tracks.XP]\nmax = 7",
        "tracks.coffee.max = 3\ntracks.xp.max = 7",
    ],
)
def test_what_a_file_extends_is_laid_underneath_it_with_the_comments_of_both(library, tracks):
    rat = "[[adversaries]]\nname = 'Rat'\nhealth = {}\n[[cards]]\nname = 'Ward {}'\n"
    install(library, "night-shift", NIGHT_SHIFT + rat.format(1, 1))
    top = f"# Mine.\nname = 'ICU'\nextends = 'Night Shift'\n{tracks}\n[stats]\nmax = 4\n"
    with Game(library, saved(library, "icu.toml", top + rat.format(2, 2)), "Ours") as game:
        rules, copy = game.bus.rules, (game.folder.path / FILE).read_text("utf-8")
        assert (rules.name, rules.stats.max, rules.stats.starting) == ("ICU", 4, (2, 1, 0))
        assert {key: track.max for key, track in rules.tracks.items()} == {"xp": 7, "coffee": 3}
        assert read_house_rules(game.folder) == game.table.house
        for comment in ("# Mine.", "# A game by a friend.", "# each used once", "# black"):
            assert (comment in copy) == (comment in top + NIGHT_SHIFT)
        game.do("foe summon Rat")
        assert game.foe("Rat")["health"] == 2 and len(game.campaign.notebook.cards()) == 2


def test_a_setting_of_a_setting_is_one_of_the_game_beneath_both(library):
    install(library, "starship", STARSHIP)
    top = "extends = 'starship'\nluck.name = 'Luck'\n[moves.vent]\nadd.Oxygen = -1"
    with Game(library, saved(library, "wreck.toml", top), "Ours", APRPG_PARTY) as game:
        assert (game.state["system"], game.bus.rules.luck.name) == ("aprpg", "Luck")
        assert "Oxygen 6→5" in game.do("move Dell vent")
        assert "# Air is short." in (game.folder.path / FILE).read_text("utf-8")


@pytest.mark.parametrize("other", ["base.toml", "./base", "../base", "/etc/passwd", "..\\base"])
def test_a_file_cannot_read_another_file(library, other):
    saved(library, "base.toml", NIGHT_SHIFT)
    with pytest.raises(Refusal, match=r"line 1: extends: .*never a file"):
        library.shelf.load(saved(library, "mine.toml", f"extends = '{other}'"))


def test_a_loop_of_extends_is_refused(library):
    install(library, "a", NIGHT_SHIFT)
    install(library, "b", "extends = 'a'")
    with pytest.raises(Refusal, match="loop: a extends b extends a"):
        install(library, "a", "extends = 'b'")
    (library.shelf.installed_dir / "a.toml").write_text("extends = 'b'")
    with pytest.raises(Refusal, match="this is a loop"):
        library.create("Ours", "a")
    assert library.everything() == []


def test_a_file_named_as_a_game_of_the_apps_is_not_taken_for_it(library):
    with Game(library, saved(library, "aprpg.toml", NIGHT_SHIFT), "Ours", [ANN]) as game:
        assert game.state["system"] == "aprpg-file"
    with pytest.raises(Refusal, match="rename the file"):
        install(library, "aprpg", NIGHT_SHIFT)


@FILES
def test_a_campaign_whose_manifest_is_lost_is_rescued_with_its_game(library, text):
    with started(library, text, "note -- Kept.") as game:
        (game.folder.path / "campaign.toml").write_text("?")
    copy = rescue(library, examine(library.everything()[0], GAMES))
    assert (copy.plays, copy.journal().table) == (game.folder.plays, game.table)


def test_a_vanished_campaign_of_a_file_is_put_back_as_one(library):
    with started(library, NIGHT_SHIFT, ANN) as game:
        pass
    shutil.rmtree(game.folder.path)
    [gone] = library.vanished()
    game.folder = library.put_back(gone)
    with game:
        game.reopen()
        assert game.pc("Ann")["stats"]["nerve"] == 2


def test_the_manuals_setting_is_played(library):
    with started(library, *blocks("settings.md", "toml setting.toml"), "foe summon Drone") as game:
        assert game.folder.plays == "Starship" and "A " in game.do("draw Salvage")


def test_a_conflict_copy_that_names_a_track_from_play_is_still_offered(library):
    jump = "[moves.jump]\npay.fuel = {}"
    with started(library, STARSHIP, "track add Fuel") as game:
        game.house_rules(STARSHIP + jump.format(1))
        (game.folder.path / "house-rules (1).toml").write_text(STARSHIP + jump.format(2), "utf-8")
        [fork] = game.campaign.open_forks()
        assert [*fork.differences] == ["moves.jump"]


def test_the_first_screen_starts_a_campaign_from_a_file_or_lists_its_faults(library):
    launcher = Launcher(library, GAMES)
    [start] = (each for each in campaign_choices(launcher) if each.label == "Start from a file")
    page = start.run().answer(str(saved(library, "a.toml", STARSHIP.replace("max =", "mx ="))))
    assert str(page.content("")).count("Did you mean") == 3
    form = start.run().answer(str(saved(library, "a.toml", STARSHIP)))
    form.submit(Answers({form.fields[0]: "Ours"}))
    assert launcher.current.campaign.folder.plays == "Starship"
    launcher.close()


def test_the_first_screen_offers_shipped_and_installed_files_after_the_apps_own_games(library):
    install(library, "night-shift", NIGHT_SHIFT)
    choices = {each.key: each for each in campaign_choices(Launcher(library, GAMES))}
    first, second, *others = choices["n"].run().fields[1].options
    assert (first, second, others[-1]) == ("Apocrypha", "APRPG", "Night Shift")
    assert [each.label for each in choices["g"].run().choices] == others and others[1:]


def test_a_shipped_files_demo_opens_its_example_with_its_copy(library, tmp_path, monkeypatch):
    (tmp_path / "rules" / "games").mkdir(parents=True)
    (tmp_path / "rules" / "games" / "night-shift.toml").write_text(NIGHT_SHIFT, "utf-8")
    monkeypatch.setattr("apocrypha_tui.storage.settings.shelf.shipped", tmp_path.joinpath)
    launcher = Launcher(library, GAMES)
    with pytest.raises(Refusal, match="no example"):
        launcher.demo("night-shift")
    with started(library, NIGHT_SHIFT, ANN) as game:
        pass
    shutil.copytree(game.folder.path, tmp_path / "saves" / "night-shift")
    next(each for each in campaign_choices(launcher) if "Night Shift demo" in each.label).run()
    gm = launcher.current
    assert (gm.table.characters[0].name, gm.campaign.notices) == ("Ann", [])
    launcher.close()
