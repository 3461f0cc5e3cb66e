"""Whatever is done to a save, it opens and plays or is refused, and then it can be rescued."""

import gc
import random
import re
import shutil
from contextlib import suppress

import pytest

from apocrypha_tui.cli import main
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.history.views.log import Log
from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.storage.checking.check import examine, rescue
from apocrypha_tui.storage.sessions.file_format import Damaged, NewerFormat
from apocrypha_tui.storage.unsynced_folders import records_dir
from apocrypha_tui.wiring import GAMES
from tests.frontends.tui.pilot import Screen, launcher_on
from tests.games.play import OPENING
from tests.storage.upgrade.earlier_formats import SAVED
from tests.support import SOAK, Game

ROUNDS = 150 if SOAK else 12
VALUES = [
    *b'0 1 2 -1 99 9223372036854775807 1.5 nan true "" "x" "\\u001b" [] [1] [[]] ["x"] {}'.split(),
    *b"{x=1} 2026-01-01 20:41:00 2026-01-01T20:41:00 0000-01-01T00:00:00Z".split(),
    *b"0001-01-01T00:00:00+23:59 9999-12-31T23:59:60Z 9999-12-31T23:59:59-23:59".split(),
    *b'"house" "session" "story" "characters" "characters.0" "characters.-1.id" "foes.0.x"'.split(),
    b"[" * 5_000,
]
VALUE = re.compile(rb'(?<== )(?:"[^"\n]*"|[-\w:+]+(?: \d[\d:+]+)?)')
CORRECTIONS = {
    "apocrypha": (
        *("hope Mira 5", "roll Mira dice 3 9", "roll Mira dice 9 3", "roll Ode dice 2 7"),
        "reroll Mira fear 5",
    ),
    "aprpg": (
        *("heal Dell 1", "roll Dell swift dice 1 2", "roll Dell strong", "roll Kit swift dice 3 4"),
        "adjust Dell +1",
    ),
}


def mangle(data, chance):
    at, lines = chance.randrange(len(data)), data.splitlines(keepends=True)
    line = chance.randrange(len(lines))
    match chance.randrange(8):
        case 0:
            return data[:at] + chance.randbytes(chance.randint(1, 3)) + data[at + 1 :]
        case 1:
            return data[:at] + bytes(chance.choice((0, 512))) + data[at + chance.randint(1, 900) :]
        case 2:
            return b"".join(lines[:line] + lines[line + 1 :])
        case 3:
            return b"".join([*lines[:line], chance.choice(lines), *lines[line:]])
    value = chance.choice([*VALUE.finditer(data)])
    return data[: value.start()] + chance.choice(VALUES) + data[value.end() :]


def read_details(campaign):
    log = Log(campaign, GAMES[campaign.game.id].views)
    for at in range(min(len(log.hits), 14)):
        log.select(at)
        assert log.details()


def go_back(library, folder):
    """End the latest session with every kind of correction. Returns where they begin."""
    first, wrong, right, other, late = CORRECTIONS[folder.system]
    with Campaign(folder, library, seed=1) as campaign:
        start = folder.session_path(folder.latest()).stat().st_size
        campaign.send(first)
        n, note = campaign.send(wrong).n, campaign.send("note -- A slip").n
        earlier = next(e.n for e in folder.journal(1).standing() if e.kind == "scene_start")
        campaign.send(other)
        for line in (
            *(f"replace {n} with {right}", late, f"reword {n} -- Why", f"retract {note}"),
            *(f"reword 1.{earlier} -- Who?", f"retract {n}", "undo"),
        ):
            campaign.send(line)
    return start


def use(library, folder):
    """Draw it, read it, and undo and redo all of it."""
    launcher = launcher_on(library)
    launcher.open(folder)
    try:
        with Screen(launcher, (120, 40)) as app:
            assert len(app.lines) == 40
    finally:
        launcher.close()
    for command in ("show", "log", "recap"):
        assert main(["--data-dir", str(library.data_dir), command, folder.path.name]) == 0
    # The program freezes all that exists as it starts, which here includes the app that has ended.
    gc.unfreeze()
    with Campaign(folder, library) as campaign:
        read_details(campaign)
        last = len(campaign.bus.journal.entries)
        for n in range(max(last - 14, 1), last):
            for line in (f"reword {n} -- Else", f"replace {n} with note -- Else", f"retract {n}"):
                with suppress(Refusal):
                    campaign.send(line)
                    campaign.send("undo")
        for line in ("overrule failure -- No", "overrule failure_fear -- No", "luck Kit wound"):
            with suppress(Refusal):
                campaign.send(line)
        for line in ("undo", "redo"):
            with suppress(Refusal):
                while True:
                    campaign.send(line)
        campaign.send("note -- Still here")
        assert folder.journal().table == campaign.bus.table


@pytest.mark.long
@pytest.mark.parametrize("version", [*SAVED, "today", "corrected"])
@pytest.mark.parametrize("system", GAMES)
def test_a_mangled_save_plays_or_is_refused_untouched_and_rescued(library, capsys, system, version):
    folder, refused = library.install_example(system), 0
    path = folder.session_path(folder.latest())
    start = go_back(library, folder) if version == "corrected" else 0
    sound = (SAVED[version][system] / path.name if version in SAVED else path).read_bytes()
    for seed in range(ROUNDS + 40):
        # Most damage is refused, so it goes on past its rounds until it has seen both results.
        if seed >= ROUNDS and 0 < refused < seed:
            break
        # The record of an earlier round's play would make this save one side of a fork.
        shutil.rmtree(records_dir(), ignore_errors=True)
        capsys.readouterr()
        print("seed", seed)
        # Otherwise what the last seed played would be offered back, as play that the file has lost.
        shutil.rmtree(records_dir(), ignore_errors=True)
        path.write_bytes(data := sound[:start] + mangle(sound[start:], random.Random(seed)))
        try:
            folder.journal()
        except NewerFormat:
            assert not data.startswith(sound[: sound.index(b"\n") + 1])
        except Damaged:
            refused += 1
            copy = rescue(library, examine(folder, GAMES))
            assert path.read_bytes() == data
            use(library, copy)
            library.delete(copy)
        else:
            use(library, folder)
    assert 0 < refused < seed


def test_a_bad_number_that_a_later_entry_covers_stops_no_reading(library):
    lines = ["scene start -- Who?", "hope Mira 5", "note -- Between", "hope Mira 2"]
    with Game(library, "apocrypha", "Salt", [*OPENING["apocrypha"], *lines]) as game:
        folder = game.folder
    path = folder.session_path(1)
    data = path.read_bytes()
    for sound, bad in (
        (b"1, after = 5", b"1, after = []"),
        (b"= 5, after = 2", b"= 1.5, after = 2"),
    ):
        assert data.count(sound) == 1
        data = data.replace(sound, bad)
    path.write_bytes(data)
    use(library, folder)


@pytest.mark.parametrize("version", SAVED)
def test_a_date_in_an_old_opening_table_is_refused_as_damage(library, version):
    folder = library.install_example("apocrypha")
    path = folder.session_path(folder.latest())
    sound = (SAVED[version]["apocrypha"] / path.name).read_bytes()
    path.write_bytes(re.sub(rb"fear = \d+", b"fear = 2026-01-01T20:41:00+01:00", sound, count=1))
    with pytest.raises(Damaged, match="the opening table: fear"):
        folder.journal()
