"""The figures of a session or a campaign, as data to chart."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from apocrypha_tui.core.tones import Tone
from apocrypha_tui.features.history.views.gains import Gains, NetChange
from apocrypha_tui.features.history.views.reader import in_prose
from apocrypha_tui.features.history.views.totals import Period, Statistics
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.table.state import Table

_MOST_USED = 30


class SpotlightRow(NamedTuple):
    name: str
    rolls: int
    share: Fraction
    last_roll: str
    """Such as "latest", "4 ago" or "never"."""
    overlooked: bool


class OutcomeRow(NamedTuple):
    label: str
    tone: Tone
    thrown: int
    expected: float


class Series(NamedTuple):
    caption: str
    tone: Tone
    values: tuple[int, ...]
    """One for each period."""


class Timeline(NamedTuple):
    """What the game tallies, period by period."""

    unit: str
    """What a period is: "session", "scene" or "time"."""
    labels: tuple[str, ...]
    series: tuple[Series, ...]


class Unused(NamedTuple):
    """What each character in play has not rolled with."""

    title: str
    by_character: tuple[tuple[str, tuple[str, ...]], ...]
    if_none: str


@dataclass(frozen=True)
class StatisticsView:
    rolls: int
    spotlight: tuple[SpotlightRow, ...]
    outcomes: tuple[OutcomeRow, ...]
    timeline: Timeline
    never_used: Unused
    most_used: tuple[tuple[str, int], ...]
    """What was rolled with and how often, most first."""
    gains: Sequence[tuple[str, Sequence[NetChange]]]
    """By owner, the net change of each added track and item."""


class Counted(NamedTuple):
    figures: Statistics
    table: Table
    """As the sessions that were counted left it."""
    unit: str
    periods: Sequence[Period]
    gains: Gains


def statistics_view(counted: Counted, rules: Rules) -> StatisticsView:
    figures, table, unit, periods, gains = counted
    game = figures.game.under(rules)
    named = {
        name: game.rolls.outcome(name)
        for name in (*game.rolls.outcomes, *figures.expected, *figures.outcomes)
    }
    outcomes = (
        OutcomeRow(
            in_prose(outcome.label),
            outcome.tone,
            figures.outcomes[name],
            float(figures.expected.get(name, 0)),
        )
        for name, outcome in named.items()
    )
    series = (
        Series(
            f"{track.name} {tally.caption}",
            tally.tone or track.tone,
            tuple(period.tally[tally.key] for period in periods),
        )
        for track in game.tracks(rules)
        for tally in (track.gained, track.spent, track.lost)
        if tally and tally.caption
    )
    unused = Unused(
        f"{game.options.capitalize()} never used",
        tuple((name, tuple(options)) for name, options in figures.never_used(table).items()),
        f"None: all {game.options} have had their turn." if table.characters else "",
    )
    return StatisticsView(
        len(figures.rollers),
        _spotlight(figures, table),
        tuple(outcomes),
        Timeline(unit, tuple(period.label for period in periods), tuple(series)),
        unused,
        tuple(figures.most_used(_MOST_USED)),
        gains.by_owner(table),
    )


def _spotlight(figures: Statistics, table: Table) -> tuple[SpotlightRow, ...]:
    shares, rows = figures.spotlight(table), []
    for name, rolls, waited in shares:
        last = f"{waited} ago" if waited else "latest"
        # Twice round the table without a roll is when a player starts to notice.
        overlooked = not rolls or waited >= 2 * len(shares)
        share = Fraction(rolls, len(figures.rollers) or 1)
        rows.append(SpotlightRow(name, rolls, share, last if rolls else "never", overlooked))
    return tuple(rows)
