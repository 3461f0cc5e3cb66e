"""What a Fear ability does, read from the sentences in which its author describes it."""

import re
from collections.abc import Iterator, Sequence
from string import capwords
from typing import NamedTuple

from apocrypha_tui.core.grammar.names import kind_of, searchable
from apocrypha_tui.core.grammar.numerals import plain_numerals
from apocrypha_tui.core.text import NAME_LIMIT, counted, shorten
from apocrypha_tui.features.adversaries.state import FOE_LIMIT
from apocrypha_tui.games.apocrypha.rules.pack import TIERS
from apocrypha_tui.games.apocrypha.rules.state import EVERYONE, Ability, AbilityKind

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {
    **{word: number for number, word in enumerate(_NUMBERS, 1)},
    **dict.fromkeys(("a", "an", "another", "a single"), 1),
    **dict.fromkeys(("both", "a pair of", "a couple of"), 2),
}
_COUNT = rf"(?:[0-9]*d[0-9]+|[0-9]{{1,3}}|{'|'.join(sorted(_COUNTS, key=len, reverse=True))})\b"
_RANGE = rf"(?:up to |{_COUNT}(?:-| to | or ))?"
_LEVELS = r"(?:(?:levels?|points?|instances?) of )?"
_PEOPLE = r"(?:player )?(?:character|pc|player|hero|party member|target|foe|enem(?:y|ies))"
_CLAUSE_END = re.compile(r"[.;!?:]\s|,? (?:then|but) |\n")
_STRESS = re.compile(
    rf"\b(?:{_RANGE}(?P<count>{_COUNT}) ?x? {_LEVELS})?"
    r"(?:(?P<depth>light|deep)(?:ly)?[ -]stress\w*|(?:and|or) (?P<also>light|deep) (?=on|to))"
)
_VICTIMS = re.compile(
    rf"\b{_RANGE}(?P<count>{_COUNT}) (?:of )?(?:[\w'’/-]+ ){{0,3}}?(?:keywords|{_PEOPLE}(?:e?s))\b"
)
_ALL = re.compile(
    rf"\b(?:(?:each|every|all) (?:\w+ ){{0,2}}?{_PEOPLE}|everyone|everybody|(?:whole|entire) party)"
)
_REMOVES = r"(?:heal|clear|remov|recover|regain|regenerat|restor|shed|shrug|mend|reduc)\w*"
# Words before "light stress" that make it a condition or a cure, and not something dealt.
_NOT_DEALT = re.compile(
    rf"\b(?:{_REMOVES}|ignor\w+|immune|resist\w*|prevent\w*|no|not|never|cannot|without|unless"
    r"|if|already|has|have|carr(?:y|ies|ying)|with|instead of|rather than|convert\w*|upgrad\w+"
    r"|turns?)\b(?: (?!and\b|inflict|deal|take|suffer|appl|caus)[\w'’]+){0,3} $"
)
_NEGATED = re.compile(r"(?:\bnot|n['’]t|\bnever|\bcannot|\bwithout) (?:\w+ )?$")
_HEAL = re.compile(
    rf"\b(?:{_REMOVES}(?: [\w'’]+){{0,4}}? {_RANGE}(?P<count>{_COUNT}|all) {_LEVELS}"
    r"(?:of )?(?:(?:its|his|her|their) )?(?:own )?(?:(?:light|deep) )?stress"
    r"|(?:heal|regenerat|recover)\w*(?: \w*self)?(?: for| by)? (?P<bare>[0-9]{1,3})\b"
    r"(?! fear| hope)"
    rf"|{_REMOVES} (?:its|his|her|their) (?:own )?stress by (?P<by>{_COUNT})"
    r"|heals? (?:it|him|her|them)sel(?:f|ves))"
)
_OF_ANOTHER = re.compile(
    rf"\b(?:from|on|to|of|heals?) (?:an?|another|one|each|every|all|its) (?:\w+ )?"
    rf"(?:all(?:y|ies)|minion|other|adversar|{_PEOPLE})"
)
_CALLS = r"(?:summon|spawn|conjur)\w*|(?:call|bring)s? (?:in|forth|up|for)"
_BRINGS = (
    r"(?:call|bring|add|rais|releas|unleash|creat|animat|send|arriv|join|enter|appear|emerg|ris)"
    r"(?:e|es|s|ing)?"
)
_ARRIVES = re.compile(rf"\b(?:{_CALLS}|{_BRINGS}|comes?|climbs?|answers?)\b")
_TIER = "|".join(TIERS)
_GROUP = (
    rf"{_RANGE}(?P<count>{_COUNT}) (?:(?:more|new|additional|(?P<tier>{_TIER})) )*"
    rf"(?P<name>[\w'’-]+(?: (?!{_COUNT})[\w'’-]+){{0,3}}?)"
    r"(?= (?:to|from|that|who|which|and|into|in|at|as|with|out)\b| ?[(\[,.]|$)"
)
# "Raises two walls" brings nobody, but "raises two minor ghouls" does.
_STRANGER = re.compile(
    rf"\b(?:{_CALLS}|{_BRINGS}(?: up)?(?= {_RANGE}{_COUNT} (?:more |new )?minor )) {_GROUP}"
)
_DESCRIBED = re.compile(rf"\b{_GROUP}")
_BRACKETS = re.compile(r"[(\[]((?:[^()\[\]]|\([^()\[\]]*\))*)[)\]]")
_THRESHOLD = re.compile(r"(?i)\bthreshold\W{0,3}(?:of )?[0-9]")
_NO_NAME = re.compile(r"\b(?:adversar|minion|reinforcement|all(?:y|ies)\b|help\b|backup)")
_HINT = re.compile(r"\b(?:stress|heal(?:s|ing)?\b|summon|minion|reinforcement|minor adversar)")


