"""The state and the rules: a pool of dice for each knack, and a lantern's Oil."""

from typing import Annotated, Literal

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import Count, PartId, Positive, replace
from apocrypha_tui.core.reading import (
    Ask,
)
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rolls import DieKind, Numbers, Outcome, Roll
from apocrypha_tui.core.rulebook import Rulebook
from apocrypha_tui.core.table import Option
from apocrypha_tui.features.advancement.rules import Advance, Advancement, Gain, Picks
from apocrypha_tui.features.advancement.state import Levelled
from apocrypha_tui.features.adversaries.state import Figure, Foe, HurtTrack
from apocrypha_tui.features.party.rules.party import NewCharacter, join_party
from apocrypha_tui.features.party.rules.reading import Who
from apocrypha_tui.features.party.rules.sheet import Item, Section, Sheet
from apocrypha_tui.features.rolls.rules.game_rolls import Examples, GameRolls
from apocrypha_tui.features.rolls.rules.grammar import RollGrammar, roll_book
from apocrypha_tui.features.rolls.rules.scoring import Band, Scoring
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.tracks.state import State, Tally, Track
from apocrypha_tui.games.from_file.rules.scoring import Highest, Lowest

Knack = Literal["nerve", "wits"]
KNACKS: tuple[Knack, ...] = ("nerve", "wits")


class LanternRules(Rules):
    sides: Positive
    oil: Positive
    lore: Positive


class Bearer(Levelled):
    best: Knack

    def modifier(self, knack: str) -> int:
        return 3 if knack == self.best else 1


class Shade(Foe):
    noun, plural = "shade", "shades"

    depth: Annotated[Positive, Figure("depth", "How much Light dispels it?", high=9)] = 2
    light: Annotated[Count, HurtTrack("Light", limit="depth")] = 0


class LanternTable(Table):
    characters: tuple[Bearer, ...] = ()
    foes: tuple[Shade, ...] = ()


Context = RuleContext[LanternTable, LanternRules, Bearer, Shade]
book = Rulebook("Lanterns")


class AddBearer(NewCharacter):
    best: Annotated[Knack, Ask("Best at")]


@book.rule(AddBearer, "pc add NAME nerve|wits", "pc add Wick nerve", traits=Trait.MAKES_CHARACTER)
def add(context: Context, command: AddBearer) -> None:
    """Make a character, who is good at one knack."""
    who = Bearer(name=command.name, concept=command.concept, best=command.best)
    join_party(context, who)


class Ventures(GameRolls[LanternTable, LanternRules, Bearer, Shade]):
    outcomes = {
        "blaze": Outcome("BLAZE", "triumph", True, "every shadow flees"),
        "light": Outcome("LIGHT", "good", True, "the way is clear"),
        "dark": Outcome("DARK", "bad", False, "the lantern gutters"),
    }
    dice_count = None
    summary = "Roll a die for each point of a knack, and keep the highest. The dark burns 1 Oil."
    examples = Examples(
        roll="roll Wick wits +1",
        call="call all with nerve",
        overrule="roll Wick wits\noverrule light -- The moon is out.",
        adjust="roll Wick wits\nadjust Wick +1 -- A mirror.",
    )
    option = "knack"

    def scoring(self, rules: LanternRules, numbers: Numbers) -> Scoring:
        die, top = DieKind("", rules.sides), rules.sides
        bands = Band("blaze", top, matches=2), Band("light", top - 1), Band("dark")
        if numbers.modifier < 1:
            return Lowest((die, die), bands)
        return Highest((die,) * numbers.modifier, bands)

    def options(self, table: LanternTable, who: Bearer | None) -> list[Option]:
        return [Option(PartId(knack), knack.title()) for knack in KNACKS]

    def value(self, rules: LanternRules, table: LanternTable, who: Bearer, option: PartId) -> int:
        return who.modifier(option)

    def apply(self, context: Context, roll: Roll) -> None:
        if roll.outcome == "dark" and context.held("oil", roll.who):
            context.pay("oil", 1, "The dark", roll.who)
        elif roll.outcome != "dark":
            context.add("lore", 1, roll.who)


class Refill(Command):
    who: Who


@book.rule(Refill, "refill WHO", "refill Wick", seats=True)
def refill(context: Context, command: Refill) -> None:
    """Fill a lantern."""
    who = context.character(command.who)
    if context.held("oil", who.id) >= context.rules.oil:
        raise Refusal(f"{who.name}'s lantern is full.")
    context.store(context.tracks["oil"], context.rules.oil, who)
    context.say(f"{who.name} refills the lantern")


def _other_knacks(who: Bearer, table: LanternTable) -> list[Option]:
    return [Option(PartId(knack), knack.title()) for knack in KNACKS if knack != who.best]


def _retrain(context: Context, who: Bearer, command: Advance) -> None:
    context.put(replace(who, best=command.part))
    context.say(f"now best at {command.part}")


def _top_up(context: Context, who: Bearer, command: Advance) -> None:
    refill(context, Refill(who=who.id))


class Lanterns(Game[LanternTable, LanternRules, Bearer, Shade]):
    id = "lanterns"
    title = "Lanterns"
    table_type = LanternTable
    rules_type = LanternRules
    character_type = Bearer
    foe_type = Shade
    rolls = Ventures()
    rulebooks = (roll_book(RollGrammar(rolls)), book)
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
        return [oil, Track("lore", "Lore", rules.lore)]

    def sheet(self, character: Bearer, table: LanternTable, rules: LanternRules) -> Sheet:
        knacks = [Item(knack.title(), character.modifier(knack), id=knack) for knack in KNACKS]
        return Sheet([Section("Knacks", knacks, "knacks", noun="Knack", row=True)])
