"""What can be done with one item or held card, and the forms that give or buy one."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple, cast

from apocrypha_tui.core.grammar.words import require_short
from apocrypha_tui.core.holders import Owner
from apocrypha_tui.core.model import LARGEST_COUNT
from apocrypha_tui.core.refusal import Refusal, usable_name
from apocrypha_tui.core.text import one_line, shorten
from apocrypha_tui.features.gear.rules.holdings import Carried, carried_as, gear_of, times
from apocrypha_tui.features.gear.rules.items import AddItem, EditItem, PassItem, RemoveItem, UseItem
from apocrypha_tui.features.gear.rules.reading import Price
from apocrypha_tui.features.notebook.rules.players_copies import revealed_cards
from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.menus.offers import command_form, offer
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.tracks.menus.owners import (
    Listed,
    holder_of,
    in_reach,
    offer_amount,
    passing_choices,
    passing_label,
    to_whom,
)
from apocrypha_tui.features.tracks.menus.tracks import OwnedTrack
from apocrypha_tui.features.tracks.rules.owners import owner_name
from apocrypha_tui.ui.command_fields import CommandFields
from apocrypha_tui.ui.dialogs import Block, Choice, Form, Heading, MarkdownText, Menu, Page
from apocrypha_tui.ui.fields import Answers, Field, blaming

_GONE = "{} is no longer there: look, and choose again."
_LONGEST_ABOUT = 300
_THE_BUYER = "whoever gets it"


class OwnedItem(NamedTuple):
    """One line of an owner's gear, and what can be done with it."""

    actor: Actor
    owner: Owner
    whose: str
    item: Carried

    @property
    def label(self) -> str:
        return f"{self.item.name} · {self.whose}"

    @property
    def figure(self) -> str:
        if self.item.card:
            return "secret card" if self.item.secret else "card"
        return f"×{self.item.number:,}" if self.item.number > 1 else ""

    def row(self, label: str = "") -> Choice:
        opens = partial(item_menu, self.actor, self.owner, self.item.name)
        about = shorten(one_line(self.item.about), _LONGEST_ABOUT)
        return Choice(label or self.label, opens, price=self.figure, preview=about)

    def used(self, count: int = 1) -> UseItem:
        return UseItem(item=self.item.name, owner=self.owner, count=count)

    def passing(self, to: Listed) -> Choice:
        def passed(count: int) -> PassItem:
            return PassItem(item=self.item.name, count=count, giver=self.owner, to=to.owner)

        label, prompt = passing_label(self.actor, to), f"How many for {to.name}"
        if self.item.number == 1:
            return offer(self.actor, label, passed(1))
        return offer_amount(self.actor, label, prompt, passed, self.item.number)

    def to_whom(self) -> Menu:
        return to_whom(self.actor, self.owner, self.item.name, self.passing)


def items_of(actor: Actor, owner: Owner) -> list[OwnedItem]:
    holder = holder_of(actor, owner)
    whose = owner_name(holder)
    return [OwnedItem(actor, owner, whose, each) for each in gear_of(actor.table, holder)]


def item_menu(actor: Actor, owner: Owner, name: str) -> Menu:
    holder = holder_of(actor, owner)
    item = carried_as(actor.table, holder, name, for_players=not actor.is_gm)
    if item is None:
        raise Refusal(_GONE.format(name))
    owned = OwnedItem(actor, owner, owner_name(holder), item)
    choices = [*_using(owned), *passing_choices(actor, owner, item.name, owned.passing)]
    if item.card is None:
        choices.append(Choice("Edit it", partial(_edit, owned), "e", preview=item.about))
    drop = "Remove it" if item.number == 1 else "Remove them all"
    choices.append(offer(actor, drop, RemoveItem(item=item.name, owner=owner), "x"))
    return Menu(times(item.name, item.number), choices, owned.whose)


def _using(owned: OwnedItem) -> Iterator[Choice]:
    actor, item = owned.actor, owned.item
    if item.card:
        yield Choice("Read it", partial(card_page, actor, owned.owner, item.name), "i")
    elif item.number == 1:
        yield offer(actor, "Use it up", owned.used(), "u")
    else:
        yield offer(actor, "Use one", owned.used(), "u")
        yield offer_amount(actor, "Use several", "How many to use", owned.used, item.number, "s")


