"""The roll: two dice and a skill, perhaps as an attack. `resolution.py` has what it does."""

from apocrypha_tui.core.model import FoeId, PartId, replace
from apocrypha_tui.core.rolls import DieKind, Numbers, Roll
from apocrypha_tui.core.table import Option
from apocrypha_tui.core.text import NAME_LIMIT, shorten
from apocrypha_tui.features.rolls.rules.commands import CallForRolls, MakeRoll, saved_as
from apocrypha_tui.features.rolls.rules.game_rolls import (
    Attacks,
    Examples,
    GameRolls,
    WaitingBonus,
    say_states,
)
from apocrypha_tui.features.rolls.rules.rolling import same_modifier
from apocrypha_tui.features.rolls.rules.scoring import Sum
from apocrypha_tui.games.aprpg.rules.harm_and_stress import offer_scar
from apocrypha_tui.games.aprpg.rules.pack import AprpgRules
from apocrypha_tui.games.aprpg.rules.resolution import (
    OUTCOMES,
    apply_roll,
    bands,
    one_tier_up,
    say_options,
)
from apocrypha_tui.games.aprpg.rules.state import (
    LUCKY,
    RAISED,
    Adventurer,
    AprpgTable,
    Context,
    Enemy,
    Wound,
)


class RollSkill(MakeRoll):
    model_config = saved_as(option="skill", untargeted="no_target", damage="harm")


class Attack(RollSkill):
    foe: FoeId


class CallForSkill(CallForRolls):
    model_config = saved_as(option="skill", damage="harm")


def with_modifier(rules: AprpgRules, roll: Roll, modifier: int) -> Roll:
    """Scored from its dice again. Luck's total stays, and so does the step that an Aspect gave."""
    if LUCKY in roll.marks or modifier == roll.modifier:
        return replace(roll, modifier=modifier)
    now = ROLLS.scored(rules, replace(roll, modifier=modifier))
    return replace(now, outcome=one_tier_up(now.outcome)) if RAISED in roll.marks else now


class AprpgRolls(GameRolls[AprpgTable, AprpgRules, Adventurer, Enemy]):
    outcomes = OUTCOMES
    dice_count = 2
    summary = (
        "Roll 2d6 and a skill. A failure gives Experience, unless the roll is `tokenless`. "
        "By house rule, `hold` keeps a waiting bonus for later."
    )
    examples = Examples(
        roll="roll {pc} sharp -- Or the trail goes cold.",
        call="call all with swift -- Or the bridge takes them.",
        overrule="roll {pc} sharp dice 1 2\noverrule mixed_success -- The door was ajar.",
        adjust="roll {pc} sharp dice 3 3\nadjust {pc} +1 -- She had the map.",
    )
    option = "skill"
    has_targets = has_tokens = True
    attacks = Attacks[AprpgRules](
        Attack, "harm", track=lambda rules: rules.harm.name, usual=lambda rules: rules.combat.harm
    )
    waiting_bonus = WaitingBonus[AprpgRules, Adventurer](
        amount=lambda who, at_foe: who.bonus(attack=at_foe),
        may_be_held=lambda rules: rules.rulings.bonus_can_be_held,
    )
    wound_track = "harm"
    roll_type = RollSkill
    call_type = CallForSkill

    def scoring(self, rules: AprpgRules, numbers: Numbers) -> Sum:
        return Sum((DieKind("", rules.dice.sides),) * 2, numbers.modifier, bands(rules))

    def options(self, table: AprpgTable, who: Adventurer | None) -> list[Option]:
        return [Option(skill.id, skill.name) for skill in table.skills]

    def options_in(self, rules: AprpgRules, table: AprpgTable) -> list[Option]:
        return [Option(skill.id, skill.name) for skill in (*rules.skills.listed, *table.skills)]

    def value(self, rules: AprpgRules, table: AprpgTable, who: Adventurer, option: PartId) -> int:
        return who.value_of(table.skill(option))

    def apply(self, context: Context, roll: Roll) -> None:
        apply_roll(context, roll, None)
        say_options(context, roll, None)

    def amend(
        self, context: Context, roll: Roll, left: AprpgTable, wound: Wound | None = None
    ) -> None:
        """The wound of the first result carries over, unless `wound` amends that."""
        with self.amending(context, roll, left):
            apply_roll(context, context.roll or roll, wound or next(iter(left.open_wounds), None))
        say_options(context, roll, left.last_roll)

    def arithmetic(self, rules: AprpgRules, roll: Roll) -> str:
        lucky = f", Luck makes it {roll.total}" if LUCKY in roll.marks else ""
        return super().arithmetic(rules, roll) + rules.worded(lucky)

    def adjusted(self, context: Context, first: Roll, now: Roll) -> Roll:
        if now.bonus == first.bonus:
            raise same_modifier(first)
        scored = with_modifier(context.rules, first, now.modifier)
        return replace(scored, bonus=now.bonus, reason=shorten(context.text, NAME_LIMIT))

    def say_sheet_changes(self, context: Context, was: Adventurer, now: Adventurer) -> None:
        for what, more in (
            ("attack", now.next_attack - was.next_attack),
            ("roll", now.next_roll - was.next_roll),
        ):
            if more:
                waits = "waits" if more > 0 else "no longer waits"
                context.say(f"+{abs(more)} {waits} for {now.name}'s next {what}")
        say_states(context, was, now, (c.name for c in was.conditions if c not in now.conditions))
        if now.stress > was.stress:
            offer_scar(context, now)


ROLLS = AprpgRolls()
