"""Choosing a level-up, going through the party's, and correcting one."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple, cast

from apocrypha_tui.core.model import CharacterId, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.table import Character
from apocrypha_tui.features.advancement.rules import Adds, Advance, Advancement, Gain
from apocrypha_tui.features.advancement.state import Levelled
from apocrypha_tui.features.advancement.views import due_to_level_up
from apocrypha_tui.features.party.menus.sheets import new_part_form
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.menus.controller import Controller
from apocrypha_tui.features.table.menus.game_choices import CorrectionForm
from apocrypha_tui.features.table.menus.offers import Pin, ask_for, menu, offer
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.ui.dialogs import Choice, Form, Menu, Step, nothing
from apocrypha_tui.ui.fields import Answers, Field


def level_up(actor: Controller) -> Step:
    """That of the selected character, unless only others are due one."""
    who, due = actor.who, due_to_level_up(actor.state) if actor.is_gm else []
    return level_up_of(actor, due[0].id if due and who not in due else who.id)


def level_up_of(actor: Controller, which: CharacterId) -> Menu | Form:
    game, who = actor.state.game, actor.character(which)
    if game.advancement is None:
        raise Refusal(f"{game.title} has no level-ups.")
    is_due = who in due_to_level_up(actor.state)
    own = None if is_due else actor.plugin.choices.growth(actor, who)
    if own is None:
        game.advancement.require_due(cast("RuleContext", actor.new_context()), which)
    dialog = own or _gains_menu(actor, game.advancement, who)
    pin = Pin(
        actor,
        f"{who.name}'s level",
        lambda: cast("Levelled", actor.character(which)).level,
        partial(level_up_of, actor, which),
    )
    return pin.menu(dialog) if isinstance(dialog, Menu) else pin.form(dialog)


def growth(gm: Controller, title: str) -> Menu:
    """The party, to level up one after another."""
    before = {who.id: who for who in gm.state.party}
    following: int | None = None

    def grow(place: int, who: CharacterId) -> Step:
        nonlocal following
        following = place + 1
        return level_up_of(gm, who)

    def current() -> Menu:
        nonlocal following
        choices = [
            Choice(
                c.name,
                partial(grow, place, c.id),
                gm.state.digits.of_character(c.id),
                price="" if c == before.get(c.id) else "✓ grown",
            )
            for place, c in enumerate(gm.state.party)
        ]
        selected, following = following, None
        done = Choice("Done", nothing, "d", closes=True)
        return Menu(title, [*choices, done], selected=selected, refresh=current)

    return current()


class _Way(NamedTuple):
    """One way to use a level-up: a gain, and what it is for."""

    gain: Gain
    label: str
    command: Advance
    figure: str = ""
    about: str = ""


def _ways(
    advancement: Advancement, gains: Sequence[Gain], who: Character, table: Table, rules: Rules
) -> list[_Way]:
    """For gains that share a key. The ways that are for one thing stand together."""
    ways = []
    for gain in gains:
        command = advancement.command(who.id, gain)
        if gain.picks is None:
            ways.append((0, _Way(gain, gain.label_under(rules), command)))
            continue
        for place, option in enumerate(gain.picks.options(who, table)):
            label = f"{gain.picks.verb} {option.name}"
            picked = replace(command, part=option.id)
            ways.append((place, _Way(gain, label, picked, option.figure, option.about)))
    return [way for _, way in sorted(ways, key=lambda placed: placed[0])]


def _by_key(advancement: Advancement) -> list[list[Gain]]:
    return [[*gains] for _, gains in groupby(advancement.gains, lambda gain: gain.key)]


def _gains_menu(actor: Actor, advancement: Advancement, who: Character) -> Menu:
    """A player has one list, and the GM has the same choices in groups."""
    choices = []
    for gains in _by_key(advancement):
        ways = _ways(advancement, gains, who, actor.table, actor.rules)
        offers = [_offer(actor, advancement, way) for way in ways]
        if actor.is_gm and (picks := gains[0].picks):
            label = gains[0].label_under(actor.rules)
            why_not = "" if offers else f"{who.name} has no {picks.noun}."
            offers = [Choice(label, partial(Menu, label, offers), gains[0].key, why_not=why_not)]
        choices += offers
    return menu(actor, f"{who.name} levels up", choices, "choose one")


def _offer(actor: Actor, advancement: Advancement, way: _Way) -> Choice:
    gain = way.gain
    if gain.adds:
        return _offer_new(actor, advancement, way, gain.adds)
    key, ask = "" if gain.picks else gain.key, gain.asks if actor.is_gm else ""
    return offer(actor, way.label, way.command, key, way.figure, preview=way.about or None, ask=ask)


def _offer_new(actor: Actor, advancement: Advancement, way: _Way, adds: Adds) -> Choice:
    """A player only names it. The GM can also say what it means."""

    def named(name: str, meaning: str = "") -> Advance:
        fields = adds.fields(name, None)
        return advancement.command(way.command.who, way.gain, text=meaning, **fields)

    def ask() -> Step:
        if actor.is_gm:
            return new_part_form(actor, adds.noun, adds.question, named)
        return ask_for(actor, f"The new {adds.noun}:", named)

    return offer(actor, way.label, named("…"), way.gain.key, preview="", run=ask)


def correction_form(
    advancement: Advancement, rules: Rules, then: Table, old: Advance
) -> CorrectionForm | None:
    """Choose another gain for the level-up that was made at the table `then`."""
    who = next((who for who in then.characters if who.id == old.who), None)
    if who is None:
        return None
    ways = {
        way.label: way
        for gains in _by_key(advancement)
        for way in _ways(advancement, gains, who, then, rules)
    }
    made = (w.label for w in ways.values() if (w.gain.word, w.command.part) == (old.gain, old.part))
    gain = Field("Gain", next(made, ""), "Which was meant?", [*ways])
    name = Field("Name", question="What is it called?", when=lambda a: ways[a[gain]].gain.adds)
    text = Field("Text", old.text, "Optional.")

    def build(answers: Answers) -> Advance:
        way = ways[answers[gain]]
        if answers.changed(gain) is None and not answers[name]:
            return replace(old, text=answers[text])
        if adds := way.gain.adds:
            fields = adds.fields(answers.required(name, "its name"), None)
            return advancement.command(old.who, way.gain, text=answers[text], **fields)
        return replace(way.command, text=answers[text])

    return CorrectionForm([gain, name, text], build)
