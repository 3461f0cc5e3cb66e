"""The cards that the manual shows do what it says."""

from tests.content.test_manual import blocks
from tests.features.tables import PARTIES, StoryGame


def write_from(game, page, name):
    (text,) = blocks(page, f"markdown {name}.md")
    game.write(name, "").write_text(text, "utf-8")
    game.campaign.notebook.refresh()


def test_the_card_gives_the_players_what_is_shown(game):
    write_from(game, "vault.md", "Orsolya")
    assert game.do("card reveal Bellwife").startswith("Revealed: Orsolya (person) · players read")
    assert [game.revealed["Orsolya"].known + "\n"] == blocks("vault.md", "text Orsolya revealed")


def test_the_plan_starts_without_a_warning(library):
    with StoryGame(library, "apocrypha", "Salt", PARTIES["apocrypha"]) as game:
        write_from(game, "vault.md", "Orsolya")
        write_from(game, "story.md", "Night at the Weir")
        assert "warning" not in game.do('scene start from "Night at the Weir"')
        assert game.foes("in_play") == ["Thug 1", "Thug 2"]
        game.do('encounter start "The Weir Gang"')
        assert len(game.foes("in_play")) == 3


def test_the_dice_table_is_drawn_from(game):
    write_from(game, "story.md", "Rumours")
    assert game.do("draw Rumours dice 12") == "Drawn: The geese know · Rumours: 12 on 2d6"
