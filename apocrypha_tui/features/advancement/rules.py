"""What a game declares of its level-ups, and the rule that follows from that."""

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic, NamedTuple, cast

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.holders import Owner
from apocrypha_tui.core.model import CharacterId, Json, PartId, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import ASKS, Rulebook
from apocrypha_tui.core.table import Character, Option
from apocrypha_tui.core.text import Line, listing
from apocrypha_tui.features.advancement.state import Levelled, LevelUpDue
from apocrypha_tui.features.party.rules.reading import read_character
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.rules.descriptions import C, F, R, T
from apocrypha_tui.features.tracks.rules.all_tracks import Tracks
from apocrypha_tui.features.tracks.state import State, Track

_URGENCY = 3


class Advance(Command):
    who: CharacterId
    gain: Line
    """The `word` of one of the game's gains."""
    part: PartId = PartId("")
    """What that gain is for, if it `picks` something."""


class Picks(NamedTuple, Generic[T, R, C, F]):
    """A gain is for something that the character has, such as a skill."""

    noun: str
    verb: str
    """Comes before each option in a menu: "Raise"."""
    options: Callable[[C, T], Iterable[Option]]
    read: Callable[[RuleContext[T, R, C, F], Args], PartId] | None = None
    """For options that answer to more than their names."""

    def typed(self, context: RuleContext[T, R, C, F], args: Args, who: C) -> PartId:
        if self.read:
            return self.read(context, args)
        return args.pick(f"{self.noun} of {who.name}", [*self.options(who, context.table)]).id


class Adds(NamedTuple):
    """A gain is something new, which has a name and may have a description."""

    noun: str
    question: str
    fields: Callable[[str, str | None], Json]
    """Gives the fields of the game's `Advance` command that hold those two."""


class Gain(NamedTuple, Generic[T, R, C, F]):
    """One of the things that a level-up can give."""

    word: str
    """As it is typed and saved."""
    key: str
    """Gains with one key share a submenu, under the label of the first."""
    label: str | Callable[[R], str]
    give: Callable[[RuleContext[T, R, C, F], C, Advance], None]
    """It refuses, before it changes anything, if it would do nothing."""
    picks: Picks[T, R, C, F] | None = None
    adds: Adds | None = None
    asks: str = ""
    """The question that the GM is asked for the command's text."""

    @property
    def usage(self) -> str:
        if self.picks:
            return f"{self.word} {self.picks.noun.split()[0].upper()}"
        return f"{self.word} NAME" if self.adds else self.word

    def label_under(self, rules: R) -> str:
        return self.label if isinstance(self.label, str) else self.label(rules)


