"""The pages of the rules reference that are made from a game's file. They name no hidden track."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction

from apocrypha_tui.core.model import LARGEST_COUNT
from apocrypha_tui.core.rolls import Numbers
from apocrypha_tui.core.text import listing, one_line
from apocrypha_tui.exchange.prose import escaped
from apocrypha_tui.features.playbooks.rules.sheets import ready_made
from apocrypha_tui.features.rolls.rules.scoring import odds
from apocrypha_tui.features.setting.state import name_from_id
from apocrypha_tui.features.tracks.rules.all_tracks import Tracks
from apocrypha_tui.features.tracks.state import State, Track, added_track
from apocrypha_tui.games.from_file.rules.characters import how_stats_start
from apocrypha_tui.games.from_file.rules.fields import SheetField, fields_for, option_label
from apocrypha_tui.games.from_file.rules.file import GameFile, GameMove
from apocrypha_tui.games.from_file.rules.roll_rules import OutcomeRules, WayOfRolling
from apocrypha_tui.games.from_file.rules.rolls import can_aim
from apocrypha_tui.games.from_file.rules.wording import condition, how_to_roll
from apocrypha_tui.ui.phrases import percent

_MOST_ODDS_ROWS = 8
_WHOSE = {"everyone": "each character's", "party": "the party's", "gm": "the GM's"}


def pages(rules: GameFile, tracks: Tracks) -> Iterator[tuple[str, str]]:
    """Each page's title and Markdown. `tracks` are those that players may see."""
    names = {track.id: track.name for track in tracks}
    for group in rules.groups.values():
        names |= {key: shape.name or key for key, shape in group.tracks.items() if not shape.hidden}
    made = {
        rules.name: [rules.about],
        "Rolls": _rolls(rules, WayOfRolling(rules.roll, rules.roll), names),
        "Moves with their own dice": _moves_rolls(rules, names),
        "Stats": _stats(rules),
        "Tracks": [_list((*map(_track, tracks), *_groups_tracks(rules)))],
        "Details": [_list(map(_field, fields_for(rules, "everyone")))],
        "Level-ups": _level_ups(rules, names),
        "Ready-made characters": [
            _list(_named(e.name, e.playbook.about) for e in ready_made(rules))
        ],
        "Adversaries": _adversaries(rules),
    }
    for title, paragraphs in made.items():
        if text := "\n\n".join(filter(None, paragraphs)):
            yield title, text


