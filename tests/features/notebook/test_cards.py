"""Adding, revealing, closing and handing over cards."""

import pytest

from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.refusal import Refusal

ORSOLYA = 'card add Orsolya person known "Rings the bell." -- She cut the rope.'
DEBT = 'card add "Pay the ferryman" thread'


def test_a_card_is_secret_until_it_is_revealed_and_then_gives_only_its_known_part(any_game):
    any_game.do(ORSOLYA)
    assert any_game.cards == ["Orsolya"]
    assert not any_game.revealed and "Orsolya" not in any_game.players_log
    assert (
        any_game.do("card reveal Orsolya")
        == "Revealed: Orsolya (person) · players read “Rings the bell.”"
    )
    any_game.reopen()
    card = any_game.revealed["Orsolya"]
    assert (card.kind, card.known.strip()) == ("person", "Rings the bell.")
    assert "Orsolya" in any_game.players_log and "rope" not in any_game.players_log


@pytest.mark.parametrize("kind", ["person", "place", "faction", "thing", "clue", "thread", "scene"])
def test_every_kind_is_read_back_from_the_file(game, kind):
    game.do(f"card add Salt {kind}")
    game.reopen()
    assert game.card("Salt").kind == kind


@pytest.mark.parametrize(
    ("words", "name", "kind"),
    [
        ("The Old Belfry place", "The Old Belfry", "place"),
        ("The Meeting Place place", "The Meeting Place", "place"),
        ('"The Meeting Place"', "The Meeting Place", "note"),
        ("Clue", "Clue", "note"),
        ("Place PERSON", "Place", "person"),
        ('Wick known "A place to hide" person', "Wick", "person"),
        ('"Who/what: why?" thread', "Who/what: why?", "thread"),
    ],
)
def test_a_name_needs_no_quotes_before_its_kind(game, words, name, kind):
    game.do(f"card add {words}")
    assert [(card.name, card.kind) for card in game.campaign.notebook.cards()] == [(name, kind)]


def test_a_name_in_use_is_refused_whatever_its_case(game):
    game.do(ORSOLYA)
    assert "already a card called Orsolya" in game.refused("card add orsolya place")


def test_a_card_is_found_by_a_word_or_an_alias_and_twins_by_their_folders(game):
    game.write("The Old Belfry", "")
    path = game.write("Orsolya", "")
    path.write_text("---\naliases: [The Ringer]\n---\n", encoding="utf-8")
    game.write("north/Gate", "")
    game.write("south/Gate", "")
    game.do("card reveal belf", "card reveal the ringer")
    assert "north/Gate or south/Gate" in game.refused("card reveal Gate")
    game.do("card reveal south/Gate")
    assert [*game.revealed] == ["The Old Belfry", "Orsolya", "Gate"]
    assert 'No card matches "Zed"' in game.refused("card reveal Zed")


def test_hiding_takes_a_card_out_of_the_players_log_and_of_every_recap(any_game):
    any_game.do(DEBT, "card reveal ferryman", "card give ferryman to Mira", "session start")
    assert "The thread “Pay the ferryman” is open, for Mira." in any_game.recap
    any_game.do(f"recap -- {' '.join(any_game.recap.split())}", "card hide ferryman")
    assert not any_game.revealed
    assert "ferryman" not in any_game.recap + any_game.players_log
    assert "secret already" in any_game.refused("card hide ferryman")


def test_a_run_of_reveals_is_one_sentence_from_which_hiding_takes_a_name(game):
    for name in ("Rope", "Spades", "Wall"):
        game.do(f"card add {name} clue", f"card reveal {name}")
    game.do("note -- Dawn came.", "session start")
    assert "We found the clues “Rope”, “Spades” and “Wall”. Dawn came." in game.recap
    game.do(f"recap -- {' '.join(game.recap.split())}", "card hide Spades")
    assert "We found the clues “Rope” and “Wall”. Dawn came." in game.recap
    game.do("card hide Rope")
    assert "We found the clue “Wall”. Dawn came." in game.recap
    game.do("card hide Wall")
    assert game.recap.endswith("joined the party. Dawn came.")


def test_the_recap_lists_the_threads_that_are_revealed_and_open(any_game):
    for name in ("Open", "Secret", "Settled"):
        any_game.do(f"card add {name}Debt thread -- Xyzzy")
    any_game.do("card reveal OpenDebt", "card reveal SettledDebt")
    any_game.do("card close SettledDebt -- With the last of the silver.", "session end")
    story, _, still_open = any_game.recap.partition("Still open:")
    assert "We took up the threads “OpenDebt” and “SettledDebt”." in story
    assert "We settled “SettledDebt”: With the last of the silver." in story
    assert still_open == "\n- The thread “OpenDebt” is open."
    assert "Secret" not in story and "Xyzzy" not in story
    any_game.do("session start", "session end")
    assert "OpenDebt" in any_game.recap


@pytest.mark.parametrize(
    "lines",
    [
        ["card close ferryman -- Xyzzy", "card reveal ferryman"],
        ["card reveal ferryman", "card close ferryman secret -- Xyzzy"],
        ["card pin ferryman", "card close ferryman -- Xyzzy", "replace 4 with card reveal ferry"],
    ],
)
def test_how_a_thread_was_closed_in_secret_stays_secret(game, lines):
    game.do(DEBT, *lines, "session end")
    assert game.card("Pay the ferryman").how == "Xyzzy"
    assert "Xyzzy" not in game.players_log + game.recap + repr(game.revealed)


