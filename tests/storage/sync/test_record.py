"""Each computer keeps its own record, and offers back what a sync tool has lost."""

import os
import shutil
from dataclasses import replace

import pytest

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.storage.checking.check import examine, rescue
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.record import location as record
from apocrypha_tui.storage.record.location import find_record, records_dir
from apocrypha_tui.storage.sync import copies
from apocrypha_tui.wiring import GAMES
from tests.frontends.tui.pilot import Screen, launcher_on
from tests.storage.sync.laptops import Laptop, two_laptops
from tests.storage.upgrade.earlier_formats import copy_into
from tests.support import EVENING

FIRST = "session-001.toml"
THREE_EVENINGS = [
    *("fear 7 -- one", "session start", "roll Mira Smuggler -- two"),
    *("session start", "note -- three"),
]


def sessions_of(laptop):
    return {path.name: path.read_bytes() for path in laptop.path.glob("session-*.toml")}


def recorded(folder, name="sessions"):
    return sorted(path.name for path in (find_record(folder) / name).iterdir())


@pytest.fixture
def lost(laptops):
    """A played, and then B's folder was mirrored over A's."""
    a, b = laptops
    a.play(*THREE_EVENINGS)
    a.played = sessions_of(a)
    a.mirror(b)
    return a


def test_play_that_a_mirror_deleted_is_noticed_and_taken_back_in_one_choice(lost, check):
    assert "lost 5 actions of sessions 1 to 3" in lost.open().notices[0]
    lost.close()
    status, said = check(lost)
    assert (status, "sound" in said) == (1, False)
    assert all(words in said for words in ("one", "two", "three", "Take the lost play back"))
    assert check(lost, "--keep", "both")[0] == 0
    assert (sessions_of(lost), lost.open().notices) == (lost.played, [])


def test_the_app_offers_lost_play_back(lost):
    launcher = launcher_on(lost.library)
    launcher.open(lost.folder)
    with Screen(launcher) as gm:
        assert "two sides" in gm.screen
        assert "Lost from the saves, in session 1" in gm.press("<enter>").screen
        assert "Take the lost play back" in gm.press("<enter>").screen
        assert "two sides" not in gm.press("b").screen
    assert lost.texts == ["one", "two", "three"]


@pytest.mark.parametrize("is_open", [True, False])
def test_lost_play_joins_what_the_other_computer_played(laptops, is_open):
    a, b = laptops
    for line in THREE_EVENINGS:
        a.open().send(line)
    if not is_open:
        a.close()
    b.play("hope Ode 5 -- on B")
    a.mirror(b)
    while a.open().open_forks():
        a.keep("both")
    assert sorted(a.texts) == ["on B", "one", "three", "two"]
    assert (a.table.session, a.table.characters[1].hope, a.table.fear >= 7) == (3, 5, True)


def test_whole_lost_sessions_come_back_as_they_were(laptops):
    a, b = laptops
    a.play("session start", "session start", "roll Ode Bell -- late")
    played = sessions_of(a)
    a.mirror(b)
    a.keep("both")
    assert (sessions_of(a), a.forks) == (played, [])


def play_evenings(laptop, numbers):
    for n in numbers:
        laptop.play(f"clock add Clock{n} 4 -- evening {n}", "session start")


def test_more_than_ten_lost_sessions_all_come_back_as_they_were(laptops, check):
    a, b = laptops
    play_evenings(a, range(1, 15))
    played = sessions_of(a)
    for _ in range(2):
        a.mirror(b)
        assert "of sessions 1 to 15" in a.open().notices[0]
        a.close()
        assert (check(a, "--keep", "both")[0], sessions_of(a)) == (0, played)


@pytest.mark.parametrize("how", ["deleted", "cut back", "the whole folder"])
def test_an_early_session_is_offered_back_too(laptops, check, how):
    a, b = laptops
    play_evenings(a, range(1, 13))
    played = sessions_of(a)
    if how == "the whole folder":
        shutil.rmtree(a.path)
    else:
        (a.path / FIRST).unlink() if how == "deleted" else a.receive(b, FIRST)
        assert a.open().open_forks()
        a.close()
    assert (check(a, "--keep", "both")[0], sessions_of(a)) == (0, played)


def test_declined_early_sessions_are_not_asked_about_again(laptops, check):
    a, b = laptops
    play_evenings(a, range(1, 13))
    a.mirror(b)
    assert check(a, "--keep", "table")[0] == 0
    a.mirror(b)
    assert (check(a)[0], a.holds("evening 2")) == (0, True)


@pytest.fixture
def beyond_a_gap(laptops, monkeypatch):
    """Sessions 1 to 13 are lost, and the record was too full to keep the first three."""
    monkeypatch.setattr("apocrypha_tui.storage.record.sessions._MOST_BYTES", 0)
    a, b = laptops
    play_evenings(a, range(1, 13))
    a.played, a.last_table = sessions_of(a), a.table
    a.mirror(b)
    return a


