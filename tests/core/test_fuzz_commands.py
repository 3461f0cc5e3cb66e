"""Whatever is typed, by the GM or from a seat, is carried out or refused."""

import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.grammar.words import quote, split_line
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.table.state import Journal
from apocrypha_tui.storage.sessions.file_format import session_text
from apocrypha_tui.wiring import GAMES
from tests.games.play import OPENING, fill, memory_bus, moves
from tests.support import SOAK

ODD = [
    *("0", "1", "2", "-1", "+3", "−2", "13", "99", "200", "9999", "1" * 31, "٣", "²", "1.5"),
    *('""', '" "', '"', "“x”", "--", "-- why", "'", "[/]", "\x1b[2J", "\ud800", "\u0301", "ß"),
    *("x" * 200, "x" * 201, '"K +1"', '"K -99"', '"+1"', '"( +1)"', "d%", "0d0", "{", "Newt"),
]
SEATS = [None] * 8 + [Seat(1), Seat(2), Seat(None), Seat(999)]


def send(bus, line, seat=None):
    before = bus.table
    try:
        entry = bus.send_line(split_line(line), seat)
    except Refusal as refusal:
        assert bus.table == before
        assert str(refusal) and not {"\n", "\x1b"} & set(str(refusal))
        return False
    except Exception as error:
        error.add_note(f"{line!r} from {seat}")
        raise
    assert "\x1b" not in entry.line
    return True


def mangled(chance, bus):
    words = fill(chance.choice(moves(bus.game.id, "notebook")), bus, chance.random()).split()
    for _ in range(chance.choice([0, 0, 1, 2])):
        place = chance.randrange(len(words) + 1)
        words[place : place + chance.randint(0, 1)] = chance.sample(ODD, chance.randint(0, 1))
    return " ".join(words)


def by_completion(chance, bus, seat):
    """Follow the grammar's own suggestions, which reaches every command and clause."""
    line = " ".join(chance.choice([*bus.game.rulebook.rules]))
    for _ in range(chance.randrange(8)):
        expected = []
        with suppress(Refusal):
            expected = bus.expected_after(split_line(line), seat)
        if expected and chance.random() < 0.85:
            word = chance.choice(expected)
            line += f" {quote(word.text) if word.quoted else word.text}"
        else:
            line += f" {chance.choice(ODD)}"
        with suppress(Refusal):
            if chance.random() < 0.5:
                bus.rehearse(bus.parse(split_line(f"{line} -- why"), seat), seat)
                break
    return f"{line} -- why"


@pytest.mark.long
@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("seed", range(60 if SOAK else 3))
def test_near_misses_of_every_command_raise_nothing_but_refusals(system, seed):
    chance, bus = random.Random(seed), memory_bus(system, OPENING[system], seed=seed)
    accepted = 0
    for _ in range(600):
        seat = chance.choice(SEATS)
        line = mangled(chance, bus) if chance.random() < 0.6 else by_completion(chance, bus, seat)
        accepted += send(bus, line, seat)
    assert accepted > 40
    assert Journal(bus.journal.opening, bus.journal.entries).table == bus.table
    assert session_text(bus.journal.opening, bus.journal.entries)


@pytest.mark.long
@pytest.mark.parametrize("system", GAMES)
def test_any_text_after_any_verb_raises_nothing_but_a_refusal(system):
    bus = memory_bus(system, OPENING[system])
    verbs = ["", *map(" ".join, bus.game.rulebook.rules)]

    @settings(max_examples=20_000 if SOAK else 200)
    @given(st.sampled_from(verbs), st.text())
    def typed(verb, text):
        send(bus, f"{verb} {text}")

    typed()
