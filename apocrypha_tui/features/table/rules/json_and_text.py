"""The table and the log as JSON and as plain text."""

from collections.abc import Iterator

from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.holders import Holder
from apocrypha_tui.core.model import Json
from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import one_line
from apocrypha_tui.features.adversaries.rules.describing import foe_json, foe_lines
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.gear.rules.holdings import gear_of, times
from apocrypha_tui.features.moves.rules.catalog import moves_of
from apocrypha_tui.features.moves.state import waiting_choice
from apocrypha_tui.features.party.state import Ally, Group
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.tracks.rules.describing import track_list, with_states


def state_json(game: Game, table: Table, rules: Rules) -> Json:
    story, tracks = table.story, game.tracks(rules, table)

    def held(holder: Holder, *first: Json) -> Json:
        gear = gear_of(table, holder, for_players=True)
        added = track_list((t for t in tracks.of(holder) if t.scope != "gm"), holder)
        return {
            "tracks": [*first, *added],
            "items": [{"name": each.name, "count": each.number} for each in gear],
        }

    return {
        "system": game.id,
        "session": table.session,
        **game.describe_table(table, rules),
        "characters": [
            {
                "name": c.name,
                **game.describe_character(c, table, rules),
                **held(c),
                **_moves_json(rules, c),
                "status": c.status,
            }
            for c in table.characters
        ],
        "foes": [
            {
                "name": foe.name,
                **foe_json(foe),
                **held(foe, *foe.tracks_in_json(rules)),
                "defeated": foe.status == "defeated",
                "status": foe.status,
            }
            for foe in table.foes
        ],
        "last_roll": _roll_json(table.last_roll),
        **({"choices": [*_choices_json(table)]} if rules.moves else {}),
        "clocks": [clock.model_dump(exclude={"stable_id"}) for clock in table.clocks],
        "allies": [
            ally.model_dump(include={"name", "role", "harm", "boxes"}) | held(ally)
            for ally in table.allies
        ],
        "party": held(table),
        "groups": [{"name": g.name, **held(g), "notes": g.notes} for g in table.groups],
        "gm": {"tracks": track_list((t for t in tracks.of_table if t.scope == "gm"), table)},
        "encounters": [
            {"name": each.name, "foes": [foe.name for foe in table.waiting_in(each)]}
            for each in table.ready_encounters
        ],
        "scene_cards": [card.name for card in table.scene_cards],
        **_pictures_json(table),
        "act": story.act_question or None,
        "scene": story.scene_question or None,
        "session_ended": story.ended,
    }


def _pictures_json(table: Table) -> Json:
    """Nothing until one is shown. They are in the order that `picture withdraw N` counts in."""
    shown = [
        {"caption": each.caption, "on_screens": each.picture.id == table.on_screens}
        for each in table.gallery
    ]
    return {"pictures": shown} if shown else {}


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
    for shown in table.gallery:
        if shown.picture.id == table.on_screens:
            yield f"Picture on the screens: {one_line(shown.caption) or 'no caption'}"
    yield from game.table_lines(table, rules)
    yield from gear_line(table, table)
    for holders in (table.characters, table.groups, table.allies, table.foes):
        for holder in holders:
            lines = holder_lines(game, table, rules, holder)
            yield from _block(lines, vars(holder).get("status", "active"))
    for clock in table.clocks:
        hidden = " (hidden)" if clock.hidden else ""
        yield f"Clock: {clock.name} {clock.filled}/{clock.segments}{hidden}"


def holder_lines(
    game: Game, table: Table, rules: Rules, holder: Character | Group | Ally | Foe
) -> list[str]:
    """A headline with all of their tracks, and then details and gear."""
    if isinstance(holder, Character):
        return [*game.character_lines(holder, table, rules), *gear_line(table, holder)]
    if isinstance(holder, Group):
        headline, *details = f"Group: {holder.name}", *filter(None, [holder.notes])
    elif isinstance(holder, Ally):
        role = f" · {holder.role}" if holder.role else ""
        headline, details = f"Ally: {holder.name}{role} · {holder.harm}/{holder.boxes} marked", []
    else:
        headline, *details = foe_lines(holder, rules)
    own = with_states(game.tracks(rules, table).added_to(holder), holder)
    return [" · ".join([headline, *own]), *details, *gear_line(table, holder)]


def gear_line(table: Table, holder: Holder) -> list[str]:
    """None for someone who has no gear."""
    label = "The party's gear" if holder is table else "Gear"
    names = [times(each.name, each.number) for each in gear_of(table, holder, for_players=True)]
    return [f"{label}: {', '.join(names)}"] if names else []


def _block(lines: list[str], status: str) -> Iterator[str]:
    yield lines[0] + ("" if status in ("active", "in_play") else f" ({status})")
    yield from (f"  {one_line(line)}" for line in lines[1:])
