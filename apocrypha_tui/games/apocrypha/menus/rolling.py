"""Setting the difficulty, calling for rolls, and amending the selected character's roll."""

import dataclasses
from functools import partial

from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.words import quoted
from apocrypha_tui.core.ids import CharacterId
from apocrypha_tui.core.model import LARGEST, replace
from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.features.rolls.menus.adjusting import adjust_choice
from apocrypha_tui.features.rolls.menus.rolling import overrule
from apocrypha_tui.features.table.menus.game_choices import CallForm
from apocrypha_tui.features.table.menus.offers import ask_for, menu, offer
from apocrypha_tui.features.table.menus.pins import roll_pin
from apocrypha_tui.games.apocrypha.menus.adversaries import aims
from apocrypha_tui.games.apocrypha.menus.roll_fields import (
    TargetField,
    difficulty_field,
    typed_difficulty,
)
from apocrypha_tui.games.apocrypha.roll_views import die_kinds, reroll_chance
from apocrypha_tui.games.apocrypha.rules.adversaries import NO_AIM
from apocrypha_tui.games.apocrypha.rules.amendments import Aim, Forgo, Reroll, Spare
from apocrypha_tui.games.apocrypha.rules.calls import CallForRoll
from apocrypha_tui.games.apocrypha.rules.odds import DICE, OUTCOMES, Die, reroll_odds
from apocrypha_tui.games.apocrypha.rules.rolls import RollDice
from apocrypha_tui.games.apocrypha.rules.state import Hero
from apocrypha_tui.games.apocrypha.selection import (
    ApocryphaActor,
    aimed_at,
    difficulty,
    selected_keyword,
    target,
)
from apocrypha_tui.ui.dialogs import Choice, Menu, Question, Step
from apocrypha_tui.ui.fields import Answers, whole_number
from apocrypha_tui.ui.phrases import percent


def roll_set_up(actor: ApocryphaActor, who: Hero) -> RollDice:
    """A player chooses only the keyword: the rule takes the rest from the GM's call."""
    state = actor.state
    keyword, foe, aim = selected_keyword(state, who), target(state), aimed_at(state)
    using = keyword.id if keyword else None
    if not actor.is_gm:
        return RollDice(who=who.id, keyword=using)
    return RollDice(
        who=who.id,
        keyword=using,
        difficulty=difficulty(state),
        foe=foe.id if foe else None,
        aim=aim.id if aim else NO_AIM,
        untargeted=foe is None and state.call is not None,
        tokenless=state.selection.tokenless,
        text=state.selection.stakes,
    )


def call(gm: ApocryphaActor) -> Step:
    state, foe = gm.state, target(gm.state)
    terms = CallForRoll(difficulty=difficulty(state), foe=foe.id if foe else None)
    return gm.send(replace(terms, text=gm.selection.stakes))


def call_form(gm: ApocryphaActor) -> CallForm:
    """A difficulty left empty follows the target."""
    state, usual = gm.state, gm.rules.difficulty.usual
    at = TargetField(state.table, state.target_id)

    def targets_own(answers: Answers) -> int:
        return foe.difficulty if (foe := at.foe(answers)) else usual

    against = difficulty_field(gm.selection.difficulty, targets_own)

    def build(who: tuple[CharacterId, ...], answers: Answers) -> CallForRoll:
        foe, value = at.foe(answers), typed_difficulty(gm.rules, answers[against])
        return CallForRoll(who=who, difficulty=value, foe=foe.id if foe else None)

    return CallForm([against, *at.fields], build)


def _stops(gm: ApocryphaActor) -> list[int]:
    """The presets and the target's own difficulty, from the lowest."""
    stops = {*gm.rules.difficulty.presets.values()}
    if foe := target(gm.state):
        stops.add(foe.difficulty)
    return sorted(stops)


def _set(gm: ApocryphaActor, value: int) -> None:
    gm.state.depart_from_call()
    gm.selection.difficulty = value


def harder(gm: ApocryphaActor) -> None:
    now, stops = difficulty(gm.state), _stops(gm)
    _set(gm, next((stop for stop in stops if stop > now), stops[0]))


def easier(gm: ApocryphaActor) -> None:
    now, stops = difficulty(gm.state), _stops(gm)
    _set(gm, next((stop for stop in reversed(stops) if stop < now), stops[-1]))


