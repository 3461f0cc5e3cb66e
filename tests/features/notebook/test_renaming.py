"""A rename across a vault, as the GM sends it, and its undo."""

import json
import subprocess
import sys

import pytest

from apocrypha_tui.core.refusal import Refusal
from tests.features.notebook.cards import names, on_disk, one, write
from tests.fork_server import forked
from tests.support import WINDOWS, Game

RENAME = "card rename Hub Nexus everywhere"


@pytest.fixture
def game(library, vault):
    with Game(library, "aprpg", "Salt") as game:
        game.campaign.notebook.link(vault)
        yield game


def texts(vault):
    return {name: data.decode() for name, data in on_disk(vault).items()}


def with_modes(vault):
    return {name: (data, (vault / name).stat().st_mode) for name, data in on_disk(vault).items()}


def test_an_exact_path_from_the_vaults_root_wins_over_a_nearer_twin(game, vault):
    files = {"Tavern.md": "A", "Town/Tavern.md": "B", "Town/Bob.md": "[[Tavern]] [[Town/Tavern]]"}
    write(vault, files)
    game.do("card rename Town/Tavern Inn everywhere")
    assert texts(vault)["Town/Bob.md"] == "[[Tavern]] [[Town/Inn]]"
    assert "warning" not in game.do("undo")
    assert texts(vault) == files


def test_links_to_unwritten_notes_of_a_like_name_are_left(game, vault):
    write(vault, {"Rose.md": "", "Bob.md": "[[City/Rose]] [[Rosé]] [[rose]]"})
    game.do("card rename Rose Lily everywhere")
    assert texts(vault)["Bob.md"] == "[[City/Rose]] [[Rosé]] [[Lily]]"


def test_only_the_name_changes_and_links_in_canvases_are_reported(game, vault):
    note = ("---\nleader: '[[{}]]'\n---\n[b](<{}.md#Dark past>) [a]({}.md \"title\")\n").format
    canvases = {
        "Plot.canvas": json.dumps({"nodes": [{"type": "file", "file": "Orsolya.md"}]}),
        "maps/Web.canvas": json.dumps({"nodes": [{"type": "text", "text": "[[Orsolya]]"}]}),
        "Other.canvas": json.dumps({"nodes": [{"type": "file", "file": "Cult.md"}]}),
        "Broken.canvas": '{"nodes": [3',
    }
    write(vault, {"Orsolya.md": "", "Cult.md": note(*["Orsolya"] * 3), **canvases})
    receipt = game.do('card rename Orsolya "Orsolya O\'Venn" everywhere')
    assert texts(vault) == {
        "Orsolya O'Venn.md": "",
        "Cult.md": note("Orsolya O''Venn", "Orsolya O'Venn", "Orsolya%20O'Venn"),
        **canvases,
    }
    assert receipt.endswith("canvases are not rewritten: see Plot.canvas and maps/Web.canvas")


@pytest.mark.parametrize("how", ["everywhere", ""])
@pytest.mark.parametrize("restart", [False, True])
def test_undo_and_redo_give_the_same_bytes_and_modes(game, vault, how, restart):
    write(
        vault,
        {
            "npcs/old-hub.md": "---\ntitle: 'Old Hub'\naliases:\n  - 'Prime'\n---\n# Old Hub\n",
            "A.md": "\ufeff---\r\nat: [[OLD-HUB]]\r\n---\r\n[[old  hub]]\n[a](./npcs/old%2Dhub.md)",
            "B.md": "Not yet written: [[Nexus, the]]",
            "C.md": "[[Nexus, the]] [[old-hub]]",
        },
    )
    for name, mode in (("A.md", 0o666), ("C.md", 0o600), ("npcs/old-hub.md", 0o775)):
        (vault / name).chmod(mode)
    states = [with_modes(vault)]
    for line in ('"Old Hub" "Nexus, the"', '"Nexus, the" "Old Hub"', '"Old Hub" "Nexus, the"'):
        game.do(f"card rename {line} {how}")
        states.append(with_modes(vault))
    assert states[1]["A.md"][1] == states[0]["A.md"][1]
    for line, state in [*(("undo", n) for n in (2, 1, 0)), ("redo", 1), ("undo", 0)]:
        if restart:
            game.reopen()
        game.do(line)
        assert with_modes(vault) == states[state]
    notebook = game.campaign.notebook
    assert names(notebook.backlinks(one(notebook, "Old Hub").id)) == ["A", "C"]


def test_undo_keeps_what_was_written_since_and_updates_its_links(game, vault):
    write(vault, {"Hub.md": "", "A.md": "[[hub]]\n\nOld\n", "B.md": "[[HUB]]", "C.md": "[[Hub]]"})
    game.do(RENAME)
    since = {"A.md": "[[Nexus]]\n\nNew [[Nexus]]\n", "B.md": "[[Nexus]]!", "D.md": "[[Nexus]]"}
    write(vault, {**since, "Nexus.md": "More"})
    (vault / "C.md").unlink()
    game.do("undo")
    assert texts(vault) == {
        "Hub.md": "More",
        "A.md": "[[hub]]\n\nNew [[Hub]]\n",
        "B.md": "[[Hub]]!",
        "D.md": "[[Hub]]",
    }


