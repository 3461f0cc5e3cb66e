"""Undo, corrections and forks reach cards, their files, plans and allies."""

import pytest

from apocrypha_tui.core.refusal import Refusal
from tests.storage.sync.laptops import two_laptops

SET_UP = [
    'card add Orsolya person known "Rings." -- See [[Key]].',
    "card add Key thing",
    "card add Debt thread",
    "card add Raid scene -- Question: Who?",
    "card reveal Key",
    "card pin Key",
    "card add Old thread",
    "card close Old",
    "ally add Ilka",
    "ally harm Ilka",
]
EVERY_COMMAND = [
    "card add Wick person",
    "card rename Key Clapper",
    "card remove Key",
    "card reveal Orsolya",
    "card hide Key",
    "card close Debt -- Paid.",
    "card reopen Old",
    "card give Key to Mira",
    "card pin Debt",
    "card unpin Key",
    "scene start from Raid",
    "ally add Wick",
    "ally join Orsolya as Ringer",
    "ally harm Ilka",
    "ally heal Ilka",
    "ally edit Ilka name Tarn boxes 5",
    "ally leave Ilka",
    "pc secret Mira -- Heir.",
]


def everything(game):
    notebook = game.campaign.notebook
    texts = {card.name: notebook.body(card.id) for card in notebook.cards()}
    return game.table, texts, game.revealed


def test_every_command_is_undone_redone_and_retracted_exactly(any_game):
    any_game.do(*SET_UP)
    before = everything(any_game)
    for line in EVERY_COMMAND:
        any_game.do(line)
        n, after = any_game.last, everything(any_game)
        assert after != before, line
        any_game.do("undo")
        assert everything(any_game) == before, line
        any_game.do("redo")
        assert everything(any_game) == after, line
        any_game.do("note -- Later.", f"retract {n}")
        assert everything(any_game) == before, line
    any_game.reopen()
    assert everything(any_game) == before


def test_undo_leaves_a_card_that_was_edited_since(game):
    game.do("card add Wick person")
    (path,) = (game.folder.path / "notebook").rglob("Wick.md")
    path.write_text(path.read_text("utf-8") + "\nAn hour's work.\n", "utf-8")
    assert "has been edited since" in game.do("undo")
    assert "An hour's work." in path.read_text("utf-8")
    game.do("redo")
    assert game.cards == ["Wick"] and "An hour's work." in path.read_text("utf-8")


def test_a_card_that_later_entries_need_cannot_be_retracted(game):
    game.do("card add Wick person", "card reveal Wick")
    assert "entry 4" in game.refused("retract 3")
    assert game.cards == ["Wick"]


def test_a_misspelt_card_is_replaced_and_later_entries_follow_it(game):
    game.do("card add Orsola person", "card reveal Orsola", "card pin Orsola")
    game.do('replace 3 with card add Orsolya person known "Rings."')
    assert game.cards == [*game.revealed] == ["Orsolya"]
    assert "Orsola" not in game.players_log
    game.do("undo")
    assert game.cards == [*game.revealed] == ["Orsola"]


def test_replacing_a_card_that_was_edited_since_renames_it_and_keeps_its_text(game):
    game.do("card add Orsola person", "card reveal Orsola")
    game.write("Orsola", "An hour's work.", "person")
    for line, name in (("replace 3 with card add Orsolya person", "Orsolya"), ("undo", "Orsola")):
        game.do(line)
        assert game.cards == [*game.revealed] == [name]
        assert "An hour's work." in game.campaign.notebook.body(game.card(name).id)


def test_revealing_the_wrong_card_is_corrected_later(game):
    game.do("card add Duke person", "card add Dog person", "card reveal Duke")
    game.roll("Mira")
    game.do("replace 5 with card reveal Dog", "session end")
    assert [*game.revealed] == ["Dog"]
    assert "Duke" not in game.players_log + game.recap


def test_a_correction_starts_a_plan_as_its_card_had_it_then(either_game):
    game = either_game
    game.write(
        "Raid", f"Question: Who?\n\nClocks: Dawn 6\n\nFoes: Rat: {game.foe_numbers}", "scene"
    )
    game.do("clock add Tide 4", "scene start from Raid")
    game.write("Raid", "Question: Why?", "scene")
    game.do("retract 3")
    assert [clock.name for clock in game.table.clocks] == ["Dawn"]
    assert (game.table.story.scene_question, game.foes("in_play")) == ("Who?", ["Rat"])


def test_an_amended_roll_leaves_what_happened_to_cards_since(game):
    game.do("roll Mira strong dice 1 1", "card add Wick person", "card reveal Wick", "name")
    game.do("ally join Wick", "luck Mira roll")
    assert game.cards == [*game.revealed] == [ally.name for ally in game.table.allies] == ["Wick"]


def forked(game, on_a, on_b):
    game.do(*SET_UP)
    game.campaign.close()
    a, b = two_laptops(game.library, game.folder)
    a.play(*on_a)
    b.play(*on_b)
    for path in (a.path / "notebook").rglob("*"):
        if path.is_file() and not (b.path / (name := path.relative_to(a.path))).exists():
            b.receive(a, name)
    b.receive(a, "session-001.toml", "copy.toml")
    return b


def test_a_fork_keeps_what_both_sides_did_to_cards(either_game):
    numbers = either_game.foe_numbers
    either_game.write("Fight", f"Question: How?\n\nFoes: Rat waiting: {numbers}", "scene")
    on_a = ["card add Wick person", "card reveal Wick", f"foe add Eel {numbers}", "ally harm Ilka"]
    on_b = [
        *("card add Fog -- - Thick", "draw Fog", "oracle -- Yes?", "name", "spark"),
        *("card close Debt -- Paid.", "scene start from Fight", "encounter start Fight"),
        *("ally harm Ilka", "card give Key to Ode", "pc secret Ode -- Heir."),
    ]
    b = forked(either_game, on_a, on_b)
    drawn = [entry.line for entry in b.folder.journal().entries if entry.drawn]
    b.keep("both")
    table, cards = b.table, {card.name: card for card in b.table.cards}
    assert cards["Wick"].revealed and cards["Debt"].how == "Paid." and cards["Fight"].closed
    assert (cards["Key"].holder, table.allies[0].harm, len(table.gm_notes)) == ("Ode", 3, 1)
    assert [(foe.name, foe.status) for foe in table.foes] == [
        ("Eel", "in_play"),
        ("Rat", "in_play"),
    ]
    assert [entry.line for entry in b.folder.journal().entries if entry.drawn] == drawn
    assert {"Wick", "Fog"} <= {card.name for card in b.folder.notebook().cards()}


@pytest.mark.parametrize(
    "line",
    [
        *("card reveal Orsolya", "card hide Key", "card close Debt -- Paid.", "card reopen Old"),
        *("card give Key to Mira", "card pin Debt", "card unpin Key", "card rename Key Clapper"),
        *("card remove Key", "ally join Orsolya as Ringer", "ally leave Ilka"),
    ],
)
def test_what_both_sides_of_a_fork_did_to_a_card_is_done_once(game, line):
    b = forked(game, ["note -- A", line], ["note -- B", line])
    alone = b.table
    b.keep("both")
    assert b.table == alone and {"A", "B"} <= {*b.texts}


def test_two_accounts_of_closing_a_thread_are_not_merged_unasked(game):
    b = forked(game, ["card close Debt -- Paid."], ["card close Debt -- Forgiven."])
    with pytest.raises(Refusal, match="closed already"):
        b.keep("both")
    b.close()
