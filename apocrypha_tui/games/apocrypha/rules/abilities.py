"""Spending Fear on an adversary's ability."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, cast

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import kind_of, swap
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import CharacterId, FoeId, Model, PartId, replace
from apocrypha_tui.core.reading import (
    Ask,
    Reads,
    read_fields,
)
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import FREE, Rulebook
from apocrypha_tui.core.table import part_by_id
from apocrypha_tui.core.text import identity
from apocrypha_tui.features.adversaries.rules.hurting import heal_foe
from apocrypha_tui.features.adversaries.rules.placing import enter_play, prepare
from apocrypha_tui.features.adversaries.rules.reading import FoeInPlay
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.party.rules.reading import Who, read_character
from apocrypha_tui.games.apocrypha.rules.keywords import KEYWORDS, OwnKeyword
from apocrypha_tui.games.apocrypha.rules.state import Ability, Context
from apocrypha_tui.games.apocrypha.rules.stress import inflict

book = Rulebook("Adversaries", traits=Trait.SECRET_NAMES)


class Victim(Model):
    who: Who
    keyword: OwnKeyword


def _read_ability(context: Context, args: Args) -> PartId:
    foe = context.foe(cast("FoeId", args.fields["foe"]))
    return args.pick(f"ability of {foe.name}", foe.abilities).id


def _blows(context: Context, chosen: Mapping[str, object]) -> int:
    """How many times the ability that has been chosen deals stress."""
    abilities = (a for foe in context.foes if foe.id == chosen["foe"] for a in foe.abilities)
    ability = next((a for a in abilities if a.id == chosen["ability"]), None)
    return ability.blows(len(context.party)) if ability and ability.does in ("light", "deep") else 0


def _lands(context: Context, args: Args) -> bool:
    return _blows(context, args.fields) > 0


def _lands_again(context: Context, args: Args) -> bool:
    others = cast("tuple[Victim, ...]", args.fields.get("others", ()))
    return len(others) + 1 < _blows(context, args.fields) and args.wants(context.party)


class UseAbility(Command):
    foe: FoeInPlay
    ability: Annotated[PartId, Reads(_read_ability), Ask("Ability")]
    who: Annotated[
        CharacterId | None,
        Reads(lambda context, args: read_character(context, args).id, at=_lands),
        Ask("Who", "Who was meant?", none="", when=_blows),
    ] = None
    keyword: Annotated[
        PartId | None, Reads(KEYWORDS.read, at=_lands), Ask("Keyword", none="", when=_blows)
    ] = None
    """With `who`, where the stress lands if the ability deals any."""
    others: tuple[Annotated[Victim, Reads(partial(read_fields, Victim), at=_lands_again)], ...] = ()
    """Where the rest lands, if it deals several."""


@book.rule(
    UseAbility,
    "ability FOE ABILITY [WHO KEYWORD ...]",
    "ability {foe} {ability} {pc} {keyword}",
    assistant=FREE,
    timely=True,
)
def use_ability(context: Context, command: UseAbility) -> None:
    """Spend Fear on an adversary's ability and carry it out. If it stresses, say whom and where."""
    foe = context.opponent(command.foe)
    ability = part_by_id(foe.abilities, command.ability, "ability")
    abilities = swap(foe.abilities, ability, replace(ability, used=True))
    foe = context.put_foe(replace(foe, abilities=abilities))
    context.say(f"{foe.name} uses {ability.name}")
    context.pay("fear", ability.cost, ability.name)
    if ability.does == "light" or ability.does == "deep":
        if command.who is None or command.keyword is None:
            raise Refusal(f"{ability.name} deals stress: say to whom, and on which keyword.")
        victims = Victim(who=command.who, keyword=command.keyword), *command.others
        if (left := ability.blows(len(context.party)) - len(victims)) < 0:
            raise Refusal(f"{ability.name} does not deal that much stress: name fewer keywords.")
        source = context.text or f"{foe.name}'s {ability.name}"
        for victim in victims:
            who = context.character(victim.who)
            context.say(f"{who.name} takes {ability.does} stress")
            inflict(context, who, KEYWORDS.find(who, victim.keyword), ability.does, source)
        if left:
            context.say_to_gm(f"it could have dealt {left} more")
    elif ability.does == "heal":
        with context.waivable():
            heal_foe(context, foe, ability.amount)
    elif ability.does == "summon":
        _summon(context, ability)


def _summon(context: Context, ability: Ability) -> None:
    """Prepared minions enter first. The rest are copied from the table or the bestiary."""
    wanted = identity(ability.minion)
    kin = [f for f in context.foes if wanted in (identity(f.name), identity(kind_of(f.name)))]
    waiting = [f for f in kin if f.status == "waiting" and not f.beaten][: ability.amount]
    missing = ability.amount - len(waiting)
    models: list[Foe] = [*kin]
    if missing and not models:
        entries = context.services.bestiary.entries()
        models += (f for f in entries if identity(f.name) == wanted)
    if not models:
        raise Refusal(f"{ability.minion} is neither on the table nor in the bestiary: prepare it.")
    copies = prepare(context, context.unmarked(models[0]).as_template(), missing)
    enter_play(context, [*waiting, *copies])
