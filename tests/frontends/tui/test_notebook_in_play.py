"""Revealing, closing, giving, allies, planned scenes and improvising, by key."""

import pytest

from apocrypha_tui.features.notebook.rules.players_copies import revealed_cards
from apocrypha_tui.features.story.menus.plans import new_plan
from apocrypha_tui.ui.form_state import FormState
from tests.frontends.tui.notebooks import card, notebook_of, state, text_of, write_card
from tests.frontends.tui.pilot import Screen, demo_of


def test_the_preview_is_what_the_players_get_and_nothing_is_revealed_before_enter(gm):
    write_card(
        gm, "Weir", "SECRET1\n## Known\nIt roars %%SECRET2%% at [[SECRET3]].\n## GM\nSECRET4"
    )
    for_players, withheld = gm.press("Vweir<enter>").screen.split("Withheld")
    assert "SECRET" not in for_players and "It roars" in for_players
    assert all(f"SECRET{n}" in withheld for n in (1, 2, 4))
    assert not state(gm, "Weir").revealed
    preview = gm.screen
    [shown] = revealed_cards(gm.press("<enter>").controller.table).values()
    assert " ".join(shown.known.split()) in " ".join(preview.split()) and gm.at_table
    assert not state(gm.press("u"), "Weir").revealed


def test_a_card_is_revealed_and_hidden_from_its_own_page(salt_road):
    assert state(salt_road.press("Gwick<enter>v<enter>"), "Wick").revealed
    assert "the players have a copy" in salt_road.screen
    assert not state(salt_road.press("h"), "Wick").revealed


def published(gm):
    return [card[:3] for card in revealed_cards(gm.controller.table).values()]


def test_any_passage_can_be_ticked_and_the_name_chosen_without_touching_the_file(gm):
    write_card(gm, "Vex", "Vex is tall.\n\nVex plots.\n\n> [!secret]\n> He limps.")
    before = notebook_of(gm).find("Vex")[0].path.read_bytes()
    assert "only its name and kind" in gm.press("Vvex<enter>").screen
    assert "[x] He limps." in gm.press("t13").screen
    gm.press("dn<ctrl+u>Stranger<enter>").wait_for("Stranger is tall.")
    assert published(gm.press("<enter>")) == [
        ("Stranger", "note", "Stranger is tall.\n\n> He limps.")
    ]
    assert notebook_of(gm).find("Vex")[0].path.read_bytes() == before
    assert "they have this already" in gm.press("Gvex<enter>v").screen


def test_the_words_can_be_changed_and_are_there_when_the_card_is_revealed_anew(gm):
    write_card(gm, "Weir", "## Known\nIt roars")
    gm.press("Vweir<enter>e<end> at [[Weir]]<ctrl+s>").wait_for("It roars at Weir")
    assert published(gm.press("<enter>")) == [("Weir", "note", "It roars at Weir")]
    assert "It roars at [[Weir]]" in gm.press("Gweir<enter>ve").screen


def test_the_list_marks_a_changed_known_section_and_the_preview_shows_the_difference(gm):
    write_card(gm, "Weir", "## Known\nIt roars.\n\nIt is old.")
    gm.press("Vweir<enter><enter>")
    write_card(gm, "Weir", "## Known\nIt roars.\n\nIt is dry.")
    gm.press("V").wait_for("≠ Known has changed")
    changes = " ".join(gm.press("weir<enter>").screen.split("Changes")[1].split())
    assert "- It is old. + It is dry." in changes and "roars" not in changes
    assert published(gm) == [("Weir", "note", "It roars.\n\nIt is old.")]
    assert published(gm.press("<enter>")) == [("Weir", "note", "It roars.\n\nIt is dry.")]


def test_a_card_whose_file_has_gone_is_hidden_from_the_list_of_what_players_have(gm):
    write_card(gm, "Weir", "## Known\nIt roars.")
    gm.press("Vweir<enter><enter>")
    notebook_of(gm).find("Weir")[0].path.unlink()
    assert "It roars." in gm.press("G<ctrl+p>R<enter>").screen
    assert published(gm.press("h")) == []


def test_a_clue_is_ticked_off_without_being_shown(salt_road):
    clue = state(salt_road.press("Gforty<enter>x"), "Forty Spades")
    assert clue.found and not clue.revealed


def test_a_thread_is_closed_with_how_and_stays_in_view(salt_road):
    salt_road.press("G<tab>ring<enter>xAt dawn<enter>")
    assert "closed: At dawn" in salt_road.screen
    assert not state(salt_road.press("x"), "Ring for the Two Hundred and Six").closed


def test_open_threads_are_listed_whole_on_a_small_screen(gm):
    promise = "We promised to bring back the goose"
    assert f"□ {promise}" in gm.press(f"n{promise}<enter>J<ctrl+s>G<tab>").screen


def test_a_thing_is_given_by_its_holders_digit(salt_road):
    assert "Ysolde Marr has it" in salt_road.press("Gclapper<enter>g4").screen


def test_a_person_joins_the_roster_and_is_managed_from_the_party_menu(salt_road):
    salt_road.press("Gwick<enter>a<enter>boatman<enter>q")
    assert "Wick boatman" in salt_road.screen
    assert salt_road.press("p2h").controller.table.allies[1].harm == 1
    assert len(salt_road.press("p2x<enter>").controller.table.allies) == 1


