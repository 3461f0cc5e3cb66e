"""The game's own Markdown files, and how a sheet from outside the app may bend the rules."""

from collections.abc import Iterator

from apocrypha_tui.core.text import counted, listing
from apocrypha_tui.exchange.document import Document
from apocrypha_tui.exchange.game_exchange import GameExchange
from apocrypha_tui.exchange.parsed_import import ParsedImport
from apocrypha_tui.games.apocrypha.markdown.read_file import read_file
from apocrypha_tui.games.apocrypha.markdown.write_files import Export, other_files, sheet_file
from apocrypha_tui.games.apocrypha.rules.pack import TIERS, ApocryphaRules
from apocrypha_tui.games.apocrypha.rules.state import Adversary, ApocryphaTable, Hero


class ApocryphaExchange(GameExchange[ApocryphaTable, ApocryphaRules, Hero, Adversary]):
    hints = {
        "level": "Changing the level here gives none of a level-up's gains.",
        "keywords": "One [[keywords]] table each, with a name and a modifier.\n"
        '"light" counts light stress. "deep" lists the source of each deep stress.',
        "progression": "The progression log: one [[progression]] table a row, with its level.",
    }
    reads_markdown = True

    def read(
        self, document: Document, rules: ApocryphaRules, parsed: ParsedImport, *, named: bool
    ) -> None:
        read_file(document, rules, parsed, named=named)

    def sheet(self, who: Hero, data: Export) -> str:
        return sheet_file(who, data)

    def others(self, data: Export) -> dict[str, str]:
        return other_files(data)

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
