"""The state and the rules: three dice and a knack against a target, and a lantern's Oil."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from itertools import product
from typing import Annotated, Literal

from apocrypha_tui.core.command import Command, RollCommand
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.ids import PartId
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import Positive, replace
from apocrypha_tui.core.reading import reads_name
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rolls import Outcome, Roll
from apocrypha_tui.core.rulebook import Rulebook
from apocrypha_tui.core.rules import Rules
from apocrypha_tui.core.text import Name
from apocrypha_tui.features.advancement.rules import Advance, Advancement, Gain, Option, Picks
from apocrypha_tui.features.advancement.state import Levelled
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.party.rules.reading import Who, read_character
from apocrypha_tui.features.party.rules.sheet import Item, Section, Sheet
from apocrypha_tui.features.rolls.rules.reading import read_faces
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.rules.game import Game, RollOption
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.tracks.state import State, Tally, Track

Knack = Literal["nerve", "wits"]
KNACKS: tuple[Knack, ...] = ("nerve", "wits")
OUTCOMES = {
    "light": Outcome("LIGHT", "good", True, "the way is clear"),
    "dark": Outcome("DARK", "bad", False, "the lantern gutters"),
}


class LanternRules(Rules):
    sides: Positive
    target: Positive
    oil: Positive


class Bearer(Levelled):
    best: Knack

    def modifier(self, knack: Knack) -> int:
        return 2 if knack == self.best else 0


class LanternTable(Table):
    characters: tuple[Bearer, ...] = ()


Context = RuleContext[LanternTable, LanternRules, Bearer, Foe]
book = Rulebook("Lanterns")


class AddBearer(Command):
    name: Annotated[Name, reads_name("the character's name")]
    best: Knack


@book.rule(AddBearer, "pc add NAME nerve|wits", "pc add Wick nerve", traits=Trait.MAKES_CHARACTER)
def add(context: Context, command: AddBearer) -> None:
    """Make a character, who is good at one knack."""
    context.add_character(Bearer(name=command.name, best=command.best))
    context.say(f"{command.name} lights a lantern")


class Venture(RollCommand):
    knack: Knack


def _read_venture(context: Context, args: Args) -> Venture:
    who, knack = read_character(context, args), args.choice(*KNACKS)
    return Venture(who=who.id, knack=knack, faces=read_faces(args, *[context.rules.sides] * 3))


@book.rule(
    Venture, "roll WHO nerve|wits [dice A B C]", "roll Wick wits", read=_read_venture, seats=True
)
def roll(context: Context, command: Venture) -> None:
    """Roll three dice and a knack. Falling short burns 1 Oil."""
    who = context.character(command.who)
    dice = context.throw(command, [context.rules.sides] * 3)
    modifier = who.modifier(command.knack) + command.bonus
    total = sum(dice) + modifier
    outcome = "light" if total >= context.rules.target else "dark"
    context.roll = Roll(
        entry=context.n,
        who=who.id,
        name=who.name,
        option=PartId(command.knack),
        using=command.knack.title(),
        dice=dice,
        modifier=modifier,
        total=total,
        outcome=outcome,
    )
    context.say(f"{who.name} ventures with {command.knack}: {total} {OUTCOMES[outcome].label}")
    if outcome == "dark" and context.held("oil", who.id):
        context.pay("oil", 1, "The dark", who.id)
    if outcome == "light":
        context.add("lore", 1, who.id)


class Refill(Command):
    who: Who


@book.rule(Refill, "refill WHO", "refill Wick", seats=True)
def refill(context: Context, command: Refill) -> None:
    """Fill a lantern."""
    who = context.character(command.who)
    if context.held("oil", who.id) >= context.rules.oil:
        raise Refusal(f"{who.name}'s lantern is full.")
    context.store(context.tracks["oil"], context.rules.oil, who.id)
    context.say(f"{who.name} refills the lantern")


def _other_knacks(who: Bearer, table: LanternTable) -> list[Option]:
    return [Option(PartId(knack), knack.title()) for knack in KNACKS if knack != who.best]


def _retrain(context: Context, who: Bearer, command: Advance) -> None:
    context.put(replace(who, best=command.part))
    context.say(f"now best at {command.part}")


def _top_up(context: Context, who: Bearer, command: Advance) -> None:
    refill(context, Refill(who=who.id))


class Lanterns(Game[LanternTable, LanternRules, Bearer, Foe]):
    id = "lanterns"
    title = "Lanterns"
    table_type = LanternTable
    rules_type = LanternRules
    character_type = Bearer
    foe_type = Foe
    outcomes = OUTCOMES
    rulebooks = (book,)
    options = "knacks"
    advancement = Advancement(
        track="lore",
        gains=(
            Gain("knack", "k", "Another knack", _retrain, Picks("knack", "Take up", _other_knacks)),
            Gain("oil", "o", "A full lantern", _top_up),
        ),
    )

    def define_tracks(self, rules: LanternRules) -> list[Track]:
        dark = State("Dark", at_most=0, words="in the dark")
        oil = Track("oil", "Oil", rules.oil, rules.oil, (dark,), spent=Tally("oil", "burnt"))
        return [oil, Track("lore", "Lore", 2)]

    def sheet(self, character: Bearer, table: LanternTable, rules: LanternRules) -> Sheet:
        knacks = [Item(knack.title(), character.modifier(knack), id=knack) for knack in KNACKS]
        return Sheet([Section("Knacks", knacks, "knacks", noun="Knack", row=True)])

    def odds(
        self, rules: LanternRules, modifier: int, difficulty: int | None
    ) -> Mapping[str, Fraction]:
        throws = product(range(1, rules.sides + 1), repeat=3)
        counts = Counter("light" if sum(t) + modifier >= rules.target else "dark" for t in throws)
        return {outcome: Fraction(counts[outcome], counts.total()) for outcome in OUTCOMES}

    def roll_options(self, character: Bearer, table: LanternTable) -> list[RollOption]:
        return [RollOption(PartId(knack), knack.title()) for knack in KNACKS]
