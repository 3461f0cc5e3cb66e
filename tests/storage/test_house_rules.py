"""`house-rules.toml`."""

import re
import tomllib

import pytest

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rules import flatten
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.game_files import load_pack
from apocrypha_tui.storage.settings.house_rules import FILE, read_house_rules, write_starting_file
from apocrypha_tui.wiring import GAMES


@pytest.fixture
def read(tmp_path):
    def read(text, system="apocrypha"):
        (tmp_path / FILE).write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_house_rules(Folder(tmp_path, "Salt", system, GAMES))

    return read


@pytest.mark.parametrize("system", GAMES)
def test_the_starting_file_changes_nothing_and_offers_every_value(tmp_path, read, system):
    text = write_starting_file(Folder(tmp_path, "Salt", system, GAMES)).read_text("utf-8")
    assert read(text, system) == {}
    values, example_page = text[text.index("\n[") :].split("# [[reference]]")
    uncommented = re.sub(r"(?m)^# ", "", values)
    assert "title" in example_page
    assert tomllib.loads(uncommented) == load_pack(GAMES[system].files)
    assert read(uncommented, system) == {}


def test_the_starting_file_never_overwrites_the_gms_own(tmp_path, read):
    read("fear.max = 9")
    assert (
        write_starting_file(Folder(tmp_path, "Salt", "apocrypha", GAMES)).read_text("utf-8")
        == "fear.max = 9"
    )


@pytest.mark.parametrize(
    "text",
    [
        "[fear]\nnudge_above = 4\n[difficulty]\ndefault = 'hard'",
        "\ufeff# Ours\r\n\r\n[fear]\r\nnudge_above = 4\r\n[difficulty]\r\ndefault = 'hard'\r\n",
        "[ Fear ]\n  Nudge-Above\xa0=4\n[DIFFICULTY]\ndefault = ' Hard '",
        "fear.'nudge above' = '4'\ndifficulty = { default = 'hard', hard = 17 }",
    ],
)
def test_a_file_as_people_type_it_reads_like_a_clean_one(read, text):
    assert read(text) == {"fear.nudge_above": 4, "difficulty.default": "hard"}


@pytest.mark.parametrize(
    ("text", "typed", "meant"),
    [
        ("[fear]\nmaks = 9", "fear.maks", "fear.max"),
        ("[hop]\nreroll = 2", "hop", "hope"),
        ("rerolls_repeat = false", "rerolls_repeat", "rulings.rerolls_repeat"),
        ("[tiers.minr]\npooled = false", "tiers.minr", "tiers.minor"),
    ],
)
def test_a_misspelt_key_gets_the_file_the_key_and_the_nearest(tmp_path, read, text, typed, meant):
    with pytest.raises(Refusal) as refusal:
        read(text)
    line = text[: text.index(typed.split(".")[-1])].count("\n") + 1
    assert str(refusal.value) == (
        f'{tmp_path / FILE}, line {line}: there is no key "{typed}". Did you mean "{meant}"?'
    )


@pytest.mark.parametrize(
    ("system", "text", "reason"),
    [
        ("apocrypha", "hope.reroll = -1", r"hope\.reroll.*at least 0"),
        ("apocrypha", "fear.max = 0", r"fear\.max"),
        ("apocrypha", "fear.max = 2.5", r"fear\.max.*whole number"),
        ("apocrypha", "fear.max = 'many'", r"fear\.max.*whole number"),
        ("apocrypha", "fear.max = true", r"fear\.max.* cannot be true or false"),
        ("apocrypha", "keywords.starting = [true, 1, 1]", "cannot be true or false"),
        ("apocrypha", "hope.start = 7", "hope.*above max"),
        ("apocrypha", "dice.sides = 1", r"dice\.sides"),
        ("apocrypha", "difficulty.default = 'easy'", "routine"),
        ("apocrypha", "tiers.minor.threshold = [3, 2]", "least comes first"),
        ("apocrypha", "rulings.rerolls_repeat = 'maybe'", "true or false"),
        ("apocrypha", "fear.max = 8\nFear.Max = 9", "given twice"),
        ("apocrypha", "\nfear.max: 8", "line 2.*not valid TOML"),
        ("apocrypha", "fear.max = 8".encode("utf-16"), "UTF-8"),
        ("aprpg", "dice.mixed_success = 11", "mixed_success"),
        ("aprpg", "harm.boxes = 0", r"harm\.boxes"),
        ("aprpg", "experience.for_yeses = [0]", "for_yeses"),
    ],
)
def test_a_value_that_cannot_work_is_refused_with_the_reason(read, system, text, reason):
    with pytest.raises(Refusal, match=rf"house-rules\.toml.*{reason}"):
        read(text, system)


