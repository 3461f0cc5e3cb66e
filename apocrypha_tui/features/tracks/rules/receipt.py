"""What a receipt says of tracks, and which of it the players read."""

from apocrypha_tui.core.entry import LineRole
from apocrypha_tui.core.holders import Holder
from apocrypha_tui.core.receipt import ReceiptWriter
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.tracks.rules.all_tracks import Held, Tracks
from apocrypha_tui.features.tracks.rules.subjects import subjects
from apocrypha_tui.features.tracks.state import Track


class TrackReceipt(ReceiptWriter):
    def tell_of(
        self, track: Track, holder: Holder, line: str, role: LineRole | None = None
    ) -> None:
        """Say a line about a holder's track. Players read it for as long as they see that."""
        with self.about(*subjects(track, holder)):
            (self.say if Held(track, holder).is_public else self.say_to_gm)(line, role=role)

    def say_states(self, track: Track, was: Holder, now: Holder) -> None:
        """Tell of the states that begin and end as a track's owner changes."""
        if not track.states:
            return
        owner = vars(now).get("name", track.name)
        before, after = track.states_of(was), track.states_of(now)
        for state in (state for state in track.states if (state in before) != (state in after)):
            if state in after:
                line = ": ".join(filter(None, (state.alert(owner), state.remark)))
                self.tell_of(track, now, line, "alert")
            else:
                ended = f"due a {state.owes}" if state.owes else state.name
                self.tell_of(track, now, f"{owner} is no longer {ended}")
            deed = state.recap_begins if state in after else state.recap_ends
            if deed and not track.hidden:
                self.highlight(owner, deed)

    def say_added_tracks(self, before: tuple[Tracks, Table], after: tuple[Tracks, Table]) -> None:
        """How each holder's added tracks differ between two tables.

        Players are not given the name of one that has gone, which may be what is taken back.
        """
        told: set[tuple[str, object]] = set()

        def once(track: Track, holder: Holder, what: str) -> None:
            """What befalls everyone's track alike is said for the first of them."""
            shared = track.scope in ("everyone", "adversaries") and not holder.added_tracks
            if not (shared and (track.id, track.scope) in told):
                self.say_to_gm(f"{track.name if shared else track.called(holder)} {what}")
            if shared:
                told.add((track.id, track.scope))

        for owner, now in after[1].holders():
            if (was := before[1].holder(owner)) is None:
                continue
            had = {track.id: track for track in before[0].added_to(was)}
            for track in after[0].added_to(now):
                old = had.pop(track.id, None)
                if old is None:
                    once(track, now, f"is there, at {track.figure(now)}")
                    continue
                if old != track:
                    hidden = "is hidden" if track.hidden else "is revealed"
                    once(track, now, hidden if old.hidden != track.hidden else "is redefined")
                if old.value(was) != track.value(now):
                    # What it held while it was hidden stays secret.
                    moved = f"{track.called(now)} {old.value(was):,}→{track.value(now):,}"
                    self.tell_of(old if old.hidden else track, now, moved)
                    self.say_states(old if old.hidden else track, was, now)
            for track in had.values():
                once(track, was, "is gone")
