"""Cards, players' files and house rules that a sync tool or an accident has damaged."""

import os
import shutil
import subprocess
import sys

import pytest

from apocrypha_tui.cli import main
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.notebook.menus.earlier_versions import earlier_versions
from apocrypha_tui.storage.record import file_versions as versions
from apocrypha_tui.storage.record.location import find_record, records_dir
from tests.application.seats.players import Seated
from tests.frontends.tui.pilot import Screen, launcher_on, resumed
from tests.support import WINDOWS

SECRET = "She drowned the bell.\n\nHer brother knows, and keeps silent."
NOTES = "XyzzyNote on the bell"


class Table(Seated):
    """Mira has whispered and written notes, Vex is a card, and there are house rules."""

    def __init__(self, library):
        super().__init__(library, "apocrypha")
        self.do(f"card add Vex person -- {SECRET}")
        self.house_rules("[fear]\nmax = 9\n\n[hope]\nmax = 5\n")
        self.do("fear 2")
        self.mira.whisper("XyzzyFirst")
        self.mira.write_private_notes(NOTES)
        self.paths = {
            "card": self.folder.path / "notebook" / "Vex.md",
            "rules": self.folder.path / "house-rules.toml",
            "whispers": next(self.folder.path.glob("players/whispers-*")),
            "notes": next(self.folder.path.glob("players/notes-*")),
        }

    @property
    def mira(self):
        return self.player().controller

    @property
    def card(self):
        return self.campaign.notebook.cards()[0]

    def edit_card(self, more):
        draft = self.campaign.notebook.draft(self.card.id)
        self.campaign.notebook.save(draft, draft.text + more)

    def look(self):
        """What the app has noticed, once its notebook has caught up."""
        self.campaign.notebook.refresh()
        self.gm.controller.look_for_lost_files()
        return [loss.headline for loss in self.campaign.lost_files.open]


@pytest.fixture
def salt(library):
    with Table(library) as table:
        yield table


@pytest.fixture
def check(salt, capsys):
    """Runs `check` with the campaign closed, and gives its status and all that it printed."""

    def run(*flags):
        salt.campaign.close()
        status = main(["--data-dir", str(salt.library.data_dir), "check", "Salt", *flags])
        printed = "".join(capsys.readouterr())
        assert "Xyzzy" not in printed
        return status, printed

    return run


