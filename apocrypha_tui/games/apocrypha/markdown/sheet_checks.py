"""How an Apocrypha sheet may bend the rules."""

from collections.abc import Iterator

from apocrypha_tui.core.text import counted, listing
from apocrypha_tui.exchange.sheet_checks import SheetChecks
from apocrypha_tui.games.apocrypha.rules.pack import TIERS, ApocryphaRules
from apocrypha_tui.games.apocrypha.rules.state import Adversary, Hero


class ApocryphaSheetChecks(SheetChecks[ApocryphaRules, Hero, Adversary]):
    hints = {
        "level": "Changing the level here gives none of a level-up's gains.",
        "keywords": "One [[keywords]] table each, with a name and a modifier.\n"
        '"light" counts light stress. "deep" lists the source of each deep stress.',
        "progression": "The progression log: one [[progression]] table a row, with its level.",
    }

    def character_warnings(self, who: Hero, rules: ApocryphaRules) -> Iterator[str]:
        allowed, modifiers = rules.keywords, sorted(k.modifier for k in who.keywords)
        if not modifiers:
            yield "the sheet has no keywords"
        elif len(modifiers) > who.places(rules):
            places = who.places(rules)
            yield f"{counted(len(modifiers), 'keyword')}, and level {who.level} holds {places}"
        elif who.level == 1 and not who.progression and modifiers != sorted(allowed.starting):
            yield f"a new character has keywords at {listing(f'{m:+d}' for m in allowed.starting)}"
        for k in who.keywords:
            if not allowed.min <= k.modifier <= allowed.max:
                yield f"{k.name} {k.modifier:+d} is outside {allowed.min:+d} to {allowed.max:+d}"
            if k.load(rules) > rules.stress.max:
                yield f"{k.name} carries -{k.load(rules)} of stress, past -{rules.stress.max}"

    def usual_difficulty(self, tier: object, rules: ApocryphaRules) -> int | None:
        named = (name for name in TIERS if name == str(tier).strip().casefold())
        return next((rules.tiers[name].difficulty[0] for name in named), None)

    def foe_warnings(self, foe: Adversary, rules: ApocryphaRules) -> Iterator[str]:
        yield from foe.tier_warnings(rules)
        for k in foe.keywords:
            if k.stress > rules.stress.foe_keyword_max:
                yield f"{k.name} carries {k.stress} stress, past {rules.stress.foe_keyword_max}"
