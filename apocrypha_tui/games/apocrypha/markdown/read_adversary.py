"""Finding the adversary blocks among a file's prose, and reading them."""

import re
from collections.abc import Iterator, Sequence

from apocrypha_tui.core.grammar.numerals import plain_numerals
from apocrypha_tui.core.text import listing, shorten
from apocrypha_tui.exchange.document import label
from apocrypha_tui.exchange.holdings_markdown import ReadHoldings
from apocrypha_tui.exchange.parsed_import import ParsedImport
from apocrypha_tui.exchange.prose import kept, unwrapped
from apocrypha_tui.exchange.report import Fault, on_line
from apocrypha_tui.features.adversaries.state import FOE_LIMIT
from apocrypha_tui.games.apocrypha.markdown.phrases import (
    KEYWORDS_SECTION,
    NOTHING,
    Facts,
    divided,
    facts_in,
    labelled,
    needs_modifier,
    number,
    rated,
    section_of,
    untabled,
)
from apocrypha_tui.games.apocrypha.markdown.read_abilities import Minions, read_abilities
from apocrypha_tui.games.apocrypha.rules.pack import TIERS, ApocryphaRules
from apocrypha_tui.games.apocrypha.rules.state import Ability, Adversary, FoeKeyword
from apocrypha_tui.markdown.outline import Line, outline
from apocrypha_tui.markdown.withholding import sift

_TIERED = re.compile(
    rf"(?:[(\[]|[-–—,:] )\s?(?:tier:? ?)?(?P<tier>{'|'.join(TIERS)})"
    r"(?: (?:adversary|tier))?\s?[)\]]?$",
    re.IGNORECASE,
)
_SECTIONS = {
    **KEYWORDS_SECTION,
    **dict.fromkeys(("fear abilities", "fear ability", "abilities"), "abilities"),
    **dict.fromkeys(("gm notes", "gm s notes", "gm note", "notes"), "notes"),
}
_FACTS = {
    "difficulty": "difficulty",
    **dict.fromkeys(("stress threshold", "threshold"), "threshold"),
    **dict.fromkeys(("current stress", "current", "stress"), "stress"),
    "tier": "tier",
    "status": "status",
}
_CURRENT = re.compile(
    r"(?i)\(?\s*current(?:ly| stress)?\s*[:=]?\s*(?P<n>[0-9]{1,4})(?:/\d+)?\s*\)?"
)
_STATUS = re.compile(r"(?i)(?P<status>waiting|in.play|defeated)(?: \((?P<manner>.*)\))?", re.DOTALL)


def _tiered(line: Line) -> re.Match[str] | None:
    return _TIERED.search(" ".join(line.text.split())) if line.kind == "heading" else None


def may_start_a_block(line: Line) -> bool:
    """Whether this line, in some prose, could make an adversary of that prose."""
    return bool(_tiered(line)) or "threshold" in dict(facts_in(line, _FACTS))


def has_threshold(lines: Sequence[Line]) -> bool:
    """What an adversary has and a character never does."""
    upright = (line for line in lines if line.kind == "text" and not line.italic)
    return any("threshold" in dict(facts_in(line, _FACTS)) for line in upright)


def read_adversaries(
    lines: Sequence[Line], rules: ApocryphaRules, parsed: ParsedImport
) -> list[Line]:
    """Add each block's adversary to the import, and return the lines around the blocks."""
    headings = [place for place, line in enumerate(lines) if line.kind == "heading"]
    after = dict(zip(headings, [*headings[1:], len(lines)], strict=False))
    starts = {place for place in headings if _is_block(lines, place, after[place])}
    minions = Minions([_name(lines[place]) for place in sorted(starts)[:FOE_LIMIT]], rules, parsed)
    prose: list[Line] = []
    place = 0
    while place < len(lines):
        line, end = lines[place], place + 1
        if place in starts:
            end = after[place]
            while end in after and end not in starts and _belongs(lines[end], line):
                end = after[end]
            parsed.add(
                _adversary(line, lines[place + 1 : end], rules, parsed, minions), line.number
            )
        else:
            if _tiered(line):
                said = (
                    f'"{shorten(line.text)}" has no difficulty or threshold, and is kept as prose'
                )
                parsed.remark(line.number, said)
            prose.append(line)
        place = end
    minions.add_to_import()
    return prose


