"""Whatever is done to a save, it opens and plays or is refused, and then it can be rescued."""

import random
import re
from contextlib import suppress

import pytest

from apocrypha_tui.cli import main
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.storage.check import examine, rescue
from apocrypha_tui.storage.session_file import Damaged, NewerFormat
from apocrypha_tui.wiring import GAMES
from tests.storage.format_1 import FORMAT_1
from tests.support import SOAK
from tests.tui.pilot import Screen, launcher_on

ROUNDS = 1_000 if SOAK else 12
VALUES = [
    *b'0 1 2 -1 99 9223372036854775807 1.5 nan true "" "x" "\\u001b" [] [1] [[]] ["x"] {}'.split(),
    *b"{x=1} 2026-01-01 20:41:00 2026-01-01T20:41:00 0000-01-01T00:00:00Z".split(),
    *b"0001-01-01T00:00:00+23:59 9999-12-31T23:59:60Z 9999-12-31T23:59:59-23:59".split(),
    *b'"house" "session" "story" "characters" "characters.0" "characters.-1.id" "foes.0.x"'.split(),
    b"[" * 5_000,
]
VALUE = re.compile(rb'(?<== )(?:"[^"\n]*"|[-\w:+]+(?: \d[\d:+]+)?)')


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
    with Campaign(folder, library) as campaign:
        for line in ("overrule failure -- No", "overrule failure_fear -- No", "luck Kit wound"):
            with suppress(Refusal):
                campaign.send(line)
        for line in ("undo", "redo"):
            with suppress(Refusal):
                while True:
                    campaign.send(line)
        campaign.send("note -- Still here")
        assert folder.journal().table == campaign.bus.table


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("system", GAMES)
def test_a_mangled_save_plays_or_is_refused_untouched_and_rescued(
    library, monkeypatch, capsys, system, version
):
    monkeypatch.setattr("os.fsync", lambda _: None)
    folder, refused = library.install_example(system), 0
    path = folder.session_path(folder.latest())
    sound = (FORMAT_1[system] / path.name if version == 1 else path).read_bytes()
    for seed in range(ROUNDS):
        capsys.readouterr()
        print("seed", seed)
        path.write_bytes(data := mangle(sound, random.Random(seed)))
        try:
            folder.journal()
        except NewerFormat:
            assert not data.startswith(b"format = %d\n" % version)
        except Damaged:
            refused += 1
            copy = rescue(library, examine(folder, GAMES))
            assert path.read_bytes() == data
            use(library, copy)
            library.delete(copy)
        else:
            use(library, folder)
    assert 0 < refused < ROUNDS
