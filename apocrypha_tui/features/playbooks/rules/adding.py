"""`pc add NAME from PLAYBOOK`, which is a second form of every game's own `pc add`."""

import dataclasses
from collections.abc import Callable
from functools import partial
from typing import cast

from pydantic import ValidationError

from apocrypha_tui.core.command import Command, SavedCommand
from apocrypha_tui.core.context import BaseContext
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import BadWords
from apocrypha_tui.core.grammar.words import Word, quoted
from apocrypha_tui.core.kinds import Trait, declare
from apocrypha_tui.core.model import Json, replace
from apocrypha_tui.core.refusal import Refusal, usable_name
from apocrypha_tui.core.rulebook import Rule, Rulebook
from apocrypha_tui.core.text import Line, listing
from apocrypha_tui.features.party.rules.party import NewCharacter, join_party
from apocrypha_tui.features.playbooks.rules.sheets import (
    ReadyMade,
    SheetGame,
    is_left_out,
    ready_made,
    sheet_fields,
)
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.table.rules.context import RuleContext

USAGE = "pc add NAME from PLAYBOOK"
_LONGEST_NAME = 4
"""In words, for a name that is typed without quotes."""


class AddReadyMade(NewCharacter):
    playbook: Line
    """Its id."""
    rest: SavedCommand | None = None
    """The game's own `pc add`, for what the playbook leaves out."""
    sheet: Json | None = None
    """What the playbook held. The rule fills it in, so the entry outlasts the playbook."""


Complete = Callable[[RuleContext, Json, NewCharacter | None], Json]
"""`Game.complete_sheet`."""


def with_playbooks(book: Rulebook, complete: Complete) -> Rulebook:
    """A book of one rule: that book's `pc add`, which now takes a playbook too."""
    own = next((r for r in book.rules.values() if Trait.MAKES_CHARACTER in r.traits), None)
    both = Rulebook()
    if own:
        declare(own.kind, AddReadyMade, own.traits)
        both.rules[own.verb] = dataclasses.replace(
            own,
            summary=f"{own.summary} `{USAGE}` takes a ready-made one.",
            second_form=AddReadyMade,
            read=partial(_read, own),
            decide=partial(_decide, own, complete),
        )
    return both


def _words_in_name(args: Args, own: Rule) -> int:
    """How many words stand before "from", or 0 if the line is not of that form."""
    ahead = args.following()
    for size in range(1, _LONGEST_NAME + 1):
        if ahead.at("from"):
            return size
        if ahead.at_number() or ahead.at(*own.words):
            break
        ahead = ahead.following()
    return 0


def _read(own: Rule, context: BaseContext, args: Args) -> Command:
    offered = ready_made(cast("Rules", context.rules))
    if offered and args.more and not args.following().more:
        args.expected.append(Word("from"))
    size = _words_in_name(args, own)
    # A keyword or a skill may be called "from", so the game's own reading comes first.
    if not size or args.fits(partial(own.read, context)):
        return own.read(context, args)
    name = usable_name(" ".join(args.word("the name") for _ in range(size)), "the character")
    args.choice("from")
    playbook = _read_playbook(args, offered).id
    concept = args.word("the concept") if args.flag("concept") else ""
    if not args.more:
        return AddReadyMade(name=name, concept=concept, playbook=playbook)
    usage, synonyms = _usage(own), context.rules.synonyms()
    more = Args([quoted(name), *args.rest()], usage, join="whole", synonyms=synonyms)
    rest = cast("NewCharacter", own.read(context, more))
    more.end()
    saved = context.engine.saved(rest)
    return AddReadyMade(name=name, concept=concept or rest.concept, playbook=playbook, rest=saved)


def _usage(own: Rule) -> str:
    return own.usage.replace("NAME", "NAME from PLAYBOOK", 1)


def _read_playbook(args: Args, offered: list[ReadyMade]) -> ReadyMade:
    """By its name, its id or a part of its name."""
    if not offered:
        raise Refusal("This campaign has no ready-made characters: the Setting screen makes them.")
    spellings = [(name, each) for each in offered for name in (each.name, each.id)]
    for name, each in sorted(spellings, key=lambda spelling: -len(spelling[0])):
        if args.whole_name(name):
            return each
    return args.pick("ready-made character", offered)


def _decide(own: Rule, complete: Complete, context: BaseContext, command: Command) -> None:
    if isinstance(command, AddReadyMade):
        _add(own, complete, cast("RuleContext", context), command)
    else:
        own.decide(context, command)


def _find(context: RuleContext, key: str) -> ReadyMade:
    for each in ready_made(context.rules):
        if each.id == key:
            return each
    raise Refusal("That ready-made character has gone: look, and choose again.")


def _add(own: Rule, complete: Complete, context: RuleContext, command: AddReadyMade) -> None:
    game, ready = cast("SheetGame", context.engine.game), command.sheet
    if ready is None:
        playbook = _find(context, command.playbook)
        ready = sheet_fields(game, context.rules, playbook.playbook, context.table)
        ready.setdefault("concept", playbook.name)
        context.command = replace(command, sheet=ready)
    rest = command.rest and own.command_type.model_validate(command.rest.values)
    fields = {
        **context.tracks.starting(of_table=False),
        **complete(context, ready, cast("NewCharacter | None", rest)),
        **({"concept": command.concept} if command.concept else {}),
        "name": command.name,
    }
    try:
        who = game.character_type.model_validate(fields)
    except ValidationError as error:
        missing = [str(e["loc"][-1]) for e in error.errors() if is_left_out(e["loc"], e["type"])]
        if not missing:
            raise
        cause = f"That ready-made character leaves out {listing(missing)}: add that to the line."
        raise BadWords(cause, _usage(own)) from None
    for track in context.tracks.added_to(who):
        # Play may have made the track smaller than the file has it.
        if track.value(who) > track.cap:
            who = track.with_value(who, track.cap)
    join_party(context, who)
    if who.items:
        names = (item.name + (f" ×{item.count}" if item.count > 1 else "") for item in who.items)
        context.say(f"with {listing(names)}")
