"""`foe add` and `foe edit` with what is Apocrypha's own: keywords, abilities and tiers' ranges."""

from collections.abc import Sequence
from typing import Annotated, TypeVar

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import require_distinct, swap
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import PartId, replace
from apocrypha_tui.core.reading import Clause, Reads
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import FREE, NUMBERS_STAND, Rulebook
from apocrypha_tui.core.table import Part, part_by_id
from apocrypha_tui.core.text import identity
from apocrypha_tui.features.adversaries.rules.hurting import settle_change
from apocrypha_tui.features.adversaries.rules.placing import bring
from apocrypha_tui.features.adversaries.rules.reading import last_foe
from apocrypha_tui.features.adversaries.rules.writing_up import (
    AddFoe,
    EditFoe,
    add_command,
    add_usage,
    edit_command,
    edit_usage,
    put_edited,
)
from apocrypha_tui.features.adversaries.state import FOE_LIMIT
from apocrypha_tui.games.apocrypha.rules.keywords import read_rated
from apocrypha_tui.games.apocrypha.rules.state import (
    Ability,
    AbilityKind,
    Adversary,
    Context,
    FoeKeyword,
)

book = Rulebook("Adversaries", traits=Trait.SECRET_NAMES)
_KINDS: tuple[AbilityKind, ...] = ("light", "deep", "heal", "summon")
_ABILITY = 'ability NAME COST [story|light|deep|heal N|summon MINION N] [effect "TEXT"]'
_Part = TypeVar("_Part", bound=Part)


def _read_kind(args: Args) -> AbilityKind | None:
    """`story +1` is a keyword."""
    if args.at("story") and not args.following().at_number():
        args.choice("story")
        return "story"
    return args.flag(*_KINDS)


def _read_keyword(_: Context, args: Args) -> FoeKeyword:
    name, modifier = read_rated(args)
    return FoeKeyword(name=name, modifier=modifier)


def _read_ability(_: Context, args: Args, known: Sequence[Ability] = ()) -> Ability:
    """What is not named stays as it is in the known ability of that name."""
    name, cost = args.name("the ability's name"), args.number("the ability's cost", 0, 99)
    ability = replace(_namesake(known, name) or Ability(name=name), name=name, cost=cost)
    if does := _read_kind(args):
        minion = args.name("the minion's name") if does == "summon" else ""
        amount = ability.amount if does == ability.does else 1
        if does != "story" and args.at_number():
            amount = args.number("the amount", 1, FOE_LIMIT)
        ability = replace(ability, does=does, minion=minion, amount=amount)
    return replace(ability, effect=args.texts("effect").get("effect", ability.effect))


def _require_distinct(keywords: Sequence[FoeKeyword], abilities: Sequence[Ability]) -> None:
    require_distinct("a keyword", keywords)
    require_distinct("an ability", abilities)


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


class _NewParts(Command):
    keywords: Annotated[
        tuple[Annotated[FoeKeyword, Reads(_read_keyword)], ...], Clause(bare=True)
    ] = ()
    abilities: Annotated[
        tuple[Annotated[Ability, Reads(_read_ability)], ...], Clause("ability")
    ] = ()


class AddAdversary(AddFoe, _NewParts):
    pass


@book.rule(
    add_command(Adversary, AddAdversary),
    add_usage(Adversary, '"KEYWORD +N" ...', f"[{_ABILITY}]..."),
    'foe add "Mud Crab" minor vs 12 threshold 2 "Pincers +1" "Shell +2" '
    "ability Nip 1 light count 3",
    assistant=FREE,
)
def add(context: Context, command: AddAdversary) -> None:
    """Put an adversary in play, or with `waiting` prepare it out of the players' sight."""
    _require_distinct(command.keywords, command.abilities)
    keywords, abilities = _merged((), command.keywords), _merged((), command.abilities)
    foe = replace(command.sheet(Adversary), keywords=keywords, abilities=abilities)
    bring(context, foe.fresh(), command.count, waiting=command.waiting)
    _mind_the_tier(context, foe)


def _read_part(context: Context, args: Args) -> tuple[FoeKeyword, ...]:
    """A keyword, an ability or a drop. Each builds on those before it, and may change any list."""
    foe, edit = last_foe(context, args.fields), _EDIT.model_validate(args.fields)
    if args.flag("drop"):
        edit = _read_drop(args, foe, edit)
    elif args.flag("ability"):
        ability = _read_ability(context, args, _edited(foe, edit).abilities)
        edit = replace(edit, abilities=_with_part(args, edit.abilities, ability))
    else:
        edit = replace(edit, keywords=_with_part(args, edit.keywords, _read_keyword(context, args)))
    args.fields |= {field: value for field, value in edit if isinstance(value, tuple)}
    return edit.keywords


class EditAdversary(EditFoe):
    """Parts are dropped first, and then those given are written in."""

    dropped_keywords: tuple[PartId, ...] = ()
    dropped_abilities: tuple[PartId, ...] = ()
    keywords: Annotated[tuple[FoeKeyword, ...], Reads(_read_part), Clause(bare=True)] = ()
    abilities: tuple[Ability, ...] = ()


_EDIT = edit_command(Adversary, EditAdversary)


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
        edit.applied_to(foe),
        keywords=_merged(keywords, new_keywords),
        abilities=_merged(abilities, new_abilities),
        pool=pool,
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


def _with_part(args: Args, earlier: tuple[_Part, ...], new: _Part) -> tuple[_Part, ...]:
    """A part that a line gives twice must be the same both times."""
    old = _namesake(earlier, new.name)
    if old and replace(old, name=new.name, stable_id=new.stable_id) != new:
        args.repeated(new.name)
    return _merged(earlier, [new])


@book.rule(
    _EDIT,
    edit_usage(Adversary, '["KEYWORD +N"]... [ability ...]... [drop KEYWORD|ABILITY]...'),
    'foe edit {foe} threshold 9 "Old Grudge +2" -- It was meant to be tougher.',
    assistant=NUMBERS_STAND,
)
def edit(context: Context, command: EditAdversary) -> None:
    """Correct an adversary. Only what is named changes, and a new keyword or ability is added."""
    foe = context.any_foe(command.foe)
    _require_distinct(command.keywords, command.abilities)
    put_edited(context, foe, new := _edited(foe, command))
    _mind_the_tier(context, new)
    settle_change(context, foe, new)
