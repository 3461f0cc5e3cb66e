"""What a setting's moves name that its game does not have."""

from collections.abc import Collection, Iterator

from apocrypha_tui.core.refusal import Place, suggestion
from apocrypha_tui.core.text import listing, shorten, some
from apocrypha_tui.features.moves.rules.catalog import Move, all_moves, option_called
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.table.state import Table

Fault = tuple[Place, str]


def move_faults(game: Game, rules: Rules, table: Table | None = None) -> Iterator[Fault]:
    """Every fault, with its cause. With a `table`, the tracks that play has added count too."""
    moves = all_moves(rules)
    tracks = _track_ids(game, rules, table) if moves else set()
    for move in moves.values():
        yield from _outcome_faults(game, move)
        yield from _stat_faults(game, rules, table, move)
        for place, track in _tracks_named(move):
            if track not in tracks:
                unknown = f'There is no track "{shorten(track)}".{suggestion(track, tracks)}'
                yield (*place, track), game.not_tracks.get(track, unknown)


def _track_ids(game: Game, rules: Rules, table: Table | None) -> Collection[str]:
    """Those that a move could reach: a character's, the table's or a group's."""
    tracks = game.tracks(rules, table)
    ids = {track.id for track in (*tracks.of_characters, *tracks.of_table)}
    ids.update(track for group in rules.groups.values() for track in group.tracks)
    for holder in (*table.characters, *table.groups) if table else ():
        ids.update(track.id for track in tracks.of(holder))
    return ids


def _tracks_named(move: Move) -> Iterator[tuple[Place, str]]:
    top: Place = ("moves", move.id)
    yield from (((*top, "pay"), track) for track in move.rules.pay)
    yield from (((*top, "add"), track) for track in move.rules.add)
    for outcome, result in move.rules.on.items():
        yield from (((*top, "on", outcome, "add"), track) for track in result.add)
        for n, choice in enumerate(result.choose):
            yield from (((*top, "on", outcome, "choose", n, "add"), track) for track in choice.add)


def _outcome_faults(game: Game, move: Move) -> Iterator[Fault]:
    known = game.rolls.for_move(move.id).outcomes
    for outcome in move.rules.on:
        if outcome not in known:
            advice = suggestion(outcome, known) or f" They are {listing(known)}."
            cause = f'There is no outcome "{shorten(outcome)}".{advice}'
            yield ("moves", move.id, "on", outcome), cause


def _stat_faults(game: Game, rules: Rules, table: Table | None, move: Move) -> Iterator[Fault]:
    rolls, place = game.rolls, ("moves", move.id, "stat")
    if move.stats and not move.rolled:
        yield place, 'A move with no "on" is not rolled: give it results, or take "stat" out.'
    elif move.stats and rolls.common_options:
        options = rolls.options_in(rules, table or game.new_table(rules))
        names = [*dict.fromkeys(option.name for option in options)]
        for stat in move.stats:
            if option_called(stat, options) is None:
                advice = suggestion(stat, names) or f" They are {some(names)}."
                yield place, f'There is no {rolls.option} "{shorten(stat)}".{advice}'
