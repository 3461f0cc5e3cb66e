"""Narration and speech on the GM's screen, at a seat and on the big screen."""

import re

import pytest

from apocrypha_tui.features.story.menus.speech import say_as
from tests.frontends.tui.pilot import Screen, table_with
from tests.frontends.tui.test_seat_screen import seated
from tests.support import APOCRYPHA_PARTY

LONG = " ".join(f"word{n:03}" for n in range(200))
CAST = [
    "card add Vex person",
    'card reveal Vex as "The Stranger"',
    'card add "The Sexton" person',
    'foe add "Pyre Eater" minor vs 12 threshold 2 waiting',
    "foe add Crab minor vs 12 threshold 2",
]
PLAN = """card add Raid scene -- Question: Who rang?

## Read aloud
The bell swings,
and [[The Sexton]] looks up. %%He rang it.%%

> [!secret]
> The rope is cut.

Rain falls."""


@pytest.fixture
def gm(library):
    with Screen(table_with(library, "apocrypha", [*APOCRYPHA_PARTY, *CAST])) as screen:
        yield screen


def words_read(screen, key, times):
    seen = set()
    for _ in range(times):
        seen |= set(re.findall(r"word\d{3}", screen.screen))
        screen.press(key)
    return seen


def test_one_key_narrates(gm):
    assert "» Fog rolls in." in gm.press("'Fog rolls in.<enter>").screen


def test_the_list_of_speakers_has_only_names_that_the_players_know(gm):
    labels = [choice.label for choice in say_as(gm.controller).choices]
    assert labels == ["Crab", "The Stranger", "Mira Voss", "Brother Ode"]
    assert "The Stranger: “Come.”" in gm.press('"stra<enter>Come.<enter>').screen


def test_any_name_can_be_typed_and_comes_first_the_next_time(gm):
    gm.press('"A boy<enter>Oi!<enter>"<enter>Oi, you!<enter>')
    assert "A boy: “Oi!”" in gm.screen and "A boy: “Oi, you!”" in gm.screen


def test_typing_a_secret_name_warns_before_anything_is_sent(gm):
    assert "warning: The Sexton is still" in gm.press('"The Sexton').screen


def test_one_key_sends_a_plans_words_without_its_secrets(gm):
    gm.call(gm.controller.send_line, PLAN)
    page = gm.do("scene start from Raid").screen
    kept = page[page.index("Kept from the players") :]
    assert "He rang it." in kept and "The rope is cut." in kept and "Sexton is not revealed" in kept
    gm.press("s")
    sent = gm.controller.bus.journal.entries[-1]
    assert sent.text == "The bell swings, and someone looks up.\n\nRain falls."
    assert sent.speaker.voice == "narrator"
    assert "The bell swings" in gm.press("or").screen


def test_long_words_can_be_read_to_their_end_and_back(gm):
    gm.do(f"say -- {LONG}")
    assert "read on" in gm.screen
    assert len(words_read(gm, "<pagedown>", 6)) == 200
    assert "read on" not in gm.screen
    assert len(words_read(gm, "<pageup>", 6)) == 200


def test_paging_back_skips_no_line_of_a_conversation(gm):
    words = LONG.split()
    for start in range(0, 150, 25):
        gm.call(gm.controller.send_line, f"say -- {' '.join(words[start : start + 25])}")
    assert len(words_read(gm, "<pageup>", 7)) == 150


def test_a_player_answers_in_character_from_the_main_screen(library):
    with seated(library) as (mira, gm):
        mira.call(gm.send_line, "say as Ferryman -- Two coins.")
        mira.press("'We have one.<enter>")
        assert "Ferryman: “Two coins.”" in mira.screen
        assert "Mira Voss: “We have one.”" in mira.screen
        assert gm.bus.journal.entries[-1].speaker.voice == "player"


def test_the_big_screen_gives_its_room_to_the_words_until_the_next_roll(library):
    with seated(library) as (mira, gm):
        mira.press("v").call(gm.send_line, f"say -- {LONG}")
        assert "word070" in mira.screen
        assert len(words_read(mira, "<pagedown>", 3)) == 200
        mira.call(gm.send_line, "roll Mira Smuggler")
        assert "word070" not in mira.screen and "Smuggler" in mira.screen
