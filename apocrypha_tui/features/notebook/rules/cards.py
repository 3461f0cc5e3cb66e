"""The commands that add, rename, remove, pin, close and give a card. See also `revealing.py`."""

from collections.abc import Callable, Sequence
from typing import Annotated

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import Named, find, require_unused, starts_a_word
from apocrypha_tui.core.holders import Owner
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import CardId, CardKind, CharacterId, replace
from apocrypha_tui.core.reading import Clause, Reads, always, reads_name, reads_text
from apocrypha_tui.core.receipt import Quoted, Wording, as_line
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import FREE, Rulebook, needs_trust
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import Line, Name, Text, capital, counted, identity
from apocrypha_tui.features.notebook.rules.card_states import (
    edit_file,
    given_to,
    hand_card,
    put_state,
    read_card,
    reads_card,
    rename_ally,
    rename_holder,
    state_of,
)
from apocrypha_tui.features.notebook.rules.recap_sentences import highlight_card
from apocrypha_tui.features.notebook.state import CARD_KINDS, CardEdit, CardLike, CardRef, CardState
from apocrypha_tui.features.party.state import Group
from apocrypha_tui.features.pictures.rules.gallery import withdraw_with_card
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.tracks.rules.owners import PARTY, THE_PARTY

book = Rulebook("The notebook", traits=Trait.PREPARES | Trait.SECRET_NAMES, gives_way=True)
PIN_LIMIT = 50


class AddCard(Command):
    """Its text is the GM's own part of the card."""

    name: Annotated[Name, Reads(lambda _, args: args.name("the card's name", before=CARD_KINDS))]
    kind: Annotated[CardKind, Clause(bare=True, once=True)] = "note"
    known: Annotated[Text, reads_text("the text after known"), Clause()] = ""
    """What players get once it is revealed."""
    id: CardId = CardId("")
    """The rule settles it."""


def add_card(context: RuleContext, command: AddCard) -> CardRef:
    card_id = command.id or _id_for(context, command.name)
    card = CardRef(id=card_id, name=command.name, kind=command.kind)
    edit_file(context, CardEdit(what="add", card=card, known=command.known, text=command.text))
    context.card = card.id
    return card


def _id_for(context: RuleContext, name: str) -> CardId:
    """A card that takes the place of another keeps its id, so that later entries still find it."""
    notebook, replaced = context.services.notebook, context.spare_card
    if replaced and any(card.id == replaced for card in notebook.find(name)):
        return replaced
    unused = notebook.new_id(name)
    return replaced or unused


@book.rule(
    AddCard,
    'card add NAME [person|place|faction|thing|clue|thread|scene] [known "TEXT"] -- THE GM\'S TEXT',
    'card add Ilka person known "Mends nets." -- She saw who rang the bell.',
    aside=True,
    assistant=FREE,
    in_a_pause=True,
)
def add(context: RuleContext, command: AddCard) -> None:
    """Write a new, secret card. Undo takes its file back, unless that has been edited since."""
    card = add_card(context, command)
    context.command = replace(command, id=card.id)
    kind = "planned scene" if card.kind == "scene" else card.kind
    context.say_to_gm(f"New {kind}: {card.name}")
    if "\n" in command.text:  # A whole page, such as a plan, is read in its card, not in the log.
        context.text = ""


class RenameCard(Command):
    card: Annotated[CardRef, reads_card()]
    name: Annotated[Name, reads_name("the new name")]
    everywhere: bool = False
    """The links in a linked vault's other files are rewritten too."""