class Effect(NamedTuple):
    does: AbilityKind = "story"
    amount: int = 1
    minion: str = ""
    doubt: str = ""
    """What the GM should look at, since the words may say more than this."""
    numbers: str = ""
    """The minion's tier, threshold and keywords, if the words give them in brackets."""

    @classmethod
    def of(cls, ability: Ability) -> "Effect":
        return cls(ability.does, ability.amount, ability.minion)

    def __str__(self) -> str:
        if self.does == "story":
            return "is left to the story"
        if self.does == "heal":
            return f"heals {self.amount} stress"
        if self.does == "summon":
            return f"summons {self.amount} × {shorten(self.minion)}"
        whom = "each character" if self.amount >= EVERYONE else counted(self.amount, "keyword")
        return f"deals {self.does} stress on {whom}"


def read_effect(words: str, adversaries: Sequence[str]) -> Effect:
    """An ability does the first thing that its words name. `adversaries` may be its minions."""
    words = plain_numerals(words)
    # Numbers in brackets have colons and full stops that end no clause.
    numbers = next((each for each in _BRACKETS.finditer(words) if _THRESHOLD.search(each[1])), None)
    described = numbers and _described(words[: numbers.start()], numbers[1], adversaries)
    if numbers and described:
        words = f"{words[: numbers.start()]}. {words[numbers.end() :]}"
    clauses = _CLAUSE_END.split(searchable(words))
    found = [
        effect
        for clause in clauses
        for _, effect in sorted((*_stress(clause), *_heal(clause), *_summon(clause, adversaries)))
    ]
    if described:
        found = [described if effect.does == "summon" else effect for effect in found]
        found.append(described)
    if not found:
        hinted = any(map(_HINT.search, clauses))
        return Effect(doubt="its words may mean more than that" if hinted else "")
    first, *others = found
    if more := [effect for effect in others if effect[:3] != first[:3]]:
        return first._replace(doubt=f"its words also say that it {more[0]}, which is left to you")
    if others and first.does in ("light", "deep"):
        return first._replace(doubt="its words name that stress more than once")
    return first


