"""Writing adversaries up, and correcting them."""

from collections.abc import Sequence
from typing import Annotated, TypeVar

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import require_unused, swap
from apocrypha_tui.core.ids import FoeId, PartId
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import Positive, given, replace
from apocrypha_tui.core.reading import Number
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rights import FREE, NUMBERS_STAND
from apocrypha_tui.core.rulebook import Rulebook
from apocrypha_tui.core.table import Part, part_by_id
from apocrypha_tui.core.text import Name, Text, identity
from apocrypha_tui.features.adversaries.rules.placing import (
    PlacingCommand,
    bring,
    correct_foe,
    read_placing,
    settle_change,
)
from apocrypha_tui.features.adversaries.rules.reading import read_any_foe
from apocrypha_tui.features.adversaries.state import FOE_LIMIT
from apocrypha_tui.games.apocrypha.rules.keywords import read_rated
from apocrypha_tui.games.apocrypha.rules.pack import TIERS, ApocryphaRules, TierName
from apocrypha_tui.games.apocrypha.rules.state import (
    Ability,
    AbilityKind,
    Adversary,
    Context,
    FoeKeyword,
)

book = Rulebook("Adversaries", traits=Trait.SECRET_NAMES)
_FIELDS = ("vs", "threshold", "ability", "description", "notes")
_KINDS: tuple[AbilityKind, ...] = ("light", "deep", "heal", "summon")
_ABILITY = 'ability NAME COST [story|light|deep|heal N|summon MINION N] [effect "TEXT"]'
_Threshold = Annotated[int, Number("the threshold", 1, 999)]
_Part = TypeVar("_Part", bound=Part)


class AddAdversary(PlacingCommand):
    name: Name
    tier: TierName
    difficulty: Positive
    threshold: _Threshold
    keywords: tuple[FoeKeyword, ...] = ()
    abilities: tuple[Ability, ...] = ()
    description: Text = ""
    notes: Text = ""


class EditAdversary(Command):
    """What is None stays as it is. Parts are dropped first, and then those given are written in."""

    foe: FoeId
    name: Name | None = None
    tier: TierName | None = None
    difficulty: Positive | None = None
    threshold: _Threshold | None = None
    dropped_keywords: tuple[PartId, ...] = ()
    dropped_abilities: tuple[PartId, ...] = ()
    keywords: tuple[FoeKeyword, ...] = ()
    abilities: tuple[Ability, ...] = ()
    description: Text | None = None
    notes: Text | None = None


def read_difficulty(rules: ApocryphaRules, args: Args) -> int:
    presets = rules.difficulty.presets
    preset = args.flag(*presets)
    return presets[preset] if preset else args.number("a difficulty", 1)


def _read_kind(args: Args) -> AbilityKind | None:
    """`story +1` is a keyword."""
    if args.at("story") and not args.following().at_number():
        args.choice("story")
        return "story"
    return args.flag(*_KINDS)


def _read_ability(args: Args, known: Sequence[Ability]) -> Ability:
    """What is not named stays as it is in the known ability of that name."""
    name, cost = args.name("the ability's name"), args.number("the ability's cost", 0, 99)
    ability = replace(_namesake(known, name) or Ability(name=name), name=name, cost=cost)
    if does := _read_kind(args):
        minion = args.name("the minion's name") if does == "summon" else ""
        amount = ability.amount if does == ability.does else 1
        if does != "story":
            amount = args.maybe_number("the amount", amount, 1, FOE_LIMIT)
        ability = replace(ability, does=does, minion=minion, amount=amount)
    return replace(ability, effect=args.texts("effect").get("effect", ability.effect))


