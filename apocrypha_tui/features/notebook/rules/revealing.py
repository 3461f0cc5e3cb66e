"""What happens to a card in play: it is revealed, closed, or handed to someone."""

from collections.abc import Callable, Sequence
from typing import Annotated

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import Named, find, starts_a_word
from apocrypha_tui.core.ids import CharacterId
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.reading import Reads
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rights import FREE
from apocrypha_tui.core.rulebook import Rulebook
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import Line, Name, identity, one_line, shorten
from apocrypha_tui.features.notebook.rules.card_states import (
    publish,
    put_state,
    read_card,
    reads_card,
    state_of,
)
from apocrypha_tui.features.notebook.rules.published import as_read, copies_in_sight
from apocrypha_tui.features.notebook.rules.sentences import card_in_prose
from apocrypha_tui.features.notebook.state import CardLike, CardRef, CardState, PublishedCopy, Words
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.state import Table

book = Rulebook("The notebook", traits=Trait.PREPARES | Trait.SECRET_NAMES, gives_way=True)
_LONGEST_QUOTE = 500
_CLOSABLE = ("thread", "clue", "scene")
_CLOSED = {"clue": "ticked off", "scene": "set aside"}
_A_THREAD = 'card add "Pay the ferryman" thread'


def _is_revealed(_: CardLike, state: CardState | None) -> bool:
    return bool(state and state.revealed)


def _is_open(card: CardLike, state: CardState | None) -> bool:
    return card.kind in _CLOSABLE and not (state and state.closed)


def _change(context: RuleContext, new: CardState) -> None:
    put_state(context, new)
    context.card = new.id


def _tell(
    context: RuleContext, card: CardState, line: Callable[[CardRef], str], *, public: bool
) -> None:
    """The GM reads the card's own name in the line, and players its published name."""
    if public:
        context.say(line(card), players=line(context.table.as_published(card)))
    else:
        context.say_to_gm(line(card))


class RevealCard(Command):
    """It holds all that players get, so playing it again needs no file."""

    card: CardRef
    name: Name | None = None
    """What players call it. Without one, it is `usual_name`."""
    words: Words | None = None
    """None gives no new copy: a reveal saved in format 3 has its copy from the upgrade."""
    known: Line = ""
    """See `PublishedCopy.known`."""
    withheld: Line = ""
    """For the receipt: what was left out of the words."""


def usual_name(table: Table, card: CardLike) -> str:
    """The name that players have. For a secret card it is its own, unless the GM chose another."""
    state, copy = table.card_state(card), table.copy_of(card.id)
    if state.revealed:
        return table.as_published(state).name
    return copy.name if copy and copy.renamed else card.name


def _read_name(args: Args) -> str:
    """It needs no quotes. It ends at a word of the command, or at the reserved `pictures`."""
    words = [args.name("the name for players")]
    while args.more and not args.at("known", "as", "pictures"):
        words.append(args.word("the name for players"))
    return " ".join(words)


def _read_reveal(context: RuleContext, args: Args) -> RevealCard:
    from apocrypha_tui.features.notebook.rules.publishing import Publisher, passed

    notebook = context.services.notebook
    card = read_card(context, args, lambda card, state: not _is_revealed(card, state))
    name = typed = None
    while clause := args.clause("as", "known"):
        if clause == "known":
            typed = args.word("the words for players")
        else:
            name = _read_name(args)
    body, publisher = notebook.body(card.id), Publisher(notebook, context.table)
    markdown, withheld = (
        passed(body, card.name, only_known=True) if typed is None else passed(typed)
    )
    return RevealCard(
        card=card,
        name=name,
        words=publisher.words_under(name or usual_name(context.table, card), card, markdown),
        known=publisher.known_checksum(card.id, body),
        withheld=withheld,
    )


@book.rule(
    RevealCard,
    'card reveal NAME [as "NAME FOR PLAYERS"] [known "TEXT"]',
    'card add Ilka person\ncard reveal Ilka as "The Net Mender" known "She mends nets."',
    read=_read_reveal,
    aside=True,
    assistant=FREE,
    traits=Trait.LEADS_TO_TEXT,
)
def reveal(context: RuleContext, command: RevealCard) -> None:
    """Give the players a copy of a card: its name, its kind, and its Known section or the words
    after `known`. Send it again to publish the words as they now are. A clue counts as found."""
    card, table = state_of(context, command.card), context.table
    old, name = table.copy_of(card.id), command.name or usual_name(table, card)
    if name != card.name:
        context.command = replace(command, name=name)
    copy = PublishedCopy(
        id=card.id,
        name=name,
        kind=card.kind,
        words=command.words or (),
        renamed=name != card.name,
        known=command.known,
    )
    if command.words is None:
        names = dict.fromkeys((*card.shown_as, card.name))
        put_state(context, replace(card, revealed=True, shown_as=(*names,)))
    elif card.revealed and old and _contents(old) == _contents(copy):
        raise Refusal(f"The players can see {card.name} already, just as it is now.")
    else:
        publish(context, card, copy)
    context.card = card.id
    _say_revealed(context, card, copy, again=bool(card.revealed and old and old.name == name))
    if command.words is not None:
        read = one_line(as_read(copy.words, copies_in_sight(context.table)))
        quoted = f"“{shorten(' '.join(read.split()), _LONGEST_QUOTE)}”"
        context.say_to_gm(f"players read {quoted if read else 'only its name and kind'}")
    if command.withheld:
        context.say_to_gm(f"withheld: {command.withheld}")


