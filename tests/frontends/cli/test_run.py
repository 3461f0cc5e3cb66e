"""`run` and `show`, and the JSON that people script against."""

import pytest

from tests.support import cli

FIGHT = """\
pc add Mira "Smuggler +2" "Keeper +1" "Debtor +1"
foe add Tollkeeper standard vs 15 threshold 5 "Knows Every Debt +2" "Patient +1" "Cold +1"
fear 2
stress Mira Smuggler light
roll Mira Smuggler at Tollkeeper Knows dice 10 4
"""
FIGHT_STATE = {
    "system": "apocrypha",
    "session": 1,
    "fear": 1,
    "characters": [
        {
            "name": "Mira",
            "level": 1,
            "hope": 2,
            "crisis": False,
            "keywords": [
                {"name": "Smuggler", "modifier": 2, "light": 1, "deep": 0, "effective": 1}
            ],
        }
    ],
    "foes": [
        {
            "name": "Tollkeeper",
            "difficulty": 15,
            "threshold": 5,
            "stress": 2,
            "defeated": False,
            "keywords": [{"name": "Knows Every Debt", "modifier": 2, "stress": 2, "effective": 0}],
        }
    ],
    "last_roll": {"dice": [10, 4], "total": 15, "outcome": "success_hope"},
}
BRAWL = """\
pc add Dell strong 2 swift 1 smooth -2 sharp 0 strange -1 trait Brave trait Loyal flaw Rash
foe add Ghoul takes 3 deals 1
roll Dell smooth dice 1 1
harm Dell 5
attack Dell strong at Ghoul harm 1 dice 3 2
"""
BRAWL_STATE = {
    "system": "aprpg",
    "session": 1,
    "characters": [
        {
            "name": "Dell",
            "skills": {"strong": 2, "swift": 1, "smooth": -2, "sharp": 0, "strange": -1},
            "stress": 0,
            "luck": 8,
            "xp": 1,
            "unstable": True,
            "shaken": False,
            "level_up_pending": False,
        }
    ],
    "foes": [{"name": "Ghoul", "harm": 1, "defeated": False}],
    "last_roll": {"dice": [3, 2], "total": 7, "outcome": "mixed_success"},
}


def within(actual, promised):
    """The part of `actual` that `promised` speaks of, since fields may be added."""
    if isinstance(promised, dict):
        return {key: within(actual[key], value) for key, value in promised.items()}
    if isinstance(promised, list):
        return [*map(within, actual, promised)]
    return actual


@pytest.fixture
def salt(library):
    return library.create("Salt")


@pytest.mark.parametrize(
    ("system", "script", "promised"),
    [("apocrypha", FIGHT, FIGHT_STATE), ("aprpg", BRAWL, BRAWL_STATE)],
    ids=["apocrypha", "aprpg"],
)
def test_run_and_show_print_the_promised_state(app, library, system, script, promised):
    library.create("Table", system)
    result = app("run", "table", "--json", script=script)
    assert (result.status, result.err) == (0, "")
    assert [(line["ok"], [*line]) for line in result.json] == [(True, ["ok", "text", "state"])] * 5
    assert result.json[0]["state"]["last_roll"] is None
    assert within(result.json[-1]["state"], promised) == promised
    assert app("show", "table", "--json").json == [result.json[-1]["state"]]


def test_run_prints_one_log_line_a_command(app, salt):
    lines = app("run", "salt", script=FIGHT).out.splitlines()
    assert lines == [entry.line for entry in salt.journal().entries]


def test_run_stops_at_the_first_refusal_with_its_line_number(app, salt):
    status, out, err = app("run", "salt", script="# Ours\n\nfear 3\nfear 99\nfear 4\n")
    assert (status, len(out.splitlines()), err.startswith("line 4: ")) == (1, 1, True)
    assert salt.journal().table.fear == 3


def test_keep_going_gives_a_json_line_for_each_command_and_still_fails(app, salt):
    result = app("run", "salt", "--json", "--keep-going", script="fear 3\nfear 99\nfear 4")
    assert result.status == 1
    assert [(line["ok"], line["state"]["fear"]) for line in result.json] == [
        (True, 3),
        (False, 3),
        (True, 4),
    ]
    assert result.err == f"line 2: {result.json[1]['text']}\n"


def test_flags_may_come_before_between_or_after_the_names(app, salt, tmp_path):
    (script := tmp_path / "one.txt").write_text("fear +1")
    for args in (
        ("--json", "salt", script),
        ("salt", "--json", script),
        ("salt", script, "--json"),
    ):
        assert app("run", *args).json[0]["ok"]


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + FIGHT,
        FIGHT.replace("\n", "\r\n"),
        FIGHT.replace("\n", "\r"),
        FIGHT.replace("\n", " \n\n\t"),
        FIGHT.replace(" ", "\xa0").rstrip(),
        FIGHT.replace(' "', " “").replace('"', "”").replace("roll Mira", "ROLL mira"),
        b"# Zo\xeb's comment\n" + FIGHT.encode(),
    ],
    ids=["BOM", "CRLF", "CR", "spacing", "no-break spaces", "curly quotes", "Latin-1 comment"],
)
def test_a_script_as_people_save_it_runs_like_a_clean_one(app, salt, saved):
    state = app("run", "salt", "--json", script=saved).json[-1]["state"]
    assert within(state, FIGHT_STATE) == FIGHT_STATE


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_script_in_another_encoding_is_refused_and_nothing_is_garbled(app, salt, encoding):
    status, _, err = app("run", "salt", script="note -- Zoë".encode(encoding))
    assert (status, err) == (1, "line 1: This is not UTF-8 text: save the script as UTF-8.\n")
    assert salt.journal().entries == []


def test_no_part_of_a_line_that_is_too_long_is_taken_for_a_command(app, salt):
    script = "note -- " + " " * 400_000 + "fear 9\nfear +1"
    result = app("run", "salt", "--json", "--keep-going", script=script)
    assert [(line["ok"], line["state"]["fear"]) for line in result.json] == [(False, 1), (True, 2)]
    assert "20,000" in result.err


def test_a_missing_script_or_campaign_is_named(app, salt, tmp_path):
    assert "nowhere.txt (no such file" in app("run", "salt", tmp_path / "nowhere.txt").err
    assert app("run", "pepper", script="fear 2")[:2] == (1, "")


def test_the_same_seed_rolls_the_same_dice(app, salt):
    first, again, other = (app("run", "salt", "--seed", n, script="dice 20d20") for n in (1, 1, 2))
    assert first == again != other


def test_run_reads_standard_input(library, salt):
    result = cli(library, "run", "salt", stdin="note -- 影の子\n")
    assert (result.returncode, result.stdout) == (0, "Note — 影の子\n")


def test_while_a_campaign_is_open_run_is_refused_and_show_is_not(app, apocrypha):
    status, _, err = app("run", "salt", script="fear 2")
    assert (status, "is open in" in err) == (1, True)
    status, out, _ = app("show", "salt")
    assert (status, "Mira Voss" in out) == (0, True)
