"""What happens to a card in play: it is revealed, closed, or handed to someone."""

from collections.abc import Sequence
from typing import Annotated

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.card_prose import card_in_prose
from apocrypha_tui.engine.card_rules import put_state, read_card, reads_card, state_of
from apocrypha_tui.engine.cards import CardLike, CardRef, CardState
from apocrypha_tui.engine.command import Command
from apocrypha_tui.engine.context import RuleContext
from apocrypha_tui.engine.ids import CharacterId
from apocrypha_tui.engine.model import replace
from apocrypha_tui.engine.names import Named, find, starts_a_word
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.engine.table import Character
from apocrypha_tui.engine.text import Line, identity

book = Rulebook("The notebook")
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


class RevealCard(Command):
    card: Annotated[CardRef, reads_card(lambda card, state: not _is_revealed(card, state))]


@book.rule(RevealCard, "card reveal NAME", "card add Ilka person\ncard reveal Ilka", aside=True)
def reveal(context: RuleContext, command: RevealCard) -> None:
    """Give the players a card's name, its kind and its Known part. A clue counts as found."""
    card = state_of(context, command.card)
    if card.revealed:
        raise Refusal(f"The players can see {card.name} already.")
    _change(context, replace(card, revealed=True))
    if card.kind == "clue":
        context.say(f"Clue found: {card.name}")
        context.highlight("", card_in_prose("found", card.name))
    else:
        context.say(f"Revealed: {card.name} ({card.kind})")
        is_open_thread = card.kind == "thread" and not card.closed
        context.highlight("", card_in_prose("opened" if is_open_thread else "revealed", card.name))


class HideCard(Command):
    card: Annotated[CardRef, reads_card(_is_revealed)]


@book.rule(
    HideCard, "card hide NAME", "card add Ilka\ncard reveal Ilka\ncard hide Ilka", aside=True
)
def hide(context: RuleContext, command: HideCard) -> None:
    """Take a card out of the players' sight, with the entries about it."""
    card = state_of(context, command.card)
    if not card.revealed:
        raise Refusal(f"{card.name} is secret already.")
    ally = context.table.ally_of(card.id)
    if ally and identity(ally.name) == identity(card.name):
        raise Refusal(
            f'{ally.name} is in the roster: "ally leave" comes first, or "ally edit" the name.'
        )
    _change(context, replace(card, revealed=False))
    context.say_to_gm(f"{card.name} is secret again")


class CloseCard(Command):
    card: Annotated[CardRef, reads_card(_is_open)]
    secret: bool = False
    """Players are not told how. It is set for a secret card, which going back may yet reveal."""


@book.rule(
    CloseCard,
    "card close NAME [secret] -- HOW",
    f'{_A_THREAD}\ncard close "Pay the ferryman" -- With the last of the silver.',
    aside=True,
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
    context.tell(f"{card.name} is {_CLOSED.get(card.kind, 'closed')}", public=public)
    if public and card.kind != "scene":
        context.highlight("", card_in_prose("closed", card.name))


class ReopenCard(Command):
    card: Annotated[CardRef, reads_card(lambda _, state: bool(state and state.closed))]


@book.rule(
    ReopenCard,
    "card reopen NAME",
    f'{_A_THREAD}\ncard close "Pay the ferryman"\ncard reopen "Pay the ferryman"',
    aside=True,
)
def reopen(context: RuleContext, command: ReopenCard) -> None:
    """Open a closed thread or clue again, or make a played scene ready once more."""
    card = state_of(context, command.card)
    if not card.closed:
        raise Refusal(f"{card.name} is not closed.")
    _change(context, replace(card, closed=False, how=""))
    context.tell(f"{card.name} is open again", public=card.revealed)
    if card.revealed and card.kind == "thread":
        context.highlight("", card_in_prose("opened", card.name))


class GiveCard(Command):
    """With neither field, nobody has it."""

    card: CardRef
    who: CharacterId | None = None
    holder: Line = ""
    """Someone who is no character."""


def _held(card: CardState, holder: str) -> str:
    if card.kind == "thread":
        return f"{card.name} is for {holder or 'nobody'}"
    return f"{holder or 'Nobody'} has {card.name}"


def _read_give(context: RuleContext, args: Args) -> GiveCard:
    card = read_card(context, args, lambda card, _: card.kind == "thing")
    args.flag("to")
    if args.flag("nobody"):
        return GiveCard(card=card)
    party: Sequence[Named] = (*context.characters, *context.table.allies)
    people: Sequence[Named] = [
        c for c in context.engine.services.notebook.cards() if c.kind == "person"
    ]
    args.offer((*party, *people))
    typed = " ".join([args.name("who has it"), *(word.text for word in args.rest())])
    for known in (party, people):
        whole = [each for each in known if identity(each.name) == identity(typed)]
        if whole or any(starts_a_word(typed, each.name) for each in known):
            holder = whole[0] if whole else find(typed, "holder", known)
            if isinstance(holder, Character):
                return GiveCard(card=card, who=holder.id)
            return GiveCard(card=card, holder=holder.name)
    return GiveCard(card=card, holder=typed)


@book.rule(
    GiveCard,
    "card give NAME to WHO|nobody",
    'card add "Brass Key" thing\ncard give "Brass Key" to {pc}',
    read=_read_give,
    aside=True,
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
    context.tell(_held(card, holder), public=public)