def _list(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _named(name: str, *about: str) -> str:
    words = escaped(one_line(" ".join(filter(None, about))))
    return f"**{escaped(name)}**" + (f": {words}" if words else "")


def _outcome(
    rules: GameFile, way: WayOfRolling, outcome: OutcomeRules, names: Mapping[str, str]
) -> str:
    effects = [f"{amount:+d} {names[key]}" for key, amount in outcome.add.items() if key in names]
    if outcome.deals:
        effects.append(f"{outcome.deals} {rules.foes.hurt} to the target")
    effect = f"({', '.join(effects)})" if effects else ""
    return _named(outcome.called, f"{condition(way, outcome)}.", outcome.text, effect)


def _outcomes(rules: GameFile, way: WayOfRolling, names: Mapping[str, str]) -> str:
    return _list(_outcome(rules, way, each, names) for each in way.listed.values())


def _rolls(rules: GameFile, way: WayOfRolling, names: Mapping[str, str]) -> Iterator[str]:
    shape = way.shape
    yield f"{how_to_roll(way)} That is the score, and the first outcome that fits it comes up."
    yield _outcomes(rules, way, names)
    bounds = (("at least", shape.min_value), ("at most", shape.max_value))
    if ends := [f"{words} {end}" for words, end in bounds if end is not None]:
        yield f"The stat and its modifiers come to {listing(ends)}."
    if presets := [f"{escaped(name)} {value}" for name, value in shape.difficulties.items()]:
        yield f"The difficulties are {listing(presets)}."
    if shape.dice:
        yield (
            "With advantage, throw one more die and drop the worst. "
            "With disadvantage, drop the best."
        )
    yield _odds_table(rules, way)
    yield (
        "The GM can call for a roll, give it a modifier before or after the dice fall, and "
        "overrule its outcome."
    )


def _values_to_show(rules: GameFile, way: WayOfRolling) -> range:
    stats, faces = rules.stats, way.dice[0].faces
    usual = range(-1, 4) if way.adds_the_value else range(5)
    if way.shape.under or way.shape.against:
        usual = range(faces[0] * len(way.dice), faces[-1] * len(way.dice) + 1)
    known = stats.starting or (usual[0], usual[-1])
    low = stats.bounded(min(known) if stats.min is None else stats.min)
    high = max(stats.bounded(max(known) if stats.max is None else stats.max), low)
    return range(low, high + 1, (high - low) // _MOST_ODDS_ROWS + 1)


def _odds_table(rules: GameFile, way: WayOfRolling) -> str:
    rows = [["Stat", *(escaped(each.called) for each in way.listed.values())]]
    rows.append(["---:"] * len(rows[0]))
    for value in _values_to_show(rules, way):
        if chances := odds(way.scoring(Numbers(value))):
            cells = (percent(chances.get(key, Fraction(0))) for key in way.listed)
            rows.append([rules.stat_figure(value), *cells])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows) if rows[2:] else ""


def _moves_rolls(rules: GameFile, names: Mapping[str, str]) -> Iterator[str]:
    for key, move in rules.moves.items():
        if move.roll:
            way = WayOfRolling(move.roll, rules.roll)
            yield _named(move.name or name_from_id(key), how_to_roll(way))
            if move.roll.outcomes:
                yield _outcomes(rules, way, names)


def _stats(rules: GameFile) -> Iterator[str]:
    if not (stats := rules.stats).names:
        return
    yield _list(_named(stat.name, stat.about) for stat in stats.listed)
    ends = (("at least", stats.min), ("at most", stats.max))
    span = [f"{words} {rules.stat_figure(end)}" for words, end in ends if end is not None]
    yield f"{f'A stat is {listing(span)}.' if span else ''} {how_stats_start(rules)}".strip()


def _state(state: State, track: Track) -> str:
    low, high = max(state.at_least, track.least), min(state.at_most, track.cap)
    if low == high:
        return f"{state.name} at {low}."
    if state.at_most == LARGEST_COUNT:
        return f"{state.name} at {low} or more."
    if low == track.least:
        return f"{state.name} at {high} or less."
    return f"{state.name} from {low} to {high}."


def _track(track: Track, whose: str = "") -> str:
    whose = whose or _WHOSE.get(track.scope or "", "each adversary's")
    size = "a count" if track.most is None else f"from {track.least} to {track.most}"
    states = (_state(state, track) for state in track.states if not state.owes)
    paying = "Lower is better." if track.harmful else ""
    return _named(track.name, f"{whose}, {size}, starting at {track.start}.", paying, *states)


def _groups_tracks(rules: GameFile) -> Iterator[str]:
    for key, group in rules.groups.items():
        for track, shape in group.tracks.items():
            if not shape.hidden:
                owner = group.name or name_from_id(key)
                yield _track(added_track(track, shape, None), f"{owner}'s")


def _field(field: SheetField) -> str:
    options, modifier = listing(map(option_label, field.rules.options), "or"), field.rules.modifier
    holds = {
        "flag": f"Yes or no. While it is yes, {modifier:+d} is offered." if modifier else "",
        "one_of": f"One of {options}.",
        "any_of": f"Any of {options}.",
    }
    return _named(field.name, field.rules.about, holds.get(field.rules.kind, ""))


def _level_ups(rules: GameFile, names: Mapping[str, str]) -> Iterator[str]:
    if (advance := rules.advance) is None:
        return
    when = "at the GM's word"
    for key, price in advance.at.items():
        when = f"at {price} {escaped(names[key])}, which is spent" if key in names else when
    gains = {"stat": "+1 to a stat", "move": "a move of a ready-made character"}
    chosen = listing((gains[word] for word in dict.fromkeys(advance.choices)), "or")
    yield f"A character levels up {when}, and gains {chosen}."


def _adversaries(rules: GameFile) -> Iterator[str]:
    hurt = escaped(rules.foes.hurt)
    yield (
        f"An adversary is defeated once the {hurt} that it has taken comes to its health. "
        f"Players see the {hurt}, and never the health."
    )
    if can_aim(rules):
        yield "The GM can aim a roll, or a call for rolls, at an adversary."
    yield _list(
        _named(move.name or name_from_id(key), _dealt(rules, move))
        for key, move in rules.moves.items()
        if move.deals is not None and move.on
    )


def _dealt(rules: GameFile, move: GameMove) -> str:
    listed = WayOfRolling(move.roll or rules.roll, rules.roll).listed
    amounts = ((each.called, (move.deals or {}).get(key)) for key, each in listed.items())
    dealt = [f"{amount} {rules.foes.hurt} ({called})" for called, amount in amounts if amount]
    return f"deals {listing(dealt, 'or')}." if dealt else f"deals no {rules.foes.hurt}."
