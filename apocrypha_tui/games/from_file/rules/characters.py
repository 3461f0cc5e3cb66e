"""Making a character, and correcting their numbers."""

from collections import Counter
from collections.abc import Mapping
from typing import cast

from apocrypha_tui.core.grammar.args import Adjustment, Args
from apocrypha_tui.core.grammar.words import quote
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import Json, replace
from apocrypha_tui.core.refusal import Refusal, suggestion
from apocrypha_tui.core.rulebook import FREE, Rulebook, needs_trust
from apocrypha_tui.core.text import as_id, listing, shorten
from apocrypha_tui.features.party.rules.party import NewCharacter, join_party
from apocrypha_tui.features.tracks.rules.corrections import (
    CorrectNumbers,
    correcting,
    read_figures,
    read_whose,
)
from apocrypha_tui.features.tracks.state import Track
from apocrypha_tui.games.from_file.rules.fields import checked_values, fields_for, starting_values
from apocrypha_tui.games.from_file.rules.file import GameFile, Stat
from apocrypha_tui.games.from_file.rules.roll_rules import MOST_VALUE
from apocrypha_tui.games.from_file.rules.state import Context, Fields, Hero, Stats


class AddCharacter(NewCharacter):
    stats: Stats = {}
    fields: Fields = {}


def stat_called(rules: GameFile, key: str) -> Stat:
    for stat in rules.stats.listed:
        if stat.id == as_id(key):
            return stat
    raise Refusal(f'There is no stat "{shorten(key)}".{suggestion(key, rules.stats.names)}')


def require_in_range(rules: GameFile, stat: Stat, value: int) -> None:
    if value != rules.stats.bounded(value):
        span = f"from {rules.stats.lowest} to {rules.stats.highest}"
        raise Refusal(f"{value} is out of range: {stat.name} is {span}.")


def values_left(rules: GameFile, fixed: Mapping[str, int]) -> list[int]:
    """The starting values that a playbook's stats leave. Any other value uses the nearest."""
    left = [*(rules.stats.starting or ())]
    for value in sorted(fixed.values(), key=lambda value: value not in left):
        if left:
            left.remove(min(left, key=lambda each: abs(each - value)))
    return left


def _from_starting(
    rules: GameFile, chosen: Mapping[str, int], fixed: Mapping[str, int]
) -> dict[str, int]:
    """Stats that are left out take what remains, if there is only one way to do that."""
    left = values_left(rules, fixed)
    shared = listing(map(rules.stat_figure, left))
    for value in (Counter(chosen.values()) - Counter(left)).elements():
        raise Refusal(
            f"The stats share {shared}, each once: {rules.stat_figure(value)} does not fit."
        )
    rest = {*(Counter(left) - Counter(chosen.values()))}
    missing = [stat for stat in rules.stats.listed if stat.id not in {*chosen, *fixed}]
    if len(rest) > 1:
        raise Refusal(f"Give {listing(s.name for s in missing)} a value: the stats share {shared}.")
    return {stat.id: min(rest) for stat in missing}


def new_stats(
    rules: GameFile, chosen: Mapping[str, int], fixed: Mapping[str, int]
) -> dict[str, int]:
    """All of a new character's. `fixed` are a playbook's, which need not be starting values."""
    stats = rules.stats
    for key, value in chosen.items():
        require_in_range(rules, stat := stat_called(rules, key), value)
        if fixed.get(key, value) != value:
            has = rules.stat_figure(fixed[key])
            raise Refusal(f"That ready-made character has {stat.name} {has}: leave it out.")
    chosen = {key: value for key, value in chosen.items() if key not in fixed}
    missing = [stat for stat in stats.listed if stat.id not in {*chosen, *fixed}]
    if stats.starting:
        rest = _from_starting(rules, chosen, fixed)
    elif missing and stats.bounded(0):
        span = f"from {stats.lowest} to {stats.highest}"
        raise Refusal(f"Give {listing(stat.name for stat in missing)} a value, {span}.")
    else:
        rest = {stat.id: 0 for stat in missing}
    every = {**fixed, **chosen, **rest}
    return {stat.id: every[stat.id] for stat in stats.listed}


