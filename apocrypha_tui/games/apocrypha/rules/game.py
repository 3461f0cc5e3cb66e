"""Apocrypha, as the engine sees it."""

from collections.abc import Iterator

from apocrypha_tui.core.model import Json
from apocrypha_tui.features.party.rules.sheet import Sheet
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.tracks.rules.caps import Cap
from apocrypha_tui.features.tracks.state import State, Track
from apocrypha_tui.games.apocrypha.rules import (
    adversaries,
    amendments,
    characters,
    pools,
    preparation,
    progression,
    rolls,
    stress,
)
from apocrypha_tui.games.apocrypha.rules.pack import ApocryphaRules
from apocrypha_tui.games.apocrypha.rules.sheet import describe_sheet
from apocrypha_tui.games.apocrypha.rules.state import (
    Adversary,
    ApocryphaTable,
    Context,
    Hero,
)


class Apocrypha(Game[ApocryphaTable, ApocryphaRules, Hero, Adversary]):
    id = "apocrypha"
    title = "Apocrypha"
    table_type = ApocryphaTable
    rules_type = ApocryphaRules
    character_type = Hero
    foe_type = Adversary
    rulebooks = (
        rolls.book,
        amendments.book,
        pools.book,
        stress.book,
        characters.book,
        progression.book,
        preparation.book,
        adversaries.book,
    )
    captions = {
        "crisis": "in CRISIS",
        "light": "light stress",
        "deep": "deep stress",
        "effective": "rolls at",
    }
    rolls = rolls.ROLLS
    advancement = progression.ADVANCEMENT

    def define_tracks(self, rules: ApocryphaRules) -> list[Track]:
        return pools.define_tracks(rules)

    def own_states(self, character: Hero, rules: ApocryphaRules) -> list[State]:
        return [State("Crisis", words="in crisis")] if character.in_crisis(rules) else []

    def sheet(self, character: Hero, table: ApocryphaTable, rules: ApocryphaRules) -> Sheet:
        return describe_sheet(character, rules)

    def describe_foe(self, foe: Adversary, rules: ApocryphaRules) -> Json:
        return {
            "tier": foe.tier,
            "difficulty": foe.difficulty,
            "threshold": foe.threshold,
            "stress": foe.stress,
            "keywords": [
                {
                    "name": k.name,
                    "modifier": k.modifier,
                    "stress": k.stress,
                    "effective": k.effective,
                }
                for k in foe.keywords
            ],
            "abilities": [{"name": a.name, "cost": a.cost} for a in foe.abilities],
        }

    def describe_foe_as_shown(self, foe: Adversary, rules: ApocryphaRules) -> Json:
        return self.describe_foe(foe, rules) | {"stress": foe.shown_stress}

    def foe_figures(self, foe: Adversary, rules: ApocryphaRules) -> str:
        return f"{foe.tier} · vs {foe.difficulty} · stress {foe.shown_stress}/{foe.threshold}"

    def foe_details(self, foe: Adversary, rules: ApocryphaRules) -> list[str]:
        return [
            *(
                f"{k.name} {k.modifier:+d}" + (f" (now {k.effective:+d})" if k.stress else "")
                for k in foe.keywords
            ),
            *(f"{a.name} ({a.cost} Fear) {a.effect}".strip() for a in foe.abilities),
        ]

    def foe_in_public(self, foe: Adversary) -> list[str]:
        return [f"stress {foe.stress}", *(f"has used {a.name}" for a in foe.abilities if a.used)]

    def own_caps(self, table: ApocryphaTable, rules: ApocryphaRules) -> Iterator[Cap]:
        def cap(owner: str, field: str, held: int, most: int) -> Cap:
            return Cap(f"The stress on {owner}", owner, field, held, most, outlasts_rules=True)

        for who in table.characters:
            for k in who.keywords:
                field = "light" if k.light else "deep"
                yield cap(f"{who.name}'s {k.name}", field, k.load(rules), rules.stress.max)
        most = rules.stress.foe_keyword_max
        for foe in table.foes:
            yield from (
                cap(f"{foe.name}'s {k.name}", "stress", k.stress, most) for k in foe.keywords
            )

    def fit_to_rules(self, context: Context, before: ApocryphaRules) -> None:
        for who in context.characters:
            for keyword in who.keywords:
                if keyword.load(context.rules) > context.rules.stress.max:
                    context.say(f"{who.name}'s {keyword.name} keeps its stress, above the new cap")


GAME = Apocrypha()
