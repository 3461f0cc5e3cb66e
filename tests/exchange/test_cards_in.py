"""Notes that are imported become cards, in both games."""

import pytest

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.notebook.files.disk import card_files
from tests.exchange.files import import_into, refused, sample, saved
from tests.features.notebook.cards import in_vault, names, on_disk, one, write

WORLD = """\
# Tallow Reach
A river town.

## Key NPCs
### Gregor Pike
The miller.

He is owed money.

He limps.
#### Secret
He poisoned the well.

## Locations
- **The Mill**: It creaks.
- The Well: It is deep.

## Factions
| Name | Wants |
|---|---|
| The Guild | Money |

## Weather
Rain.
"""
KINDS = {
    "Gregor Pike": "person",
    "Tallow Reach": "note",
    "The Guild": "faction",
    "The Mill": "place",
    "The Well": "place",
    "Weather": "note",
}


@pytest.fixture(params=["empty", "empty_aprpg"])
def game(request):
    return request.getfixturevalue(request.param)


def bring(game, text=WORLD, name="world.md", **how):
    return "\n".join(import_into(game, [saved(game, name, text)], **how))


def texts(game):
    return {card.name: card.text for card in game.campaign.notebook.cards()}


def kinds(game):
    return {card.name: card.kind for card in game.campaign.notebook.cards()}


def edit(game, name, old, new):
    notebook = game.campaign.notebook
    draft = notebook.draft(one(notebook, name).id)
    notebook.save(draft, draft.text.replace(old, new))


def test_each_section_item_and_row_becomes_a_card_of_its_kind(game):
    assert bring(game).startswith("Imported 6 cards")
    assert kinds(game) == KINDS
    assert texts(game)["Gregor Pike"].endswith("He limps.\n\n## Secret\nHe poisoned the well.")
    assert texts(game)["The Well"] == "It is deep."
    assert texts(game)["The Guild"] == "**Wants**: Money"


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff" + WORLD.replace("\n", "\r\n"),
        WORLD.replace("\n- ", "\n* "),
        WORLD.replace("- **The Mill**:", "1. **The Mill:**").replace(
            "- The Well:", "2. The Well —"
        ),
        WORLD.replace("## Locations", "##   LOCATIONS:"),
        WORLD.replace("|---|---|", "| :-- | --: |"),
        WORLD.replace("\n## ", "\n---\n\n## "),
    ],
)
def test_notes_give_the_same_cards_however_they_were_typed(game, typed):
    bring(game, typed)
    assert (kinds(game), texts(game)["The Mill"]) == (KINDS, "It creaks.")


def test_a_field_in_a_list_stays_with_its_card_and_a_dice_table_stays_whole(game):
    table = "| d2 | Heard |\n|---|---|\n| 1 | Bells |\n| 2 | Eels |"
    bring(game, f"## People\n**Ann** rings.\n\n**Secret:** She lies.\n\n## Rumours\n{table}\n")
    assert texts(game) == {"Ann": "rings.\n\n**Secret**: She lies.", "Rumours": table}


def test_importing_again_updates_a_card_and_doubles_none(game):
    bring(game)
    game.do("card reveal Gregor Pike")
    assert "nothing new" in refused(game, saved(game, "world.md", WORLD))
    assert "updated in the notebook: Gregor Pike" in bring(game, WORLD.replace("miller", "baker"))
    assert (kinds(game), texts(game)["Gregor Pike"][:10]) == (KINDS, "The baker.")
    assert game.table.card_state(one(game.campaign.notebook, "Gregor Pike")).revealed
    assert "miller" not in str(game.table.lore)


def test_an_update_finds_a_renamed_card_and_keeps_what_the_gm_wrote(game):
    bring(game)
    game.campaign.notebook.rename(one(game.campaign.notebook, "Gregor Pike").id, "Old Greg")
    edit(game, "Old Greg", "limps", "dances")
    bring(game, WORLD.replace("miller", "baker"))
    assert texts(game)["Old Greg"].startswith("The baker.\n\nHe is owed money.\n\nHe dances.")
    assert len(texts(game)) == len(KINDS)


