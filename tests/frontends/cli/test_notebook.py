"""The `notebook` command, and what every other output holds of a card."""

import pytest

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.seats.controller import SeatService
from apocrypha_tui.application.watcher import Watcher
from apocrypha_tui.core.context import Seat
from apocrypha_tui.wiring import GAMES
from tests.features.notebook.cards import on_disk, write
from tests.features.notebook.test_revealed import SECRET_BEFORE, SECRET_IN_KNOWN

VAULT = {
    "npcs/Orsolya.md": "## Known\nShe rings at [[The Belfry]].\n## GM\nShe has [[The Clapper]].",
    "places/The Belfry.md": "A tower.",
    "items/The Clapper.md": "## Known\nIt is bronze.\n## GM\n[[Orsolya]] took it.",
}


@pytest.fixture(params=GAMES)
def game(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def vault(tmp_path):
    write(tmp_path / "vault", VAULT)
    return tmp_path / "vault"


@pytest.fixture
def notebook(app, game, vault):
    """The command, on a campaign that is open elsewhere and has revealed two cards."""
    linked = app("notebook", game.folder.name, "--link", vault)
    assert linked.out.endswith(": 3 cards (person 1, place 1, thing 1)\n")
    game.do("card reveal Orsolya", "card reveal The Belfry")
    return lambda *options: app("notebook", game.folder.name, *options)


def test_it_lists_the_cards_with_their_links(notebook):
    assert notebook().out.splitlines() == [
        "person   Orsolya (revealed)",
        "place    The Belfry (revealed)",
        "thing    The Clapper",
    ]
    assert notebook("--search", "orsloya", "--json").json[0]["cards"] == [
        {
            "name": "Orsolya",
            "kind": "person",
            "revealed": True,
            "known": "She rings at The Belfry.",
            "links": ["The Belfry", "The Clapper"],
            "backlinks": ["The Clapper"],
        }
    ]


def test_the_players_list_links_and_search_draw_only_on_what_is_revealed(notebook):
    cards = notebook("--players", "--json").json[0]["cards"]
    assert [(card["name"], card["links"], card["backlinks"]) for card in cards] == [
        ("Orsolya", ["The Belfry"], []),
        ("The Belfry", [], ["Orsolya"]),
    ]
    assert notebook("--players", "--search", "rings").out.startswith("Orsolya (person)\n  She")
    for secret in ("clapper", "tower"):
        assert notebook("--players", "--search", secret).out == "No card matches.\n"


def test_problems_are_told_to_the_gm_alone_and_fail_nothing(notebook, app, game, vault):
    write(vault, {"Duke.md": "---\na: [\n---\n[[Nobody]]"})
    listed, checked = notebook("--json"), app("check", game.folder.name)
    assert (listed.status, len(listed.json[0]["cards"]), checked.status) == (0, 4, 0)
    for told in (listed.err, checked.out):
        assert "Duke.md: its front matter" in told and "link to Nobody" in told
    assert notebook("--players").err == ""


def test_a_link_that_cannot_be_made_changes_nothing_and_unlinking_keeps_the_files(notebook, vault):
    before = on_disk(vault)
    for path in ("", vault / "gone", vault / "npcs" / "Orsolya.md"):
        refused = notebook("--link", path)
        assert (refused.status, refused.out, len(notebook().out.splitlines())) == (1, "", 3)
    assert notebook("--unlink").status == 0
    assert (notebook().out, on_disk(vault)) == ("There are no cards yet.\n", before)


def test_a_marker_in_any_secret_part_of_a_card_reaches_no_player(app, game, tmp_path):
    head = "---\ntitle: Zq\naliases: [Zq2]\ntags: [npc, Zq]\nknown: Zq\n---\n"
    parts = [("", secret) for secret in SECRET_IN_KNOWN] + [(each, "") for each in SECRET_BEFORE]
    files = {
        f"Zq/Card {number}.md": f"{head}{before}\n\n## Known\nShe rings.\n\n{inside}\n\n## GM\nZZ"
        for number, (before, inside) in enumerate(parts)
    }
    write(vault := tmp_path / "Zq vault", {**files, "ZZ.md": "## Known\nZZ"})
    game.campaign.notebook.link(vault)
    game.do('card add "ZZ debt" thread known "ZZ" -- ZZ', "card close ZZ debt -- ZZ")
    game.do(*(f"card reveal Card {number}" for number in range(len(parts))))
    name, plugin = game.folder.name, GAMES[game.folder.system]
    seat = SeatService(GmController(plugin, game.campaign)).join(Seat(game.table.characters[0].id))
    watcher = Watcher(game.folder, plugin)
    assert app("export", name, tmp_path / "out", "--players").status == 0
    assert app("chronicle", name, tmp_path / "out" / "page.html").status == 0
    with_cards = [
        seat.cards(),
        watcher.big_screen(),
        on_disk(tmp_path / "out"),
        app("notebook", name, "--players"),
        app("notebook", name, "--players", "--json"),
    ]
    others = [seat.view(), seat.receipts(), seat.recap(), watcher.receipts(), app("recap", name)]
    assert all("She rings." in repr(shown) for shown in with_cards)
    assert len(seat.cards()) == len(parts)
    for shown in map(repr, (*with_cards, *others)):
        assert "ZZ" not in shown and "Zq" not in shown


def test_leaving_folders_out_changes_nothing_that_players_have(notebook, vault):
    before, files = notebook("--players", "--json").out, on_disk(vault)
    write(vault, more := {"rules/npcs/Guard.md": b"Rings."})
    assert "rules/npcs  1 file: 1 person" in notebook("--folders").out
    chosen = notebook("--search-only", "rules", "--leave-out", ".")
    assert "rules/npcs  1 file: search only" in chosen.out
    assert (notebook("--players", "--json").out, on_disk(vault)) == (before, files | more)
    assert "Guard" not in notebook().out and "changed" not in notebook().out
    assert "note     npcs/Guard" in notebook("--search", "rings").out
    assert '"use": "search only"' in notebook("--folders", "--json").out
    assert notebook("--leave-out", "maps").status == notebook("--leave-out", " ").status == 1
    notebook("--as-cards", ".")
    assert "person   Guard" in notebook().out
