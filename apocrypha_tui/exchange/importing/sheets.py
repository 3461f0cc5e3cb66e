"""Putting what an import has read on the table, as one entry."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from apocrypha_tui.core.holders import AddedTrack
from apocrypha_tui.core.model import CharacterId, FoeId, Model, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.table import CHARACTER_LIMIT, Character
from apocrypha_tui.core.text import counted, identity, listing, shorten, some
from apocrypha_tui.exchange.game_exchange import GameExchange
from apocrypha_tui.exchange.importing.clashes import Clashes
from apocrypha_tui.exchange.importing.holdings import fitted, past_its_end, with_moves_found
from apocrypha_tui.exchange.parsed_import import Moment, ParsedImport, Passages
from apocrypha_tui.exchange.report import ReportLine
from apocrypha_tui.features.adversaries.rules.placing import require_room, show_foes
from apocrypha_tui.features.adversaries.state import Foe, FoeStatus
from apocrypha_tui.features.party.rules.corrections import differences
from apocrypha_tui.features.story.state import Lore
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.storage.part_ids import with_ids_of

_M = TypeVar("_M", bound=Model)
_Sheet = TypeVar("_Sheet", Character, Foe)


class ImportApplier:
    """Adds the files of one import to a rule's table, and writes its receipt."""

    def __init__(self, context: RuleContext, exchange: GameExchange, clashes: Clashes) -> None:
        self._context, self._exchange, self._clashes = context, exchange, clashes
        self._characters = {identity(who.name): who for who in context.characters}
        self._foes = {identity(foe.name): foe for foe in context.foes}
        names, aliases = {foe.id: foe.name for foe in context.foes}, context.table.foe_aliases
        self._relabelled = {identity(old): names[f] for old, f in aliases.items() if f in names}
        self._given: dict[tuple[str, str], tuple[object, ParsedImport]] = {}
        self._new_characters: list[str] = []
        self._new_foes: list[str] = []
        self._replaced: list[str] = []
        self._pool_changes: list[tuple[str, str]] = []
        """The name of each pool that changes, and its line in the receipt."""
        self._prose: list[str] = []
        self._labels: dict[str, str] = {}

    def add(self, parsed: ParsedImport) -> Iterator[ReportLine]:
        """Yields what the report says of this file."""
        for sheet in parsed.sheets:
            kind = "character" if isinstance(sheet, Character) else "foe"
            implied = parsed.implied_tracks.get(sheet.name, ())
            if not self._is_first(kind, sheet.name, sheet, parsed):
                yield ReportLine(f"{sheet.name} was read already")
            elif isinstance(sheet, Character):
                yield from self._add_character(sheet, parsed.as_of, implied)
            else:
                yield from self._add_foe(sheet, implied)
        for pool, value in parsed.pools.items():
            if self._is_first("pool", pool.title(), value, parsed):
                yield from self._set_pool(pool, value)
        for passages in parsed.prose:
            if passages.texts:
                yield ReportLine(self._add_prose(passages))

    def put_sheets(self) -> None:
        """Put the sheets on the table, once every file has been added."""
        context = self._context
        context.table = replace(context.table, characters=(*self._characters.values(),))
        self._labels = self._put_foes()

    def finish(self, others: Iterable[str]) -> None:
        """Check the limits and write the GM's receipt. `others` count what else came in."""
        context = self._context
        if len(context.party) > CHARACTER_LIMIT:
            raise Refusal(f"At most {CHARACTER_LIMIT} characters can be in play: import fewer.")
        require_room(context, 0)
        if not (imported := [*self._imported(others)]):
            raise Refusal("Nothing was imported: the files hold nothing new to the campaign.")
        context.say_to_gm(f"Imported {listing(imported)}")
        if new := self._new_characters + self._new_foes:
            context.say_to_gm(f"new: {some(new)}")
        if self._replaced:
            context.say_to_gm(f"replaced: {some(self._replaced)}")
        if labels := self._labels:
            context.say_to_gm(some([f"{old} is now {new}" for old, new in labels.items()]))
        for _, line in self._pool_changes:
            context.say_to_gm(line)

    def _put_foes(self) -> dict[str, str]:
        """Returns the labels that changed as adversaries came into the players' sight."""
        context, foes = self._context, self._foes.values()
        was = {foe.id: foe.status for foe in context.foes}
        # A party that arrives with its adversaries has met them under the labels in the files.
        if_new = "in_play" if self._new_characters else "waiting"
        arriving = [f for f in foes if f.status != "waiting" == was.get(f.id, if_new)]
        hidden = (replace(foe, status="waiting") if foe in arriving else foe for foe in foes)
        context.table = replace(context.table, foes=tuple(hidden))
        return show_foes(context, arriving)

    def _imported(self, others: Iterable[str]) -> Iterator[str]:
        if self._new_characters:
            yield counted(len(self._new_characters), "character")
        if self._new_foes:
            yield counted(len(self._new_foes), "adversary", "adversaries")
        if self._replaced:
            yield counted(len(self._replaced), "changed sheet")
        yield from others
        yield from (pool for pool, _ in self._pool_changes)
        if self._prose:
            yield f"notes on the {listing(dict.fromkeys(self._prose))}"

    def _is_first(self, kind: str, name: str, value: object, parsed: ParsedImport) -> bool:
        """Whether this is the first time it is given. A second time must agree."""
        key = kind, identity(name)
        if key not in self._given:
            self._given[key] = value, parsed
            return True
        known, earlier = self._given[key]
        if known != value:
            places = listing(dict.fromkeys(map(str, (earlier.path, parsed.path))))
            raise Refusal(f"{name} is given twice, differently, in {places}: keep one.")
        return False

    def _add_character(
        self, sheet: Character, as_of: Moment | None, implied: Sequence[AddedTrack]
    ) -> Iterator[ReportLine]:
        context, old = self._context, self._characters.get(identity(sheet.name))
        now = Moment.of(context.table)
        then = as_of or now
        later = now.session - then.session, now.scene - then.scene
        sheet = self._exchange.dated(sheet, old, context.table, *later)
        who = old.id if old else CharacterId(context.new_id())
        new, warnings = fitted(replace(sheet, id=who), old, context.tracks, implied)
        new, unknown_moves = with_moves_found(new, context.rules)
        if old:
            new = with_ids_of(old, new)
            if self._stays(old, new):
                yield _already_there(old, new)
                return
        self._characters[identity(new.name)] = new
        (self._replaced if old else self._new_characters).append(new.name)
        if who not in context.who:
            context.who.append(who)
        warnings += (*unknown_moves, *self._exchange.character_warnings(new, context.rules))
        yield from _sheet_report(old, new, warnings)

    def _add_foe(self, sheet: Foe, implied: Sequence[AddedTrack]) -> Iterator[ReportLine]:
        context = self._context
        name = sheet.name
        if identity(name) not in self._foes:
            name = self._relabelled.get(identity(name), name)
        old = self._foes.get(identity(name))
        foe = old.id if old else FoeId(context.new_id())
        new = replace(sheet, id=foe, name=name, status=_status(sheet, old))
        new, warnings = fitted(new, old, context.tracks, implied)
        if old:
            new = with_ids_of(old, new)
            if self._stays(old, new):
                yield _already_there(old, new)
                return
        self._foes[identity(new.name)] = new
        (self._replaced if old else self._new_foes).append(new.name)
        warnings += self._exchange.foe_warnings(new, context.rules)
        yield from _sheet_report(old, new, warnings)

    def _stays(self, old: _Sheet, new: _Sheet) -> bool:
        """Whether the campaign keeps its own sheet."""
        return old == new or not self._clashes.may_replace(old.name)

    def _set_pool(self, pool: str, given: int) -> Iterator[ReportLine]:
        context, track = self._context, self._context.tracks[pool]
        before, value = context.held(pool), min(given, track.cap)
        if before == value or self._clashes.keep:
            yield ReportLine(f"{track.name} stays at {before}")
        else:
            context.store(track, value, context.table)
            line = f"{track.name} {before}→{value}"
            self._pool_changes.append((track.name, line))
            yield ReportLine(line)
        if value != given:
            yield ReportLine.warn(past_its_end(track, given))

    def _add_prose(self, passages: Passages) -> str:
        context = self._context
        lore, part = context.table.lore or Lore(), passages.part
        old: tuple[str, ...] = dict(lore)[part]
        known = _paragraphs(old)
        fresh = [text for text in passages.texts if not _paragraphs([text]) <= known]
        replaces = self._clashes.replace and passages.whole and part not in self._prose
        if replaces and known - _paragraphs(passages.texts):
            texts, said = passages.texts, "in place of those that were there"
        elif fresh:
            updates = part == "world" and passages.whole and not self._clashes.keep
            texts = _updated(old, fresh, passages.texts) if updates else [*old, *fresh]
            said = counted(len(fresh), "passage")
        else:
            return f"its notes on the {part} are already there"
        context.table = replace(context.table, lore=_with_values(lore, **{part: texts}))
        self._prose.append(part)
        return f"notes on the {part} ({said})"


