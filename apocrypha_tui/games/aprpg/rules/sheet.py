"""What a sheet shows: skills, Aspects, Conditions and waiting bonuses. Also the table's JSON."""

from apocrypha_tui.core.model import Json
from apocrypha_tui.features.party.rules.parts import Parts
from apocrypha_tui.features.party.rules.sheet import Burden, Item, Section, Sheet
from apocrypha_tui.games.aprpg.rules.pack import AprpgRules
from apocrypha_tui.games.aprpg.rules.state import Adventurer, AprpgTable, Aspect, Condition


def describe_sheet(who: Adventurer, table: AprpgTable, rules: AprpgRules) -> Sheet:
    skills = [Item(skill.name, who.value_of(skill), id=skill.id) for skill in table.skills]
    conditions = [_condition_item(condition, table) for condition in who.conditions]
    return Sheet(
        [
            Section("Skills", skills, "skills", f"level {who.level}", noun="Skill", row=True),
            Section("Aspects", [*map(aspect_item, who.aspects)], "aspects"),
            Section("Conditions", conditions, "conditions", noun="Condition", if_any=True),
        ],
        bonuses=[("next roll", who.next_roll), ("next attack", who.next_attack)],
        json={"unstable": who.unstable, "next_attack": who.next_attack, "next_roll": who.next_roll},
    )


def aspect_item(aspect: Aspect) -> Item:
    return Item(
        aspect.title,
        tone="good" if aspect.kind == "trait" else "mixed",
        kind=aspect.kind.title(),
        about=aspect.description,
        json={
            "name": aspect.name,
            "kind": aspect.kind,
            "description": aspect.description,
            "improved": aspect.improved,
        },
    )


def _condition_item(condition: Condition, table: AprpgTable) -> Item:
    name, severity, age = condition.name, condition.severity, condition.age(table)
    return Item(
        name,
        ailment=f"{condition.kind} {severity}, {age}",
        tone="bad",
        burden=Burden(
            told=f"the Condition “{name}” (severity {severity})",
            brief=f"{name} (severity {severity}, {age})",
            since=(condition.session, condition.scene),
        ),
        json={"kind": condition.kind, "severity": severity},
    )


ASPECTS = Parts[Adventurer, Aspect]("Aspect", lambda who: who.aspects)
TRAITS = Parts[Adventurer, Aspect]("Trait", lambda who: who.traits)
CONDITIONS = Parts[Adventurer, Condition]("Condition", lambda who: who.conditions)


def table_fields(table: AprpgTable, rules: AprpgRules) -> Json:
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
