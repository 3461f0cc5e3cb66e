"""A card that was revealed in format 3 gets its copy at the upgrade."""

import shutil

import pytest

from apocrypha_tui.features.notebook.rules.players_copies import revealed_cards
from apocrypha_tui.features.table.rules.public import public_log
from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.storage.checking.check import examine
from apocrypha_tui.wiring import GAMES
from tests.fixtures.beside_the_log import at_home_in
from tests.support import ROOT

FORMAT_3 = ROOT / "tests" / "fixtures" / "0.3.0"


@pytest.fixture
def library(tmp_path):
    with at_home_in(data_dir := shutil.copytree(FORMAT_3, tmp_path / "data")):
        yield CampaignLibrary(GAMES, data_dir)


@pytest.fixture
def folder(library):
    return library.find("salt")


def words(table):
    return {card.name: card.known for card in revealed_cards(table).values()}


def rewrite(folder, name, text):
    (card,) = folder.notebook().find(name)
    card.path.write_text(text, encoding="utf-8")


def test_the_copy_is_saved_with_the_first_entry_and_adds_none_of_its_own(library, folder):
    entries = len(folder.journal().entries)
    with Campaign(folder, library) as campaign:
        before = words(campaign.bus.table)
        rewrite(folder, "Zoë Kész", "## Known\nZZ")
        campaign.send("note -- Open.")
    journal = folder.journal()
    assert words(journal.table) == before and before["Zoë Kész"] == "Rings the bell: 影の子"
    assert len(journal.entries) == entries + 1 and examine(folder, GAMES).faults == []


@pytest.mark.parametrize("first", ["opened", "read"])
def test_the_copy_is_taken_once_though_no_entry_has_saved_it_yet(library, folder, first):
    if first == "opened":
        Campaign(folder, library).close()
    else:
        folder.journal()
    rewrite(folder, "Zoë Kész", "## Known\nZZ")
    assert words(folder.journal().table)["Zoë Kész"] == "Rings the bell: 影の子"
    with Campaign(folder, library) as campaign:
        campaign.send("note -- Open.")
    assert words(folder.journal().table)["Zoë Kész"] == "Rings the bell: 影の子"


def test_the_copy_outlasts_undo_corrections_and_the_next_session(library, folder):
    with Campaign(folder, library) as campaign:
        before, journal = words(campaign.bus.table), campaign.bus.journal
        campaign.send("note -- Open.")
        rewrite(folder, "Zoë Kész", "## Known\nZZ")
        while journal.done[1:]:
            campaign.send("undo")
        assert "Zoë Kész" not in words(campaign.bus.table)
        while journal.redoable:
            campaign.send("redo")
        added = next(e for e in journal.standing() if e.kind == "card_add")
        campaign.send(f"reword {added.n} -- Other words.")
        assert words(campaign.bus.table) == before
        campaign.send("session start")
    assert words(folder.journal().table) == before


@pytest.mark.parametrize(
    ("known", "read"),
    [
        ("> [!faq]- Who is she?\n> ZZ\n\nOpen.", "Open."),
        ("Fears [[The Sexton]] and [[Wick]].", "Fears The Sexton and (…)."),
        ("Fears [[Keys]].", "Fears (…)."),
        ("Fears [[The Sexton|Keys]].", "Fears Keys."),
        ("Open.\n\n<details>ZZ</details>\n\nZZ\n\n<details>ZZ</details>", "Open."),
        ("Open.\n\n<img src=secret.png>\n\nZZ", "Open."),
        ("Open.\n\n> - GM: ZZ\n> - ZZ", "Open."),
    ],
)
def test_the_copy_is_what_players_could_read_then_less_what_is_withheld_today(folder, known, read):
    rewrite(folder, "Zoë Kész", f"## Known\n{known}")
    assert words(folder.journal().table)["Zoë Kész"] == read


def test_the_copy_waits_for_a_vault_that_cannot_be_read(library, folder):
    vault = library.data_dir / "vaults" / "apocrypha"
    away = vault.rename(vault.with_name("away"))
    with Campaign(folder, library) as campaign:
        campaign.send("note -- Open.")
        campaign.send("card add Ann known Open")
        campaign.send("card reveal Ann")
        assert "The Sexton" not in words(campaign.bus.table)
        away.rename(vault)
        campaign.follow_files()
        assert words(campaign.bus.table)["The Sexton"] == "Digs."
        rewrite(folder, "The Sexton", "## Known\nZZ")
        assert words(folder.journal().table)["The Sexton"] == "Digs."
        campaign.send("undo")
    shown = words(folder.journal().table)
    assert shown["The Sexton"] == "Digs." and "Ann" not in shown


def test_a_file_that_appears_later_is_not_published_for_one_that_had_gone(library, folder):
    (card,) = folder.notebook().find("A New Rope")
    card.path.unlink()
    with Campaign(folder, library) as campaign:
        campaign.send("note -- Open.")
        card.path.write_text("## Known\nZZ", encoding="utf-8")
        campaign.send("note -- Open.")
    assert words(folder.journal().table)["A New Rope"] == ""


def test_players_read_one_name_for_a_card_that_had_several(library, folder):
    (card,) = folder.notebook().find("The Sexton")
    with Campaign(folder, library) as campaign:
        campaign.send('card reveal "The Sexton" as Digger')
    lines = [entry.line for entry in public_log(folder.journal())]
    assert lines.count(f"Revealed: Digger ({card.kind})") == 2 and "Sexton" not in str(lines)
