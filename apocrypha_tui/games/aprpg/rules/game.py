"""APRPG, as the engine sees it."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from apocrypha_tui.core.facts import Highlight
from apocrypha_tui.core.model import LARGEST, Json, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import identity, some
from apocrypha_tui.features.table.rules.game import Cap, Game, RollOption
from apocrypha_tui.games.aprpg.rules import (
    calls,
    characters,
    combat,
    corrections,
    growth,
    roll_amendments,
    rolls,
    tracks,
    wounds,
)
from apocrypha_tui.games.aprpg.rules.odds import OUTCOMES, odds
from apocrypha_tui.games.aprpg.rules.pack import STRANGE, USUAL_SKILLS, AprpgRules
from apocrypha_tui.games.aprpg.rules.state import Adventurer, AprpgTable, Context, Enemy, State


def _take_up_skills(context: Context, before: AprpgRules) -> None:
    """Put the skills of new house rules on the table, and any added ones on every sheet."""
    skills, table = context.rules.skills, context.table
    listed = skills.listed
    renamed = skills.strange.name != before.skills.strange.name
    taken = identity(table.strange) in {identity(s.name) for s in listed if s.id != STRANGE}
    context.table = replace(table, house_skills=() if listed == USUAL_SKILLS else listed)
    if table.strange not in ("", "Strange") and (renamed or taken):
        context.table = replace(context.table, strange="Strange")
        context.say(f"The fifth skill is {skills.strange.name}")
    for skill in listed[len(USUAL_SKILLS) :]:
        without = [who for who in context.characters if skill.id not in who.added_skills]
        for who in without:
            context.put(who.with_value(skill, skill.value))
        if without:
            context.say(f"{skill.name} is {skill.value:+d} for {some([c.name for c in without])}")


class Aprpg(Game[AprpgTable, AprpgRules, Adventurer, Enemy]):
    id = "aprpg"
    title = "APRPG"
    table_type = AprpgTable
    rules_type = AprpgRules
    character_type = Adventurer
    foe_type = Enemy
    outcomes = OUTCOMES
    rulebooks = (
        rolls.book,
        roll_amendments.book,
        calls.book,
        wounds.book,
        tracks.book,
        corrections.book,
        characters.book,
        growth.book,
        combat.book,
    )
    public_fields = ("strange", "house_skills", "wounds", "wound", "combat")
    ledger = {
        "harm": "Harm taken",
        "stress": "Stress marked",
        "luck": "Luck spent",
        "experience": "Experience gained",
    }
    captions = {
        **{skill.id: skill.name for skill in USUAL_SKILLS},
        "harm": "Harm",
        "stress": "Stress",
        "luck": "Luck",
        "xp": "Experience",
        "unstable": "Unstable",
        "shaken": "Shaken",
        "level_up_pending": "due a level-up",
        "next_attack": "bonus for the next attack",
        "next_roll": "bonus for the next roll",
        "combat": "fight",
    }
    options = "skills"

    def new_table(self, rules: AprpgRules) -> AprpgTable:
        return AprpgTable()

    def odds(
        self, rules: AprpgRules, modifier: int, difficulty: int | None
    ) -> Mapping[str, Fraction]:
        if difficulty is not None:
            raise Refusal("APRPG has no difficulties: give only the modifier.")
        return odds(rules.dice, modifier)

    def describe_table(self, table: AprpgTable, rules: AprpgRules) -> Json:
        fight = table.combat
        return {
            "strange": table.fifth_skill or None,
            "combat": fight
            and {
                "round": fight.round,
                "order": [c.name for c in table.fighters],
                "acted": [c.name for c in table.fighters if c.id in fight.acted],
            },
        }

    def describe_character(
        self, character: Adventurer, table: AprpgTable, rules: AprpgRules
    ) -> Json:
        return {
            "skills": {skill.id: character.value_of(skill) for skill in table.skills},
            **character.model_dump(include={"harm", "stress", "luck", "xp", "unstable"}),
            "shaken": character.shaken(rules),
            "level_up_pending": character.level_up_pending(rules),
            "dying": character.dying(rules),
            "doomed": not character.luck,
            "next_attack": character.next_attack,
            "next_roll": character.next_roll,
            "aspects": [aspect.model_dump(exclude={"stable_id"}) for aspect in character.aspects],
            "conditions": [
                c.model_dump(include={"name", "kind", "severity"}) for c in character.conditions
            ],
        }

    def describe_foe(self, foe: Enemy, rules: AprpgRules) -> Json:
        return {"harm": foe.harm, "takes": foe.takes, "deals": foe.deals}

    def describe_foe_as_shown(self, foe: Enemy, rules: AprpgRules) -> Json:
        return self.describe_foe(foe, rules) | {"harm": foe.marked}

    def table_lines(self, table: AprpgTable, rules: AprpgRules) -> list[str]:
        order = ", ".join(who.name for who in table.fighters)
        return [f"Round {table.combat.round}: {order}"] if table.combat else []

    def character_lines(
        self, character: Adventurer, table: AprpgTable, rules: AprpgRules
    ) -> list[str]:
        figures = [
            f"{rules.harm.name} {character.harm}/{rules.harm.boxes}",
            f"{rules.stress.name} {character.stress}/{rules.stress.boxes}",
            f"{rules.luck.name} {character.luck} left",
            f"{rules.experience.name} {character.xp}/{rules.experience.level_at}",
        ]
        return [
            " · ".join([character.name, *figures, *character.states(rules)]),
            ", ".join(f"{s.name} {character.value_of(s):+d}" for s in table.skills),
            *(f"{aspect.kind.title()}: {aspect.title}" for aspect in character.aspects),
            *(
                f"Condition: {c.name} ({c.kind} {c.severity}, {c.age(table)})"
                for c in character.conditions
            ),
        ]

    def foe_figures(self, foe: Enemy, rules: AprpgRules) -> str:
        return f"{rules.harm.name} {foe.marked}/{foe.takes} · deals {foe.deals}"

    def foe_in_public(self, foe: Enemy) -> list[str]:
        return [f"Harm {foe.marked}"]

    def roll_options(self, character: Adventurer, table: AprpgTable) -> list[RollOption]:
        return [RollOption(skill.id, skill.name) for skill in table.skills]

    def open_threads(self, table: AprpgTable, rules: AprpgRules) -> Iterator[Highlight]:
        for who in table.fighters:
            deeds = [
                "has a level-up to choose" if state is State.LEVEL_UP else f"is {state.lower()}"
                for state in who.states(rules)
            ]
            if who.harm and not who.dying(rules):
                deeds.append(f"has {who.harm} {rules.harm.name}")
            for held in who.conditions:
                deeds.append(f"carries the Condition “{held.name}” (severity {held.severity})")
            yield from (Highlight(subject=who.name, deed=deed) for deed in deeds)

    def burdens(self, table: AprpgTable, rules: AprpgRules) -> Iterator[Highlight]:
        for who in table.fighters:
            if states := who.states(rules):
                yield Highlight(subject=who.name, deed=", ".join(states).lower())
        held = [(who, condition) for who in table.fighters for condition in who.conditions]
        for who, condition in sorted(held, key=lambda pair: (pair[1].session, pair[1].scene)):
            deed = f"{condition.name} (severity {condition.severity}, {condition.age(table)})"
            yield Highlight(subject=who.name, deed=deed)

    def caps(self, table: AprpgTable, rules: AprpgRules) -> Iterator[Cap]:
        yield from super().caps(table, rules)
        most_xp = LARGEST if rules.rulings.experience_carries_over else rules.experience.level_at
        for who in table.characters:
            own = f"{who.name}'s"
            yield Cap(f"{own} {rules.harm.name}", "harm", who.harm, rules.harm.boxes)
            yield Cap(f"{own} {rules.stress.name}", "stress", who.stress, rules.stress.boxes)
            yield Cap(f"{own} {rules.luck.name}", "luck", who.luck, rules.luck.points)
            yield Cap(f"{own} {rules.experience.name}", "xp", who.xp, most_xp, outlasts_rules=True)

    def fit_to_rules(self, context: Context, before: AprpgRules) -> None:
        def capped(who: Adventurer, track: str, held: int, cap: int) -> int:
            if held > cap:
                context.say(f"{who.name}'s {track} {held}→{cap}, the new cap")
            return min(held, cap)

        rules = context.rules
        _take_up_skills(context, before)
        for who in context.characters:
            fitted = replace(
                who,
                harm=capped(who, rules.harm.name, who.harm, rules.harm.boxes),
                stress=capped(who, rules.stress.name, who.stress, rules.stress.boxes),
                luck=capped(who, rules.luck.name, who.luck, rules.luck.points),
            )
            if fitted != who:
                context.put(fitted)


GAME = Aprpg()
