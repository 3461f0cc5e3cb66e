"""A correction leaves the table as the straight story would have, where there is such a story.

The straight story is played here from its typed lines on a new table, with no correction at all.
"""

import random
import re
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

import pytest

from apocrypha_tui.core.grammar.words import quote, split_line
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.history.views.totals import Statistics
from apocrypha_tui.features.table.rules.json_and_text import state_json
from apocrypha_tui.wiring import GAMES
from tests.games.play import EXTRAS, OPENING, fill, memory_bus, moves, opened
from tests.support import SOAK

# A typed line finds things by name, so the straight story must not shift any name.
SHIFTS_NAMES = ("rename", "copy", "foe add", "Rally", "strange", "split", " all ")
# A roll keeps the terms that its call gave it, whatever becomes of the call.
GIVES_TERMS = ("call {pc} {pc2} harm",)
UNROLLED = ("resupply", "overload")
SETS_NUMBERS = ("hope", "fear", "correct")
NOT_IN_A_STORY = (
    "undo",
    "redo",
    "session start",
    "approve",
    "deny",
    "retract",
    "replace",
    "reword",
)
AMENDING = (
    "reroll",
    "forgo",
    "aim",
    "overrule",
    "pick",
    "invoke",
    "luck",
    "endure",
    "adjust",
    "spare",
    "choose",
)
LATE = {
    "apocrypha": [
        "reroll {who} hope {face}",
        "reroll {who} fear {face}",
        "forgo {who}",
        "aim {who} Ledger",
        "overrule {who} success_fear -- So be it.",
        "adjust {who} +3 -- Help.",
        "spare {who}",
        "choose {who} 1",
        "choose {who} 2",
    ],
    "aprpg": [
        "luck {who} roll",
        "luck {who} wound",
        "invoke {who} Brave raise",
        "adjust {who} +2",
        "adjust {who} -3",
        "spare {who}",
        "choose {who} 1",
        "choose {who} 2",
        "pick vicious by {who}",
        "pick advantage by {who}",
        "overrule {who} failure -- No.",
        "condition {who} Cut{face} physical wound",
    ],
}


class Told(NamedTuple):
    n: int
    line: str


def send(bus, line):
    return bus.send_line(split_line(line))


def state(bus):
    table, cards = bus.table, bus.services.notebook.cards()
    # Each notebook gives out ids of its own.
    of_cards = {c.name: table.card_state(c).model_dump(exclude={"id", "held_by"}) for c in cards}
    notes = [table.gm_notes_on(who.id) for who in table.characters]
    return state_json(bus.game, table, bus.rules), table.story, table.paused, of_cards, notes


def random_line(bus, chance, extra):
    usable = [
        m
        for m in moves(bus.game.id, extra)
        if not any(w in m for w in SHIFTS_NAMES + GIVES_TERMS + NOT_IN_A_STORY)
    ]
    rolls = [move for move in usable if move.startswith(("roll", "attack", "move"))]
    plain = [move for move in usable if not move.startswith(AMENDING)]
    line = fill(chance.choice(rolls if chance.random() < 0.45 else plain), bus, chance.random())
    if line.startswith("condition") and not line.endswith("apart"):
        # What is not said is settled as it is given, and stays so whatever is corrected before it.
        line = f"{line.removesuffix(' wound')} apart"
    if (
        line.startswith(("roll", "attack", "move"))
        and not line.endswith(UNROLLED)
        and " dice " not in line
    ):
        sides = bus.rules.dice.sides
        line += f" dice {chance.randint(1, sides)} {chance.randint(1, sides)}"
    return line


def fresh(like):
    """A new table with the same game and house rules as that bus."""
    return memory_bus(like.game.id, OPENING[like.game.id], house=like.table.house)


def straight(like, story):
    """The bus after the story, and each entry by the number that it has at the real table."""
    bus = fresh(like)
    return bus, {told.n: send(bus, told.line) for told in story}


def numbers_set(bus, line):
    """Each word that sets a number outright, as in `fear 4`, with what that number is now."""
    if found := re.fullmatch(r"fear (\d+)", line):
        return [(found.span(1), bus.table.fear)]
    found = re.fullmatch(r'(hope|correct) ("[^"]+"|\w+) (.*)', line)
    if not found:
        return []
    who = next(c for c in bus.table.characters if quote(c.name) == found[2])
    fields = {"": "hope", "bonus": "next_roll", "advantage": "next_attack"}
    words = re.compile(r"(harm|stress|luck|xp|bonus|advantage) (\d+)")
    words = words if found[1] == "correct" else re.compile(r"()(?<= )(\d+)$")
    return [
        (word.span(2), getattr(who, fields.get(word[1], word[1])))
        for word in words.finditer(line, found.start(3))
    ]


def with_steps(like, story, amended):
    """The amended story, in which a line that set an amended number moves it as far as it did."""
    old, new = fresh(like), fresh(like)
    amended = [*amended]
    with suppress(Refusal):
        for at, told in enumerate(amended):
            line = told.line
            if told in story:
                pairs = [*zip(numbers_set(old, line), numbers_set(new, line), strict=True)]
                for ((start, end), was), (_, now) in reversed(pairs):
                    if was != now:
                        line = f"{line[:start]}{int(line[start:end]) - was:+}{line[end:]}"
                send(old, told.line)
            amended[at] = Told(told.n, line)
            send(new, line)
    return amended