def _edit(owned: OwnedItem) -> Form:
    item = owned.item
    start = {"name": item.name, "count": item.number, "about": item.about}
    given = {"item": item.name, "owner": owned.owner}
    made = CommandFields(owned.actor.new_context, EditItem, start=start, given=given)

    def build(answers: Answers) -> EditItem:
        """What is untouched is left out, since it may be out of date by now."""
        edit = vars(made.build(answers))
        untouched = (key for key, value in start.items() if edit[key] == value)
        return EditItem.model_validate(edit | dict.fromkeys(untouched))

    return command_form(owned.actor, f"Edit {item.name}", made.fields, build)


def card_page(actor: Actor, owner: Owner, name: str) -> Page:
    """A player reads the published copy, for as long as it is revealed. The GM reads the file."""

    def context() -> RuleContext:
        return cast("RuleContext", actor.new_context())

    item = carried_as(context().table, context().owned(owner), name, for_players=not actor.is_gm)
    if item is None or item.card is None:
        raise Refusal(_GONE.format(name))
    card = item.card

    def content(_: str) -> list[Block]:
        notebook = context().services.notebook
        if actor.is_gm and notebook.get(card.id):
            return [Heading(card.name, card.kind), MarkdownText(notebook.body(card.id))]
        if (copy := revealed_cards(context().table).get(card.id)) is None:
            raise Refusal("That card has been put away.")
        return [
            Heading(copy.name, copy.kind),
            MarkdownText(copy.known or "Nothing more is known yet."),
        ]

    return Page("A held card", content)


def _by_label(owners: Sequence[Listed]) -> dict[str, Owner]:
    labelled: dict[str, Owner] = {}
    for each in owners:
        taken = each.label in labelled
        labelled[f"{each.label} ({each.standing})" if taken else each.label] = each.owner
    return labelled


class _ItemFields:
    """What the forms that give and buy an item share."""

    def __init__(self, actor: Actor, to: Owner | None) -> None:
        self.owners = _by_label([each for each, _ in in_reach(actor)])
        first = next((label for label, owner in self.owners.items() if owner == to), "")
        self.name = Field("Item", question="What is it?")
        self.to = Field("For", first, "Who gets it?", [*self.owners])
        self.count = Field("How many", usual=lambda _: 1, digits=True)
        self.about = Field(
            "About", question="What it is, or does. Players read it. Optional.", seldom=True
        )

    def command(self, answers: Answers, price: Price | None = None) -> AddItem:
        with blaming(self.name):
            name = usable_name(answers.required(self.name, "the item's name"), "the item")
        count = answers.number(self.count, "the count", 1, LARGEST_COUNT)
        to, about = self.owners[answers[self.to]], require_short(answers[self.about])
        return AddItem(name=name, to=to, count=count, pay=price, text=about)


def give_item(actor: Actor, to: Owner | None = None) -> Form:
    """A player's is a request. Unless `to` says otherwise, it is for the selected character."""
    fields = _ItemFields(actor, to)
    title = "Give an item" if actor.is_gm else "Ask for an item"
    shown = [fields.name, fields.to, fields.count, fields.about]
    return command_form(actor, title, shown, fields.command)


def buy_item(actor: Actor, purses: Sequence[OwnedTrack], to: Owner | None = None) -> Form:
    fields = _ItemFields(actor, to)
    currencies = {purse.name: purse.held.track.id for purse in purses}
    having = {purse.owner for purse in purses}
    payers = {label: owner for label, owner in fields.owners.items() if owner in having}
    each = Field("Price", question="For one of them.", digits=True)
    currency = Field("In", options=[*currencies], when=lambda _: len(currencies) > 1)
    short = "The party pays what they cannot."
    payer = Field("Paid by", question=short, options=[_THE_BUYER, *payers], seldom=True)

    def build(answers: Answers) -> AddItem:
        fields.command(answers)  # Its faults come before those of the price, as its fields do.
        answers.required(each, "the price")
        price = Price(
            amount=answers.number(each, "the price", 1, LARGEST_COUNT),
            track=currencies[answers[currency] or next(iter(currencies))],
            each=True,
            payer=payers.get(answers[payer]),
        )
        return fields.command(answers, price)

    title = "Buy an item" if actor.is_gm else "Ask to buy an item"
    shown = [fields.name, each, currency, fields.count, fields.to, payer, fields.about]
    return command_form(actor, title, shown, build)
