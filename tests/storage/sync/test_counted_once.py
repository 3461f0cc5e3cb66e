"""However often and wherever two sides are merged, each action counts once."""

import re

import pytest

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.storage.record.location import find_record
from apocrypha_tui.storage.sync.copies import SetAside
from apocrypha_tui.storage.sync.fork_report import headline
from tests.storage.sync.laptops import two_laptops

FIRST, SECOND, THIRD = (f"session-00{n}.toml" for n in (1, 2, 3))


@pytest.fixture
def laptops(apocrypha):
    """Every action on either falls in the same second."""
    apocrypha.do("clock add Tide 8")
    apocrypha.campaign.close()
    pair = two_laptops(apocrypha.library, apocrypha.folder, pace=0)
    yield pair
    for laptop in pair:
        laptop.close()


def as_format_3(laptop):
    for path in laptop.path.glob("session-*.toml"):
        old = re.sub(rb"(?m)^(at = .*\n)id = .*\n|^follows = .*\n", rb"\1", path.read_bytes())
        path.write_bytes(old.replace(b"format = 4", b"format = 3", 1))
    laptop.lose_record()


def tide(laptop):
    return laptop.table.clocks[0].filled


@pytest.mark.parametrize("old_format", [False, True])
def test_sessions_begun_within_one_second_are_merged_once_and_for_all(laptops, check, old_format):
    a, b = laptops
    a.play("note -- on A")
    b.play("session start", "note -- on B", "session start", "clock tick Tide")
    if old_format:
        as_format_3(a)
        as_format_3(b)
    a.receive(b, SECOND)
    a.receive(b, THIRD)
    if old_format:
        # Without marks, only the tables can tell that session 2 missed something.
        a.receive(a, FIRST, "copy.toml")
        a.receive(b, FIRST)
    else:
        a.receive(b, FIRST, "copy.toml")
    for _ in range(2):
        assert check(a, "--keep", "both")[0] == 0
        assert (sorted(a.texts), tide(a), a.table.session) == (["on A", "on B"], 1, 3)


@pytest.mark.parametrize("old_format", [False, True])
def test_the_same_action_several_times_in_one_second_counts_each_time(laptops, old_format):
    a, b = laptops
    a.play("note -- on A")
    b.play("clock tick Tide", "clock tick Tide", "session start", "clock tick Tide")
    if old_format:
        as_format_3(a)
        as_format_3(b)
    a.receive(b, FIRST, "copy.toml")
    a.receive(b, SECOND, "copy 2.toml")
    while a.forks:
        a.keep("both")
    assert (a.texts, tide(a)) == (["on A"], 3)


def test_two_endings_of_the_same_length_and_second_are_told_apart(laptops):
    a, b = laptops
    a.play("clock tick Tide")
    b.play("note -- on B", "session start")
    a.receive(b, SECOND)
    assert "Session 2 does not start where session 1 ended" in a.open().notices[0]


def test_going_on_without_a_session_does_not_hide_play_from_before_it(laptops):
    a, b = laptops
    a.play("clock tick Tide")
    b.play("session start", "note -- on B", "session start")
    (b.path / SECOND).unlink()
    b.keep("table")
    (find_record(b.folder) / "sessions" / FIRST).unlink()
    b.receive(a, FIRST)
    assert [entry.kind for entry in b.forks[0].entries] == ["clock_tick"]


def test_both_computers_merge_at_once_and_write_the_same_files(laptops):
    a, b = laptops
    a.play("clock tick Tide -- on A", "roll Mira Smuggler")
    b.play("clock tick Tide -- on B", "roll Ode Bell")
    a.receive(b, FIRST, "copy.toml")
    b.receive(a, FIRST, "copy.toml")
    for laptop in laptops:
        laptop.keep("both")
    assert (a.files()[FIRST], tide(a)) == (b.files()[FIRST], 2)


@pytest.fixture
def kept_apart(laptops):
    """Both have merged: A has the tick in session 1, and B in session 2."""
    a, b = laptops
    a.play("clock tick Tide -- tick")
    b.play("note -- on B", "session start", "note -- later")
    # With an action of that side declined, the rest can only go on top of the table.
    a.play("note -- declined")
    b.receive(a, FIRST, "copy.toml")
    declined = b.forks[0].entries[-1].id
    SetAside(b.folder).add(b.path / FIRST, b"", [declined])
    b.keep("both")
    assert (b.texts, tide(b)) == (["on B", "later", "tick"], 1)
    return a, b


