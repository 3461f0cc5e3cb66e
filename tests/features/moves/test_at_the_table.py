"""Moves among other people: what players are told, assistants, and two computers."""

import random
from contextlib import suppress

import pytest

from apocrypha_tui.core.grammar.words import split_line
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.moves.views.words import move_articles
from apocrypha_tui.features.requests.rules.assistant_rights import Program
from apocrypha_tui.features.table.rules.public import public_log, public_table
from apocrypha_tui.features.table.state import Journal
from apocrypha_tui.storage.checking.check import examine
from tests.features.moves.settings import FIRST, SETTINGS, held
from tests.games.play import OPENING, fill
from tests.games.test_random_play import play
from tests.storage.sync.laptops import two_laptops
from tests.support import SOAK, Game


def told_to_players(game):
    bus = game.bus
    table = public_table(bus.game, bus.table, bus.rules)
    entries = public_log(bus.journal)
    return repr([table, *entries, *move_articles(bus.game, bus.rules, table)]).casefold()


def test_a_hidden_track_is_in_no_receipt_option_or_rules_page_that_players_get(ship):
    ship.house_rules(SETTINGS["aprpg"] + "[moves.bribe]\npay = { heat = 2 }")
    ship.do("pc learn Dell burn", "move Dell jury dice 1 1", "luck Dell roll", "move Dell bribe")
    ship.do("move Dell burn with swift dice 3 3", "roll Kit swift", "choose Dell 1", "undo")
    assert "Heat" not in ship.refused("move Dell bribe", seat=FIRST)
    assert "heat" not in told_to_players(ship)
    assert "Heat" in repr([*move_articles(ship.bus.game, ship.bus.rules, ship.table)])


def test_hiding_a_track_withdraws_what_moves_have_said_of_it(ship):
    ship.do("pc learn Dell burn", "move Dell burn with swift dice 3 3")
    ship.do("move Dell scavenge with sharp dice 1 1", "luck Dell roll")
    assert "credits" in told_to_players(ship)
    ship.do("track hide credits")
    assert "credits" not in told_to_players(ship)


def test_an_assistant_has_the_rights_over_a_move_that_it_has_over_a_roll(ship):
    def send(line, *seated):
        program = Program("assistant", "Assistant", seated=seated)
        return ship.bus.send_for(program, split_line(line))

    ship.do("move Dell jury dice 4 4")
    for line in ("move Dell jury", "choose Dell 1"):
        with pytest.raises(Refusal, match="has a seat"):
            send(line, FIRST.character)
    with pytest.raises(Refusal, match="faces"):
        send("move Kit jury dice 6 6")
    assert send("choose Dell 1").amends and send("move Kit jury", FIRST.character).roll
    with pytest.raises(Refusal, match="final"):
        send("undo")


def test_moves_and_choices_from_two_computers_each_count_once(ship, library):
    ship.campaign.close()
    a, b = two_laptops(library, ship.folder)
    a.play("move Dell jury dice 1 1", "luck Dell roll")
    b.play("move Kit jury dice 4 4", "move Dell resupply", "choose Kit 1")
    b.receive(a, "session-001.toml", "copy.toml")
    b.keep("both")
    game = b.open()
    assert (held(game, "credits"), held(game, "oxygen", 1), held(game, "hull")) == (30, 5, 9)
    b.close()


_SHARED = """move {pc} jury | move {pc} burn | move {pc} resupply | choose {pc} 1 | choose {pc} 2
choose {pc} 1 | choose {pc} 2 | pc learn {pc} burn | pc forget {pc} burn | track set credits +40
overrule {pc} {outcome} -- Why | adjust {pc} +{n} | call all move jury | spare {pc}"""
_LINES = {
    "aprpg": """move {pc} burn with swift at {foe} | move {pc} scavenge with {skill} | heal all 2
    move {pc} overload | luck {pc} roll | luck {pc} wound | invoke {pc} Brave raise | pick guard
    roll {pc} {skill} | advance {pc} trait {new} | move {pc} jury dice 4 4""",
    "apocrypha": """move {pc} jury with {keyword} at {foe} | reroll {pc} hope | forgo {pc}
    roll {pc} | hope {pc} 3 | move {pc} jury dice 5 2""",
}


@pytest.mark.long
@pytest.mark.parametrize("system", SETTINGS)
def test_random_moves_are_undone_played_again_and_saved_exactly_and_keep_their_secret(
    library, system
):
    lines = f"{_SHARED}|{_LINES[system]}".replace("\n", "|").split("|")
    kinds = set()
    for seed in range(40 if SOAK else 1):
        chance = random.Random(seed)
        with Game(library, system, f"Evening {seed}", OPENING[system]) as game:
            game.house_rules(SETTINGS[system])
            first = len(game.bus.journal.entries) + 1
            steps = [(chance.choice(lines).strip(), chance.random()) for _ in range(150)]

            kinds |= {entry.kind for entry in play(game.bus, steps)}
            for _ in range(20):
                n = chance.randint(first, len(game.bus.journal.entries))
                line = fill(chance.choice(lines), game.bus, chance.random())
                with suppress(Refusal):
                    game.do(chance.choice([f"retract {n}", f"replace {n} with {line}"]))
            journal = game.bus.journal
            assert Journal(journal.opening, journal.entries).table == game.table
            assert "heat" not in told_to_players(game)
            game.reopen()
            assert game.table == journal.table
            assert not examine(game.folder, library.games).faults
    assert {"move", "choose", "overrule"} <= kinds
