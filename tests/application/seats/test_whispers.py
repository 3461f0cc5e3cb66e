"""Whispers and private notes reach those whom they are for, and nobody else."""

import re

import pytest

from apocrypha_tui.application.watcher import Watcher
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.storage.players.whispers import CHARACTERS_KEPT, WHISPER_LIMIT, WHISPERS_KEPT
from tests.support import WINDOWS, cli

ACT_AT_ONCE = ("roll", "pause", "undo", "redo")


def everything_seen_by(person):
    controller = person.controller
    seen = [controller.view(), [*controller.receipts()], person.notices]
    if not controller.is_gm:
        seen += controller.big_screen(), controller.recap(), controller.search_log("xyzzy", 9)
    for action in person.actions:
        if action.name not in ACT_AT_ONCE:
            try:
                seen.append(person.act(action.name).reads())
            except Refusal as refusal:
                seen.append(str(refusal))
    return repr(seen)


def with_markers(table):
    first = table.player()
    first.act("private_notes").fill(Notes="XyzzyNote")
    first.act("whisper").choose("whisper").answer("XyzzyUp")
    assert "XyzzyUp" in table.gm.act("follow_cue").reads()
    table.gm.choose("whisper").answer("XyzzyDown")
    first.act("whisper").choose("whisper").step.typing("XyzzyUnsent")
    return first


def test_a_whisper_goes_both_ways_and_shows_when_it_has_been_read(table):
    player, gm, name = table.player(), table.gm, table.names[0]
    assert (
        "not read yet"
        in player.act("whisper").choose("whisper").answer("Psst.").act("whisper").reads()
    )
    assert gm.cue == f"{name} whispers: Psst."
    assert "Psst." in gm.act("follow_cue").reads()
    assert "whisper" not in (gm.cue or "") and "not read yet" not in player.reads()
    gm.choose("whisper").answer("Nobody sees.")
    assert player.cue == "The GM whispers to you." and player.controller.unread_whispers == 1
    assert "Nobody sees." in player.act("whisper").reads()
    assert player.controller.unread_whispers == 0


def test_a_whisper_waits_for_a_player_who_is_away_even_through_a_restart(salt):
    salt.gm.act("whisper").choose("Brother").choose("whisper").answer("A dream.")
    assert "when they next sit down" in salt.gm.notices[-1]
    salt.reopen()
    assert salt.player(1).cue == "The GM whispers to you." != salt.player(0).cue


def test_whispers_and_notes_are_no_entries_and_so_no_steps_of_undo(salt):
    before = len(salt.bus.journal.entries)
    with_markers(salt)
    assert len(salt.bus.journal.entries) == before


def test_no_other_seat_and_no_watcher_is_given_a_marker(table):
    others = [table.player(1), table.spectator(), table.newcomer()]
    first = with_markers(table)
    table.do("session end", "session start")
    for other in others:
        assert "xyzzy" not in everything_seen_by(other).lower()
    watcher = Watcher(table.folder, table.plugin)
    assert "Xyzzy" not in repr([watcher.big_screen(), [*watcher.receipts()]])
    own = everything_seen_by(first)
    assert all(marker in own for marker in ("XyzzyNote", "XyzzyUp", "XyzzyDown"))


def test_the_gm_is_given_no_private_note(table):
    with_markers(table)
    assert "XyzzyUp" in table.gm.act("whisper").choose(table.names[0]).reads()
    seen = everything_seen_by(table.gm)
    assert "XyzzyNote" not in seen and "XyzzyUnsent" not in seen


@pytest.mark.slow
@pytest.mark.parametrize("game", ["salt", "night"])
def test_no_export_or_printout_holds_a_marker(request, game, tmp_path):
    table, out = request.getfixturevalue(game), tmp_path / "out"
    out.mkdir()
    with_markers(table)
    commands = [("show", "--json"), ("log",), ("recap",), ("chronicle", out / "story.html")]
    commands += ("export", out / "all"), ("export", out / "players", "--players")
    for verb, *rest in commands:
        done = cli(table.library, verb, "Salt", *rest)
        assert done.returncode == 0 and "Xyzzy" not in done.stdout, done.stderr
    files = [path for path in out.rglob("*") if path.is_file()]
    assert len(files) > 3 and not any(b"Xyzzy" in path.read_bytes() for path in files)


