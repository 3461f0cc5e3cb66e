"""Writing a campaign's setting for another GM, and importing one."""

import pytest

from apocrypha_tui.application.launcher import Launcher
from apocrypha_tui.application.setting.handing_on import hand_on
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.exchange.exporting.exporter import export_campaign
from apocrypha_tui.exchange.importing.importer import import_paths
from apocrypha_tui.exchange.setting_file import FileInTheWay, write_setting
from apocrypha_tui.storage.settings.house_rules import FILE, write_starting_file
from apocrypha_tui.wiring import GAMES
from tests.content.test_schema import SHIPPED
from tests.storage.settings.samples import ANN, CARRIED, NIGHT_SHIFT, STARSHIP, saved
from tests.support import APRPG_PARTY, Game


@pytest.fixture
def ship(library):
    with Game(
        library, saved(library, "ship.toml", STARSHIP + CARRIED), "Ours", APRPG_PARTY
    ) as game:
        yield game


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.toml"


def handed_on(game, out):
    write_setting(game.folder, out, force=True)
    return game.library.shelf.load(out)


def brought_in(game, path, **how):
    return import_paths(game.campaign, GAMES[game.folder.system].exchange(), [path], **how)


def test_a_setting_has_every_definition_and_comment_and_nothing_of_the_play(ship, out):
    ship.do(
        "track set credits 7", "track set hull 2", "item add Ruby to Kestrel", "foe summon Drone"
    )
    write_setting(ship.folder, out)
    assert out.read_text("utf-8") == STARSHIP


def test_what_play_has_defined_changed_or_removed_goes_along(ship, out):
    ship.do(
        *("track add Fuel max 4 start 4 hidden", "track add Credits for everyone start 5"),
        *("track edit Oxygen max 8", "track reveal Suspicion", "track set Fuel 1"),
        *("group add Base", "track add Food for Base max 9", "track remove Hull"),
    )
    rules = handed_on(ship, out).rules
    assert [(t.name or key, t.scope, t.max, t.hidden) for key, t in rules.tracks.items()] == [
        ("Oxygen", "everyone", 8, False),
        ("credits", "party", None, False),
        ("suspicion", "gm", 4, False),
        ("Credits", "everyone", None, False),
        ("Fuel", "party", 4, True),
    ]
    assert rules.tracks["fuel"].start == 4 and "# one for each watch" in out.read_text("utf-8")
    assert {key: [*group.tracks] for key, group in rules.groups.items()} == {
        "kestrel": [],
        "base": ["food"],
    }


def test_a_track_that_a_move_names_stays_though_play_removed_it(ship, out):
    ship.do("track remove Suspicion", "group remove Kestrel")
    rules = handed_on(ship, out).rules
    assert ("suspicion" in rules.tracks, rules.groups) == (True, {})


def test_one_characters_own_track_is_left_out_and_named_unless_a_move_needs_it(aprpg, out):
    aprpg.do("track add Ammo for Dell max 6", "track add Debt for Kit")
    aprpg.house_rules("[moves.shoot]\npay.ammo = 1")
    report = "\n".join(line.text for line in write_setting(aprpg.folder, out))
    assert [*aprpg.library.shelf.load(out).rules.tracks] == ["ammo"] and "Kit's Debt" in report


def test_a_plain_campaigns_setting_names_its_game_and_drops_the_starting_files_comments(aprpg, out):
    text = write_starting_file(aprpg.folder).read_text("utf-8")
    aprpg.house_rules(text.replace("# points = 8", "# Lean times.\npoints = 5"))
    write_setting(aprpg.folder, out)
    assert out.read_text("utf-8") == (
        'name = "Night"\nextends = "aprpg"\n\n[luck]\n# Lean times.\npoints = 5\n'
    )


def test_rules_that_were_undone_or_cannot_be_read_give_way_to_those_in_force(ship, out):
    ship.house_rules(STARSHIP.replace("max = 4", "max = 9"))
    ship.do("undo")
    assert handed_on(ship, out).file.house == ship.table.house
    ship.house_rules("[oops")
    assert write_setting(ship.folder, out, force=True)[-1].warning
    assert ship.library.shelf.load(out).file.house == ship.table.house


def test_a_whole_game_is_handed_on_whole(library, out):
    with Game(
        library, saved(library, "n.toml", NIGHT_SHIFT), "Ours", [ANN, "track add Tea"]
    ) as game:
        file = handed_on(game, out)
        assert file.below is None and [*file.rules.tracks] == ["xp", "tea"]


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_a_shipped_file_is_handed_on_with_its_rules_and_comments(library, out, path):
    with Game(library, path.stem, "Ours") as game:
        assert handed_on(game, out).file.house == game.table.house
        assert out.read_text("utf-8")[:200] == path.read_text("utf-8")[:200]


def test_no_other_file_is_overwritten_unasked_and_none_of_a_campaigns_ever(ship, out):
    out.write_text("mine")
    with pytest.raises(FileInTheWay):
        write_setting(ship.folder, out)
    assert out.read_text() == "mine"
    for name in (FILE, "session-001.toml"):
        with pytest.raises(Refusal, match="campaigns' own files"):
            write_setting(ship.folder, ship.folder.path / name, force=True)


def test_only_the_ticked_cards_and_adversaries_go_along(ship, library, out):
    ship.do("card add Ode person -- A spy.", "foe add Shark takes 3 deals 2", "foe harm Shark 1")
    ship.campaign.close()
    launcher = Launcher(library, GAMES)
    write, cards, foes = hand_on(launcher.open(ship.folder)).choices
    for choice, name in ((cards, "Ode"), (foes, "Shark"), (foes, "Drone")):
        next(each for each in choice.run().choices if name in each.label).run()
    write.run().answer(str(out))
    launcher.close()
    with Game(library, out, "Theirs", ["foe summon Shark"]) as theirs:
        [card] = theirs.campaign.notebook.cards()
        assert (card.name, card.kind, "A spy." in card.text) == ("Ode", "person", True)
        assert theirs.foe("Shark")["harm"] == 0 and "Drone" not in out.read_text("utf-8")


def test_export_and_import_carry_moves_that_name_a_track_from_play(ship, library, tmp_path):
    ship.do("track add Fuel start 3")
    ship.house_rules(STARSHIP + "[moves.jump]\npay.fuel = 1")
    export_campaign(ship.folder, GAMES["aprpg"].exchange(), tmp_path / "export")
    with Game(library, "aprpg", "Fresh") as fresh:
        with pytest.raises(Refusal, match="fuel"):
            brought_in(fresh, tmp_path / "export" / FILE)
        brought_in(fresh, tmp_path / "export")
        assert fresh.table.house == ship.table.house
        assert "3→2" in fresh.do("move Dell jump")


def test_a_setting_is_imported_into_a_campaign_under_way_and_undone(aprpg, library):
    brought_in(aprpg, saved(library, "ship.toml", STARSHIP + CARRIED))
    assert [card.name for card in aprpg.campaign.notebook.cards()] == ["Salvage"]
    aprpg.do("foe summon Drone", "undo", "undo")
    assert (aprpg.table.house, aprpg.campaign.notebook.cards()) == ({}, ())
    assert not (aprpg.folder.path / FILE).exists()
