"""The application layer's views, as the JSON that the pages draw.

Each names the fields that it sends, and leaves out those that are empty.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache

from apocrypha_tui.core.model import Json
from apocrypha_tui.core.rolls import Outcome
from apocrypha_tui.features.rolls.rules.dice import Throw
from apocrypha_tui.markdown.safe_html import markdown_html
from apocrypha_tui.ui.dialogs import Block, Choice, Heading, MarkdownText
from apocrypha_tui.ui.phrases import Hint, Span, percent
from apocrypha_tui.ui.views import AllyRow, CharacterCard, Foes, Grid, LastRoll, Meter, Receipt

_TONES = ("triumph", "good", "mixed", "miss", "bad", "disaster")
_MOST_DICE_DRAWN = 24


def filled(**fields: object) -> Json:
    """The fields that have something in them. A zero is something."""
    return {name: value for name, value in fields.items() if value or type(value) is int}


def span_json(piece: Span | Hint) -> Json:
    if isinstance(piece, Hint):
        return {"text": piece.label, "action": piece.action.value}
    tone = "" if piece.tone == "plain" else piece.tone
    return {"text": piece.text, **filled(tone=tone, bold=piece.bold, italic=piece.italic)}


def phrase_json(pieces: Iterable[Span | Hint]) -> list[Json]:
    return [*map(span_json, pieces)]


def meter_json(meter: Meter) -> Json:
    return filled(
        label=meter.label,
        value=meter.value,
        most=meter.most,
        tone=meter.tone,
        marks=meter.marks,
        note=meter.note,
        safe=meter.safe,
    )


def outcome_json(outcome: Outcome) -> Json:
    return filled(label=outcome.label, tone=outcome.tone, success=outcome.success)


def roll_json(roll: LastRoll) -> Json:
    return filled(
        name=roll.name,
        using=roll.using,
        target=roll.target,
        dice=[filled(name=d.name, face=d.face, sides=d.sides, tone=d.tone) for d in roll.dice],
        modifier=roll.modifier,
        total=roll.total,
        verdict=roll.verdict,
        outcome=outcome_json(roll.outcome),
        story=roll.outcome.story,
        open=roll.open,
    )


def throw_json(throw: Throw) -> Json:
    """A heap of dice is given in writing alone."""
    dice = [
        {"face": face, "sides": 0 if group.fudge else group.d}
        for group, faces in zip(throw.request.groups, throw.faces, strict=True)
        for face in faces
    ]
    return filled(dice=len(dice) <= _MOST_DICE_DRAWN and dice, total=throw.total, words=str(throw))


def odds_json(odds: Sequence[tuple[Outcome, Fraction]]) -> Json:
    """From the best outcome to the worst, without those that cannot come up."""
    possible = sorted((each for each in odds if each[1]), key=lambda e: _TONES.index(e[0].tone))
    return {
        "success": percent(sum(chance for outcome, chance in odds if outcome.success)),
        "outcomes": [
            outcome_json(outcome) | {"percent": percent(chance), "share": round(chance * 1000)}
            for outcome, chance in possible
        ],
    }


def choices_json(choices: Sequence[Choice]) -> list[Json]:
    return [
        filled(label=c.label.strip(), price=c.price, preview=c.preview, why_not=c.why_not)
        for c in choices
    ]


def grid_json(grid: Grid) -> Json:
    """Without anything that depends on which row is selected."""
    return filled(
        title=grid.title,
        columns=[column.heading for column in grid.columns],
        main=next((place for place, column in enumerate(grid.columns) if column.main), 0),
        details=[] if grid.details_of_row else [*map(phrase_json, grid.details)],
    ) | {
        "rows": [
            filled(label=r.label, cells=phrase_json(r.cells), muted=r.muted) for r in grid.rows
        ]
    }


def ally_json(ally: AllyRow) -> Json:
    return filled(name=ally.name, role=ally.role, harm=meter_json(ally.harm), down=ally.down)


def character_json(card: CharacterCard) -> Json:
    lines = [phrase_json(filter(None, line)) for line in card.lines]
    return filled(
        name=card.name,
        states=card.states,
        meters=[*map(meter_json, card.meters)],
        lines=lines,
        called=card.row.called,
        answered=card.row.answered and outcome_json(card.row.answered),
    )


def foes_json(foes: Foes) -> Json:
    rows = [filled(name=row.name, figures=row.figures) for row in foes.rows]
    return {"title": foes.title, "rows": rows}


@lru_cache(maxsize=1024)
def receipt_json(receipt: Receipt) -> Json:
    """It is remembered, since every page at the table is sent the same entries."""
    return filled(
        at=receipt.at.isoformat(timespec="seconds"),
        headline=phrase_json(receipt.headline),
        details=phrase_json(receipt.details),
        text=receipt.text,
        corrected=receipt.corrected,
        private=receipt.secret,
    )


@lru_cache(maxsize=256)
def html_of(markdown: str) -> str:
    """A page's own headings are above the third level."""
    return markdown_html(markdown, top_heading=3)


def block_json(block: Block) -> Json:
    if isinstance(block, Heading):
        return {"heading": block.title, **filled(caption=block.caption)}
    if isinstance(block, MarkdownText):
        return filled(html=html_of(block.source))
    return filled(
        text=phrase_json(block.text), term=phrase_json(block.term), indent=block.indent or None
    )
