"""`new`, `list`, `locate`, `rename`, `delete`, `house-rules` and `check`."""

from pathlib import Path

from apocrypha_tui.storage.record.location import find_record
from tests.support import WINDOWS


def test_new_makes_an_empty_campaign_of_either_game_and_list_shows_it(app, library):
    assert "apocrypha-tui new NAME" in app("list").out
    assert app("list", "--json").json == [[]]
    assert "apocrypha-tui play the-salt-road" in app("new", "The Salt Road").out
    assert app("new", "Zoë [b]", "--system", "APRPG").status == 0
    assert app("list").out.splitlines() == [
        "The Salt Road  (apocrypha, sessions: 1)",
        "Zoë [b]  (aprpg, sessions: 1)",
    ]
    path = str(library.campaigns_dir / "zoe-b")
    assert app("list", "--json").json[0][1] == (
        {"name": "Zoë [b]", "system": "aprpg", "sessions": 1, "path": path}
    )
    assert app("show", "zoe", "--json").json[0]["characters"] == []


def test_a_name_that_looks_like_a_flag_comes_after_two_dashes(app):
    assert app("new", "--", "-40").out.startswith("Created -40")


def test_a_name_cannot_drive_the_terminal(app):
    assert "\x1b" not in app("new", "a\x1b[2Jb").out + app("list").out + app("show", "\x1b[J").err


def test_locate_names_both_places_and_makes_neither(app, library, tmp_path):
    [places] = app("locate", "--json").json
    assert places["data"] == str(library.data_dir)
    assert Path(places["config"]).is_relative_to(tmp_path / "home")
    assert app("locate").out == f"data: {places['data']}\nconfig: {places['config']}\n"
    assert [*tmp_path.iterdir()] == []


def test_the_data_dir_may_also_follow_the_command(app, tmp_path):
    app("new", "Salt", "--data-dir", tmp_path / "other")
    assert (tmp_path / "other/campaigns/salt/campaign.toml").exists()


def test_a_data_dir_that_is_a_file_is_refused(app, library):
    library.data_dir.touch()
    status, _, err = app("new", "Salt")
    assert (status, err.startswith(f"Could not write to {library.campaigns_dir}")) == (1, True)
    assert ("already exists" if WINDOWS else "not a directory") in err


def test_rename_changes_the_name(app):
    app("new", "Salt")
    assert app("rename", "salt", "Pepper").out == "Salt is now Pepper\n"
    assert app("show", "pep").out.startswith("Pepper")


def test_delete_wants_the_whole_name_and_says_where_the_campaign_went(app, library):
    app("new", "The Salt Road")
    assert app("delete", "salt").status == 1
    assert str(library.data_dir / "trash") in app("delete", "the salt road").out
    assert library.everything() == []


def test_a_campaign_with_a_broken_manifest_is_warned_of_and_can_be_deleted(app, library):
    (library.create("Broken").path / "campaign.toml").write_text("?")
    library.create("Sound")
    status, out, err = app("list")
    assert (status, out.split()[0], "apocrypha-tui check" in err) == (0, "Sound", True)
    assert app("delete", "broken").status == 0
    assert app("list").err == ""


def test_house_rules_prints_the_path_of_a_file_that_works_once_a_line_is_uncommented(app):
    app("new", "Salt")
    path = Path(app("house-rules", "salt").out.strip())
    path.write_text(path.read_text("utf-8").replace("# max = 12", "max = 20"), "utf-8")
    status, _, err = app("run", "salt", script="fear 15")
    assert (status, "fear.max 12→20" in err) == (0, True)


def test_check_passes_sound_campaigns_and_rescues_none_of_them(app, apocrypha, aprpg):
    status, out, _ = app("check", "--rescue")
    assert (status, out) == (0, "Night: sound (whole entries: 2)\nSalt: sound (whole entries: 2)\n")
    assert len(apocrypha.library.everything()) == 2


def test_check_explains_damage_and_its_advice_leads_to_a_playable_copy(app, apocrypha):
    apocrypha.do("note -- lost", "fear 9")
    path = apocrypha.folder.session_path(1)
    path.write_text(damaged := path.read_text("utf-8").replace('"lost"', '"lost'), "utf-8")
    line = damaged.splitlines().index('text = "lost') + 1
    assert '"apocrypha-tui check"' in app("show", "salt").err
    status, out, _ = app("check")
    assert status == 1
    assert all(words in out for words in (f"line {line}", "Lost: entry 3.", '"salt" --rescue'))
    status, out, _ = app("check", "salt", "--rescue")
    assert (status, "apocrypha-tui play salt-rescued" in out) == (0, True)
    assert app("run", "salt-rescued", "--json", script="fear +1").json[0]["state"]["fear"] == 10
    assert path.read_text("utf-8") == damaged


def test_check_mentions_an_unfinished_entry_without_calling_it_a_fault(app, apocrypha):
    path = apocrypha.folder.session_path(1)
    whole = path.read_bytes()
    path.write_bytes(whole[:-30])
    # After a crash, this computer's record lacks the entry too.
    recorded = find_record(apocrypha.folder) / "sessions" / path.name
    recorded.write_bytes(whole[: whole.rindex(b"\n[[entry]]")])
    status, out, _ = app("check", "salt")
    assert (status, "unfinished entry" in out) == (0, True)


def test_check_finds_mistakes_in_house_rules_and_a_campaign_without_sessions(app, apocrypha, aprpg):
    (apocrypha.folder.path / "house-rules.toml").write_text("fear.maks = 3")
    aprpg.folder.session_path(1).unlink()
    status, out, _ = app("check", "--rescue")
    assert status == 1
    assert 'Did you mean "fear.max"' in out
    assert "no session file" in out
