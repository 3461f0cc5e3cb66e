"""Amending the open roll or wound: combat options, Luck, Stress and Aspects."""

from functools import partial

from apocrypha_tui.application.choices.rolling import overrule
from apocrypha_tui.application.dialogs import Choice, Menu
from apocrypha_tui.application.fields import whole_number
from apocrypha_tui.application.offers import ask_for, menu, offer
from apocrypha_tui.engine.model import replace
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.games.aprpg.rules.rolls import Invoke, PickOption, SpendLuck
from apocrypha_tui.games.aprpg.rules.state import Adventurer, Option, Wound, may_pick
from apocrypha_tui.games.aprpg.rules.wounds import WORST_SEVERITY, Endure
from apocrypha_tui.games.aprpg.selection import AprpgActor

_HOW = "How does it help? (optional)"


def _roller(actor: AprpgActor) -> Adventurer | None:
    """Whose roll this person would amend: for the GM the open one's, and for a player their own."""
    if not actor.is_gm:
        return actor.who
    roll = actor.table.open_roll
    return actor.character(roll.who) if roll else None


def _wound(actor: AprpgActor) -> Wound | None:
    """The open wound, if this person may act for the one who took it."""
    wound = actor.table.open_wound
    return wound if wound and (actor.is_gm or wound.who == actor.who.id) else None


def _options(actor: AprpgActor) -> list[Choice]:
    roll, combat = actor.table.open_roll, actor.rules.combat
    if not (roll and may_pick(roll)):
        return []
    labels: dict[Option, str] = {
        "vicious": f"Deal +{combat.vicious} Harm",
        "guard": f"Take {combat.guard} less Harm",
        "advantage": f"+{combat.advantage} on their own next attack",
        "force": "Force the enemy to a position",
    }
    choices = [
        offer(actor, label, PickOption(option=option), option[0], option)
        for option, label in labels.items()
    ]
    for ally in actor.state.party:
        if ally.id != roll.who:
            label = f"+{combat.reveal} on {ally.name}'s next roll"
            reveal = PickOption(option="reveal", ally=ally.id)
            choices.append(offer(actor, label, reveal, price=reveal.option))
    return choices


def _luck(actor: AprpgActor) -> list[Choice]:
    luck = actor.rules.luck
    price, choices = f"{luck.cost} Luck", []
    if who := _roller(actor):
        label = f"Luck: make the roll a {luck.total}"
        choices.append(offer(actor, label, SpendLuck(who=who.id, on="roll"), "l", price))
    if wound := _wound(actor):
        cancel = SpendLuck(who=wound.who, on="wound")
        choices.append(offer(actor, "Luck: cancel the wound", cancel, "w", price))
    return choices


def _endurance(actor: AprpgActor) -> list[Choice]:
    wound, choices = _wound(actor), []
    if wound and (held := wound.endurable):
        label, price = f"Mark Stress in place of {held.name}", f"{held.severity} Stress"
        choices.append(offer(actor, label, Endure(who=wound.who), "s", price))
    if wound and actor.character(wound.who).unstable:
        mildest = Endure(who=wound.who, unstable=True, severity=1)

        def build(typed: str) -> Endure:
            severity = whole_number(typed, "the severity", 1, WORST_SEVERITY)
            return replace(mildest, severity=severity)

        label, key = "Mark Stress in place of Unstable", "u" if choices else "s"
        ask = partial(ask_for, actor, "Its severity, to mark as Stress:", build)
        steady = offer(actor, label, mildest, key, preview="", run=ask)
        # A player chooses by number, so theirs keeps its place even when it cannot be had.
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


def amend(actor: AprpgActor) -> Menu:
    """A player has their Aspects in this menu, and the GM has them one level down."""
    choices = [*_options(actor), *_luck(actor), *_endurance(actor)]
    if not actor.is_gm:
        who = actor.who
        caption = f"{who.luck} Luck left"
        return menu(actor, "Your roll or wound", [*choices, *_raises(actor, who)], caption)
    if not choices:
        raise Refusal("No roll or wound is open: one can be amended until the next action.")
    if actor.table.open_roll:
        choices.append(Choice("Invoke an Aspect", partial(invoke, actor), "i"))
        choices.append(Choice("Overrule the outcome", partial(overrule, actor), "o"))
    return menu(actor, "Amend", choices)


def luck(actor: AprpgActor) -> Menu:
    if not (choices := _luck(actor)):
        raise Refusal("Luck changes a roll or a wound just made, and none is open.")
    return menu(actor, "Luck is never regained", choices)


def invoke(actor: AprpgActor) -> Menu:
    who, roll = _roller(actor) or actor.who, actor.table.open_roll
    if not who.aspects and actor.is_gm:
        raise Refusal(f"{who.name} has no Aspects: the party menu adds them.")
    if not who.aspects:
        raise Refusal("You have no Aspects: ask the GM to add them.")
    raises = _raises(actor, who) if roll and roll.who == who.id else []
    return menu(actor, f"{who.name}'s Aspects", [*raises, *_invocations(actor, who)])
