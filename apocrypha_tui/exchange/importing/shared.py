"""Importing the party's things and its groups. They come before the sheets that use them."""

from collections.abc import Iterator

from apocrypha_tui.core.grammar.names import require_unused, swap
from apocrypha_tui.core.holders import Holder
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import counted, identity, shorten
from apocrypha_tui.exchange.importing.clashes import Clashes
from apocrypha_tui.exchange.importing.holdings import fitted, with_values_fitted
from apocrypha_tui.exchange.parsed_import import IncomingParty, ParsedImport
from apocrypha_tui.exchange.report import ReportLine
from apocrypha_tui.features.gear.rules.holdings import stacked
from apocrypha_tui.features.party.rules.groups import starting_group
from apocrypha_tui.features.party.state import Group
from apocrypha_tui.features.setting.state import GROUP_LIMIT
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.tracks.rules.definitions import redefining

_PARTY = "the party's things"


class SharedImport:
    def __init__(self, context: RuleContext, clashes: Clashes) -> None:
        self._context, self._clashes = context, clashes
        self._party: IncomingParty | None = None
        self._party_changed = False
        self._given: dict[str, Group] = {}
        self._groups = 0

    def add(self, parsed: ParsedImport) -> list[ReportLine]:
        """Returns what the report says of this file."""
        if parsed.party is None and not parsed.groups:
            return []
        with self._context.quietly(), redefining(self._context):
            said = [*self._add_party(parsed.party)] if parsed.party else []
            return said + [line for group in parsed.groups for line in self._add_group(group)]

    def summary(self) -> Iterator[str]:
        if self._party_changed:
            yield _PARTY
        if self._groups:
            yield counted(self._groups, "group")

    def _add_party(self, party: IncomingParty) -> Iterator[ReportLine]:
        if self._party not in (None, party):
            raise Refusal("The party's things are given twice, differently: keep one [party].")
        context, old, self._party = self._context, self._context.table, party
        defined = tuple(replace(each, scope=each.scope or "party") for each in party.added_tracks)
        kept = tuple(g for g in old.groups if g.key not in party.removed_groups or self._played(g))
        context.table = replace(
            old, tracks=party.tracks, added_tracks=defined, items=stacked((), party.items)
        )
        new, warnings = with_values_fitted(context.table, context.tracks.of_table, old, ())
        same = _holdings(old) == _holdings(new)
        if same or (any(_holdings(old)) and not self._clashes.may_replace(_PARTY)):
            new, warnings = old, []
        context.table = replace(new, groups=kept)
        self._party_changed |= context.table != old
        yield ReportLine(_PARTY + (" stay as they are" if new is old else ""))
        yield from (ReportLine.warn(f"the party: {warning}") for warning in warnings)

    def _played(self, group: Group) -> bool:
        """Whether it is any more than what the setting starts with."""
        written = self._context.rules.groups.get(group.key)
        return written is None or group != starting_group(group.key, written)

    def _add_group(self, group: Group) -> Iterator[ReportLine]:
        context, table = self._context, self._context.table
        if self._given.setdefault(identity(group.name), group) != group:
            raise Refusal(f"{group.name} is given twice, differently: keep one.")
        keyed = (each for each in table.groups if group.key and each.key == group.key)
        named = (each for each in table.groups if identity(each.name) == identity(group.name))
        old = next(keyed, None) or next(named, None)
        key = group.key if group.key in context.rules.groups else old.key if old else ""
        group = replace(group, key=key, stable_id=old.renamed(group.name).stable_id if old else "")
        new, warnings = fitted(group if old else group.among(table.groups), old, context.tracks)
        if old and (old == new or (self._played(old) and not self._clashes.may_replace(old.name))):
            yield ReportLine(f"{old.name} is already there")
            return
        others = [each for each in table.groups if each is not old]
        require_unused(new.name, "a group", others)
        if len(others) >= GROUP_LIMIT:
            raise Refusal(f"A table holds at most {GROUP_LIMIT} groups: import fewer.")
        context.table = replace(
            table, groups=swap(table.groups, old, new) if old else (*others, new)
        )
        self._groups += 1
        yield ReportLine(f"{new.name} (a group)")
        yield from (ReportLine.warn(f"{shorten(new.name)}: {warning}") for warning in warnings)


def _holdings(holder: Holder) -> tuple[object, ...]:
    return holder.tracks, holder.added_tracks, holder.items
