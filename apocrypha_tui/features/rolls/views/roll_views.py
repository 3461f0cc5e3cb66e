"""The grid of what a character rolls with, and the next roll with its odds."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from typing import Generic, NamedTuple

from apocrypha_tui.core.rolls import Outcome, Roll
from apocrypha_tui.core.table import Option
from apocrypha_tui.core.text import with_article
from apocrypha_tui.features.moves.rules.catalog import Move
from apocrypha_tui.features.moves.views.pages import move_details, wording_for
from apocrypha_tui.features.moves.views.rows import Figures, move_rows
from apocrypha_tui.features.rolls.rules.game_rolls import ADVANTAGE_NAMES, GameRolls
from apocrypha_tui.features.rolls.rules.scoring import Kept, Scoring
from apocrypha_tui.features.rolls.views import set_up
from apocrypha_tui.features.table.rules.descriptions import C, F, R, T
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.phrases import Hint, Phrase, Span, joined, percent, phrase
from apocrypha_tui.ui.views import Column, Cue, Grid, GridRow, NextRoll, Stepper

_MOST_ODDS_COLUMNS = 3
"""With more outcomes than this, the grid gives only the chance of success."""
_NO_ODDS = "-"
"""For a pool that has too many dice to roll."""
_MOVES_AT_A_GLANCE = 8
_LITTLE_WORDS = ("a", "an", "the", "at", "by", "in", "on", "with")
_ABBREVIATED = {"failure": "fail"}


class Chances(NamedTuple):
    exact: tuple[tuple[Outcome, Fraction], ...]
    percents: Mapping[str, str]
    """By outcome."""
    success: str


@lru_cache(maxsize=512)
def chances(rolls: GameRolls[T, R, C, F], scoring: Scoring, kept: Kept = ()) -> Chances:
    odds = rolls.odds(scoring, kept)
    exact = tuple((rolls.outcomes[name], chance) for name, chance in odds.items())
    if not any(odds.values()):
        return Chances((), dict.fromkeys(odds, _NO_ODDS), _NO_ODDS)
    percents = {name: percent(chance) for name, chance in odds.items()}
    return Chances(exact, percents, percent(rolls.success(odds)))


def _telling_word(words: list[str]) -> str:
    return next((word for word in words if word not in _LITTLE_WORDS), words[-1])


def _short_names(outcomes: Mapping[str, Outcome]) -> dict[str, str]:
    """Each outcome's first word, if that is enough to tell them apart."""
    labels = {name: outcome.label.lower() for name, outcome in outcomes.items()}
    words = {name: _telling_word(label.split()) for name, label in labels.items()}
    return words if len({*words.values()}) == len(words) else labels


def _own_value(state: ViewState[T, R, C, F], who: C, option: Option | None) -> int:
    return state.game.rolls.value(state.rules, state.table, who, option.id) if option else 0


