"""Setting a track, and passing or sharing out what it holds."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, NamedTuple, Self, cast

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.context import BaseContext, NeedsConsent, Seat
from apocrypha_tui.core.grammar.args import Adjustment, Args
from apocrypha_tui.core.holders import Holder, Owner
from apocrypha_tui.core.model import LARGEST_COUNT, replace
from apocrypha_tui.core.reading import Ask, Clause, Number, Reads, read_fields
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.replay.playing_again import SetsNumbers
from apocrypha_tui.core.rulebook import TAKES, Rulebook
from apocrypha_tui.core.table import BaseTable, Character
from apocrypha_tui.core.text import Line, Text, amount_of, capital, some
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.tracks.rules.all_tracks import Held, Place
from apocrypha_tui.features.tracks.rules.corrections import CorrectNumbers, read_adjustment
from apocrypha_tui.features.tracks.rules.defining import Whose, names_track
from apocrypha_tui.features.tracks.rules.definitions import keep, redefining, scope_of
from apocrypha_tui.features.tracks.rules.hurt_track import read_hurt_set
from apocrypha_tui.features.tracks.rules.owners import (
    is_in_play,
    is_within_reach,
    owner_name,
    place_name,
    read_owner,
    read_place,
    typed_as,
)
from apocrypha_tui.features.tracks.rules.reading import (
    added_tracks,
    fixed_tracks,
    holdings,
    one_of_each_name,
    track_name,
)
from apocrypha_tui.features.tracks.rules.subjects import subjects
from apocrypha_tui.features.tracks.state import Track

book = Rulebook("Tracks of your own", gives_way=True)
_CREDITS = "track add Credits start 100"
_Why = Annotated[Text, Ask("What for", "This goes in the log. Optional.")]
_Amount = Annotated[int, Number("the amount", 1, LARGEST_COUNT), Ask("How much")]


class _Source(NamedTuple):
    owner: Owner
    held: Held


def _may_draw_on(context: RuleContext, owner: Owner) -> bool:
    """It refuses a spectator."""
    return is_within_reach(context.seat and Seat(context.own.id), owner)


def _source(
    context: RuleContext, track: str, owner: Owner | None, word: str, receiver: Owner | None = None
) -> _Source:
    """Whose track is meant. `word` is the one that would have named them."""
    name = track_name(context, track)
    having = [_Source(*each) for each in holdings(context, track)]
    if owner is not None:
        whose = place_name(context, owner)
        having = [each for each in having if each.owner == owner]
        if not having:
            raise Refusal(f"{capital(whose)} has no track called {name}.")
    reached = [each for each in having if _may_draw_on(context, each.owner)]
    if not reached:
        if context.seat:
            raise Refusal(f"That {name} is not yours or the party's: only the GM can change it.")
        raise Refusal(f"Nobody has {name} yet.")
    reached = [each for each in reached if each.owner != receiver] or reached
    own = [each for each in reached if context.seat and each.owner.character]
    likely = own or [each for each in reached if is_in_play(each.held.holder)] or reached
    if len(likely) > 1:
        names = some([typed_as(context, each.owner) for each in likely], "or")
        raise Refusal(f'More than one has {name}: say whose, with "{word}" {names}.')
    if (who := likely[0].owner.character) is not None:
        context.anyone(who)
    return likely[0]


def _gives(context: RuleContext, source: _Source) -> None:
    if source.owner.character and source.held.is_public and source.held.track.most is None:
        context.givers.append(source.owner.character)


class SetTrack(SetsNumbers):
    track: Annotated[Line, names_track("set"), Ask("Track", "Which is meant?")]
    of: Whose = None
    to: Annotated[
        Adjustment,
        Reads(
            lambda _, args: args.adjustment("the amount", LARGEST_COUNT),
            "the amount",
            answer="phrase",
        ),
        Ask("To", "A number sets it, and +N or -N moves it."),
    ]
    text: _Why = ""

    def following(self, was: BaseTable, now: BaseContext) -> Self:
        if not isinstance(self.of, Owner):
            return self
        track, holder = _source(cast("RuleContext", now), self.track, self.of, "of").held
        then = cast("Table", was).holder(self.of) or holder
        return replace(self, to=self.to.following(track.value(then), track.value(holder)))


def _read_set(context: RuleContext, args: Args) -> Command:
    """For one of the game's own tracks, it is the command that corrects that."""
    if not context.seat and args.more and args.fits(read := partial(read_hurt_set, context)):
        return read(args)
    fixed, added = fixed_tracks(context), one_of_each_name(added_tracks(context))
    args.offer(fixed)
    track = None
    if args.more and not args.at_whole_name(added):
        whole = (t for t in fixed if args.whole_name(t.name) or args.whole_name(t.id))
        track = next(whole, None)
    if track is None:
        return read_fields(SetTrack, context, args)
    holders = [context.table] if track.of_table else context.party
    holder: Holder | None = holders[0] if len(holders) == 1 else None
    if args.flag("of"):
        owner = read_owner(context, args, lambda each: context.tracks.find(each, track.id))
        holder = context.owned(owner)
    elif context.seat and not track.of_table:
        holder = context.own
    if holder is None:
        args.fail(f'Each character has their own {track.name}: say whose, with "of"')
    if context.seat and track.of_table:
        raise Refusal(f"Only the GM can set {track.name}.")
    who = holder.id if isinstance(holder, Character) else None
    figures = {track.id: read_adjustment(args, track, holder)}
    return context.rulebook.type_of(CorrectNumbers)(who=who, figures=figures)


