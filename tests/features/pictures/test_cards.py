"""The pictures of cards: shown alone, revealed with the card, or opening a planned scene."""

import pytest

from apocrypha_tui.features.pictures.rules.players_pictures import players_pictures
from apocrypha_tui.features.story.rules.plans import Plan, read_plan, write_plan
from apocrypha_tui.features.table.rules.public import public_log
from tests.pictures import BLUE, GREEN, RED, colours_in_sight, draw


def seen(game):
    return colours_in_sight(game.folder, game.table)


@pytest.fixture
def vex(game, vault):
    """Writes the card Vex in a vault that has red.png, green.png and `blue one.png`."""
    for name, colour in {"red": RED, "green": GREEN, "blue one": BLUE}.items():
        draw(vault / "assets" / f"{name}.png", colour)

    def write(text):
        (vault / "npcs").mkdir(exist_ok=True)
        (vault / "npcs" / "Vex.md").write_text(text, encoding="utf-8")
        game.campaign.notebook.refresh()
        return game

    return write


@pytest.mark.parametrize(
    "text",
    [
        "![[blue one.png]]",
        "![[Blue One.PNG|300]]",
        "![[assets/blue one.png#center|left|300x200]]",
        "| a |\n|---|\n| ![[blue one.png\\|90]] |",
        "![A face](../assets/blue%20one.png)",
        '![](<assets/blue one.png> "A face")',
        "![A face][1]\n\n[1]: <blue one.png>",
        'See <img width=9 src="../assets/blue one.png"> here',
        "> [!infobox]\n> ![[blue one.png]]",
        "---\nimage: blue one.png\n---\n![[red.png]]",
        "---\nportrait: [[blue one.png]]\n---\n",
        '---\ncover: "![[blue one.png|200]]"\n---\n',
        "![](https://table.example/a.png) ![[blue one.png]]",
        "![[red.png]]\n## Known\n![[blue one.png]] ![[green.png]]",
        "%% ![[red.png]] %% ![[blue one.png]]",
        "> [!secret]\n> ![[red.png]]\n\nTall. ![[blue one.png]]",
        "![[maps/crypt-gm.png]] ![[blue one.png]]",
    ],
)
def test_a_cards_picture_is_the_first_in_known_or_else_the_first_that_is_not_secret(vex, text):
    game = vex(text)
    game.do("picture show Vex")
    assert seen(game) == [BLUE] and not game.revealed and "Vex" not in game.players_log


@pytest.mark.parametrize(
    "text",
    [
        "## GM\n![[red.png]]",
        "## Known\n> [!note]- Folded\n> ![[red.png]]",
        "## Known\nTall. %%\n![[red.png]]\n%%",
        "## Known\n||![[red.png]]||",
        "## Known\nSecret: ![[red.png]]",
        "## Known\n![GM only](red.png)",
        "## Known\n```\n![[red.png]]\n```",
        "## Known\n<!-- <img src='red.png'> -->",
        "## Known\n| Room | GM notes |\n|---|---|\n| Crypt | ![[red.png]] |",
        "**For the GM:**\n\n![[red.png]]",
        "---\ntrue_form: red.png\n---\n",
    ],
)
def test_a_picture_in_a_withheld_part_is_never_the_default(vex, text):
    game = vex(text)
    assert "not marked secret (red.png: " in game.refused("picture show Vex")
    assert "not marked secret" in game.do("card reveal Vex pictures") and seen(game) == []


def test_pictures_in_known_go_only_with_the_word_and_the_receipt_says_so(vex):
    game = vex("## Known\nTall.\n\n![[green.png]] ![[blue one.png]]\n## GM\n![[red.png]]")
    assert 'left out: green.png and blue one.png. Add "pictures"' in game.do("card reveal Vex")
    assert seen(game) == []
    assert "left out: red.png" in game.do("card reveal Vex as The Stranger pictures")
    assert seen(game) == [GREEN, BLUE] and len(game.revealed["The Stranger"].pictures) == 2
    assert {each.caption for each in players_pictures(game.table).gallery} == {"The Stranger"}
    assert ".png" not in game.players_log + game.revealed["The Stranger"].known
    assert "already" in game.refused("card reveal Vex pictures")


def test_a_picture_among_the_words_that_players_get_is_not_called_withheld(vex):
    assert "withheld" not in vex("## Known\n![[red.png|300]]\nTall.").do("card reveal Vex pictures")


def test_a_card_without_known_is_revealed_with_its_usual_picture_alone(vex):
    game = vex("---\nimage: green.png\n---\n![[red.png]]")
    game.do('card reveal Vex known "Tall." pictures')
    assert seen(game) == [GREEN]


def test_words_that_end_in_pictures_and_are_a_cards_whole_name_mean_that_card(game):
    game.do('card add "Moving Pictures"', "card add Moving", "card reveal Moving Pictures")
    assert [*game.revealed] == ["Moving Pictures"]


