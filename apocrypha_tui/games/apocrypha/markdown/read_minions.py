"""Minions that have no block of their own, since an ability gives their numbers in brackets."""

import re
from collections.abc import Sequence

from apocrypha_tui.core.model import replace
from apocrypha_tui.core.text import NAME_LIMIT, identity, shorten
from apocrypha_tui.exchange.fault import on_line
from apocrypha_tui.exchange.parsed_import import ParsedImport
from apocrypha_tui.games.apocrypha.markdown.read_effect import Effect, read_effect
from apocrypha_tui.games.apocrypha.rules.pack import TIERS, ApocryphaRules
from apocrypha_tui.games.apocrypha.rules.state import Adversary
from apocrypha_tui.markdown.outline import Line

_FACT = re.compile(
    r"(?i)\b(?:stress )?(?P<name>threshold|difficulty|dc|vs)\W{0,3}(?:of )?(?P<n>[0-9]{1,4})"
)
_TIER = re.compile(rf"(?i)(?:^|[,;:] ?)({'|'.join(TIERS)})(?: tier| adversar\w+)? ?(?=[,;:.]|$)")
_KEYWORD = re.compile(
    r"(?i)(?:\b(?:and|with|each|keywords?)\b:? )*"
    r"(?P<name>[^\W\d_][^,;:.()+\d]{0,60}?) ?\(?(?P<modifier>[-+] ?[0-9]{1,2})\b"
)


class Minions:
    """Reads what a file's abilities do, and gathers the minions that they describe."""

    def __init__(self, blocks: Sequence[str], rules: ApocryphaRules, parsed: ParsedImport) -> None:
        """`blocks` are the names of the file's adversaries."""
        self._blocks, self._rules, self._parsed = blocks, rules, parsed
        self._found: dict[str, tuple[Adversary, int]] = {}

    def read_effect(self, owner: str, line: Line, words: str) -> Effect:
        described = (minion.name for minion, _ in self._found.values())
        others = [name for name in self._blocks if name != owner]
        effect = read_effect(words, others)
        if not effect.numbers:
            return read_effect(words, [*others, *described])
        with on_line(line.number):
            minion = self._minion(effect)
            known = self._found.get(identity(minion.name))
            if (known and known[0] != minion) or identity(minion.name) == identity(owner):
                minion = replace(minion, name=shorten(f"{owner}'s {minion.name}", NAME_LIMIT))
        self._found.setdefault(identity(minion.name), (minion, line.number))
        return effect._replace(minion=minion.name)

    def _minion(self, effect: Effect) -> Adversary:
        """What the words leave out is the lowest that is usual in its tier."""
        named = _TIER.search(effect.numbers)
        tier = next(tier for tier in TIERS if tier == (named[1].lower() if named else "minor"))
        facts = {
            "threshold" if fact["name"].lower() == "threshold" else "difficulty": int(fact["n"])
            for fact in _FACT.finditer(effect.numbers)
        }
        keywords = [
            {"name": keyword["name"], "modifier": int(keyword["modifier"].replace(" ", ""))}
            for keyword in _KEYWORD.finditer(_FACT.sub(",", effect.numbers))
        ]
        usual = {"tier": tier, "difficulty": self._rules.tiers[tier].difficulty[0]}
        return Adversary.model_validate(
            {"name": effect.minion, "keywords": keywords, **usual, **facts}
        )

    def add_to_import(self) -> None:
        for minion, line in self._found.values():
            self._parsed.add(minion, line)
            said = f"is made from the ability's words, with difficulty {minion.difficulty}"
            self._parsed.remark(line, f"{shorten(minion.name)} {said}")
