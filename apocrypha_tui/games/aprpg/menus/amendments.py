"""Amending a character's latest roll or wound: combat options, Luck, Stress and Aspects."""

from functools import partial

from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.core.text import listing
from apocrypha_tui.features.rolls.menus.adjusting import gm_amendments
from apocrypha_tui.features.table.menus.offers import Again, Pin, ask_for, menu, offer, roll_pin
from apocrypha_tui.games.aprpg.actor import AprpgActor
from apocrypha_tui.games.aprpg.rules.amendments import Invoke, PickOption, Spare
from apocrypha_tui.games.aprpg.rules.luck import SpendLuck
from apocrypha_tui.games.aprpg.rules.state import RAISED, WOUND, Adventurer, CombatOption, may_pick
from apocrypha_tui.games.aprpg.rules.wounds import WORST_SEVERITY, Endure
from apocrypha_tui.games.aprpg.views import OPTION_EARNED, can_rise, still_hurts
from apocrypha_tui.ui.actions import Opportunity
from apocrypha_tui.ui.dialogs import Choice, Menu
from apocrypha_tui.ui.fields import whole_number

_HOW = "How does it help? (optional)"


def _wound_pin(actor: AprpgActor, again: Again) -> Pin:
    who = actor.who.id

    def wound() -> object:
        latest = actor.table.to_amend(who, WOUND)
        return latest and latest.since, actor.table.wound_of(who)

    return Pin(actor, "the wound", wound, again)


def _options(actor: AprpgActor) -> list[Choice]:
    roll, combat = actor.state.open_roll, actor.rules.combat
    if not (roll and may_pick(roll)):
        return []
    harm = actor.rules.harm.name
    labels: dict[CombatOption, str] = {
        "vicious": f"Deal +{combat.vicious} {harm}",
        "guard": f"Take {combat.guard} less {harm}",
        "advantage": f"+{combat.advantage} on {roll.name}'s next attack",
        "force": "Force the enemy to a position",
    }
    choices = [
        offer(actor, label, PickOption(option=option, who=roll.who), option[0], option)
        for option, label in labels.items()
    ]
    for ally in actor.state.party:
        if ally.id != roll.who:
            label = f"+{combat.reveal} on {ally.name}'s next roll"
            reveal = PickOption(option="reveal", ally=ally.id, who=roll.who)
            choices.append(offer(actor, label, reveal, price=reveal.option))
    return choices


def _luck(actor: AprpgActor, again: Again) -> list[Choice]:
    who, luck = actor.who, actor.rules.luck
    price, choices = f"{luck.cost} {luck.name}", []
    # A player chooses by number, so theirs keeps its place even when it cannot be had.
    if actor.state.open_roll or not actor.is_gm:
        label = f"{luck.name}: make the roll a {luck.total}"
        on_roll = offer(actor, label, SpendLuck(who=who.id, on="roll"), "l", price)
        choices += roll_pin(actor, again).choices([on_roll])
    if actor.table.wound_of(who.id):
        cancel = SpendLuck(who=who.id, on="wound")
        on_wound = offer(actor, f"{luck.name}: cancel the wound", cancel, "w", price)
        choices += _wound_pin(actor, again).choices([on_wound])
    return choices


def _endurance(actor: AprpgActor) -> list[Choice]:
    """The latest Condition is on `s`, and earlier ones are on digits."""
    who, stress, choices = actor.who, actor.rules.stress.name, []
    wound = actor.table.wound_of(who.id)
    if wound is None:
        return []
    for place, held in enumerate(wound.endurable):
        label, price = f"Mark {stress} in place of {held.name}", f"{held.severity} {stress}"
        endure = Endure(who=who.id, condition=held.id)
        choices.append(offer(actor, label, endure, "" if place else "s", price))
    if who.unstable:
        mildest = Endure(who=who.id, unstable=True, severity=1)

        def build(typed: str) -> Endure:
            severity = whole_number(typed, "the severity", 1, WORST_SEVERITY)
            return replace(mildest, severity=severity)

        label, key = f"Mark {stress} in place of Unstable", "u" if choices else "s"
        ask = partial(ask_for, actor, f"Its severity, to mark as {stress}:", build)
        steady = offer(actor, label, mildest, key, preview="", run=ask)
        if not (actor.is_gm and steady.why_not):
            choices.append(steady)
    return choices