def test_a_picture_that_cannot_be_had_is_left_out_of_the_reveal_with_the_cause(vex, vault):
    draw(vault.parent / "outside.png")
    game = vex(
        "## Known\n![[gone.png]] ![](https://table.example/a.png) ![](../../outside.png) "
        "![[green.png]]"
    )
    line = game.do("card reveal Vex pictures")
    assert line.count("is not in the campaign or its vault") == 2 and "ever fetched" in line
    assert seen(game) == [GREEN]


def test_a_card_takes_the_picture_beside_it_before_another_of_that_name(vex, vault):
    draw(vault / "npcs" / "red.png", GREEN)
    vex("![[red.png]]").do("picture show Vex")
    assert seen(vex("")) == [GREEN]


def test_revealing_new_words_keeps_the_pictures_unless_the_card_was_hidden(vex):
    game = vex("## Known\n![[green.png]]")
    game.do("card reveal Vex pictures", 'card reveal Vex known "Tall."')
    assert seen(game) == [GREEN]
    game.do("card hide Vex", "card reveal Vex")
    assert seen(game) == []


def test_a_picture_that_a_new_copy_drops_leaves_the_earlier_entry_too(vex):
    vex("## Known\n![[green.png]]").do("card reveal Vex pictures")
    game = vex("## Known\n![[red.png]]")
    game.do("card reveal Vex pictures")
    assert [len(entry.pictures) for entry in public_log(game.bus.journal)][-2:] == [0, 1]


@pytest.mark.parametrize("line", ["card hide Vex", "card remove Vex"])
def test_hiding_or_removing_a_card_withdraws_all_its_pictures_and_no_others(vex, line):
    game = vex("## Known\n![[green.png]]")
    game.do("picture show red.png", "picture show Vex -- A stranger")
    vex("## Known\n![[blue one.png]]").do("card reveal Vex pictures", "session start", line)
    assert seen(game) == [RED]
    assert "stranger" not in str([*public_log(game.folder.journal(1), game.table)])
    game.do("undo")
    assert seen(game) == [RED, GREEN, BLUE]


@pytest.mark.parametrize("line", ["undo", "retract {n}"])
def test_undoing_or_retracting_a_reveal_withdraws_its_pictures(vex, line):
    game = vex("## Known\n![[green.png]]")
    game.do("card reveal Vex pictures")
    game.do(line.format(n=game.last))
    assert seen(game) == []


@pytest.mark.parametrize(
    "written", ["## Picture\n![[map.png|300]]", "Picture: map.png", "## Opening picture\nmap"]
)
def test_a_planned_scene_opens_with_its_picture(any_game, written):
    draw(any_game.folder.path / "notebook" / "map.png", GREEN)
    any_game.write("Raid", f"Question: Who?\n\n{written}", "scene")
    assert "picture shown: map.png" in any_game.do("scene start from Raid")
    assert players_pictures(any_game.table).on_screens and seen(any_game) == [GREEN]
    assert "map" not in any_game.players_log
    any_game.do("undo")
    assert seen(any_game) == []


@pytest.mark.parametrize(
    ("written", "warning"),
    [
        ("![[map.png]]\n\n## Map\n![[map.png]]", ""),
        ("Picture: a dark room", ""),
        ("## Picture\n> [!secret]\n> ![[map.png]]", "marked for the GM"),
        ("## GM notes\n### Picture\n![[map.png]]", "marked for the GM"),
        ("Picture: gone.png", "not in the campaign"),
        ("Picture: cut.png", "is damaged"),
    ],
)
def test_a_scene_begins_without_a_picture_that_is_not_its_own_or_is_faulty(game, written, warning):
    whole = draw(game.folder.path / "map.png", size=(400, 300))
    whole.with_name("cut.png").write_bytes(whole.read_bytes()[:200])
    game.write("Raid", f"Question: Who?\n\n{written}", "scene")
    line = game.do("scene start from Raid")
    assert seen(game) == [] and warning in line and ("warning" in line) == bool(warning)


def test_a_plans_picture_is_written_as_an_embed_and_read_back():
    plan = Plan(question="Who?", picture="maps/Old Weir.png")
    assert "![[maps/Old Weir.png]]" in write_plan(plan) and read_plan(write_plan(plan)) == plan


def test_hiding_a_card_that_was_never_revealed_withdraws_its_picture(vex):
    game = vex("![[red.png]]")
    game.do("picture show green", "picture show Vex", "card hide Vex")
    assert seen(game) == [GREEN]
    assert "secret already" in game.refused("card hide Vex")


def test_a_picture_goes_with_its_card_after_another_program_renames_that(vex, vault):
    game = vex("A tall stranger who opened the sluice.\n\n![[red.png]]")
    game.do("picture show Vex")
    (vault / "npcs" / "Vex.md").rename(vault / "npcs" / "Vox.md")
    game.campaign.notebook.refresh()
    game.do("card reveal Vox", "card hide Vox")
    assert seen(game) == []
