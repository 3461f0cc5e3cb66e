import base64
import re

import pytest

from apocrypha_tui.application import gm_controller
from apocrypha_tui.core.grammar.words import split_line
from apocrypha_tui.features.requests.rules.assistant_rights import Program
from tests import openssh
from tests.frontends.tui.terminal.playing import WITCH

pytestmark = openssh.needs_ssh
DOWN = "\x1b[B"


@pytest.mark.slow
def test_a_player_rolls_their_keyword_against_the_declared_difficulty(gm):
    mira, ode = gm.join("Mira"), gm.join("Brother")
    gm.do("call off")
    mira.press("r", "has not declared a difficulty")
    gm.do("call vs 17 -- Or the boat sinks.")
    mira.wait_for("Stakes: Or the boat sinks.")
    mira.press(f"{DOWN}r", "by Mira")
    roll = gm.controller.table.last_roll
    assert (roll.name, roll.using, roll.difficulty) == ("Mira Voss", "Sister's Keeper", 17)
    ode.wait_for(f"= {roll.total} vs 17")
    assert "(by Mira Voss)" in gm.last and "to succeed" not in ode.text


@pytest.mark.slow
def test_a_player_spends_their_own_hope(gm):
    gm.do("hope Mira 3", "stress Mira Smuggler light free")
    mira = gm.join("Mira").press("d3 9\r", "FAILURE WITH FEAR")
    mira.press("e4", "The Hope die now shows:").press("12\r", "SUCCESS WITH HOPE")
    mira.press("h4", "clears light stress")
    assert (gm.pc("Mira").hope, gm.pc("Mira").keywords[0].light) == (2, 0)


@pytest.mark.slow
def test_a_declaration_is_a_request_and_is_paid_only_when_approved(gm, quick_reader):
    gm.do("hope Mira 4")
    mira = gm.join("Mira").press("h1There is a skiff.\r", "You have asked the GM")
    gm.wait_for("Mira Voss asks you to accept a declaration: There is a skiff.")
    gm.press("<enter>n")
    mira.wait_for("turns down")
    assert gm.pc("Mira").hope == 4
    mira.press("h1There is a rope.\r", "You have asked the GM")
    gm.wait_for("asks you to accept a declaration: There is a rope.")
    gm.press("<enter>y")
    mira.wait_for("approved by the GM")
    assert gm.pc("Mira").hope == 4 - gm.controller.bus.rules.hope.declare


@pytest.mark.slow
def test_the_gm_approves_the_request_in_the_menu_and_not_one_that_came_in_since(gm, quick_reader):
    gm.do("hope Mira 4")
    mira = gm.join("Mira").press("h1A skiff.\r", "You have asked the GM")
    gm.wait_for("asks you to accept a declaration: A skiff.")
    gm.press("<enter>")
    mira.send("h1A dragon.\r")
    gm.wait_until(lambda: "A dragon." in gm.last)
    gm.press("y")
    assert "approved by the GM" in gm.last and "A skiff." in gm.last
    assert [request.command.text for request in gm.controller.table.requests] == ["A dragon."]


def test_a_player_over_ssh_accepts_what_an_assistant_asks(keeper):
    dell = keeper.join("Dell")
    assistant = Program("assistant", "assistant", "1", [*keeper.controller.seated])
    keeper.call(
        keeper.controller.bus.send_for, assistant, split_line("pc die Dell -- At the gate.")
    )
    dell.showing("The GM asks you to accept a change: Dell dies").press("\r", "At the gate.")
    dell.press("y", "Dell is dead")
    assert keeper.last == "Dell dies · as the GM asked (by Dell) — At the gate."


@pytest.mark.slow
def test_an_aprpg_player_attacks_spends_luck_and_picks_an_option(keeper):
    dell = keeper.join("Dell").press("t1d21\r", "FAILURE")
    dell.press("e1", "FULL SUCCESS").press("e1", "picks vicious")
    assert (keeper.pc("Dell").luck, keeper.pc("Dell").harm) == (7, 2)
    assert keeper.foe("Ghoul").harm == 2


@pytest.mark.slow
@pytest.mark.parametrize("keys", ["e2", "I1"])
def test_raising_with_an_aspect_waits_for_the_gm(keeper, keys):
    dell = keeper.join("Dell").press("d1 2\r", "FAILURE")
    dell.press(f"{keys}I do not flinch\r", "asked the GM to raise the roll with Brave")
    keeper.wait_for("raise the roll with Brave: I do not flinch")
    assert keeper.controller.table.last_roll.outcome == "failure"
    keeper.press("<enter>y")
    dell.wait_for("MIXED SUCCESS")


