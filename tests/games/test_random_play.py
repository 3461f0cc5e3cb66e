import random
from dataclasses import replace
from itertools import count

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from apocrypha_tui.core.grammar.words import split_line
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import identity
from apocrypha_tui.features.notebook.rules.interface import NoNotebook
from apocrypha_tui.features.table.rules.bus import Bus
from apocrypha_tui.features.table.state import Journal
from apocrypha_tui.wiring import GAMES
from tests.games.play import EXTRAS, OPENING, NoStore, fill, memory_bus, moves, opened
from tests.support import SOAK


def apocrypha_caps(table, rules):
    assert 0 <= table.fear <= 12
    for who in table.characters:
        assert 0 <= who.hope <= 6
        assert len(who.keywords) <= 3 * who.level
        assert all(1 <= k.modifier <= 3 and k.load(rules) <= 3 for k in who.keywords)
    assert all(k.stress <= 3 for foe in table.foes for k in foe.keywords)


def aprpg_caps(table, rules):
    for who in table.characters:
        assert 0 <= who.harm <= 7 and 0 <= who.stress <= 7
        assert 0 <= who.luck <= 8 and 0 <= who.xp <= 5
        assert max(dict(who.skills).values()) <= 3


CAPS = {"apocrypha": apocrypha_caps, "aprpg": aprpg_caps}
AMENDING = ("reroll", "forgo", "aim", "overrule", "pick", "invoke", "luck", "condition", "endure")


def check(bus):
    table = bus.table
    CAPS[bus.game.id](table, bus.rules)
    assert not any(foe.beaten and foe.status == "in_play" for foe in table.foes)
    assert all(who.status != "dead" for who in table.characters)
    for named in (table.characters, table.foes, table.allies):
        assert len({identity(item.name) for item in named}) == len(named)


def no_die(sides):
    raise AssertionError("A recorded command has its faces, so it throws no die.")


def replay_recorded_commands(bus):
    """From now on, send what each entry records to a second table, which must stay the same."""
    services = replace(bus.services, store=NoStore(), die=no_die, notebook=NoNotebook())
    second = Bus(bus.game, bus.pack, Journal(bus.journal.opening, bus.journal.entries), services)

    def send_again(entry):
        if entry.drawn:  # What was drawn stands as it is, and is never drawn again.
            second.journal.add(entry, second.table)
            return
        again = second.send(bus.command_of(entry))
        assert second.table == bus.table, entry.line
        assert again.command == entry.command

    bus.subscribe(send_again)


def play(bus, steps):
    """After each accepted command the caps hold, and undo, redo and its record are exact."""
    replay_recorded_commands(bus)
    for move, seed in steps:
        before = bus.table
        try:
            entry = bus.send_line(split_line(fill(move, bus, seed)))
        except Refusal:
            assert bus.table == before
            continue
        check(bus)
        if entry.kind not in ("undo", "redo", "session_start"):
            after = bus.table
            bus.send_line(split_line("undo"))
            assert bus.table == before
            bus.send_line(split_line("redo"))
            assert bus.table == after
        yield entry


@pytest.mark.long
@pytest.mark.parametrize("extra", EXTRAS)
@pytest.mark.parametrize("system", GAMES)
def test_caps_hold_undo_is_exact_and_a_reopened_save_equals_the_live_table(system, extra, library):
    numbers = count()
    step = st.tuples(st.sampled_from(moves(system, extra)), st.integers(0, 9_999))

    @settings(max_examples=300 if SOAK else 12, suppress_health_check=[*HealthCheck])
    @given(st.lists(step, min_size=50, max_size=90))
    def evening(steps):
        with opened(library, system, f"Evening {next(numbers)}", extra) as game:
            [*play(game.bus, steps)]
            live = game.bus.journal
            game.reopen()
            assert game.table == live.table
            assert game.bus.journal.entries == live.entries

    evening()


def eager_to_amend(bus, chance, length):
    """Moves within one session, half of them amendments while something is open.

    Otherwise a third are rolls or abilities, however many other commands there are.
    """
    every = [move for move in moves(bus.game.id) if move != "session start"]
    amendments = [move for move in every if move.split()[0] in AMENDING]
    rolls = [move for move in every if move.split()[0] in ("roll", "attack", "ability")]
    for _ in range(length):
        favoured, share = (amendments, 1 / 2) if bus.table.open_since else (rolls, 1 / 3)
        yield chance.choice(favoured if chance.random() < share else every), chance.random()


@pytest.mark.long
@pytest.mark.parametrize("system", GAMES)
def test_long_play_reaches_level_ups_and_amendments_and_undoes_back_to_the_start(system):
    kinds = set()
    for seed in range(100 if SOAK else 4):
        chance, bus = random.Random(seed), memory_bus(system, OPENING[system], seed=seed)
        kinds |= {entry.kind for entry in play(bus, eager_to_amend(bus, chance, 400))}
        assert Journal(bus.journal.opening, bus.journal.entries).table == bus.table
        while bus.journal.done:
            bus.send_line(split_line("undo"))
        assert bus.table == bus.journal.opening
    wanted = {
        "apocrypha": {"levelup", "reroll", "ability", "foe_enter"},
        "aprpg": {"advance", "luck", "pick", "endure"},
    }
    assert wanted[system] <= kinds
