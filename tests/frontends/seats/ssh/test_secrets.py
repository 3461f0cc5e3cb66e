"""With a marker in every secret, none is among the bytes sent to a seat or to `watch`."""

import pytest
from textual.pilot import Pilot

from apocrypha_tui.core.model import replace
from apocrypha_tui.features.story.state import Lore
from apocrypha_tui.frontends.seats.admission import seating
from apocrypha_tui.frontends.seats.ssh import seat_terminal
from apocrypha_tui.wiring import GAMES
from tests import openssh
from tests.features.table.test_public import MARKERS, OWN, SHARED, leaks
from tests.frontends.seats.ssh.hosts import Host
from tests.frontends.tui.pilot import settled
from tests.frontends.tui.terminal.playing import PARTIES, SECOND_SCREEN, app

pytestmark = openssh.needs_ssh
WIDE = (180, 40)
# The player types only the start of the marker, so whatever completes it is a leak.
PRYING = {
    "apocrypha": ["roll Mira at xy", "roll Mira at Ogre xy", "roll xy", "soothe Mira xy"],
    "aprpg": ["attack Dell strong at xy", "attack Dell strong at ", "pick reveal xy", "luck xy"],
}
ANY_GAME = ["clock tick xy", "foe enter xy", "foe summon xy", "aim xy", "xy", "undo", "redo"]


def leaks_to(screen):
    """In what it was sent, or on it: a frame may send a word in parts."""
    return leaks([screen.output.partition(SECOND_SCREEN)[2].decode(errors="ignore"), screen.text])


def import_lore(context):
    context.say_to_gm("Xyzzy")
    context.table = replace(context.table, lore=Lore(world=["Xyzzy"]))


@pytest.mark.long
@pytest.mark.parametrize("system", GAMES)
def test_no_marker_is_sent_to_a_seat_or_to_watch(library, tmp_path, system, monkeypatch):
    monkeypatch.setattr(seating, "ACTION_BURST", 1_000)
    monkeypatch.setattr(seat_terminal, "_WORK_BURST", 1_000)
    lines = [line for line in (OWN[system] + SHARED).splitlines() if line]
    # A note that was public by mistake is taken back before anyone has joined.
    mistake = [line for line in lines if line.startswith(("note", "undo", "redo"))]
    with Host(library, tmp_path, system, [*PARTIES[system], *mistake], WIDE) as gm:
        name = gm.controller.table.characters[0].name
        gm.call(gm.controller.campaign.perform, "import", import_lore)
        player = gm.join(name, size=WIDE)
        tv = gm.start(app(library, "watch", "Salt"), WIDE)
        screens = player, gm.join(None, size=WIDE), tv
        for step, line in enumerate(line for line in lines if line not in mistake):
            gm.do(line)
            assert gm.at_table, gm.said
            gm.do(f"note -- Step {step}.")
            for screen in screens:
                assert leaks_to(screen.showing(f"Step {step}.")) == [], line
        assert leaks(gm.entries) == [*MARKERS] and leaks(gm.screen)

        (line,) = gm.seating.seated(gm.seat(name))
        verbs = [" ".join(verb) for verb in gm.controller.bus.game.rulebook.for_seats().rules]
        tries = [f":{words}{end}" for words in PRYING[system] + ANY_GAME for end in ("\t", "\r")]
        tries += [f":{verb} " + "\t " * depth for verb in verbs for depth in (0, 2, 4)]
        for keys in [*tries, *"ehtIgiv?R", "Rxy", "\x1b[5~" * 30, "r"]:
            # Each is drawn before the next is sent: a burst would skip frames.
            for burst in (keys, "\x1b\x1b\x1b\x1b[6~"):
                typed(gm, line, burst)
            player.read(0.001)
        player.resize(44, 18)
        player.wait_for("tab pane")
        for title in ("Clocks", "─ Log", "Party"):
            player.press("\t", title)
        player.send("qy")
        assert player.wait() == 0 and leaks_to(player) == []
        assert b"Only the GM can use" in player.output and b'"xy"' in player.output


def typed(gm, line, keys):
    gm.call(line.data_received, keys.encode(), None)
    gm.wait_until(lambda: gm.seating.scheduler.is_idle)
    gm.run(settled(Pilot(line.app)))


def test_a_clocks_name_that_was_retracted_leaves_the_players_log(salt):
    salt.do("clock add Dawn 4 hidden")
    renamed = salt.campaign.send("clock edit Dawn name Xyzzy")
    salt.do("clock reveal Xyzzy", f"retract {renamed.n}")
    seen = repr([*salt.player().controller.receipts()])
    assert "Dawn is revealed" in seen and "Xyzzy" not in seen
