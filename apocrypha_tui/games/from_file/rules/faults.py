"""What is wrong with a game's file beyond what its models find, and what deserves a warning."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from apocrypha_tui.core.model import Json
from apocrypha_tui.core.refusal import Place, Refusal, suggestion
from apocrypha_tui.core.text import listing, shorten
from apocrypha_tui.features.rolls.rules.scoring import MOST_DICE, score_by
from apocrypha_tui.features.tracks.rules.all_tracks import Tracks
from apocrypha_tui.games.from_file.rules.characters import require_in_range, stat_called
from apocrypha_tui.games.from_file.rules.fields import SheetField, checked_values, fields_for
from apocrypha_tui.games.from_file.rules.file import GameFile
from apocrypha_tui.games.from_file.rules.roll_rules import MOST_VALUE, RollShape, WayOfRolling
from apocrypha_tui.games.from_file.rules.state import Adversary

Findings = Iterator[tuple[Place, str]]
_USUAL_MODIFIERS = 3
"""An outcome that needs more than this from the GM is as good as out of reach."""


def _refused(place: Place, check: Callable[[], object]) -> Findings:
    try:
        check()
    except (Refusal, ValueError) as fault:
        cause = str(fault).removesuffix(".")
        starts_with_name = not cause.startswith(("There ", "The ", "Those "))
        yield place, cause if starts_with_name else cause[0].lower() + cause[1:]


def _roll_tables(rules: GameFile) -> Iterator[tuple[Place, RollShape]]:
    yield ("roll",), rules.roll
    for key, move in rules.moves.items():
        if move.roll:
            yield ("moves", key, "roll"), move.roll


def _no_track(key: str, known: list[str]) -> str:
    advice = suggestion(key, known) or f" Add [tracks.{shorten(key)}]"
    return f'there is no track "{shorten(key)}".{advice}'


def faults(rules: GameFile, tracks: Tracks) -> Findings:
    known = [track.id for track in tracks if track.scope != "adversaries"]
    known += (key for group in rules.groups.values() for key in group.tracks)
    for place, shape in _roll_tables(rules):
        yield from _roll_faults(rules, place, shape)
        for n, outcome in enumerate(shape.outcomes):
            for key in outcome.add:
                if key not in known:
                    yield (*place, "outcomes", n, "add", key), _no_track(key, known)
    yield from _deals_faults(rules)
    for key in rules.stats.about:
        yield from _refused(("stats", "about", key), partial(stat_called, rules, key))
    for scope in ("everyone", "adversaries"):
        yield from _field_faults(fields_for(rules, scope))
    yield from _advance_faults(rules, tracks)


def _roll_faults(rules: GameFile, place: Place, shape: RollShape) -> Findings:
    way = WayOfRolling(shape, rules.roll)
    yield from _refused(place, partial(shape.require_countable, (*way.listed.values(),)))
    if shape.at_least is not None and shape.at_least not in (faces := way.dice[0].faces):
        yield (*place, "at_least"), f"a {shape.pool} shows from {faces[0]} to {faces[-1]}"
    if not rules.stats.names and (shape.under or shape.against):
        yield place, "this is rolled against a stat, and [stats] names none"


def _deals_faults(rules: GameFile) -> Findings:
    for key, move in rules.moves.items():
        if not move.deals:
            continue
        known = [*WayOfRolling(move.roll or rules.roll, rules.roll).listed]
        for outcome in move.deals:
            if outcome not in known:
                advice = suggestion(outcome, known) or f" They are {listing(known)}"
                cause = f'there is no outcome "{shorten(outcome)}".{advice}'
                yield ("moves", key, "deals", outcome), cause


def _field_faults(fields: list[SheetField]) -> Findings:
    first: dict[str, str] = {}
    for field in fields:
        if field.rules.start is not None:
            yield from _refused(
                ("fields", field.id, "start"), partial(field.checked, field.rules.start)
            )
        if (other := first.setdefault(field.name.casefold(), field.id)) != field.id:
            cause = f"fields.{other} is called {field.name} too. Rename one"
            yield ("fields", field.id, "name"), cause


def _advance_faults(rules: GameFile, tracks: Tracks) -> Findings:
    own = {track.id: track for track in tracks.of_characters}
    for key, price in rules.advance.at.items() if rules.advance else ():
        place = "advance", "at", key
        if key not in own and any(track.id == key for track in tracks):
            yield place, "each character needs this track: take out its `for`"
        elif key not in own:
            yield place, _no_track(key, [*own])
        elif price > own[key].cap:
            yield place, f"{own[key].name} stops at {own[key].cap}, so it never gets there"
        elif own[key].hidden:
            yield place, "players choose their level-ups, so this track cannot be hidden"


def sheet_faults(sheet: Json, rules: GameFile, /) -> Findings:
    """Those of a playbook's stats and fields, or of a sheet that someone typed."""

    def check_stat(key: str, value: object) -> None:
        stat = stat_called(rules, key)
        if isinstance(value, bool):
            raise Refusal("this should be a number")
        if isinstance(value, int):
            require_in_range(rules, stat, value)

    for key, value in _table(sheet.get("stats")).items():
        yield from _refused(("stats", key), partial(check_stat, key, value))
    yield from _value_faults(sheet, fields_for(rules, "everyone"))


