"""While one side of a fork takes something out of the players' sight, they are given nothing."""

import shutil

import pytest

from apocrypha_tui.cli import main
from apocrypha_tui.storage.sync.hiding_forks import hiding_fork
from tests.storage.sync.laptops import CONFLICT_NAMES

CARD = ['card add Orsolya person known "XyzzySeen"', "card reveal Orsolya"]
CLOCK, NOTE = ["clock add XyzzySeen 4"], ["note -- XyzzySeen"]
NEXT = "session start"
HIDING = {
    "a hidden card": (CARD, ["card hide Orsolya"]),
    "a card hidden sessions later": ([*CARD, NEXT], [NEXT, "card hide Orsolya", NEXT]),
    "a shorter copy": ([*CARD, NEXT], ['card reveal Orsolya known "A ringer."']),
    "an undone reveal": (CARD, ["undo"]),
    "a retracted reveal": (CARD, ["fear 3", "retract {n}"]),
    "a hidden clock": ([*CLOCK, NEXT], ["clock hide XyzzySeen"]),
    "a clock hidden and removed": (CLOCK, ["clock hide XyzzySeen", "clock remove XyzzySeen"]),
    "a hidden track": (["track add XyzzySeen for everyone", NEXT], ["track hide XyzzySeen"]),
    "an undone note": (NOTE, ["undo"]),
    "a retracted note": (NOTE, ["fear 3", "retract {n}"]),
    "a reworded note": (NOTE, ["reword {n} -- Nothing."]),
    "a note retracted a session later": (NOTE, [NEXT, "retract 1.{n}"]),
    "a note of an earlier session": ([*NOTE, NEXT], ["reword 1.{n} -- Nothing."]),
}
HARMLESS = {
    "more play": ([*CARD, *CLOCK], ["clock tick XyzzySeen", "fear 3", NEXT, "note -- More."]),
    "a reveal": (CARD[:1], CARD[1:]),
    "a card that only the lost play showed": (CARD[:1], [CARD[1], "card hide Orsolya"]),
    "a card hidden and revealed again": ([*CARD, NEXT], ["card hide Orsolya", CARD[1]]),
    "a clock that was always hidden": (["clock add Doom 4 hidden"], ["clock remove Doom"]),
    "a track that was always hidden": (["track add Doom hidden"], ["track remove Doom"]),
    "a clock removed in plain sight": (CLOCK, ["clock remove XyzzySeen"]),
    "a retracted secret": (["secret -- Psst."], [NEXT, "retract 1.{n}"]),
    "an undo of the lost play's own": (NOTE, ["note -- Oops.", "undo"]),
}


def roll_back(laptops, before, lost):
    """`{n}` is the last entry of `before` that is no session's start."""
    a, b = laptops
    entries = [a.open().send(line) for line in before]
    n = [entry.n for entry in entries if entry.kind != "session_start"][-1]
    a.close()
    b.mirror(a)
    a.play(*(line.format(n=n) for line in lost))
    a.mirror(b)
    assert a.forks
    return a


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(laptop, command, *flags):
        status = main(["--data-dir", str(laptop.library.data_dir), command, "Salt", *flags])
        return status, "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize("case", HIDING)
def test_lost_play_that_hid_something_stops_the_chronicle_until_it_is_back(
    laptops, run, tmp_path, case
):
    a, page = roll_back(laptops, *HIDING[case]), tmp_path / "story.html"
    status, said = run(a, "chronicle", page.name)
    assert status and not page.exists() and "Xyzzy" not in said
    assert '"Take the lost play back"' in said and "--keep both" in said
    run(a, "check", "--keep", "both")
    assert run(a, "chronicle", page.name)[0] == 0
    assert "Xyzzy" not in page.read_text("utf-8")


@pytest.mark.parametrize("case", HARMLESS)
def test_other_forks_hold_nothing_up(laptops, run, case):
    assert run(roll_back(laptops, *HARMLESS[case]), "chronicle", "story.html")[0] == 0


@pytest.mark.parametrize(
    "command", ["export out --players", "notebook --players", "watch", "play --as Mira"]
)
def test_every_command_for_players_refuses_and_the_gms_do_not(laptops, run, tmp_path, command):
    a = roll_back(laptops, *HIDING["a hidden card"])
    status, said = run(a, *command.split())
    assert status and "out of the players' sight" in said and "Orsolya" not in said
    assert not (tmp_path / "out").exists()
    assert (run(a, "export", "out")[0], run(a, "notebook")[0]) == (0, 0)


def test_going_on_without_the_lost_play_leaves_the_card_in_sight(laptops, run):
    a = roll_back(laptops, *HIDING["a hidden card"])
    a.keep("table")
    assert "XyzzySeen" in run(a, "notebook", "--players")[1]


def test_hiding_it_at_the_table_too_ends_the_wait(laptops):
    a = roll_back(laptops, *HIDING["a hidden card"])
    a.play("card hide Orsolya", "fear 2")
    assert hiding_fork(a.folder, a.forks) is None


def test_a_conflict_copy_that_hides_a_card_counts_as_lost_play_does(laptops, run):
    a, b = laptops
    a.play(*CARD)
    b.mirror(a)
    a.play("fear 3")
    b.play("card hide Orsolya")
    a.receive(b, "session-001.toml", CONFLICT_NAMES["Dropbox"].format(stem="session-001", n=1))
    assert '"Keep both"' in run(a, "notebook", "--players")[1]


def test_an_earlier_sessions_file_that_has_lost_a_retraction_is_not_given_out(laptops, run):
    a, b = laptops
    a.play(*NOTE)
    b.mirror(a)
    a.play("undo", NEXT)
    a.receive(b, "session-001.toml")
    assert "--keep table" in run(a, "chronicle", "story.html")[1]


def test_a_session_that_began_before_the_hiding_arrived_does_not_show_the_card(laptops, run):
    a, b = laptops
    a.play(*CARD)
    b.mirror(a)
    a.play(NEXT)
    b.play("card hide Orsolya")
    a.lose_record()
    shutil.rmtree(a.path / "backups", ignore_errors=True)
    a.receive(b, "session-001.toml")
    assert "out of the players' sight" in run(a, "notebook", "--players")[1]