def _contents(copy: PublishedCopy) -> tuple[object, ...]:
    return copy.name, copy.kind, copy.words, copy.known


def _say_revealed(context: RuleContext, card: CardState, copy: CardRef, *, again: bool) -> None:
    def headline(name: str) -> str:
        if again:
            return f"Revealed anew: {name} ({card.kind})"
        return f"Clue found: {name}" if card.kind == "clue" else f"Revealed: {name} ({card.kind})"

    both = card.name if copy.name == card.name else f"{card.name}, as {copy.name}"
    context.say(headline(both), players=headline(copy.name))
    if again:
        context.highlight("", card_in_prose("more", copy.name))
    elif card.kind == "clue":
        context.highlight("", card_in_prose("found", copy.name))
    else:
        is_open_thread = card.kind == "thread" and not card.closed
        context.highlight("", card_in_prose("opened" if is_open_thread else "revealed", copy.name))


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
        raise Refusal(f"{card.name} is secret already.")
    ally = context.table.ally_of(card.id)
    if ally and identity(ally.name) == identity(context.table.as_published(card).name):
        raise Refusal(
            f'{ally.name} is in the roster: "ally leave" comes first, or "ally edit" the name.'
        )
    _change(context, replace(card, revealed=False))
    context.say_to_gm(f"{card.name} is secret again")


class CloseCard(Command):
    card: Annotated[CardRef, reads_card(_is_open)]
    secret: bool = False
    """Players are not told how. It is set for a secret card, which a correction may yet reveal."""


@book.rule(
    CloseCard,
    "card close NAME [secret] -- HOW",
    f'{_A_THREAD}\ncard close "Pay the ferryman" -- With the last of the silver.',
    aside=True,
    assistant=FREE,
    traits=Trait.LEADS_TO_TEXT,
)
def close(context: RuleContext, command: CloseCard) -> None:
    """Settle a thread, tick off a clue without showing it, or set a planned scene aside. If the
    card is revealed, players read how, unless that is `secret`."""
    card = state_of(context, command.card)
    if card.closed:
        raise Refusal(f'{card.name} is closed already: "card reopen" opens it again.')
    _change(context, replace(card, closed=True, how=command.text))
    public = card.revealed and not command.secret
    context.command = replace(command, secret=not public)
    _tell(context, card, lambda c: f"{c.name} is {_CLOSED.get(c.kind, 'closed')}", public=public)
    if public and (shown := context.table.as_published(card)).kind != "scene":
        context.highlight("", card_in_prose("closed", shown.name))


class ReopenCard(Command):
    card: Annotated[CardRef, reads_card(lambda _, state: bool(state and state.closed))]


@book.rule(
    ReopenCard,
    "card reopen NAME",
    f'{_A_THREAD}\ncard close "Pay the ferryman"\ncard reopen "Pay the ferryman"',
    aside=True,
    assistant=FREE,
)
def reopen(context: RuleContext, command: ReopenCard) -> None:
    """Open a closed thread or clue again, or make a played scene ready once more."""
    card = state_of(context, command.card)
    if not card.closed:
        raise Refusal(f"{card.name} is not closed.")
    _change(context, replace(card, closed=False, how=""))
    _tell(context, card, lambda c: f"{c.name} is open again", public=card.revealed)
    if card.revealed and (shown := context.table.as_published(card)).kind == "thread":
        context.highlight("", card_in_prose("opened", shown.name))


def _held(card: CardRef, holder: str) -> str:
    if card.kind == "thread":
        return f"{card.name} is for {holder or 'nobody'}"
    return f"{holder or 'Nobody'} has {card.name}"


def _read_holder(context: RuleContext, args: Args) -> str:
    """A character goes into the field `who`. Anyone else is known by their name."""
    args.flag("to")
    if args.flag("nobody"):
        return ""
    party: Sequence[Named] = (*context.characters, *context.table.allies)
    people: Sequence[Named] = [c for c in context.services.notebook.cards() if c.kind == "person"]
    args.offer((*party, *people))
    typed = " ".join([args.name("who has it"), *(word.text for word in args.rest())])
    for known in (party, people):
        whole = [each for each in known if identity(each.name) == identity(typed)]
        if whole or any(starts_a_word(typed, each.name) for each in known):
            holder = whole[0] if whole else find(typed, "holder", known)
            if not isinstance(holder, Character):
                return holder.name
            args.fields["who"] = holder.id
            return ""
    return typed


class GiveCard(Command):
    """With neither `who` nor `holder`, nobody has it."""

    card: Annotated[CardRef, reads_card(lambda card, _: card.kind == "thing")]
    who: CharacterId | None = None
    holder: Annotated[Line, Reads(_read_holder, at=lambda _context, _args: True)] = ""
    """Someone who is no character."""


@book.rule(
    GiveCard,
    "card give NAME to WHO|nobody",
    'card add "Brass Key" thing\ncard give "Brass Key" to {pc}',
    aside=True,
    assistant=FREE,
)
def give(context: RuleContext, command: GiveCard) -> None:
    """Say who holds a thing, or whose a thread is. Players learn it only if the card is revealed
    and its holder is in the party."""
    card = state_of(context, command.card)
    holder = context.anyone(command.who).name if command.who else command.holder
    if (card.held_by, context.table.holder_of(card)) == (command.who, holder):
        raise Refusal(f"{_held(card, holder)} already.")
    card = replace(card, holder=holder, held_by=command.who)
    _change(context, card)
    public = card.revealed and bool(context.table.holder_in_party(card))
    _tell(context, card, lambda c: _held(c, holder), public=public)