def _is_block(lines: Sequence[Line], start: int, end: int) -> bool:
    given = {field for line in lines[start + 1 : end] for field, _ in facts_in(line, _FACTS)}
    if not _tiered(lines[start]):
        numbered = "threshold" in given and bool(given & {"difficulty", "tier"})
        return numbered and not section_of(lines[start], _SECTIONS)
    follows = end < len(lines) and section_of(lines[end], _SECTIONS) in ("keywords", "abilities")
    return follows or bool(given & {"difficulty", "threshold"})


def _belongs(heading: Line, top: Line) -> bool:
    section = section_of(heading, _SECTIONS)
    # Plain "Notes" beside the block's own heading are the file's.
    return heading.level > top.level or bool(section and label(heading.text) != "notes")


def _name(top: Line) -> str:
    name, tiered = " ".join(top.text.split()), _tiered(top)
    return name[: tiered.start()].strip() if tiered else name


def _adversary(
    top: Line, lines: Sequence[Line], rules: ApocryphaRules, parsed: ParsedImport, minions: Minions
) -> Adversary:
    facts, name, holdings = Facts(), _name(top), ReadHoldings(parsed)
    if tiered := _tiered(top):
        facts.set(top, "tier", tiered["tier"].lower())
    keywords: list[FoeKeyword] = []
    abilities: list[Ability] = []
    notes: list[Line] = []
    lead: list[Line] = []
    extra: list[Line] = []
    for section, heading, body in divided([*_unfolded(lines)], _SECTIONS, "abilities"):
        if section == "keywords":
            keywords += _keywords([*untabled(body)], extra)
        elif section == "abilities":
            abilities += read_abilities(name, body, extra, parsed, minions)
        elif section == "notes":
            notes += body
        elif heading and rated(heading):
            keywords += _keywords([heading, *body], extra)
        elif heading:
            left = holdings.take(heading, body)
            extra += [heading, *left] if left or not body else []
        else:
            lead = _head(body, facts, rules, extra)
    if extra:
        parsed.remark(extra[0].number, "prose that has no field is kept in the GM notes")
    if lead and (sifted := sift("\n".join(line.source for line in lead))).cuts:
        parsed.remark(lead[0].number, "what the description marks as secret is in the GM notes")
        shown = zip(lead, sifted.shown, strict=True)
        extra, lead = (
            [*lead, *extra],
            outline([(line.number, text) for line, text in shown if text]),
        )
    for field, example in (
        ("tier", f"{shorten(name)} (Standard)"),
        ("threshold", "**Stress Threshold**: 5"),
    ):
        if field not in facts.values:
            raise Fault(
                top.number, f"{shorten(name).strip()} has no {field}. Give it as: {example}"
            )
    if "difficulty" not in facts.values:
        tier = next(tier for tier in TIERS if tier == facts.values["tier"])
        usual = facts.values["difficulty"] = rules.tiers[tier].difficulty[0]
        said = f"{shorten(name)} has no difficulty, so it takes the {tier} tier's usual, {usual}"
        parsed.warn(top.number, said)
    marked = sum(keyword.stress for keyword in keywords)
    current = int(str(facts.values.pop("stress", marked)))
    if current < marked:
        parsed.warn(top.number, f"its keywords carry {marked} stress, not {current}")
    with on_line(top.number):
        return Adversary.model_validate(
            {
                "name": name,
                "description": unwrapped(lead),
                "keywords": keywords,
                "abilities": abilities,
                "notes": "\n\n".join(filter(None, (kept(notes, 3), kept(extra, 3)))),
                "pool": max(current - marked, 0),
                **holdings.fields(name),
                **facts.values,
            }
        )


