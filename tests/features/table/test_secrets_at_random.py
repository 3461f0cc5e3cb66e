"""Things are hidden and revealed in random order, and every view that players have is read."""

import random
import re
from collections import defaultdict
from contextlib import suppress
from itertools import count

import pytest

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.seats.actions import seat_actions
from apocrypha_tui.application.seats.controller import SeatService
from apocrypha_tui.application.watcher import Watcher
from apocrypha_tui.core.changes import patched, without
from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.grammar.words import split_line
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.exchange.exporting.folder import RECORD
from apocrypha_tui.features.story.rules.scenes import session_to_recap
from apocrypha_tui.features.story.views.recap import recap_text, retrospective_text
from apocrypha_tui.features.table.rules.public import public_foes, public_log, public_table
from apocrypha_tui.ui.dialogs import Menu, Page
from apocrypha_tui.wiring import GAMES
from tests.exchange.chronicle.pages import chronicle_of
from tests.exchange.files import contents, export, import_into, saved
from tests.support import SOAK

SECRET = re.compile(r"(?i)xyzzy|\b873\b|\b941\b")
NAME = re.compile(r"(?:Clock|Foe)[0-9]+q")
"""Each clock and adversary has a name of its own, which is public only while it is in sight."""
SHARED = """
clock add {new_clock} 2 | clock add {new_clock} 2 | clock add {new_clock} 3 hidden -- Xyzzy
clock tick {clock} 2 | clock tick {clock} | clock hide {clock} -- Xyzzy | clock hide {clock}
clock reveal {clock} | clock edit {clock} name {new_clock} | clock remove {clock}
foe enter {foe} | foe enter {foe} | foe withdraw {foe} | foe edit {foe} name {new_foe} -- Xyzzy
foe remove {foe} | foe copy {foe} waiting | foe edit {foe} notes Xyzzy | foe heal {foe} 1
secret -- Xyzzy | dice 1d20 xyzzy secret -- Xyzzy | note -- Open | scene start -- Open?
undo | undo | redo | retract {n} | retract {n} | session start | recap -- {recap}
replace {n} with clock add {new_clock} 4 hidden
"""
OPENING = ["clock add {new_clock} 2", "clock hide {clock}"]
FOE = {
    "apocrypha": 'major vs 941 threshold 873 "Xyzzy +2" notes Xyzzy ability Xyzzy 1 effect Xyzzy',
    "aprpg": "takes 873 deals 1 notes Xyzzy",
}
OWN = {
    "apocrypha": "roll Mira vs 12 at {foe} Xyzzy dice 12 9 | call Mira vs 12 at {foe}"
    "| foe stress {foe} 1 | adjust Mira -9",
    "aprpg": "attack Dell strong at {foe} dice 6 6 | call Dell at {foe} | foe harm {foe} 1",
}
PRYING = ["", "roll {pc} at ", "attack {pc} strong at ", "aim ", "clock tick ", "foe enter "]
PRYING += ["reroll hope ", "luck {pc} roll ", "pick "]


def names_in_sight(game):
    """Worked out from the tables of the story as it now stands, and from no receipt."""
    foes, clocks = set(), defaultdict(set)
    for journal in game.folder.journals([]):
        table = journal.opening
        for entry in journal.standing():
            before, table = table, patched(table, without(table.outside_the_story, entry.changes))
            for clock in before.clocks:
                if clock.hidden and clock.name not in [each.name for each in table.clocks]:
                    clocks[clock.id].clear()
            for clock in table.clocks:
                clocks[clock.id] |= set() if clock.hidden else {clock.name}
            foes |= {foe.name.split()[0] for foe in table.foes if foe.status != "waiting"}
    hidden = {clock.id for clock in game.table.clocks if clock.hidden}
    return foes.union(*(names for clock, names in clocks.items() if clock not in hidden))


