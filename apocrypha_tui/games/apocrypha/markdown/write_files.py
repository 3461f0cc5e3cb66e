"""Writing the game's own files: sheets, `adventure.md`, `world.md` and `history.md`."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from apocrypha_tui.core.holders import Holder
from apocrypha_tui.exchange.document import Document
from apocrypha_tui.exchange.holdings_markdown import holdings_sections
from apocrypha_tui.exchange.pages import ExportData, in_files
from apocrypha_tui.exchange.prose import escaped, facts, italic, kept, leading, page, written
from apocrypha_tui.exchange.report import Fault
from apocrypha_tui.features.adversaries.state import FOE_LIMIT
from apocrypha_tui.features.story.state import Lore
from apocrypha_tui.features.table.rules.public import SeenFoe
from apocrypha_tui.games.apocrypha.markdown.read_adversary import may_start_a_block
from apocrypha_tui.games.apocrypha.markdown.read_effect import Effect, read_effect
from apocrypha_tui.games.apocrypha.markdown.read_sheet import fields_of, without_empty_headings
from apocrypha_tui.games.apocrypha.markdown.secrets import (
    placed_in,
    sifted,
    unplaced,
)
from apocrypha_tui.games.apocrypha.rules.pack import ApocryphaRules
from apocrypha_tui.games.apocrypha.rules.state import (
    Ability,
    Adversary,
    ApocryphaTable,
    Hero,
    Keyword,
)
from apocrypha_tui.markdown.front_matter import with_front_matter
from apocrypha_tui.markdown.labels import disarmed
from apocrypha_tui.markdown.outline import Line, outline, without_comments
from apocrypha_tui.markdown.withholding import sift

_LOG_HEAD = "| Level | Milestone | Keywords Gained | Keywords Deepened |\n|---|---|---|---|"
Export = ExportData[ApocryphaTable, ApocryphaRules, Hero, Adversary]


def sheet_file(who: Hero, data: Export) -> str:
    rows = (f"| {' | '.join(escaped(str(cell)) for _, cell in row)} |" for row in who.progression)
    fields = page(
        "# " + re.sub(":", r"\\:", escaped(who.name), count=1),
        _concept(who.concept),
        facts(("Status", None if who.status == "active" else who.status)),
        "## Keywords",
        *map(_keyword, who.keywords),
        "## Tokens",
        f"Hope: {who.hope}/{data.rules.hope.max}",
        *_holdings(who, data, 2),
        "## Level",
        facts(("Current Level", who.level), ("Max Keywords", who.places(data.rules))),
        "## Progression Log",
        "\n".join([_LOG_HEAD, *rows]),
    )
    notes = page("## Notes", written(who.notes, 2, _stays_in_notes))
    return _marked(f"{_read_back_whole(fields)}\n{notes}", {}, "sheet", [who.notes])


def other_files(data: Export) -> dict[str, str]:
    table, lore = data.table, data.table.lore or Lore()
    matter: dict[str, object] = {"name": data.name, "system": data.game.id, "fear": table.fear}
    if data.stems[1:]:
        matter["party"] = ", ".join(data.stems)
    acts = (act for act in data.acts if act not in lore.history)
    premise, history = lore.premise, (*lore.history, *acts)
    names = [foe.name for foe in table.foes[:FOE_LIMIT]]
    world = (
        *(written(text, 0, _stays_prose) for text in lore.world),
        *(_adversary(foe, names, data) for foe in table.foes),
        *map(_seen, data.seen_foes),
    )
    files = {}
    for stem, kind, texts in (
        ("adventure", "premise", premise),
        ("history", "history", history),
    ):
        blocks = (
            written(text, 0, partial(_stays_public, is_first=not place))
            for place, text in enumerate(texts)
        )
        for name, part in in_files(f"{stem}.md", blocks).items():
            own = matter if name == "adventure.md" else {}
            files[name] = _marked(page(*part), own, kind, texts)
        if stem == "adventure":
            files |= {name: page(*part) for name, part in in_files("world.md", world).items()}
    return files


def _holdings(holder: Holder, data: Export, level: int) -> Iterator[str]:
    tracks = data.game.tracks(data.rules, data.table)
    return holdings_sections(holder, tracks, data.rules, level, for_players=data.players)


def _concept(concept: str) -> str:
    """In italics, unless that would read as the label of a secret, as `*Secrets*` does."""
    written_out = italic(concept)
    if sift(written_out).cuts:
        return facts(("Concept", concept))
    return written_out


def _read_back_whole(fields: str) -> str:
    """A sheet's fields are public whatever they say, so an import must find no secret in them."""
    document = Document.read(fields)
    is_marked = sifted(document, document.lines, fields_of(document.lines))[1]
    return disarmed(fields) if is_marked else fields


