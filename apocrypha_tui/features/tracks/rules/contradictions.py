"""Keeping a track that is changed in play true to the rest of its setting or game."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Protocol, cast

from apocrypha_tui.core.holders import TrackShape
from apocrypha_tui.core.refusal import Place, Refusal, spelt
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.tracks.rules.definitions import definitions


class _Game(Protocol):
    def faults_in(self, rules: Rules) -> Iterable[tuple[Place, str]]: ...


@contextmanager
def without_contradiction(context: RuleContext) -> Iterator[None]:
    """Refuse a change that a file could not hold, since `setting` could then write none."""
    before = {*_unreachable(context)}, {*_file_faults(context)}
    yield
    for cause in _unreachable(context):
        if cause not in before[0]:
            raise Refusal(cause)
    for place, cause in _file_faults(context):
        if (place, cause) not in before[1]:
            raise Refusal(f"That goes against {spelt(place)} in the house rules: {cause}.")


def _unreachable(context: RuleContext) -> Iterator[str]:
    for _, track, _ in definitions(context.tracks, context.table):
        for state in track.states:
            if track.most is not None and state.at_least > track.most:
                what = f"A {state.owes}" if state.owes else state.name
                remedy = "give it a larger max" + ("" if state.owes else ", or other states")
                yield (
                    f"{what} comes at {state.at_least}, and {track.name} would stop at "
                    f"{track.most}: {remedy}."
                )


def _file_faults(context: RuleContext) -> Iterator[tuple[Place, str]]:
    """Those that the file would have, with its tracks as play has made them."""
    written = context.rules.tracks
    changed = {
        track.id: written[track.id].model_copy(update=_keys(track.shape))
        for track in context.tracks
        if track.id in written and track.scope == written[track.id].scope
    }
    rules = context.rules.model_copy(update={"tracks": {**written, **changed}})
    yield from cast("_Game", context.engine.game).faults_in(rules)


def _keys(shape: TrackShape) -> dict[str, object]:
    """Without its name, so that a fault reads the same after a renaming."""
    return {key: vars(shape)[key] for key in TrackShape.model_fields if key != "name"}