@pytest.mark.parametrize("system", GAMES)
def test_no_kind_of_value_for_any_key_is_a_traceback(read, system):
    for key, _ in flatten(load_pack(GAMES[system].files)):
        for value in ("-1", "[]", "[[1]]", "nan", "1979-05-27", "[{a = 1}]"):
            try:
                assert set(read(f"{key} = {value}", system)) <= {key}
            except Refusal as refusal:
                assert key.split(".")[0] in str(refusal)


def test_lowering_the_fear_cap_says_what_became_of_the_pool_and_leaves_the_past(apocrypha):
    apocrypha.do("fear 10", "roll Mira Smuggler dice 3 9")
    path = apocrypha.folder.session_path(1)
    past = path.read_bytes()
    apocrypha.house_rules("fear.max = 8")
    [notice] = apocrypha.campaign.notices
    assert "fear.max 12→8" in notice
    assert "11→8" in notice
    assert path.read_bytes().startswith(past)
    apocrypha.reopen()
    assert apocrypha.bus.journal.table_after(4).fear == 11
    assert (apocrypha.state["fear"], len(apocrypha.bus.journal.entries)) == (8, 5)


def test_a_change_made_while_the_app_was_closed_is_logged_on_opening(aprpg):
    (aprpg.folder.path / FILE).write_text("dice.full_success = 12")
    aprpg.reopen()
    assert aprpg.bus.journal.entries[-1].kind == "rules_reload"
    aprpg.do("roll Dell strong dice 4 4")
    assert aprpg.state["last_roll"]["outcome"] == "mixed_success"


def test_house_rules_carry_into_the_next_session_without_another_entry(apocrypha):
    apocrypha.house_rules("fear.max = 20")
    apocrypha.do("session start")
    apocrypha.reopen()
    assert (apocrypha.bus.rules.fear.max, len(apocrypha.bus.journal.entries)) == (20, 1)


def test_removing_the_file_brings_back_the_usual_rules(apocrypha):
    apocrypha.house_rules("fear.max = 20")
    (apocrypha.folder.path / FILE).unlink()
    with pytest.raises(Refusal, match="12"):
        apocrypha.do("fear 15")


def test_an_undone_change_stays_undone_until_the_file_changes_again(apocrypha):
    apocrypha.house_rules("fear.max = 20")
    apocrypha.do("undo")
    apocrypha.reopen()
    assert apocrypha.bus.rules.fear.max == 12
    apocrypha.house_rules("fear.max = 20 # after all")
    assert apocrypha.bus.rules.fear.max == 20


def test_a_mistake_in_mid_play_is_told_once_and_stops_nothing(apocrypha):
    apocrypha.house_rules("fear.max = 20")
    apocrypha.house_rules("fear.maks = 8")
    apocrypha.do("fear 15", "fear 16")
    _, notice = apocrypha.campaign.notices
    assert notice.endswith('Did you mean "fear.max"? The rules in force stay as they were.')


def test_a_mistake_keeps_the_campaign_from_opening_under_the_wrong_rules(apocrypha):
    (apocrypha.folder.path / FILE).write_text("fear.maks = 8")
    with pytest.raises(Refusal, match=r"fear\.max"):
        apocrypha.reopen()


def test_the_starting_fear_applies_until_somebody_has_rolled(apocrypha):
    apocrypha.house_rules("[fear]\nstart = 4")
    assert apocrypha.table.fear == 4
    apocrypha.do("roll Mira dice 10 4")
    apocrypha.house_rules("[fear]\nstart = 2")
    assert apocrypha.table.fear == 4