def test_an_action_that_was_carried_into_a_later_session_is_not_offered_again(kept_apart):
    a, b = kept_apart
    b.receive(a, FIRST)
    b.keep("both")
    assert (b.texts.count("tick"), tide(b), b.forks) == (1, 1, [])


@pytest.mark.parametrize("side", ["both", "other"])
def test_files_from_two_merges_that_repeat_an_action_are_put_right(kept_apart, side):
    a, b = kept_apart
    a.receive(b, SECOND)
    a.keep("table")
    assert headline(a.forks[0]) == "Session 2 repeats 1 action of session 1"
    a.keep(side)
    assert (a.texts, a.forks) == (["tick", "declined", "later"], [])
    assert tide(a) == (1 if side == "both" else 0)


def test_play_is_not_put_on_top_of_a_past_that_may_count_it_already(laptops):
    a, b = laptops
    a.play("clock tick Tide -- tick")
    b.receive(a, FIRST, "copy.toml")
    b.play("session start", "session start")
    b.keep("both")
    a.play("note -- on A", "session start")
    a.receive(b, THIRD)
    (a.path / SECOND).unlink()
    (a.path / FIRST).write_bytes((b.path / FIRST).read_bytes().rpartition(b"\n[[entry]]")[0])
    with pytest.raises(Refusal, match="may count that play already"):
        a.keep("both")
    a.receive(b, FIRST)
    a.receive(b, SECOND)
    while a.forks:
        a.keep("both")
    assert (a.texts, tide(a)) == (["tick", "on A"], 1)


def test_an_undo_is_not_dropped_because_its_action_was_merged_before(laptops):
    a, b = laptops
    a.play("clock tick Tide")
    b.receive(a, FIRST, "copy.toml")
    b.play("note -- on B", "undo")
    b.keep("both")
    a.play("undo")
    b.receive(a, FIRST, "copy.toml")
    b.keep("both")
    assert (tide(b), b.forks) == (0, [])


def test_an_undo_that_can_no_longer_reach_its_action_is_named(laptops):
    a, b = laptops
    a.play("note -- first", "clock tick Tide")
    b.play("note -- on B")
    b.receive(a, FIRST, "copy.toml")
    SetAside(b.folder).add(b.path / FIRST, b"", [a.folder.journal().entries[-2].id])
    b.keep("both")
    b.play("session start")
    a.play("undo")
    b.receive(a, FIRST, "copy.toml")
    with pytest.raises(Refusal, match=r"[Uu]nd"):
        b.keep("both")


def test_an_action_that_format_3_carried_over_is_known_as_its_original(laptops):
    a, b = laptops
    a.play("clock tick Tide -- tick", "note -- since")
    b.play("session start", "clock tick Tide -- tick")
    as_format_3(a)
    as_format_3(b)
    checksum = a.folder.journal().entries[-2].id[:8]
    path, kind = b.path / SECOND, b'kind = "clock_tick"\n'
    path.write_bytes(
        path.read_bytes().replace(kind, kind + b'carried_from = "%s"\n' % checksum.encode())
    )
    b.receive(a, FIRST, "copy.toml")
    b.keep("both")
    assert (b.texts, tide(b), b.forks) == (["tick", "since"], 1, [])


def test_a_side_that_format_3_set_aside_is_not_asked_about_again(laptops):
    a, b = laptops
    a.play("note -- declined")
    old = re.sub(rb"(?m)^(at = .*\n)id = .*\n", rb"\1", a.files()[FIRST])
    (aside := SetAside(b.folder).path).mkdir(parents=True)
    (aside / "session-001.from-4.0a1b2c3d.toml").write_bytes(old)
    a.play("note -- new")
    b.play("fear 3")
    as_format_3(a)
    as_format_3(b)
    b.receive(a, FIRST, "copy.toml")
    assert [entry.text for entry in b.forks[0].entries] == ["new"]