class RollViews(Generic[T, R, C, F]):
    """The part of `GameViews` that is about rolls."""

    columns: Sequence[Column] = (Column("mod"),)
    """Those of `figures`. The odds follow them."""
    details_of_row = False
    """See `Grid`."""

    def figures(
        self, state: ViewState[T, R, C, F], who: C, option: Option | None
    ) -> tuple[Span, ...]:
        return (Span(state.game.rolls.figure(_own_value(state, who, option)), bold=True),)

    def about(self, state: ViewState[T, R, C, F], option: Option) -> str:
        """Shown beside a row's label, where there is room."""
        return ""

    def details(self, state: ViewState[T, R, C, F], who: C) -> Sequence[Phrase]:
        """The lines under the grid, most important first."""
        return ()

    def using(self, name: str, figure: str) -> Phrase:
        """What the next roll is made with."""
        return phrase(f"{name} {figure}", bold=True)

    def verdict(self, roll: Roll) -> str:
        """What follows the total on the big screen."""
        return "" if roll.difficulty is None else f"against {roll.difficulty}"

    def amendments(self, state: ViewState[T, R, C, F], roll: Roll) -> Phrase:
        """What can still be done about `state.open_roll`, which others may have acted after."""
        return ()

    def still_open(self, state: ViewState[T, R, C, F]) -> Phrase:
        """What `state.who` can amend while they have no open roll."""
        return ()

    def owed(self, state: ViewState[T, R, C, F]) -> Hint | None:
        """A choice that the open roll of `state.who` has earned. It is asked for each in turn."""
        return None

    def advice(self, state: ViewState[T, R, C, F], who: C) -> Cue:
        """What this player can do now."""
        rolls, call, foe = state.game.rolls, state.call, set_up.target_id(state)
        if rolls.seats_wait_for_call and call is None:
            return Cue("Say what you do. You can roll once the GM declares a difficulty.")
        deed = (
            f"attacks {state.foes_in_play[foe]}" if rolls.attacks and foe is not None else "rolls"
        )
        or_move = " or move" if state.rules.moves else ""
        keys = f"↑↓ chooses {with_article(rolls.option)}{or_move}, and r {deed}."
        if rolls.attacks and state.foes_in_play and not state.target_is_settled:
            noun = with_article(state.game.foe_type.noun)
            keys += f" t chooses {noun} to attack." if foe is None else " t changes that."
        against = call.difficulty if call else None
        return Cue("" if against is None else f"Against {against}:", keys_advice=keys)

    def _cells(
        self, state: ViewState[T, R, C, F], who: C, option: Option | None, odds: Chances
    ) -> tuple[Span, ...]:
        """A move with outcomes of its own gives only its chance of success."""
        outcomes = state.game.rolls.outcomes
        percents = [odds.success]
        if len(outcomes) <= _MOST_ODDS_COLUMNS:
            alone = [f"✓{odds.success}", *[""] * (len(outcomes) - 1)]
            percents = [*odds.percents.values()] if [*odds.percents] == [*outcomes] else alone
        return (*self.figures(state, who, option), *(Span(p, "dim") for p in percents))

    def _move_figures(
        self, state: ViewState[T, R, C, F], who: C, columns: int, move: Move
    ) -> Figures:
        if not (options := set_up.move_options(state, who, move)):
            return Figures((Span(""),) * columns, asks=False)
        option = set_up.option_for(state, who, move)
        scoring = next(set_up.scorings(state, who, [option], move))
        odds = chances(set_up.rolls_of(state, move), scoring)
        return Figures(self._cells(state, who, option, odds), asks=len(options) > 1)

    def grid(self, state: ViewState[T, R, C, F], who: C) -> Grid:
        rolls, options = state.game.rolls, set_up.rows(state, who)

        def row(option: Option | None, scoring: Scoring) -> GridRow:
            cells = self._cells(state, who, option, chances(rolls, scoring))
            if option is None:
                return GridRow(f"(no {rolls.option})", cells, muted=True)
            return GridRow(option.name, cells, self.about(state, option))

        each = len(rolls.outcomes) <= _MOST_ODDS_COLUMNS
        headings = _short_names(rolls.outcomes).values() if each else ["odds"]
        columns = (*self.columns, *(Column(_ABBREVIATED.get(word, word)) for word in headings))
        title, rows = (
            state.game.options.title(),
            [*map(row, options, set_up.scorings(state, who, options))],
        )
        if moves := move_rows(state, who, partial(self._move_figures, state, who, len(columns))):
            title += ", moves"
            rows += moves
        move = set_up.selected_move(state, who)
        details = move_details(state, who, move) if move else self.details(state, who)
        if move and len(moves) > _MOVES_AT_A_GLANCE:
            details = (*details, (Hint(Common.MOVES, f"finds one of {len(moves)} moves"),))
        return Grid(
            title,
            columns,
            tuple(rows),
            tuple(filter(None, details)),
            set_up.selected_row(state, who),
            self.details_of_row or move is not None,
        )

    def next_roll(self, state: ViewState[T, R, C, F], who: C) -> NextRoll:
        """It has no odds if it is a move that is not rolled."""
        move, option = set_up.selected_move(state, who), set_up.selected_option(state, who)
        if move and not move.rolled:
            deed = (
                phrase(who.name, bold=True),
                phrase(move.name, bold=True),
                _price(state, who, move),
            )
            return NextRoll(tuple(filter(None, deed)), caption=phrase("not rolled", "dim"))
        rolls = set_up.rolls_of(state, move)
        name = option.name if option else f"no {rolls.option}"
        asks = move is not None and len(set_up.move_options(state, who, move)) > 1
        setup = (
            phrase(who.name, bold=True),
            phrase(move.name, bold=True) if move else (),
            (
                *self.using(name, rolls.figure(_own_value(state, who, option))),
                *_waiting(state, who),
                *phrase(" or another" if asks else "", "dim"),
            ),
            _price(state, who, move) if move else (),
            _adjustment(state),
            _options(state, who),
            _difficulty(state),
            _target(state),
            _damage(state, who),
        )
        stakes = state.selection.stakes or (state.call.stakes if state.call else "")
        lines = ((Span("Stakes: ", "dim"), Span(stakes, italic=True)),) if stakes else ()
        odds = chances(rolls, set_up.scoring(state, who))
        caption = joined(
            phrase(f"{word} {odds.percents[outcome]}", rolls.outcomes[outcome].tone)
            for outcome, word in _short_names(rolls.outcomes).items()
        )
        return NextRoll(tuple(filter(None, setup)), lines, caption, odds.exact)


