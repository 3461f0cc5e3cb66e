"""The next roll with its odds, and what can still be done about the last one."""

from functools import lru_cache

from apocrypha_tui.application.action_names import Common
from apocrypha_tui.application.phrases import SEPARATOR, Hint, Phrase, Span, percent, phrase
from apocrypha_tui.application.views import NextRoll, Stepper
from apocrypha_tui.engine.table import Roll
from apocrypha_tui.games.apocrypha.rules.odds import OUTCOMES, Die, forecast, odds, reroll_odds
from apocrypha_tui.games.apocrypha.rules.rolls import FORGONE, REROLLED, can_forgo
from apocrypha_tui.games.apocrypha.rules.state import Adversary, Hero
from apocrypha_tui.games.apocrypha.selection import State, aimed_at, difficulty, selected_keyword


@lru_cache(maxsize=512)
def success_chance(sides: int, modifier: int, against: int) -> str:
    chances = odds(sides, modifier, against)
    return percent(sum(chances[name] for name, outcome in OUTCOMES.items() if outcome.success))


def reroll_chance(state: State, roll: Roll, die: Die) -> str:
    return percent(state.game.success(reroll_odds(state.rules.dice.sides, roll, die)))


def called_target(state: State) -> str:
    """The name of the adversary in the GM's call, as the players know it."""
    call = state.table.call
    return next((f.name for f in state.seen_foes or () if call and f.id == call.target), "")


def next_roll(state: State, who: Hero) -> NextRoll:
    rules, keyword, against = state.rules, selected_keyword(state, who), difficulty(state)
    modifier = keyword.effective(rules) if keyword else 0
    presets = rules.difficulty.presets.items()
    preset = next((name.title() for name, value in presets if value == against), "vs")
    call, foe, aim = state.table.call, state.target, aimed_at(state)
    versus: Phrase | Stepper
    if state.is_gm:
        versus, stakes = Stepper(f"{preset} {against}"), state.selection.stakes
        target = f"{foe.name}: {aim.name}" if foe and aim else foe.name if foe else ""
    elif call:
        versus, stakes = phrase(f"{preset} {against}", bold=True), call.stakes
        target = called_target(state)
    else:
        versus, stakes, target = phrase(f"not declared: odds vs {against}", "mixed"), "", ""
    setup = (
        phrase(who.name, bold=True),
        (Span(keyword.name if keyword else "no keyword"), Span(f" {modifier:+d}", bold=True)),
        versus,
        phrase(f"at {target}", "bad") if target else state.untargeted,
    )
    lines = [_chances(rules.dice.sides, modifier, against)]
    if stakes:
        lines.append((Span("Stakes: ", "dim"), Span(stakes, italic=True)))
    return NextRoll(setup, tuple(lines), _forecast(state, foe, modifier, against) if foe else ())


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
    held = next(c.hope for c in state.characters if c.id == roll.who)
    tally = next((e.tally for e in state.latest_entries() if e.roll), None) or {}
    gave = 0 if FORGONE in roll.marks else state.rules.outcomes[roll.outcome].hope
    return held - gave + tally.get("hope_lost", 0)


def amendments(state: State, roll: Roll) -> Phrase:
    price = state.rules.hope.reroll
    why_not = ""
    if REROLLED in roll.marks and not state.rules.rulings.rerolls_repeat:
        why_not = "one is the limit"
    elif _spare_hope(state, roll) < price:
        why_not = f"it costs {price} Hope held before the roll"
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
