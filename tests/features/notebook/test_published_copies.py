"""Revealing publishes a copy, and nothing that happens to a file changes it."""

import pytest

from apocrypha_tui.features.notebook.rules.players_copies import RevealedCard
from apocrypha_tui.features.notebook.rules.players_words import Publisher
from tests.features.notebook.cards import write


def known(game, name):
    return game.revealed[name].known


def has_changed(game, name):
    (card,) = game.campaign.notebook.find(name)
    return Publisher(game.campaign.notebook, game.table).known_has_changed(card.id, card.text)


def link_vault(game, folder, files):
    write(folder, files)
    game.campaign.notebook.link(folder)
    game.campaign.notebook.refresh()


def test_the_receipt_quotes_what_players_got_and_names_what_was_withheld(game):
    game.write("Ann", "## Known\nShe rings.\n\n> [!faq]- Who?\n> ZZ\n\n## GM\nZZ", "person")
    receipt = game.do("card reveal Ann")
    assert receipt.startswith("Revealed: Ann (person) · players read “She rings.” · withheld: ")
    assert game.revealed == {"Ann": RevealedCard("Ann", "person", "She rings.")}
    assert game.players_log.endswith("Revealed: Ann (person)")


@pytest.mark.parametrize("change", ["edit", "delete", "swap", "damage"])
def test_players_keep_what_was_revealed_whatever_becomes_of_the_file(game, change):
    path = game.write("Captain", "## Known\nSteers the ferry.", "person")
    game.do("card reveal Captain")
    if change == "swap":
        path.rename(path.with_name("Old Captain.md"))
    if change == "delete":
        path.unlink()
    else:
        path.write_bytes(b"\xff" if change == "damage" else b"## Known\nZZ")
    game.reopen()
    assert game.revealed == {"Captain": RevealedCard("Captain", "person", "Steers the ferry.")}
    game.do("card hide Captain")
    assert game.revealed == {} and "Captain" not in game.players_log + game.recap


def test_another_vault_with_the_same_path_publishes_nothing(game, tmp_path):
    link_vault(game, tmp_path / "one", {"Captain.md": "## Known\nSteers the ferry."})
    game.do("card reveal Captain")
    (tmp_path / "one").rename(tmp_path / "away")
    link_vault(game, tmp_path / "two", {"Captain.md": "## Known\nZZ"})
    assert known(game, "Captain") == "Steers the ferry."


def test_a_changed_known_section_is_published_only_by_revealing_again(game):
    game.write("Ann", "## Known\nBefore.\n## GM\nZZ")
    game.do("card reveal Ann as Stranger")
    assert "already" in game.refused("card reveal Ann")
    game.write("Ann", "## Known\nBefore.\n## GM\nOther words")
    assert not has_changed(game, "Ann")
    game.write("Ann", "## Known\nAfter.")
    assert has_changed(game, "Ann") and known(game, "Stranger") == "Before."
    game.do("card reveal Ann")
    assert not has_changed(game, "Ann") and known(game, "Stranger") == "After."
    assert "We learned more of “Stranger”" in game.recap
    game.do("undo")
    assert has_changed(game, "Ann") and known(game, "Stranger") == "Before."


def test_renaming_a_linked_card_is_no_change_to_known(game):
    game.write("Ann", "## Known\nFears [[Vex]].")
    game.write("Vex", "")
    game.do("card reveal Ann", "card rename Vex Rex")
    assert not has_changed(game, "Ann")


def test_typed_words_are_published_and_the_file_is_left_alone(game):
    path = game.write("Ann", "ZZ")
    game.write("Mill", "")
    before = path.read_bytes()
    game.do("card reveal Mill", 'card reveal Ann known "At [[Mill]]. %%ZZ%%" as The Net Mender')
    assert known(game, "The Net Mender") == "At Mill." and path.read_bytes() == before


def test_words_that_are_a_whole_name_mean_that_card(game):
    game.write("Dark", "")
    game.write("Dark as Night", "")
    game.do("card reveal Dark as Night", "card reveal Dark as Day")
    assert [*game.revealed] == ["Dark as Night", "Day"] and game.card("Dark as Night").revealed


def test_every_line_that_players_read_has_the_published_name(game):
    game.write("ZZ Oath", "## Known\nThe ZZ Oath binds us.", "thread")
    game.write("ZZ Vex", "", "person")
    game.do('card reveal "ZZ Oath" as "A Promise"', "card give A Promise to Mira")
    game.do('card rename "ZZ Oath" "ZZ Curse"', "card close Curse -- Kept.", "card reopen Curse")
    game.do('card reveal "ZZ Vex" as Stranger', "ally join Stranger", "ally harm Stranger")
    game.do('card rename "ZZ Vex" "ZZ Rex"')
    seen = f"{game.players_log} {game.recap} {game.revealed} {game.table.allies[0].name}"
    assert "ZZ" not in seen and known(game, "A Promise") == "The A Promise binds us."
    assert "A Promise is for Mira" in seen and "The thread “A Promise” is open, for Mira" in seen
    assert "Stranger joins the party" in seen


