"""Setting tracks by hand, with none of the side effects that play has."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, ClassVar, Self, TypeVar, cast

from apocrypha_tui.core.context import BaseContext, NeedsConsent
from apocrypha_tui.core.grammar.args import Adjustment, Args
from apocrypha_tui.core.model import LARGEST, CharacterId, Model, replace
from apocrypha_tui.core.reading import Ask, Reads
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.replay.playing_again import SetsNumbers
from apocrypha_tui.core.rulebook import Rulebook, needs_trust
from apocrypha_tui.core.table import BaseTable
from apocrypha_tui.core.text import Text, as_id
from apocrypha_tui.features.party.rules.corrections import NothingChanges, sheet_in
from apocrypha_tui.features.party.rules.reading import last_named, read_anyone
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.tracks.rules.all_tracks import NO_SUCH_TRACK, Tracks
from apocrypha_tui.features.tracks.state import Track

book = Rulebook("Tracks")
Reason = Annotated[Text, Ask("Reason", "Why is it corrected? This goes in the log. Optional.")]


def _what(track: Track, holder: Model) -> str:
    return f"the {track.name}" if track.of_table and not track.added else track.called(holder)


def read_adjustment(args: Args, track: Track, holder: Model) -> Adjustment:
    return args.adjustment(_what(track, holder), max(track.cap, LARGEST))


def _corrected(
    context: RuleContext, track: Track, to: Adjustment, who: CharacterId | None
) -> tuple[int, int]:
    """Set a track, and return its value before and after."""
    holder = context.holder(track, who)
    held = track.value(holder)
    most = track.cap if track.most is None else track.most
    most = max(most, held) if track.outlasts_rules else most
    value = context.adjusted(to, _what(track, holder), held, most, track.least)
    if value != held:
        context.store(track, value, holder)
    return held, value


def _following(
    track: Track, to: Adjustment, who: CharacterId | None, was: BaseTable, now: BaseTable
) -> Adjustment:
    own = who if not track.of_table else None
    old, new = (table if own is None else sheet_in(table, own) for table in (was, now))
    return to.following(track.value(old), track.value(new))


# A command for one track, as in "hope Mira +1"


class CorrectTrack(SetsNumbers):
    """A subclass marks `to` with `adjusts`, and `who` too if the track is a character's."""

    track: ClassVar[str]
    who: CharacterId | None = None
    to: Adjustment
    text: Reason = ""

    def following(self, was: BaseTable, now: BaseContext) -> Self:
        track = cast("RuleContext", now).tracks[self.track]
        return replace(self, to=_following(track, self.to, self.who, was, now.table))


def adjusts(track: str) -> Reads[RuleContext, Adjustment]:
    def read(context: RuleContext, args: Args) -> Adjustment:
        adjusted = context.tracks[track]
        holder = context.table if adjusted.of_table else last_named(context)
        return read_adjustment(args, adjusted, holder)

    return Reads(read, "the number", answer="phrase")


def correct_track(context: RuleContext, command: CorrectTrack) -> None:
    """The whole of such a command's rule. From a seat, it asks the GM."""
    corrected, who = context.tracks[command.track], command.who
    holder = context.table if who is None else context.editable(who)
    held, value = _corrected(context, corrected, command.to, who)
    line = f"Correction: {corrected.called(holder)} {held:,}→{value:,}"
    context.tell(line, public=not corrected.hidden)
    if context.seat:
        if value == held:
            raise Refusal(f"Nothing would change: your {corrected.name} is {value:,} already.")
        raise NeedsConsent(
            f"accept a correction: {corrected.name} {held:,}→{value:,}", None, sheet=True
        )


# One command for them all, as in "correct Kit harm 2 luck -1"