def heard(entries):
    rolls = ((n, entry.roll) for n, entry in entries.items() if entry.roll and not entry.amends)
    return {n: (roll.modifier, roll.outcome) for n, roll in rolls}


def amends(line):
    return "wound" if line.endswith("wound") else "move" if line.startswith("choose") else "roll"


def change_the_past(bus, story, chance, extra):
    """A way to go back: its kind, its line, and the straight story that it should tell."""
    kind, n = chance.choice(["amend", "retract", "replace"]), len(bus.journal.entries) + 1
    entries = {entry.n: entry for entry in bus.journal.standing()}
    if kind == "amend":
        item = chance.choice(bus.table.amendable)
        who = next(quote(c.name) for c in bus.table.characters if c.id == item.who)
        lines = [x for x in LATE[bus.game.id] if amends(x) == item.what]
        line = chance.choice(lines).format(who=who, face=chance.randint(1, 12))
        place = [told.n for told in story].index(item.since) + 1
        while place < len(story) and entries[story[place].n].flow == "aside":
            place += 1
        late = "late" if place < len(story) else "prompt"
        return late, line, [*story[:place], Told(n, line), *story[place:]]
    old = chance.choice(story[-12:])
    if kind == "retract":
        gone = {old.n, *(n for n, entry in entries.items() if entry.amends == old.n)}
        if entries[old.n].kind != "condition":
            opened = (step.entry for step in bus.journal.story if step.open_since == old.n)
            gone |= {entry.n for entry in opened if entry.kind == "condition"}
        kept = [told for told in story if told.n not in gone]
        return kind, f"retract {old.n}", kept
    line = random_line(bus, chance, extra)
    while line.startswith("card add") and old.line.startswith("card add"):
        # That would rename the card, and so shift a name.
        line = random_line(bus, chance, extra)
    corrected = [Told(old.n, line) if told is old else told for told in story]
    return kind, f"replace {old.n} with {line}", corrected


def evening(bus, chance, seen, extra):
    story = []
    for _ in range(60):
        before = bus.table
        if not (story and before.amendable and chance.random() < 0.3):
            try:
                line = random_line(bus, chance, extra)
                story.append(Told(send(bus, line).n, line))
            except Refusal:
                pass
            continue
        kind, line, corrected = change_the_past(bus, story, chance, extra)
        try:
            send(bus, line)
        except Refusal:
            assert bus.table == before
            seen[f"{kind} refused"] += 1
            continue
        if kind == "late" and any(told.line.startswith(SETS_NUMBERS) for told in story):
            corrected = with_steps(bus, story, corrected)
        after = bus.table
        send(bus, "undo")
        assert bus.table == before, line
        send(bus, "redo")
        assert bus.table == after, line
        told = {entry.n: entry for entry in bus.journal.standing()}
        # Saying how an adversary fell does nothing once an amendment has put it back on its feet.
        idle = {n for n, entry in told.items() if entry.waived and entry.kind == "foe_defeat"}
        assert kind == "late" or not idle, line
        corrected = [each for each in corrected if each.n not in idle]
        waived = any(entry.waived for n, entry in told.items() if n not in idle)
        try:
            same = same_rolls(bus, corrected, told)
        except Refusal:
            # Only an amendment leaves an entry standing that the straight story has no room for.
            assert kind == "late" and waived, line
            send(bus, "undo")
            continue
        if not same:
            # The table heard a roll that the straight story would have scored otherwise.
            send(bus, "undo")
            continue
        assert not waived, line
        other, _ = straight(bus, corrected)
        assert state(bus) == state(other), line
        assert tallies(bus) == tallies(other), line
        if idle:
            # A later correction could fell it again, which the straight story could not follow.
            send(bus, "undo")
            continue
        story = corrected
        seen[kind] += 1


def same_rolls(like, story, told):
    bus = fresh(like)
    return all(heard({n: send(bus, line)}) == heard({n: told[n]}) for n, line in story)


def tallies(bus):
    figures = Statistics.of(bus.game, bus.journal, lambda _: bus.rules)
    # A retracted character's id is not given out again, so only the order of the ids is compared.
    ids = sorted({*figures.rollers})
    return figures.outcomes, [*map(ids.index, figures.rollers)], +figures.sessions[0].tally


@pytest.mark.long
@pytest.mark.parametrize("extra", EXTRAS)
@pytest.mark.parametrize("system", GAMES)
def test_a_correction_tells_the_straight_story_is_undone_exactly_and_is_saved(
    system, extra, library
):
    seen = Counter()
    for seed in range(300 if SOAK else 20):
        with opened(library, system, f"Evening {seed}", extra) as game:
            evening(game.bus, random.Random(seed), seen, extra)
            live = game.bus.journal
            game.reopen()
            assert game.table == live.table
            assert [*game.bus.journal.standing()] == [*live.standing()]
    for kind in ("late", "retract", "replace"):
        assert seen[kind] and seen[f"{kind} refused"], seen