def test_a_new_published_name_takes_the_place_of_the_old_everywhere(game):
    game.write("Vex", "", "person")
    game.do("card reveal Vex as Stranger", "ally join Vex", "session start")
    game.do('card reveal Vex as "Lord Vex"')
    assert game.table.allies[0].name == "Lord Vex" and [*game.revealed] == ["Lord Vex"]
    assert "We were joined by “Lord Vex”" in game.recap and "Stranger" not in game.recap


def test_a_card_that_was_hidden_and_renamed_comes_back_under_its_new_name_alone(game):
    game.write("Vex the Traitor", "", "person")
    game.do("card reveal Vex -- ZZ", "card hide Vex", "card rename Vex Stranger")
    game.do("card reveal Stranger")
    seen = game.players_log + game.recap
    assert "Vex" not in seen and "ZZ" not in seen and game.recap.count("Stranger") == 1


def test_a_chosen_name_is_kept_when_the_card_is_hidden_and_revealed_again(game):
    game.write("Vex", "")
    game.do("card reveal Vex as Stranger", "card hide Stranger", "card reveal Vex")
    assert [*game.revealed] == ["Stranger"]


def test_retracting_the_first_reveal_leaves_the_second_under_the_same_name(game):
    game.write("Vex", "## Known\nZZ")
    game.do("card reveal Vex as Stranger")
    first = game.last
    game.do("card reveal Vex known Tall.", f"retract {first}")
    assert game.revealed == {"Stranger": RevealedCard("Stranger", "note", "Tall.")}


def test_retracting_a_reveal_takes_it_out_of_an_edited_recap(game):
    game.write("Vex", "")
    game.do("card reveal Vex")
    reveal = game.last
    game.do("note -- We rested.")
    assert "Vex" in game.recap
    game.do(f"recap -- {' '.join(game.recap.split())}", f"retract {reveal}")
    assert "We rested." in game.recap and "Vex" not in game.recap


@pytest.mark.parametrize(
    ("link", "while_secret", "once_revealed"),
    [
        ("[[The Sexton]]", "(…)", "Old Tom"),
        ("[[The Sexton|The Drowned King]]", "(…)", "Old Tom"),
        ("[[The Drowned King]]", "(…)", "Old Tom"),
        ("[[NPCs/The Sexton|the sexton]]", "(…)", "Old Tom"),
        ("[The Sexton](NPCs/The%20Sexton.md)", "(…)", "Old Tom"),
        ("[[The Sexton|the sexton's spade]]", "(…)'s spade", "Old Tom's spade"),
        ("[[Ann|The Drowned King]]", "(…)", "Old Tom"),
        ("[The Drowned King](https://example.org)", "(…)", "Old Tom"),
        ("[[The Sexton|Drowned King]]", "(…)", "Old Tom"),
        ("[[Ann|a friend of the Sexton]]", "a friend of (…)", "a friend of Old Tom"),
        ("[[The Sexton|a digger]]", "a digger", "a digger"),
        ("[[Unwritten]]", "(…)", "(…)"),
        ("[[Mira]]", "Mira", "Mira"),
    ],
)
def test_a_link_reads_as_the_published_name_and_never_as_a_secret_one(
    game, link, while_secret, once_revealed
):
    files = {"NPCs/The Sexton.md": "---\naliases: [The Drowned King]\n---\n"}
    write(game.campaign.notebook.folder, files)
    game.write("Ann", f"## Known\nFears {link}")
    game.do("card reveal Ann")
    assert known(game, "Ann") == f"Fears {while_secret}"
    game.do("card reveal Sexton as Old Tom")
    assert known(game, "Ann") == f"Fears {once_revealed}"
    game.do("card hide Sexton")
    assert known(game, "Ann") == f"Fears {while_secret}"


def test_an_alias_of_a_revealed_card_is_shown_only_while_it_keeps_that_name(game):
    write(game.campaign.notebook.folder, {"Orsolya.md": "---\naliases: [The Bellwife]\n---\n"})
    game.write("Ann", "## Known\n[[Orsolya|The Bellwife]]")
    game.do("card reveal Orsolya", "card reveal Ann")
    assert known(game, "Ann") == "The Bellwife"
    game.do("card hide Orsolya", "card reveal Orsolya as Stranger")
    assert known(game, "Ann") == "Stranger"


def test_renaming_a_secret_card_does_not_show_its_old_name(game):
    write(game.campaign.notebook.folder, {"NPCs/Vex the Traitor.md": "Plots."})
    game.write("Ann", "## Known\nFears [[NPCs/Vex the Traitor|Vex the Traitor]].")
    game.do("card reveal Ann", "card rename Vex Stranger")
    assert known(game, "Ann") == "Fears (…)."
    game.do("card hide Ann", "card reveal Ann")
    assert known(game, "Ann") == "Fears (…)."
    game.do("card reveal Stranger", "card hide Ann", "card reveal Ann")
    assert known(game, "Ann") == "Fears Stranger."


def test_a_published_name_stays_text_in_another_cards_words(game):
    game.write("Vex", "")
    game.write("Ann", "## Known\n[[Vex]]")
    game.do('card reveal Vex as "*Orc* [boss]"', "card reveal Ann")
    assert known(game, "Ann") == r"\*Orc\* \[boss\]"


def test_the_word_pictures_is_not_taken_for_part_of_the_name(game):
    game.write("Vex", "")
    assert "has no picture" in game.do("card reveal Vex as Stranger pictures")
    assert [*game.revealed] == ["Stranger"]