@book.rule(
    RenameCard,
    "card rename NAME NEW [everywhere]",
    'card add Ilka person\ncard rename Ilka "Ilka Tarn"',
    aside=True,
    assistant=FREE,
    traits=Trait.HOUSEKEEPING,
)
def rename(context: RuleContext, command: RenameCard) -> None:
    """Rename a card, and update the links to it: in a linked vault's other files, only with
    `everywhere`. Players keep the name that was published."""
    state, name = state_of(context, command.card), command.name
    if name == state.name:
        raise Refusal(f"It is called {name} already.")
    notebook = context.services.notebook
    require_unused(name, "a card", (card for card in notebook.find(name) if card.id != state.id))
    edit = CardEdit(what="rename", card=CardRef.of(state), new_name=name)
    edit_file(context, replace(edit, everywhere=command.everywhere))
    if any(each.id == state.id for each in context.table.cards):
        put_state(context, replace(state, name=name))
    table = context.table
    pinned = (replace(c, name=name) if c.id == state.id else c for c in table.scene_cards)
    context.table, context.card = replace(table, scene_cards=tuple(pinned)), state.id
    shown = table.as_published(state).name if state.revealed else ""
    if shown == name:
        rename_ally(context, state.id, state.name, name)
    if state.kind == "person" and all(ally.name != state.name for ally in context.table.allies):
        rename_holder(context, state.name, name)
    context.say_to_gm(f"{state.name} is now called {name}")
    if shown not in ("", name):
        context.say_to_gm(f'players still know it as {shown}: "card reveal" with "as" changes that')
    if not command.everywhere and (linking := notebook.linking_from_vault(state.id)):
        context.say_to_gm(
            f"the old name stays in {counted(len(linking), 'note')} of your vault, as a link that "
            'still works here: to rewrite it there too, undo and add "everywhere"'
        )


class RemoveCard(Command):
    card: Annotated[CardRef, reads_card()]


@book.rule(
    RemoveCard,
    "card remove NAME",
    "card add Ilka person\ncard remove Ilka",
    aside=True,
    assistant=needs_trust('"card close" or "card hide" sets a card aside'),
)
def remove(context: RuleContext, command: RemoveCard) -> None:
    """Move a card to the notebook's trash, and out of the players' sight."""
    state = state_of(context, command.card)
    if ally := context.table.ally_of(state.id):
        raise Refusal(f'{ally.name} travels with the party: "ally leave" comes first.')
    edit_file(context, CardEdit(what="remove", card=CardRef.of(state)))
    if state.revealed or state.holder:
        hand_card(context, replace(state, revealed=False), None)
    _unpin(context, state.id)
    context.card = state.id
    context.say_to_gm(f"{state.name} is moved to the trash")
    withdraw_with_card(context, state.id)


class PinCard(Command):
    card: Annotated[CardRef, reads_card()]


@book.rule(
    PinCard, "card pin NAME", "card add Ilka person\ncard pin Ilka", aside=True, assistant=FREE
)
def pin(context: RuleContext, command: PinCard) -> None:
    """Keep a card in the GM's view until the scene ends."""
    card, pinned = CardRef.of(state_of(context, command.card)), context.table.scene_cards
    if any(each.id == card.id for each in pinned):
        raise Refusal(f"{card.name} is pinned to the scene already.")
    if len(pinned) >= PIN_LIMIT:
        raise Refusal(f'A scene holds at most {PIN_LIMIT} cards: "card unpin" one first.')
    context.table, context.card = replace(context.table, scene_cards=(*pinned, card)), card.id
    context.say_to_gm(f"{card.name} is pinned to the scene")


def _read_pinned(context: RuleContext, args: Args) -> CardRef:
    pinned = {card.id for card in context.table.scene_cards}
    return read_card(context, args, lambda card, _: card.id in pinned)


class UnpinCard(Command):
    card: Annotated[CardRef, Reads(_read_pinned)]


def _unpin(context: RuleContext, card: CardId) -> None:
    others = tuple(each for each in context.table.scene_cards if each.id != card)
    context.table = replace(context.table, scene_cards=others)


@book.rule(
    UnpinCard,
    "card unpin NAME",
    "card add Ilka\ncard pin Ilka\ncard unpin Ilka",
    aside=True,
    assistant=FREE,
)
def unpin(context: RuleContext, command: UnpinCard) -> None:
    """Take a card out of the scene."""
    card = state_of(context, command.card)
    if all(each.id != card.id for each in context.table.scene_cards):
        raise Refusal(f"{card.name} is not pinned to the scene.")
    _unpin(context, card.id)
    context.card = card.id
    context.say_to_gm(f"{card.name} is no longer pinned to the scene")


