"""Apocrypha, as the engine sees it."""

from collections.abc import Iterator

from apocrypha_tui.features.party.rules.sheet import Sheet
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.tracks.rules.caps import Cap
from apocrypha_tui.features.tracks.state import State, Track
from apocrypha_tui.games.apocrypha.rules import (
    abilities,
    amendments,
    characters,
    pools,
    progression,
    rolls,
    stress,
    writing_up,
)
from apocrypha_tui.games.apocrypha.rules.pack import ApocryphaRules
from apocrypha_tui.games.apocrypha.rules.sheet import describe_sheet
from apocrypha_tui.games.apocrypha.rules.state import Adversary, ApocryphaTable, Context, Hero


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
        writing_up.book,
        abilities.book,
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
