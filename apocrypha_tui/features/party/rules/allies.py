"""People from the notebook who travel with the party."""

from typing import Annotated, TypeAlias

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import require_unused, swap
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import CardId, given, replace
from apocrypha_tui.core.reading import Ask, Clause, Number, Reads, reads_name, reads_text
from apocrypha_tui.core.receipt import Quoted
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import FREE, Rulebook
from apocrypha_tui.core.text import Line, Name, identity
from apocrypha_tui.features.gear.rules.leaving import say_what_goes
from apocrypha_tui.features.notebook.rules.card_states import (
    put_state,
    read_card,
    rename_holder,
    state_of,
)
from apocrypha_tui.features.notebook.rules.cards import AddCard, add_card
from apocrypha_tui.features.notebook.rules.recap_sentences import highlight_card
from apocrypha_tui.features.notebook.rules.revealing import publish
from apocrypha_tui.features.notebook.state import CardRef, CardState, PublishedCopy
from apocrypha_tui.features.party.state import Ally
from apocrypha_tui.features.table.rules.context import RuleContext

book = Rulebook("Allies", traits=Trait.PREPARES | Trait.SECRET_NAMES, gives_way=True)
ALLY_LIMIT = 20
_DETAILS = '[role "TEXT"] [boxes N]'
_ILKA = "ally add Ilka"


_Name = Annotated[Name, reads_name("the ally's name"), Ask("Name", "What the party calls them.")]
_Role = Annotated[
    Line | None,
    reads_text("the role"),
    Clause(),
    Ask("Role", "Such as guide or hound. The players see it. Optional."),
]
_Boxes = Annotated[
    int | None,
    Number("the boxes", 1, 99),
    Clause(),
    Ask("Boxes", "How much can they take?", seldom=True),
]
_Details: TypeAlias = "AllyJoins | AddAlly | EditAlly"
"""Each has a name, a role and boxes, of which None leaves that one as it is."""


def _with_details(ally: Ally, details: _Details) -> Ally:
    boxes = given(details.boxes, ally.boxes)
    name, role = given(details.name, ally.name), given(details.role, ally.role)
    return replace(ally, name=name, role=role, boxes=boxes, harm=min(ally.harm, boxes))


def _concerns(context: RuleContext, ally: Ally) -> None:
    """Hiding a card that is revealed now takes this entry out of the players' sight."""
    if any(card.id == ally.card and card.revealed for card in context.table.cards):
        context.card = ally.card


def _join(context: RuleContext, card: CardState, details: _Details) -> None:
    allies, name = context.table.allies, context.table.as_published(card).name
    ally = _with_details(Ally(card=card.id, name=name), details)
    require_unused(ally.name, "someone in the party", (*allies, *context.party))
    if len(allies) >= ALLY_LIMIT:
        raise Refusal(f'At most {ALLY_LIMIT} allies travel with the party: "ally leave" one first.')
    context.table = replace(context.table, allies=(*allies, ally))
    _concerns(context, ally)
    context.say((Quoted(ally.name), " joins the party"))
    highlight_card(context, "joined", ally.name)


def _read_person(context: RuleContext, args: Args) -> CardRef:
    table = context.table
    return read_card(context, args, lambda c, _: c.kind == "person" and not table.ally_of(c.id))


class AllyJoins(Command):
    card: Annotated[CardRef, Reads(_read_person)]
    name: Annotated[
        _Name | None,
        Clause("as"),
        Ask("Name", "What the party calls them. Players see it, even if the card is secret."),
    ] = None
    role: _Role = None
    boxes: _Boxes = None


@book.rule(
    AllyJoins,
    f"ally join CARD [as NAME] {_DETAILS}",
    'card add Ilka person\nally join Ilka as "The Net Mender" role Guide',
    aside=True,
    assistant=FREE,
    traits=Trait.LEADS_TO_TEXT,
)
def join(context: RuleContext, command: AllyJoins) -> None:
    """Put a person from the notebook in the roster. One whose card is secret joins `as` the name
    that the party knows."""
    card = state_of(context, command.card)
    if ally := context.table.ally_of(card.id):
        raise Refusal(f"{ally.name} travels with the party already.")
    if not card.revealed and command.name is None:
        raise Refusal(
            f"{card.name} is still secret: reveal the card first, or add what the party calls "
            'them, with "as NAME".'
        )
    _join(context, card, command)


class AddAlly(Command):
    name: _Name
    role: _Role = None
    boxes: _Boxes = None
    id: CardId = CardId("")
    """That of the new card. The rule settles it."""