def test_they_follow_a_character_through_a_new_name_and_a_new_session(salt):
    with_markers(salt)
    salt.do("session end", "session start", "pc rename Mira Mirabel", "pc bench Mirabel")
    salt.reopen()
    mira = salt.player()
    assert "XyzzyNote" in mira.act("private_notes").reads()
    assert "XyzzyDown" in mira.act("whisper").reads()


@pytest.mark.parametrize("later", [(), ("session end", "session start")])
@pytest.mark.parametrize("name", ["Uma", "Tam"])
def test_they_do_not_pass_to_a_character_who_gets_the_same_id(salt, later, name):
    salt.do('pc add Tam "A +2" "B +1" "C +1"')
    tam = salt.player(2).act("private_notes").fill(Notes="XyzzyNote")
    tam.controller.whisper("XyzzyUp")
    tam.controller.close()
    salt.do("undo", f'pc add {name} "D +2" "E +1" "F +1"', *later)
    kept = "Xyzzy" in everything_seen_by(salt.player(2))
    assert kept == (name == "Tam")


def test_only_a_player_has_them(salt):
    for person in (salt.spectator(), salt.newcomer()):
        for attempt in (person.controller.whisper, person.controller.write_private_notes):
            with pytest.raises(Refusal, match="a player who has a character"):
                attempt("Hello")


def test_text_is_kept_as_typed_but_cannot_drive_a_terminal(salt):
    mira, typed = salt.player().controller, '"""[b]<i>\\ 🧙‍♀️\n\n  two'
    mira.whisper(f"{typed}\x1b")
    mira.write_private_notes(typed)
    salt.reopen()
    mira = salt.player().controller
    assert mira.whispers()[0].text == mira.private_notes() == typed


