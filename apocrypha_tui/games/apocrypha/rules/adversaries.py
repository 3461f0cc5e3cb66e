"""Adversaries in a fight: their stress and their Fear abilities."""

from collections.abc import Iterable
from functools import partial
from typing import Annotated, TypeVar

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import kind_of, swap
from apocrypha_tui.core.ids import CharacterId, FoeId, PartId
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import Model, replace
from apocrypha_tui.core.reading import Number
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rights import FREE, needs_trust
from apocrypha_tui.core.rulebook import Rulebook
from apocrypha_tui.core.table import part_by_id
from apocrypha_tui.core.text import identity
from apocrypha_tui.features.adversaries.rules.placing import enter_play, prepare, settle_change
from apocrypha_tui.features.adversaries.rules.reading import read_any_foe, read_foe
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.party.rules.reading import read_character
from apocrypha_tui.games.apocrypha.rules.state import Ability, Adversary, Context, FoeKeyword
from apocrypha_tui.games.apocrypha.rules.stress import inflict, keyword_of, read_keyword

book = Rulebook("Adversaries", traits=Trait.SECRET_NAMES)
NO_AIM = PartId("")
"""No keyword of an adversary is singled out."""


def read_aim(args: Args, foe: Adversary) -> PartId:
    return args.pick(f"keyword of {foe.name}", foe.keywords).id


def require_aim(foe: Adversary, aim: PartId) -> PartId:
    return part_by_id(foe.keywords, aim, "keyword").id if aim else NO_AIM


def _starting_at(foe: Adversary, first: PartId) -> list[FoeKeyword]:
    return sorted(foe.keywords, key=lambda keyword: keyword.id != first)


def _report(context: Context, was: Adversary, now: Adversary, deed: str) -> None:
    seen = f"{now.name} {deed} stress"
    line = f"{seen} ({now.shown_stress}/{now.threshold})"
    if now.status == "waiting":
        context.say_to_gm(line)
    else:
        context.say(line, players=seen)
    say_keyword_changes(context, was, now)
    settle_change(context, was, now)


def say_keyword_changes(context: Context, was: Adversary, now: Adversary) -> None:
    for old, new in zip(was.keywords, now.keywords, strict=True):
        if old != new:
            context.say_to_gm(f"{new.name} {old.effective:+d}→{new.effective:+d}")


def deal_stress(context: Context, foe: Adversary, amount: int, aim: PartId = NO_AIM) -> None:
    """Fill the keyword aimed at, then the others in sheet order, then the pool."""
    keywords = foe.keywords
    for keyword in () if context.rules.tiers[foe.tier].pooled else _starting_at(foe, aim):
        taken = min(amount, max(context.rules.stress.foe_keyword_max - keyword.stress, 0))
        keywords = swap(keywords, keyword, replace(keyword, stress=keyword.stress + taken))
        amount -= taken
    hurt = context.put_foe(replace(foe, keywords=keywords, pool=foe.pool + amount))
    _report(context, foe, hurt, f"takes {hurt.stress - foe.stress}")


def _lessened(foe: Adversary, amount: int, order: Iterable[PartId]) -> Adversary:
    """Take stress off those keywords in turn. `NO_AIM` stands for the pool."""
    stress = {NO_AIM: foe.pool} | {keyword.id: keyword.stress for keyword in foe.keywords}
    for part in order:
        taken = min(amount, stress[part])
        stress[part] -= taken
        amount -= taken
    keywords = tuple(replace(keyword, stress=stress[keyword.id]) for keyword in foe.keywords)
    return replace(foe, keywords=keywords, pool=stress[NO_AIM])


