"""`games`, `setting`, and `--system` with a file."""

import pytest

from tests.storage.settings.samples import NIGHT_SHIFT, STARSHIP, saved


@pytest.fixture
def night(library):
    return saved(library, "night-shift.toml", NIGHT_SHIFT)


def test_games_lists_the_apps_own_first_and_installed_files_last(app, night):
    assert app("games", "--add", night).status == 0
    [listed] = app("games", "--json").json
    assert [each["id"] for each in listed[:2]] == ["apocrypha", "aprpg"]
    assert [listed[-1][key] for key in ("id", "name", "origin")] == (
        ["night-shift", "Night Shift", "installed"]
    )
    assert "Night Shift (installed)" in app("games").out
    assert "(Night Shift)" in app("new", "Ours", "--system", "Night-Shift").out
    assert app("list", "--json").json[0][0]["system"] == "night-shift"


def test_installing_again_keeps_the_file_that_it_replaces(app, library, night):
    app("games", "--add", night)
    night.write_text(NIGHT_SHIFT.replace("Night Shift", "Day Shift"), "utf-8")
    assert "trash" in app("games", "--add", night).out
    assert (library.data_dir / "trash" / night.name).read_text("utf-8") == NIGHT_SHIFT
    assert "Day Shift" in app("games").out


@pytest.mark.parametrize(
    "how", [("games", "--check"), ("games", "--add"), ("new", "A", "--system")]
)
def test_a_faulty_file_gets_a_line_for_each_fault_and_makes_nothing(app, library, night, how):
    night.write_text(
        NIGHT_SHIFT.replace("max = 3", "mx = 3").replace("max = 5", "max = 0"), "utf-8"
    )
    status, _, err = app(*how, night)
    assert status == 1 and not library.data_dir.exists()
    assert [line.split(": ")[0] for line in err.splitlines()] == [
        f"{night}, line 9",
        f"{night}, line 20",
    ]


def test_check_warns_of_an_outcome_that_can_never_come_up_and_passes(app, night):
    night.write_text(NIGHT_SHIFT.replace("min = 7", "min = 10"), "utf-8")
    status, out, _ = app("games", "--check", night)
    assert status == 0 and out.startswith(f"warning: {night}, line 15:")
    assert out.endswith("Night Shift can be played.\n")


def test_odds_follow_a_game_or_a_setting(app, library, night):
    assert app("odds", "--system", night, "--mod", "1", "--json").json == [
        {"outcomes": {"hit": "5/18", "mixed": "4/9", "miss": "5/18"}}
    ]
    hard = saved(library, "hard.toml", "extends = 'aprpg'\ndice.full_success = 12")
    [odds] = app("odds", "--system", hard, "--mod", "0", "--json").json
    assert odds["outcomes"]["full_success"] == "1/36"


def test_an_unknown_game_gets_the_near_one_or_else_the_list(app):
    assert 'Did you mean "aprpg"?' in app("new", "A", "--system", "arpg").err
    assert "apocrypha, aprpg" in app("new", "A", "--system", "chess").err.replace(" or", ",")


def test_a_setting_starts_the_same_campaign_in_another_data_folder(app, library, tmp_path):
    app("new", "Ours", "--system", saved(library, "ship.toml", STARSHIP))
    app("run", "Ours", script="track add Fuel max 4")
    assert "Wrote Starship" in app("setting", "Ours", tmp_path / "out.toml").out
    other = "--data-dir", tmp_path / "other"
    app("new", "Ours", "--system", tmp_path / "out.toml", *other)
    ours, theirs = (app("show", "Ours", "--json", *where).json[0] for where in ((), other))
    assert (theirs["party"], theirs["groups"]) == (ours["party"], ours["groups"])
    app("run", "Ours", script="track add Water")
    assert "--force" in app("setting", "Ours", tmp_path / "out.toml").err
    assert app("setting", "Ours", tmp_path / "out.toml", "--force").status == 0