@dataclass(frozen=True, eq=False, repr=False)
class Advancement(Generic[T, R, C, F]):
    """A game's level-ups. Its characters are `Levelled`."""

    track: str = ""
    """A level-up is due once this track is full. Without one, it comes at the GM's word.

    It is then cleared, but for what it holds past its end.
    """
    price: int | None = None
    """How much of the track earns a level-up and is then spent, if that is not all of it."""
    stops_play: Callable[[R], bool] = lambda _: True
    """Whether new rolls are refused while one is due."""
    gains: Sequence[Gain[T, R, C, F]] = ()
    """It gives one of these. Without them, the game has a rule that uses `levelling_up`."""
    command_type: type[Advance] = Advance
    example: str = ""

    def with_due_state(self, track: Track, rules: R) -> Track:
        """The track, with the state of being due a level-up if it is the one that earns them."""
        price = self.price or track.most
        if track.id != self.track or track.scope != "everyone" or price is None:
            return track
        due = LevelUpDue(
            "Level up",
            at_least=price,
            urgency=_URGENCY,
            flag="level_up_pending",
            owes="level-up",
            stops_play=self.stops_play(rules),
        )
        return dataclasses.replace(track, states=(*track.states, due))

    @contextmanager
    def levelling_up(self, context: RuleContext[T, R, C, F], who: CharacterId) -> Iterator[C]:
        """All of a level-up but its gains, which the block gives to the sheet that it is handed."""
        old = cast("Levelled", context.character(who))
        self.require_due(context, who)
        level = old.level + 1
        context.say(f"{old.name} levels up: level {old.level}→{level}")
        context.highlight(old.name, f"reached level {level}", "" if self.track else context.text)
        yield context.put(replace(old, level=level))
        if not self.track:
            context.ask_gm_for_change("a level-up")
            return
        track, holder = context.locate(self.track, Owner(character=who))
        held = track.value(holder)
        left = (
            max(held - (self.price or track.most or 0), 0) if track.overflows or self.price else 0
        )
        context.store(track, left, context.sheet(who))
        context.tell_of(track, context.sheet(who), f"{track.name} {held}→{left}")

    def require_due(self, context: RuleContext[T, R, C, F], which: CharacterId) -> None:
        if not self.track:
            return
        who = context.sheet(which)
        track = context.tracks.find(who, self.track)
        if track is None or (track.hidden and context.seat):
            # The answer is the same whatever a hidden track holds.
            if context.seat:
                raise Refusal("The GM says when a level-up comes: ask them.")
            raise Refusal(f'{who.name} has no track that earns a level: "track add" gives it back.')
        context.require_means(
            who,
            enough=due_state(track.states_of(who)) is not None,
            lack=f"{who.name} has {track.value(who)} {track.name}: "
            f"a level-up comes at {self.price or track.most}.",
            deed=f"used this roll's {'result' if track.hidden else track.name} to level up",
        )

    def command(self, who: CharacterId, gain: Gain[T, R, C, F], **fields: object) -> Advance:
        return self.command_type.model_validate({"who": who, "gain": gain.word, **fields})

    def gain_called(self, word: str) -> Gain[T, R, C, F]:
        for gain in self.gains:
            if gain.word == word:
                return gain
        raise Refusal(f"A level-up gives one of {listing((g.word for g in self.gains), 'or')}.")

    def rulebook(self) -> Rulebook:
        """The command `advance`, if the game lists its gains."""
        book = Rulebook("Growth")
        if self.gains:
            book.rule(
                self.command_type,
                f"advance WHO {' | '.join(gain.usage for gain in self.gains)}",
                self.example,
                read=self._read,
                seats=True,
                assistant=ASKS,
                timely=bool(self.track),
            )(self._advance)
        return book

    def _read(self, context: RuleContext[T, R, C, F], args: Args) -> Advance:
        who = read_character(context, args)
        gain = self.gain_called(args.choice(*(gain.word for gain in self.gains)))
        self.require_due(context, who.id)
        if gain.picks:
            return self.command(who.id, gain, part=gain.picks.typed(context, args, who))
        if gain.adds:
            name = args.name(f"the {gain.adds.noun}'s name")
            about = args.texts("about").get("about")
            return self.command(who.id, gain, **gain.adds.fields(name, about))
        return self.command(who.id, gain)

    def _advance(self, context: RuleContext[T, R, C, F], command: Advance) -> None:
        """Make the one choice of a level-up. Then the track that earned it is cleared."""
        gain = self.gain_called(command.gain)
        with self.levelling_up(context, command.who) as who, context.waivable():
            gain.give(context, who, command)


def due_state(states: Iterable[State]) -> LevelUpDue | None:
    for state in states:
        if isinstance(state, LevelUpDue):
            return state
    return None


def level_ups_due(tracks: Tracks, party: Sequence[Character]) -> list[tuple[Character, LevelUpDue]]:
    earning = (track for track in tracks.of_characters if due_state(track.states))
    states = ((who, due_state(track.states_of(who))) for track in earning for who in party)
    return [(who, due) for who, due in states if due]


def require_no_level_up(context: RuleContext) -> None:
    """Refuse a new roll while play waits for a level-up."""
    level_ups = level_ups_due(context.tracks.public, context.party)
    if names := [who.name for who, due in level_ups if due.stops_play]:
        with context.waivable():
            raise Refusal(f"Play waits for a level-up: {_who_chooses(context, names)}.")


def _who_chooses(context: RuleContext, names: Sequence[str]) -> str:
    if context.seat is None:
        return f'choose for {listing(names)} with "advance"'
    if context.own.name in names:
        return "choose what you gain first"
    return f"{listing(names)} must choose first"