def _counted(does: AbilityKind, typed: str | None, minion: str = "") -> Effect:
    if typed and re.fullmatch(r"[0-9]*d[0-9]+", typed):
        return Effect(does, 1, minion, f"{typed} is not rolled")
    count = _COUNTS.get(typed or "one") or int(typed or 1)
    return Effect(does, max(1, min(count, FOE_LIMIT)), minion)


def _stress(clause: str) -> Iterator[tuple[int, Effect]]:
    dealt = False
    for match in _STRESS.finditer(clause):
        before = clause[: match.start()][-80:]
        if _NOT_DEALT.search(before) or _NEGATED.search(before) or (match["also"] and not dealt):
            continue
        dealt = True
        depth: AbilityKind = "light" if "light" in (match["depth"], match["also"]) else "deep"
        effect = _counted(depth, match["count"])
        if _ALL.search(clause):
            effect = Effect(depth, EVERYONE)
        elif effect.amount == 1 and (victims := _VICTIMS.search(clause)):
            effect = _counted(depth, victims["count"])
        yield match.start(), effect


def _heal(clause: str) -> Iterator[tuple[int, Effect]]:
    match = _HEAL.search(clause)
    if not match or _NEGATED.search(clause[: match.start()][-80:]):
        return
    if not _OF_ANOTHER.search(clause, match.start()):
        count = match["count"] or match["bare"] or match["by"]
        yield match.start(), _counted("heal", "99" if count == "all" else count)


def _singular(name: str) -> str:
    for plural, singular in (("ies", "y"), ("ves", "f"), ("men", "man"), ("ss", "ss"), ("s", "")):
        if name.endswith(plural):
            return name.removesuffix(plural) + singular
    return name


def _summon(clause: str, adversaries: Sequence[str]) -> Iterator[tuple[int, Effect]]:
    verb = _ARRIVES.search(clause)
    if not verb or _NEGATED.search(clause[: verb.start()][-80:]):
        return
    for name in sorted(map(kind_of, adversaries), key=len, reverse=True):
        stem = searchable(name).removeprefix("the ")
        if stem[:-2] not in clause:
            continue
        forms = (stem, f"{stem}s", f"{stem}es", f"{stem[:-1]}ies", f"{stem[:-1]}ves")
        named = "|".join(map(re.escape, (*forms, f"{stem[:-2]}en")))
        pattern = rf"\b(?:{_RANGE}(?P<count>{_COUNT}) (?:\(?\w+\)? ){{0,3}}?\(?)?(?:{named})\b(?!')"
        match = re.search(pattern, clause)
        if match and (match["count"] or re.search(_CALLS, clause[: match.start()])):
            yield match.start(), _counted("summon", match["count"], name)
            return
    if (match := _STRANGER.search(clause)) and not _NO_NAME.search(match["name"]):
        name = _title(match["name"])
        effect = _counted("summon", match["count"], name)
        doubt = f"{shorten(name)} has no block in this file: prepare one before it is used"
        yield match.start(), effect._replace(doubt=effect.doubt or doubt)


def _title(plural: str) -> str:
    return capwords(_singular(plural))[:NAME_LIMIT]


def _described(before: str, numbers: str, adversaries: Sequence[str]) -> Effect | None:
    """A summons of those who are counted and named just before their `numbers`."""
    clause = _CLAUSE_END.split(searchable(before))[-1][-200:]
    groups = [*_DESCRIBED.finditer(clause)]
    verb = _ARRIVES.search(clause)
    # In "a hag raises 2 lights from the mere", those who come are the first after the verb.
    after = _DESCRIBED.search(clause, verb.end()) if verb else None
    match = after or next((group for group in groups if group.end() == len(clause)), None)
    if not match or _NEGATED.search(clause[: verb.start() if verb else match.start()]):
        return None
    for _, effect in _summon(f"summon {match[0]}", adversaries):
        if effect.minion in map(kind_of, adversaries):
            return effect
    name = "Minion" if _NO_NAME.match(match["name"]) else _title(match["name"])
    effect = _counted("summon", match["count"], name)
    return effect._replace(numbers=f"{match['tier'] or ''}, {numbers}")