def test_a_conversation_is_bounded(salt):
    mira = salt.player().controller
    for text, reason in ((" \n", "Type something"), ("x" * (WHISPER_LIMIT + 1), "at most")):
        with pytest.raises(Refusal, match=reason):
            mira.whisper(text)
    for n in range(WHISPERS_KEPT + 1):
        mira.whisper(str(n))
    assert [each.text for each in mira.whispers()] == [*map(str, range(1, WHISPERS_KEPT + 1))]
    for _ in range(CHARACTERS_KEPT // WHISPER_LIMIT + 1):
        mira.whisper("x" * WHISPER_LIMIT)
    assert sum(len(each.text) for each in mira.whispers()) == CHARACTERS_KEPT


def test_a_damaged_file_is_named_to_the_gm_alone_and_is_not_overwritten(salt):
    mira = salt.player().act("private_notes").fill(Notes="XyzzyNote")
    [path] = (salt.folder.path / "players").iterdir()
    damaged = path.read_text().replace('"XyzzyNote"', "XyzzyNote")
    path.write_text(damaged)
    with pytest.raises(Refusal, match="The GM has been told") as refusal:
        mira.controller.write_private_notes("New")
    assert path.name not in str(refusal.value) and path.name in salt.gm.notices[-1]
    assert "Xyzzy" not in salt.gm.notices[-1] and path.read_text() == damaged


def test_a_file_saved_by_a_windows_editor_reads_the_same(salt):
    mira = salt.player().act("private_notes").fill(Notes="One\nTwo").controller
    [path] = (salt.folder.path / "players").iterdir()
    path.write_text(path.read_text(), "utf-8-sig", newline="\r\n")
    assert mira.private_notes() == "One\nTwo"


@pytest.mark.skipif(WINDOWS, reason="Windows has no such modes")
def test_other_users_of_the_gms_machine_cannot_read_them(salt):
    with_markers(salt)
    modes = [path.stat().st_mode & 0o777 for path in (salt.folder.path / "players").iterdir()]
    assert modes == [0o600, 0o600]


def approved_with_markers(table, name="Tam"):
    person = table.newcomer().send_character(name)
    table.do("approve")
    person.controller.write_private_notes("XyzzyNote")
    person.controller.whisper("XyzzyUp")
    return person


def private_words(table, name):
    controller = table.player(table.names.index(name)).controller
    return [controller.private_notes(), *(each.text for each in controller.whispers())]


@pytest.mark.parametrize("saved_by", ["this version", "0.3"])
@pytest.mark.parametrize("between", [(), ("session end", "session start")])
def test_they_follow_a_newcomer_who_is_approved_again_under_another_id(salt, between, saved_by):
    ilse = salt.newcomer()
    tam = approved_with_markers(salt)
    first_id = tam.controller.seat.character
    for path in (salt.folder.path / "players").glob("*-*-*.toml") if saved_by == "0.3" else ():
        path.write_text(re.sub(r"origin = .*\n", "", path.read_text()))
    salt.do("undo", *between)
    ilse.send_character("Ilse")
    salt.do("approve Ilse", "approve Tam")
    assert ilse.controller.seat.character == first_id
    assert salt.gm.controller.whispers.unread() == {tam.controller.seat.character: 1}
    tam.controller.whisper("Again")
    salt.do("session end", "session start", "pc rename Tam Tom", "pc rename Ilse Tam")
    salt.reopen()
    assert private_words(salt, "Tom") == ["XyzzyNote", "XyzzyUp", "Again"]
    assert private_words(salt, "Tam") == [""]


def test_they_follow_a_newcomer_who_comes_back_under_another_name(salt):
    tam = approved_with_markers(salt)
    salt.do("undo", "deny", 'pc add Ilse "A +2" "B +1" "C +1"')
    tam.act("new_character").choose("change an answer").choose("").fill(Name="Tamsin")
    tam.choose("send it again")
    salt.do("approve")
    assert private_words(salt, "Tamsin") == ["XyzzyNote", "XyzzyUp"]


def test_another_newcomer_with_the_same_name_and_id_does_not_get_them(salt):
    approved_with_markers(salt)
    assert salt.gm.controller.whispers.unread()
    salt.do("undo", "deny")
    salt.newcomer().send_character("Tam")
    salt.do("approve")
    assert private_words(salt, "Tam") == [""] and not salt.gm.controller.whispers.unread()


@pytest.mark.parametrize(("away", "follow"), [("undo", True), ("pc remove Tam", False)])
def test_they_follow_a_character_whom_the_gm_adds_again_only_after_an_undo(salt, away, follow):
    tam, ilse = (f'pc add {name} "A +2" "B +1" "C +1"' for name in ("Tam", "Ilse"))
    salt.do(tam)
    salt.player(2).controller.write_private_notes("XyzzyNote")
    salt.do(away, ilse, tam)
    assert private_words(salt, "Tam") == ["XyzzyNote" if follow else ""]
    assert private_words(salt, "Ilse") == [""]


def test_they_stay_with_a_character_whose_making_is_corrected(salt):
    made = salt.campaign.send('pc add Tam "A +2" "B +1" "C +1"')
    salt.player(2).controller.write_private_notes("XyzzyNote")
    salt.do(f'replace {made.n} with pc add Tom "A +2" "B +1" "C +1"')
    assert private_words(salt, "Tom") == ["XyzzyNote"]


@pytest.mark.parametrize("other", ["whispers-1-0123abcd.toml", "{stem} (conflicted copy).toml"])
def test_whispers_written_on_two_computers_are_one_conversation(salt, other):
    mira = salt.player().controller
    mira.whisper("On both")
    [path] = (salt.folder.path / "players").iterdir()
    shared = path.read_bytes()
    mira.whisper("There")
    path.rename(path.with_name(other.format(stem=path.stem)))
    path.write_bytes(shared)
    mira.whisper("Here")
    mira.whisper("Here")
    assert sorted(private_words(salt, "Mira Voss")) == ["", "Here", "Here", "On both", "There"]
