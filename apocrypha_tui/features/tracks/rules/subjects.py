"""How the log names the tracks that a line speaks of, so that hiding one can withdraw the line.

A subject is a track's id and a place: `hull of group kestrel`, `oxygen of everyone`, `oxygen of 2`.
A line about character 2's share in everyone's track is about `oxygen of everyone 2`, and is
withdrawn with either of the last two.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeVar

from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.holders import AddedTrack, Holder, Scope
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.table import Character, Request
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.party.state import Ally, Group
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.tracks.state import FOREVER, Track

_Holder = TypeVar("_Holder", bound=Holder)
_Moment = tuple[int, int]
"""A session, and an entry of it."""
_NEVER = (0, 0)
_EVERY: Mapping[str, type[Holder]] = {"everyone": Character, "adversaries": Foe}


def holder_key(holder: Holder) -> str:
    if isinstance(holder, Character | Foe):
        return str(holder.id)
    if isinstance(holder, Group):
        return f"group {holder.id}"
    return f"ally {holder.card}" if isinstance(holder, Ally) else "table"


def subject(place: str, track: str) -> str:
    return f"{track} of {place}"


def subjects(track: Track, holder: Holder) -> tuple[str, ...]:
    """What a line about a holder's track is about. The game's own are never hidden in play."""
    if not track.added:
        return ()
    shared = f"{track.scope} " if track.scope in _EVERY else ""
    return (subject(shared + holder_key(holder), track.id),)


def apart(holder: Holder) -> set[str]:
    """The ids of the tracks that are hidden or shown for this holder, unlike for the others."""
    return {each.id for each in holder.added_tracks if "hidden" in each.changed}


def _track_ids(table: Table) -> Iterator[str]:
    for key, value in table.house.items():
        if key.startswith("tracks."):
            yield key.removeprefix("tracks.")
        elif key.startswith("groups.") and isinstance(value, dict):
            yield from value.get("tracks", ())
    for _, holder in table.holders():
        yield from (each.id for each in holder.added_tracks)


def _without_sentences(recap: str, beginning: str) -> str:
    """`beginning` is a pattern. A line that is left empty goes too."""
    told = rf"(?<![^.:\n]) ?(?:{beginning})[^.\n]*\.?"
    return re.sub(rf"(?m)^{told}$\n?|{told}", "", recap).strip()


class WithheldTracks(NamedTuple):
    until: Mapping[str, _Moment]
    """By subject, the last entry in which players read nothing of it."""
    apart: frozenset[str]
    """The subjects of the holders' tracks that do not follow everyone's."""
    names: frozenset[str]
    """What the withdrawn tracks were called, unless one in sight is called so too."""
    states: frozenset[str]
    """The states of those, in the recap's words."""
    ids: frozenset[str]
    """Those of the added tracks that there are today."""

    @classmethod
    def at(cls, today: Table) -> "WithheldTracks":
        in_order = sorted(today.withheld, key=lambda each: (each.session, each.n))
        until = {each.track: (each.session, each.n) for each in in_order if each.track}
        holders: tuple[Holder, ...] = (*today.characters, *today.foes) if until else ()
        own = (subject(holder_key(h), track) for h in holders for track in apart(h))
        secret = [each for each in in_order if each.track and not each.shares_name]
        names = frozenset(each.name for each in secret)
        states = frozenset(state for each in secret for state in each.states)
        return cls(until, frozenset(own), names, states, frozenset(_track_ids(today)))

    def last_lost(self, about: str) -> _Moment:
        """The last entry in which players read nothing about that."""
        track, _, place = about.partition(" of ")
        every, _, holder = place.partition(" ")
        if every not in _EVERY or not holder:
            return self.until.get(about, _NEVER)
        own, shared = subject(holder, track), self.until.get(subject(every, track), _NEVER)
        is_shown = own in self.apart and shared[0] == FOREVER
        return max(self.until.get(own, _NEVER), _NEVER if is_shown else shared)

    def lost_lines(self, session: int, entry: Entry) -> set[int]:
        """Their places in the players' receipt.

        A correction or a request is never played again, so it would go on naming a track whose
        adding has been retracted. It loses its lines about any track that has gone.
        """
        fixed = entry.revision or entry.has(Trait.OUTSIDE_STORY) or entry.has(Trait.NO_EFFECT)
        return {
            line
            for each in entry.mentions
            if (session, entry.n) <= self.last_lost(each.of) or (fixed and self._is_gone(each.of))
            for line in each.lines
        }

    def _is_gone(self, about: str) -> bool:
        return about.partition(" of ")[0] not in self.ids

    def has_lost(self, about: str) -> bool:
        """Whether players may no longer read all that was said about that."""
        return self.last_lost(about) != _NEVER

    def allows(self, request: Request) -> bool:
        return not any(
            self.last_lost(about)[0] == FOREVER or self._is_gone(about) for about in request.about
        )

    def recap(self, edited: str) -> str:
        """An edited recap, less the app's own sentences on a track's amount or its state."""
        for name in (re.escape(name) for name in self.names if name in edited):
            edited = _without_sentences(edited, rf"[^.:\n]*\d (?:× )?{name}\b|(?:- )?{name} is ")
        for state in (re.escape(state) for state in self.states if state in edited):
            deed = rf"(?:is|are) {state}"
            joined, another = "(?:, | and )", r"(?=(?:is|are|has|have) )"
            among_others = rf"(?m){joined}{deed}(?={joined}|\.|$)|\b{deed}{joined}{another}"
            edited = re.sub(among_others, "", edited)
            edited = _without_sentences(edited, rf"[^.:\n]* {deed}(?=\.|$)")
        return edited

    def hidden_at(self, table: Table, moment: _Moment) -> Table:
        """The table of that moment, with those tracks hidden that have been hidden since."""
        hidden = {about.partition(" of ")[0] for about, end in self.until.items() if end > moment}
        if not hidden:
            return table

        def marks(place: str, scope: Scope | None = None) -> list[AddedTrack]:
            own = (track for track in hidden if self.last_lost(subject(place, track)) > moment)
            return [AddedTrack.changing(track, scope, {"hidden": True}) for track in own]

        def marked(holder: _Holder) -> _Holder:
            key, whole = holder_key(holder), {e.id for e in holder.added_tracks if not e.changed}
            every = (f"{word} {key}" for word, kind in _EVERY.items() if isinstance(holder, kind))
            shared = (mark for place in every for mark in marks(place) if mark.id not in whole)
            return replace(holder, added_tracks=(*holder.added_tracks, *marks(key), *shared))

        shared = *marks("everyone", "everyone"), *marks("adversaries", "adversaries")
        return replace(
            table,
            added_tracks=(*table.added_tracks, *shared, *marks("table", "party")),
            characters=tuple(map(marked, table.characters)),
            foes=tuple(map(marked, table.foes)),
            allies=tuple(map(marked, table.allies)),
            groups=tuple(map(marked, table.groups)),
        )
