"""An adversary's label tells nothing of those that wait out of sight."""

import random
import re

import pytest

from apocrypha_tui.core.context import Seat
from apocrypha_tui.features.table.rules.public import public_foes
from tests.exchange.files import export, import_into, saved
from tests.features.tables import StoryGame
from tests.support import APOCRYPHA_PARTY, APRPG_PARTY

GUARD = "foe add Guard takes 3 deals 1"


@pytest.fixture
def aprpg(library):
    with StoryGame(library, "aprpg", "Night", APRPG_PARTY) as game:
        yield game


@pytest.fixture
def apocrypha(library):
    with StoryGame(library, "apocrypha", "Salt", APOCRYPHA_PARTY) as game:
        yield game


def seen(game):
    return [foe.name for foe in public_foes(game.table)]


@pytest.mark.parametrize("waiting", [3, 6])
def test_newcomers_are_not_numbered_after_those_who_wait(aprpg, waiting):
    aprpg.do(f"{GUARD} count {waiting} waiting", GUARD, f"{GUARD} count 2")
    assert seen(aprpg) == ["Guard", "Guard (A)", "Guard (B)"]


def test_those_who_wait_keep_their_labels_and_the_gm_can_type_a_newcomers_number(aprpg):
    aprpg.do(f"{GUARD} count 6 waiting", GUARD, 'foe enter "Guard 2"')
    aprpg.reopen()
    assert aprpg.do('foe harm "Guard 7" 1', "foe harm Guard 7 1").startswith("Guard takes")
    assert seen(aprpg) == ["Guard 2", "Guard"]
    assert "No adversary" in aprpg.refused('attack Dell strong at "Guard 7"', seat=Seat(1))
    assert aprpg.do(f"{GUARD} waiting").endswith("Guard 8")


def test_those_who_were_discarded_unseen_do_not_count(aprpg):
    aprpg.do(f"{GUARD} count 2 waiting", 'foe remove "Guard 2"', 'foe remove "Guard 1"', GUARD)
    assert seen(aprpg) == ["Guard"]


def test_those_whom_the_players_have_met_still_count(aprpg):
    aprpg.do(f"{GUARD} count 3", 'foe withdraw "Guard 3"', 'foe remove "Guard 3"', GUARD)
    assert seen(aprpg) == ["Guard 1", "Guard 2", "Guard 4"]


def test_a_copy_of_a_lettered_adversary_is_of_its_kind(aprpg):
    aprpg.do(f"{GUARD} count 6 waiting", f"{GUARD} count 2", 'foe copy "Guard (B)" count 2')
    assert seen(aprpg)[2:] == ["Guard (C)", "Guard (D)"]


@pytest.mark.parametrize("number", [1, 4, 6])
def test_the_first_to_enter_has_no_number_and_answers_to_the_one_that_the_gm_knew(aprpg, number):
    told = aprpg.do(f"{GUARD} count 6 waiting", f'foe enter "Guard {number}"')
    assert told == f"Guard enters play · Guard {number} is now Guard"
    assert aprpg.players_log.endswith("\nGuard enters play")
    aprpg.reopen()
    aprpg.do(f"foe harm Guard {number} 1", f"foe heal Guard {number}", "foe harm Guard 1")
    assert aprpg.foe("Guard")["harm"] == 1


def test_a_group_that_enters_whole_keeps_its_labels(aprpg):
    aprpg.do(f"{GUARD} count 3 waiting")
    assert (
        aprpg.do("foe enter Guard 3 Guard 1 Guard 2") == "Guard 3, Guard 1 and Guard 2 enter play"
    )


def test_one_who_was_met_returns_under_the_same_label(aprpg):
    aprpg.do(f"{GUARD} count 3", f"{GUARD} count 2 waiting", "foe withdraw Guard 3")
    assert aprpg.do("foe withdraw Guard 2", "foe enter Guard 3") == "Guard 3 enters play"


