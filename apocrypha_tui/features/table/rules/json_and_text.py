"""The table and the log as JSON and as plain text."""

from collections.abc import Iterator

from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.model import Json
from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import one_line
from apocrypha_tui.features.adversaries.rules.describing import foe_json, foe_lines
from apocrypha_tui.features.moves.rules.catalog import moves_of
from apocrypha_tui.features.moves.state import waiting_choice
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.table.state import Table


def state_json(game: Game, table: Table, rules: Rules) -> Json:
    story = table.story
    return {
        "system": game.id,
        "session": table.session,
        **game.describe_table(table, rules),
        "characters": [
            {
                "name": c.name,
                **game.describe_character(c, table, rules),
                **_moves_json(rules, c),
                "status": c.status,
            }
            for c in table.characters
        ],
        "foes": [
            {
                "name": foe.name,
                **foe_json(foe),
                "defeated": foe.status == "defeated",
                "status": foe.status,
            }
            for foe in table.foes
        ],
        "last_roll": _roll_json(table.last_roll),
        **({"choices": [*_choices_json(table)]} if rules.moves else {}),
        "clocks": [clock.model_dump(exclude={"stable_id"}) for clock in table.clocks],
        "allies": [
            ally.model_dump(include={"name", "role", "harm", "boxes"}) for ally in table.allies
        ],
        "encounters": [
            {"name": each.name, "foes": [foe.name for foe in table.waiting_in(each)]}
            for each in table.ready_encounters
        ],
        "scene_cards": [card.name for card in table.scene_cards],
        "act": story.act_question or None,
        "scene": story.scene_question or None,
        "session_ended": story.ended,
    }


def _roll_json(roll: Roll | None) -> Json | None:
    if roll is None:
        return None
    thrown: Json = {"dice": [*roll.dice], "total": roll.total, "outcome": roll.outcome}
    if (move := roll.move) is None:
        return thrown
    told = {"text": move.text, "options": [*move.choices], "chosen": move.chosen or None}
    return {**thrown, "move": move.name, **told}


def _moves_json(rules: Rules, who: Character) -> Json:
    return {"moves": [move.name for move in moves_of(rules, who)]} if rules.moves else {}


def _choices_json(table: Table) -> Iterator[Json]:
    for who in table.party:
        if (roll := waiting_choice(table, who.id)) and roll.move:
            yield {"name": who.name, "move": roll.move.name, "options": [*roll.move.choices]}


def entry_json(entry: Entry, session: int, *, undone: bool) -> Json:
    return {
        "session": session,
        "n": entry.n,
        "at": entry.at.isoformat(),
        "kind": entry.kind,
        "text": entry.line,
        "by": entry.by or entry.sender or None,
        "secret": not entry.public_lines,
        "undone": undone,
        "roll": _roll_json(entry.roll),
    }


def state_lines(game: Game, table: Table, rules: Rules) -> Iterator[str]:
    story = table.story
    yield f"Session {table.session}{' (ended)' if story.ended else ''}"
    if story.act_question:
        yield f"Act {story.act}: {one_line(story.act_question)}"
    if story.scene_question:
        yield f"Scene: {one_line(story.scene_question)}"
    yield from game.table_lines(table, rules)
    for character in table.characters:
        yield from _block(game.character_lines(character, table, rules), character.status)
    for ally in table.allies:
        role = f" · {ally.role}" if ally.role else ""
        yield f"Ally: {ally.name}{role} · {ally.harm}/{ally.boxes} marked"
    for foe in table.foes:
        yield from _block(foe_lines(foe, rules), foe.status)
    for clock in table.clocks:
        hidden = " (hidden)" if clock.hidden else ""
        yield f"Clock: {clock.name} {clock.filled}/{clock.segments}{hidden}"


def _block(lines: list[str], status: str) -> Iterator[str]:
    yield lines[0] + ("" if status in ("active", "in_play") else f" ({status})")
    yield from (f"  {one_line(line)}" for line in lines[1:])