def test_undo_does_not_write_over_a_new_note_of_the_old_name(game, vault):
    write(vault, {"Hub.md": "First", "A.md": "[[Hub]]"})
    game.do(RENAME)
    write(vault, {"Hub.md": "Second"})
    before = on_disk(vault)
    assert "There is another Hub.md now" in game.do("undo")
    assert on_disk(vault) == before


def test_a_rename_that_an_earlier_release_saved_can_be_undone(game, vault):
    """Those kept nothing but the entry. A link gets a path where its name would mean the twin."""
    write(vault, {"Tavern.md": "A", "Town/Tavern.md": "B", "Town/Bob.md": "[[Tavern]]"})
    game.do("card rename Town/Tavern Inn everywhere")
    write(vault, {"Town/Bob.md": "[[Inn]]"})
    game.campaign.notebook.forget_renames()
    game.reopen()
    game.do("undo")
    assert texts(vault) == {
        "Tavern.md": "A",
        "Town/Tavern.md": "B",
        "Town/Bob.md": "[[Town/Tavern]]",
    }


def test_a_link_to_another_note_is_not_captured_by_the_new_name(game, vault):
    write(
        vault,
        {"Hub.md": "", "a/old-mill.md": "---\ntitle: Old Mill\n---\n", "B.md": "[[old-mill]]"},
    )
    game.do("card rename Hub old-mill everywhere")
    assert texts(vault)["B.md"] == "[[a/old-mill]]"


def test_the_gm_is_told_of_links_that_a_rename_could_not_keep(game, vault):
    write(vault, {"Hub.md": "", "a/Hub.md": "", "A.md": "[[Hub]]", "Latin.md": b"[[Hub]] caf\xe9"})
    line = 'card rename "My Vault/Hub" Nexus'
    assert "a link to Hub no longer leads to this card in A.md" in game.do(line)
    assert "cannot be read: Latin.md" in game.do("undo", f"{line} everywhere")


def test_what_was_kept_for_undo_goes_with_the_session(game, vault):
    write(vault, {"Hub.md": "A secret"})
    game.do(RENAME)
    assert any(b"A secret" in data for data in on_disk(game.folder.path).values())
    game.do("session start")
    assert not any(b"A secret" in data for data in on_disk(game.folder.path).values())


@pytest.mark.skipif(WINDOWS, reason="needs permissions")
def test_a_removed_card_comes_back_with_its_mode(game, vault):
    write(vault, {"Hub.md": "Mine"})
    (vault / "Hub.md").chmod(0o660)
    before = with_modes(vault)
    game.do("card remove Hub", "undo")
    assert with_modes(vault) == before


def linked_notes(vault, count):
    write(vault, {"Hub.md": "# Hub\n", **{f"n/{n}.md": f"[[hub]] {n}" for n in range(count)}})
    return on_disk(vault)


def test_one_read_only_note_stops_the_whole_rename(game, vault):
    before = linked_notes(vault, 3)
    (vault / "n/1.md").chmod(0o444)
    assert "1.md is read-only" in game.refused(RENAME)
    assert on_disk(vault) == before
    assert len(game.campaign.notebook.backlinks(one(game.campaign.notebook, "Hub").id)) == 3


def test_a_note_that_is_edited_during_the_rename_stops_it_and_keeps_the_edit(
    game, vault, monkeypatch
):
    before = linked_notes(vault, 3)

    def edit_the_last_note(_):
        if b"Nexus" in (vault / "n/0.md").read_bytes():
            write(vault, {"n/2.md": "Theirs"})

    monkeypatch.setattr("os.fsync", edit_the_last_note)
    assert "changed by another program" in game.refused(RENAME)
    assert on_disk(vault) == before | {"n/2.md": b"Theirs"}


def test_a_rename_whose_entry_cannot_be_saved_is_taken_back(game, vault, monkeypatch):
    before = linked_notes(vault, 3)

    def full_disk(entry):
        raise Refusal("The disk is full.")

    monkeypatch.setattr(game.bus.services.store, "append", full_disk)
    game.refused(RENAME)
    assert on_disk(vault) == before
    assert one(game.campaign.notebook, "Hub").former_names == ()


KILLED = """
import os, signal, sys
from pathlib import Path
from apocrypha_tui.exchange.importing.importer import import_paths
from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.wiring import GAMES

library, line, moment, times = CampaignLibrary(GAMES, Path(sys.argv[1])), *sys.argv[2:]
left = int(times)

def kill_at_that_moment(event, arguments):
    global left
    call, path = moment.split()
    if event == call and path in str(arguments):
        left -= 1
        if not left:
            os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))

os.fsync = lambda _: None
sys.addaudithook(kill_at_that_moment)
campaign = Campaign(library.everything()[0], library)
if line.startswith("import "):
    import_paths(campaign, GAMES["aprpg"].exchange(), [line.removeprefix("import ")])
elif line:
    campaign.send(line)
"""
BEFORE_THE_ENTRY = [
    ("os.rename .ids", 2),
    ("os.rename Hub.md", 1),
    ("os.rename Nexus.md.", 1),
    ("os.rename .md.", 58),
    ("os.rename .md.", 301),
]
AFTER_THE_ENTRY = ("os.remove .jsonl", 1)