@book.rule(
    AddAlly,
    f"ally add NAME {_DETAILS}",
    f"{_ILKA} role Guide boxes 4",
    aside=True,
    assistant=FREE,
    traits=Trait.LEADS_TO_TEXT,
)
def add(context: RuleContext, command: AddAlly) -> None:
    """Write a card for someone new, reveal it, and put them in the roster."""
    found = () if command.id else context.services.notebook.find(command.name)
    if any(identity(c.name) == identity(command.name) for c in found if c.id != context.spare_card):
        raise Refusal(f'{command.name} has a card already: "ally join" puts them in the roster.')
    card = add_card(context, AddCard(name=command.name, kind="person", id=command.id))
    context.command = replace(command, id=card.id)
    if context.table.copy_of(card.id):
        # Playing this entry again must not empty a copy that the card has.
        put_state(context, replace(CardState.of(card), revealed=True, shown_as=(card.name,)))
    else:
        publish(context, CardState.of(card), PublishedCopy.of(card))
    _join(context, context.table.card_state(card), command)


def _read_ally(context: RuleContext, args: Args) -> CardId:
    return args.pick("ally", context.table.allies).card


class AllyCommand(Command):
    ally: Annotated[CardId, Reads(_read_ally)]


def _ally(context: RuleContext, card: CardId) -> Ally:
    ally = context.table.ally_of(card)
    if ally is None:
        raise Refusal("That ally is no longer with the party: look, and choose again.")
    _concerns(context, ally)
    return ally


def _put(context: RuleContext, old: Ally, *new: Ally) -> None:
    context.table = replace(context.table, allies=swap(context.table.allies, old, *new))


class AllyLeaves(AllyCommand):
    pass


@book.rule(
    AllyLeaves,
    "ally leave ALLY -- HOW",
    f"{_ILKA}\nally leave Ilka -- She stays with the boat.",
    aside=True,
    assistant=FREE,
    traits=Trait.LEADS_TO_TEXT,
)
def leave(context: RuleContext, command: AllyLeaves) -> None:
    """Take an ally out of the roster. Their card stays."""
    ally = _ally(context, command.ally)
    _put(context, ally)
    context.say((Quoted(ally.name), " leaves the party"))
    say_what_goes(context, ally)
    highlight_card(context, "left", ally.name)


def _mark(context: RuleContext, card: CardId, boxes: int) -> None:
    ally = _ally(context, card)
    new = replace(ally, harm=ally.track.moved(ally.harm, boxes))
    if new == ally:
        raise Refusal(f"{ally.name} is {'down already' if boxes > 0 else 'unhurt'}.")
    _put(context, ally, new)
    context.say((Quoted(ally.name), f": {ally.harm}→{new.harm}/{new.boxes} marked"))
    context.say_states(ally.track, ally, new)


class HarmAlly(AllyCommand):
    boxes: Annotated[int, Number("the boxes", 1, 99)] = 1


@book.rule(HarmAlly, "ally harm ALLY [N]", f"{_ILKA}\nally harm Ilka 2", aside=True, assistant=FREE)
def harm(context: RuleContext, command: HarmAlly) -> None:
    """Mark N of an ally's boxes, or one. With all of them marked, the ally is down."""
    _mark(context, command.ally, command.boxes)


class HealAlly(HarmAlly):
    pass


@book.rule(
    HealAlly,
    "ally heal ALLY [N]",
    f"{_ILKA}\nally harm Ilka\nally heal Ilka",
    aside=True,
    assistant=FREE,
)
def heal(context: RuleContext, command: HealAlly) -> None:
    """Clear N of an ally's boxes, or one."""
    _mark(context, command.ally, -command.boxes)


class EditAlly(Command):
    ally: Annotated[CardId, Reads(_read_ally)]
    name: Annotated[_Name | None, Clause()] = None
    role: _Role = None
    boxes: _Boxes = None


@book.rule(
    EditAlly,
    f"ally edit ALLY [name NEW] {_DETAILS}",
    f"{_ILKA}\nally edit Ilka role Pilot",
    aside=True,
    assistant=FREE,
)
def edit(context: RuleContext, command: EditAlly) -> None:
    """Change what the party calls an ally, their role, or how much they can take."""
    ally = _ally(context, command.ally)
    new = _with_details(ally, command)
    if new == ally:
        raise Refusal("Nothing would change: give another name, role or number of boxes.")
    others = (other for other in context.table.allies if other != ally)
    require_unused(new.name, "someone in the party", (*others, *context.party))
    _put(context, ally, new)
    rename_holder(context, ally.name, new.name)
    role = f", {new.role}" if new.role else ""
    context.say(
        (Quoted(ally.name), " is now ", Quoted(new.name), f"{role}, {new.harm}/{new.boxes} marked")
    )
