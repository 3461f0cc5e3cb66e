"""Importing what a table holds besides sheets: settings, allies, encounters and the GM's notes.

They refer to cards and sheets by name, so they are imported after those.
"""

from collections.abc import Iterator
from itertools import starmap

from apocrypha_tui.core.grammar.names import require_unused, swap
from apocrypha_tui.core.model import CardId, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import counted, identity, some
from apocrypha_tui.exchange.importing.cards import CardImport
from apocrypha_tui.exchange.importing.clashes import Clashes
from apocrypha_tui.exchange.importing.holdings import fitted
from apocrypha_tui.exchange.parsed_import import (
    IncomingCard,
    IncomingEncounter,
    IncomingNotes,
    ParsedImport,
)
from apocrypha_tui.exchange.report import ReportLine
from apocrypha_tui.exchange.sheet_checks import Setting
from apocrypha_tui.features.adversaries.rules.encounters import group
from apocrypha_tui.features.notebook.files.text.card_text import new_card_text
from apocrypha_tui.features.notebook.files.text.file_names import file_stem
from apocrypha_tui.features.notebook.rules.card_states import rename_holder
from apocrypha_tui.features.notebook.state import CardRef
from apocrypha_tui.features.party.rules.allies import ALLY_LIMIT
from apocrypha_tui.features.party.state import Ally, GmNotes
from apocrypha_tui.features.table.rules.context import RuleContext


class ExtrasImport:
    def __init__(self, context: RuleContext, cards: CardImport, clashes: Clashes) -> None:
        self._context, self._cards, self._clashes = context, cards, clashes
        self._allies = self._encounters = self._notes = 0
        self._settings: list[str] = []

    def add(self, parsed: ParsedImport) -> Iterator[ReportLine]:
        """Yields what the report says of this file."""
        yield from starmap(self._add_setting, parsed.settings.items())
        for ally in parsed.allies:
            yield from self._add_ally(ally)
        for encounter in parsed.encounters:
            yield from self._add_encounter(encounter)
        yield from map(self._add_notes, parsed.gm_notes)

    def summary(self) -> Iterator[str]:
        yield from self._settings
        if self._allies:
            yield counted(self._allies, "ally", "allies")
        if self._encounters:
            yield counted(self._encounters, "encounter")
        if self._notes:
            yield f"your notes on {counted(self._notes, 'character')}"

    def _add_setting(self, setting: Setting, value: str) -> ReportLine:
        context = self._context
        own, same = setting.of(context.table), getattr(context.table, setting.field) == value
        what = f"a choice for {setting.about}"
        if same or (own is not None and not self._clashes.may_replace(what)):
            return ReportLine(f"{setting.about} stays as it is")
        self._settings.append(setting.about)
        with context.quietly():
            setting.choose(context, value)
            return ReportLine(context.lines[-1])

    def _add_ally(self, incoming: Ally) -> Iterator[ReportLine]:
        context, name = self._context, incoming.name
        allies, card = context.table.allies, self._cards.id_of(incoming.card or name)
        named = (ally for ally in allies if identity(ally.name) == identity(name))
        old = next(named, None) or (context.table.ally_of(card) if card else None)
        if old:
            card = old.card
        elif not card:
            stem, person = file_stem(name), CardRef(id=CardId(""), name=name, kind="person")
            text = new_card_text(person, stem, "", "")
            yield from self._cards.add([IncomingCard(name, f"{stem}.md", text)])
            if not (card := self._cards.id_of(f"{stem}.md")):
                yield ReportLine.warn(f"{name} does not join the party without a card")
                return
        harm = min(incoming.harm, incoming.boxes)
        new, warnings = fitted(replace(incoming, card=card, harm=harm), old, context.tracks)
        if old and (old == new or not self._clashes.may_replace(old.name)):
            yield ReportLine(f"{old.name} travels with the party already")
            return
        others = [ally for ally in allies if ally != old]
        require_unused(name, "someone in the party", (*others, *context.party))
        if len(others) >= ALLY_LIMIT:
            raise Refusal(f"At most {ALLY_LIMIT} allies travel with the party: import fewer.")
        context.table = replace(
            context.table, allies=swap(allies, old, new) if old else (*allies, new)
        )
        if old:
            rename_holder(context, old.name, name)
        self._allies += 1
        yield from (ReportLine.warn(f"{name}: {warning}") for warning in warnings)
        yield ReportLine(f"{name} {'is replaced' if old else 'joins the party'}")

    def _add_encounter(self, incoming: IncomingEncounter) -> Iterator[ReportLine]:
        """An adversary that is in one of the campaign's own encounters stays there."""
        context = self._context
        waiting = {identity(foe.name): foe.id for foe in context.foes if foe.status == "waiting"}
        grouped = {foe for each in context.table.encounters for foe in each.foes}
        if missing := [name for name in incoming.foes if identity(name) not in waiting]:
            yield ReportLine.warn(f"{incoming.name} lacks {some(missing)}: no such adversary waits")
        foes = (waiting.get(identity(name)) for name in incoming.foes)
        if free := [foe for foe in foes if foe is not None and foe not in grouped]:
            with context.quietly():
                group(context, incoming.name, free)
            self._encounters += 1
            yield ReportLine(f"the encounter {incoming.name} is ready")

    def _add_notes(self, incoming: IncomingNotes) -> ReportLine:
        context, name = self._context, incoming.character
        who = next((c for c in context.characters if identity(c.name) == identity(name)), None)
        if who is None:
            return ReportLine.warn(f"the notes on {name} are left out: there is no such character")
        old, what = context.table.gm_notes_on(who.id), f"notes on {who.name}"
        if incoming.text in (old, "") or (old and not self._clashes.may_replace(what)):
            return ReportLine(f"your notes on {who.name} stay as they are")
        others = (each for each in context.table.gm_notes if each.who != who.id)
        notes = GmNotes(who=who.id, text=incoming.text)
        context.table = replace(context.table, gm_notes=(*others, notes))
        self._notes += 1
        return ReportLine(f"your notes on {who.name}")