def heal_stress(context: Context, foe: Adversary, amount: int, aim: PartId = NO_AIM) -> None:
    """Empty the keyword named, or else the pool first; then the keywords in sheet order.

    Stress past the threshold is dropped beforehand, from the pool and then from the last keyword.
    """
    if not foe.stress:
        raise Refusal(f"{foe.name} has no stress to heal.")
    keywords = [keyword.id for keyword in foe.keywords]
    beaten = _lessened(foe, foe.stress - foe.shown_stress, [NO_AIM, *reversed(keywords)])
    mended = context.put_foe(_lessened(beaten, amount, [aim, *keywords, NO_AIM]))
    _report(context, foe, mended, f"heals {beaten.stress - mended.stress}")


class ByHand(Command):
    """The base of the commands that change an adversary's stress without a roll."""

    foe: FoeId
    amount: Annotated[int, Number("the stress", 1, 99)]
    aim: PartId = NO_AIM


_ByHand = TypeVar("_ByHand", bound=ByHand)


def _read_by_hand(kind: type[_ByHand], context: Context, args: Args) -> _ByHand:
    foe, amount = read_any_foe(context, args), args.number("the stress", 1, 99)
    aim = read_aim(args, foe) if args.wants(foe.keywords) else NO_AIM
    return kind(foe=foe.id, amount=amount, aim=aim)


class StressFoe(ByHand):
    pass


@book.rule(
    StressFoe,
    "foe stress FOE N [FOE-KEYWORD]",
    "foe stress {foe} 1 {foe_keyword}",
    read=partial(_read_by_hand, StressFoe),
    assistant=FREE,
)
def stress_by_hand(context: Context, command: StressFoe) -> None:
    """Add stress to an adversary without a roll."""
    foe = context.any_foe(command.foe)
    if foe.status == "defeated":
        raise Refusal(f"{foe.name} is already defeated: choose another.")
    deal_stress(context, foe, command.amount, require_aim(foe, command.aim))


class HealFoe(ByHand):
    pass


@book.rule(
    HealFoe,
    "foe heal FOE N [FOE-KEYWORD]",
    "foe stress {foe} 1\nfoe heal {foe} 1",
    read=partial(_read_by_hand, HealFoe),
    assistant=needs_trust('an adversary heals by an "ability", which costs Fear'),
)
def heal_by_hand(context: Context, command: HealFoe) -> None:
    """Heal an adversary. Below its threshold, a defeated one is back in the fight."""
    foe = context.any_foe(command.foe)
    heal_stress(context, foe, command.amount, require_aim(foe, command.aim))


class Victim(Model):
    who: CharacterId
    keyword: PartId


class UseAbility(Command):
    foe: FoeId
    ability: PartId
    who: CharacterId | None = None
    keyword: PartId | None = None
    """With `who`, where the stress lands if the ability deals any."""
    others: tuple[Victim, ...] = ()
    """Where the rest lands, if it deals several."""


def _read_use(context: Context, args: Args) -> UseAbility:
    foe = read_foe(context, args)
    ability = args.pick(f"ability of {foe.name}", foe.abilities)
    if ability.does not in ("light", "deep"):
        return UseAbility(foe=foe.id, ability=ability.id)
    who, keyword = read_character(context, args), read_keyword(context, args)
    others: list[Victim] = []
    while len(others) + 1 < ability.blows(len(context.party)) and args.wants(context.party):
        other = read_character(context, args)
        others.append(Victim(who=other.id, keyword=read_keyword(context, args)))
    return UseAbility(
        foe=foe.id, ability=ability.id, who=who.id, keyword=keyword, others=(*others,)
    )


@book.rule(
    UseAbility,
    "ability FOE ABILITY [WHO KEYWORD ...]",
    "ability {foe} {ability} {pc} {keyword}",
    read=_read_use,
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
            inflict(context, who, keyword_of(who, victim.keyword), ability.does, source)
        if left:
            context.say_to_gm(f"it could have dealt {left} more")
    elif ability.does == "heal":
        with context.waivable():
            heal_stress(context, foe, ability.amount)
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
    copies = prepare(context, replace(models[0].fresh(), name=kind_of(models[0].name)), missing)
    enter_play(context, [*waiting, *copies])
