"""After any later play, the Amend menu is honest: at the GM's table, and at each seat."""

import random
import re
from collections import Counter
from contextlib import suppress

import pytest

from apocrypha_tui.application.action_lists import gm_actions
from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.seats.actions import seat_actions
from apocrypha_tui.application.seats.controller import SeatService
from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.grammar.words import split_line
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.history.rules.undo import Redo, Undo
from apocrypha_tui.features.requests.rules.requests import Approve
from apocrypha_tui.games.apocrypha.rules.amendments import Reroll
from apocrypha_tui.wiring import GAMES
from tests.games.play import OPENING, fill, moves
from tests.games.test_random_play import check
from tests.support import SOAK, Game

# The only reasons for which an amendment that was on offer can be withdrawn.
SPENT = r"(You have|.* has) already (spent|used) "
FOR_NOTHING = r"Cancelling that wound|.* is rid of .* already"
# Later play that leans on what a roll or a wound did, so that it comes up often.
LEANING = {
    "apocrypha": """
roll {pc} at {foe} dice 3 4 | roll {pc} at {foe} dice 11 9 | declare {pc} | hope {pc} 2
foe add Crab minor vs 10 threshold 2 "Pincers +1" | complicate | interrupt | foe stress {foe} 1
hope {pc} 1; roll {pc} dice 5 2; declare {pc}
hope {pc} 3; fear 0; roll {pc} dice 2 3; complicate
hope {pc} 3; roll {pc} at {foe} dice 7 8; foe heal {foe} 1
""",
    "aprpg": """
attack {pc} {skill} at {foe} harm 2 dice 1 2 | attack {pc} {skill} at {foe} dice 6 6 | heal {pc} 2
foe add Ghoul takes 2 deals 2 | correct {pc} luck 1 | harm {pc} 2; heal {pc} 1
correct {pc} xp 4; roll {pc} {skill} dice 1 1; advance {pc} trait {new}
attack {pc} {skill} at {foe} harm 3 dice 1 1; attack {pc2} {skill} at {foe}; strike {foe} {pc2}
harm {pc} 1; heal all 7
""",
}


def play(bus, chance):
    leaning = re.split(r"\s*[|\n]\s*", LEANING[bus.game.id].strip())
    usable = chance.choice([leaning, moves(bus.game.id), moves(bus.game.id, "notebook")])
    last = len(bus.journal.entries)
    corrections = [f"retract {last - 2}", f"reword {last - 1} -- {{new}}"]
    for line in fill(chance.choice([*usable, *corrections]), bus, chance.random()).split("; "):
        with suppress(Refusal):
            bus.send_line(split_line(line))
        check(bus)


def offers(actor):
    """Each command in the Amend menu, with the reason that it is greyed out, if it is."""
    actions = gm_actions if actor.is_gm else seat_actions
    amend = next(action for action in actions(actor.plugin) if action.name == "amend")
    try:
        choices = [*amend.run(actor).choices]
    except Refusal:
        return {}
    for overrule in [c for c in choices if c.label == "Overrule the outcome"]:
        choices += overrule.run().choices
    return {choice.command: choice.why_not for choice in choices if choice.command}


def require_every_face_alike(actor, command, why_not, seen):
    faces = range(1, actor.rules.dice.sides + 1)
    assert {actor.why_not(replace(command, face=face)) for face in faces} == {why_not}
    seen["rerolls refused" if why_not else "rerolls offered"] += 1


def require_own_doing(bus, who, since, why_not, seen):
    """An amendment that was on offer at first is withdrawn only for what befell that character."""
    assert re.match(f"{SPENT}|{FOR_NOTHING}", why_not), why_not
    assert any(who in entry.who for entry in bus.journal.standing() if entry.n > since)
    seen["already spent"] += bool(re.match(SPENT, why_not))


def take(game, actor, command, seen):
    """Send what a menu offers. It is accepted, within bounds, undone exactly and kept."""
    bus, before = game.bus, game.table
    standing = {entry.n for entry in bus.journal.standing()}
    text = f"Reason {len(bus.journal.entries)}."
    entry = bus.send(replace(command, text=text), actor.seat)
    if entry.kind == "request":
        before = game.table
        entry = bus.send(Approve.to(before.requests[-1]))
    after = game.table
    check(bus)
    assert standing <= {each.n for each in bus.journal.standing()}
    bus.send(Undo())
    assert game.table == before
    bus.send(Redo())
    assert game.table == after
    seen["late" if entry.revision else "prompt"] += 1
    seen["waived"] += sum(bool(v.waived) for v in entry.revision.versions) if entry.revision else 0


def evening(game, chance, seen):
    gm, bus, at_first = GmController(GAMES[game.bus.game.id], game.campaign), game.bus, set()
    service = SeatService(gm)
    for _ in range(50):
        play(bus, chance)
        table = game.table
        if not table.amendable:
            continue
        who = chance.choice(table.amendable).who
        gm.select_character(who)
        seat = service.join(Seat(who))
        actor = chance.choice([gm, seat])
        own = tuple(item for item in table.amendable if item.who == who)
        state = own, bus.journal.story_version
        offered, die = offers(actor), chance.choice(["hope", "fear"])
        for command, why_not in offered.items():
            if isinstance(command, Reroll) and (SOAK or command.die == die):
                require_every_face_alike(actor, command, why_not, seen)
            withdrawn = why_not and (state, command) in at_first
            seen["for nothing"] += bool(re.match(FOR_NOTHING, why_not))
            if re.match(SPENT, why_not) or (withdrawn and not about_others(command, table)):
                require_own_doing(bus, who, min(item.since for item in own), why_not, seen)
            elif not why_not:
                at_first.add((state, command))
        on_offer = [command for command, why_not in offered.items() if not why_not]
        if on_offer and chance.random() < 0.5:
            take(game, actor, chance.choice(on_offer), seen)
        seat.close()
    service.close()


def about_others(command, table):
    """Whether it helps someone who has left play since."""
    ally = getattr(command, "ally", None)
    return ally is not None and all(c.id != ally or c.status != "active" for c in table.characters)


@pytest.mark.long
@pytest.mark.parametrize("system", GAMES)
def test_an_amendment_on_offer_is_accepted_whatever_followed_and_however_the_die_falls(
    system, library
):
    seen = Counter()
    for seed in range(300 if SOAK else 5):
        with Game(library, system, f"Evening {seed}", OPENING[system]) as game:
            evening(game, random.Random(seed), seen)
            live = game.bus.journal
            game.reopen()
            assert game.table == live.table
            assert [*game.bus.journal.standing()] == [*live.standing()]
    print(system, dict(seen))
    own = ("rerolls offered", "rerolls refused") if system == "apocrypha" else ("for nothing",)
    for kind in ("late", "prompt", "already spent", "waived", *own):
        assert seen[kind], seen
