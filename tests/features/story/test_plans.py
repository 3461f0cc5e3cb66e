"""Starting a planned scene brings all that it holds, and only that."""

import pytest

from apocrypha_tui.features.story.rules.plans import Plan, read_plan, write_plan

RAID = """\
Xyzzy, a remark.

## Question
Can they reach the bell?
Xyzzy: they cannot.

## Read aloud
> The fog lifts. %% Xyzzy %%

## Cards
- [[Orsolya]]
- [[The Belfry|the tower]]

## Clocks
- Dawn 6
- Xyzzy 4 hidden

## Encounter: Dock rats
- Rat x2: {numbers}
- Eel
- Xyzzy waiting: {numbers}

## If they fail
- [[Wick]] pays.
"""


def prepare(game):
    for name in ("Orsolya", "The Belfry", "Wick"):
        game.write(name, "")
    game.write("Raid", RAID.format(numbers=game.foe_numbers), "scene")
    game.write("Later", f"Question: And then?\n\nFoes: Crab: {game.foe_numbers}", "scene")
    game.do(*(f"foe add {name} {game.foe_numbers} waiting" for name in ("Eel", "Queen")))


def test_a_plan_brings_all_that_it_holds_and_only_that_in_one_step(either_game):
    game = either_game
    prepare(game)
    before = game.table
    assert "warning" not in game.do("scene start from Raid")
    table = game.table
    assert table.story.scene_question == "Can they reach the bell?"
    assert [card.name for card in table.scene_cards] == ["Raid", "Orsolya", "The Belfry"]
    assert [(c.name, c.segments, c.hidden) for c in table.clocks] == [
        ("Dawn", 6, False),
        ("Xyzzy", 4, True),
    ]
    assert sorted(game.foes("in_play")) == ["Eel", "Rat 1", "Rat 2"]
    assert game.foes("waiting") == ["Queen", "Xyzzy"]
    assert not game.revealed
    assert not any(word in game.players_log for word in ("Xyzzy", "Raid", "Dock", "Orsolya", "fog"))
    game.do("undo")
    assert game.table == before


def test_its_reserves_enter_under_the_encounters_name(either_game):
    prepare(either_game)
    either_game.do("scene start from Raid", "encounter start Dock rats")
    assert either_game.foes("waiting") == ["Queen"]
    assert "Dock" not in either_game.players_log


def test_a_plan_is_played_once_unless_it_is_reopened(any_game):
    any_game.write("Raid", "Question: Who?\n\nClocks: Dawn 6\n\nCards: [[Raid]]", "scene")
    assert any_game.offered("scene start from") == {"Raid"}
    any_game.do("scene start from Raid", "clock tick Dawn", "scene end -- Us.")
    assert not any_game.table.scene_cards and "Planned scenes" not in any_game.sections
    assert "card reopen" in any_game.refused("scene start from Raid")
    any_game.do("card reopen Raid", "scene start from Raid -- Who else?")
    assert any_game.table.story.scene_question == "Who else?"
    assert [(clock.name, clock.filled) for clock in any_game.table.clocks] == [("Dawn", 1)]


def test_a_line_that_makes_no_sense_is_named_and_the_scene_still_begins(any_game):
    text = "Question: Who?\n\nClocks:\n- Dawn\n- Dusk 4\n\nCards: Nobody\n\nFoes: Zzz"
    any_game.write("Raid", text, "scene")
    receipt = any_game.do("scene start from Raid")
    for fault in ('"Dawn" is left out', '"Zzz" is left out', 'no card called "Nobody"'):
        assert fault in receipt
    assert [clock.name for clock in any_game.table.clocks] == ["Dusk"]
    assert "left out" not in any_game.players_log


def test_a_plan_without_a_question_asks_for_one(game):
    game.do("card add Raid scene -- They come by night.")
    assert "has no question" in game.refused("scene start from Raid")