def _lines_of(text: str) -> list[Line]:
    """Stored prose, which need not be sound Markdown."""
    try:
        return outline(without_comments(text))
    except Fault:
        return []


def _marked(body: str, matter: dict[str, object], kind: str, texts: Sequence[str]) -> str:
    """A file says that it is public if an import could not tell that from its titles."""
    lines = [line for text in texts for line in _lines_of(text)]
    titled = kind != "sheet" and lines and lines[0].kind == "heading" and lines[0].level == 1
    if any(unplaced(lines[1:] if titled else lines, placed_in(kind))):
        matter = {**matter, "public": True}
    return with_front_matter(matter, body) if matter else body


def _stays_prose(lines: list[Line]) -> bool:
    return not any(map(may_start_a_block, lines))


def _stays_public(lines: list[Line], *, is_first: bool = False) -> bool:
    """Only a file's first heading is its name, which may have the word "secret" in it."""
    return _stays_prose(lines) and not sift(("" if is_first else "---\n") + kept(lines)).cuts


def _stays_in_notes(lines: list[Line]) -> bool:
    return _stays_public(lines) and [*without_empty_headings(lines)] == lines


def _keyword(keyword: Keyword) -> str:
    stress = f" [Stress: {', '.join(keyword.stress_words)}]" if keyword.stress_words else ""
    details = facts(
        ("Origin", keyword.origin or None),
        ("Applies When", keyword.applies or None),
        ("Does NOT Apply", keyword.excludes or None),
        *(("Deep Stress", source) for source in keyword.deep if any(keyword.deep)),
    )
    return f"### {escaped(keyword.name)} ({keyword.modifier:+d}){stress}\n{details}".rstrip()


def _status(status: str, manner: str) -> str:
    return status.replace("_", " ") + (f" ({manner})" if manner else "")


def _adversary(foe: Adversary, names: Sequence[str], data: Export) -> str:
    keywords = (
        f"- {leading(k.name)} ({k.modifier:+d})" + (f" [Stress: {k.stress}]" if k.stress else "")
        for k in foe.keywords
    )
    description = italic(foe.description)
    others = [name for name in names if name != foe.name]
    abilities = (line for ability in foe.abilities for line in _ability(ability, others))
    return page(
        f"## {escaped(foe.name)} ({foe.tier.title()})",
        disarmed(description) if sift(description).cuts else description,
        facts(
            ("Difficulty", foe.difficulty),
            ("Stress Threshold", f"{foe.threshold} (Current: {foe.hurt})"),
            ("Status", _status(foe.status, foe.manner)),
        ),
        "\n".join(["### Keywords", *keywords]),
        "\n".join(["### Fear Abilities", *abilities]) if foe.abilities else "",
        *_holdings(foe, data, 3),
        foe.notes and f"### GM Notes\n\n{written(foe.notes, 3, _stays_prose)}",
    ).rstrip("\n")


def _ability(ability: Ability, others: Sequence[str]) -> Iterator[str]:
    effect = f"{escaped(ability.effect)} " if ability.effect else ""
    yield f"- **{escaped(ability.name)}**: {effect}(Cost: {ability.cost} Fear)"
    if ability.does in ("heal", "summon") or ability.amount != 1 or ability.minion:
        yield f"  - Does: {ability.does} {ability.amount} {escaped(ability.minion)}".rstrip()
    elif Effect.of(ability) != read_effect(ability.effect, others):
        yield f"  - Does: {ability.does}"
    if ability.used:
        yield "  - Used: yes"


def _seen(foe: SeenFoe) -> str:
    status = _status("defeated" if foe.defeated else "in play", foe.manner)
    tracks = (f"{t.name} {value}" + (f"/{t.most}" if t.most else "") for t, value in foe.tracks)
    details = "\n".join(f"- {leading(detail)}" for detail in (status, *foe.details, *tracks))
    return page(f"## {escaped(foe.name)}", italic(foe.description), details).rstrip("\n")
