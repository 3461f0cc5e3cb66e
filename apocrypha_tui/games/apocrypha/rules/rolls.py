"""The roll, and what its outcome does."""

from typing import TYPE_CHECKING

from apocrypha_tui.core.model import PartId, given
from apocrypha_tui.core.rolls import Numbers, Roll
from apocrypha_tui.core.table import Option
from apocrypha_tui.features.adversaries.rules.hurting import hurt_foe
from apocrypha_tui.features.rolls.rules.commands import MakeRoll, saved_as
from apocrypha_tui.features.rolls.rules.game_rolls import (
    TOKENLESS,
    Difficulty,
    Examples,
    GameRolls,
)
from apocrypha_tui.games.apocrypha.rules.dice import OUTCOMES, HopeAndFear, hope_and_fear
from apocrypha_tui.games.apocrypha.rules.keywords import KEYWORDS
from apocrypha_tui.games.apocrypha.rules.pack import ApocryphaRules
from apocrypha_tui.games.apocrypha.rules.state import Adversary, ApocryphaTable, Context, Hero

if TYPE_CHECKING:
    from apocrypha_tui.features.rolls.rules.dice import Throw

FORGONE = "forgo"
REROLLED = "reroll"
"""A roll's `marks` may hold these two, and `TOKENLESS`."""


def can_forgo(roll: Roll) -> bool:
    return roll.outcome == "failure_hope" and not {FORGONE, TOKENLESS} & {*roll.marks}


class RollDice(MakeRoll):
    model_config = saved_as(option="keyword")


class ApocryphaRolls(GameRolls[ApocryphaTable, ApocryphaRules, Hero, Adversary]):
    outcomes = OUTCOMES
    dice_count = 2
    summary = "Roll Hope and Fear with a keyword. With real dice, give the Hope die first."
    examples = Examples(
        roll="roll {pc} {keyword} vs hard -- Or the cargo sinks.\n"
        'roll {pc} at {foe} +1 for "the high ground" dice 10 4',
        call="call all vs hard -- Or the bridge takes them.",
        overrule="roll {pc} dice 3 9\noverrule success_fear -- The door was ajar.",
        adjust="roll {pc} dice 8 5\nadjust {pc} +1 -- A rope.",
    )
    option = "keyword"
    common_options = False
    option_is_optional = True
    difficulty = Difficulty[ApocryphaRules, Adversary](
        usual=lambda rules: rules.difficulty.usual,
        presets=lambda rules: rules.difficulty.presets,
        of_foe=lambda foe: foe.difficulty,
    )
    has_aims = True
    has_targets = has_tokens = seats_wait_for_call = True
    amendments_cost = "hope"
    marks_of_the_outcome = (FORGONE,)
    roll_type = RollDice

    def scoring(self, rules: ApocryphaRules, numbers: Numbers) -> HopeAndFear:
        against = given(numbers.difficulty, rules.difficulty.usual)
        return hope_and_fear(rules.dice.sides, numbers.modifier, against)

    def options(self, table: ApocryphaTable, who: Hero | None) -> list[Option]:
        return [Option(keyword.id, keyword.name) for keyword in who.keywords] if who else []

    def value(self, rules: ApocryphaRules, table: ApocryphaTable, who: Hero, option: PartId) -> int:
        return KEYWORDS.find(who, option).effective(rules)

    def apply(self, context: Context, roll: Roll) -> None:
        gives = context.rules.outcomes[roll.outcome]
        if roll.spent:
            context.pay("hope", roll.spent, "A reroll", roll.who)
        if TOKENLESS not in roll.marks:
            context.add("hope", 0 if FORGONE in roll.marks else gives.hope, roll.who)
            context.add("fear", gives.fear)
        # After an amendment of an earlier roll, its target may be down already.
        if roll.target and gives.stress and (foe := context.target_of(roll)).status != "defeated":
            hurt_foe(context, foe, gives.stress, roll.aim)
        if roll.outcome in ("critical_success", "critical_failure"):
            using = f" with {roll.using}" if roll.using else ""
            deed = f"had a {OUTCOMES[roll.outcome].label.lower()}{using}"
            context.highlight(context.sheet(roll.who).name, deed)

    def announce(self, context: Context, roll: Roll) -> None:
        move = f"{roll.move.name}: " if roll.move else ""
        context.say(f"{roll.name} rolls {move}{self.result(context.rules, roll)}")
        if roll.using:
            context.say(f"with {roll.using}", role="roll")
        if roll.target and not context.rules.outcomes[roll.outcome].stress:
            context.say(f"at {roll.target}", role="roll")

    def name_throw(self, throw: "Throw") -> str | None:
        request = throw.request
        labelled = zip(request.groups, throw.faces, strict=True)
        dice = {str(group).casefold(): faces[0] for group, faces in labelled if group.times > 0}
        if len(throw.faces) != 2 or dice.keys() != {"hope 1d12", "fear 1d12"}:
            return None
        hope, fear = dice["hope 1d12"], dice["fear 1d12"]
        if request.threshold is None:
            return "critical" if hope == fear else "hope" if hope > fear else "fear"
        return hope_and_fear(12, request.modifier, request.threshold).score((hope, fear)).outcome


ROLLS = ApocryphaRolls()