@book.rule(
    SetTrack,
    "track set NAME [of OWNER] N|+N|-N [-- WHAT FOR]",
    f"{_CREDITS}\ntrack set Credits -20 -- A round of drinks.",
    read=cast("Callable[[RuleContext, Args], SetTrack]", _read_set),
    seats=True,
    assistant=TAKES,
)
def set_track(context: RuleContext, command: SetTrack) -> None:
    """Set a track, or move it up or down. `of` can be left out where only one has it, and
    `of everyone` reaches each character in play. The game's own tracks are corrected."""
    if isinstance(command.of, str):
        _set_for_all(context, command, command.of)
        return
    source = _source(context, command.track, command.of, "of")
    context.command = replace(command, of=source.owner)
    held = source.held
    if not _set(context, source, command.to):
        with context.waivable():
            raise Refusal(f"Nothing would change: {held.called} is {held.value:,} already.")
        context.tell_of(*held, f"{capital(held.called)} stays at {held.value:,}")
    if context.seat:
        now = held.track.value(context.owned(source.owner))
        if held.needs_gm(now - held.value):
            asks = f"change {held.called} by {now - held.value:+,}"
            if not command.to.relative:
                asks = f"set {held.called} to {now:,}"
            raise NeedsConsent(
                asks, None, sheet=True, about=subjects(*held), command=context.command
            )


def _set(context: RuleContext, source: _Source, to: Adjustment) -> bool:
    """Whether there was anything to tell: a change, or something lost at the track's end."""
    (track, _), said = source.held, len(context.lines)
    amount = to.amount
    if not to.relative:
        value = source.held.value
        amount = context.adjusted(to, source.held.called, value, track.cap, track.least) - value
    if track.most is None and amount > source.held.room:
        with context.waivable():
            raise Refusal(
                f"A track holds at most {LARGEST_COUNT:,}: {amount:,} more would not fit."
            )
    if amount < 0:
        _gives(context, source)
    if amount < 0 and track.most is None:
        context.require_held(source.held, -amount)
    context.mark(track.id, amount, source.owner, named=True)
    return len(context.lines) > said


def _set_for_all(context: RuleContext, command: SetTrack, place: Place) -> None:
    if context.seat:
        raise Refusal("Only the GM can set a track for more than one.")
    name, kind = track_name(context, command.track), "character" if place == "everyone" else "foe"
    having = [
        _Source(owner, held)
        for owner, held in holdings(context, command.track)
        if vars(owner)[kind] is not None and is_in_play(held.holder)
    ]
    if not having:
        raise Refusal(f"No {kind.replace('foe', 'adversary')} in play has {name}.")
    amount = command.to.amount
    how = f"{amount:+,}" if command.to.relative else f"is set to {amount:,}"
    shown = next((each.held for each in having if each.held.is_public), having[0].held)
    context.tell_of(*shown, f"{name} {how} for {place_name(context, place)}")
    if not [each for each in having if _set(context, each, command.to)]:
        with context.waivable():
            raise Refusal(f"Nothing would change: nobody's {name} would move.")