def test_secret_notes_are_on_the_gms_view_of_the_sheet(gm):
    gm.press("pNShe is the heir<ctrl+s>")
    assert "She is the heir" in gm.press("i<end>").screen


def test_a_card_is_pinned_and_unpinned(salt_road):
    assert salt_road.press("Gwick<enter>p").controller.table.scene_cards[-1].name == "Wick"
    assert salt_road.press("p").controller.table.scene_cards[-1].name != "Wick"


def test_a_card_with_a_table_is_drawn_from(salt_road):
    drawn = salt_road.press("Gmarsh si<enter>d").controller.bus.journal.entries[-1].drawn
    assert drawn.words in text_of(salt_road, "Marsh Sights") and drawn.words in salt_road.said


def test_a_scene_that_is_planned_in_the_form_starts_from_the_story_menu(gm):
    gm.press("JOrsolya Venn<ctrl+s>")
    gm.press("opAmbush<enter>Who pays?<enter>Reeds part.<enter>ors<enter>Dawn 4<enter>hound x2")
    assert "Orsolya Venn · 1 clock · against Brine Hound 1 and Brine Hound 2" in gm.screen
    assert gm.press("<enter>").controller.table.foes == () and "## " not in gm.screen
    assert "Reeds part." in gm.press("of1").screen
    table = gm.controller.table
    assert table.story.scene_question == "Who pays?" and len(table.foes) == 2
    assert [pinned.name for pinned in table.scene_cards] == ["Ambush", "Orsolya Venn"]


def test_the_form_says_which_line_of_a_plan_makes_no_sense(gm):
    assert "neither on the table" in gm.press("opA<enter>Q<enter><enter><enter><enter>Grue").screen


def test_the_form_gives_the_warning_that_starting_the_scene_would(gm):
    gm.press('opA<enter>Q<enter><enter><enter><enter>Thug: minor vs 10 threshold 2 "Brawler +1"')
    assert "against Thug · warning: keyword count 1" in gm.screen


@pytest.mark.parametrize("system", ["apocrypha", "aprpg"])
def test_the_forms_example_of_adversaries_works_as_it_is_written(library, system):
    with Screen(demo_of(library, system), (120, 40)) as gm:
        form = FormState(new_plan(gm.controller, called="Ambush"))
        [foes] = (field for field in form.shown if field.label == "Adversaries")
        form.set(foes, foes.question.partition("Say: ")[2])
        assert form.verdict.tone == "good" and form.verdict.text.count(" and ") == 1


@pytest.mark.parametrize("keys", ["<ctrl+p>briefing<enter>", "G<ctrl+p>B"])
def test_the_briefing_is_at_hand_in_mid_session(salt_road, keys):
    assert "Last time" in salt_road.press(keys).screen


def test_the_briefing_before_a_session_leads_back_to_starting_it(salt_road):
    assert "Last time" in salt_road.press("onb").screen
    assert salt_road.press("<enter>").controller.table.session == 3
    assert salt_road.press("<enter>").controller.table.session == 4
    assert salt_road.press("<enter>").at_table


def test_a_planned_scene_starts_from_its_card(salt_road):
    assert "a white cloth" in salt_road.press("Gpardon<enter>s").screen
    assert salt_road.press("<escape>").at_table
    assert "for a pardon?" in salt_road.controller.table.story.scene_question


def test_changing_a_plan_keeps_the_rest_of_its_card(salt_road):
    before = text_of(salt_road, "The Audit")
    salt_road.press("Gthe audit<enter>f<ctrl+u>Who pays?<ctrl+s>")
    after = text_of(salt_road, "The Audit")
    assert (
        after.split() == before.replace("Who is found to owe for Low Ansey?", "Who pays?").split()
    )


def test_prepared_adversaries_are_named_and_brought_in_together(gm):
    gm.do("foe summon Hound count 2 waiting", "foe summon Wisp waiting")
    gm.press("acnPack<enter><enter><enter>n<enter>ac1")
    assert [foe.status for foe in gm.controller.table.foes] == ["in_play", "in_play", "waiting"]


def test_a_drawn_name_becomes_a_card_with_one_key(aprpg_gm):
    name = aprpg_gm.press("!nn").controller.bus.journal.entries[-1].drawn.words
    assert f"Make a card of {name}" in aprpg_gm.screen
    assert card(aprpg_gm.press("c"), name).kind == "person"
    assert "already" not in aprpg_gm.screen and "Write a new card" in aprpg_gm.screen


def test_a_name_in_a_style_makes_a_card_of_that_kind(gm):
    gm.press("!Nic")
    assert [each.kind for each in notebook_of(gm).cards()] == ["place"]


def test_the_oracle_is_asked_at_the_odds_chosen_and_its_answer_stays_in_view(gm):
    gm.press("!uIs it locked?<enter><down>")
    drawn = gm.controller.bus.journal.entries[-1].drawn
    assert drawn.source == "unlikely" and f"Oracle: {drawn.words.upper()}" in gm.screen
