"""Where added tracks are defined, and changing a definition without changing what anyone holds."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import NamedTuple

from apocrypha_tui.core.holders import TRACK_LIMIT, AddedTrack, Holder, Owner, Scope
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import as_id, identity
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.party.state import Ally, Group
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.tracks.rules.all_tracks import (
    Held,
    Place,
    Tracks,
    is_known,
    place_of,
)
from apocrypha_tui.features.tracks.rules.owners import THE_GM, owner_name
from apocrypha_tui.features.tracks.rules.subjects import apart, holder_key, subject, subjects
from apocrypha_tui.features.tracks.state import FOREVER, Track, Withdrawn


class Defined(NamedTuple):
    """An added track, in the place whose definition it has."""

    place: Place
    track: Track
    holder: Holder
    """Who keeps the definition. The table keeps everyone's and the adversaries'."""

    @property
    def subjects(self) -> tuple[str, ...]:
        return (self.hiding,) if isinstance(self.place, str) else subjects(self.track, self.holder)

    @property
    def hiding(self) -> str:
        """The subject that is withdrawn while this definition hides the track."""
        place = self.place if isinstance(self.place, str) else holder_key(self.holder)
        return subject(place, self.track.id)

    @property
    def is_public(self) -> bool:
        return not self.track.hidden and is_known(self.holder)

    @property
    def is_borrowed(self) -> bool:
        """Whether it is one holder's version of a track for everyone, or for every adversary."""
        return isinstance(self.place, Owner) and self.track.scope in ("everyone", "adversaries")


def scope_of(place: Place) -> Scope | None:
    """The scope of a definition that is kept for that place."""
    if isinstance(place, str):
        return place
    return "gm" if place.gm else "party" if place.is_party else None


def owner_of(held: Held, table: Table) -> Owner:
    if held.track.scope == "gm":
        return THE_GM
    key = holder_key(held.holder)
    return next(owner for owner, holder in table.holders() if holder_key(holder) == key)


def definitions(tracks: Tracks, table: Table) -> Iterator[Defined]:
    """Each added track, once for each place that defines or changes it."""
    for track in tracks:
        if track.added and track.scope in ("everyone", "adversaries"):
            yield Defined(track.scope, track, table)
        elif track.added:
            yield Defined(THE_GM if track.scope == "gm" else Owner(), track, table)
    for owner, holder in table.holders():
        if holder is not table and (holder.added_tracks or isinstance(holder, Group)):
            own = {each.id for each in holder.added_tracks}
            for track in tracks.added_to(holder):
                if track.scope is None or track.id in own:
                    yield Defined(owner, track, holder)


def holders_at(table: Table, place: Place) -> list[Holder]:
    if isinstance(place, str):
        return [*table.characters] if place == "everyone" else [*table.foes]
    return [holder] if (holder := table.holder(place)) else []


def id_for(context: RuleContext, name: str) -> str:
    """The same name has the same id for every holder, and another name has another."""
    known = [each.track for each in definitions(context.tracks, context.table)]
    if same := next((track for track in known if identity(track.name) == identity(name)), None):
        return same.id
    taken, plain = {track.id for track in (*known, *context.tracks)}, as_id(name) or "track"
    ids = (plain if number == 1 else f"{plain}_{number}" for number in count(1))
    return next(free for free in ids if free not in taken)


def require_not_games_own(context: RuleContext, name: str, *places: Place) -> None:
    """An ally's boxes and an adversary's hurt track count where those would have the name."""
    holders = (holder for place in places for holder in holders_at(context.table, place))
    sized = (holder.track for holder in holders if isinstance(holder, Ally | Foe))
    for track in (*context.tracks, *filter(None, sized)):
        words = (track.id, track.name, track.label)
        if not track.added and as_id(name) in (as_id(word) for word in words if word):
            raise Refusal(f"{track.name} is one of the game's own tracks: choose another name.")


def _keeper(context: RuleContext, place: Place) -> Holder:
    return context.table if isinstance(place, str) else context.owned(place)


def _is_at(each: AddedTrack, place: Place, track: str) -> bool:
    return each.id == track and place_of(each.scope) == place_of(scope_of(place))


def kept_for(context: RuleContext, place: Place, track: str) -> AddedTrack | None:
    """What play has stored there of that track."""
    stored = _keeper(context, place).added_tracks
    return next((each for each in stored if _is_at(each, place, track)), None)


