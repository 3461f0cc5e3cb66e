"""Making a character, and correcting their numbers."""

from collections.abc import Mapping
from functools import partial

from apocrypha_tui.core.grammar.args import Adjustment, Args
from apocrypha_tui.core.grammar.words import quoted
from apocrypha_tui.core.model import CharacterId, Json, replace
from apocrypha_tui.core.text import capital, one_line
from apocrypha_tui.features.story.rules.statements import sentence
from apocrypha_tui.features.table.menus.game_choices import Questions
from apocrypha_tui.features.tracks.menus.corrections import numbers_form
from apocrypha_tui.games.from_file.actor import FileActor
from apocrypha_tui.games.from_file.menus.fields import own_fields
from apocrypha_tui.games.from_file.rules.characters import (
    AddCharacter,
    CorrectSheet,
    read_stat_change,
    values_left,
)
from apocrypha_tui.games.from_file.rules.fields import SheetField, fields_for
from apocrypha_tui.games.from_file.rules.file import GameFile, Stat
from apocrypha_tui.games.from_file.rules.state import Hero
from apocrypha_tui.ui.dialogs import Choice, Form
from apocrypha_tui.ui.fields import Answers, Field, blaming, sharing_fields

_STATS, _DETAILS = "Stats", "Details"
_LATER = "(later)"


def _about(words: str) -> str:
    return f"{sentence(capital(one_line(words)))} " if words else ""


def _from_starting(
    actor: FileActor, stats: list[Stat], fixed: Mapping[str, int]
) -> dict[Stat, Field]:
    array = [*map(actor.rules.stat_figure, values_left(actor.rules, fixed))]
    asked = {stat.name: _about(stat.about).strip() for stat in stats}
    fields = sharing_fields(asked, array, _STATS, in_order=actor.is_gm)
    return dict(zip(stats, fields, strict=True))


def _typed_stat(rules: GameFile, stat: Stat) -> Field:
    stats = rules.stats

    def check(answers: Answers) -> None:
        answers.number(field, stat.name, stats.lowest, stats.highest)

    ends = (("from", stats.min), ("up to", stats.max))
    span = "".join(f" {word} {end}" for word, end in ends if end is not None)
    start = "" if stats.bounded(0) else "0"
    question = f"{_about(stat.about)}A number{span}."
    field = Field(stat.name, start, question, step=_STATS, check=check)
    return field


def _is_asked(field: SheetField) -> bool:
    """Those that say who a character is. The others fill up in play."""
    is_short = field.rules.kind in ("text", "one_of") and not field.rules.long
    return is_short and field.rules.start is None


def _detail(field: SheetField) -> Field:
    names = [option.name for option in field.rules.options]
    question = f"{_about(field.rules.about)}Optional."
    return Field(
        field.name, _LATER if names else "", question, names and [_LATER, *names], step=_DETAILS
    )


def _as_sheet(ready: Json) -> Hero:
    parts = {key: ready[key] for key in ("stats", "fields") if key in ready}
    return Hero.model_validate({"name": "…", **parts})


def questions(actor: FileActor, ready: Json) -> Questions:
    """A playbook is played at once, so only the stats that it must have are asked for."""
    rules, known = actor.rules, _as_sheet(ready).stats
    fixed: dict[str, int] = {
        stat.id: known[stat.id] for stat in rules.stats.listed if stat.id in known
    }
    missing = [stat for stat in rules.stats.listed if stat.id not in fixed]
    if rules.stats.starting:
        stats = _from_starting(actor, missing, fixed)
    else:
        stats = {stat: _typed_stat(rules, stat) for stat in missing}
    asked = [] if ready else filter(_is_asked, fields_for(rules, "everyone"))
    details = {field.id: _detail(field) for field in asked}

    def build(answers: Answers, name: str) -> AddCharacter:
        low, high = rules.stats.lowest, rules.stats.highest
        return AddCharacter(
            name=name,
            stats={
                stat.id: answers.number(field, stat.name, low, high)
                for stat, field in stats.items()
            },
            fields={
                key: answers[f] for key, f in details.items() if answers[f] not in ("", _LATER)
            },
        )

    def filled(sheet: Json) -> dict[Field, str]:
        who = _as_sheet(sheet)
        texts = {f: str(who.fields[key]) for key, f in details.items() if who.fields.get(key)}
        rated = (stat for stat in stats if stat.id in who.stats)
        return texts | {stats[stat]: rules.stat_figure(who.stats[stat.id]) for stat in rated}

    return Questions([*stats.values(), *details.values()], build, filled)


def sheet_choices(actor: FileActor, who: Hero) -> list[Choice]:
    names = [field.name for field in fields_for(actor.rules, "everyone")]
    details = Choice("Details", partial(own_fields, actor, who.id), "f", preview=", ".join(names))
    correct = Choice("Correct any number", partial(_correct, actor, who.id), "=")
    return [details, correct] if names else [correct]


def _correct(actor: FileActor, which: CharacterId) -> Form:
    who, rules = actor.character(which), actor.rules
    stats = {
        stat: Field(stat.name, rules.stat_figure(who.stat(stat.id, rules)))
        for stat in rules.stats.listed
    }

    def with_stats(command: CorrectSheet, answers: Answers) -> CorrectSheet:
        changes: dict[str, Adjustment] = {}
        for stat, field in stats.items():
            if (typed := answers.changed(field)) is not None:
                with blaming(field):
                    changes[stat.id] = read_stat_change(rules, stat, Args([quoted(typed)]))
        return replace(command, stats=changes)

    return numbers_form(actor, who, CorrectSheet, [*stats.values()], with_stats)
