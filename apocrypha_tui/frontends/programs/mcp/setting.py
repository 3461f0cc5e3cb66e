"""What the assistant is told of a table's own tracks, gear, groups, moves, playbooks and pictures.

A table that has none of them is told nothing.
"""

from collections.abc import Iterator

from apocrypha_tui.core.grammar.words import quote, split_line
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import counted, one_line, shorten, some
from apocrypha_tui.features.moves.rules.catalog import all_moves, moves_of
from apocrypha_tui.features.playbooks.rules.sheets import ready_made
from apocrypha_tui.features.requests.rules.assistant_rights import Program
from apocrypha_tui.features.table.rules.bus import Bus
from apocrypha_tui.frontends.programs.mcp import guide

_MOST_MOVES = 12
_MOST_PLAYBOOKS = 8
_ABOUT = 140


def guidance(bus: Bus) -> str:
    """A part of the GM's job, to end with a blank line."""
    table, rules = bus.table, bus.rules
    tracks, holders = bus.game.tracks(rules, table), [holder for _, holder in table.holders()]
    has = {
        guide.TRACKS: rules.tracks or any(tracks.added_to(holder) for holder in holders),
        guide.GEAR: any(holder.items for holder in holders),
        guide.GROUPS: table.groups,
        guide.MOVES: rules.moves,
        guide.PLAYBOOKS: rules.playbooks,
        guide.PICTURES: bus.services.pictures.names(),
    }
    points = [point for point, there in has.items() if there]
    return "\n".join([guide.SETTING, *points, "\n"]) if points else ""


def overview(bus: Bus) -> Iterator[str]:
    """For "show"."""
    if moves := [move.name for move in all_moves(bus.rules).values()]:
        yield f"Moves: {some(moves)}"
    if playbooks := [each.name for each in ready_made(bus.rules)]:
        yield f"Ready-made characters: {some(playbooks)}"
    if pictures := bus.services.pictures.names():
        yield f'{counted(len(pictures), "picture")} can be shown: "help" with "Pictures" lists them'


def options_for_all(bus: Bus) -> Iterator[str]:
    moves = [(f"move WHO {quote(m.name)}", m.rules.when) for m in all_moves(bus.rules).values()]
    yield from _listed('Moves ("options" with a name gives theirs):', moves, _MOST_MOVES)
    playbooks = [
        (f"pc add NAME from {quote(p.name)}", p.playbook.about) for p in ready_made(bus.rules)
    ]
    yield from _listed("Ready-made characters:", playbooks, _MOST_PLAYBOOKS)


def moves_for(bus: Bus, program: Program, who: Character) -> Iterator[str]:
    """Those that they could make now, each as a line that has been rehearsed."""
    seated = program.standing == "assistant" and who.id in program.seated
    options, ready = bus.game.rolls.options(bus.table, who), []
    for move in moves_of(bus.rules, who):
        line, stats = f"move {quote(who.name)} {quote(move.name)}", move.among(options)
        about = move.rules.when
        if move.rolled and stats[1:]:
            line += f" with {quote(stats[0].name)}"
            about = f"or with {some([stat.name for stat in stats[1:]], 'or')}. {about}".strip()
        if _is_accepted(bus, line):
            ready.append((line, about))
        if ready[2 * _MOST_MOVES :]:
            break
    heading = "Their moves, which only their player can make:" if seated else "Their moves:"
    yield from _listed(heading, ready, 2 * _MOST_MOVES)


def _is_accepted(bus: Bus, line: str) -> bool:
    try:
        bus.rehearse(bus.parse(split_line(line)))
    except Refusal:
        return False
    return True


def _listed(heading: str, lines: list[tuple[str, str]], most: int) -> Iterator[str]:
    if lines:
        yield heading
    for line, about in lines[:most]:
        yield f"  {line} ({shorten(one_line(about), _ABOUT)})" if about else f"  {line}"
    if lines[most:]:
        yield '  and more, which "help" lists'