def test_a_clue_is_found_by_revealing_it_or_ticked_off_unseen(any_game):
    any_game.do("card add Rope clue", "card add Spades clue", "card add Wall clue")
    assert (
        any_game.do("card reveal Rope") == "Clue found: Rope · players read only its name and kind"
    )
    assert any_game.do("card close Spades") == "Spades is ticked off"
    assert [*any_game.sections["Clues not yet found"]] == ["Wall"]
    assert [*any_game.revealed] == ["Rope"]
    any_game.do("card reopen Spades")
    assert [*any_game.sections["Clues not yet found"]] == ["Spades", "Wall"]


def test_a_holder_follows_a_characters_renaming(any_game):
    any_game.do("card add Key thing", "card give Key to Mira", "pc rename Mira Wren")
    assert any_game.table.holder_of(any_game.card("Key")) == "Wren"
    assert "already" in any_game.refused("card give Key to Wren")
    assert any_game.do("card give Key to nobody") == "Nobody has Key"


def test_a_holder_follows_the_renaming_of_a_person_or_an_ally(game):
    game.do(ORSOLYA, "ally add Ilka", "card add Key thing", "card add Map thing")
    game.do("card give Key to Orsolya", "card give Map to Ilka")
    game.do("card rename Orsolya Ursula", "ally edit Ilka name Tarn")
    assert game.sections["Where things stand"]["Things"] == "Tarn has Map, Ursula has Key"


def test_players_learn_of_a_holder_only_in_the_party(game):
    game.do(ORSOLYA, "card add Key thing", "card reveal Key", "ally add Ilka")
    assert game.do("card give Key to ors") == "Orsolya has Key"
    assert game.do("card give Key to the river folk") == "the river folk has Key"
    game.do("card give Key to Ilka")
    assert [line for line in game.players_log.split("\n") if "has" in line] == ["Ilka has Key"]


def test_completion_offers_the_cards_that_suit_each_command(any_game):
    any_game.do(ORSOLYA, DEBT, "card add Key thing", "card add Raid scene", "card reveal Key")
    any_game.do("card pin Orsolya", "card close Raid")
    wanted = {
        "card reveal": {"Orsolya", "Pay the ferryman", "Raid"},
        "card hide": {"Key"},
        "card close": {"Pay the ferryman"},
        "card reopen": {"Raid"},
        "card give": {"Key"},
        "card give Key to": {"Mira", "Ode", "Orsolya", "party", "nobody"},
        "card unpin": {"Orsolya"},
        "ally join": {"Orsolya"},
        "scene start from": set(),
    }
    assert {line: any_game.offered(line) for line in wanted} == wanted
    assert {"person", "thread", "known"} <= any_game.offered("card add Wick")


def test_a_revealed_card_whose_file_has_gone_can_still_be_closed_and_hidden(game):
    path = game.write("Debt", "", "thread")
    game.do("card reveal Debt")
    path.unlink()
    game.campaign.notebook.refresh()
    assert [*game.sections["Open threads"]] == ["Debt"]
    game.do("card close Debt", "card hide Debt")
    assert "Debt" not in game.players_log


def test_a_seat_can_send_no_command_of_the_notebook_and_is_offered_no_name(game):
    game.do(ORSOLYA, "ally add Ilka")
    seat = Seat(game.table.characters[0].id)
    for line in ("card reveal", "card hide", "card add", "draw", "ally join", "scene start from"):
        assert game.refused(f"{line} Ors", seat=seat) == game.refused(f"{line} Zed", seat=seat)
        with pytest.raises(Refusal):
            game.campaign.send(f"{line} Orsolya", seat=seat)


def test_the_gms_notes_on_a_character_grow_are_replaced_and_reach_no_player(any_game):
    mira = any_game.table.characters[0].id
    any_game.do("pc secret Mira -- Xyzzy one.", "pc secret Mira -- Xyzzy two.", "session end")
    assert any_game.table.gm_notes_on(mira) == "Xyzzy one.\nXyzzy two."
    assert any_game.sections["Your notes on the characters"] == {"Mira": "Xyzzy two. · Xyzzy one."}
    assert "Xyzzy" not in any_game.players_log + any_game.recap
    any_game.do("pc secret Mira replace")
    assert not any_game.table.gm_notes


def test_a_vaults_other_files_are_rewritten_only_on_request_and_undo_puts_them_back(game, tmp_path):
    (vault := tmp_path / "vault").mkdir()
    files = {"Ann.md": "Hi", "Bo.md": "Knows [[Ann]]."}
    for name, text in files.items():
        (vault / name).write_text(text)
    game.campaign.notebook.link(vault)
    game.do("card reveal Ann")
    assert "stays in 1 note of your vault" in game.do("card rename Ann Cat")
    assert (vault / "Bo.md").read_text() == files["Bo.md"] and "vault" not in game.players_log
    game.do("undo")
    renamed, advice = game.do("card rename Ann Cat everywhere").split(" · ")
    assert renamed == "Ann is now called Cat" and advice.startswith("players still know it as Ann")
    assert (vault / "Bo.md").read_text() == "Knows [[Cat]]."
    game.do("undo")
    assert {path.name: path.read_text() for path in vault.iterdir()} == files


def test_an_alias_is_found_without_its_article(game):
    game.write("Orsolya", "").write_text("---\naliases: [The Bellwife]\n---\n")
    game.campaign.notebook.refresh()
    assert (
        game.do("card reveal bellwife")
        == "Revealed: Orsolya (note) · players read only its name and kind"
    )


def test_a_thread_is_for_someone_and_the_recap_says_when_it_is_reopened(game):
    game.do(DEBT, "card reveal Pay")
    assert game.do("card give Pay to Mira") == "Pay the ferryman is for Mira"
    game.roll("Mira")
    game.do("card close Pay -- Paid.", "card reopen Pay", "session start")
    assert "Paid. We took up the thread “Pay the ferryman”" in game.recap
