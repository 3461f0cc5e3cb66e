"""Writing adversaries up, and correcting them."""

from typing import Any

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.commands.foes import bring, correct, settle_change
from apocrypha_tui.engine.names import require_unused, swap
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.engine.table import FOE_LIMIT
from apocrypha_tui.engine.text import identity
from apocrypha_tui.games.apocrypha.rules.characters import rated
from apocrypha_tui.games.apocrypha.rules.pack import TIERS
from apocrypha_tui.games.apocrypha.rules.state import Ability, Adversary, FoeKeyword, Play

book = Rulebook("Adversaries")
_FIELDS = ("vs", "threshold", "ability", "description", "notes")
_ABILITY = 'ability NAME COST [light|deep|heal N|summon MINION N] [effect "TEXT"]'


def _ability(args: Args) -> Ability:
    fields: dict[str, Any] = {
        "name": args.name("the ability's name"),
        "cost": args.number("the ability's cost", 0, 99),
        "does": args.flag("light", "deep", "heal", "summon") or "story",
    }
    if fields["does"] == "summon":
        fields["minion"] = args.name("the minion's name")
    if fields["does"] in ("heal", "summon"):
        fields["amount"] = args.maybe_number("the amount", 1, 1, FOE_LIMIT)
    return Ability(**fields, **args.texts(effect="effect"))


def _read(context: Context, args: Args, *also: str) -> dict[str, Any]:
    """Read an adversary's fields in any order, up to the end or one of `also`."""
    fields: dict[str, Any] = {}
    presets = context.rules.difficulty.presets
    while not args.at(*also) and (args.at(*_FIELDS) or args.more):
        field = args.flag(*_FIELDS)
        if field == "vs":
            preset = args.flag(*presets)
            fields["difficulty"] = presets[preset] if preset else args.number("a difficulty", 1)
        elif field == "threshold":
            fields[field] = args.number("the threshold", 1, 999)
        elif field == "ability":
            ability = _ability(args)
            require_unused(ability.name, "an ability", fields.get("abilities", ()))
            fields["abilities"] = (*fields.get("abilities", ()), ability)
        elif field:
            fields[field] = args.word(f"the {field}")
        else:
            name, modifier = rated(args)
            require_unused(name, "a keyword", fields.get("keywords", ()))
            keyword = FoeKeyword(name=name, modifier=modifier)
            fields["keywords"] = (*fields.get("keywords", ()), keyword)
    return fields


def _mind_the_tier(context: Context, foe: Adversary) -> None:
    for warning in foe.tier_warnings(context.rules):
        if not context.rules.rulings.tiers_are_advice:
            raise Refusal(f"By house rule an adversary keeps to its tier, and its {warning}.")
        context.say_to_gm(f"warning: {warning}")


@book.rule(
    f'foe add NAME TIER vs N threshold N "KEYWORD +N" ... [{_ABILITY}]... '
    '[description "TEXT"] [notes "TEXT"] [count N] [waiting]',
    'foe add "Mud Crab" minor vs 12 threshold 2 "Pincers +1" "Shell +2" '
    "ability Nip 1 light count 3",
)
def add(context: Context, args: Args) -> None:
    """Put an adversary in play, or with `waiting` prepare it out of the players' sight."""
    name, tier = args.name("the adversary's name"), args.choice(*TIERS)
    fields = _read(context, args, "count", "waiting")
    for field, words in (("difficulty", "vs N"), ("threshold", "threshold N")):
        if field not in fields:
            args.fail(f'Missing: the {field}, as "{words}"')
    foe = Adversary.model_validate({"name": name, "tier": tier, **fields})
    bring(context, args, foe)
    _mind_the_tier(context, foe)


@book.rule(
    'foe edit FOE [name NEW] [tier TIER] [vs N] [threshold N] ["KEYWORD +N"]... '
    '[ability ...]... [drop KEYWORD|ABILITY]... [description "TEXT"] [notes "TEXT"]',
    'foe edit {foe} threshold 9 "Old Grudge +2" -- It was meant to be tougher.',
)
def edit(context: Context, args: Args) -> None:
    """Correct an adversary. A keyword or ability replaces the one of its name, or is added."""
    new = foe = context.any_foe(args)
    while True:
        fields = _read(context, args, "name", "tier", "drop")
        keywords = _merged(new.keywords, fields.pop("keywords", ()), "stress")
        abilities = _merged(new.abilities, fields.pop("abilities", ()), "used")
        new = new.replace(keywords=keywords, abilities=abilities, **fields)
        field = args.flag("name", "tier", "drop")
        if field is None:
            break
        if field == "drop":
            new = _without(args, new)
        else:
            value = args.name("the new name") if field == "name" else args.choice(*TIERS)
            new = new.replace(**{field: value})
    new = correct(context, foe, dict(new))
    _mind_the_tier(context, new)
    settle_change(context, foe, new)


def _merged(old: tuple[Any, ...], given: tuple[Any, ...], kept: str) -> tuple[Any, ...]:
    """`given` laid over `old` by name. The field `kept` is what play has done to each."""
    for item in given:
        same = next((o for o in old if identity(o.name) == identity(item.name)), None)
        old = swap(old, same, item.replace(**{kept: getattr(same, kept)})) if same else (*old, item)
    return old


def _without(args: Args, foe: Adversary) -> Adversary:
    parts: list[FoeKeyword | Ability] = [*foe.keywords, *foe.abilities]
    part = args.pick(f"keyword or ability of {foe.name}", parts)
    if isinstance(part, Ability):
        return foe.replace(abilities=swap(foe.abilities, part))
    return foe.replace(keywords=swap(foe.keywords, part), pool=foe.pool + part.stress)