def _read_giver(context: RuleContext, args: Args) -> Owner:
    track = args.fields.get("track")
    having = [owner for owner, _ in holdings(context, str(track))] if track else []
    place = read_place(context, args, (each for each in having if _may_draw_on(context, each)))
    if isinstance(place, str):
        args.fail(f'"{place}" does not fit here: name one owner')
    return place


def _read_receiver(context: RuleContext, args: Args) -> Owner:
    if args.more:
        place = read_place(context, args, ())
        if isinstance(place, str):
            args.fail(f'"{place}" does not fit here: name one owner, or use "track share"')
        return place
    giver = args.fields.get("giver")
    others = (
        o for o, holder in context.table.holders() if o != giver and not (context.seat and o.foe)
    )
    return cast("Owner", read_place(context, args, others))


_Giver = Annotated[
    Owner | None,
    Reads(_read_giver, "who gives", show=typed_as),
    Clause("from"),
    Ask("From", "Who gives it?", none=""),
]


class PassTrack(Command):
    track: Annotated[Line, names_track("passed"), Ask("Track", "Which is meant?")]
    amount: _Amount
    giver: _Giver = None
    receiver: Annotated[
        Owner,
        Reads(_read_receiver, "who receives", show=typed_as),
        Clause("to"),
        Ask("To", "Who gets it?"),
    ]
    text: _Why = ""


@book.rule(
    PassTrack,
    "track pass NAME N [from OWNER] to OWNER [-- WHAT FOR]",
    f"{_CREDITS}\ntrack pass Credits 30 from party to {{pc}}",
    seats=True,
    assistant=TAKES,
)
def pass_track(context: RuleContext, command: PassTrack) -> None:
    """Pass money, or part of any added track. The receiver gets such a track if they lack it."""
    source = _source(context, command.track, command.giver, "from", command.receiver)
    context.command = replace(command, giver=source.owner)
    receiver = command.receiver
    if receiver == source.owner:
        raise Refusal(f"{capital(source.held.called)} is there already: pass it to someone else.")
    if context.seat and (receiver.gm or receiver.foe is not None):
        raise Refusal(f"Only the GM can pass anything to {place_name(context, receiver)}.")
    giver, taker = (place_name(context, each) for each in (source.owner, receiver))
    what = amount_of(command.amount, source.held.track.name)
    line = f"{capital(giver)} passes {what} to {taker}"
    target = context.owned(receiver)
    own = context.tracks.like(target, source.held.track)
    shown = Held(own or source.held.track, target)
    if source.held.is_public and shown.is_public:
        with context.about(*subjects(*source.held), *subjects(*shown)):
            context.say(line)
    elif source.held.is_public or shown.is_public:
        seen, deed = (
            (source.held, f"{giver} gives") if source.held.is_public else (shown, f"{taker} gets")
        )
        with context.about(*subjects(*seen)):
            context.say(line, players=capital(f"{deed} {what}"))
    else:
        context.say_to_gm(line)
    hand_over(context, source.owner, source.held.track.id, command.amount, [receiver])


