"""The Fear Abilities section of an adversary block, and the minions that its words describe."""

import dataclasses
import re
from collections.abc import Iterator, Sequence

from apocrypha_tui.core.grammar.numerals import plain_numerals
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.text import NAME_LIMIT, TEXT_LIMIT, identity, shorten
from apocrypha_tui.exchange.document import label
from apocrypha_tui.exchange.parsed_import import ParsedImport
from apocrypha_tui.exchange.report import Fault, on_line, too_long
from apocrypha_tui.games.apocrypha.markdown.phrases import labelled
from apocrypha_tui.games.apocrypha.markdown.read_effect import Effect, read_effect
from apocrypha_tui.games.apocrypha.rules.pack import TIERS, ApocryphaRules
from apocrypha_tui.games.apocrypha.rules.state import Ability, Adversary
from apocrypha_tui.markdown.outline import Line

_COST = re.compile(
    r"[(\[]\s?(?:costs?\s?[:=]?\s?)?(?P<bracketed>[0-9]{1,4})\s?fear(?: tokens?)?\s?[)\]]\.?"
    r"|[(\[]?\bcosts?\s?[:=]?\s?(?P<labelled>[0-9]{1,4})(?![.,]?[0-9])\s?(?:fear)?\s?[)\]]?\.?",
    re.IGNORECASE,
)
_DOES = re.compile(
    r"(?P<does>story|light|deep|heal|summon)(?: stress)?(?: (?P<amount>[0-9]{1,4}))?"
    r"(?: (?P<minion>.+))?",
    re.IGNORECASE,
)
_NONE = re.compile(
    r"(none|n a|nil|(\w+ ){0,5}(no|(t|not) have( any)?) (fear |special )?abilities)"
    r"( \w+){0,8}|no|"
)
_DETAILS = {"does": "does", "used": "used"}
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


def read_abilities(
    owner: str, lines: Sequence[Line], rest: list[Line], parsed: ParsedImport, minions: Minions
) -> Iterator[Ability]:
    """What is not an ability joins `rest`."""
    names: set[str] = set()
    listing, denied = True, False
    for item, *beneath in _items(lines):
        priced = _COST.search(plain_numerals(" ".join(line.text for line in (item, *beneath))))
        if item.kind == "text" and not priced and not beneath and _NONE.fullmatch(label(item.text)):
            denied = True
            continue
        marked = listing and (item.bullet or item.bold)
        if item.kind in ("text", "heading") and (priced or marked):
            ability = _ability(owner, item, beneath, names, parsed, minions)
            names.add(identity(ability.name))
            yield ability
        else:
            rest += [item, *beneath]
            # Once the world's prose has resumed, its lists are no abilities.
            listing = not (names or denied)


def _priced(line: Line) -> bool:
    return bool(_COST.search(plain_numerals(line.text)))


def _items(lines: Sequence[Line]) -> list[list[Line]]:
    items: list[list[Line]] = []
    for line in lines:
        top = items[-1][0] if items and line.kind == "text" else None
        if (top and line.wraps and not (line.bold and _priced(items[-1][-1]))) or (
            top and (top.kind == "heading" or line.level > top.level > 0)
        ):
            items[-1].append(line)
        else:
            items.append([line])
    return items


def _ability(
    owner: str,
    item: Line,
    beneath: Sequence[Line],
    names: set[str],
    parsed: ParsedImport,
    minions: Minions,
) -> Ability:
    if item.kind == "heading":
        item = dataclasses.replace(item, bold=item.text)
    fields: dict[str, object] = {}
    words = item.text.removeprefix(item.bold)
    for line in beneath:
        if detail := labelled(line, _DETAILS):
            fields |= _detail(line, *detail)
        else:
            words += f" {line.text}"
    if len(words) > 2 * TEXT_LIMIT:
        raise too_long(item.number)
    name = item.bold
    words, cost = _without_cost(words)
    if cost is None:
        name, cost = _without_cost(name)
    if not words.startswith(":"):
        name = name.strip().removesuffix(":").removesuffix(".")
    effect = re.sub(r"^\s*[:–—-]", "", words).strip() if name else words.strip()
    if not name:
        name, effect = _made_name(effect, names)
    if cost is None:
        parsed.warn(item.number, f"{shorten(name)} has no cost, so it costs 1 Fear")
    read = Effect() if "does" in fields else minions.read_effect(owner, item, effect[:TEXT_LIMIT])
    fields = {"does": read.does, "amount": read.amount, "minion": read.minion, **fields}
    with on_line(item.number):
        ability = Ability.model_validate(
            {"name": name, "effect": effect, "cost": 1 if cost is None else cost, **fields}
        )
    said = f"{shorten(ability.name)}, for {ability.cost} Fear, {Effect.of(ability)}"
    if read.doubt:
        parsed.warn(item.number, f'{said}: {read.doubt}. A line of "Does:" beneath it settles it')
    else:
        parsed.remark(item.number, said)
    return ability


def _without_cost(words: str) -> tuple[str, int | None]:
    words = re.sub(r"(?i)\(\s*cost\s*:\s*([0-9]+)\s*fear\s*\)\s*$", r"(Cost: \1 Fear)", words)
    if not (costs := [*_COST.finditer(plain_numerals(words))]):
        return words, None
    last = costs[-1]
    return words[: last.start()].rstrip() + words[last.end() :], int(last[last.lastgroup or 0])


def _made_name(effect: str, names: set[str]) -> tuple[str, str]:
    """With no bold name, it is called by what comes before a colon, or by its first words."""
    before, colon, after = effect.partition(": ")
    if colon and len(before.split()) <= 6:
        name, effect = before, after
    else:
        words = effect.split()
        name = " ".join(words[:6]).rstrip(".,;:") + ("…" if words[6:] else "")
        name = shorten(name, 50) or "Ability"
    return f"{name} {len(names) + 1}" if identity(name) in names else name, effect


def _detail(line: Line, field: str, value: str) -> dict[str, object]:
    if field == "used":
        return {"used": label(value) in ("yes", "true")}
    if not (match := _DOES.fullmatch(plain_numerals(value))):
        raise Fault(
            line.number, '"Does" is one of story, light [N], deep [N], heal N and summon N MINION.'
        )
    return {
        "does": match["does"].lower(),
        "amount": int(match["amount"] or 1),
        "minion": value[match.start("minion") :] if match["minion"] else "",
    }
