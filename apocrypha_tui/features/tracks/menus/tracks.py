"""The menus for the tracks that a table has added."""

import dataclasses
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from apocrypha_tui.core.grammar.args import Adjustment, Args
from apocrypha_tui.core.grammar.words import quoted
from apocrypha_tui.core.holders import Owner
from apocrypha_tui.core.model import LARGEST_COUNT, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import capital
from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.menus.offers import ask_for, command_form, form_for, offer
from apocrypha_tui.features.tracks.menus.owners import (
    Listed,
    ask_amount,
    holder_of,
    in_reach,
    offer_amount,
    passing_choices,
    passing_label,
    to_whom,
)
from apocrypha_tui.features.tracks.rules.all_tracks import NO_SUCH_TRACK, Held, Place
from apocrypha_tui.features.tracks.rules.defining import (
    AddTrack,
    EditTrack,
    HideTrack,
    RemoveTrack,
    RevealTrack,
)
from apocrypha_tui.features.tracks.rules.moving import PassTrack, SetTrack, ShareTrack
from apocrypha_tui.features.tracks.rules.owners import THE_GM, owner_name
from apocrypha_tui.features.tracks.state import Track
from apocrypha_tui.ui.command_fields import CommandFields
from apocrypha_tui.ui.dialogs import Choice, Form, Menu, Question
from apocrypha_tui.ui.fields import Answers


class OwnedTrack(NamedTuple):
    """One owner's added track, and what can be done with it."""

    actor: Actor
    owner: Owner
    held: Held

    @classmethod
    def of(cls, actor: Actor, owner: Owner, track_id: str) -> "OwnedTrack":
        holder = holder_of(actor, owner)
        track = actor.state.tracks.find(holder, track_id)
        if track is None or not track.added:
            raise Refusal(NO_SUCH_TRACK)
        return cls(actor, THE_GM if track.scope == "gm" else owner, Held(track, holder))

    @property
    def name(self) -> str:
        return self.held.track.name

    @property
    def whose(self) -> str:
        return "the GM" if self.owner.gm else owner_name(self.held.holder)

    @property
    def label(self) -> str:
        return f"{self.name} · {self.whose}"

    @property
    def figure(self) -> str:
        track, holder = self.held
        states = (state.badge for state in track.states_of(holder))
        return " ".join([*(["hidden"] if track.hidden else []), *states, track.figure(holder)])

    def row(self, label: str = "") -> Choice:
        opens = partial(track_menu, self.actor, self.owner, self.held.track.id)
        return Choice(label or self.label, opens, price=self.figure)

    # Commands

    def moved(self, by: int) -> SetTrack:
        return self.set_to(Adjustment(amount=by, relative=True))

    def set_to(self, to: Adjustment) -> SetTrack:
        return SetTrack(track=self.held.track.id, of=self.owner, to=to)

    def passed(self, to: Owner, amount: int) -> PassTrack:
        return PassTrack(track=self.held.track.id, amount=amount, giver=self.owner, receiver=to)

    def shared(self, amount: int) -> ShareTrack:
        return ShareTrack(track=self.held.track.id, amount=amount, giver=self.owner)

    # Choices

    def spending(self) -> Choice:
        prompt, most = f"{self.name} that {self.whose} spends", self.held.value
        return offer_amount(self.actor, "Spend", prompt, lambda n: self.moved(-n), most, "s")

    def gaining(self) -> Question:
        prompt = f"{self.name} for {self.whose}:"
        prompt = prompt if self.actor.is_gm else f"{self.name} to ask the GM for:"
        return ask_amount(self.actor, prompt, self.moved, LARGEST_COUNT)

    def passing(self, to: Listed) -> Choice:
        label, prompt = passing_label(self.actor, to), f"{self.name} for {to.name}"
        build = partial(self.passed, to.owner)
        return offer_amount(self.actor, label, prompt, build, self.held.value)

    def to_whom(self) -> Menu:
        return to_whom(self.actor, self.owner, self.name, self.passing)

    def sharing(self) -> Choice:
        """Its preview is that of sharing it all."""
        most, among = self.held.value, len(self.actor.table.party)
        prompt = f"{self.name} to share among {among} (all {most:,}, or less):"
        ask = partial(ask_amount, self.actor, prompt, self.shared, most, usual=most)
        return offer(self.actor, "Share out", self.shared(max(most, 1)), "v", run=ask)

    def setting(self) -> Question:
        def build(typed: str) -> SetTrack:
            return self.set_to(Args([quoted(typed)]).adjustment("the number", LARGEST_COUNT))

        now = f"{capital(self.held.called)} is {self.held.value:,}"
        return ask_for(self.actor, f"{now}. Type a number, +N or -N:", build)


