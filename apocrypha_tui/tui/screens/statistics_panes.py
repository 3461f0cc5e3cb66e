"""The panes of the statistics screen. Each is a function from figures, and a size, to rows."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from apocrypha_tui.engine.statistics import Period, Statistics
from apocrypha_tui.engine.table import Table
from apocrypha_tui.engine.text import counted
from apocrypha_tui.tui.cells import Row, fit, size, spread, text, wrap
from apocrypha_tui.tui.screens.charts import axis, bar, columns
from apocrypha_tui.tui.screens.history import in_prose
from apocrypha_tui.tui.table.presenter import Filled, percent

_TALLEST = 8


class Tally(NamedTuple):
    key: str
    caption: str
    role: str


def _label_width(labels: Sequence[str], most: int) -> int:
    return min(max((size(text(label)) for label in labels), default=0) + 1, most)


def spotlight(figures: Statistics, table: Table, width: int) -> Filled:
    shares, total = figures.spotlight(table), len(figures.rollers)
    names = _label_width([share.name for share in shares], width // 3)
    digits = len(str(total))
    rows: list[Row] = []
    for name, rolls, waited in shares:
        part = percent(Fraction(rolls, total or 1))
        # Twice round the table without a roll is when a player starts to notice.
        overlooked = not rolls or waited >= 2 * len(shares)
        last = f"{waited} ago" if waited else "latest"
        right = (
            (f" {rolls:{digits}}", "bold"),
            (f" {part:>4}", "dim"),
            (f" {last if rolls else 'never':>7} ", "mixed bold" if overlooked else "dim"),
        )
        meter = bar(rolls, shares[0].rolls, width - names - size(right) - 1, "hope")
        rows.append((*fit(text(f" {name}"), names), (" ", ""), *meter, *right))
    caption = text("rolls · last roll", "dim")
    return Filled("Spotlight", rows or [text(" The party is empty.", "dim")], caption)


def outcomes(figures: Statistics, width: int) -> Filled:
    known = figures.game.outcomes
    labels = _label_width([outcome.label for outcome in known.values()], width // 2)
    most = max([*figures.outcomes.values(), *map(float, figures.expected.values())], default=0)
    digits = len(str(round(most)))
    rows: list[Row] = []
    for name, outcome in known.items():
        seen, expected = figures.outcomes[name], float(figures.expected.get(name, 0))
        right = ((f" {seen:{digits}}", "bold"), (f" {expected:{digits + 2}.1f} ", "dim"))
        room = width - labels - size(right) - 1
        meter = bar(seen, most, room, outcome.tone, expected if most else None)
        label = fit(text(f" {in_prose(outcome.label)}"), labels)
        rows.append((*label, (" ", ""), *meter, *right))
    return Filled("Outcomes", rows, (("thrown · ", "dim"), ("◆", "bold"), (" expected", "dim")))


def over_time(
    ledger: Sequence[Tally], unit: str, periods: Sequence[Period], width: int, height: int
) -> Filled:
    """The game's tallies on one scale, as tall as `height` rows allow."""
    totals = sum((period.tally for period in periods), Counter[str]())
    captions = _label_width([tally.caption for tally in ledger], width)
    left = min(captions + len(str(totals.total())) + 3, width // 2)
    room = max(width - left - 1, 1)
    each = max(-(-len(periods) // room), 1)
    runs = [periods[at : at + each] for at in range(0, len(periods), each)]
    series = {t: [sum(p.tally[t.key] for p in run) for run in runs] for t in ledger}
    peaks = {tally: max(values, default=0) for tally, values in series.items()}
    most, slot = max(peaks.values()), min(room // max(len(runs), 1), 32)

    def levels(tally: Tally, tall: int) -> int:
        return max(-(-peaks[tally] * tall // (most or 1)), 1)

    gap = height >= 3 * len(ledger)
    spare = height - 1 - gap * (len(ledger) - 1)
    tall = max(
        (t for t in range(1, _TALLEST + 1) if sum(levels(k, t) for k in ledger) <= spare), default=1
    )
    rows: list[Row] = []
    for tally, values in series.items():
        total = text(f" {totals[tally.key]}  ", "bold")
        *upper, base = columns(values, most, slot, tall, tally.role)[-levels(tally, tall) :]
        rows += [()] * (gap and bool(rows)) + [fit((), left) + row for row in upper]
        rows.append(spread(text(f" {tally.caption}", tally.role), total, left) + base)
    labels = axis([run[0].label for run in runs], slot, room)
    rows.append(spread((), text(f"{unit}  ", "dim"), left) + labels)
    scale = f"{counted(each, unit)} a column · " * (each > 1) + f"tallest column {most}"
    return Filled("Over time", rows, text(scale, "dim") if most else ())


def never_used(figures: Statistics, table: Table, width: int) -> Filled:
    unused, options = figures.never_used(table), figures.game.options
    names = _label_width([*unused], width // 4)
    rows = [
        row
        for name, idle in unused.items()
        for row in wrap(
            (*fit(text(f" {name}"), names), ("  ", ""), (" · ".join(idle), "dim")), width, names + 2
        )
    ]
    none = text(f" None: all {options} have had their turn." if table.characters else "", "dim")
    return Filled(f"{options.capitalize()} never used", rows or [none])


def most_used(figures: Statistics, width: int, count: int) -> Filled:
    top = figures.most_used(count)
    rows = [spread(text(f" {name}"), text(f" {n} ", "bold"), width) for name, n in top]
    return Filled("Used most", rows or [text(" None yet.", "dim")], text("rolls", "dim"))
