"""What becomes of the tracks, and of what play has made of them, under new house rules."""

from collections.abc import Mapping

from apocrypha_tui.core.holders import AddedTrack, Holder, Owner, TrackShape
from apocrypha_tui.core.model import replace
from apocrypha_tui.features.party.rules.groups import take_up_groups
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.tracks.rules.all_tracks import Tracks, place_of
from apocrypha_tui.features.tracks.rules.definitions import settle

_Written = Mapping[tuple[str, str], TrackShape]
"""The file's tracks, by their place and id."""


def fit_tracks(context: RuleContext, before: Rules, tracks: Tracks) -> None:
    """Bring the table within the context's new rules. `before` gave `tracks` until now."""
    table = context.table
    take_up_groups(context, before)
    _follow_file(context, context.table, _scoped(before), _scoped(context.rules))
    for group in context.table.groups:
        _follow_file(context, group, *(_of_group(r, group.key) for r in (before, context.rules)))
    _store_what_leaves(context, tracks, table)
    settle(context, tracks, table)


def _scoped(rules: Rules) -> _Written:
    return {(place_of(shape.scope), key): shape for key, shape in rules.tracks.items()}


def _of_group(rules: Rules, key: str) -> _Written:
    group = rules.groups.get(key)
    return {("", track): shape for track, shape in group.tracks.items()} if group else {}


def _follow_file(context: RuleContext, holder: Holder, old: _Written, new: _Written) -> None:
    """Of what play has changed in a track, only the keys that the file has changed give way."""

    followed = (_followed(each, old, new) for each in holder.added_tracks)
    if (added := tuple(filter(None, followed))) != holder.added_tracks:
        context.put_holder(replace(holder, added_tracks=added))


def _followed(each: AddedTrack, old: _Written, new: _Written) -> AddedTrack | None:
    place, scope = (place_of(each.scope), each.id), each.scope
    was, now = old.get(place), new.get(place)
    if was and not now and each.changed:
        # The file may have given it to others, and what play has changed goes with it.
        now = next((shape for (_, track), shape in new.items() if track == each.id), None)
        scope = vars(now).get("scope") if now else scope
    if now is None or bool(was) != bool(each.changed):
        return each
    if was:
        same = {k: v for k, v in each.differences.items() if vars(was)[k] == vars(now)[k]}
    else:
        # The file now has a track that play had added. That reveals nothing.
        same = {"hidden": True} if each.hidden and not now.hidden else {}
    return AddedTrack.changing(each.id, scope, same) if same else None


def _store_what_leaves(context: RuleContext, tracks: Tracks, table: Table) -> None:
    """A track that is taken out comes back with its value, even if its start has changed."""
    for owner, was in table.holders():
        for track in tracks.added_to(was):
            holder = context.table.holder(owner)
            if holder and not context.tracks.find(holder, track.id):
                context.store(track, track.value(was), holder)
    shelved = tuple(
        replace(group, tracks=group.tracks | tracks.listed(group))
        if table.holder(Owner(group=group.id))
        else group
        for group in context.table.shelved_groups
    )
    context.table = replace(context.table, shelved_groups=shelved)
