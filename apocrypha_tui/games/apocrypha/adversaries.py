"""Adversaries in a fight: their stress and their Fear abilities."""

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.commands.foes import place, settle_change
from apocrypha_tui.engine.names import kind_of, swap
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.engine.table import Foe
from apocrypha_tui.engine.text import identity, listing
from apocrypha_tui.games.apocrypha.pools import pay_fear
from apocrypha_tui.games.apocrypha.state import Ability, Adversary, FoeKeyword, Play
from apocrypha_tui.games.apocrypha.stress import inflict, keyword_of

book = Rulebook("Adversaries")


def _starting_at(foe: Adversary, first: str) -> list[FoeKeyword]:
    return sorted(foe.keywords, key=lambda keyword: keyword.name != first)


def _report(turn: Play, was: Adversary, now: Adversary, verb: str) -> None:
    seen = f"{now.name} {verb} {abs(now.stress - was.stress)} stress"
    line = f"{seen} ({now.stress}/{now.threshold})"
    if now.status == "waiting":
        turn.whisper(line)
    else:
        turn.say(line, players=seen)
    whisper_keywords(turn, was, now)
    settle_change(turn, was, now)


def whisper_keywords(turn: Play, was: Adversary, now: Adversary) -> None:
    for old, new in zip(was.keywords, now.keywords, strict=True):
        if old != new:
            turn.whisper(f"{new.name} {old.effective:+d}→{new.effective:+d}")


def deal_stress(turn: Play, foe: Adversary, amount: int, aim: str = "") -> None:
    """Fill the keyword aimed at, then the others in sheet order, then the pool."""
    keywords = foe.keywords
    for keyword in () if turn.rules.tiers[foe.tier].pooled else _starting_at(foe, aim):
        taken = min(amount, max(turn.rules.stress.foe_keyword_max - keyword.stress, 0))
        keywords = swap(keywords, keyword, keyword.replace(stress=keyword.stress + taken))
        amount -= taken
    _report(turn, foe, turn.put_foe(foe, keywords=keywords, pool=foe.pool + amount), "takes")


def heal_stress(turn: Play, foe: Adversary, amount: int, aim: str = "") -> None:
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
    _report(turn, foe, turn.put_foe(foe, keywords=keywords, pool=max(pool - amount, 0)), "heals")


def _by_hand(turn: Play, args: Args) -> tuple[Adversary, int, str]:
    foe, amount = turn.any_foe(args), args.number("the stress", 1, 99)
    aim = args.pick(f"keyword of {foe.name}", foe.keywords).name if args.wants(foe.keywords) else ""
    return foe, amount, aim


@book.rule("foe stress FOE N [FOE-KEYWORD]", "foe stress {foe} 1 {foe_keyword}")
def stress_by_hand(turn: Play, args: Args) -> None:
    """Add stress to an adversary without a roll."""
    foe, amount, aim = _by_hand(turn, args)
    if foe.status == "defeated":
        raise Refusal(f"{foe.name} is already defeated: choose another.")
    deal_stress(turn, foe, amount, aim)


@book.rule("foe heal FOE N [FOE-KEYWORD]", "foe stress {foe} 1\nfoe heal {foe} 1")
def heal_by_hand(turn: Play, args: Args) -> None:
    """Heal an adversary. Below its threshold, a defeated one is back in the fight."""
    heal_stress(turn, *_by_hand(turn, args))


@book.rule("ability FOE ABILITY [WHO KEYWORD]", "ability {foe} {ability} {pc} {keyword}")
def use_ability(turn: Play, args: Args) -> None:
    """Spend Fear on an adversary's ability and carry it out. If it stresses, say whom and where."""
    foe = turn.foe(args)
    ability = args.pick(f"ability of {foe.name}", foe.abilities)
    foe = turn.put_foe(foe, abilities=swap(foe.abilities, ability, ability.replace(used=True)))
    turn.say(f"{foe.name} uses {ability.name}")
    pay_fear(turn, ability.cost, ability.name)
    if ability.does in ("light", "deep"):
        who = turn.character(args)
        turn.say(f"{who.name} takes {ability.does} stress")
        source = turn.text or f"{foe.name}'s {ability.name}"
        inflict(turn, who, keyword_of(args, who), ability.does, source)
    elif ability.does == "heal":
        heal_stress(turn, foe, ability.amount)
    elif ability.does == "summon":
        _summon(turn, ability)


def _summon(turn: Play, ability: Ability) -> None:
    """Prepared minions enter first. The rest are copied from the table or the bestiary."""
    wanted = identity(ability.minion)
    kin = [f for f in turn.foes if wanted in (identity(f.name), identity(kind_of(f.name)))]
    waiting = [f for f in kin if f.status == "waiting" and not f.beaten][: ability.amount]
    names = [turn.put_foe(minion, status="in_play").name for minion in waiting]
    missing = ability.amount - len(names)
    models: list[Foe] = [*kin]
    if missing and not models:
        models += (f for f in turn.bus.world.bestiary.entries() if identity(f.name) == wanted)
    if not models:
        raise Refusal(f"{ability.minion} is neither on the table nor in the bestiary: prepare it.")
    names += place(turn, models[0].fresh().replace(name=kind_of(models[0].name)), missing)
    turn.say(f"{listing(names)} {'enters' if len(names) == 1 else 'enter'} play")