def complete_sheet(context: Context, ready: Json, rest: NewCharacter | None, /) -> Json:
    """See `Game.complete_sheet`."""
    own = cast("AddCharacter", rest) if rest else AddCharacter(name="…")
    made = Hero.model_validate({**ready, "name": own.name})
    fields = fields_for(context.rules, "everyone")
    known = [stat.id for stat in context.rules.stats.listed]
    fixed = {key: value for key, value in made.stats.items() if key in known}
    values = starting_values(fields) | checked_values(fields, made.fields | own.fields)
    return ready | {"stats": new_stats(context.rules, own.stats, fixed), "fields": values}


def _read_character(context: Context, args: Args) -> AddCharacter:
    name, concept, listed = args.name("the character's name"), "", context.rules.stats.listed
    stats: dict[str, int] = {}
    while args.at("concept") or args.wants(stat for stat in listed if stat.id not in stats):
        if not args.at_name(listed) and args.flag("concept"):
            concept = args.once("concept", args.word("the concept"))
        elif (stat := args.pick("stat", listed)).id in stats:
            raise Refusal(f"{stat.name} is given twice: give each stat one value.")
        else:
            stats[stat.id] = args.number(stat.name, -MOST_VALUE, MOST_VALUE)
    return AddCharacter(name=name, concept=concept, stats=stats)


def _add(context: Context, command: AddCharacter) -> None:
    sheet = complete_sheet(context, {}, command)
    who = Hero.model_validate(sheet | {"name": command.name, "concept": command.concept})
    join_party(context, who)


def how_stats_start(rules: GameFile) -> str:
    values = listing(map(rules.stat_figure, rules.stats.starting or ()))
    return f"A new character's stats share {values}, each once." if rules.stats.starting else ""


class CorrectSheet(CorrectNumbers):
    other_numbers = (Track("level", "level", 999, least=1, field="level"),)

    stats: dict[str, Adjustment] = {}


def read_stat_change(rules: GameFile, stat: Stat, args: Args) -> Adjustment:
    """Where a stat is written with a sign, or can be below 0, the sign is part of its new value."""
    change = args.adjustment(stat.name, 2 * MOST_VALUE)
    signed = rules.stats_are_added or (rules.stats.min or 0) < 0
    return replace(change, relative=False) if signed else change


def _read_correction(context: Context, args: Args) -> CorrectSheet:
    command = read_figures(context, args, CorrectSheet(who=read_whose(context, args)))
    listed = context.rules.stats.listed
    while command.who and listed and args.wants(listed):
        stat = args.pick("stat or track", listed)
        if stat.id in command.stats:
            args.repeated(stat.name)
        stats = {**command.stats, stat.id: read_stat_change(context.rules, stat, args)}
        command = read_figures(context, args, replace(command, stats=stats))
    return command


def _correct(context: Context, command: CorrectSheet) -> None:
    rules, stats = context.rules, context.rules.stats
    with correcting(context, command):
        for key, change in command.stats.items():
            if command.who is None:
                raise Refusal("Say whose stat is meant.")
            who, stat = context.sheet(command.who), stat_called(rules, key)
            was = who.stat(stat.id, rules)
            now = context.adjusted(change, stat.name, was, stats.highest, stats.lowest)
            if now != was:
                context.put(replace(who, stats=who.stats | {stat.id: now}))
                context.say(f"{stat.name} {rules.stat_figure(was)}→{rules.stat_figure(now)}")


def character_book(rules: GameFile) -> Rulebook:
    book, stats = Rulebook("Characters"), rules.stats
    values = stats.starting or [stats.bounded(1)] * len(stats.names)
    typed = [f"{quote(s.name)} {value}" for s, value in zip(stats.listed, values, strict=True)]
    book.rule(
        AddCharacter,
        f'pc add NAME {"[STAT N]... " if typed else ""}[concept "TEXT"]',
        " ".join(["pc add Wren", *typed]),
        summary=f"Make a character. {how_stats_start(rules)}".strip(),
        read=_read_character,
        assistant=FREE,
        traits=Trait.MAKES_CHARACTER,
    )(_add)
    book.rule(
        CorrectSheet,
        "correct [WHO] [TRACK N|+N|-N]... [STAT N]... [level N]",
        "correct {pc} level 2 -- Copied wrongly from paper.",
        summary="Correct any stat or track of a character, or a track of the party's.",
        read=_read_correction,
        seats=True,
        assistant=needs_trust("stats change with level-ups, and tracks with rolls and moves"),
    )(_correct)
    return book