def one_harder(gm: ApocryphaActor) -> None:
    _set(gm, min(difficulty(gm.state) + 1, LARGEST))


def one_easier(gm: ApocryphaActor) -> None:
    _set(gm, max(difficulty(gm.state) - 1, 0))


def set_difficulty(gm: ApocryphaActor) -> Question:
    def answer(typed: str) -> None:
        _set(gm, Args([quoted(typed)], "a number, such as 15").number("a difficulty"))

    return Question("Difficulty:", answer)


def rerolls(actor: ApocryphaActor) -> list[Choice]:
    """One for each die, whether or not the character has a roll open."""
    return [_reroll(actor, die) for die in DICE]


def _reroll(actor: ApocryphaActor, die: Die) -> Choice:
    label, price = f"Reroll the {die.title()} die", f"{actor.rules.hope.reroll} Hope"
    preview = ""
    if rolled := actor.state.open_roll:
        label = f"{label} ({rolled.dice[DICE.index(die)]})"
        price = f"{reroll_chance(actor.state, rolled, die)} to succeed · {price}"
        chances = reroll_odds(actor.rules.dice.sides, rolled, die).items()
        results = ", ".join(f"{OUTCOMES[o].label.lower()} {percent(p)}" for o, p in chances if p)
        preview = f"Replaces the first result with: {results}."
    command = Reroll(who=actor.who.id, die=die)
    return offer(actor, label, command, die[0], price, preview=preview)


def _real_reroll(actor: ApocryphaActor, die: Die, thrown: Choice) -> Choice:
    """It can be had whenever the app could throw that die, whatever the real one shows."""
    command, sides = Reroll(who=actor.who.id, die=die), actor.rules.dice.sides

    def build(typed: str) -> Reroll:
        return replace(command, face=whole_number(typed, "a die's face", 1, sides))

    def ask() -> Question:
        question = ask_for(actor, f"The {name} die now shows:", build)
        return dataclasses.replace(question, dice=[die_kinds(sides)[DICE.index(die)]])

    name, price = die.title(), f"{actor.rules.hope.reroll} Hope"
    label = f"Type in a real {name} die"
    return Choice(label, ask, name[0], price, why_not=thrown.why_not, command=command)


def narration(actor: ApocryphaActor, question: str) -> str:
    """The GM is asked for a line of story to go with a spend. A player tells theirs aloud."""
    return question if actor.is_gm else ""


def _moves_of_stress(gm: ApocryphaActor, rolled: Roll) -> list[Choice]:
    foe = gm.table.target_of(rolled)
    if foe is None or not OUTCOMES[rolled.outcome].success:
        return []
    return [
        offer(
            gm,
            f"Put the stress on {part.name}",
            Aim(who=rolled.who, keyword=part.id),
            price=part.figures,
        )
        for part in aims(gm, gm.foe(foe))
    ]


def amend(actor: ApocryphaActor) -> Menu:
    """A player's is always the same five choices, so that their numbers never move."""
    who = actor.open_roll.who if actor.is_gm else actor.who.id
    thrown = rerolls(actor)
    real = [_real_reroll(actor, *pair) for pair in zip(DICE, thrown, strict=True)]
    label = "Forgo the Hope, for information or position"
    ask = narration(actor, "What do they gain? (optional)")
    forgo = offer(actor, label, Forgo(who=who), "g", ask=ask)
    pin = roll_pin(actor, partial(amend, actor))
    if not actor.is_gm:
        return menu(actor, "Your roll", pin.choices([*thrown, forgo, *real]))
    rolled, choices = actor.open_roll, [*thrown, *real]
    if rolled.outcome == "failure_hope":
        choices.append(forgo)
    choices += _moves_of_stress(actor, rolled)
    choices.append(Choice("Overrule the outcome", partial(overrule, actor), "o"))
    choices.append(adjust_choice(actor, rolled))
    if rolled.target:
        choices.append(offer(actor, f"Not a blow: spare {rolled.target}", Spare(who=who), "n"))
    caption = OUTCOMES[rolled.outcome].label.lower()
    return menu(actor, f"{rolled.name}'s roll", pin.choices(choices), caption)