def test_a_link_in_the_question_gives_no_secret_name_away(game):
    game.do("card add Duke person", "card add Quay place", "card reveal Quay")
    game.write("Raid", "Question: Is [[Duke]] at [[Quay]], or [[Duke|the stranger]]?", "scene")
    assert "Duke is not revealed" in game.do("scene start from Raid")
    assert game.table.story.scene_question == "Is someone at Quay, or the stranger?"


def test_a_plan_draws_on_the_bestiary_and_on_a_named_encounter(either_game):
    game, beast = either_game, either_game.bus.services.bestiary.entries()[0].name
    game.do(*(f"foe add {name} {game.foe_numbers} waiting" for name in ("Eel", "Queen", "Crab")))
    game.do("encounter add Ambush Eel Crab")
    game.write("Raid", f"Question: Who?\n\n## Adversaries\n- 2 {beast}\n- Ambush", "scene")
    game.do("scene start from Raid")
    assert game.foes("in_play") == ["Eel", "Crab", f"{beast} 1", f"{beast} 2"]


def test_two_encounters_enter_apart(either_game):
    game = either_game
    game.do(*(f"foe add {name} {game.foe_numbers} waiting" for name in ("Eel", "Queen", "Crab")))
    game.do("encounter add Ambush Eel Queen", "encounter add Finale Queen", "session start")
    assert game.offered("encounter start") == {"Ambush", "Finale"}
    game.do("encounter start amb")
    assert game.foes("in_play") == ["Eel"]
    assert "not waiting" in game.refused("encounter add Again Eel")
    game.do("encounter remove Finale")
    assert game.foes("waiting") == ["Queen", "Crab"] and not game.table.ready_encounters


PLAN = Plan("Who?", "Fog.", ("Orsolya", "Quay"), ("Dawn 6",), "", ("Rat x2", "Eel"))


@pytest.mark.parametrize(
    "text",
    [
        write_plan(PLAN),
        write_plan(PLAN).replace("\n", "\r\n").upper().title().replace("X2", "x2"),
        "Question: Who?\nRead aloud: Fog.\nCast: Orsolya, Quay\nClock: Dawn 6\nFoes:\nRat x2\nEel",
        "# Raid\n\n**Question:** Who?\n\n**Boxed text**\n\n> [!quote]\n> Fog.\n\n"
        "**Cards:** [[Orsolya#Known]] and [Quay](Quay.md)\n\n**Clocks**\n\n* Dawn 6\n\n"
        "### Enemies\n\nThey come at dusk.\n\n1. Rat x2\n2. Eel\n",
        "- Question: Who?\n- Read out: Fog.\n- Cards: Orsolya, Quay\n- Clocks: Dawn 6\n\n"
        "Encounter\n---\n- [ ] Rat x2\n- [ ] Eel\n%%\n- Queen\n%%",
    ],
)
def test_a_plan_is_read_however_it_is_laid_out(text):
    assert read_plan(text) == PLAN


@pytest.mark.parametrize(
    "line",
    ["Dawn 6 hidden", "Dawn (6, secret)", "Dawn: 0/6 hidden", "**Dawn** - 6 segments, Hidden"],
)
def test_a_clock_is_read_as_people_write_it(game, line):
    game.write("Raid", f"Question: Who?\n\n## Clocks\n- {line}", "scene")
    game.do("scene start from Raid")
    assert [(c.name, c.segments, c.hidden) for c in game.table.clocks] == [("Dawn", 6, True)]


@pytest.mark.parametrize("line", ["Rat x2", "2 Rats", "2x rat", "Rat (2)", "[[Rat]] ×2", "Rats"])
def test_a_count_is_read_as_people_write_it(game, line):
    game.do(f"foe add Rat {game.foe_numbers} count 2 waiting")
    game.write("Raid", f"Question: Who?\n\n## Foes\n- {line}", "scene")
    game.do("scene start from Raid")
    assert len(game.foes("in_play")) == len(game.table.foes) == 2


