"""Setting the difficulty, and amending the open roll."""

from functools import partial

from apocrypha_tui.application.choices.rolling import overrule
from apocrypha_tui.application.dialogs import Choice, Menu, Question, Step
from apocrypha_tui.application.fields import whole_number
from apocrypha_tui.application.offers import ask_for, menu, offer
from apocrypha_tui.application.phrases import percent
from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.model import LARGEST
from apocrypha_tui.engine.table import Roll
from apocrypha_tui.engine.words import quoted
from apocrypha_tui.games.apocrypha.choices.adversaries import aims
from apocrypha_tui.games.apocrypha.roll_views import reroll_chance
from apocrypha_tui.games.apocrypha.rules.adversaries import NO_AIM
from apocrypha_tui.games.apocrypha.rules.odds import DICE, OUTCOMES, Die, reroll_odds
from apocrypha_tui.games.apocrypha.rules.rolls import Aim, CallForRoll, Forgo, Reroll, RollDice
from apocrypha_tui.games.apocrypha.rules.state import Hero
from apocrypha_tui.games.apocrypha.selection import (
    ApocryphaActor,
    aimed_at,
    difficulty,
    selected_keyword,
)


def roll_set_up(actor: ApocryphaActor, who: Hero) -> RollDice:
    """A player chooses only the keyword: the rule takes the rest from the GM's call."""
    state = actor.state
    keyword, aim = selected_keyword(state, who), aimed_at(state)
    using = keyword.id if keyword else None
    if not actor.is_gm:
        return RollDice(who=who.id, keyword=using)
    return RollDice(
        who=who.id,
        keyword=using,
        difficulty=difficulty(state),
        foe=state.target_id,
        aim=aim.id if aim else NO_AIM,
        text=state.selection.stakes,
    )


def call(gm: ApocryphaActor) -> Step:
    state = gm.state
    return gm.send(
        CallForRoll(difficulty=difficulty(state), foe=state.target_id, text=gm.selection.stakes)
    )


def _stops(gm: ApocryphaActor) -> list[int]:
    """The presets and the target's own difficulty, from the lowest."""
    stops = {*gm.rules.difficulty.presets.values()}
    if foe := gm.state.target:
        stops.add(foe.difficulty)
    return sorted(stops)


def harder(gm: ApocryphaActor) -> None:
    now, stops = difficulty(gm.state), _stops(gm)
    gm.selection.difficulty = next((stop for stop in stops if stop > now), stops[0])


def easier(gm: ApocryphaActor) -> None:
    now, stops = difficulty(gm.state), _stops(gm)
    gm.selection.difficulty = next((stop for stop in reversed(stops) if stop < now), stops[-1])


def one_harder(gm: ApocryphaActor) -> None:
    gm.selection.difficulty = min(difficulty(gm.state) + 1, LARGEST)


def one_easier(gm: ApocryphaActor) -> None:
    gm.selection.difficulty = max(difficulty(gm.state) - 1, 1)


def set_difficulty(gm: ApocryphaActor) -> Question:
    def answer(typed: str) -> None:
        args = Args([quoted(typed)], "a number, such as 15")
        gm.selection.difficulty = args.number("a difficulty", 1)

    return Question("Difficulty:", answer)


def rerolls(actor: ApocryphaActor) -> list[Choice]:
    """One for each die, whether or not a roll is open."""
    return [_reroll(actor, die) for die in DICE]


def _reroll(actor: ApocryphaActor, die: Die) -> Choice:
    label, price = f"Reroll the {die.title()} die", f"{actor.rules.hope.reroll} Hope"
    preview = ""
    if rolled := actor.table.open_roll:
        label = f"{label} ({rolled.dice[DICE.index(die)]})"
        price = f"{reroll_chance(actor.state, rolled, die)} to succeed · {price}"
        chances = reroll_odds(actor.rules.dice.sides, rolled, die).items()
        results = ", ".join(f"{OUTCOMES[o].label.lower()} {percent(p)}" for o, p in chances if p)
        preview = f"Replaces the first result with: {results}."
    return offer(actor, label, Reroll(die=die), die[0], price, preview=preview)


def _real_reroll(actor: ApocryphaActor, die: Die) -> Choice:
    def build(typed: str) -> Reroll:
        return Reroll(die=die, face=whole_number(typed, "a die's face", 1, actor.rules.dice.sides))

    name, price = die.title(), f"{actor.rules.hope.reroll} Hope"
    ask = partial(ask_for, actor, f"The {name} die now shows:", build)
    label = f"Type in a real {name} die"
    return offer(actor, label, Reroll(die=die), name[0], price, preview="", run=ask)


def narration(actor: ApocryphaActor, question: str) -> str:
    """The GM is asked for a line of story to go with a spend. A player tells theirs aloud."""
    return question if actor.is_gm else ""


def _moves_of_stress(gm: ApocryphaActor, rolled: Roll) -> list[Choice]:
    target = gm.table.target_of(rolled)
    if target is None or not OUTCOMES[rolled.outcome].success:
        return []
    return [
        offer(gm, f"Put the stress on {part.name}", Aim(keyword=part.id), price=part.figures)
        for part in aims(gm, gm.foe(target))
    ]


def amend(actor: ApocryphaActor) -> Menu:
    """A player's is always the same five choices, so that their numbers never move."""
    thrown, real = rerolls(actor), [_real_reroll(actor, die) for die in DICE]
    label = "Forgo the Hope, for information or position"
    forgo = offer(actor, label, Forgo(), "g", ask=narration(actor, "What do they gain? (optional)"))
    if not actor.is_gm:
        return menu(actor, "Your roll", [*thrown, forgo, *real])
    rolled, choices = actor.open_roll, [*thrown, *real]
    if rolled.outcome == "failure_hope":
        choices.append(forgo)
    choices += _moves_of_stress(actor, rolled)
    choices.append(Choice("Overrule the outcome", partial(overrule, actor), "o"))
    return menu(actor, f"{rolled.name}'s roll", choices, OUTCOMES[rolled.outcome].label.lower())