def test_sessions_beyond_a_gap_keep_their_numbers_and_the_gap_is_told(beyond_a_gap, check):
    a = beyond_a_gap
    assert "Sessions 2 to 3 are in no file here, so the log has a gap" in check(a)[1]
    status, said = check(a, "--keep", "both")
    assert (status, "session-002.toml to session-003.toml are missing" in said) == (1, True)
    assert (a.folder.sessions(), a.table, a.forks) == ([1, *range(4, 14)], a.last_table, [])
    assert dict(sessions_of(a).items() - a.played.items()).keys() == {FIRST}


@pytest.mark.parametrize("between", [[], ["session start"]])
@pytest.mark.parametrize("side", ["both", "other"])
def test_play_since_the_loss_is_carried_across_the_gap_or_set_aside(beyond_a_gap, side, between):
    a = beyond_a_gap
    a.play("fear 9 -- since", *between, "hope Ode 5 -- too")
    a.keep(side)
    kept = side == "both"
    assert a.texts == [*(f"evening {n}" for n in range(4, 13)), *["since", "too"] * kept]
    assert (a.table.fear == 9, len(a.table.clocks), a.table.session) == (kept, 12, 13)
    assert (a.forks, a.folder.gaps(), a.holds("since")) == ([], [range(2, 4)], True)


def test_a_gap_at_the_end_of_the_tables_last_session_is_a_fault(beyond_a_gap, check):
    a = beyond_a_gap
    for name in (FIRST, "session-002.toml", "session-003.toml"):
        (a.path / name).write_bytes(data := a.played[name])
    (a.path / name).write_bytes(data[: data.rindex(b"\n[[entry]]")])
    assert "Some of the play before session 4 is in no file here" in check(a)[1]
    status, said = check(a, "--keep", "both")
    assert (status, "Session 4 does not start where session 3 ended" in said) == (1, True)
    assert a.table == a.last_table


def test_the_gap_is_told_when_the_table_has_sessions_of_the_same_numbers(beyond_a_gap, check):
    beyond_a_gap.play(*["session start"] * 4)
    assert "so the table may lack what that play did" in check(beyond_a_gap)[1]


def test_the_gap_is_told_when_the_whole_folder_is_gone(beyond_a_gap, check):
    shutil.rmtree(beyond_a_gap.path)
    assert "The record lacks 3 sessions" in check(beyond_a_gap)[1]
    check(beyond_a_gap, "--keep", "both")
    assert "session-001.toml to session-003.toml are missing" in check(beyond_a_gap)[1]


@pytest.mark.parametrize("first", ["check", "opening", "the next action"])
@pytest.mark.parametrize("zeros", [0, 500])
def test_a_last_entry_that_a_sync_tool_cut_is_offered_back(laptops, check, first, zeros):
    a, _ = laptops
    a.open().send("fear 9 -- cut")
    whole = (a.path / FIRST).read_bytes()
    (a.path / FIRST).write_bytes(whole[:-40] + bytes(zeros))
    if first == "the next action":
        with pytest.raises(Refusal, match="changed outside the app"):
            a.open().send("note -- refused")
    else:
        a.close()
    if first != "check":
        assert any("The saves have lost 1 action" in notice for notice in a.open().notices)
        a.close()
    assert check(a)[0] == 1
    assert (check(a, "--keep", "both")[0], (a.path / FIRST).read_bytes()) == (0, whole)


def test_play_that_was_taken_back_and_lost_again_is_offered_again(lost, laptops):
    lost.keep("both")
    lost.mirror(laptops[1])
    assert [e.text for e in lost.forks[0].entries if e.text] == ["one", "two", "three"]


def test_whoever_restored_a_backup_declines_once_and_is_not_asked_again(lost, laptops, check):
    assert check(lost, "--keep", "table")[0] == 0
    lost.mirror(laptops[1])
    assert (check(lost)[0], lost.open().notices) == (0, [])
    lost.play("note -- anew", "session start", "session start")
    assert (lost.texts, lost.forks, lost.holds("three")) == (["anew"], [], True)


def test_declining_some_play_does_not_hide_the_loss_of_other_play(laptops):
    a, b = laptops
    a.play("note -- kept")
    b.play("note -- declined")
    b.receive(a, FIRST, "copy.toml")
    b.keep("both")
    b.play("note -- declined too")
    a.receive(b, FIRST, "copy.toml")
    a.keep("table")
    (a.path / "copy.toml").unlink()
    data = (a.path / FIRST).read_bytes()
    (a.path / FIRST).write_bytes(data[: data.rindex(b"\n[[entry]]")])
    assert [entry.text for entry in a.forks[0].entries] == ["kept"]


