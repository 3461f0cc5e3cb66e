"""The next roll with its odds, and what can still be done about an open one."""

from functools import lru_cache

from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.features.rolls.state import Call
from apocrypha_tui.games.apocrypha.rules.amendments import can_forgo
from apocrypha_tui.games.apocrypha.rules.odds import OUTCOMES, Die, forecast, odds, reroll_odds
from apocrypha_tui.games.apocrypha.rules.rolls import FORGONE, REROLLED, TOKENLESS
from apocrypha_tui.games.apocrypha.rules.state import Adversary, Hero
from apocrypha_tui.games.apocrypha.selection import (
    State,
    aimed_at,
    difficulty,
    selected_keyword,
    target,
)
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.phrases import SEPARATOR, Hint, Phrase, Span, percent, phrase
from apocrypha_tui.ui.views import DieKind, NextRoll, Stepper

_MAY_SPEND_HOPE = ("declare", "soothe", "approve")


def die_kinds(sides: int) -> tuple[DieKind, ...]:
    return DieKind("Hope", sides, "resource"), DieKind("Fear", sides, "threat")


@lru_cache(maxsize=512)
def success_chance(sides: int, modifier: int, against: int) -> str:
    chances = odds(sides, modifier, against)
    return percent(sum(chances[name] for name, outcome in OUTCOMES.items() if outcome.success))


def reroll_chance(state: State, roll: Roll, die: Die) -> str:
    return percent(state.game.success(reroll_odds(state.rules.dice.sides, roll, die)))


def called_target(state: State, call: Call) -> str:
    """The name of the adversary in the GM's call, while it is in play."""
    return "" if call.target is None else state.foes_in_play.get(call.target, "")


def next_roll(state: State, who: Hero) -> NextRoll:
    rules, keyword, against = state.rules, selected_keyword(state, who), difficulty(state)
    own = keyword.effective(rules) if keyword else 0
    modifier = own + state.selection.bonus
    presets = rules.difficulty.presets.items()
    preset = next((name.title() for name, value in presets if value == against), "vs")
    call, foe, aim = state.call, target(state), aimed_at(state)
    versus: Phrase | Stepper
    if state.is_gm:
        versus = Stepper(f"{preset} {against}")
        at = f"{foe.name}: {aim.name}" if foe and aim else foe.name if foe else ""
    elif call:
        versus, at = phrase(f"{preset} {against}", bold=True), called_target(state, call)
    else:
        versus, at = phrase(f"not declared: odds vs {against}", "mixed"), ""
    setup = (
        phrase(who.name, bold=True),
        (Span(keyword.name if keyword else "no keyword"), Span(f" {own:+d}", bold=True)),
        *([state.adjustment] if state.adjustment else []),
        versus,
        phrase(f"at {at}", "bad") if at else state.untargeted,
    )
    lines = [_chances(rules.dice.sides, modifier, against)]
    if stakes := state.selection.stakes or (call.stakes if call else ""):
        lines.append((Span("Stakes: ", "dim"), Span(stakes, italic=True)))
    caption = _forecast(state, foe, own, against) if foe else ()
    chances = odds(rules.dice.sides, modifier, against).items()
    return NextRoll(setup, tuple(lines), caption, tuple((OUTCOMES[o], p) for o, p in chances))


@lru_cache(maxsize=512)
def _chances(sides: int, modifier: int, against: int) -> Phrase:
    chance = {name: percent(p) for name, p in odds(sides, modifier, against).items()}

    def kinds(hope: str, fear: str, critical: str) -> Span:
        return Span(f"  Hope {chance[hope]} Fear {chance[fear]} crit {chance[critical]}", "dim")

    return (
        Span(f"{success_chance(sides, modifier, against)} success", "good", bold=True),
        kinds("success_hope", "success_fear", "critical_success"),
        Span("   failure", "bad"),
        kinds("failure_hope", "failure_fear", "critical_failure"),
    )


def _forecast(state: State, foe: Adversary, modifier: int, against: int) -> Phrase:
    expected = forecast(state.rules, modifier, against, max(foe.threshold - foe.stress, 1))
    if expected is None:
        return phrase("no roll can defeat it like this", "bad")
    rolls, fear = float(expected.rolls), float(expected.fear)
    return phrase(f"to defeat: {rolls:.1f} rolls, earning {fear:.1f} Fear", "dim")


def _spare_hope(state: State, roll: Roll) -> int:
    """The Hope that could pay for a reroll, which leaves out what this roll has just given."""
    if roll.held is not None:
        return roll.held - roll.spent
    # A roll saved in format 1 does not say.
    held = next(c.hope for c in state.characters if c.id == roll.who)
    entries = (e for e in state.latest_entries() if e.roll and e.roll.who == roll.who)
    tally = next((e.tally for e in entries), None) or {}
    gave = 0 if FORGONE in roll.marks else state.rules.outcomes[roll.outcome].hope
    return held - gave + tally.get("hope_lost", 0)


def _has_spent_it_since(state: State, roll: Roll) -> bool:
    """Whether the roller's later spending has left too little besides the roll's own Hope."""
    own = (entry for entry in state.entries_since(roll.entry) if roll.who in entry.who)
    gave = 0 if {FORGONE, TOKENLESS} & {*roll.marks} else state.rules.outcomes[roll.outcome].hope
    if roll.held is not None:
        gave = min(gave, state.rules.hope.max - roll.held + roll.spent)
    held = next(c.hope for c in state.characters if c.id == roll.who)
    return held - gave < state.rules.hope.reroll and any(e.kind in _MAY_SPEND_HOPE for e in own)


def amendments(state: State, roll: Roll) -> Phrase:
    price = state.rules.hope.reroll
    why_not = ""
    if REROLLED in roll.marks and not state.rules.rulings.rerolls_repeat:
        why_not = "one is the limit"
    elif _spare_hope(state, roll) < price:
        why_not = f"it costs {price} Hope held before the roll"
    elif _has_spent_it_since(state, roll):
        return phrase("No reroll: the Hope for it has been spent.", "dim")
    if why_not and can_forgo(roll):
        return (Span(f"No reroll: {why_not}.", "dim"), Hint(Common.AMEND, "forgo the Hope"))
    if why_not:
        return phrase(f"No reroll: {why_not}.", "dim")
    return (
        Hint(Common.AMEND, f"reroll for {price} Hope:"),
        Span(f"Hope die {reroll_chance(state, roll, 'hope')}", "resource"),
        SEPARATOR,
        Span(f"Fear die {reroll_chance(state, roll, 'fear')}", "threat"),
        Span(" to succeed · or forgo" if can_forgo(roll) else " to succeed", "dim"),
    )
