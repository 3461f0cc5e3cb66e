"""APRPG, as the engine sees it."""

from apocrypha_tui.core.ids import CharacterId
from apocrypha_tui.core.model import Json, replace
from apocrypha_tui.core.text import identity, some
from apocrypha_tui.features.party.rules.sheet import Sheet
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.tracks.state import State, Track
from apocrypha_tui.games.aprpg.rules import (
    amendments,
    characters,
    combat,
    corrections,
    growth,
    rolls,
    tracks,
    typed_rolls,
    wounds,
)
from apocrypha_tui.games.aprpg.rules.pack import STRANGE, USUAL_SKILLS, AprpgRules
from apocrypha_tui.games.aprpg.rules.resolution import suffer
from apocrypha_tui.games.aprpg.rules.sheet import describe_sheet
from apocrypha_tui.games.aprpg.rules.state import Adventurer, AprpgTable, Context, Enemy, Wound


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
    rulebooks = (
        typed_rolls.book,
        amendments.book,
        wounds.book,
        tracks.book,
        corrections.book,
        characters.book,
        growth.book,
        combat.book,
    )
    public_fields = ("strange", "house_skills", "wounds", "combat")
    captions = {
        **{skill.id: skill.name for skill in USUAL_SKILLS},
        "unstable": "Unstable",
        "next_attack": "bonus for the next attack",
        "next_roll": "bonus for the next roll",
        "combat": "fight",
    }
    rolls = rolls.ROLLS
    advancement = growth.ADVANCEMENT

    def define_tracks(self, rules: AprpgRules) -> list[Track]:
        return tracks.define_tracks(rules)

    def own_states(self, character: Adventurer, rules: AprpgRules) -> list[State]:
        return [tracks.UNSTABLE] if character.unstable else []

    def add_to_track(
        self, context: Context, track: str, amount: int, who: CharacterId | None
    ) -> None:
        """Harm is a wound, which its character can amend."""
        if who is None:
            context.mark(track, amount)
        elif track == "harm" and amount > 0:
            if context.flow == "closes":
                context.flow = "opens"
            suffer(context, Wound(who=who, harm=amount))
        else:
            tracks.mark(context, track, amount, who)

    def own_table_fields(self, table: AprpgTable, rules: AprpgRules) -> Json:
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

    def sheet(self, character: Adventurer, table: AprpgTable, rules: AprpgRules) -> Sheet:
        return describe_sheet(character, table)

    def own_table_lines(self, table: AprpgTable, rules: AprpgRules) -> list[str]:
        order = ", ".join(who.name for who in table.fighters)
        return [f"Round {table.combat.round}: {order}"] if table.combat else []

    def fit_to_rules(self, context: Context, before: AprpgRules) -> None:
        _take_up_skills(context, before)


GAME = Aprpg()