@pytest.mark.parametrize("damage", [b"", b"\0" * 500])
def test_a_session_that_was_emptied_is_offered_back(laptops, check, damage):
    a, _ = laptops
    a.play("note -- on A")
    (a.path / FIRST).write_bytes(damage)
    assert "session 1 is damaged, and this computer's own record holds it" in check(a)[1]
    assert (check(a, "--keep", "both")[0], a.texts) == (0, ["on A"])


def test_the_record_is_not_offered_in_place_of_a_newer_releases_file(laptops):
    a, _ = laptops
    (a.path / FIRST).write_text("format = 99\n[opening]\nsession = 1\n", "utf-8")
    assert a.forks == []


@pytest.mark.parametrize("left", ["nothing", "an empty folder", "another campaign"])
def test_a_campaign_whose_folder_was_deleted_is_offered_back(laptops, check, left):
    a, b = laptops
    a.play(*THREE_EVENINGS)
    played = sessions_of(a)
    shutil.rmtree(a.path)
    if left == "an empty folder":
        a.path.mkdir()
    elif left == "another campaign":
        shutil.copytree(b.library.create("Brine").path, a.path)
    status, said = check(a)
    assert (status, "Salt was played on this computer, and is gone" in said) == (1, True)
    assert check(a, "--keep", "both")[0] == 0
    a.path = a.library.find("Salt").path
    assert (sessions_of(a), a.forks, a.library.vanished()) == (played, [], [])


def test_the_app_tells_of_a_campaign_that_is_gone_until_that_is_declined(laptops, check):
    a, _ = laptops
    shutil.rmtree(a.path)
    (launcher := launcher_on(a.library)).resume()
    assert "is gone" in str(launcher.trouble)
    assert check(a, "--keep", "table")[0] == 0
    (launcher := launcher_on(a.library)).resume()
    assert launcher.trouble is None


# Whose record it is


def test_the_record_is_outside_the_data_folder_and_nothing_else_is_written(laptops, tmp_path):
    a, _ = laptops
    a.play("note -- x")
    assert find_record(a.folder).is_relative_to(records_dir())
    assert not records_dir().is_relative_to(a.library.data_dir)
    assert sorted(a.files()) == ["campaign.toml", FIRST]


def test_where_the_state_folder_is_the_data_folder_the_record_is_beside_it(monkeypatch, tmp_path):
    for name in ("user_state_path", "user_data_path"):
        monkeypatch.setattr(f"platformdirs.{name}", lambda *_, **__: tmp_path / "apocrypha-tui")
    assert records_dir() == tmp_path / "apocrypha-tui-records"


def test_a_copy_is_not_offered_its_originals_play(laptops):
    a, _ = laptops
    copy = shutil.copytree(a.path, a.path.with_name("backup"))
    a.play("note -- later")
    assert Laptop(a.library, copy, None).forks == []


def test_a_rescue_is_not_offered_its_originals_play(lost):
    copy = rescue(lost.library, examine(lost.folder, GAMES))
    shutil.rmtree(lost.path)
    assert examine(copy, GAMES).forks.open == []


@pytest.mark.parametrize("by_the_app", [True, False])
def test_a_reused_name_is_not_offered_the_old_campaigns_play(laptops, check, by_the_app):
    a, _ = laptops
    a.library.delete(a.folder) if by_the_app else shutil.rmtree(a.path)
    assert a.library.create("Salt").path == a.path
    assert check(a)[0] == 0


def test_the_record_follows_a_renamed_campaign_and_folder(lost):
    lost.library.rename(lost.folder, "Brine")
    lost.path = lost.path.rename(lost.path.with_name("brine"))
    assert lost.library.vanished() == []
    lost.keep("both")
    assert lost.texts == ["one", "two", "three"]


def test_deleting_a_campaign_removes_its_record_and_loses_no_play(lost):
    kept = find_record(lost.folder)
    trashed = lost.library.delete(lost.folder)
    assert (kept.exists(), lost.library.vanished()) == (False, [])
    trashed.rename(lost.path)
    while lost.forks:
        lost.keep("both")
    assert lost.texts == ["one", "two", "three"]


def test_a_deletion_on_the_other_computer_is_no_loss(laptops):
    a, _ = laptops
    (trash := a.library.data_dir / "trash").mkdir()
    a.path.rename(trash / a.path.name)
    assert a.library.vanished() == []


def test_a_demo_keeps_no_record(library):
    launcher = launcher_on(library)
    launcher.demo("apocrypha").campaign.send("session start")
    launcher.close()
    assert not records_dir().exists()


# Its cost


def test_opening_reads_only_the_last_ten_sessions_of_the_record(laptops, monkeypatch):
    a, _ = laptops
    play_evenings(a, range(1, 13))
    read, read_bytes = set(), copies.read_bytes
    monkeypatch.setattr(copies, "read_bytes", lambda p, n: read.add(p.name) or read_bytes(p, n))
    a.play("note -- x")
    sessions = sorted(name for name in read if name.startswith("session-"))
    assert sessions == [f"session-{n:03}.toml" for n in range(4, 14)]


