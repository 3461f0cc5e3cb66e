"""Sheets that are written outside the app, and how they may depart from the game's file."""

from collections import Counter
from collections.abc import Iterator

from apocrypha_tui.core.text import listing
from apocrypha_tui.exchange.game_exchange import GameExchange
from apocrypha_tui.games.from_file.rules.faults import foe_faults, sheet_faults
from apocrypha_tui.games.from_file.rules.file import GameFile
from apocrypha_tui.games.from_file.rules.state import Adversary, FileTable, Hero


class FileExchange(GameExchange[FileTable, GameFile, Hero, Adversary]):
    hints = {"fields": "Each holds a text, true or false, an option, a list of options, or dice."}

    def character_warnings(self, who: Hero, rules: GameFile) -> Iterator[str]:
        yield from (cause for _, cause in sheet_faults(who.plain(), rules))
        for stat in rules.stats.listed:
            if stat.id not in who.stats:
                figure = rules.stat_figure(who.stat(stat.id, rules))
                yield f"{stat.name} is not given, so it is {figure}"
        values = Counter(who.stat(stat.id, rules) for stat in rules.stats.listed)
        if who.level == 1 and (starting := rules.stats.starting) and values != Counter(starting):
            yield f"a new character's stats share {listing(map(rules.stat_figure, starting))}"

    def foe_warnings(self, foe: Adversary, rules: GameFile) -> Iterator[str]:
        return (cause for _, cause in foe_faults(foe, rules))
