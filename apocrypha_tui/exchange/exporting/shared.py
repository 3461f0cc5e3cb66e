"""What the party holds in common, its groups and the GM's tracks: to read, and to import."""

from collections.abc import Iterator

import tomli_w

from apocrypha_tui.core.holders import Holder
from apocrypha_tui.core.model import Json
from apocrypha_tui.exchange.holdings_markdown import gear_table, tracks_table
from apocrypha_tui.exchange.pages import SHARED_PAGE, SHARED_TOML, ExportData, toml_files
from apocrypha_tui.exchange.parsed_import import IncomingParty
from apocrypha_tui.exchange.prose import escaped, page, written
from apocrypha_tui.features.gear.rules.holdings import gear_of


def shared_files(data: ExportData) -> dict[str, str]:
    """None for a table that has no such things. The players get only the page."""
    sections = [*_sections(data)]
    files = {SHARED_PAGE: page("# What the party shares", *sections)} if sections else {}
    return files if data.players else files | _toml(data)


def _sections(data: ExportData) -> Iterator[str]:
    table = data.table
    tracks = data.game.tracks(data.rules, table)

    def held(holder: Holder) -> list[str]:
        own = (track for track in tracks.added_to(holder) if track.scope != "gm")
        gear = ((each.name, each.number, each.about) for each in gear_of(table, holder))
        return [*filter(None, (tracks_table(holder, own), gear_table(gear)))]

    if common := held(table):
        yield from ("## In common", *common)
    for group in table.groups:
        yield from (f"## {escaped(group.name)}", *held(group), written(group.notes, 2))
    for ally in table.allies:
        if theirs := held(ally):
            yield from (f"## {escaped(ally.name)}", *theirs)
    if gms := tracks_table(table, (t for t in tracks.added_to(table) if t.scope == "gm")):
        yield from ("## The GM's tracks", gms)


def _toml(data: ExportData) -> dict[str, str]:
    table = data.table
    party = IncomingParty(
        tracks=table.tracks,
        added_tracks=table.added_tracks,
        items=table.items,
        removed_groups=tuple(k for k in data.rules.groups if all(g.key != k for g in table.groups)),
    )
    if party == IncomingParty() and not table.groups:
        return {}
    head: Json = {"system": data.game.id}
    groups = [
        {k: v for k, v in group.plain().items() if k != "stable_id"} for group in table.groups
    ]
    files = toml_files(SHARED_TOML, head, "group", groups)
    first = files.get(SHARED_TOML, tomli_w.dumps(head))
    return files | {SHARED_TOML: f"{first}\n{tomli_w.dumps({'party': party.plain()})}"}