def kill_during(game, line, moment, times):
    """Another process opens the campaign and sends `line`, and is killed at such a system call."""
    game.campaign.close()
    command = [sys.executable, "-c", KILLED, game.library.data_dir, line, moment, str(times)]
    killed = subprocess.run(forked(command), capture_output=True, timeout=120)
    assert killed.returncode and not killed.stderr


def leftovers(game):
    files = on_disk(game.folder.path)
    return [name for name in files if name.endswith((".partial", ".jsonl"))]


@pytest.mark.slow
@pytest.mark.parametrize("moment", BEFORE_THE_ENTRY)
def test_a_rename_killed_before_its_entry_is_taken_back_at_the_next_opening(game, vault, moment):
    before = linked_notes(vault, 300)
    game.do("card pin Hub")
    kill_during(game, RENAME, *moment)
    game.reopen()
    assert (on_disk(vault), leftovers(game)) == (before, [])
    assert "has been taken back" in game.campaign.notices[-1]
    assert game.campaign.notebook.get(game.table.scene_cards[0].id).name == "Hub"
    assert game.table.card_edits == ()


@pytest.mark.slow
def test_a_rename_killed_after_its_entry_stands_and_can_be_undone(game, vault):
    before = linked_notes(vault, 300)
    kill_during(game, RENAME, *AFTER_THE_ENTRY)
    game.reopen()
    assert sum(b"Nexus" in data for data in on_disk(vault).values()) == 301
    assert leftovers(game) == []
    game.do("undo")
    assert on_disk(vault) == before


def test_a_rename_killed_with_every_file_done_but_no_entry_is_taken_back(game, vault):
    before = linked_notes(vault, 3)
    session = game.folder.session_path(1)
    saved = session.read_bytes()
    kill_during(game, RENAME, *AFTER_THE_ENTRY)
    session.write_bytes(saved)
    game.reopen()
    assert on_disk(vault) == before


def test_a_killed_undo_leaves_the_rename_whole(game, vault):
    before = linked_notes(vault, 10)
    game.do(RENAME)
    renamed = on_disk(vault)
    kill_during(game, "undo", "os.rename .md.", 5)
    game.reopen()
    assert on_disk(vault) == renamed
    game.do("undo")
    assert on_disk(vault) == before


def test_a_second_kill_while_taking_back_does_no_harm(game, vault):
    before = linked_notes(vault, 10)
    kill_during(game, RENAME, "os.rename .md.", 8)
    kill_during(game, "", "os.rename .md.", 3)
    game.reopen()
    assert (on_disk(vault), leftovers(game)) == (before, [])


def test_a_note_that_was_edited_after_the_kill_is_left_alone_and_named(game, vault):
    before = linked_notes(vault, 10)
    kill_during(game, RENAME, "os.rename .md.", 5)
    assert texts(vault)["n/0.md"] == "[[Nexus]] 0"
    write(vault, edits := {"n/0.md": b"[[Nexus]] 0, and more", "n/9.md": b"Mine"})
    game.reopen()
    assert on_disk(vault) == before | edits
    assert "left alone: n/0.md and n/9.md" in game.campaign.notices[-1]


def test_taking_back_waits_for_a_vault_that_is_away(game, vault):
    before = linked_notes(vault, 10)
    kill_during(game, RENAME, "os.rename .md.", 5)
    away = vault.rename(vault.with_name("Away"))
    game.reopen()
    assert "cannot be taken back yet" in game.campaign.notices[-1]
    away.rename(vault)
    game.reopen()
    assert on_disk(vault) == before


@pytest.mark.parametrize(
    ("line", "moment"),
    [("card remove Hub", ("os.rename .ids", 3)), ("card add New", ("os.rename .ids", 2))],
)
def test_any_change_to_the_cards_that_is_killed_is_taken_back(game, vault, line, moment):
    before = linked_notes(vault, 1)
    kill_during(game, f"{line} -- Some words" if "add" in line else line, *moment)
    game.reopen()
    assert (on_disk(vault), names(game.campaign.notebook.cards())) == (before, ["0", "Hub"])


def test_a_killed_import_leaves_neither_its_cards_nor_its_house_rules(game, tmp_path):
    files = {"notebook/A.md": "One", "notebook/B.md": "Two", "house-rules.toml": "harm.boxes = 9"}
    write(tmp_path / "export", files)
    kill_during(game, f"import {tmp_path / 'export'}", "os.rename latest.toml", 1)
    assert (game.folder.path / "house-rules.toml").exists()
    game.reopen()
    assert (game.campaign.notebook.cards(), game.table.house, leftovers(game)) == ((), {}, [])
