import gc
from contextlib import ExitStack

import pytest
from textual import events

from apocrypha_tui.core.journal import BaseJournal
from apocrypha_tui.features.history.views.summaries import EntrySummary
from apocrypha_tui.features.history.views.totals import Statistics
from apocrypha_tui.files import gc_paused
from apocrypha_tui.frontends.tui.widgets.log.hit_list import HitList
from tests.frontends.tui.pilot import Screen, mouse, table_with
from tests.support import APOCRYPHA_PARTY, APRPG_PARTY

FOUR_SESSIONS = [
    *APOCRYPHA_PARTY,
    "scene start -- Do they cross?",
    "roll Mira Smuggler vs 17 dice 2 9 -- Talk the toll down.",
    "stress Mira Keeper deep free -- Lise's name was in the book.",
    "scene end -- At a price.",
    "scene start -- Who rang the bell?",
    "roll Ode Bell dice 11 4",
    "note -- Zoë keeps the Café Noir",
    "session start",
    "note -- A slip of the pen",
    "undo",
    "secret -- The ferryman sank it",
    "session start",
    "scene start -- Is the pass open?",
    "stress Ode Pardon deep free -- He slept through it.",
    "session start",
    "note -- The latest word",
]


@pytest.fixture
def playing(library):
    with ExitStack() as screens:

        def play(script=FOUR_SESSIONS, size=(80, 24), system="apocrypha"):
            return screens.enter_context(Screen(table_with(library, system, script), size))

        yield play


def reading(app):
    return app.app.screen_stack[1].reading


def searched(app, keys):
    """Press keys, and wait until every session has been read."""
    app.press(keys).wait_until(lambda: not reading(app))
    app.settle()
    return app.screen


def selected(app):
    return next(line for line in app.lines if line.startswith("▸"))


def without_scrollbar(lines):
    return [line[:-1] for line in lines]


def count(app):
    return int(app.lines[0].split()[-1])


def test_when_and_why_mira_took_deep_stress_is_one_burst_of_keys_three_sessions_later(playing):
    app = playing().press("/mira deep<enter>")
    app.wait_for("The table as it stood")
    for told in (
        "Session 1 · Sat 14 Mar 2026, 20:41",
        "Do they cross?",
        "Lise's name was in the book.",
        "FAILURE WITH FEAR — Talk",
        "Sister's Keeper +1 (deep: now -1)",
    ):
        assert told in app.screen


def test_the_log_opens_on_the_newest_entry_and_is_grouped_by_session_and_scene(playing):
    app = playing(size=(100, 50))
    screen = searched(app, "L")
    order = ["─ Session 1 ", "Scene 1 begins", "Scene 2 begins", "─ Session 2 ", "─ Session 4 "]
    assert sorted(order, key=screen.index) == order
    assert "Continued: Who rang the bell?" in screen
    assert "The latest word" in selected(app)
    assert count(app) == len(FOUR_SESSIONS)


@pytest.mark.parametrize("typed", ["zoe cafe", "NOIR ZOË", '"the café"'])
def test_a_search_ignores_case_accents_and_order(playing, typed):
    app = playing()
    assert "Scene 2: Who rang the bell?" in searched(app, f"/{typed}")
    assert "Zoë keeps the Café Noir" in selected(app)
    assert count(app) == 1


def test_each_letter_narrows_the_search_and_backspace_widens_it(playing):
    app = playing()
    searched(app, "/deep s")
    assert count(app) == 2
    searched(app, "l")
    assert count(app) == 1
    assert "Nothing matches" in searched(app, "x")
    searched(app, "<backspace><backspace>")
    assert count(app) == 2


def test_pasted_text_is_searched_for_and_never_acts_as_keys(playing):
    app = playing().press("L").post(events.Paste("q"))
    assert not app.at_table
    app.press("/").post(events.Paste("ferryman"))
    app.wait_for("1 of 1")


@pytest.mark.parametrize(
    ("keys", "hits", "newest"),
    [
        ("c2", 3, "Brother Ode takes deep stress"),
        ("tstress<enter>", 2, "Brother Ode takes deep stress"),
        ("tsecret<enter>", 1, "The ferryman sank it"),
        ("o4", 1, "FAILURE WITH FEAR"),
        ("s2", 4, "The ferryman sank it"),
        ("c1tstress<enter>", 1, "Mira Voss takes deep stress"),
    ],
)
def test_filters_by_character_kind_outcome_and_session_combine_and_clear(
    playing, keys, hits, newest
):
    app = playing()
    searched(app, f"L{keys}")
    assert count(app) == hits
    assert newest in selected(app)
    searched(app, "x")
    assert count(app) == len(FOUR_SESSIONS)


