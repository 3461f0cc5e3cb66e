"""Revealing a card to the players, and hiding it again.

A reveal publishes a copy. `players_words.py` makes its words, and `players_copies.py` reads them.
"""

from typing import Annotated

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.receipt import Quoted, Wording
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import FREE, Rulebook
from apocrypha_tui.core.text import Line, Name, capital, identity, one_line, shorten, some
from apocrypha_tui.features.notebook.rules.card_states import (
    put_state,
    read_card,
    reads_card,
    rename_ally,
    state_of,
)
from apocrypha_tui.features.notebook.rules.players_copies import as_read, copies_in_sight
from apocrypha_tui.features.notebook.rules.recap_sentences import highlight_card
from apocrypha_tui.features.notebook.state import (
    CardLike,
    CardRef,
    CardState,
    PublishedCopy,
    Words,
)
from apocrypha_tui.features.pictures.rules.gallery import (
    all_published,
    file_for_gm,
    withdraw_with_card,
)
from apocrypha_tui.features.pictures.state import PictureSource
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.state import Table

book = Rulebook("The notebook", traits=Trait.PREPARES | Trait.SECRET_NAMES, gives_way=True)
_LONGEST_QUOTE = 500


def _is_revealed(_: CardLike, state: CardState | None) -> bool:
    return bool(state and state.revealed)


class RevealCard(Command):
    """It holds all that players get, so playing it again needs no file."""

    card: CardRef
    name: Name | None = None
    """What players call it. Without one, it is `usual_name`."""
    words: Words | None = None
    """None gives no new copy, and shows the one that the card has."""
    known: Line = ""
    """See `PublishedCopy.known`."""
    withheld: Line = ""
    """For the receipt: what was left out of the words."""
    pictures: tuple[PictureSource, ...] | None = None
    """None leaves the players with those that they have."""
    pictures_left_out: Line = ""
    """For the receipt."""


def usual_name(table: Table, card: CardLike) -> str:
    """The name that players have. For a secret card it is its own, unless the GM chose another."""
    state, copy = table.card_state(card), table.copy_of(card.id)
    if state.revealed:
        return table.as_published(state).name
    return copy.name if copy and copy.renamed else card.name


def _read_name(args: Args) -> str:
    """It needs no quotes. It ends at a word of the command, such as `pictures`."""
    words = [args.name("the name for players")]
    while args.more and not args.at("known", "as", "pictures"):
        words.append(args.word("the name for players"))
    return " ".join(words)


def _read_reveal(context: RuleContext, args: Args) -> RevealCard:
    from apocrypha_tui.features.notebook.rules.players_words import Publisher, passed
    from apocrypha_tui.features.pictures.rules.in_reveals import pictures_to_reveal

    notebook = context.services.notebook
    card = read_card(context, args, lambda card, state: not _is_revealed(card, state))
    name = typed = None
    with_pictures = False
    while clause := args.clause("as", "known", "pictures"):
        if clause == "pictures":
            with_pictures = True
        elif clause == "known":
            typed = args.word("the words for players")
        else:
            name = _read_name(args)
    body, publisher = notebook.body(card.id), Publisher(notebook, context.table)
    markdown, withheld = (
        passed(body, card.name, only_known=True) if typed is None else passed(typed)
    )
    pictures, left_out = pictures_to_reveal(context, card, typed, wanted=with_pictures)
    return RevealCard(
        card=card,
        pictures=pictures,
        pictures_left_out=left_out,
        name=name,
        words=publisher.words_under(name or usual_name(context.table, card), card, markdown),
        known=publisher.known_checksum(card.id, body),
        withheld=withheld,
    )