class CorrectNumbers(SetsNumbers):
    other_numbers: ClassVar[tuple[Track, ...]] = ()
    """Those on a game's sheets that are corrected as tracks are, but have no meter."""

    who: CharacterId | None = None
    """Only the table's tracks can be corrected without it."""
    figures: dict[str, Adjustment] = {}

    def numbers(self, tracks: Tracks, table: BaseTable, *, for_gm: bool = True) -> dict[str, Track]:
        """Those that this command can set, by id. A player can ask only about their own.

        Where the character and the party have the same track, it is the character's.
        """
        seen, own = tracks if for_gm else tracks.public, {}
        if self.who is not None:
            own = {t.id: t for t in seen.of(sheet_in(table, self.who))}
            own |= {t.id: t for t in self.other_numbers if t.id not in own}
        return own | {t.id: t for t in tracks.of_table if for_gm and t.id not in own}

    def following(self, was: BaseTable, now: BaseContext) -> Self:
        numbers = self.numbers(cast("RuleContext", now).tracks, now.table)
        moved = {
            track: _following(numbers[track], to, self.who, was, now.table)
            for track, to in self.figures.items()
            if track in numbers
        }
        return replace(self, figures=self.figures | moved)


_Correction = TypeVar("_Correction", bound=CorrectNumbers)


def _by_word(context: RuleContext, command: CorrectNumbers) -> dict[str, Track]:
    """An added track is typed as it is called now: `jump_fuel`."""
    numbers = command.numbers(context.tracks, context.table, for_gm=not context.seat).values()
    return {as_id(track.name) if track.added else track.id: track for track in numbers}


def read_whose(context: RuleContext, args: Args) -> CharacterId | None:
    """The character, unless one of the table's tracks comes first."""
    shared = _by_word(context, CorrectNumbers())
    ids = (track.id for track in shared.values())
    return (
        None if args.at(*shared) or (args.more and args.at(*ids)) else read_anyone(context, args).id
    )


def read_figures(context: RuleContext, args: Args, command: _Correction) -> _Correction:
    """The command, with each `TRACK N|+N|-N` that comes next."""
    numbers = _by_word(context, command)
    # A file may give a track an id that is not its name, and that is understood too.
    by_id = {track.id: track for track in numbers.values()}
    while word := args.flag(*numbers) or (args.more and args.flag(*by_id)):
        track = numbers.get(word) or by_id[word]
        name = track.id
        to = read_adjustment(args, track, context.holder(track, command.who))
        if to.relative and name in command.figures:
            args.repeated(name)
        command = replace(command, figures={**command.figures, name: args.once(name, to)})
    return command


@contextmanager
def correcting(context: RuleContext, command: CorrectNumbers) -> Iterator[None]:
    """Set the command's figures. Inside the block, a game sets whatever else it has."""
    before = context.table
    numbers = command.numbers(context.tracks, before, for_gm=not context.seat)
    if not command.figures.keys() <= numbers.keys():
        raise Refusal(NO_SUCH_TRACK)
    what = "The table" if command.who is None else f"{context.editable(command.who).name}'s sheet"
    secret = bool(command.figures) and all(numbers[track].hidden for track in command.figures)
    context.tell(f"{what} is corrected", public=not secret)
    for name, to in command.figures.items():
        track = numbers[name]
        held, value = _corrected(context, track, to, command.who)
        if value != held:
            holder = context.holder(track, command.who)
            called = track.called(holder) if track.of_table else track.name
            context.tell_of(track, holder, f"{called} {held:,}→{value:,}")
    yield
    if context.table == before:
        raise NothingChanges
    context.ask_gm_for_change()


def _read(context: RuleContext, args: Args) -> CorrectNumbers:
    return read_figures(context, args, CorrectNumbers(who=read_whose(context, args)))


@book.rule(
    CorrectNumbers,
    "correct [WHO] [TRACK N|+N|-N]...",
    "correct {pc} {track} +1 -- I forgot to mark it.",
    read=_read,
    seats=True,
    assistant=needs_trust("tracks move with rolls and the game's other commands"),
)
def correct_numbers(context: RuleContext, command: CorrectNumbers) -> None:
    """Correct any track of a character or of the table, with no side effects."""
    with correcting(context, command):
        pass