def test_an_undone_entry_is_struck_through_and_can_be_hidden(playing):
    app = playing()
    searched(app, "Ls2")
    segments = [segment for strip in app.strips for segment in strip]
    assert any("slip" in segment.text and segment.style.strike for segment in segments)
    assert "slip" not in searched(app, "h")
    assert "slip" in searched(app, "h")


def test_arrows_jump_between_scenes_and_brackets_between_sessions(playing):
    app = playing()
    searched(app, "L<home>")
    assert "Mira Voss" in selected(app)
    for key, lands_on in [
        ("<right>", "Do they cross?"),
        ("<right>", "Who rang the bell?"),
        ("]", "Session 2 begins"),
        ("]", "Session 3 begins"),
        ("[", "Session 2 begins"),
        ("<left>", "Who rang the bell?"),
        ("<end>", "The latest word"),
    ]:
        assert lands_on in selected(app.press(key))


def test_a_session_is_named_once_wherever_the_list_is_scrolled_to(playing):
    app = playing(size=(80, 12))
    searched(app, "L")
    for _ in FOUR_SESSIONS:
        headings = [line.split()[2] for line in app.press("<up>").lines if line[:9] == "─ Session"]
        assert headings and len(headings) == len(set(headings))


def test_a_new_entry_does_not_move_a_list_that_was_scrolled_back(playing):
    app = playing(size=(80, 14))
    searched(app, "L")
    before = without_scrollbar(app.press("<pageup><pageup>").lines[1:])
    app.call(app.controller.campaign.send, "note -- From a seat")
    assert without_scrollbar(app.lines[1:]) == before
    assert count(app) == len(FOUR_SESSIONS) + 1
    app.press("<end>").call(app.controller.campaign.send, "note -- And another")
    assert "And another" in selected(app)


def test_a_roll_opens_to_its_stakes_dice_and_changes_and_the_table_of_its_moment(playing):
    app = playing(size=(100, 40)).press("/toll down<enter>")
    app.wait_for("The table as it stood")
    for told in ("Stakes   Talk the toll down.", "Hope 2 Fear 9 +2 = 13 vs 17", "Fear 1→2"):
        assert told in app.screen
    assert "deep" not in app.screen


def test_an_open_entry_counts_its_rows_only_if_they_do_not_fit(playing):
    app = playing(size=(100, 50))
    searched(app, "L<enter>")
    assert app.lines[0].split() == ["Log", "·", "Session", "4", "·", "entry", "2"]
    app.resize(100, 10).wait_for("1-7 of ")
    app.press("<down>").wait_for("2-8 of ")


def test_an_entry_can_be_shown_among_its_neighbours(playing):
    app = playing().press("/lise<enter>")
    app.wait_for("The table as it stood")
    assert "Talk" in searched(app, "x")
    assert "Mira Voss takes deep stress" in selected(app)


def test_a_wide_screen_shows_the_selected_entry_beside_the_list(playing):
    app = playing(size=(120, 40))
    assert "The table as it stood" in searched(app, "/lise")


def test_a_click_selects_an_entry_and_a_second_opens_it(playing):
    app = playing()
    searched(app, "L")
    app.click("The ferryman")
    assert "The ferryman" in selected(app)
    app.click("The ferryman").wait_for("The table as it stood")
    assert "The players do not see this" in app.screen


def test_a_damaged_session_is_named_and_the_others_are_searched(playing):
    app = playing()
    app.controller.campaign.folder.session_path(2).write_text("format = [")
    assert "Session 2 cannot be read" in searched(app, "/lise<tab>")
    assert count(app) == 1
    assert "apocrypha-tui" in app.press("!").screen


def test_an_aprpg_log_is_filtered_by_its_own_outcomes(playing):
    rolls = ["roll Dell strong dice 6 6", "roll Kit sharp dice 1 2", "roll Kit swift dice 3 3"]
    app = playing([*APRPG_PARTY, *rolls], system="aprpg")
    searched(app, "Lo3")
    assert (count(app), "Kit rolls Sharp" in selected(app)) == (1, True)


def test_an_empty_log_says_so_and_takes_any_key(playing):
    app = playing([]).press("L<up><enter><left>][<home><pagedown>xh")
    assert "Nothing" in app.screen
    assert app.press("<escape>").at_table


