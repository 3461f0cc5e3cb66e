import re

import pytest

from tests.frontends.tui.pilot import Screen, demo_of, table_with
from tests.support import APOCRYPHA_PARTY, APRPG_PARTY

TWO_SESSIONS = [
    *APOCRYPHA_PARTY,
    "roll Ode Bell dice 9 9",
    "session start",
    "fear 11",
    *["roll Mira Keeper dice 2 5"] * 3,
    "roll Mira Keeper dice 12 3",
    "interrupt",
    "roll Ode Flood dice 1 1",
    "undo",
]


@pytest.fixture
def app(library):
    with Screen(table_with(library, "apocrypha", TWO_SESSIONS)) as screen:
        yield screen.press("T")


def figures(app, label):
    """The words after a label and its bar, as far as the pane's edge."""
    after = app.screen.partition(f" {label} ")[2]
    return re.findall(r"[\w.%]+", re.split("[│\n]", after)[0])


def test_the_spotlight_shows_who_has_rolled_and_who_has_not(app):
    assert "Session 2" in app.lines[0] and "4 rolls" in app.lines[0]
    assert figures(app, "Mira Voss") == ["4", "100%", "latest"]
    assert figures(app, "Brother Ode") == ["0", "0%", "never"]


def test_outcomes_stand_beside_their_exact_expectation(app):
    # Of the 144 throws at +1 against 14, 36 succeed with Hope and 30 fail with Fear.
    assert figures(app, "Success with Hope") == ["1", f"{4 * 36 / 144:.1f}"]
    assert figures(app, "Failure with Fear") == ["3", f"{4 * 30 / 144:.1f}"]
    assert figures(app, "Critical Failure")[0] == "0"


def test_fear_is_counted_as_earned_spent_and_lost_at_the_cap(app):
    totals = [figures(app, f"Fear {how}")[0] for how in ("earned", "spent", "lost at the cap")]
    assert totals == ["1", "3", "2"]


def test_keywords_never_used_are_listed_for_the_session_or_the_campaign(app):
    assert "Bell Priest · Survived the Flood · Seeks Pardon" in app.screen
    app.press("c").wait_for("5 rolls")
    assert "Survived the Flood · Seeks Pardon" in app.laid_out().screen
    assert "Bell Priest" not in app.screen and "Keeper" not in app.screen


def test_arrows_and_clicks_go_through_the_sessions_and_the_campaign(app):
    app.press("<left>").wait_for("1 roll ")
    assert figures(app.laid_out(), "Brother Ode") == ["1", "100%", "latest"]
    app.click("Campaign")
    app.wait_for("The whole campaign")
    assert figures(app.laid_out(), "Brother Ode") == ["1", "20%", "4", "ago"]
    assert "Session 2" in app.press("s").lines[0]
    assert app.press("<escape>").at_table


def test_a_roll_made_while_the_screen_is_open_is_counted(app):
    app.call(app.controller.campaign.send, "roll Ode")
    assert "5 rolls" in app.lines[0]


def test_a_damaged_session_is_named_and_left_out(app):
    app.controller.campaign.folder.session_path(1).write_text("format = [")
    app.press("c").wait_for("Session 1 cannot be read")
    app.wait_for("Spotlight")
    assert "4 rolls" in app.lines[0]


@pytest.mark.long
@pytest.mark.parametrize("size", [(40, 8), (60, 20), (120, 40), (200, 60)])
def test_every_pane_can_be_reached_at_any_size(app, size):
    app.resize(*size)
    seen = "".join(app.press(keys).laid_out().screen for keys in ("", *["<pagedown>"] * 8))
    assert all(title in seen for title in ("Spotlight", "Outcomes", "Over time", "never used"))


def test_the_title_says_while_there_is_more_below(app):
    assert "more ↓" not in app.lines[0]
    app.resize(60, 12).wait_for("more ↓")
    app.press("<end>").wait_until(lambda: "more ↓" not in app.lines[0])
    assert "never used" in app.screen


def test_a_renamed_keyword_is_counted_as_one(library):
    renamed = [*TWO_SESSIONS, "keyword edit Mira Keeper name Lantern", "roll Mira Lantern"]
    with Screen(table_with(library, "apocrypha", renamed), (120, 40)) as app:
        assert figures(app.press("T"), "Mira Voss's Lantern") == ["5"]
        assert app.screen.count("Lantern") == 1 and "Sister's Keeper" not in app.screen


def test_the_half_of_a_split_keyword_that_keeps_its_name_is_listed_once(library):
    with Screen(demo_of(library, "apocrypha"), (120, 40)) as app:
        app.press("Tc").wait_for("27 rolls")
        assert figures(app.laid_out(), "Ysolde Marr's Warden's Pike") == ["3"]


def test_a_session_with_no_roll_yet_opens_on_the_campaign(library):
    with Screen(table_with(library, "apocrypha", [*TWO_SESSIONS, "session start"])) as app:
        app.press("T").wait_for("5 rolls")
        assert "The whole campaign" in app.lines[0]


def test_an_empty_campaign_has_empty_charts(library):
    with Screen(table_with(library, "apocrypha")) as app:
        assert "The party is empty" in app.press("T<left><right><down>").screen


def test_aprpg_counts_its_own_outcomes_and_tracks(library):
    script = [*APRPG_PARTY, "roll Dell swift dice 1 2", "harm Kit 3", "stress Kit 2"]
    with Screen(table_with(library, "aprpg", script)) as app:
        app.press("T")
        assert figures(app, "Failure") == ["1", f"{10 / 36:.1f}"]
        totals = [
            figures(app, it)[0] for it in ("Harm taken", "Stress marked", "Experience gained")
        ]
        assert totals == ["3", "2", "1"]
        assert "Skills never used" in app.screen
