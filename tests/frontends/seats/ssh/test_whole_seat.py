"""A newcomer's whole evening, through a real ssh client."""

import re

import pytest

from apocrypha_tui.frontends.seats.admission import seating
from apocrypha_tui.frontends.seats.admission.places import NEWCOMER
from tests import openssh
from tests.application.seats.players import PARTIES
from tests.frontends.seats.ssh.hosts import Host

pytestmark = openssh.needs_ssh
DONE, BACK = "\x13", "\x03"
ANSWERS = {
    "apocrypha": ["Tam", "Ferryman", "Flood", "Debt"],
    "aprpg": ["Tam", "", "Bold", "Kind", "Nosy"],
    "lanterns": ["Tam", ""],
}


def newcomer(gm):
    return gm.dial(gm.seating.codes[NEWCOMER]).showing("q leave")


@pytest.mark.slow
@pytest.mark.parametrize("system", PARTIES)
def test_a_newcomer_makes_a_character_and_comes_back_by_its_code(library, tmp_path, system):
    with Host(library, tmp_path, system, PARTIES[system]) as gm:
        tam = newcomer(gm).press("b", "That needs a character")
        tam.press("\r" + "".join(f"{each}{DONE}" for each in ANSWERS[system]), "send it to the GM")
        tam.press("\r", "with the GM")
        gm.wait_for("Tam asks you to accept a new character")
        gm.press("<enter>y")
        code = re.search(r"\w{4}-\w{4}", tam.showing("Your own code").text)[0]
        tam.press(f"Ee\t\tTall.{DONE}", "notes rewritten").press("b2d6\r", "Dice: 2d6")
        tam.press(f"NMine.{DONE}", "Your private notes are kept")
        again = gm.dial(code).showing("you play Tam")
        again.press("N", "Mine.")
        assert gm.pc("Tam").notes == "Tall."
        files = [path for path in (tmp_path / "data").rglob("*") if path.is_file()]
        assert not any(code.encode() in path.read_bytes() for path in files)


def test_a_refused_step_goes_back_to_the_answer_at_fault(gm):
    tam = newcomer(gm).press(f"\r\t\t{DONE}", "Fill in the name")
    tam.press(f"Mira Voss\t{DONE}", "already").press(f"\x15Tam\tA ferryman\t0\t\t{DONE}", "range")
    tam.press(f"1{DONE}", "step 2 of 4")


@pytest.mark.slow
def test_a_newcomer_picks_a_ready_made_character_and_names_it(gm, library, quick_reader):
    [folder] = (library.data_dir / "campaigns").iterdir()
    keywords = ", ".join(f'{{ name = "{name}", modifier = 1 }}' for name in "ABC")
    (folder / "house-rules.toml").write_text(
        f'[playbooks.pilot]\nabout = "Flies well."\nkeywords = [{keywords}]\n', "utf-8"
    )
    gm.do("note -- Welcome.")
    tam = newcomer(gm).press("\r", "Flies well.").press("\r", "What are they called?")
    tam.press("Tam\r", "Sent.")
    gm.wait_for("Tam asks you to accept a new character")
    gm.press("<enter>y")
    tam.showing("Your own code")
    assert gm.pc("Tam").concept == "Pilot"


@pytest.mark.slow
def test_a_dropped_line_costs_a_newcomer_no_answer(gm):
    first = newcomer(gm).press(f"\rTam{DONE}Ferryman{DONE}", "step 3 of 4")
    first.kill()
    newcomer(gm).press("\r", "Go on with Tam").press("\r", "Ferryman").press("\r", "step 3 of 4")


@pytest.mark.slow
def test_whispers_and_private_notes_are_in_no_byte_sent_to_another_seat(gm, quick_reader):
    others = gm.join("Brother"), gm.join(None), newcomer(gm)
    mira = gm.join("Mira").press(f"NXyzzyNote{DONE}", "are kept").press("W\rXyzzyUp\r", "not read")
    gm.wait_for("Mira Voss whispers: XyzzyUp")
    gm.press("<enter><enter>XyzzyDown<enter>")
    mira.wait_for("XyzzyDown")
    others[0].press("W", "Nothing yet").press(BACK, "q leave")
    for other in others:
        other.press("y", "Previously").press(BACK, "q leave").press("/", "newest first")
        other.press("yzz", "Nothing")
        assert b"Xyzzy" not in other.output


@pytest.mark.slow
def test_a_revealed_card_is_a_spectators_handout_and_a_players_reading(gm):
    mira, spectator = gm.join("Mira"), gm.join(None)
    gm.do('card add Orsolya person known "She rings." -- Xyzzy', "card reveal Orsolya")
    spectator.wait_for("She rings.")
    mira.showing("The GM reveals Orsolya").press("G\r", "A revealed card").wait_for("She rings.")
    assert b"Xyzzy" not in mira.output + spectator.output


@pytest.mark.slow
def test_a_flood_of_every_kind_shares_one_limit_and_leaves_the_gms_typing_alone(gm, monkeypatch):
    monkeypatch.setattr(seating, "_ACTIONS_PER_SECOND", 0)
    mira, ode, before = gm.join("Mira"), gm.join("Brother"), len(gm.entries)
    gm.press("nHalf a")
    rounds = seating.ACTION_BURST // 4
    for n in range(rounds):
        mira.press(f"W\rPsst {n}\r", f"Psst {n}").press(BACK, "q leave")
        mira.press(f"b1d{n + 2}\r:hope Mira {n + 2}\rN{n}{DONE}", "notes are kept")
    mira.press("W\rOnce more\r", "too fast")
    ode.press("r", "Brother Ode rolls")
    assert gm.press(" thought.<enter>").last == "Note — Half a thought."
    assert len(gm.entries) == before + 2 * rounds + 2
    assert len(gm.controller.table.requests) == rounds
    assert len(gm.controller.whispers.conversation(gm.pc("Mira").id)) == rounds


def test_a_player_who_comes_back_to_a_dead_character_is_told_and_makes_another(gm):
    gm.join("Mira").kill()
    code = gm.code("Mira")
    gm.wait_for("0 seated")
    gm.do("pc die Mira -- The tide.")
    mira = gm.dial(code).showing("While you were away: Mira Voss dies")
    mira.press("i", "Smuggler").press(BACK, "q leave").press("\r", "What are they called?")
