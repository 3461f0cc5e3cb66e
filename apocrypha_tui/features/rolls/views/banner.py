"""Which roll the banner shows, and what it says that the selected character can still amend."""

from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.core.text import shorten
from apocrypha_tui.features.moves.state import waiting_choice
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.table.views.game_views import GameViews
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.ui.phrases import Phrase, phrase
from apocrypha_tui.ui.views import DieFace, LastRoll, MoveMade


def latest_news(table: Table) -> tuple[int, Roll | None]:
    """The roll that was thrown or amended last, after the entry that did so, if it is open."""
    rolls = [(item.changed_at, item.roll) for item in table.amendable if item.roll]
    last = table.last_roll
    if last and all(roll.entry != last.entry for _, roll in rolls):
        rolls.append((0 if last.final else last.entry, last))
    return max(rolls, key=lambda found: found[0], default=(0, None))


def shown_roll(state: ViewState) -> Roll | None:
    """The latest news, or the open roll of a character who was selected since."""
    at, latest = latest_news(state.table)
    return (state.open_roll if state.selection.chosen_after == at else None) or latest


def _is_open(table: Table, roll: Roll) -> bool:
    own = table.roll_of(roll.who)
    return own is not None and own.entry == roll.entry


def last_roll(state: ViewState, views: GameViews, roll: Roll | None) -> LastRoll | None:
    if roll is None:
        return None
    rolls = state.game.rolls.for_move(roll.numbers.move)
    scoring = rolls.scoring_of(state.rules, roll)
    dice = zip(scoring.dice, roll.dice, scoring.counting(roll.dice), strict=False)
    move = roll.move
    return LastRoll(
        name=roll.name,
        using=roll.using,
        target=roll.target,
        dice=tuple(
            DieFace(d.name, face, d.sides, d.tone, d.lowest, counts) for d, face, counts in dice
        ),
        modifier=scoring.added,
        total=roll.total,
        verdict=state.rules.worded(views.verdict(roll)),
        arithmetic=rolls.arithmetic(state.rules, roll),
        outcome=rolls.outcome_of(roll),
        open=_is_open(state.table, roll),
        method=scoring.method,
        move=move.name if move else "",
        text=move.text if move else "",
        choices=move.choices if move and waiting_choice(state.table, roll.who) == roll else (),
        chosen=move.choice if move else "",
    )


def move_made(state: ViewState) -> MoveMade | None:
    """It takes the banner from an earlier roll, until the next entry."""
    newest = next(iter(state.latest_entries()), None) if state.rules.moves else None
    # Looking at the command spares the launch an import. A player's entry has none to look at.
    if newest is None or newest.roll or (newest.command and "move" not in newest.command):
        return None
    from apocrypha_tui.features.moves.rules.commands import MakeMove

    return MoveMade(newest.lines[0], newest.lines[1:]) if newest.is_a(MakeMove) else None


def for_the_room(state: ViewState, views: GameViews) -> LastRoll | None:
    """The latest news, which on the big screen gives way once play has moved on from it."""
    at, latest = latest_news(state.table)
    newest = next(iter(state.latest_entries()), None)
    current = state.table.open_roll is not None or (newest is not None and newest.n == at)
    shown = last_roll(state, views, latest)
    return shown and shown._replace(open=shown.open and current)


def amendments(state: ViewState, views: GameViews, shown: Roll | None) -> Phrase:
    """It says whose they are, unless they are for the roll that is shown above them."""
    who, own = state.who, state.open_roll
    if who is None:
        return ()
    offers = views.amendments(state, own) if own else views.still_open(state)
    covered = move_made(state) is not None
    if shown is None or (shown.who == who.id and not covered):
        return offers
    name = shorten(who.name, 14)
    if offers and own:
        whose = f"{name}'s" if state.is_gm else "Your"
        return (*phrase(f"{whose} {own.total}: ", bold=True), *offers)
    if offers:
        return (*phrase(f"{name}:" if state.is_gm else "", bold=True), *offers)
    if covered or not _is_open(state.table, shown):
        return ()
    if not state.is_gm:
        return phrase(f"{shown.name} can still amend this roll.", "dim")
    reach = f"{shorten(shown.name, 20)} can amend this roll: {state.how_to_select(shown.who)}"
    return phrase(f"{name} has nothing open. {reach}.", "dim")
