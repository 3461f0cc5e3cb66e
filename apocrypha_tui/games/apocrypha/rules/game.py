"""Apocrypha, as the engine sees it."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from apocrypha_tui.core.facts import Highlight
from apocrypha_tui.core.model import Json, replace
from apocrypha_tui.features.rolls.rules.dice import Throw
from apocrypha_tui.features.table.rules.game import Cap, Game, RollOption
from apocrypha_tui.games.apocrypha.rules import (
    adversaries,
    amendments,
    calls,
    characters,
    pools,
    preparation,
    progression,
    rolls,
    stress,
)
from apocrypha_tui.games.apocrypha.rules.odds import OUTCOMES, odds, outcome_of
from apocrypha_tui.games.apocrypha.rules.pack import ApocryphaRules
from apocrypha_tui.games.apocrypha.rules.state import (
    Adversary,
    ApocryphaTable,
    Context,
    Hero,
    Keyword,
)


class Apocrypha(Game[ApocryphaTable, ApocryphaRules, Hero, Adversary]):
    id = "apocrypha"
    title = "Apocrypha"
    table_type = ApocryphaTable
    rules_type = ApocryphaRules
    character_type = Hero
    foe_type = Adversary
    outcomes = OUTCOMES
    rulebooks = (
        rolls.book,
        amendments.book,
        calls.book,
        pools.book,
        stress.book,
        characters.book,
        progression.book,
        preparation.book,
        adversaries.book,
    )
    public_fields = ("fear",)
    ledger = {
        "fear_earned": "Fear earned",
        "fear_spent": "Fear spent",
        "fear_lost": "Fear lost at the cap",
    }
    captions = {
        "fear": "Fear",
        "hope": "Hope",
        "crisis": "in CRISIS",
        "light": "light stress",
        "deep": "deep stress",
        "effective": "rolls at",
    }
    options = "keywords"

    def new_table(self, rules: ApocryphaRules) -> ApocryphaTable:
        return ApocryphaTable(fear=rules.fear.start)

    def odds(
        self, rules: ApocryphaRules, modifier: int, difficulty: int | None
    ) -> Mapping[str, Fraction]:
        against = rules.difficulty.usual if difficulty is None else difficulty
        return odds(rules.dice.sides, modifier, against)

    def name_throw(self, throw: Throw) -> str | None:
        labelled = zip(throw.request.groups, throw.faces, strict=True)
        dice = {str(group).casefold(): faces[0] for group, faces in labelled if group.times > 0}
        if len(throw.faces) != 2 or dice.keys() != {"hope 1d12", "fear 1d12"}:
            return None
        hope, fear = dice["hope 1d12"], dice["fear 1d12"]
        if throw.request.threshold is None:
            return "critical" if hope == fear else "hope" if hope > fear else "fear"
        return outcome_of(hope, fear, throw.request.modifier, throw.request.threshold)

    def describe_table(self, table: ApocryphaTable, rules: ApocryphaRules) -> Json:
        return {"fear": table.fear}

    def describe_character(
        self, character: Hero, table: ApocryphaTable, rules: ApocryphaRules
    ) -> Json:
        return {
            "level": character.level,
            "hope": character.hope,
            "crisis": character.in_crisis(rules),
            "keywords": [
                {
                    "name": k.name,
                    "modifier": k.modifier,
                    "light": k.light,
                    "deep": len(k.deep),
                    "effective": k.effective(rules),
                }
                for k in character.keywords
            ],
        }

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

    def table_lines(self, table: ApocryphaTable, rules: ApocryphaRules) -> list[str]:
        return [f"Fear {table.fear}/{rules.fear.max}"]

    def character_lines(
        self, character: Hero, table: ApocryphaTable, rules: ApocryphaRules
    ) -> list[str]:
        def line(k: Keyword) -> str:
            stress = f" ({', '.join(k.stress_words)}: now {k.effective(rules):+d})"
            return f"{k.name} {k.modifier:+d}{stress if k.stress_words else ''}"

        crisis = " · CRISIS" if character.in_crisis(rules) else ""
        hope = f"Hope {character.hope}/{rules.hope.max}"
        headline = f"{character.name} · level {character.level} · {hope}{crisis}"
        return [headline, *map(line, character.keywords)]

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

    def roll_options(self, character: Hero, table: ApocryphaTable) -> list[RollOption]:
        return [RollOption(keyword.id, keyword.name) for keyword in character.keywords]

    def open_threads(self, table: ApocryphaTable, rules: ApocryphaRules) -> Iterator[Highlight]:
        for who in table.characters:
            if who.status != "active":
                continue
            if who.in_crisis(rules):
                yield Highlight(subject=who.name, deed="is in crisis")
            for keyword in who.keywords:
                for source in keyword.deep:
                    deed = f"carries deep stress on {keyword.name}"
                    yield Highlight(subject=who.name, deed=deed, words=source)

    def burdens(self, table: ApocryphaTable, rules: ApocryphaRules) -> Iterator[Highlight]:
        party = [who for who in table.characters if who.status == "active"]
        yield from (
            Highlight(subject=w.name, deed="in crisis") for w in party if w.in_crisis(rules)
        )
        for who in party:
            for keyword in who.keywords:
                if keyword.deep:
                    sources = "; ".join(filter(None, keyword.deep))
                    deed = f"deep stress on {keyword.name}"
                    yield Highlight(subject=who.name, deed=deed, words=sources)

    def caps(self, table: ApocryphaTable, rules: ApocryphaRules) -> Iterator[Cap]:
        yield from super().caps(table, rules)
        yield Cap("Fear", "fear", table.fear, rules.fear.max)
        for who in table.characters:
            yield Cap(f"{who.name}'s Hope", "hope", who.hope, rules.hope.max)
            for keyword in who.keywords:
                what = f"The stress on {who.name}'s {keyword.name}"
                field, load = "light" if keyword.light else "deep", keyword.load(rules)
                yield Cap(what, field, load, rules.stress.max, outlasts_rules=True)
        for foe in table.foes:
            for part in foe.keywords:
                what, most = f"The stress on {foe.name}'s {part.name}", rules.stress.foe_keyword_max
                yield Cap(what, "stress", part.stress, most, outlasts_rules=True)

    def fit_to_rules(self, context: Context, before: ApocryphaRules) -> None:
        was, start = before.fear.start, context.rules.fear.start
        if context.table.fear == was != start and not context.table.last_roll:
            context.say(f"Fear {was}→{start}")
            context.table = replace(context.table, fear=start)
        fear, cap = context.table.fear, context.rules.fear.max
        if fear > cap:
            context.say(f"Fear {fear}→{cap}: {fear - cap} lost to the new cap")
            context.tally["fear_lost"] += fear - cap
            context.table = replace(context.table, fear=cap)
        cap = context.rules.hope.max
        for who in context.characters:
            if who.hope > cap:
                context.say(
                    f"{who.name}'s Hope {who.hope}→{cap}: {who.hope - cap} lost to the new cap"
                )
                context.put(replace(who, hope=cap))
            for keyword in who.keywords:
                if keyword.load(context.rules) > context.rules.stress.max:
                    context.say(f"{who.name}'s {keyword.name} keeps its stress, above the new cap")


GAME = Apocrypha()