@pytest.mark.slow
def test_an_aprpg_player_answers_a_wound_invokes_and_levels_up(keeper):
    dell = keeper.join("Dell")
    keeper.do("harm Dell 2")
    dell.wait_for("You are wounded")
    dell.press("e2", "Luck 8→7").press("I1Stands firm.\r", "invokes Brave")
    keeper.do("correct Dell xp 5")
    dell.wait_for("You have levelled up")
    dell.send("g6Tireless\r")
    keeper.wait_for("Dell levels up")
    assert keeper.pc("Dell").harm == 0 and keeper.pc("Dell").aspects[-1].name == "Tireless"


@pytest.mark.slow
def test_a_note_is_signed_and_stays_text(gm):
    mira = gm.join("Mira")
    mira.press("n\x1b[200~[b]old\x1b]0;title\x07 r\rq\x1b[201~\r", "— [b]old")
    assert gm.last == "Note (by Mira Voss) — [b]old]0;title r q"


@pytest.mark.slow
@pytest.mark.parametrize("who", ["Mira", None])
def test_a_pause_is_anonymous_and_stops_rolls_until_the_gm_resumes(gm, who, monkeypatch):
    ode = gm.join("Brother")
    gm.press("?")
    gm.join(who).press("p", "asked for a pause")
    gm.wait_for("Someone asks for a pause")
    entry = gm.entries[-1]
    assert (entry.by, entry.who, entry.line) == ("", (), "Someone asks for a pause")
    ode.press("r", "The table is paused")
    monkeypatch.setattr(gm_controller, "GLANCE", 3_600)
    gm.press("<escape><enter>")
    assert "only just come in" in gm.said and gm.controller.table.paused
    monkeypatch.setattr(gm_controller, "GLANCE", 0)
    gm.press("<enter>")
    ode.press("r", "Brother Ode rolls")


def test_the_gm_can_lock_rolling(gm):
    mira = gm.join("Mira")
    gm.press("@l")
    mira.press("r", "wait until it is unlocked")
    gm.press("l")
    mira.press("r", "Mira Voss rolls")


@pytest.mark.slow
def test_a_reroll_that_comes_too_late_touches_no_later_roll(gm):
    gm.do("hope Mira 4")
    mira = gm.join("Mira")
    mira.press("d3 9\re", "Reroll the Hope die")
    gm.do("roll Mira dice 1 7")
    mira.press("1", "Nothing was done: the roll has changed")
    assert (gm.controller.table.last_roll.dice, gm.pc("Mira").hope) == ((1, 7), 4)


@pytest.mark.slow
def test_a_seats_menu_whose_wound_is_no_longer_the_latest_opens_afresh(keeper):
    dell = keeper.join("Dell")
    keeper.do("harm Dell 4")
    dell.wait_for("You are wounded")
    dell.press("e", "cancel the wound")
    keeper.do("harm Dell 1")
    dell.wait_for("UNSTABLE")
    dell.press("2", "the wound has changed")
    assert keeper.pc("Dell").luck == 8
    dell.press("2", "by Dell")
    assert (keeper.pc("Dell").luck, keeper.pc("Dell").harm) == (7, 4)


@pytest.mark.slow
def test_two_players_at_once_are_both_applied_in_some_order(gm):
    players = gm.join("Mira"), gm.join("Brother")
    before = len(gm.entries)
    for player in players:
        player.send("rnOne\rnTwo\r")
    gm.wait_until(lambda: len(gm.entries) == before + 6)
    saved = gm.controller.campaign.folder.journal()
    assert saved.table == gm.controller.table
    assert sorted(e.by for e in saved.entries[before:]) == ["Brother Ode"] * 3 + ["Mira Voss"] * 3


@pytest.mark.slow
def test_nobody_disturbs_what_another_is_typing(gm):
    mira, ode = gm.join("Mira"), gm.join("Brother").press("nHalf a", "Half a")
    gm.press("nThe ferry")
    mira.press("r", "Mira Voss rolls")
    gm.press(" is gone.<enter>")
    assert gm.last == "Note — The ferry is gone."
    ode.press(" thought\r", "— Half a thought")


