"""A crash can leave the last entry unfinished. It must never cost a whole one."""

import shutil

import pytest

from apocrypha_tui.storage.record.location import find_record
from apocrypha_tui.storage.sessions.file_format import split_cut
from tests.support import SOAK

LAST = {
    "apocrypha": "roll Mira Smuggler dice 10 4 -- Zoë 影",
    "aprpg": "roll Dell strong dice 3 2 -- Zoë 影",
}


def play_last(game, line):
    """The session's file, what it held before that command, and the entry that it added.

    This computer's record lacks the entry, as after a crash in the middle of writing it.
    """
    path = game.folder.session_path(game.table.session)
    whole = path.read_bytes()
    game.do(line)
    (find_record(game.folder) / "sessions" / path.name).write_bytes(whole)
    return path, whole, path.read_bytes().removeprefix(whole)


@pytest.mark.long
@pytest.mark.parametrize("zeros", [0, 5_000])
@pytest.mark.parametrize("system", LAST)
def test_cut_at_every_byte_it_opens_with_every_whole_entry_and_takes_the_next(
    request, system, zeros
):
    game = request.getfixturevalue(system)
    state = game.state
    path, whole, last = play_last(game, LAST[system])
    # All but the final newline is a whole entry, and a first newline alone is no entry at all.
    for length in range(1 if zeros else 2, len(last) - 1, 1 if SOAK else 13):
        path.write_bytes(cut := whole + last[:length] + bytes(zeros))
        game.reopen()
        assert game.state == state, length
        [notice], [backup] = game.campaign.notices, (game.folder.path / "backups").iterdir()
        assert str(backup) in notice
        assert backup.read_bytes() == cut
        backup.unlink()
        game.do("note -- next")
        assert [entry.text for entry in game.folder.journal().entries] == ["", "", "next"]
        # The next round writes over that note, which would rightly be noticed.
        shutil.rmtree(find_record(game.folder))


@pytest.mark.long
def test_a_correction_cut_at_any_byte_leaves_the_story_as_it_was(apocrypha):
    apocrypha.do("fear +2", "roll Mira Smuggler dice 3 9", "complicate")
    story = apocrypha.bus.journal.story[:]
    path, whole, last = play_last(apocrypha, "replace 3 with fear +4")
    assert last.count(b"[[entry.revision.versions]]") == 3
    for length in range(2, len(last) - 1, 1 if SOAK else 29):
        path.write_bytes(whole + last[:length])
        assert apocrypha.folder.journal().story == story, length


@pytest.mark.parametrize("ending", [b"", b"\0", b"\n\0\0\0", b"\n\n"])
def test_an_entry_that_reached_its_closing_quote_is_whole(apocrypha, ending):
    path, whole, last = play_last(apocrypha, "fear 9")
    path.write_bytes(whole + last.rstrip() + ending)
    apocrypha.reopen()
    apocrypha.do("fear +1")
    assert apocrypha.folder.journal().table.fear == 10


@pytest.mark.parametrize(
    "text", ["[entry.end] of = 'x' [[entry]]", "a\n[entry.end]\nof = 'x'\n\n[[entry]]\nn = 9"]
)
def test_a_note_cannot_pass_for_the_end_of_an_entry(apocrypha, text):
    _, whole, last = play_last(apocrypha, f"note -- {text}")
    for length in range(2, len(last) - 1):
        assert split_cut(whole + last[:length]) == (whole, last[:length])


def test_a_cut_first_entry_leaves_the_opening_table(apocrypha):
    path = apocrypha.folder.session_path(1)
    data = path.read_bytes()
    path.write_bytes(data[: data.index(b"Smuggler")])
    apocrypha.reopen()
    assert apocrypha.state["characters"] == []


def test_a_cut_is_found_in_a_file_with_windows_line_ends(apocrypha):
    path, whole, last = play_last(apocrypha, "fear 9")
    path.write_bytes((whole + last[:-20]).replace(b"\n", b"\r\n"))
    apocrypha.reopen()
    assert (apocrypha.state["fear"], len(apocrypha.campaign.notices)) == (1, 1)


def test_a_reader_passes_over_an_unfinished_entry_and_leaves_it_there(apocrypha):
    path, whole, last = play_last(apocrypha, "fear 9")
    path.write_bytes(whole + last[:60])
    assert apocrypha.folder.journal().table.fear == 1
    assert path.read_bytes() == whole + last[:60]


def test_a_second_cut_does_not_overwrite_the_first_backup(apocrypha):
    path, whole, last = play_last(apocrypha, "fear 9")
    for length in (30, 60):
        path.write_bytes(whole + last[:length])
        apocrypha.reopen()
    kept = {file.read_bytes() for file in (apocrypha.folder.path / "backups").iterdir()}
    assert kept == {whole + last[:30], whole + last[:60]}
