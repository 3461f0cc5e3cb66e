"""The notebook in an export."""

import shutil
from pathlib import Path

import pytest

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.menus.reference import adventure_notes
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.wiring import GAMES
from tests.exchange.files import contents, export, import_into, refused
from tests.features.notebook.cards import in_vault, on_disk, one
from tests.support import Game

VAULT = {
    "ZZ plot/npcs/Ann.md": b"---\r\nage: ZZ\r\n---\r\n## Known\r\nShe rings.\r\n## GM\r\nZZ",
    "ZZ Duke.md": b"## Known\nZZ",
    "a/Guard.md": b"One",
    "b/Guard.md": b"Another",
    "Rope.md": b"The vault's own.",
}


@pytest.fixture(params=["apocrypha", "aprpg"])
def game(request, tmp_path):
    game = request.getfixturevalue(request.param)
    game.do('card add Rope thing known "It is cut." -- ZZ')
    (tmp_path / "vault").mkdir()
    game.campaign.notebook.link(tmp_path / "vault")
    in_vault(game.campaign.notebook, VAULT)
    game.do("card reveal Ann")
    return game


def cards(notebook):
    return sorted((card.name, card.kind, card.text) for card in notebook.cards())


def test_the_gms_export_holds_each_file_as_it_is_and_imports_as_the_same_cards(game, out):
    export(game.folder, out)
    own = on_disk(game.campaign.notebook.folder)["Rope.md"]
    twins = {"Rope.md": own, "vault-1/Rope.md": VAULT["Rope.md"]}
    assert on_disk(out / "notebook") == VAULT | twins
    with Game(game.library, game.folder.system, "Copy") as copy:
        import_into(copy, [out])
        assert cards(copy.campaign.notebook) == cards(game.campaign.notebook)
        assert "nothing new" in refused(copy, out)
    assert "nothing new" in refused(game, out)


def test_the_players_export_has_only_what_is_revealed_even_over_the_gms(game, out):
    export(game.folder, out)
    export(game.folder, out, players=True)
    assert contents(out / "notebook") == {
        "Ann.md": "---\nkind: person\n---\n\n# Ann\n\n## Known\n\nShe rings.\n"
    }
    assert "ZZ" not in f"{contents(out)} {[*out.rglob('*')]}".replace(str(out), "")
    game.do("card hide Ann")
    export(game.folder, out, players=True)
    assert not (out / "notebook").exists()


def test_an_export_keeps_its_copies_of_a_vault_that_has_gone(game, out, tmp_path):
    export(game.folder, out)
    before = on_disk(out / "notebook")
    shutil.rmtree(tmp_path / "vault")
    assert "has gone" in str(export(game.folder, out))
    assert on_disk(out / "notebook") == before


def test_the_players_export_spares_no_secret_when_the_vault_has_gone(game, out, tmp_path):
    export(game.folder, out)
    shutil.rmtree(tmp_path / "vault")
    export(game.folder, out, players=True)
    assert "ZZ" not in str(contents(out))


def test_an_export_never_goes_among_the_cards(game, tmp_path):
    for directory in (tmp_path / "vault" / "out", game.folder.path):
        with pytest.raises(Refusal, match="among the cards"):
            export(game.folder, directory, force=True)
    assert on_disk(tmp_path / "vault") == VAULT


def test_a_card_edited_in_the_export_comes_back_by_import(game, out):
    export(game.folder, out)
    rope = out / "notebook" / "Rope.md"
    rope.write_bytes(rope.read_bytes().replace(b"cut", b"frayed"))
    import_into(game, [out], replace=True)
    assert "## Known\n\nIt is frayed." in one(game.campaign.notebook, "notebook/Rope").text


def test_prose_that_format_1_stored_is_still_read_and_exported(library, out):
    shutil.copytree(Path(__file__).with_name("format_1"), library.campaigns_dir / "marsh")
    with Campaign(library.find("marsh"), library) as campaign:
        page = adventure_notes(GmController(GAMES["apocrypha"], campaign))
        assert "Dry, warm and watched." in str(page.content(""))
        campaign.send("card add Ann person")
    export(library.find("marsh"), out)
    files = contents(out)
    assert "## The Eel Loft\nDry, warm and watched." in files["world.md"]
    assert "The causeway floods" in files["adventure.md"]
    assert "Mira kept the ledger" in files["history.md"]
    with Game(library, "apocrypha", "Copy") as copy:
        import_into(copy, [out])
        assert "Dry, warm and watched." in str(copy.table.lore)
