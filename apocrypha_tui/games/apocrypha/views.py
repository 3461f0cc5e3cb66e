"""Keywords in the grid, a roll's chances by Hope and Fear, a reroll's odds, and spare Fear."""

from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.core.table import Option
from apocrypha_tui.features.party import views as party
from apocrypha_tui.features.rolls.rules.game_rolls import TOKENLESS
from apocrypha_tui.features.rolls.views import set_up
from apocrypha_tui.features.rolls.views.roll_views import Chances, chances
from apocrypha_tui.features.table.views.game_views import GameViews
from apocrypha_tui.games.apocrypha.actor import Own, State
from apocrypha_tui.games.apocrypha.rules.dice import Die, forecast, kept_besides
from apocrypha_tui.games.apocrypha.rules.hope_and_fear import Declare
from apocrypha_tui.games.apocrypha.rules.keywords import KEYWORDS
from apocrypha_tui.games.apocrypha.rules.pack import ApocryphaRules
from apocrypha_tui.games.apocrypha.rules.rolls import FORGONE, REROLLED, ROLLS, can_forgo
from apocrypha_tui.games.apocrypha.rules.sheet import keyword_item
from apocrypha_tui.games.apocrypha.rules.state import Adversary, ApocryphaTable, Hero, Keyword
from apocrypha_tui.games.apocrypha.rules.stress import Soothe
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.phrases import SEPARATOR, Hint, Phrase, Span, joined, phrase
from apocrypha_tui.ui.views import Column, NextRoll


def selected_keyword(state: State, who: Hero) -> Keyword | None:
    option = set_up.selected_option(state, who)
    return KEYWORDS.find(who, option.id) if option else None


def reroll_chances(state: State, roll: Roll, die: Die) -> Chances:
    return chances(ROLLS, ROLLS.scoring(state.rules, roll.numbers), kept_besides(roll, die))


def _short_stress(keyword: Keyword) -> str:
    words = keyword.stress_words
    if keyword.light and keyword.deep:
        return "deep+lt"
    return f"{words[0]}×{len(words)}" if len(words) > 1 else "".join(words)


def _by_hope_and_fear(odds: Chances) -> Phrase:
    def kinds(*outcomes: str) -> Span:
        hope, fear, critical = (odds.percents[outcome] for outcome in outcomes)
        return Span(f"  Hope {hope} Fear {fear} crit {critical}", "dim")

    return (
        Span(f"{odds.success} success", "good", bold=True),
        kinds("success_hope", "success_fear", "critical_success"),
        Span("   failure", "bad"),
        kinds("failure_hope", "failure_fear", "critical_failure"),
    )


def _forecast(state: State, who: Hero, foe: Adversary) -> Phrase:
    keyword, against = selected_keyword(state, who), set_up.difficulty(state) or 0
    modifier = keyword.effective(state.rules) if keyword else 0
    expected = forecast(state.rules, modifier, against, max(foe.threshold - foe.hurt, 1))
    if expected is None:
        return phrase("no roll can defeat it like this", "bad")
    rolls, fear = float(expected.rolls), float(expected.fear)
    return phrase(f"to defeat: {rolls:.1f} rolls, earning {fear:.1f} Fear", "dim")


def _spare_hope(roll: Roll) -> int:
    """The Hope that could pay for a reroll, which leaves out what this roll has just given."""
    return (roll.held or 0) - roll.spent


def _has_spent_it_since(state: State, roll: Roll) -> bool:
    """Whether the roller's later spending has left too little besides the roll's own Hope."""
    own = (entry for entry in state.entries_since(roll.entry) if roll.who in entry.who)
    gave = 0 if {FORGONE, TOKENLESS} & {*roll.marks} else state.rules.outcomes[roll.outcome].hope
    gave = min(gave, state.rules.hope.max - _spare_hope(roll))
    held = next(c.hope for c in state.characters if c.id == roll.who)
    if held - gave >= state.rules.hope.reroll:
        return False
    from apocrypha_tui.features.requests.rules.requests import Approve

    return any(entry.is_a(Declare, Soothe, Approve) for entry in own)


_SPENT = "the Hope for it has been spent"


def why_no_reroll(state: State, roll: Roll) -> str:
    price = state.rules.hope.reroll
    if REROLLED in roll.marks and not state.rules.rulings.rerolls_repeat:
        return "one is the limit"
    if _spare_hope(roll) < price:
        return f"it costs {price} Hope held before the roll"
    return _SPENT if _has_spent_it_since(state, roll) else ""


class ApocryphaViews(GameViews[ApocryphaTable, ApocryphaRules, Hero, Adversary]):
    columns = (Column("mod"), Column("stress", "left"), Column("now", main=True))
    details_of_row = True
    digest_legend = "! stressed"

    def nudge(self, state: State) -> tuple[Phrase, Phrase] | None:
        fear, prices = state.table.fear, state.rules.fear
        if fear <= prices.nudge_above or not state.is_gm:
            return None
        buys = {"interrupt": prices.interrupt, "deep": prices.deep, "light": prices.light}
        offers = (phrase(f"{what} {price}", "dim") for what, price in buys.items() if price <= fear)
        return joined(offers), (Hint(Own.FEAR, "spend it!"),)

    def figures(self, state: State, who: Hero, option: Option | None) -> tuple[Span, ...]:
        if option is None:
            return Span(""), Span(""), Span("+0", "dim")
        keyword = KEYWORDS.find(who, option.id)
        now, tone = keyword.effective(state.rules), keyword.tone
        stress = Span(_short_stress(keyword), tone)
        return Span(f"{keyword.modifier:+d}", "dim"), stress, Span(f"{now:+d}", tone)

    def details(self, state: State, who: Hero) -> tuple[Phrase, ...]:
        if (keyword := selected_keyword(state, who)) is None:
            return (phrase("In doubt, a keyword does not apply.", "dim"),)
        scope = party.details(keyword_item(keyword, state.rules))
        return scope or ((Hint(Common.PARTY, "adds its scope and exclusions"),),)

    def using(self, name: str, figure: str) -> Phrase:
        return Span(name), Span(f" {figure}", bold=True)

    def next_roll(self, state: State, who: Hero) -> NextRoll:
        usual, foe = super().next_roll(state, who), set_up.target(state)
        if not usual.odds:
            return usual
        odds = _by_hope_and_fear(chances(ROLLS, set_up.scoring(state, who)))
        caption = _forecast(state, who, foe) if foe else ()
        return usual._replace(lines=(odds, *usual.lines), caption=caption)

    def amendments(self, state: State, roll: Roll) -> Phrase:
        price, why_not = state.rules.hope.reroll, why_no_reroll(state, roll)
        if why_not and why_not != _SPENT and can_forgo(roll):
            return (Span(f"No reroll: {why_not}.", "dim"), Hint(Common.AMEND, "forgo the Hope"))
        if why_not:
            return phrase(f"No reroll: {why_not}.", "dim")
        return (
            Hint(Common.AMEND, f"reroll for {price} Hope:"),
            Span(f"Hope die {reroll_chances(state, roll, 'hope').success}", "resource"),
            SEPARATOR,
            Span(f"Fear die {reroll_chances(state, roll, 'fear').success}", "threat"),
            Span(" to succeed · or forgo" if can_forgo(roll) else " to succeed", "dim"),
        )
