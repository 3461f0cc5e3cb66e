"""Cards are revealed, hidden, played and corrected at random, and each players' view is read."""

import random
import re
from contextlib import suppress
from itertools import count

import pytest

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.seats.controller import SeatService
from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.table.rules.public import public_foes, public_table
from apocrypha_tui.wiring import GAMES
from tests.features.table.test_secrets_at_random import at_a_seat, from_the_files
from tests.support import SOAK

NAME = re.compile(r"Card[0-9]+q")
LINES = """
card add {new} person known Open -- - Xyzzy | card add {new} thread known Open -- Xyzzy
card add {new} clue -- Xyzzy | card add {new} thing -- Xyzzy
card reveal {card} | card reveal {card} | card reveal {card} | card hide {card} -- Xyzzy
card hide {card} | card close {card} secret -- Xyzzy | card close {card} -- Open
card reopen {card} | card give {card} to Mira | card give {card} to {person}
card give {card} to Xyzzy | card pin {card} -- Xyzzy | card unpin {card} | card remove {card}
card rename {card} {new} | ally join {person} as Friend{number} | ally harm Friend
ally leave Friend | pc secret Mira -- Xyzzy | draw {card} -- Xyzzy | oracle -- Xyzzy? | name
scene start from Xyzzy | card reopen Xyzzy | encounter start Xyzzy | scene end -- Open
undo | undo | redo | retract {n} | replace {n} with card reveal {card} | session start
recap -- {recap}
"""
PLAN = """Question: Is [[Card0q]] there?
Xyzzy.

Read aloud: Xyzzy

Cards: [[Card0q]]

Clocks: Xyzzy 4 hidden

## Encounter: Xyzzy
- Rat waiting: {}
"""


def names_in_sight(game):
    """Those that a card which is revealed now has had while it was revealed."""
    revealed = {card.id for card in game.table.cards if card.revealed}
    names = set()
    for journal in game.folder.journals([]):
        for entry in journal.standing():
            cards = journal.told_after(entry.n).cards
            names |= {card.name for card in cards if card.revealed and card.id in revealed}
    return names


@pytest.mark.long
@pytest.mark.parametrize("seed", range(25 if SOAK else 1))
def test_no_view_of_the_players_holds_a_secret_of_the_notebook(either_game, seed, tmp_path):
    game, chance, numbers = either_game, random.Random(seed), count(1)
    game.write("Xyzzy", PLAN.format(game.foe_numbers), "scene")
    game.write("Card0q", "Xyzzy", "person")
    lines = re.split(r" ?\| ?|\n", LINES.strip())
    who = game.table.characters[0]
    seat = SeatService(GmController(GAMES[game.folder.system], game.campaign)).join(Seat(who.id))
    ever_shown, withdrawn = set(), set()
    for step in range(1, 121):
        number = next(numbers)
        cards = [card for card in game.campaign.notebook.cards() if card.name.endswith("q")]
        cards = [card for card in cards if card.name != "Card0q"]
        shown = [card for card in cards if game.table.card_state(card).revealed]
        line = chance.choice(lines).format(
            new=f"Card{number}q",
            number=number,
            card=chance.choice([card.name for card in (*cards, *shown)] or ["none"]),
            person=chance.choice([c.name for c in cards if c.kind == "person"] or ["Card0q"]),
            n=chance.randint(3, max(game.last, 3)),
            recap=" ".join(game.recap.split()),
        )
        with suppress(Refusal):
            game.do(line)
        views = [
            public_table(game.bus.game, game.table, game.bus.rules),
            public_foes(game.table),
        ]
        views += [game.revealed, game.players_log, game.recap]
        if step % 10 == 0:
            views += (*at_a_seat(seat, game.bus, "Mira"), *from_the_files(game, tmp_path / "out"))
        allowed = names_in_sight(game)
        for view in map(repr, views):
            seen = set(NAME.findall(view))
            assert not (found := [*re.findall("(?i)xyzzy", view), *seen - allowed]), (line, found)
            ever_shown |= seen
        withdrawn |= ever_shown - allowed
    assert ever_shown and (withdrawn or seed)
