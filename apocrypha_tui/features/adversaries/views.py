"""The pane of adversaries in play."""

from itertools import starmap

from apocrypha_tui.features.adversaries.rules.describing import beside_meter
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.gear.views import gear_rows
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.features.tracks.views import added_meters, in_a_list, meter, meter_at
from apocrypha_tui.ui.phrases import Phrase, Span, joined, phrase
from apocrypha_tui.ui.views import FoeRow, Foes, Meter

_MOST_LISTED = 8


def foes_pane(state: ViewState) -> Foes:
    title = state.game.foe_type.plural.capitalize()
    target, digit = state.target_id, state.digits.of_foe
    if state.seen_foes is not None:
        seen = (foe for foe in state.seen_foes if not foe.defeated)
        rows = tuple(
            FoeRow(
                foe.id,
                foe.name,
                None,
                "".join(foe.details[:1]),
                (),
                digit(foe.id),
                tuple(starmap(meter_at, foe.tracks)),
            )
            for foe in seen
        )
        return Foes(title, rows, target, waiting=0)
    rows = tuple(
        FoeRow(
            foe.id,
            foe.name,
            _meter(foe),
            beside_meter(foe),
            _details(state, foe) if foe.id == target else (),
            digit(foe.id),
            added_meters(state, foe),
        )
        for foe in state.foes
        if foe.status == "in_play"
    )
    return Foes(title, rows, target, sum(foe.status == "waiting" for foe in state.foes))


def _meter(foe: Foe) -> Meter | None:
    return meter(track, foe)._replace(value=foe.shown_hurt) if (track := foe.track) else None


def _first_of(things: list[Phrase]) -> Phrase:
    more = phrase(f"{len(things) - _MOST_LISTED} more" if things[_MOST_LISTED:] else "", "dim")
    return joined([*things[:_MOST_LISTED], more])


def _details(state: ViewState, foe: Foe) -> tuple[Phrase, ...]:
    sheet = (phrase(line, "dim") for line in foe.details(state.rules))
    meters = added_meters(state, foe)
    # One track alone is in its row.
    tracks = _first_of([*map(in_a_list, meters)]) if meters[1:] else ()
    gear = _first_of([phrase(item.counted, "dim") for item in gear_rows(state, foe)])
    gear = (Span("Gear: ", "dim"), *gear) if gear else ()
    prose = phrase(foe.description, italic=True), phrase(foe.notes, "threat")
    return tuple(line for line in (*sheet, tracks, gear, *prose) if line)