def damage(path, how):
    data = path.read_bytes()
    if how == "is missing":
        path.unlink()
    else:
        path.write_bytes(b"" if how == "is empty" else data[: len(data) // 2 - 1])


EVERY_FILE = pytest.mark.parametrize("file", ["card", "rules", "whispers", "notes"])
EVERY_DAMAGE = pytest.mark.parametrize("how", ["is missing", "is empty", "is cut short"])


@EVERY_FILE
@EVERY_DAMAGE
def test_check_names_a_file_that_is_missing_empty_or_cut_and_restores_it(salt, check, file, how):
    path = salt.paths[file]
    whole = path.read_bytes()
    assert check()[0] == 0
    damage(path, how)
    status, printed = check()
    assert status == 1 and f"{how}: {path}" in printed and "--restore" in printed
    assert check("--restore")[0] == 0 and path.read_bytes() == whole
    assert WINDOWS or file in ("card", "rules") or path.stat().st_mode & 0o777 == 0o600


@EVERY_FILE
@EVERY_DAMAGE
def test_the_app_speaks_up_once_and_restores_without_showing_private_words(salt, file, how):
    path = salt.paths[file]
    salt.gm.controller.whispers.mark_read(salt.table.characters[0].id, by_gm=True)
    whole = path.read_bytes()
    assert salt.look() == []
    damage(path, how)
    assert salt.look() == salt.look() != [] and how in salt.gm.cue
    assert sum(how in notice for notice in salt.gm.notices) == 1
    page = salt.gm.act("follow_cue").reads()
    assert "Xyzzy" not in page and ("keeps silent" in page) == (file == "card")
    salt.gm.choose("restore")
    assert path.read_bytes() == whole and salt.look() == [] and how not in str(salt.gm.cue)
    assert salt.table.house == {"fear.max": 9, "hope.max": 5}
    assert NOTES not in repr(salt.gm.notices)


@pytest.mark.parametrize("where", ["app", "command line"])
def test_a_loss_that_is_declined_is_not_asked_about_again(salt, check, where):
    salt.paths["card"].unlink()
    if where == "app":
        salt.gm.controller.whispers.mark_read(salt.table.characters[0].id, by_gm=True)
        salt.look()
        salt.gm.act("follow_cue").choose("accept")
    else:
        assert check("--decline", "vex")[0] == 0
    salt.reopen()
    assert salt.look() == [] and check()[0] == 0 and not salt.paths["card"].exists()
    assert check("--restore", "Vex.md")[0] == 0 and SECRET in salt.paths["card"].read_text()


def test_a_card_that_sync_writes_over_is_kept_without_a_word_and_can_be_restored(salt):
    path, gm = salt.paths["card"], salt.gm
    ours, told = path.read_bytes(), len(gm.notices)
    path.write_text("The other laptop's Vex.\n")
    assert salt.look() == [] and not any("Vex" in notice for notice in gm.notices[told:])
    gm.follow(earlier_versions(gm.controller, salt.card)).choose("saved here")
    assert "drowned the bell" in gm.reads() and "other laptop" in gm.reads()
    gm.choose("restore")
    assert path.read_bytes() == ours and salt.look() == []
    gm.follow(earlier_versions(gm.controller, salt.card)).choose("as found").choose("restore")
    assert salt.card.text.strip() == "The other laptop's Vex."


def test_the_command_line_restores_a_card_that_was_written_over_by_its_name(salt, check):
    salt.paths["card"].write_text("The other laptop's Vex.\n")
    assert check()[0] == 0 and "no earlier version" in check("--restore", "Nobody")[1]
    assert check("--restore", "vex")[0] == 0 and SECRET in salt.paths["card"].read_text()


@pytest.mark.parametrize("file", ["card", "rules"])
def test_a_file_that_is_back_at_an_earlier_version_is_a_loss(salt, file):
    path = salt.paths[file]
    old = path.read_bytes()
    if file == "card":
        salt.edit_card("She has the key.\n")
    else:
        salt.house_rules("[fear]\nmax = 10\n")
        salt.do("fear 3")
    path.write_bytes(old)
    assert ["back at an earlier version" in headline for headline in salt.look()] == [True]


@pytest.mark.parametrize(
    "edit",
    [
        lambda data: data + b"More.\n",
        lambda data: data.rpartition(b"\n\n")[0] + b"\n",
        lambda data: data.rpartition(b"\n\n")[0],
        lambda data: data.replace(b", and keeps silent", b""),
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
    ],
)
def test_an_ordinary_edit_of_a_card_is_no_loss(salt, edit):
    path = salt.paths["card"]
    path.write_bytes(edit(path.read_bytes()))
    assert salt.look() == []


def test_a_loss_ends_by_itself_when_the_rest_of_the_sync_arrives(salt):
    path = salt.paths["card"]
    whole = path.read_bytes()
    path.write_bytes(b"")
    assert salt.look()
    path.write_bytes(whole + b"More.\n")
    assert salt.look() == []


@pytest.mark.parametrize(
    "lines",
    [["card remove Vex"], ["card rename Vex Vesper"], ["card rename Vex Vesper", "undo"]],
)
def test_what_the_gm_does_to_a_card_in_the_app_is_no_loss(salt, check, lines):
    salt.edit_card("She has the key.\n")
    salt.do(*lines)
    assert salt.look() == []
    if "rename" in lines[0]:
        assert earlier_versions(salt.gm.controller, salt.card).choices
    assert check()[0] == 0


@pytest.mark.parametrize("to", ["Vesper.md", "People/Vex.md", ".trash/abc/Vex.md"])
def test_a_card_that_is_renamed_moved_or_trashed_elsewhere_is_no_loss(salt, check, to):
    new = salt.paths["card"].parent / to
    new.parent.mkdir(parents=True, exist_ok=True)
    salt.paths["card"].rename(new).write_text(new.read_text() + "And one more line.\n")
    assert check()[0] == 0
    salt.reopen()
    assert salt.look() == salt.look() == []
    if ".trash" not in to:
        assert len(earlier_versions(salt.gm.controller, salt.card).choices) == 1
        new.write_text("")
        assert salt.look() == [f"The card {new.stem} is empty"]


def test_a_card_is_not_taken_for_its_lost_twin(salt):
    salt.do(f"card add Twin person -- {SECRET}")
    salt.paths["card"].unlink()
    assert salt.look() == ["The card Vex is missing"]


def test_only_the_vault_cards_that_the_app_wrote_are_kept_and_only_while_it_is_there(
    salt, tmp_path
):
    (vault := tmp_path / "vault").mkdir()
    for name in ("Abbey", "Bell"):
        (vault / f"{name}.md").write_text(f"All about the {name}.\n")
    salt.campaign.notebook.link(vault)
    salt.edit_card("Ours.\n")
    salt.look()
    away = vault.rename(tmp_path / "unplugged")
    assert salt.look() == []
    for path in away.rename(vault).iterdir():
        path.write_text("")
    assert salt.look() == ["The card Abbey is empty"]


def test_files_from_before_there_was_a_record_are_kept_once_the_app_has_seen_them(salt):
    salt.campaign.close()
    shutil.rmtree(records_dir())
    salt.reopen()
    assert salt.look() == []
    for path in salt.paths.values():
        path.write_text("")
    assert len(salt.look()) == len(salt.paths)
    salt.gm.act("follow_cue").choose("Restore them all")
    assert salt.look() == [] and salt.mira.private_notes() == NOTES and SECRET in salt.card.text


def written_on_another_computer(salt, path, write, monkeypatch):
    """The file as `write` leaves it there. Here it is then as it was."""
    shared = path.read_bytes()
    with monkeypatch.context() as there:
        there.setattr(versions.Versions, "wrote", lambda *_: None)
        write()
    theirs = path.read_bytes()
    path.write_bytes(shared)
    return theirs


def test_whispers_from_both_computers_are_joined_even_after_more_are_sent(salt, check, monkeypatch):
    path, mira = salt.paths["whispers"], salt.mira
    theirs = written_on_another_computer(salt, path, lambda: mira.whisper("There"), monkeypatch)
    mira.whisper("Here")
    path.write_bytes(theirs)
    for n in range(versions.VERSIONS_KEPT + 5):
        mira.whisper(str(n))
    assert "Mira Voss's whispers has lost something" in check()[1]
    assert check("--restore")[0] == 0
    salt.reopen()
    said = [whisper.text for whisper in salt.mira.whispers()]
    assert len(said) == len({*said}) == versions.VERSIONS_KEPT + 8 and {"Here", "There"} < {*said}


@pytest.mark.parametrize("also_here", [False, True])
def test_notes_edited_on_the_other_computer_are_a_loss_only_if_they_were_edited_here_too(
    salt, monkeypatch, also_here
):
    path, mira = salt.paths["notes"], salt.mira
    theirs = written_on_another_computer(
        salt, path, lambda: mira.write_private_notes("T" * 15_000), monkeypatch
    )
    if also_here:
        mira.write_private_notes("H" * 15_000)
    path.write_bytes(theirs)
    assert len(salt.look()) == also_here
    for loss in salt.campaign.lost_files.open:
        salt.campaign.lost_files.restore(path, loss.good)
    assert mira.private_notes().split() == ["H" * 15_000] * also_here + ["T" * 15_000]


def test_a_whispers_file_that_is_cut_anywhere_is_noticed(salt):
    salt.mira.whisper("A long one. " * 20)
    path = salt.paths["whispers"]
    whole = path.read_bytes()
    for length in range(1, len(whole.rstrip())):
        path.write_bytes(whole[:length])
        assert [loss.good for loss in salt.campaign.lost_files.find()] == [whole], length


def test_check_names_a_cut_players_file_even_on_a_computer_with_no_copy(salt, check):
    salt.campaign.close()
    shutil.rmtree(records_dir())
    damage(salt.paths["notes"], "is cut short")
    status, printed = check()
    assert status == 1 and f"{salt.paths['notes']} is cut short" in printed
    assert not records_dir().exists()


def test_an_editors_many_saves_do_not_push_out_what_the_app_wrote(salt):
    path = salt.paths["card"]
    ours = path.read_bytes()
    for n in range(2 * versions.VERSIONS_KEPT):
        path.write_text(f"Draft {n}, in Obsidian.\n")
        assert salt.look() == []
    kept = salt.campaign.versions.history(path).versions
    assert len(kept) == versions.VERSIONS_KEPT and ours in [each.data for each in kept]


def test_the_record_stays_within_its_size_and_keeps_the_latest(salt, monkeypatch):
    monkeypatch.setattr(versions, "SIZE_LIMIT", 300_000)
    for n in range(12):
        salt.paths["card"].write_text(text := os.urandom(40_000).hex() + str(n))
        salt.look()
    salt.paths["card"].unlink()
    salt.look()
    assert [loss.good for loss in salt.campaign.lost_files.open] == [text.encode()]
    salt.campaign.close()
    assert (find_record(salt.folder) / "versions.sqlite").stat().st_size < 500_000


def test_a_record_that_cannot_be_used_is_mentioned_once_and_stops_no_writing(salt):
    salt.campaign.close()
    (find_record(salt.folder) / "versions.sqlite").write_text("Not a database. " * 99)
    salt.reopen()
    salt.edit_card("Still saved.\n")
    salt.mira.whisper("Still sent.")
    assert salt.look() == salt.look() == []
    assert sum("cannot keep earlier versions" in each for each in salt.gm.notices) == 1
    assert "Still saved." in salt.card.text and len(salt.mira.whispers()) == 2


def test_a_demo_keeps_no_versions(library):
    launcher = launcher_on(library)
    gm = launcher.demo("apocrypha")
    gm.campaign.send("card add Newt person -- A secret.")
    gm.look_for_lost_files()
    with pytest.raises(Refusal, match="no earlier version"):
        earlier_versions(gm, gm.campaign.notebook.cards()[0])
    launcher.close()
    assert not records_dir().exists()


@pytest.mark.slow
def test_opening_a_campaign_reads_no_versions(salt):
    salt.campaign.close()
    script = (
        "import sys, apocrypha_tui\n"
        f"with apocrypha_tui.open_campaign('Salt', data_dir={str(salt.library.data_dir)!r}) as c:\n"
        "    c.send('fear 4')\n"
        "print('sqlite3' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def test_the_gm_restores_by_key_at_opening_and_from_the_notebook(salt):
    path = salt.paths["card"]
    salt.gm.controller.whispers.mark_read(salt.table.characters[0].id, by_gm=True)
    first = path.read_bytes()
    salt.edit_card("She has the key.\n")
    salt.campaign.close()
    path.write_text("")
    with Screen(resumed(salt.library)) as gm:
        gm.wait_for("The card Vex is empty")
        gm.press("<enter>").wait_for("She has the key.")
        gm.press("r").wait_for("Restored: the card Vex.")
        assert gm.at_table and "She has the key." in path.read_text()
        gm.press("Gvex<enter>H").wait_for("Earlier versions of Vex")
        gm.press("<enter>").wait_for("What restoring changes")
        gm.press("<enter>").wait_for("Vex is restored")
    assert path.read_bytes() == first


def test_a_loss_is_announced_even_while_something_else_holds_the_cue(salt):
    salt.do("pause")
    salt.campaign.close()
    salt.paths["card"].unlink()
    with Screen(resumed(salt.library)) as gm:
        gm.wait_for("The card Vex is missing")


def test_a_players_file_that_a_crash_padded_with_zeros_can_be_restored(salt, check):
    path = salt.paths["notes"]
    path.write_bytes((whole := path.read_bytes()) + bytes(9))
    assert "private notes is damaged" in check()[1]
    assert check("--restore")[0] == 0 and path.read_bytes() == whole