def keep(context: RuleContext, place: Place, track: str, new: AddedTrack | None) -> None:
    """Store `new` in the place of whatever was stored there of that track."""
    keeper = _keeper(context, place)
    stored = [new if _is_at(each, place, track) else each for each in keeper.added_tracks]
    if new not in stored:
        stored.append(new)
    context.put_holder(replace(keeper, added_tracks=tuple(filter(None, stored))))


@contextmanager
def redefining(context: RuleContext) -> Iterator[None]:
    """Around any change to a definition: see `settle`."""
    before = context.tracks, context.table
    yield
    settle(context, *before)


def settle(context: RuleContext, tracks: Tracks, table: Table) -> None:
    """Keep the table right after definitions have changed from those of `tracks` and `table`.

    Nobody's value moves with its start or stays past its ends, and what the log has said of a
    track that is now hidden is withdrawn.
    """
    _require_within_limit(context)
    for owner, holder in context.table.holders():
        was = table.holder(owner)
        earlier = {track.id: track for track in tracks.of(was)} if was else {}
        for track in context.tracks.of(holder):
            _fit(context, track, earlier.get(track.id, track), owner)
    _follow_hiding(context)


def _require_within_limit(context: RuleContext) -> None:
    tracks, table = context.tracks, context.table
    counts = Counter(str(track.scope) for track in tracks if track.added)
    named = {"party": "The party", "gm": "The GM", "everyone": "A character"}
    sizes = [(named.get(scope, "An adversary"), size) for scope, size in counts.items()]
    sizes += (
        (owner_name(h), len(tracks.added_to(h))) for _, h in table.holders() if h is not table
    )
    for name, size in sizes:
        if size > TRACK_LIMIT:
            raise Refusal(
                f'{name} can have at most {TRACK_LIMIT} added tracks: "track remove" one first.'
            )


def note_loss(context: RuleContext, track: Track, holder: Holder) -> None:
    """A change of definition takes money from its holder, whom an assistant must then ask."""
    if track.is_money and isinstance(holder, Character):
        context.givers.append(holder.id)


def _fit(context: RuleContext, track: Track, old: Track, owner: Owner) -> None:
    holder = context.table if owner.is_party else context.owned(owner)
    held = old.value(holder)
    if held != track.value(holder):
        # It was never stored, and would otherwise move with its start.
        holder = context.store(track, held, holder)
    unplayed = track.of_table and held == old.start and not context.table.last_roll
    if unplayed and not track.added:
        context.reset(track.id, held := track.start, owner)
        holder = context.table
    fitted = max(track.least, held if track.outlasts_rules else min(held, track.cap))
    if fitted != held:
        note_loss(context, old, holder)
        context.store(track, fitted, holder)
        context.count(track.lost, held - fitted)
        why = f"{held - fitted:,} lost to the new cap" if held > fitted else "that is now its least"
        context.tell_of(track, holder, f"{track.called(holder)} {held:,}→{fitted:,}: {why}")


def _hidden(defined: Iterable[Defined]) -> dict[str, Track]:
    """By subject, each that is hidden in its own right."""
    return {
        each.hiding: each.track
        for each in defined
        if each.track.hidden and (not each.is_borrowed or each.track.id in apart(each.holder))
    }


def in_sight(tracks: Tracks, table: Table) -> set[str]:
    """The subjects that could be withdrawn, of the added tracks that are not hidden."""
    shared = {each.hiding for each in definitions(tracks, table) if not each.track.hidden}
    held = (each for each in tracks.everywhere(table) if each.track.added and not each.track.hidden)
    return shared | {subject(holder_key(holder), track.id) for track, holder in held}


def _follow_hiding(context: RuleContext) -> None:
    tracks, table = context.tracks, context.table
    defined = [*definitions(tracks, table)]
    hiding, revealed = _hidden(defined), in_sight(tracks, table)
    hidden = {key: track.name for key, track in hiding.items()} | {
        subject(holder_key(holder), track.id): track.name
        for track, holder in tracks.everywhere(table)
        if track.hidden
    }
    kept = []
    for each in table.withheld:
        if not each.track or each.session != FOREVER or hidden.get(each.track) == each.name:
            kept.append(each)
        elif each.track not in revealed:
            # It was renamed or removed while hidden, so what was said until now stays secret.
            kept.append(replace(each, session=table.session, n=context.n))
    kept += (
        Withdrawn(track=key, name=track.name, states=tuple(s.in_prose for s in track.states))
        for key, track in hiding.items()
    )
    names = {each.track.name for each in defined if not each.track.hidden}
    marked = (replace(e, shares_name=e.name in names) if e.track else e for e in kept)
    context.table = replace(table, withheld=tuple(dict.fromkeys(marked)))