def hand_over(
    context: RuleContext, giver: Owner, track: str, amount: int, receivers: Sequence[Owner]
) -> None:
    """Move `amount` of the giver's added track to each receiver. Say a headline first.

    An entry that `stands` moves as much as is still there and still fits.
    """
    source = _Source(giver, context.locate(track, giver))
    given = source.held.track
    _require_not_earned(given)
    if context.seat and given.most is not None:
        raise Refusal(f"{given.name} has boxes, and a player can pass only a plain count.")
    if context.seat and given.harmful:
        raise Refusal(f"{given.name} is a burden, so only the GM can pass it on.")
    _gives(context, source)
    context.require_held(source.held, amount * len(receivers), passing=True)
    amount = min(amount, source.held.means // len(receivers))
    moves = []
    for receiver in receivers:
        target = _receiving(context, source.held, receiver)
        _require_not_earned(target.track)
        if target.room < amount:
            with context.waivable():
                raise Refusal(_no_room(context, target, amount))
        moves.append((receiver, target.track.id, min(amount, target.room)))
    context.shift(track, -sum(moved for *_, moved in moves), giver)
    for receiver, key, moved in moves:
        context.shift(key, moved, receiver)


def _require_not_earned(track: Track) -> None:
    if track.earns_level:
        raise Refusal(f"{track.name} earns a level, so it cannot be passed or shared.")


def _no_room(context: RuleContext, target: Held, amount: int) -> str:
    if context.seat and not target.is_public:
        return f"{capital(owner_name(target.holder))} cannot take that: ask the GM."
    return f"{capital(target.called)} has room for {target.room:,}, so {amount:,} would not fit."


def _receiving(context: RuleContext, source: Held, receiver: Owner) -> Held:
    """The receiver's track like the given one. One who lacks it gets it, with nothing in it."""
    given, holder, scope = source.track, context.owned(receiver), scope_of(receiver)
    if isinstance(holder, Character):
        context.anyone(holder.id)
    own = context.tracks.like(holder, given) or context.tracks.find(holder, given.id)
    if own and (not own.added or scope not in (None, own.scope)):
        if context.seat:
            raise Refusal(f"{capital(owner_name(holder))} cannot take that: ask the GM.")
        raise Refusal(
            f"The party and the GM cannot each have a track called {own.name}: "
            '"track set" each side instead.'
        )
    if own is None:
        new = given.definition(scope)
        if receiver.foe is None and source in context.tracks.money_of(context.table, source.holder):
            new = replace(new, hidden=False)
        with redefining(context):
            keep(context, receiver, given.id, new if given.most else replace(new, start=0))
            own, holder = context.locate(given.id, receiver)
            context.store(own, holder.tracks.get(given.id, 0), holder)
    return context.locate(own.id, receiver)


class ShareTrack(Command):
    track: Annotated[Line, names_track("shared"), Ask("Track", "Which is meant?")]
    amount: Annotated[_Amount, Ask("How much", "In all. The remainder stays where it was.")]
    giver: _Giver = None
    text: _Why = ""


@book.rule(
    ShareTrack,
    "track share NAME N [from OWNER] [-- WHAT FOR]",
    f"{_CREDITS}\ntrack share Credits 50",
    seats=True,
    assistant=TAKES,
)
def share(context: RuleContext, command: ShareTrack) -> None:
    """Share an amount evenly among the characters in play, from the party's track unless another
    is named. The remainder stays where it was."""
    giver = command.giver
    if giver is None and any(owner.is_party for owner, _ in holdings(context, command.track)):
        giver = Owner()
    source = _source(context, command.track, giver, "from")
    context.command = replace(command, giver=source.owner)
    held, party, amount = source.held, context.party, command.amount
    name = held.track.name
    if not party:
        raise Refusal(f"Nobody is in play to share {name} among.")
    each, left = divmod(amount, len(party))
    if not each:
        raise Refusal(f"{amount_of(amount, name)} is too little to share among {len(party)}.")
    receivers = [Owner(character=who.id) for who in party if who.id != source.owner.character]
    if not receivers:
        raise Refusal(f"Nobody else is in play to share {name} with.")
    over = f", and {left:,} left over" if left else ""
    sharer = capital(place_name(context, source.owner))
    line = f"{sharer} shares {amount_of(amount, name)}: {each:,} each{over}"
    theirs = [Held(own, who) for who in party if (own := context.tracks.like(who, held.track))]
    seen = next((one for one in (held, *theirs) if one.is_public), held)
    with context.about(*subjects(*seen)):
        if seen is held:
            context.tell(line, public=held.is_public)
        else:
            context.say(line, players=f"{name} is shared out")
    if amount > held.means:
        # After an amendment there may be less to share, and what is left is shared evenly.
        context.require_held(held, amount, passing=True)
        each = held.means // len(party)
    hand_over(context, source.owner, held.track.id, each, receivers)