def test_changing_a_plan_keeps_the_rest_of_its_card():
    text = RAID.format(numbers="takes 1 deals 1")
    plan = read_plan(text)._replace(question="Why?", clocks=(), aloud="Rain.")
    changed = write_plan(plan, into=text)
    assert read_plan(changed) == plan
    for kept in ("Xyzzy, a remark.", "Xyzzy: they cannot.", "%% Xyzzy %%", "|the tower]]", "pays."):
        assert kept in changed


def test_no_break_spaces_from_a_web_page_are_spaces(either_game):
    plan = f"## Question\nWho?\n## Clocks\n- Dawn 6\n## Foes\n- Rat: {either_game.foe_numbers}"
    either_game.write("Raid", plan.replace(" ", "\xa0"), "scene")
    either_game.do("scene start from Raid")
    assert either_game.foes("in_play") == ["Rat"]
    assert [clock.name for clock in either_game.table.clocks] == ["Dawn"]


@pytest.mark.parametrize(
    "text",
    [
        "## Question\n> [!question]- Who opened the sluice?\n> Xyzzy did.",
        "## Question\n> [!question] Who opened the sluice?\n> Xyzzy did.\n>\n> Why? Xyzzy.",
        "Question:\n> [!faq]- Question: Who opened the sluice? %% Xyzzy %%\n> Xyzzy did.",
        "## Question\n> [!question]\n> Who opened the sluice?",
        "## Question\n> [!faq]- Who opened the sluice? <!--gm-->Xyzzy<!--/gm-->\n> Xyzzy did.",
        "## Plan\nQuestion: Who opened the sluice? (GM: Xyzzy)",
        "## Question\nWho opened ||Xyzzy's|| the sluice?^[Xyzzy]",
        "Question: Who opened the sluice? <!-- gm-only -->Xyzzy<!-- /gm-only -->",
    ],
)
def test_players_get_the_question_and_not_the_answer_written_with_it(game, text):
    game.write("Raid", text, "scene")
    game.do("scene start from Raid")
    assert game.table.story.scene_question == "Who opened the sluice?"
    assert "Xyzzy" not in game.players_log


def test_the_links_in_a_question_are_read_as_they_are_in_a_card(game):
    game.do('card add "The Sexton" person')
    links = "[The Sexton](The%20Sexton.md) or [[Orsolya [traitor]|the stranger]] or [[Vex"
    game.write("Raid", f"Question: Was it {links}", "scene")
    game.do("scene start from Raid")
    assert game.table.story.scene_question == "Was it someone or the stranger or (…)"


@pytest.mark.parametrize("layout", ["## Question: {}", "## Question\n> [!question]- {}\n> Xyzzy"])
def test_a_question_may_be_about_a_secret(layout):
    assert read_plan(layout.format("Whose secret?")).question == "Whose secret?"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("## Question\n> [!question]-\n> Xyzzy?", "a folded callout"),
        ("## Question\n> [!secret] Xyzzy?\n> Xyzzy?", "a callout for the GM"),
        ("## Question\n||Xyzzy?||\n\nXyzzy.", "a spoiler"),
        ("## GM notes\nQuestion: Xyzzy?", "under a title for the GM"),
        ("## Secrets\n### Question\n> [!faq]- Xyzzy?", "under a title for the GM"),
        (":::secret\n## Question\n> [!faq]- Xyzzy?\n\n:::", "a fenced block"),
    ],
)
def test_a_question_that_is_marked_secret_is_withheld_and_the_gm_is_told(game, text, reason):
    game.write("Raid", text, "scene")
    assert f"the question is withheld: it is {reason}" in game.do("scene start from Raid -- Who?")
    assert "Xyzzy" not in game.players_log


@pytest.mark.parametrize(
    "old",
    ["> [!question]- Who?\n> Xyzzy did.", "Who? (GM: Xyzzy did.)", "> [!secret]\n> Xyzzy did."],
)
def test_a_new_question_loses_nothing_that_was_withheld_from_the_old(old):
    card = write_plan(Plan(question="Why?"), f"## Question\n{old}\n")
    assert (read_plan(card).question, old in card) == ("Why?", True)