def test_a_full_record_drops_its_oldest_sessions_first(laptops, monkeypatch):
    a, _ = laptops
    for _ in range(14):
        a.play("note -- x", "session start")
    most = sum(map(len, sessions_of(a).values()))
    monkeypatch.setattr("apocrypha_tui.storage.record.sessions._MOST_BYTES", most)
    a.play("note -- x", "session start")
    assert recorded(a.folder, "earlier-sessions") == [f"session-{n:03}.toml" for n in range(2, 7)]
    assert sum(p.stat().st_size for p in find_record(a.folder).glob("*sessions/*")) <= most


def test_the_record_stays_bounded_while_nobody_chooses(laptops, monkeypatch):
    limits = {"sessions": 4, "retired-sessions": 2}
    monkeypatch.setattr("apocrypha_tui.storage.record.sessions._MOST_COPIES", limits)
    a, b = laptops
    for n in range(7):
        a.play(f"note -- {n}")
        a.mirror(b)
    assert len(recorded(a.folder)) == 4
    while a.forks:
        a.keep("table")
    assert [len(recorded(a.folder, name)) for name in limits] == [1, 2]


def test_the_record_of_a_campaign_that_has_been_gone_for_a_year_is_removed(laptops):
    a, b = laptops
    kept = find_record(a.folder)
    for path in kept.rglob("*"):
        os.utime(path, (0, 0))
    record.make_record(b.library.create("Brine"))
    assert kept.exists()
    shutil.rmtree(a.path)
    record.make_record(b.folder)
    assert not kept.exists()


def test_even_the_first_action_on_a_computer_waits_for_the_disk_only_once(laptops, monkeypatch):
    _, b = laptops
    campaign, synced = b.open(), []
    monkeypatch.setattr("os.fsync", synced.append)
    campaign.send("roll Mira Smuggler")
    assert (len(synced), recorded(b.folder)) == (1, [FIRST])


def test_a_record_that_cannot_be_written_is_told_once_and_play_goes_on(laptops):
    _, b = laptops
    shutil.rmtree(records_dir())
    records_dir().write_text("in the way")
    for n in range(3):
        b.open().send(f"note -- {n}")
    assert ["not in this computer's own record" in each for each in b.campaign.notices] == [True]
    records_dir().unlink()
    b.play("note -- 3")
    b.mirror(laptops[0])
    assert [entry.text for entry in b.forks[0].entries] == ["0", "1", "2", "3"]


# Earlier formats


@pytest.mark.parametrize("old", [1, 2])
def test_two_computers_give_an_old_campaign_and_its_entries_the_same_ids(library, old):
    a, b = two_laptops(library, copy_into(library, "apocrypha", old))
    before = a.folder.id, [e.id for j in a.folder.journals([]) for e in j.entries]
    b.library.rename(b.folder, "Brine")
    for laptop in (a, b):
        laptop.play("note -- x")
        ids = [e.id for journal in laptop.folder.journals([]) for e in journal.entries]
        assert (laptop.folder.stored_id, ids[:-1]) == before
    assert len({*ids}) == len(ids)
    assert copy_into(library, "aprpg", old).id != a.folder.id


def test_play_is_offered_back_when_a_mirror_puts_back_the_old_format(library):
    a, b = two_laptops(library, copy_into(library, "apocrypha", 2))
    a.play("note -- on A")
    a.mirror(b)
    assert [entry.text for entry in a.forks[0].entries] == ["on A"]
    a.keep("both")
    assert (a.texts[-1], a.forks) == ("on A", [])


def test_a_spare_copy_that_an_earlier_release_left_is_still_offered(library):
    folder = copy_into(library, "apocrypha", 2)
    path, last = folder.session_path(5), folder.journal().entries[-1]
    data = path.read_bytes()
    (folder.path / ".played").mkdir()
    (folder.path / ".played" / "session-005.0a1b2c3d.toml").write_bytes(data)
    path.write_bytes(data[: data.rindex(b"\n[[entry]]")])
    laptop = Laptop(library, folder.path, None)
    assert laptop.forks[0].entries == [last]
    laptop.keep("both")
    assert (folder.journal().entries[-1], laptop.forks) == (last, [])


def test_the_same_action_at_the_same_second_on_two_computers_is_two_actions(laptops):
    ids = set()
    for laptop in laptops:
        folder = replace(Folder.read(laptop.path, GAMES), recorded=False)
        with Campaign(folder, laptop.library, now=lambda: EVENING) as campaign:
            ids |= {campaign.send("fear +1").id for _ in range(2)}
    assert len(ids) == 4