@pytest.mark.parametrize(
    ("how", "text"),
    [
        ({}, "Sleet.\n\n## From the import\n\nSnow."),
        ({"replace": True}, "Snow.\n\n## Before the import\n\nSleet."),
        ({"keep": True}, "Sleet."),
    ],
)
def test_a_line_changed_on_both_sides_is_never_lost(game, how, text):
    bring(game)
    edit(game, "Weather", "Rain", "Sleet")
    bring(game, WORLD.replace("Rain.", "Snow.\n## Tides\nHigh."), **how)
    assert texts(game)["Weather"] == text


def test_a_card_in_the_trash_stays_there_unless_it_is_replaced(game):
    bring(game)
    game.campaign.notebook.trash(one(game.campaign.notebook, "Weather").id)
    assert "left in the trash: Weather" in bring(game, WORLD.replace("miller", "baker"))
    assert "Weather" not in texts(game)
    bring(game, replace=True)
    assert kinds(game) == KINDS


def test_an_import_leaves_the_vault_alone(game, tmp_path):
    (tmp_path / "vault").mkdir()
    game.campaign.notebook.link(tmp_path / "vault")
    in_vault(game.campaign.notebook, {"Weather.md": "Mine."})
    assert "which an import leaves alone: Weather" in bring(game)
    assert (on_disk(tmp_path / "vault"), kinds(game)) == ({"Weather.md": b"Mine."}, KINDS)


def test_undo_and_redo_reach_the_cards_across_a_restart(game):
    bring(game)
    first = texts(game)
    bring(game, WORLD.replace("miller", "baker"))
    second = texts(game)
    for step, then in (("undo", first), ("undo", {}), ("redo", first), ("redo", second)):
        game.reopen()
        game.do(step)
        assert texts(game) == then


def test_undo_leaves_a_card_that_was_edited_since(game):
    bring(game)
    edit(game, "Weather", "Rain", "Sleet")
    assert "left in the notebook: Weather" in game.do("undo")
    assert texts(game) == {"Weather": "Sleet."}


def test_a_correction_past_an_import_keeps_its_cards_and_retracting_it_takes_them(game):
    game.do("note -- Before")
    bring(game)
    game.do("retract 1")
    assert kinds(game) == KINDS
    game.do("retract 2")
    assert kinds(game) == {}


def test_an_import_that_cannot_write_one_card_writes_none(game, monkeypatch):
    def full_disk(path, *more, real=card_files.write_whole, **options):
        if path.stem == "Weather":
            raise Refusal("The disk is full.")
        real(path, *more, **options)

    monkeypatch.setattr(card_files, "write_whole", full_disk)
    assert "disk is full" in refused(game, saved(game, "world.md", WORLD))
    assert texts(game) == {}


def test_a_file_that_has_a_kind_comes_in_whole(game):
    text = "---\ntags: [npc]\nage: 9\n---\n## Known\nShe rings.\n## Wants\nSleep.\n"
    folder = saved(game, "Ann.md", text).parent
    write(folder, {"places/Mill.md": "It creaks.", "shopping.md": "Eggs."})
    import_into(game, [folder])
    assert kinds(game) == {"Ann": "person", "Mill": "place"}
    assert on_disk(game.campaign.notebook.folder)["Ann.md"] == text.encode()


def test_a_secret_part_of_the_history_becomes_a_card(empty):
    bring(empty, "## Session 1\nWe met.\n## Session 1: GM notes\nShe lied.", "history.md")
    (card,) = empty.campaign.notebook.cards()
    assert (card.name, "She lied." in card.text, "We met" in card.text) == (
        "History (GM notes)",
        True,
        False,
    )


def test_broken_notes_beside_aprpg_sheets_are_skipped(empty_aprpg):
    folder = saved(empty_aprpg, "dell.toml", sample("dell.toml")).parent
    write(folder, {"world.md": "---\na: [\n---\n", "latin.md": b"caf\xe9", "npcs/Ann.md": "Hi"})
    report = import_into(empty_aprpg, [folder])
    assert empty_aprpg.table.characters
    assert names(empty_aprpg.campaign.notebook.cards()) == ["Ann"]
    assert sum(line.startswith("Skipped") for line in report) == 2
    assert "not UTF-8" in refused(empty_aprpg, folder / "latin.md")