@book.rule(
    RevealCard,
    'card reveal NAME [as "NAME FOR PLAYERS"] [known "TEXT"] [pictures]',
    'card add Ilka person\ncard reveal Ilka as "The Net Mender" known "She mends nets."',
    read=_read_reveal,
    aside=True,
    assistant=FREE,
    traits=Trait.LEADS_TO_TEXT,
)
def reveal(context: RuleContext, command: RevealCard) -> None:
    """Give the players a copy of a card: its name, its kind, and its Known section or the words
    after `known`. Its pictures go only with `pictures`. Send it again to publish the words as they
    now are. A clue counts as found."""
    card, table = state_of(context, command.card), context.table
    old, name = table.copy_of(card.id), command.name or usual_name(table, card)
    if name != card.name:
        context.command = command = replace(command, name=name)
    sources, faults = all_published(context, command.pictures or ())
    if command.pictures is None:
        pictures = old.pictures if old and card.revealed else ()
    else:
        context.command = replace(command, pictures=tuple(sources))
        pictures = tuple(source.published for source in sources if source.published)
    copy = PublishedCopy(
        id=card.id,
        name=name,
        kind=card.kind,
        words=command.words or (),
        pictures=pictures,
        renamed=name != card.name,
        known=command.known,
    )
    if command.words is None:
        names = dict.fromkeys((*card.shown_as, card.name))
        put_state(context, replace(card, revealed=True, shown_as=(*names,)))
    elif card.revealed and old and _contents(old) == _contents(copy):
        why = "".join(f" {capital(fault)}" for fault in faults)
        raise Refusal(f"The players can see {card.name} already, just as it is now.{why}")
    else:
        publish(context, card, copy)
    context.card = card.id
    _say_revealed(context, card, copy, again=bool(card.revealed and old and old.name == name))
    if command.words is not None:
        read = one_line(as_read(copy.words, copies_in_sight(context.table)))
        quoted = f"“{shorten(' '.join(read.split()), _LONGEST_QUOTE)}”"
        context.say_to_gm(f"players read {quoted if read else 'only its name and kind'}")
    context.pictures += (picture.id for picture in pictures)
    if sources:
        context.say_to_gm(f"players see {some([file_for_gm(source) for source in sources])}")
    if command.withheld:
        context.say_to_gm(f"withheld: {command.withheld}")
    if command.pictures_left_out:
        context.say_to_gm(command.pictures_left_out)
    for fault in faults:
        context.warn(fault)


def _contents(copy: PublishedCopy) -> tuple[object, ...]:
    return copy.name, copy.kind, copy.words, copy.pictures, copy.known


def _say_revealed(context: RuleContext, card: CardState, copy: CardRef, *, again: bool) -> None:
    def headline(name: str | Quoted) -> Wording:
        if again:
            return "Revealed anew: ", name, f" ({card.kind})"
        return (
            ("Clue found: ", name)
            if card.kind == "clue"
            else ("Revealed: ", name, f" ({card.kind})")
        )

    both = card.name if copy.name == card.name else f"{card.name}, as {copy.name}"
    context.say(headline(both), players=headline(Quoted(copy.name)))
    if again:
        highlight_card(context, "more", copy.name)
    elif card.kind == "clue":
        highlight_card(context, "found", copy.name)
    else:
        is_open_thread = card.kind == "thread" and not card.closed
        highlight_card(context, "opened" if is_open_thread else "revealed", copy.name)


class HideCard(Command):
    card: Annotated[CardRef, reads_card(_is_revealed)]


@book.rule(
    HideCard,
    "card hide NAME",
    "card add Ilka\ncard reveal Ilka\ncard hide Ilka",
    aside=True,
    assistant=FREE,
)
def hide(context: RuleContext, command: HideCard) -> None:
    """Take a card out of the players' sight, with every copy of it and the entries about it."""
    card = state_of(context, command.card)
    if not card.revealed:
        if not any(each.card == card.id for each in context.table.gallery):
            raise Refusal(f"{card.name} is secret already.")
        context.say_to_gm(f"{card.name} stays secret")
        withdraw_with_card(context, card.id)
        return
    ally = context.table.ally_of(card.id)
    if ally and identity(ally.name) == identity(context.table.as_published(card).name):
        raise Refusal(
            f'{ally.name} is in the roster: "ally leave" comes first, or "ally edit" the name.'
        )
    put_state(context, replace(card, revealed=False))
    context.card = card.id
    context.say_to_gm(f"{card.name} is secret again")
    withdraw_with_card(context, card.id)


def publish(context: RuleContext, card: CardState, copy: PublishedCopy) -> None:
    """Reveal a card with that copy, which takes the place of any that it had."""
    table, old = context.table, context.table.copy_of(card.id)
    if not card.revealed:
        copy = replace(copy, since_session=table.session, since_entry=context.n)
    elif old:
        copy = replace(copy, since_session=old.since_session, since_entry=old.since_entry)
    copies = tuple(copy if c is old else c for c in table.copies) if old else (*table.copies, copy)
    context.table = replace(table, copies=copies)
    names = dict.fromkeys((*card.shown_as, *([old.name] if old else ()), copy.name))
    put_state(context, replace(card, revealed=True, shown_as=(*names,)))
    if card.revealed:
        rename_ally(context, card.id, table.as_published(card).name, copy.name)