def _with_values(model: _M, /, **values: object) -> _M:
    """`replace`, for fields that a file names."""
    return model.model_validate({**dict(model), **values})


def _already_there(old: _Sheet, new: _Sheet) -> ReportLine:
    unchanged = "" if old == new else ", and stays unchanged"
    return ReportLine(f"{new.name} is already there{unchanged}")


def _sheet_report(old: _Sheet | None, new: _Sheet, warnings: Iterable[str]) -> Iterator[ReportLine]:
    if old:
        changed = shorten("; ".join(differences(old, new)), 400)
        yield ReportLine(f"{new.name} is replaced: {changed}")
    elif new.status == "active":
        yield ReportLine(new.name)
    else:
        yield ReportLine(f"{new.name} ({new.status.replace('_', ' ')})")
    yield from (ReportLine.warn(f"{shorten(new.name)}: {warning}") for warning in warnings)


def _paragraphs(texts: Iterable[str]) -> set[str]:
    """Prose is compared by paragraph, since a file may cut it into other passages."""
    return {paragraph for text in texts for paragraph in text.split("\n\n")}


def _updated(old: Sequence[str], fresh: Sequence[str], given: Sequence[str]) -> list[str]:
    """A passage takes the place of the only one with its heading, if the file has dropped that."""
    texts, still_given = [*old], {*given}
    places: dict[str, list[int]] = {}
    for place, text in enumerate(old):
        if text.startswith("#") and text not in still_given:
            places.setdefault(text.partition("\n")[0], []).append(place)
    for text in fresh:
        if len(found := places.pop(text.partition("\n")[0], [])) == 1:
            texts[found[0]] = text
        else:
            texts.append(text)
    return texts


def _status(foe: Foe, old: Foe | None) -> FoeStatus:
    """An adversary is a secret until its file, or the table, says that the players have met it."""
    if "status" in foe.model_fields_set:
        return "defeated" if foe.beaten and foe.status == "in_play" else foe.status
    if foe.beaten:
        return "defeated"
    return old.status if old and not old.beaten else "waiting"