def _read_fields(
    context: Context, args: Args, edit: EditAdversary, known: Sequence[Ability], *until: str
) -> EditAdversary:
    """Add fields to `edit`, in any order, up to the end or one of `until`."""
    keywords: list[FoeKeyword] = []
    abilities: list[Ability] = []
    while not args.at(*until) and (args.at(*_FIELDS) or args.more):
        field = args.flag(*_FIELDS)
        if field == "vs":
            edit = replace(edit, difficulty=args.once(field, read_difficulty(context.rules, args)))
        elif field == "threshold":
            edit = replace(edit, threshold=args.once(field, args.number("the threshold", 1, 999)))
        elif field == "description":
            edit = replace(edit, description=args.once(field, args.word("the description")))
        elif field == "notes":
            edit = replace(edit, notes=args.once(field, args.word("the notes")))
        elif field == "ability":
            abilities.append(_read_ability(args, known))
        else:
            name, modifier = read_rated(args)
            keywords.append(FoeKeyword(name=name, modifier=modifier))
        _require_distinct(keywords, abilities)
    _require_same(args, edit.keywords, keywords)
    _require_same(args, edit.abilities, abilities)
    return replace(
        edit,
        keywords=_merged(edit.keywords, keywords),
        abilities=_merged(edit.abilities, abilities),
    )


def _require_same(args: Args, earlier: Sequence[_Part], written: Sequence[_Part]) -> None:
    """A part that a line gives twice must be the same both times."""
    for new in written:
        old = _namesake(earlier, new.name)
        if old and replace(old, name=new.name, stable_id=new.stable_id) != new:
            args.repeated(new.name)


def _require_distinct(keywords: Sequence[FoeKeyword], abilities: Sequence[Ability]) -> None:
    for what, parts in (("a keyword", keywords), ("an ability", abilities)):
        for place, part in enumerate(parts):
            require_unused(part.name, what, parts[:place])


def _namesake(parts: Sequence[_Part], name: str) -> _Part | None:
    return next((part for part in parts if identity(part.name) == identity(name)), None)


def _merged(parts: tuple[_Part, ...], written: Sequence[_Part]) -> tuple[_Part, ...]:
    """Each of `written` takes the place and the id of the part of its name, or is added."""
    for new in written:
        if same := _namesake(parts, new.name):
            parts = swap(parts, same, replace(new, stable_id=same.renamed(new.name).stable_id))
        else:
            parts = (*parts, new.among(parts))
    return parts


def _mind_the_tier(context: Context, foe: Adversary) -> None:
    for warning in foe.tier_warnings(context.rules):
        if not context.rules.rulings.tiers_are_advice:
            raise Refusal(f"By house rule an adversary keeps to its tier, and its {warning}.")
        context.warn(warning)


def _read_add(context: Context, args: Args) -> AddAdversary:
    name, tier = args.name("the adversary's name"), args.choice(*TIERS)
    fields = _read_fields(context, args, EditAdversary(foe=FoeId(0)), (), "count", "waiting")
    if fields.difficulty is None:
        args.fail('Missing: the difficulty, as "vs N"')
    if fields.threshold is None:
        args.fail('Missing: the threshold, as "threshold N"')
    count, waiting = read_placing(args)
    return AddAdversary(
        name=name,
        tier=tier,
        difficulty=fields.difficulty,
        threshold=fields.threshold,
        keywords=fields.keywords,
        abilities=fields.abilities,
        description=fields.description or "",
        notes=fields.notes or "",
        count=count,
        waiting=waiting,
    )


@book.rule(
    AddAdversary,
    f'foe add NAME TIER vs N threshold N "KEYWORD +N" ... [{_ABILITY}]... '
    '[description "TEXT"] [notes "TEXT"] [count N] [waiting]',
    'foe add "Mud Crab" minor vs 12 threshold 2 "Pincers +1" "Shell +2" '
    "ability Nip 1 light count 3",
    read=_read_add,
    assistant=FREE,
)
def add(context: Context, command: AddAdversary) -> None:
    """Put an adversary in play, or with `waiting` prepare it out of the players' sight."""
    _require_distinct(command.keywords, command.abilities)
    foe = Adversary(
        name=command.name,
        tier=command.tier,
        difficulty=command.difficulty,
        threshold=command.threshold,
        keywords=_merged((), command.keywords),
        abilities=_merged((), command.abilities),
        description=command.description,
        notes=command.notes,
    )
    bring(context, foe.fresh(), command)
    _mind_the_tier(context, foe)


