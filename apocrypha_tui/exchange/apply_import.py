"""Putting what was read on the table, in one turn."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal

from apocrypha_tui.engine.commands.foes import require_room
from apocrypha_tui.engine.commands.party import differences
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.table import CHARACTER_LIMIT, Character, Foe, Lore
from apocrypha_tui.engine.text import counted, identity, listing, shorten, some
from apocrypha_tui.engine.context import RuleContext
from apocrypha_tui.exchange.parsed_import import ParsedImport, Passages
from apocrypha_tui.exchange.sheet_checks import load_vetting

Clash = Literal["refuse", "replace", "keep"]
"""What to do about a name that is already there, with another sheet."""


class NamesTaken(Refusal):
    def __init__(self, names: Sequence[str]) -> None:
        self.names = some(names)
        super().__init__(
            f"Nothing was imported, as the campaign already has {self.names}: "
            "add --replace to take the files' version, or --keep to bring in only what is new."
        )


class Landing:
    def __init__(self, context: RuleContext, clash: Clash) -> None:
        self._turn, self._clash = turn, clash
        self._vetting = load_vetting(context.game)
        self._sheets: dict[str, dict[str, Any]] = {
            "characters": {identity(who.name): who for who in context.characters},
            "foes": {identity(foe.name): foe for foe in context.foes},
        }
        self._given: dict[tuple[str, str], tuple[object, ParsedImport]] = {}
        self._taken: list[str] = []
        self._new: dict[str, list[str]] = {"characters": [], "foes": []}
        self._replaced: list[str] = []
        self._changes: list[str] = []
        self._prose: list[str] = []

    def take(self, parsed: ParsedImport) -> Iterator[str]:
        """Yields what the report says of this file."""
        for sheet in parsed.sheets:
            yield from self._take_sheet(sheet, parsed)
        for pool, value in parsed.pools.items():
            if self._first("pools", pool.title(), value, parsed):
                yield from self._take_pool(pool, value)
        for passages in parsed.prose:
            if passages.texts:
                yield self._take_prose(passages)

    def finish(self) -> None:
        """Check the limits and write the receipt, which is the GM's alone."""
        turn = self._turn
        if self._taken:
            raise NamesTaken(self._taken)
        context.update(**{field: tuple(sheets.values()) for field, sheets in self._sheets.items()})
        if len(context.party) > CHARACTER_LIMIT:
            raise Refusal(f"At most {CHARACTER_LIMIT} characters can be in play: import fewer.")
        require_room(context, 0)
        party, foes = self._new["characters"], self._new["foes"]
        parts = [
            party and counted(len(party), "character"),
            foes and f"{len(foes)} {'adversaries' if foes[1:] else 'adversary'}",
            self._replaced and counted(len(self._replaced), "changed sheet"),
            *(change.split()[0] for change in self._changes),
            self._prose and f"notes on the {listing(dict.fromkeys(self._prose))}",
        ]
        if not any(parts):
            raise Refusal("Nothing was imported: the files hold nothing new to the campaign.")
        context.say_to_gm(f"Imported {listing(str(part) for part in parts if part)}")
        for verb, names in (("new", party + foes), ("replaced", self._replaced)):
            if names:
                context.say_to_gm(f"{verb}: {some(names)}")
        for change in self._changes:
            context.say_to_gm(change)

    def _first(self, field: str, name: str, value: object, parsed: ParsedImport) -> bool:
        """Whether this is the first time it is given. A second time must agree."""
        key = field, identity(name)
        if key not in self._given:
            self._given[key] = value, parsed
            return True
        known, earlier = self._given[key]
        if known != value:
            places = listing(dict.fromkeys(map(str, (earlier.path, parsed.path))))
            raise Refusal(f"{name} is given twice, differently, in {places}: keep one.")
        return False

    def _take_sheet(self, sheet: Character | Foe, parsed: ParsedImport) -> Iterator[str]:
        field, name = "characters" if isinstance(sheet, Character) else "foes", sheet.name
        if not self._first(field, name, sheet, parsed):
            yield f"{name} was read already"
            return
        old = self._sheets[field].get(identity(name))
        caps = self._vetting.over_cap(dict(sheet), self._turn.rules) if field != "foes" else {}
        warnings = [_lowered(track, getattr(sheet, track), cap) for track, cap in caps.items()]
        new = sheet.replace(id=old.id if old else self._turn.new_id(), **caps)
        if isinstance(new, Foe):
            new = new.replace(status=_status(sheet, old))
        if old and (old == new or self._clash != "replace"):
            if old != new and self._clash == "refuse":
                self._taken.append(old.name)
            yield f"{name} is already there" + ("" if old == new else ", and stays unchanged")
            return
        self._sheets[field][identity(name)] = new
        (self._replaced if old else self._new[field]).append(name)
        if isinstance(new, Character):
            self._turn.about(new)
            warnings += self._vetting.character_warnings(new, self._turn.rules)
        else:
            warnings += self._vetting.foe_warnings(new, self._turn.rules)
        if old:
            yield f"{name} is replaced: {shorten('; '.join(differences(old, dict(new))), 400)}"
        else:
            yield name if new.status == "active" else f"{name} ({new.status.replace('_', ' ')})"
        yield from (f"warning: {shorten(name)}: {warning}" for warning in warnings)

    def _take_pool(self, pool: str, given: int) -> Iterator[str]:
        value = self._vetting.over_cap({pool: given}, self._turn.rules).get(pool, given)
        before = getattr(self._turn.table, pool)
        if before == value or self._clash == "keep":
            yield f"{pool.title()} stays at {before}"
        else:
            self._turn.update(**{pool: value})
            self._changes.append(f"{pool.title()} {before}→{value}")
            yield self._changes[-1]
        if value != given:
            yield f"warning: {_lowered(pool, given, value)}"

    def _take_prose(self, passages: Passages) -> str:
        lore, part = self._turn.table.lore or Lore(), passages.part
        old: tuple[str, ...] = getattr(lore, part)
        known = _paragraphs(old)
        fresh = [text for text in passages.texts if not _paragraphs([text]) <= known]
        replaces = self._clash == "replace" and passages.whole and part not in self._prose
        if replaces and known - _paragraphs(passages.texts):
            texts, said = passages.texts, "in place of those that were there"
        elif fresh:
            texts, said = [*old, *fresh], counted(len(fresh), "passage")
        else:
            return f"its notes on the {part} are already there"
        self._turn.update(lore=lore.replace(**{part: tuple(texts)}))
        self._prose.append(part)
        return f"notes on the {part} ({said})"


def _paragraphs(texts: Iterable[str]) -> set[str]:
    """Prose is compared by paragraph, since a file may cut it into other passages."""
    return {paragraph for text in texts for paragraph in text.split("\n\n")}


def _lowered(track: str, given: int, cap: int) -> str:
    return f"{track.title()} {given} is past the cap, and comes in as {cap}"


def _status(foe: Any, old: Foe | None) -> str:
    """An adversary is a secret until its file, or the table, says that the players have met it."""
    if "status" in foe.model_fields_set:
        return "defeated" if foe.beaten and foe.status == "in_play" else str(foe.status)
    if foe.beaten:
        return "defeated"
    return old.status if old and not old.beaten else "waiting"