def _raises(actor: AprpgActor, who: Adventurer) -> list[Choice]:
    return [
        offer(
            actor,
            f"Raise the roll with {aspect.title}",
            Invoke(who=who.id, aspect=aspect.id, raises=True),
            price=aspect.kind,
            ask=_HOW,
            preview=None if actor.is_gm else "One step better, if the GM agrees that it helps.",
        )
        for aspect in who.aspects
    ]


def _invocations(actor: AprpgActor, who: Adventurer) -> list[Choice]:
    return [
        offer(
            actor,
            f"Just invoke {aspect.title}",
            Invoke(who=who.id, aspect=aspect.id),
            price=aspect.kind,
            ask=_HOW,
            preview=aspect.description,
        )
        for aspect in who.aspects
    ]


def _gms_own(gm: AprpgActor, roll: Roll) -> list[Choice]:
    choices = [
        Choice("Invoke an Aspect", partial(invoke, gm), "i"),
        *gm_amendments(gm, roll),
    ]
    if roll.target:
        choices.append(offer(gm, "Not a blow: make it a plain roll", Spare(who=roll.who), "n"))
    return choices


def amend(actor: AprpgActor) -> Menu:
    """A player has their Aspects in this menu, and the GM has them one level down."""
    again = partial(amend, actor)
    pin = roll_pin(actor, again)
    choices = [
        *pin.choices(_options(actor)),
        *_luck(actor, again),
        *_wound_pin(actor, again).choices(_endurance(actor)),
    ]
    if not actor.is_gm:
        who = actor.who
        choices += pin.choices(_raises(actor, who))
        return menu(
            actor, "Your roll or wound", choices, f"{who.luck} {actor.rules.luck.name} left"
        )
    if not choices:
        raise actor.nothing_open("roll or wound")
    if roll := actor.state.open_roll:
        choices += pin.choices(_gms_own(actor, roll))
    return menu(actor, f"Amend for {actor.who.name}", choices)


def luck(actor: AprpgActor) -> Menu:
    if not (choices := _luck(actor, partial(luck, actor))):
        raise actor.nothing_open("roll or wound")
    who, name = actor.who, actor.rules.luck.name
    if not actor.is_gm:
        return menu(actor, f"Spend {name}", choices, f"you have {who.luck}, and never regain any")
    return menu(actor, f"{name} is never regained", choices, f"{who.name} has {who.luck}")


def invoke(actor: AprpgActor) -> Menu:
    who = actor.who
    if not who.aspects and actor.is_gm:
        raise Refusal(f"{who.name} has no Aspects: the party menu adds them.")
    if not who.aspects:
        raise Refusal("You have no Aspects: ask the GM to add them.")
    pin = roll_pin(actor, partial(invoke, actor))
    raises = pin.choices(_raises(actor, who)) if actor.state.open_roll else []
    return menu(actor, f"{who.name}'s Aspects", [*raises, *_invocations(actor, who)])


def _pick_option(player: AprpgActor) -> Menu:
    pin = roll_pin(player, partial(_pick_option, player))
    return menu(player, "Pick an option", pin.choices(_options(player)), "choose one")


def _endure(player: AprpgActor) -> Menu:
    pin = _wound_pin(player, partial(_endure, player))
    return menu(player, f"Take {player.rules.stress.name} instead", pin.choices(_endurance(player)))


def opportunities(player: AprpgActor) -> list[Opportunity]:
    state, who, rules = player.state, player.who, player.rules
    roll, wound, found = state.open_roll, player.table.wound_of(who.id), []
    rises, hurts = bool(roll and can_rise(state, roll)), still_hurts(state, who.id)
    if roll and may_pick(roll):
        pick = partial(_pick_option, player)
        found.append(Opportunity("Pick an option", pick, OPTION_EARNED, owed=True, of_roll=True))
    uses = {f"make the roll a {rules.luck.total}": rises, "cancel the wound": hurts}
    if who.luck >= rules.luck.cost and (rises or hurts):
        about = listing((use for use, is_open in uses.items() if is_open), "or")
        spend = partial(luck, player)
        found.append(Opportunity(f"Spend {rules.luck.name}", spend, about, of_roll=True))
    if wound and hurts and (wound.endurable or who.unstable):
        about = f"in place of {listing((c.name for c in wound.endurable), 'or') or 'Unstable'}"
        found.append(Opportunity(f"Take {rules.stress.name}", partial(_endure, player), about))
    if who.aspects:
        raises = bool(roll and rises and RAISED not in roll.marks and rules.rulings.invoking_raises)
        about = "ask the GM to raise the roll" if raises else ""
        found.append(
            Opportunity("Invoke an Aspect", partial(invoke, player), about, of_roll=raises)
        )
    return found