def _edited(foe: Adversary, edit: EditAdversary) -> Adversary:
    """Parts keep what play has done to them. A dropped keyword's stress goes to the pool."""
    keywords, abilities, pool = foe.keywords, foe.abilities, foe.pool
    for dropped in edit.dropped_keywords:
        keyword = part_by_id(keywords, dropped, "keyword")
        keywords, pool = swap(keywords, keyword), pool + keyword.stress
    for dropped in edit.dropped_abilities:
        abilities = swap(abilities, part_by_id(abilities, dropped, "ability"))
    stress = {identity(k.name): k.stress for k in keywords}
    used = {identity(a.name) for a in abilities if a.used}
    new_keywords = [replace(k, stress=stress.get(identity(k.name), 0)) for k in edit.keywords]
    new_abilities = [replace(a, used=identity(a.name) in used) for a in edit.abilities]
    return replace(
        foe,
        name=given(edit.name, foe.name),
        tier=edit.tier or foe.tier,
        difficulty=given(edit.difficulty, foe.difficulty),
        threshold=given(edit.threshold, foe.threshold),
        keywords=_merged(keywords, new_keywords),
        abilities=_merged(abilities, new_abilities),
        pool=pool,
        description=given(edit.description, foe.description),
        notes=given(edit.notes, foe.notes),
    )


def _read_drop(args: Args, foe: Adversary, edit: EditAdversary) -> EditAdversary:
    """Drop a part that the adversary has, or one that this same line has given it."""
    now = _edited(foe, edit)
    parts: list[FoeKeyword | Ability] = [*now.keywords, *now.abilities]
    part = args.pick(f"keyword or ability of {now.name}", parts)
    name = identity(part.name)
    if isinstance(part, Ability):
        had = [a.id for a in foe.abilities if identity(a.name) == name]
        return replace(
            edit,
            abilities=tuple(a for a in edit.abilities if identity(a.name) != name),
            dropped_abilities=tuple(dict.fromkeys((*edit.dropped_abilities, *had))),
        )
    had = [k.id for k in foe.keywords if identity(k.name) == name]
    return replace(
        edit,
        keywords=tuple(k for k in edit.keywords if identity(k.name) != name),
        dropped_keywords=tuple(dict.fromkeys((*edit.dropped_keywords, *had))),
    )


def _read_edit(context: Context, args: Args) -> EditAdversary:
    foe = read_any_foe(context, args)
    edit = EditAdversary(foe=foe.id)
    while True:
        known = _edited(foe, edit).abilities
        edit = _read_fields(context, args, edit, known, "name", "tier", "drop")
        field = args.flag("name", "tier", "drop")
        if field is None:
            return edit
        if field == "name":
            edit = replace(edit, name=args.once(field, args.name("the new name")))
        elif field == "tier":
            edit = replace(edit, tier=args.once(field, args.choice(*TIERS)))
        else:
            edit = _read_drop(args, foe, edit)


@book.rule(
    EditAdversary,
    'foe edit FOE [name NEW] [tier TIER] [vs N] [threshold N] ["KEYWORD +N"]... '
    '[ability ...]... [drop KEYWORD|ABILITY]... [description "TEXT"] [notes "TEXT"]',
    'foe edit {foe} threshold 9 "Old Grudge +2" -- It was meant to be tougher.',
    read=_read_edit,
    assistant=NUMBERS_STAND,
)
def edit(context: Context, command: EditAdversary) -> None:
    """Correct an adversary. Only what is named changes, and a new keyword or ability is added."""
    foe = context.any_foe(command.foe)
    _require_distinct(command.keywords, command.abilities)
    new = correct_foe(context, _edited(foe, command))
    _mind_the_tier(context, new)
    settle_change(context, foe, new)