def at_a_seat(seat, bus, who):
    yield from (seat.view(), seat.big_screen(), [*seat.receipts()], seat.cue())
    for line in (line.format(pc=who) for line in PRYING):
        yield seat.completions(line)
        for word in ("Foe", "Clock", "xy"):
            try:
                yield bus.why_not(bus.parse(split_line(line + word), seat.seat), seat.seat)
            except Refusal as refusal:
                yield str(refusal)
    for action in seat_actions(seat.plugin):
        if action.keys in ("r", "p"):
            continue  # These act at once.
        try:
            step = action.run(seat)
        except Refusal as refusal:
            yield str(refusal)
            continue
        if isinstance(step, Menu):
            yield step.title, step.caption
            yield from ((c.label, c.price, c.preview, c.why_not) for c in step.choices)
        elif isinstance(step, Page) and not step.searchable:
            yield step.content("")


def from_the_files(game, out):
    folder, table = game.folder, game.table
    watcher = Watcher(folder, GAMES[folder.system])
    yield from (watcher.big_screen(), [*watcher.receipts()], retrospective_text(folder, table))
    for number in folder.sessions():
        yield recap_text(folder, table, number)
        yield from (
            entry.model_copy(update={"at": None})
            for entry in public_log(folder.journal(number), table)
        )
    for session in (None, folder.sessions()[0]):
        yield chronicle_of(game.library, folder, session).source
    export(folder, out, players=True)
    yield {name: text for name, text in contents(out).items() if name != RECORD}


@pytest.mark.long
@pytest.mark.parametrize("seed", range(25 if SOAK else 2))
@pytest.mark.parametrize("system", GAMES)
def test_no_view_of_the_players_holds_what_is_hidden(request, system, seed, tmp_path):
    game, chance, numbers = request.getfixturevalue(system), random.Random(seed), count(1)
    if system == "apocrypha":
        text = "## Session 1\nOpen\n## Session 2: GM notes\nXyzzy\n## Loose ends\nXyzzy"
        import_into(game, [saved(game, "history.md", text), saved(game, "world.md", "Xyzzy")])
    adds = [f"foe add {{new_foe}} {FOE[system]}{end}" for end in ("", " waiting -- Xyzzy")]
    lines = [*re.split(r" ?\| ?|\n", (SHARED + OWN[system]).strip()), *adds, *adds]
    who = game.table.characters[0]
    seat = SeatService(GmController(GAMES[system], game.campaign)).join(Seat(who.id))
    ever_shown, withdrawn = set(), set()
    for step in range(1, 91):
        table, number = game.table, next(numbers)
        # The GM edits a copy of the recap. Only its sentences on clocks are kept here.
        told = recap_text(game.folder, table, session_to_recap(table)) if step % 3 == 0 else ""
        line = chance.choice(OPENING[step - 1 : step] or lines).format(
            new_clock=f"Clock{number}q",
            new_foe=f"Foe{number}q",
            clock=chance.choice([c.name for c in table.clocks] or ["none"]),
            foe='"' + chance.choice([f.name for f in table.foes] or ["none"]) + '"',
            n=chance.randint(1, len(game.bus.journal.entries)),
            recap=" ".join(["We met.", *re.findall(r"The clock [^.]*\.", told)]),
        )
        with suppress(Refusal):
            game.do(line)
        views = [
            public_table(game.bus.game, game.table, game.bus.rules),
            public_foes(game.table),
        ]
        views += at_a_seat(seat, game.bus, who.name.split()[0])
        if step % 6 == 0:
            views += from_the_files(game, tmp_path / "out")
        allowed = names_in_sight(game)
        for view in map(repr, views):
            shown = set(NAME.findall(view))
            assert not (found := [*SECRET.findall(view), *shown - allowed]), (line, found, view)
            ever_shown |= shown
        withdrawn |= ever_shown - allowed
    assert "Clock1q" in withdrawn and len(ever_shown) > 1
    assert ever_shown - withdrawn
