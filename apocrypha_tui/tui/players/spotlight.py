"""The latest roll, as large as there is room for."""

from collections.abc import Sequence
from functools import lru_cache

from apocrypha_tui.engine.game import Outcome
from apocrypha_tui.engine.table import Roll
from apocrypha_tui.tui.cells import Row, block, fit, size, text, wrap
from apocrypha_tui.tui.players.big import big
from apocrypha_tui.tui.players.kit import AnyKit
from apocrypha_tui.tui.table.sight import AnySight

PAUSED = "Someone has asked for a pause. The GM resumes when everyone is ready."
# The scales of the dice and of the outcome, largest first.
_SCALES = ((4, 2), (3, 2), (2, 2), (3, 1), (2, 1), (1, 1), (2, 0), (1, 0), (0, 0))


def centre(row: Row, width: int) -> Row:
    return fit(((" " * max((width - size(row)) // 2, 0), ""), *row), width)


def _die(face: int, sides: int, name: str, role: str, scale: int) -> list[Row]:
    inner = max(len(big(str(sides), scale)[0]) + 4 * max(scale - 1, 1), len(name) + 2)
    margin = [""] * (scale > 2)
    return [
        text(f"╭{(f' {name} ' if name else '').center(inner, '─')}╮", role),
        *(text(f"│{x.center(inner)}│", role) for x in (*margin, *big(str(face), scale), *margin)),
        text(f"╰{'─' * inner}╯", role),
    ]


def _side_by_side(parts: Sequence[Sequence[Row]], gap: int) -> list[Row]:
    height = max(map(len, parts))
    columns = [
        block([*[()] * ((height - len(part)) // 2), *part], size(part[0]) + gap, height)
        for part in parts
    ]
    return [
        ((" " * gap, ""), *(span for row in rows for span in row))
        for rows in zip(*columns, strict=True)
    ]


def _sum(roll: Roll, sides: int, kit: AnyKit, tone: str, scale: int) -> list[Row]:
    def figure(words: str, role: str, scale: int) -> list[Row]:
        return [text(line, role) for line in big(words, scale)]

    small = 2 if scale == 4 else 1 if scale % 2 else scale
    parts = [_die(face, sides, *die, scale) for face, die in zip(roll.dice, kit.dice, strict=True)]
    if roll.modifier:
        parts.append(figure(f"{roll.modifier:+d}", "dim", small))
    parts += [figure("=", "dim", small), figure(str(roll.total), f"{tone} bold", scale)]
    if verdict := kit.verdict(roll):
        parts.append([text(verdict, "bold")])
    return _side_by_side(parts, scale + 1)


@lru_cache(maxsize=32)
def _large(
    roll: Roll, sides: int, result: Outcome, kit: AnyKit, room: tuple[int, int], plain: bool
) -> list[Row]:
    """The sum and its outcome, in the largest size that fits."""
    badge = (f" {'✓' if result.success else '×'} {result.label} ", f"{result.tone} badge")
    story = text(result.story.capitalize(), f"{result.tone} told")
    for dice, letters in _SCALES:
        if plain and (dice % 2 or letters % 2):
            continue
        rows = _sum(roll, sides, kit, result.tone, dice)
        if letters:
            rows += [()] * (letters > 1) + [
                text(x, result.tone) for x in big(result.label, letters)
            ]
        # The largest sizes are only worth having with some air around them.
        spare = room[1] - len(rows) - 1 - 2 * (dice > 1)
        if max(map(size, rows)) <= room[0] and spare >= 0:
            told = story if letters else (badge, (f" {result.story}", "told"))
            return [*rows, *[()] * (spare > 0 or dice > 1), told]
    return [(badge, (f" {roll.total}", "bold"))]


def _paused(width: int, height: int, plain: bool) -> list[Row]:
    sizes = (big("PAUSED", scale) for scale in (2, 1, 0) if not (plain and scale % 2))
    word = next((s for s in sizes if len(s[0]) <= width and len(s) + 2 <= height), ())
    return [*(text(line, "title") for line in word), (), *wrap(text(PAUSED, "bold"), width)]


def spotlight(sight: AnySight, kit: AnyKit, width: int, height: int, *, plain: bool) -> list[Row]:
    """Exactly `height` rows. `plain` keeps to what ASCII can draw."""
    roll = sight.table.last_roll
    result = roll and sight.game.outcomes.get(roll.outcome)
    rows = [text("The next roll will be shown here.", "dim")]
    if sight.table.paused:
        rows = _paused(width, height, plain)
    elif result:
        who = (
            *text(roll.name, "title"),
            (" rolls " if sight.table.open_roll else " rolled ", "dim"),
            *text(roll.using, "bold"),
            *(((" at ", "dim"), *text(roll.target, "bad")) if roll.target else ()),
        )
        large = _large(roll, sight.rules.dice.sides, result, kit, (width, height - 1), plain)
        rows = [who, *[()] * (len(large) + 3 <= height), *large]
    above = [()] * ((height - len(rows)) // 2)
    return block([centre(row, width) for row in (*above, *rows)], width, height)