def _price(state: ViewState[T, R, C, F], who: C, move: Move) -> Phrase:
    wording = wording_for(state, who)
    price = wording.price(move)
    return phrase(price and f"costs {price}", "bad" if wording.lack(move) else "resource")


def _waiting(state: ViewState[T, R, C, F], who: C) -> Phrase:
    if not (bonus := set_up.waiting_bonus(state, who)):
        return ()
    if set_up.holds_bonus(state):
        return phrase(f" +{bonus} held back", "dim")
    return phrase(f" +{bonus} waiting", "resource")


def _adjustment(state: ViewState[T, R, C, F]) -> Phrase:
    selection = state.selection
    parts = [f"{selection.bonus:+d} {selection.reason}".strip()] if selection.bonus else []
    if selection.tokenless:
        parts.append("tokenless")
    return (Span(", ".join(parts), "mixed", bold=True, action=Common.MODIFIER),) if parts else ()


def _options(state: ViewState[T, R, C, F], who: C) -> Phrase:
    """The extras that are chosen and any advantage, or else the extras that could be."""
    parts = [f"{extra.modifier:+d} {extra.name}" for extra in set_up.extras(state, who)]
    if advantage := set_up.advantage(state):
        parts.append(ADVANTAGE_NAMES[advantage])
    if parts:
        return (Span(", ".join(parts), "mixed", bold=True, action=Common.ROLL_OPTIONS),)
    offered = [f"{extra.name} {extra.modifier:+d}" for extra in state.game.rolls.extras(who)]
    more = f", {len(offered) - 2} more" if offered[2:] else ""
    return (Hint(Common.ROLL_OPTIONS, ", ".join(offered[:2]) + more),) if offered else ()


def _difficulty(state: ViewState[T, R, C, F]) -> Phrase | Stepper:
    rolls, against = set_up.next_rolls(state), set_up.difficulty(state)
    if rolls.difficulty is None:
        return ()
    presets = rolls.difficulty.presets(state.rules).items()
    preset = next((name.title() for name, value in presets if value == against), "vs")
    if state.is_gm:
        return Stepper(f"{preset} {against}")
    if rolls.seats_wait_for_call and not state.call:
        return phrase(f"not declared: odds vs {against}", "mixed")
    return phrase(f"{preset} {against}", bold=True)


def _target(state: ViewState[T, R, C, F]) -> Phrase:
    """While there are adversaries and none is aimed at, the GM is reminded."""
    rolls, foe = state.game.rolls, set_up.target_id(state)
    if foe is not None:
        part = f": {aim.name}" if (aim := set_up.aimed_at(state)) else ""
        verb = "attacks" if rolls.attacks else "at"
        return phrase(f"{verb} {state.foes_in_play[foe]}{part}", "bad")
    if state.is_gm and rolls.has_targets and state.foes_in_play and not state.target:
        return (Span("no target", "mixed", action=Common.TARGET),)
    return ()


def _damage(state: ViewState[T, R, C, F], who: C) -> Phrase | Stepper:
    attacks, amount = state.game.rolls.attacks, set_up.damage(state, who)
    if attacks is None or amount is None:
        return ()
    blow = f"{amount} {attacks.track(state.rules)}"
    return Stepper(blow) if state.is_gm else phrase(blow)