def _unfolded(lines: Sequence[Line]) -> Iterator[Line]:
    """A section typed on one line, as in `Keywords: Big (+2), Mean (+1)`, as a title and items."""
    titled = False
    for place, line in enumerate(lines):
        if section := section_of(line, _SECTIONS):
            if section == "notes" and line.kind == "heading":
                yield from lines[place:]
                return
            titled = True
        plain = line.kind == "text" and not line.italic and not (titled and line.bullet)
        if section or not plain or not (found := labelled(line, _SECTIONS)):
            yield line
            continue
        section, value = found
        yield Line(line.number, line.source, text=section)
        listed = section == "keywords"
        for item in re.split(r"(?<=[)\]\d])[,;] ", value) if listed else [value]:
            if item:
                yield Line(line.number, item, text=item, level=listed, bullet=listed)


def _head(
    lines: Sequence[Line], facts: Facts, rules: ApocryphaRules, extra: list[Line]
) -> list[Line]:
    """Read the numbers, and return the description. Players see that, so it is taken sparingly."""
    lead: list[Line] = []
    for place, line in enumerate(lines):
        found = [] if line.italic and not line.bold else facts_in(line, _FACTS)
        understood = [_take_fact(line, field, value, facts, rules) for field, value in found]
        carries_on = lead and lead[-1] is lines[place - 1] and line.wraps and not line.bold
        opens = not lead and (line.italic or not place) and not line.bold and not line.bullet
        if not found and line.kind == "text" and (opens or carries_on):
            lead.append(line)
        elif not found or not all(understood):
            extra.append(line)
    return lead


def _take_fact(line: Line, field: str, value: str, facts: Facts, rules: ApocryphaRules) -> bool:
    """Whether all of the value was understood."""
    if field == "status":
        if status := _STATUS.fullmatch(value):
            facts.set(line, field, label(status["status"]).replace(" ", "_"))
            facts.set(line, "manner", status["manner"] or "")
        return bool(status)
    if field == "tier":
        if label(value) not in TIERS:
            raise Fault(line.number, f"the tier should be {listing(TIERS, 'or')}.")
        facts.set(line, field, label(value))
        return True
    presets = rules.difficulty.presets
    words = label(value).split()
    if field == "difficulty" and words and words[0] in presets:
        value = (
            " ".join(words[1:]) if words[1:] and words[1].isdecimal() else str(presets[words[0]])
        )
    count, remark = number(line, f"the {field}", value)
    facts.set(line, field, count)
    if field == "threshold" and (current := _CURRENT.search(plain_numerals(remark))):
        facts.set(line, "stress", int(current["n"]))
        remark = remark[: current.start()] + remark[current.end() :]
    return label(remark) in ("", *presets)


def _keywords(lines: Sequence[Line], extra: list[Line]) -> Iterator[FoeKeyword]:
    top = min((line.level for line in lines if line.bullet), default=0)
    begun = resumed = False
    for line in lines:
        listed = line.kind == "heading" or (line.bullet and line.level == top)
        fact = labelled(line, _FACTS) and not (listed and line.text.endswith((")", "]")))
        found = None if fact or line.kind == "code" else rated(line)
        if found and (listed or not (found.remark or line.bullet)):
            stress, remark, begun = 0, found.remark, True
            if label(found.stress) not in NOTHING:
                stress, aside = number(line, "a keyword's stress", found.stress)
                remark += aside
            with on_line(line.number):
                yield FoeKeyword(name=found.name, modifier=found.modifier, stress=stress)
            if remark:
                extra.append(line)
        elif line.kind == "text" and label(line.text) in NOTHING:
            continue
        elif listed and not resumed:
            raise needs_modifier(line)
        else:
            # Once the world's prose has resumed, its lists are no keywords.
            resumed |= begun and not line.level and not line.wraps
            extra.append(line)