def foe_faults(foe: Adversary, rules: GameFile) -> Findings:
    if foe.difficulty is not None and not rules.has_difficulties:
        yield ("difficulty",), "no roll of this game has a difficulty. Take this out"
    yield from _value_faults(foe.plain(), fields_for(rules, "adversaries"))


def _value_faults(sheet: Json, fields: list[SheetField]) -> Findings:
    for key, value in _table(sheet.get("fields")).items():
        yield from _refused(("fields", key), partial(checked_values, fields, {key: value}))


def _table(value: object) -> Mapping[str, object]:
    return value if isinstance(value, dict) else {}


def warnings(rules: GameFile) -> Findings:
    for place, shape in _roll_tables(rules):
        way = WayOfRolling(shape, rules.roll)
        for n, key in enumerate(way.listed):
            if why := _why_never(rules, way, key):
                where = (*place, "outcomes", n) if shape.outcomes else place
                yield where, f"{way.listed[key].called} can never come up: {why}"
    for key, move in rules.moves.items():
        if (move.roll or move.deals) and not move.on:
            place = "moves", key, "roll" if move.roll else "deals"
            yield place, "a move with no `on` is not rolled. Add its results"


def _why_never(rules: GameFile, way: WayOfRolling, key: str) -> str:
    """Empty if the outcome can come up."""
    (low, high), band = _scores(rules, way), next(b for b in way.bands if b.outcome == key)
    most_matches = len(way.dice) if way.shape.dice else MOST_DICE
    if band.matches > most_matches:
        return f"it needs {band.matches} dice to match, and the roll has {most_matches}"
    if band.least is not None and band.least > high:
        return f"it needs {band.least}, and the best score is {high}"
    # The least that it asks for is the most likely to get past the outcomes before it.
    lowest = low if band.least is None else max(band.least, low)
    matches = band.matches or int(way.shape.score == "count")
    if (taken := score_by(way.bands, lowest, matches).outcome) != key:
        return f"{way.listed[taken].called} comes before it, and fits whenever it does"
    return ""


def _scores(rules: GameFile, way: WayOfRolling) -> tuple[int, int]:
    """The lowest and the highest that a roll can score."""
    shape, stats = way.shape, rules.stats
    if shape.pool:
        faces = way.dice[0].faces
        return (faces[0], faces[-1]) if shape.score == "highest" else (0, MOST_DICE)
    modifiers = [field.modifier for field in rules.fields.values()]
    modifiers += (each.modifier for field in rules.fields.values() for each in field.options)
    low = way.bounded(stats.lowest + sum(m for m in modifiers if m < 0) - _USUAL_MODIFIERS)
    high = way.bounded(stats.highest + sum(m for m in modifiers if m > 0) + _USUAL_MODIFIERS)
    least = sum(die.faces[0] for die in way.dice) + way.constant
    most = sum(die.faces[-1] for die in way.dice) + way.constant
    if shape.under:
        return low - most, high - least
    return (low + least if shape.difficulty is None else -2 * MOST_VALUE), high + most
