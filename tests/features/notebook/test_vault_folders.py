"""Leaving a vault's folders out, or keeping them for search only."""

import json
import queue

import pytest

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.notebook.menus.editing import link_completion
from tests.features.notebook.cards import (
    add,
    in_vault,
    messages,
    names,
    on_disk,
    one,
    reopened,
    write,
)

VAULT = {
    "World/npcs/Holya.md": "She owes [[Gold]] to the [[Guard]].",
    "Rules/items/Gold.md": "Coins, as in [[Silver]].",
    "Rules/npcs/Guard.md": "---\nkind: [\n---\nA guard wants coins.",
    "Rules/npcs/Holya.md": "A sample.",
    "Rules/Latin.md": b"caf\xe9",
}


@pytest.fixture
def untidy(notebook):
    in_vault(notebook, VAULT)
    return notebook


def contents(notebook):
    return {folder.where: folder.contents for folder in notebook.vault_folders()}


def exclude(notebook, *entries):
    in_vault(notebook, {".obsidian/app.json": json.dumps({"userIgnoreFilters": entries})})


def test_each_folder_says_what_was_found_in_and_below_it(untidy):
    assert contents(untidy)["Rules"] == "3 files: 2 people, 1 thing"
    untidy.use_folder("Rules", "search only")
    untidy.use_folder("Rules/items", "left out")
    assert contents(untidy) == {
        "": "4 files: 1 person, 2 search only, 1 left out",
        "Rules": "3 files: 2 search only, 1 left out",
        "Rules/items": "1 file: left out",
        "Rules/npcs": "2 files: search only",
        "World": "1 file: 1 person",
        "World/npcs": "1 file: 1 person",
    }


@pytest.mark.parametrize("use", ["search only", "left out"])
def test_such_notes_are_not_listed_offered_or_mentioned_and_raise_no_problems(untidy, use):
    assert untidy.faults() and untidy.dead_links() and untidy.named_in("50 gold")
    untidy.use_folder("Rules", use)
    for notebook in (untidy, reopened(untidy)):
        assert [card.where for card in notebook.cards()] == ["World/npcs/Holya.md"]
        assert notebook.problems() == notebook.named_in("50 gold") == []
        assert link_completion(notebook, "[[gol") is None
        assert not notebook.find("Guard")
    assert add(untidy, "Guard").id == one(untidy, "Guard").id


def test_a_search_and_a_link_reach_a_note_that_is_kept_for_search_only(untidy):
    untidy.use_folder("Rules", "search only")
    found = [hit.card for hit in untidy.search("coins")]
    assert {(card.name, card.kind) for card in found} == {("Gold", "note"), ("Guard", "note")}
    assert {*untidy.links(one(untidy, "Holya").id)} == {*found}
    assert [one(untidy, untidy.label(card.id)) for card in found] == found
    untidy.use_folder("Rules", "left out")
    assert untidy.search("coins") == []


def test_the_choice_can_be_taken_back_and_outlasts_a_move_and_the_vault_is_untouched(untidy):
    before, cards = on_disk(untidy.vault), untidy.cards()
    untidy.use_folder("Rules/items", "left out")
    untidy.use_folder("Rules", "search only")
    untidy.use_folder("Rules", "cards")
    assert untidy.cards() == cards
    untidy.use_folder("Rules", "left out")
    untidy.link(untidy.vault.rename(untidy.vault.with_name("Moved")))
    assert (names(untidy.cards()), on_disk(untidy.vault)) == (["Holya"], before)


@pytest.mark.parametrize("use", ["search only", "left out"])
def test_a_card_that_is_in_play_stays_a_card(untidy, use):
    untidy.keep((gold := one(untidy, "Gold")).id)
    untidy.use_folder("", use)
    assert untidy.cards() == reopened(untidy).cards() == (gold,)


@pytest.mark.parametrize(
    ("entry", "left"),
    [
        ("rules/", ["World/npcs/Holya.md"]),
        (" Rul ", ["World/npcs/Holya.md"]),
        ("/NPCS\\//", ["Rules/items/Gold.md"]),
        ("/(?<who>holya|guard)\\.md$/", ["Rules/items/Gold.md"]),
    ],
)
def test_obsidians_excluded_files_are_left_out(untidy, entry, left):
    exclude(untidy, entry, "", 7, "items/")
    assert [card.where for card in untidy.cards()] == left


def test_a_change_to_obsidians_exclusions_is_followed_during_play(untidy):
    counts = queue.Queue()
    untidy.start(lambda: counts.put(len(untidy.cards())))
    for files, count in (
        ({}, 4),
        ({"New.md": ""}, 5),
        ({".obsidian/app.json": '{"userIgnoreFilters": ["Rules/"]}'}, 2),
    ):
        write(untidy.vault, files)
        while counts.get(timeout=30) != count:
            pass
    assert names(untidy.cards()) == ["Holya", "New"]


def test_only_a_choice_for_an_excluded_folder_itself_brings_it_back(untidy):
    exclude(untidy, "Rules/items/")
    untidy.use_folder("Rules", "search only")
    assert contents(untidy)["Rules/items"] == "1 file: excluded in Obsidian"
    untidy.use_folder("Rules/items", "cards")
    assert one(untidy, "Gold").kind == "thing"


def test_a_linked_part_of_a_vault_follows_the_whole_vaults_exclusions(untidy):
    exclude(untidy, "Rules/npcs/", "Rules/")
    untidy.link(untidy.vault / "Rules")
    assert names(untidy.cards()) == ["Gold"]


def test_settings_that_cannot_be_understood_are_a_problem_and_hide_nothing(untidy):
    exclude(untidy, "/(/")
    assert "/(/ is not understood" in messages(untidy, "folder")[0]
    in_vault(untidy, {".obsidian/app.json": "[1"})
    assert "app.json cannot be read" in messages(untidy, "folder")[0]
    assert len(untidy.cards()) == 4


def test_a_rename_names_the_left_out_notes_whose_links_it_does_not_rewrite(untidy):
    untidy.use_folder("World", "left out")
    *_, warning = untidy.rename(one(untidy, "Gold").id, "Coin", everywhere=True)
    assert warning.endswith("left out: World/npcs/Holya.md")


def test_a_folder_is_named_by_its_path_or_the_end_of_it(untidy):
    assert [*map(untidy.vault_folder, ("rules\\NPCs/", "items", "."))] == [
        "Rules/npcs",
        "Rules/items",
        "",
    ]
    for typed, why in (("npcs", "could be"), ("Maps", "no folder Maps")):
        with pytest.raises(Refusal, match=why):
            untidy.vault_folder(typed)
