import pytest

from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.wiring import GAMES
from tests.frontends.tui.pilot import Screen, keys_of, resumed, table_with
from tests.support import Game

NEXT, DONE = "<enter>", "<ctrl+s>"


def form(*answers):
    return NEXT.join(answers) + DONE


def ready_made(name, skills, aspects, gear="", moves=""):
    named = (answer for aspect in aspects.split() for answer in (aspect, ""))
    return form(name, "One of the crew.", *skills.split(","), *named, gear, moves)


STARSHIP = [
    "H",
    "t" + form("Oxygen", "", "", "", "6", "", "Gasping at most 1"),
    "$" + form("Credits", "", "500"),
    "g" + form("Kestrel", "Hull 10/10", "Skiff"),
    "m"
    + form(
        *("Jury-rig", "When you patch a system", "sh", "credits 20", "It holds.", "", ""),
        *("Choose one.", "", "It leaks.", "oxygen -1", "It burns you.", "harm 1", ""),
        *("It blows.", "harm 1, hull -2"),
    ),
    "m<enter>" + form("Haggle", "", "sm", "", "A bargain.", "credits +50"),
    "m<enter>" + form("Refill", "", "n", "10 credits", "The tanks are full.", "oxygen +6"),
    "r" + ready_made("The Pilot", "0,2,1,-1,", "Ace Calm Vain", "Jacket"),
    "r<enter>" + ready_made("The Mechanic", ",,,,", "Handy Dry Rude", "Wrench", "jury"),
    "r<enter>" + ready_made("The Trader", "-2,0,2,1,", "Sly Kind Greedy"),
    "<escape>",
]


@pytest.fixture
def no_editor(monkeypatch):
    for variable in ("VISUAL", "EDITOR"):
        monkeypatch.delenv(variable, raising=False)


@pytest.mark.slow
def test_a_starship_setting_is_set_up_and_played_by_key_alone(library, tmp_path):
    with Screen(table_with(library, "aprpg")) as gm:
        for keys in STARSHIP[:-1]:
            assert "Undo the last change" in gm.press(keys).screen, keys
        for words in ("Oxygen", "Credits", "Kestrel", "Jury-rig, Haggle, Refill", "The Trader"):
            assert words in gm.screen
        gm.press(STARSHIP[-1]).press("Pmech<enter>Wren<enter>")
        gm.do("move Wren Jury-rig dice 3 4", "choose Wren 1")
        assert all(words in gm.screen for words in ("Wren", "480", "Oxygen"))
        gm.press(f"Hsw<ctrl+u>{tmp_path / 'starship.toml'}<enter>")
    theirs = CampaignLibrary(GAMES, tmp_path / "friend")
    with Game(theirs, tmp_path / "starship.toml", "Again", ["pc add Ash from pilot"]) as friend:
        assert [*friend.bus.rules.moves] == ["jury_rig", "haggle", "refill"]
        assert friend.state["party"]["tracks"][0]["value"] == 500
        assert [friend.pc("Ash")["skills"][skill] for skill in ("strong", "swift")] == [0, 2]
    # Besides the setting's own words, which anyone would have to type.
    other_keys = [key for key in keys_of("".join(STARSHIP)) if len(key) > 1]
    assert len(other_keys) < 100


def test_the_file_is_named_after_the_setting_and_the_report_names_the_first_screen(
    aprpg_gm, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    aprpg_gm.press("HnDeep Black<ctrl+s>sw<enter>")
    assert (tmp_path / "deep-black.toml").exists() and '"Start from a file"' in aprpg_gm.screen


def test_u_on_the_screen_takes_the_change_back(aprpg_gm):
    assert "Gold" in aprpg_gm.press("H$Gold<ctrl+s>").screen
    assert "Gold" not in aprpg_gm.press("u").screen.partition("Money")[2].partition("\n")[0]


def test_a_refused_form_keeps_all_that_was_typed(aprpg_gm):
    aprpg_gm.press("Hm" + form("Burn", "When it is hot", "", "fuel 2", "It works."))
    assert 'No track matches "fuel"' in aprpg_gm.said
    assert "When it is hot" in aprpg_gm.screen and "▸Price" in aprpg_gm.screen


def test_with_no_editor_a_mistake_is_mended_in_the_apps_own(library, no_editor):
    with Screen(table_with(library, "aprpg")) as gm:
        path = next(library.data_dir.glob("campaigns/*")) / "house-rules.toml"
        path.write_bytes(b"\xef\xbb\xbf# Ours.\r\n[tracks.fuel]\r\nmax = 4\r\nstrt = 2\r\n")
        assert "Line 4" in gm.press("H").screen
        assert "Line 4" in gm.press("e<ctrl+s>").screen and "Editing" in gm.screen
        assert "Fuel" in gm.press("<right><right>a<ctrl+s>").screen
    assert path.read_bytes() == b"\xef\xbb\xbf# Ours.\r\n[tracks.fuel]\r\nmax = 4\r\nstart = 2\r\n"


def test_a_mistake_that_keeps_a_campaign_shut_is_mended_from_the_first_screen(library, no_editor):
    folder = library.create("Salt", "apocrypha")
    (folder.path / "house-rules.toml").write_text("fear.mx = 9\n", "utf-8")
    with Screen(resumed(library)) as gm:
        assert "Line 1" in gm.press("<enter>").screen and "Mend the file" in gm.screen
        assert "1/9" in gm.press("e" + "<right>" * 6 + "a<ctrl+s>").screen


def test_with_no_editor_a_sheet_opens_in_the_apps_own(gm, no_editor):
    assert "Editing sheet.toml" in gm.press("pE").screen
    assert "throws away" in gm.press("# x<escape>").said
    assert "Editing" not in gm.press("<escape>").screen
