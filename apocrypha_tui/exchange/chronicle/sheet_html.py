"""A character's or a group's sheet, to read on a phone or to print and mark with a pencil."""

from collections.abc import Sequence

from apocrypha_tui.exchange.chronicle.contents import (
    Run,
    Sheet,
    SheetHeading,
    SheetLine,
    SheetPart,
)
from apocrypha_tui.exchange.chronicle.markup import Html, joined, markdown, optional, tag
from apocrypha_tui.exchange.chronicle.picture_html import figure_html
from apocrypha_tui.ui.views import Meter

_LINES_TO_WRITE_ON = 5
_MOST_MARKS = 40
"""A longer track is given by its numbers alone."""


def sheet_html(sheet: Sheet) -> Html:
    states = (tag("span.badge", state) for state in sheet.states)
    anchor = {"id": f"character-{sheet.id}"} if sheet.id else {}
    return tag(
        "article.sheet",
        tag("header", tag("h3", sheet.name), optional("p.figures", sheet.figures, states)),
        figure_html(sheet.portrait, sheet.name) if sheet.portrait else "",
        optional("p.concept", sheet.concept),
        optional("dl.tracks", map(_track, sheet.tracks)),
        map(_part, sheet.parts),
        tag("div.pencil", [tag("i")] * _LINES_TO_WRITE_ON),
        **anchor,
    )


def _track(track: Meter) -> Html:
    count = track.most if track.most and track.most <= _MOST_MARKS else 0
    held = track.figure.replace("/", " of ")
    marks = (tag("i.on" if place < track.value else "i") for place in range(count))
    return tag(
        "div",
        tag("dt", track.label),
        tag(
            "dd",
            tag(f"span.marks.{track.marks}.{track.tone}", marks, aria_hidden="true"),
            tag("span.count", f"{held} {track.note}".strip()),
        ),
    )


def _part(part: SheetPart) -> Html:
    if isinstance(part, SheetHeading):
        return tag("h4", part.title, " ", optional("small", part.caption))
    if isinstance(part, SheetLine):
        term = optional("span.term", _runs(part.term))
        line = "p.line.indented" if part.indented else "p.line"
        return optional(line, term, optional("span.words", _runs(part.runs)))
    return markdown(part.source, top_heading=5)


def _runs(runs: Sequence[Run]) -> Html:
    return joined(
        tag(f"{'strong' if run.bold else 'em' if run.italic else 'span'}.{run.tone}", run.text)
        for run in runs
    )