def test_a_number_that_is_part_of_a_name_stays(aprpg):
    aprpg.do(*(f'foe add "Unit {n}" takes 3 deals 1 waiting' for n in (9, 731)))
    assert aprpg.do("foe enter Unit 731") == "Unit 731 enters play"


def test_an_encounter_counts_only_those_met(aprpg):
    aprpg.do(f"{GUARD} count 6 waiting", "encounter add Gate Guard 5 Guard 6")
    aprpg.do("encounter start Gate")
    assert seen(aprpg) == ["Guard (A)", "Guard (B)"]


def test_a_plan_counts_only_those_met(aprpg):
    aprpg.do(f"{GUARD} count 6 waiting")
    aprpg.write("Gate", "## Adversaries\n- Guard 6", "scene")
    aprpg.do("scene start from Gate -- Who goes there?")
    assert seen(aprpg) == ["Guard"]
    assert "Guard 6" not in aprpg.players_log


MINOR = "foe add Guard minor vs 10 threshold 2"


def test_a_summons_counts_only_those_met(apocrypha):
    apocrypha.do(f"{MINOR} count 6 waiting", *(f"foe remove Guard {n}" for n in range(1, 6)))
    apocrypha.do("foe add Captain minor vs 10 threshold 2 ability Whistle 1 summon Guard 1")
    apocrypha.do("fear 3", "ability Captain Whistle")
    assert "Guard 6" not in apocrypha.players_log
    assert seen(apocrypha) == ["Guard", "Captain"]


def guard(number, status):
    return f"## Guard {number} (Minor)\n**Stress Threshold**: 2\n**Status**: {status}\n"


@pytest.mark.parametrize("prepared", [True, False])
def test_an_import_counts_only_those_met_and_knows_them_again(apocrypha, prepared):
    if prepared:
        apocrypha.do(f"{MINOR} count 6 waiting")
    text = "".join(guard(n, "in play" if n == 6 else "waiting") for n in range(1, 7))
    import_into(apocrypha, [saved(apocrypha, "guards.md", text)], replace=True)
    assert seen(apocrypha) == ["Guard"]
    import_into(apocrypha, [saved(apocrypha, "guards.md", guard(6, "defeated"))], replace=True)
    assert (seen(apocrypha), apocrypha.foe("Guard")["status"]) == (["Guard"], "defeated")


def test_a_campaign_that_moves_keeps_the_labels_that_its_players_know(apocrypha, library, tmp_path):
    apocrypha.do(f"{MINOR} count 2", "foe withdraw Guard 1")
    export(apocrypha.folder, tmp_path / "out")
    with StoryGame(library, "apocrypha", "Moved") as moved:
        import_into(moved, [tmp_path / "out"])
        assert seen(moved) == ["Guard 2"]


@pytest.mark.parametrize("seed", range(8))
def test_no_number_is_higher_than_the_count_of_those_met(aprpg, seed):
    chance, met, labels = random.Random(seed), set(), {}
    for _ in range(16):
        waiting = [foe.name for foe in aprpg.table.foes if foe.status == "waiting"]
        in_play = [foe.name for foe in aprpg.table.foes if foe.status == "in_play"]
        lines = [f"{GUARD} count {chance.randint(1, 4)} {how}" for how in ("", "waiting")]
        if some := chance.sample(waiting, min(len(waiting), chance.randint(1, 3))):
            lines += [" ".join(["foe enter", *(f'"{name}"' for name in some)])] * 3
            lines.append(f'foe remove "{some[0]}"')
        lines += (f'foe withdraw "{name}"' for name in in_play[:1])
        aprpg.do(chance.choice(lines))
        met |= {foe.id for foe in aprpg.table.foes if foe.status == "in_play"}
        assert all(int(n) <= len(met) for n in re.findall(r"Guard (\d+)", aprpg.players_log))
        assert all(labels.setdefault(foe.name, foe.id) == foe.id for foe in aprpg.table.foes)
    for label, foe in labels.items():
        if any(each.id == foe for each in aprpg.table.foes):
            assert aprpg.campaign.send(f'foe edit "{label}" takes 9').command["foe"] == foe
            aprpg.do("undo")