_CLOSABLE = ("thread", "clue", "scene")
_CLOSED = {"clue": "ticked off", "scene": "set aside"}
_A_THREAD = 'card add "Pay the ferryman" thread'


def _is_open(card: CardLike, state: CardState | None) -> bool:
    return card.kind in _CLOSABLE and not (state and state.closed)


def _change(context: RuleContext, new: CardState) -> None:
    put_state(context, new)
    context.card = new.id


def _tell(
    context: RuleContext, card: CardState, line: Callable[[CardRef], Wording], *, public: bool
) -> None:
    """The GM reads the card's own name in the line, and players its published name."""
    if public:
        context.say(as_line(line(card)), players=line(context.table.as_published(card)))
    else:
        context.say_to_gm(as_line(line(card)))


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
    _tell(
        context,
        card,
        lambda c: (Quoted(c.name), " is ", _CLOSED.get(c.kind, "closed")),
        public=public,
    )
    if public and (shown := context.table.as_published(card)).kind != "scene":
        highlight_card(context, "closed", shown.name)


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
    _tell(context, card, lambda c: (Quoted(c.name), " is open again"), public=card.revealed)
    if card.revealed and (shown := context.table.as_published(card)).kind == "thread":
        highlight_card(context, "opened", shown.name)


def _held(card: CardRef, holder: str) -> Wording:
    if card.kind == "thread":
        return Quoted(card.name), " is for ", holder or "nobody"
    return (
        capital(holder) if holder == THE_PARTY else holder or "Nobody",
        " has ",
        Quoted(card.name),
    )


def _read_holder(context: RuleContext, args: Args) -> str:
    """A character goes into the field `who`, and the party or a group into `shared`.

    Anyone else is known by their name.
    """
    args.flag("to")
    if args.flag("nobody"):
        return ""
    party: Sequence[Named] = (*context.characters, *context.table.allies, *context.table.groups)
    people: Sequence[Named] = [c for c in context.services.notebook.cards() if c.kind == "person"]
    args.at(PARTY)
    args.offer((*party, *people))
    typed = " ".join([args.name("who has it"), *(word.text for word in args.rest())])
    if identity(typed) in (PARTY, THE_PARTY):
        args.fields["shared"] = Owner()
        return ""
    for known in (party, people):
        whole = [each for each in known if identity(each.name) == identity(typed)]
        if whole or any(starts_a_word(typed, each.name) for each in known):
            holder = whole[0] if whole else find(typed, "holder", known)
            if isinstance(holder, Character):
                args.fields["who"] = holder.id
            elif isinstance(holder, Group):
                args.fields["shared"] = Owner(group=holder.id)
            else:
                return holder.name
            return ""
    return typed


class GiveCard(Command):
    """With none of `who`, `shared` and `holder`, nobody has it."""

    card: Annotated[CardRef, reads_card(lambda card, _: card.kind == "thing")]
    who: CharacterId | None = None
    shared: Owner | None = None
    """The party, or a group."""
    holder: Annotated[Line, Reads(_read_holder, at=always)] = ""
    """Anyone else."""


@book.rule(
    GiveCard,
    "card give NAME to WHO|party|nobody",
    'card add "Brass Key" thing\ncard give "Brass Key" to {pc}',
    aside=True,
    assistant=FREE,
)
def give(context: RuleContext, command: GiveCard) -> None:
    """Put a thing in someone's gear, or say whose a thread is. Players learn it only if the card
    is revealed and its holder is in the party."""
    old, table = state_of(context, command.card), context.table
    to = Owner(character=context.anyone(command.who).id) if command.who else command.shared
    card = given_to(context, old, to)
    card = card if to else replace(card, holder=command.holder)
    holder = card.holder
    if replace(old, holder=table.holder_of(old)) == card:
        raise Refusal(f"{as_line(_held(card, holder))} already.")
    _change(context, card)
    public = card.revealed and bool(context.table.holder_in_party(card))
    _tell(context, card, lambda c: _held(c, holder), public=public)
