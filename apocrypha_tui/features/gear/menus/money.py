"""Starting a table's money, and giving, spending and sharing it out."""

from collections.abc import Callable, Sequence
from functools import partial

from apocrypha_tui.core.holders import Owner
from apocrypha_tui.core.model import LARGEST_COUNT
from apocrypha_tui.core.refusal import Refusal, usable_name
from apocrypha_tui.core.text import amount_of, identity
from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.menus.offers import command_form
from apocrypha_tui.features.tracks.menus.owners import ask_amount, holder_of, in_reach, one_of
from apocrypha_tui.features.tracks.menus.tracks import OwnedTrack, added_tracks_of
from apocrypha_tui.features.tracks.rules.all_tracks import Place
from apocrypha_tui.features.tracks.rules.defining import AddTrack
from apocrypha_tui.features.tracks.rules.owners import owner_name
from apocrypha_tui.ui.dialogs import Choice, Form, Question, Step
from apocrypha_tui.ui.fields import Answers, Field, blaming

_KEEPERS: dict[str, Place] = {"the party": Owner(), "each character": "everyone"}


def purses(actor: Actor) -> list[OwnedTrack]:
    """The money that this person may draw on."""
    return [purse for each, _ in in_reach(actor) for purse in purses_of(actor, each.owner)]


def purses_of(actor: Actor, owner: Owner) -> list[OwnedTrack]:
    money = actor.state.tracks.money_of(actor.table, holder_of(actor, owner))
    return [OwnedTrack(actor, owner, held) for held in money]


def start_money(gm: Actor) -> Form:
    name = Field("Name", question="Such as Credits, Gold or Scrip.", usual=lambda _: "Coins")
    about = "Either way, anyone can be passed some later."
    keeper = Field("Kept by", question=about, options=[*_KEEPERS])
    start = Field("Starts at", question="For each who keeps it.", usual=lambda _: 0)

    def build(answers: Answers) -> AddTrack:
        with blaming(name):
            called = usable_name(answers[name], "the money")
        amount = answers.number(start, "the amount", 0, LARGEST_COUNT)
        return AddTrack(name=called, of=_KEEPERS[answers[keeper]], start=amount)

    return command_form(gm, "Start some money", [name, keeper, start], build)


def give_money(actor: Actor) -> Step:
    """A player's is a request, for a purse that there is already."""
    choices = [
        Choice(each.label, partial(give_money_to, actor, each.owner), price=figures(own))
        for each, _ in in_reach(actor)
        if (own := purses_of(actor, each.owner)) or actor.is_gm
    ]
    return one_of("Who gets it?", choices, "Nobody has any money.")


def give_money_to(actor: Actor, owner: Owner) -> Step:
    """The GM can give someone a kind of money that they have not had before."""
    own = {identity(track.name): track for track in added_tracks_of(actor, owner)}
    kinds = {identity(purse.name): purse.name for purse in purses(actor)}
    choices = [
        Choice(name, own[key].gaining, price=own[key].figure)
        if key in own
        else Choice(name, partial(_first_money, actor, owner, name))
        for key, name in kinds.items()
        if key in own or actor.is_gm
    ]
    return one_of("Which kind?", choices, "There is no money yet.")


def _first_money(gm: Actor, owner: Owner, name: str) -> Question:
    """What an adversary carries is a secret."""

    def build(amount: int) -> AddTrack:
        return AddTrack(name=name, of=owner, start=amount, hidden=owner.foe is not None)

    prompt = f"{name} for {owner_name(holder_of(gm, owner))}:"
    return ask_amount(gm, prompt, build, LARGEST_COUNT)


def figures(tracks: Sequence[OwnedTrack]) -> str:
    return ", ".join(amount_of(track.held.value, track.name) for track in tracks)


def spend(actor: Actor) -> Step:
    return _from_a_purse("Spend whose?", purses(actor), OwnedTrack.spending)


def share_out(actor: Actor) -> Step:
    partys_first = sorted(purses(actor), key=lambda purse: not purse.owner.is_party)
    return _from_a_purse("Share out whose?", partys_first, OwnedTrack.sharing)


def _from_a_purse(
    title: str, among: Sequence[OwnedTrack], act: Callable[[OwnedTrack], Choice]
) -> Step:
    """Only the chosen purse's command is rehearsed, so a long list opens as quickly."""

    def run(purse: OwnedTrack) -> Step:
        choice = act(OwnedTrack.of(purse.actor, purse.owner, purse.held.track.id))
        if choice.why_not:
            raise Refusal(choice.why_not)
        return choice.run()

    filled = (purse for purse in among if purse.held.value > 0)
    choices = [Choice(purse.label, partial(run, purse), price=purse.figure) for purse in filled]
    return one_of(title, choices, "There is no money left.")