def added_tracks_of(actor: Actor, owner: Owner) -> list[OwnedTrack]:
    """The party's include the GM's, for the GM."""
    holder = holder_of(actor, owner)
    return [
        OwnedTrack(actor, THE_GM if track.scope == "gm" else owner, Held(track, holder))
        for track in actor.state.tracks.of(holder)
        if track.added and (actor.is_gm or track.scope != "gm")
    ]


def tracks_in_reach(actor: Actor) -> list[OwnedTrack]:
    return [track for each, _ in in_reach(actor) for track in added_tracks_of(actor, each.owner)]


def find_track(actor: Actor) -> Menu:
    return Menu("Tracks", [track.row() for track in tracks_in_reach(actor)], searchable=True)


def tracks_of_owner(gm: Actor, owner: Owner) -> Menu | Form:
    rows = [track.row(track.name) for track in added_tracks_of(gm, owner)]
    if not rows:
        return new_track(gm, owner)
    rows.append(Choice("New track", partial(new_track, gm, owner)))
    return Menu(f"Tracks of {owner_name(holder_of(gm, owner))}", rows, searchable=True)


def track_menu(actor: Actor, owner: Owner, track_id: str) -> Menu:
    """The GM's stays open after a step, so that the next is one key."""
    track = OwnedTrack.of(actor, owner, track_id)
    steps = [
        offer(actor, "Up one", track.moved(1), "+"),
        offer(actor, "Down one", track.moved(-1), "-"),
    ]
    setting = Choice("Set it, or move it by more", track.setting, "=")
    if track.held.track.most is not None:
        choices = [*steps, setting]
        choices += [Choice("Pass some to another", track.to_whom, "p")] if actor.is_gm else []
    else:
        choices = [*_as_money(track), *([*steps, setting] if actor.is_gm else [])]
    if not actor.is_gm:
        return Menu(capital(track.held.called), choices, track.figure)
    # A track that all of a kind have is changed for them all.
    scope = track.held.track.scope
    of: Place = scope if scope == "everyone" or scope == "adversaries" else owner
    choices += upkeep(actor, track.held.track, of)
    choices = [dataclasses.replace(each, closes=each not in steps) for each in choices]
    again = partial(track_menu, actor, owner, track_id)
    return Menu(capital(track.held.called), choices, track.figure, refresh=again)


def _as_money(track: OwnedTrack) -> Iterator[Choice]:
    actor = track.actor
    yield track.spending()
    if not track.owner.gm:
        yield from passing_choices(actor, track.owner, track.name, track.passing)
        yield track.sharing()
    yield Choice("Give more" if actor.is_gm else "Ask for more", track.gaining, "g")


def upkeep(gm: Actor, shape: Track, of: Place) -> Iterator[Choice]:
    """The ways to change the track itself, and not what it holds."""
    for_all = f", for {of}" if isinstance(of, str) else ""
    yield Choice(f"Edit it{for_all}", partial(_edit, gm, shape, of), "e")
    if shape.hidden:
        yield offer(
            gm, f"Reveal it to the players{for_all}", RevealTrack(track=shape.id, of=of), "r"
        )
    else:
        yield offer(gm, f"Hide it from the players{for_all}", HideTrack(track=shape.id, of=of), "h")
    yield offer(gm, f"Remove it{for_all}", RemoveTrack(track=shape.id, of=of), "x")


def new_track(gm: Actor, of: Place = "everyone") -> Form:
    return form_for(gm, "New track", AddTrack, start={"of": of})


def _edit(gm: Actor, track: Track, of: Place) -> Form:
    shape = track.shape
    start = {"name": track.name, "max": shape.max, "start": shape.start, "states": shape.states}
    given = {"track": track.id, "of": of, "text": ""}
    made = CommandFields(gm.new_context, EditTrack, start=start, given=given)

    def build(answers: Answers) -> EditTrack:
        """A field that is emptied takes its part away, and one that is untouched is left out."""
        edit = made.build(answers)
        new_start = None if edit.start == shape.start else edit.start
        return replace(edit, max=edit.max or 0, start=new_start, states=edit.states or {})

    return command_form(gm, f"Edit {track.name}", made.fields, build)