def test_looking_through_the_log_changes_nothing_at_the_table(playing):
    app = playing()
    searched(app, "/rus<escape>Lrux")
    assert app.press("q").at_table
    assert app.last == "Note — The latest word"


@pytest.mark.parametrize("keys", ["/deep", "L", "Tc"])
def test_what_a_screen_has_read_is_freed_without_the_collector(library, keys):
    def held():
        kinds = {EntrySummary, BaseJournal, Statistics}
        return sum(type(each) in kinds for each in gc.get_objects())

    with Screen(table_with(library, "apocrypha", FOUR_SESSIONS), (120, 40)) as gm, gc_paused():
        before = held()
        searched(gm, keys)
        assert held() > before
        gm.press("<escape><escape>").wait_until(lambda: held() <= before)
        assert gm.at_table


def test_what_was_searched_for_stands_out_with_its_accents(playing):
    app = playing()
    searched(app, "/zoe cafe")
    strip = app.strips[app.lines.index(selected(app))]
    band = next(segment.style.bgcolor for segment in strip if "keeps" in segment.text)
    assert [s.text for s in strip.crop(0, 79) if s.style.bgcolor != band] == ["Zoë", "Café"]


def test_the_search_is_edited_by_words_and_undone(playing):
    app = playing()
    assert "Nothing matches" in searched(app, "/deep water")
    searched(app, "<ctrl+w>")
    assert count(app) == 2
    assert "Nothing matches" in searched(app, "<ctrl+z>")


def test_tab_goes_back_to_the_search_and_a_slash_starts_another(playing):
    app = playing()
    searched(app, "/deep<tab>k<tab> slept")
    assert count(app) == 1
    searched(app, "<escape>/")
    assert count(app) == len(FOUR_SESSIONS)


def test_arrows_in_an_open_entry_go_through_the_other_hits(playing):
    app = playing()
    searched(app, "/deep")
    assert "He slept through it." in searched(app, "<enter>")
    assert "Lise's name was in the book." in searched(app, "<left>")
    app.press("<escape>")
    assert "Mira Voss takes deep stress" in selected(app)


@pytest.mark.parametrize("keys", ["L", "L<enter>", "T"])
def test_a_colon_goes_straight_to_the_prompt(playing, keys):
    app = playing().press(f"{keys}:note -- Straight there<enter>")
    assert (app.last, app.at_table) == ("Note — Straight there", True)


def test_text_that_is_dragged_over_is_copied_and_the_log_stays_open(playing):
    app = playing()
    searched(app, "L")
    x, y = app.find("The ferryman sank it")
    app.drag((x, y), (x + len("The ferryman") - 1, y)).press("<ctrl+c>")
    assert app.app.clipboard == "The ferryman"
    assert not app.at_table


def test_the_scrollbar_and_the_wheel_move_through_the_hits(playing):
    app = playing([f"note -- Number {n}." for n in range(200)])
    searched(app, "L")
    app.post(mouse(events.MouseScrollUp, 10, 10))
    assert "Number 198." in selected(app)
    app.post(mouse(events.MouseDown, 79, 22), mouse(events.MouseMove, 79, 22))
    app.post(mouse(events.MouseMove, 79, 0), mouse(events.MouseUp, 79, 0))
    assert "Number 0." in selected(app)


def test_only_the_hits_in_view_are_laid_out(playing):
    app = playing([f"note -- Number {n}." for n in range(200)])
    searched(app, "L<pageup><pageup>")
    assert len(app.app.screen.query_one(HitList).in_view) < 24


def test_a_filter_and_a_key_hint_can_be_clicked(playing):
    app = playing()
    searched(app, "/slip")
    assert "undone hidden" in app.click("hide undone").screen
    app.click("clears the search")
    assert count(app) == len(FOUR_SESSIONS)
    assert app.click("back").at_table


def test_names_and_searches_are_never_markup(playing):
    app = playing(["note -- [/] Orc [boss]"], size=(120, 40))
    assert searched(app, "/[boss]").count("[/] Orc [boss]") == 2


@pytest.mark.long
@pytest.mark.parametrize("size", [(1, 1), (9, 3), (30, 6), (116, 5), (240, 67)])
def test_the_log_takes_its_keys_at_any_size(playing, size):
    app = playing(size=size)
    searched(app, "L<pageup>[<right><home><enter><left><escape>/deep<tab>hx")
    assert app.press("<escape>").at_table
