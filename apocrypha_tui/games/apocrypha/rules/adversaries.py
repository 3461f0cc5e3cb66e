"""Adversaries in a fight: their stress and their Fear abilities."""

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.commands.foes import place, settle_change
from apocrypha_tui.engine.names import kind_of, swap
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.engine.table import Foe
from apocrypha_tui.engine.text import identity, listing
from apocrypha_tui.games.apocrypha.rules.pools import pay_fear
from apocrypha_tui.games.apocrypha.rules.state import Ability, Adversary, FoeKeyword, Play
from apocrypha_tui.games.apocrypha.rules.stress import inflict, keyword_of

book = Rulebook("Adversaries")


def _starting_at(foe: Adversary, first: str) -> list[FoeKeyword]:
    return sorted(foe.keywords, key=lambda keyword: keyword.name != first)


def _report(context: Context, was: Adversary, now: Adversary, verb: str) -> None:
    seen = f"{now.name} {verb} {abs(now.stress - was.stress)} stress"
    line = f"{seen} ({now.stress}/{now.threshold})"
    if now.status == "waiting":
        context.say_to_gm(line)
    else:
        context.say(line, players=seen)
    whisper_keywords(context, was, now)
    settle_change(context, was, now)


def whisper_keywords(context: Context, was: Adversary, now: Adversary) -> None:
    for old, new in zip(was.keywords, now.keywords, strict=True):
        if old != new:
            context.say_to_gm(f"{new.name} {old.effective:+d}→{new.effective:+d}")


def deal_stress(context: Context, foe: Adversary, amount: int, aim: str = "") -> None:
    """Fill the keyword aimed at, then the others in sheet order, then the pool."""
    keywords = foe.keywords
    for keyword in () if context.rules.tiers[foe.tier].pooled else _starting_at(foe, aim):
        taken = min(amount, max(context.rules.stress.foe_keyword_max - keyword.stress, 0))
        keywords = swap(keywords, keyword, keyword.replace(stress=keyword.stress + taken))
        amount -= taken
    _report(context, foe, context.put_foe(foe, keywords=keywords, pool=foe.pool + amount), "takes")


def heal_stress(context: Context, foe: Adversary, amount: int, aim: str = "") -> None:
    """Empty the keyword named, or else the pool first; then the keywords in sheet order."""
    if not foe.stress:
        raise Refusal(f"{foe.name} has no stress to heal.")
    pool = foe.pool if aim else max(foe.pool - amount, 0)
    amount -= foe.pool - pool
    keywords = foe.keywords
    for keyword in _starting_at(foe, aim):
        healed = min(amount, keyword.stress)
        keywords = swap(keywords, keyword, keyword.replace(stress=keyword.stress - healed))
        amount -= healed
    _report(context, foe, context.put_foe(foe, keywords=keywords, pool=max(pool - amount, 0)), "heals")


def _by_hand(context: Context, args: Args) -> tuple[Adversary, int, str]:
    foe, amount = context.any_foe(args), args.number("the stress", 1, 99)
    aim = args.pick(f"keyword of {foe.name}", foe.keywords).name if args.wants(foe.keywords) else ""
    return foe, amount, aim


@book.rule("foe stress FOE N [FOE-KEYWORD]", "foe stress {foe} 1 {foe_keyword}")
def stress_by_hand(context: Context, args: Args) -> None:
    """Add stress to an adversary without a roll."""
    foe, amount, aim = _by_hand(context, args)
    if foe.status == "defeated":
        raise Refusal(f"{foe.name} is already defeated: choose another.")
    deal_stress(context, foe, amount, aim)


@book.rule("foe heal FOE N [FOE-KEYWORD]", "foe stress {foe} 1\nfoe heal {foe} 1")
def heal_by_hand(context: Context, args: Args) -> None:
    """Heal an adversary. Below its threshold, a defeated one is back in the fight."""
    heal_stress(context, *_by_hand(context, args))


@book.rule("ability FOE ABILITY [WHO KEYWORD]", "ability {foe} {ability} {pc} {keyword}")
def use_ability(context: Context, args: Args) -> None:
    """Spend Fear on an adversary's ability and carry it out. If it stresses, say whom and where."""
    foe = context.foe(args)
    ability = args.pick(f"ability of {foe.name}", foe.abilities)
    foe = context.put_foe(foe, abilities=swap(foe.abilities, ability, ability.replace(used=True)))
    context.say(f"{foe.name} uses {ability.name}")
    pay_fear(context, ability.cost, ability.name)
    if ability.does in ("light", "deep"):
        who = context.character(args)
        context.say(f"{who.name} takes {ability.does} stress")
        source = context.text or f"{foe.name}'s {ability.name}"
        inflict(context, who, keyword_of(args, who), ability.does, source)
    elif ability.does == "heal":
        heal_stress(context, foe, ability.amount)
    elif ability.does == "summon":
        _summon(context, ability)


def _summon(context: Context, ability: Ability) -> None:
    """Prepared minions enter first. The rest are copied from the table or the bestiary."""
    wanted = identity(ability.minion)
    kin = [f for f in context.foes if wanted in (identity(f.name), identity(kind_of(f.name)))]
    waiting = [f for f in kin if f.status == "waiting" and not f.beaten][: ability.amount]
    names = [context.put_foe(minion, status="in_play").name for minion in waiting]
    missing = ability.amount - len(names)
    models: list[Foe] = [*kin]
    if missing and not models:
        models += (f for f in context.bus.world.bestiary.entries() if identity(f.name) == wanted)
    if not models:
        raise Refusal(f"{ability.minion} is neither on the table nor in the bestiary: prepare it.")
    names += place(context, models[0].fresh().replace(name=kind_of(models[0].name)), missing)
    context.say(f"{listing(names)} {'enters' if len(names) == 1 else 'enter'} play")
