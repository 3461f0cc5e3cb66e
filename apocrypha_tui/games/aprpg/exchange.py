"""Sheets that are written outside the app: how they may bend the rules, and a Condition's age."""

from collections import Counter
from collections.abc import Iterator
from typing import cast

from apocrypha_tui.core.model import replace
from apocrypha_tui.core.text import counted, identity, listing
from apocrypha_tui.exchange.game_exchange import GameExchange
from apocrypha_tui.exchange.sheet_checks import Setting
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.games.aprpg.rules.pack import STRANGE, AprpgRules
from apocrypha_tui.games.aprpg.rules.skills import ChangeFifthSkill, strange
from apocrypha_tui.games.aprpg.rules.state import Adventurer, AprpgTable, Condition, Context, Enemy


def _choose_fifth_skill(context: RuleContext, name: str) -> None:
    command = ChangeFifthSkill(change="rename" if name else "drop", name=name or None)
    strange(cast("Context", context), command)


class AprpgExchange(GameExchange[AprpgTable, AprpgRules, Adventurer, Enemy]):
    settings = (Setting("strange", "the fifth skill", _choose_fifth_skill),)
    hints = {
        "harm": "Harm and Stress count the boxes that are marked.",
        "luck": "The points that are left.",
        "next_attack": "Bonuses that wait for the next attack, and for the next roll of any kind.",
        "skills": "The five skills have their usual names here, whatever the campaign calls them.",
        "added_skills": "The skills that the house rules add, if any.",
        "aspects": 'One [[aspects]] table each, with a name and a kind: "trait" or "flaw".',
        "conditions": 'One [[conditions]] table each, with a name and a kind: "physical" or '
        '"mental".\n"session" and "scene" say when it was taken.',
    }

    def dated(
        self, who: Adventurer, old: Adventurer | None, table: Table, sessions: int, scenes: int
    ) -> Adventurer:
        """A Condition keeps its age. One with none is new, unless the character has it already."""
        had = {identity(condition.name): condition for condition in old.conditions} if old else {}

        def dated(condition: Condition) -> Condition:
            known = had.get(identity(condition.name))
            taken = condition.session, condition.scene
            if not {"session", "scene"} & condition.model_fields_set:
                now = table.session, table.story.scenes_ever
                taken = (known.session, known.scene) if known else now
            elif not known or (known.session, known.scene) != taken:
                taken = condition.session + sessions, condition.scene + scenes
            return replace(condition, session=taken[0], scene=taken[1])

        return replace(who, conditions=tuple(map(dated, who.conditions)))

    def character_warnings(self, who: Adventurer, rules: AprpgRules) -> Iterator[str]:
        skills, aspects = rules.skills, rules.aspects
        values = {skill: who.value_of(skill) for skill in skills.listed}
        for skill, value in values.items():
            if value > skills.max:
                yield f"{skill.name} {value:+d} is above {skills.max:+d}"
        for key in who.added_skills.keys() - {skill.id for skill in values}:
            yield f'the house rules add no skill "{key}"'
        if who.xp >= rules.experience.level_at:
            yield f"{who.xp} {rules.experience.name} is a level-up, which waits to be chosen"
        if who.level > 1:
            return
        # Strange at 0 may just be left out, as it is in a campaign that drops it.
        given = Counter(value for skill, value in values.items() if value or skill.id != STRANGE)
        if given - Counter(skills.array):
            yield f"a new character's skills share {listing(f'{v:+d}' for v in skills.array)}"
        kinds = Counter(aspect.kind for aspect in who.aspects)
        if kinds["trait"] < aspects.traits or kinds["flaw"] < aspects.flaws:
            traits, flaws = counted(aspects.traits, "Trait"), counted(aspects.flaws, "Flaw")
            yield f"a new character has {traits} and {flaws}"
