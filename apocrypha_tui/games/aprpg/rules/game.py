"""APRPG, as the engine sees it."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from apocrypha_tui.engine.game import Game
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.games.aprpg.rules.odds import OUTCOMES, odds
from apocrypha_tui.games.aprpg.rules.pack import AprpgRules
from apocrypha_tui.games.aprpg.rules.state import Adventurer, AprpgTable, Enemy, Play

_MODULES = ("rolls", "wounds", "tracks", "characters", "growth", "combat")


class Aprpg(Game[AprpgTable, AprpgRules, Adventurer, Enemy]):
    id = "aprpg"
    title = "APRPG"
    table_type = AprpgTable
    rules_type = AprpgRules
    character_type = Adventurer
    foe_type = Enemy
    outcomes = OUTCOMES
    rule_modules = tuple(f"{__package__}.{module}" for module in _MODULES)
    public_fields = ("strange", "wound", "combat")
    ledger = {
        "harm": "Harm taken",
        "stress": "Stress marked",
        "luck": "Luck spent",
        "experience": "Experience gained",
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

    def describe_table(self, table: AprpgTable, rules: AprpgRules) -> dict[str, Any]:
        combat = table.combat
        return {
            "strange": table.strange or None,
            "combat": combat
            and {
                "round": combat.round,
                "order": [c.name for c in table.fighters],
                "acted": [c.name for c in table.fighters if c.id in combat.acted],
            },
        }

    def describe_character(
        self, character: Adventurer, table: AprpgTable, rules: AprpgRules
    ) -> dict[str, Any]:
        return {
            "skills": {skill.key: character.skills.of(skill) for skill in table.skills},
            **character.model_dump(include={"harm", "stress", "luck", "xp", "unstable"}),
            "shaken": character.shaken(rules),
            "level_up_pending": character.level_up_pending(rules),
            "dying": character.dying(rules),
            "doomed": not character.luck,
            "next_attack": character.next_attack,
            "next_roll": character.next_roll,
            "aspects": [aspect.model_dump() for aspect in character.aspects],
            "conditions": [
                c.model_dump(include={"name", "kind", "severity"}) for c in character.conditions
            ],
        }

    def describe_foe(self, foe: Enemy, rules: AprpgRules) -> dict[str, Any]:
        return {"harm": foe.harm, "takes": foe.takes, "deals": foe.deals}

    def table_lines(self, table: AprpgTable, rules: AprpgRules) -> list[str]:
        order = ", ".join(who.name for who in table.fighters)
        return [f"Round {table.combat.round}: {order}"] if table.combat else []

    def character_lines(
        self, character: Adventurer, table: AprpgTable, rules: AprpgRules
    ) -> list[str]:
        tracks = [
            f"Harm {character.harm}/{rules.harm.boxes}",
            f"Stress {character.stress}/{rules.stress.boxes}",
            f"Luck {character.luck} left",
            f"Experience {character.xp}/{rules.experience.level_at}",
        ]
        return [
            " · ".join([character.name, *tracks, *character.states(rules)]),
            ", ".join(f"{s.name} {character.skills.of(s):+d}" for s in table.skills),
            *(f"{aspect.kind.title()}: {aspect.title}" for aspect in character.aspects),
            *(
                f"Condition: {c.name} ({c.kind} {c.severity}, {c.age(table)})"
                for c in character.conditions
            ),
        ]

    def foe_lines(self, foe: Enemy, rules: AprpgRules) -> list[str]:
        return [f"{foe.name} · Harm {foe.harm}/{foe.takes} · deals {foe.deals}"]

    def foe_in_public(self, foe: Enemy) -> list[str]:
        return [f"Harm {foe.harm}"]

    def roll_options(self, character: Adventurer, table: AprpgTable) -> list[str]:
        return [skill.name for skill in table.skills]

    def open_threads(self, table: AprpgTable, rules: AprpgRules) -> Iterator[str]:
        for who in table.fighters:
            for state in who.states(rules):
                said = "has a level-up to choose" if state == "LEVEL UP" else f"is {state.lower()}"
                yield f"{who.name} {said}"
            if who.harm and not who.dying(rules):
                yield f"{who.name} has {who.harm} Harm"
            for c in who.conditions:
                yield f"{who.name} carries the Condition “{c.name}” (severity {c.severity})"

    def fit_to_rules(self, context: Context) -> None:
        rules = context.rules
        caps = {"harm": rules.harm.boxes, "stress": rules.stress.boxes, "luck": rules.luck.points}
        for who in context.characters:
            for track, cap in caps.items():
                if (held := getattr(who, track)) > cap:
                    context.say(f"{who.name}'s {track.title()} {held}→{cap}, the new cap")
                    context.put(who, **{track: cap})


GAME = Aprpg()