def test_undo_does_not_take_back_what_the_gm_has_not_seen(gm, monkeypatch):
    mira = gm.join("Mira")
    gm.press("?")
    mira.press("r", "Mira Voss rolls")
    monkeypatch.setattr(gm_controller, "GLANCE", 0)
    gm.call(gm.app.perform, lambda: gm.controller.send_line("undo"))
    assert "only just come in" in gm.said
    monkeypatch.setattr(gm_controller, "GLANCE", 3_600)
    gm.press("<escape>u")
    assert "only just come in" in gm.said
    monkeypatch.setattr(gm_controller, "GLANCE", 0)
    gm.press("u")
    mira.wait_for_gone("Mira Voss rolls")


@pytest.mark.slow
def test_a_benched_characters_player_watches_until_they_return(gm):
    mira = gm.join("Mira").press("i", "Your sheet")
    gm.do("pc bench Mira")
    assert "Your sheet" in mira.text
    mira.press("q", "Mira Voss is benched")
    mira.press("r", "This seat only watches")
    gm.do("pc return Mira")
    mira.press("r", "Mira Voss rolls")


def test_a_seat_follows_into_the_next_session(gm):
    mira = gm.join("Mira")
    gm.do("session start").press("<escape>").do("call vs 11")
    mira.wait_for("Session 2")
    mira.press("r", "vs 11")


@pytest.mark.slow
def test_a_seat_gets_the_colours_that_its_own_terminal_has(gm):
    full = gm.join("Mira")
    few = gm.join("Brother", env={"TERM": "xterm"})
    none = gm.join(None, "-oSetEnv=NO_COLOR=1")
    assert b"38;5;" in full.output and b"38;" not in few.output
    assert re.search(rb"[\[;]33[;m]", few.output)
    assert {c.fg for row in none.screen.buffer.values() for c in row.values()} == {"default"}
    full.send("A")
    full.wait_until(lambda: full.text.isascii())


@pytest.mark.slow
def test_a_seat_is_sent_nothing_for_a_secret_action(gm):
    mira = gm.join("Mira").press(":ro", ":ro")
    assert mira.stays_silent()
    before = len(mira.output)
    gm.do("secret -- The ferryman sank it.", "clock add Doom 4 hidden")
    gm.wait_until(lambda: gm.seating.scheduler.is_idle)
    assert mira.stays_silent() and len(mira.output) == before
    mira.press("l", ":rol")


@pytest.mark.slow
@pytest.mark.parametrize("term", ["xterm-ghostty", "alacritty"])
def test_a_modern_terminal_gets_256_colours_without_saying_so(gm, term):
    assert b"38;5;" in gm.join("Mira", env={"TERM": term}).output


@pytest.mark.slow
def test_a_seat_edits_by_words_and_types_whole_emoji(gm):
    mira = gm.join("Mira")
    mira.send(f"none two three\x1b\x7f\x1bb\x1bd{WITCH}\x1bfs\r")
    gm.wait_until(lambda: gm.last.startswith("Note"))
    assert gm.last == f"Note (by Mira Voss) — one {WITCH} s"


def test_an_old_style_mouse_report_from_a_seat_is_a_click(gm):
    mira, before = gm.join("Mira"), len(gm.entries)
    mira.press(mira.old_style_click("Owes the"), "▸Owes the")
    assert len(gm.entries) == before


def test_a_seat_copies_to_its_own_clipboard(gm):
    gm.do("note -- Lantern")
    mira = gm.join("Mira").showing("Lantern")
    mira.press(mira.drag_over("Lantern") + "\x03", "is copied")
    assert b"\x1b]52;c;" + base64.b64encode(b"Lantern") in mira.output and not gm.app.clipboard


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "who", "keys", "shown", "rest"),
    [
        ("gm", "Mira", "d6 5", "6 5", "\r"),
        ("gm", "Mira", "h", "eclar", "1A skiff.\r"),
        ("gm", "Mira", "d3 9\re", "Reroll the Hope die", "1"),
        ("keeper", "Dell", "d6", "6", "5\r"),
        ("keeper", "Dell", "I", "Brave", "1Stands firm.\r"),
    ],
)
def test_a_dialog_whose_character_is_benched_acts_for_nobody(request, game, who, keys, shown, rest):
    gm = request.getfixturevalue(game)
    if who == "Mira":
        gm.do("hope Mira 4")
    player = gm.join(who).press(keys, shown)
    player.settle()
    gm.do(f"pc bench {who}")
    before = len(gm.entries)
    player.send(f"{rest}\x1b\x1b\x1bp")
    gm.wait_until(lambda: gm.controller.table.paused or not gm.terminals)
    assert [entry.kind for entry in gm.entries[before:]] == ["pause"]
    player.wait_for("is benched")
