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
from apocrypha_tui.core.text import Text
from apocrypha_tui.features.party.rules.corrections import NothingChanges, sheet_in
from apocrypha_tui.features.party.rules.reading import last_named, read_anyone
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.tracks.rules.all_tracks import Tracks
from apocrypha_tui.features.tracks.state import Track

book = Rulebook("Tracks")
Reason = Annotated[Text, Ask("Reason", "Why is it corrected? This goes in the log. Optional.")]


def _what(track: Track, holder: Model) -> str:
    return f"the {track.name}" if track.of_table else track.called(holder)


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
    line = f"Correction: {corrected.called(holder)} {held}→{value}"
    context.tell(line, public=not corrected.hidden)
    if context.seat:
        if value == held:
            raise Refusal(f"Nothing would change: your {corrected.name} is {value} already.")
        raise NeedsConsent(
            f"accept a correction: {corrected.name} {held}→{value}", None, sheet=True
        )


# One command for them all, as in "correct Kit harm 2 luck -1"


class CorrectNumbers(SetsNumbers):
    other_numbers: ClassVar[tuple[Track, ...]] = ()
    """Those on a game's sheets that are corrected as tracks are, but have no meter."""

    who: CharacterId | None = None
    """Only the table's tracks can be corrected without it."""
    figures: dict[str, Adjustment] = {}

    def numbers(self, tracks: Tracks, *, for_gm: bool = True) -> Tracks:
        """Those that this command can set. A player can ask only about their own."""
        seen = tracks if for_gm else tracks.public
        own = () if self.who is None else (*seen.of_characters, *self.other_numbers)
        return Tracks((*own, *(tracks.of_table if for_gm else ())))

    def following(self, was: BaseTable, now: BaseContext) -> Self:
        numbers = self.numbers(cast("RuleContext", now).tracks)
        moved = {
            track: _following(numbers[track], to, self.who, was, now.table)
            for track, to in self.figures.items()
        }
        return replace(self, figures=moved)


_Correction = TypeVar("_Correction", bound=CorrectNumbers)


def read_whose(context: RuleContext, args: Args) -> CharacterId | None:
    """The character, unless one of the table's tracks comes first."""
    shared = CorrectNumbers().numbers(context.tracks, for_gm=not context.seat)
    return None if args.at(*(track.id for track in shared)) else read_anyone(context, args).id


def read_figures(context: RuleContext, args: Args, command: _Correction) -> _Correction:
    """The command, with each `TRACK N|+N|-N` that comes next."""
    numbers = command.numbers(context.tracks, for_gm=not context.seat)
    while name := args.flag(*(track.id for track in numbers)):
        to = read_adjustment(args, numbers[name], context.holder(numbers[name], command.who))
        if to.relative and name in command.figures:
            args.repeated(name)
        command = replace(command, figures={**command.figures, name: args.once(name, to)})
    return command


@contextmanager
def correcting(context: RuleContext, command: CorrectNumbers) -> Iterator[None]:
    """Set the command's figures. Inside the block, a game sets whatever else it has."""
    before, numbers = context.table, command.numbers(context.tracks, for_gm=not context.seat)
    what = "The table" if command.who is None else f"{context.editable(command.who).name}'s sheet"
    secret = bool(command.figures) and all(numbers[track].hidden for track in command.figures)
    context.tell(f"{what} is corrected", public=not secret)
    for name, to in command.figures.items():
        track = numbers[name]
        held, value = _corrected(context, track, to, command.who)
        if value != held:
            context.tell(f"{track.name} {held}→{value}", public=not track.hidden)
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
