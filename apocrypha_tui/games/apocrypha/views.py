"""What there is to see at a table of Apocrypha."""

from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.features.party import views as party
from apocrypha_tui.features.rolls.state import Call
from apocrypha_tui.features.table.views.game_views import DieKind, GameViews
from apocrypha_tui.games.apocrypha import roll_views
from apocrypha_tui.games.apocrypha.action_names import Own
from apocrypha_tui.games.apocrypha.rules.calls import call_terms
from apocrypha_tui.games.apocrypha.rules.pack import ApocryphaRules
from apocrypha_tui.games.apocrypha.rules.sheet import keyword_item
from apocrypha_tui.games.apocrypha.rules.state import Adversary, ApocryphaTable, Hero, Keyword
from apocrypha_tui.games.apocrypha.selection import State, difficulty, selected_keyword
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.phrases import Hint, Phrase, Span, Tone, joined, phrase
from apocrypha_tui.ui.views import Column, Cue, Grid, GridRow, Meter, NextRoll

_COLUMNS = (Column("mod"), Column("stress", "left"), Column("now", main=True), Column("odds"))


def _tone(keyword: Keyword) -> Tone:
    return "bad" if keyword.deep else "mixed" if keyword.light else "plain"


def _short_stress(keyword: Keyword) -> str:
    words = keyword.stress_words
    if keyword.light and keyword.deep:
        return "deep+lt"
    return f"{words[0]}×{len(words)}" if len(words) > 1 else "".join(words)


def _details(keyword: Keyword | None, rules: ApocryphaRules) -> tuple[Phrase, ...]:
    if keyword is None:
        return (phrase("In doubt, a keyword does not apply.", "dim"),)
    scope = party.details(keyword_item(keyword, rules))
    return scope or ((Hint(Common.PARTY, "adds its scope and exclusions"),),)


class ApocryphaViews(GameViews[ApocryphaTable, ApocryphaRules, Hero, Adversary]):
    digest_legend = "! stressed"

    # Characters

    def nudge(self, state: State) -> tuple[Phrase, Phrase] | None:
        fear, prices = state.table.fear, state.rules.fear
        if fear <= prices.nudge_above or not state.is_gm:
            return None
        buys = {"interrupt": prices.interrupt, "deep": prices.deep, "light": prices.light}
        offers = (phrase(f"{what} {price}", "dim") for what, price in buys.items() if price <= fear)
        return joined(offers), (Hint(Own.FEAR, "spend it!"),)

    def row_count(self, state: State, who: Hero) -> int:
        return len(who.keywords) + 1

    def grid(self, state: State, who: Hero) -> Grid:
        rules, against = state.rules, difficulty(state)

        def chance(modifier: int) -> Span:
            total = modifier + state.selection.bonus
            return Span(roll_views.success_chance(rules.dice.sides, total, against), "dim")

        def row(keyword: Keyword) -> GridRow:
            now, tone = keyword.effective(rules), _tone(keyword)
            stress = Span(_short_stress(keyword), tone), Span(f"{now:+d}", tone)
            cells = (Span(f"{keyword.modifier:+d}", "dim"), *stress, chance(now))
            return GridRow(keyword.name, cells)

        bare = GridRow(
            "(no keyword)", (Span(""), Span(""), Span("+0", "dim"), chance(0)), muted=True
        )
        details = _details(selected_keyword(state, who), rules)
        rows = (*map(row, who.keywords), bare)
        return Grid("Keywords", _COLUMNS, rows, details, details_of_row=True)

    # Rolls

    def dice(self, rules: ApocryphaRules) -> tuple[DieKind, ...]:
        return roll_views.die_kinds(rules.dice.sides)

    def next_roll(self, state: State, who: Hero) -> NextRoll:
        return roll_views.next_roll(state, who)

    def arithmetic(self, roll: Roll) -> str:
        hope, fear = roll.dice
        return f"Hope {hope} Fear {fear} {roll.modifier:+d} = {roll.total} vs {roll.difficulty}"

    def verdict(self, roll: Roll) -> str:
        return f"against {roll.difficulty}"

    def amendments(self, state: State, roll: Roll) -> Phrase:
        return roll_views.amendments(state, roll)

    # Adversaries

    def foe_meter(self, foe: Adversary) -> Meter:
        return Meter("Stress", foe.shown_stress, foe.threshold, "bad")

    def foe_figures(self, foe: Adversary) -> str:
        return f"vs {foe.difficulty}"

    # For the players

    def advice(self, state: State, who: Hero) -> Cue:
        if call := state.call:
            keys = "↑↓ chooses a keyword, and r rolls."
            return Cue(f"Against {call.difficulty}:", keys_advice=keys)
        return Cue("Say what you do. You can roll once the GM declares a difficulty.")

    def call_terms(self, state: State, call: Call) -> str:
        return call_terms(call.difficulty, roll_views.called_target(state, call))
