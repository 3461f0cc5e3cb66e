"""The `pictures` folder of an export: the copies that players may see, and no others."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from apocrypha_tui.core.table import Character
from apocrypha_tui.exchange.pages import PICTURES
from apocrypha_tui.features.pictures.files.copies import read_copy
from apocrypha_tui.features.pictures.rules.players_pictures import players_pictures
from apocrypha_tui.features.table.state import Table


def picture_files(
    campaign: Path, table: Table, party: Mapping[str, Character], left_out: list[str]
) -> dict[str, bytes]:
    """By their paths in the export. `party` is by the stem of each sheet's file."""
    seen = players_pictures(table)
    names = {each.picture.id: each.picture.id for each in seen.gallery}
    for stem, who in party.items():
        if portrait := seen.portraits.get(who.id):
            names[f"{stem}{Path(portrait.id).suffix}"] = portrait.id
    copies = {f"{PICTURES}/{name}": read_copy(campaign, each) for name, each in names.items()}
    left_out += (f"{name}, whose copy is missing" for name, data in copies.items() if not data)
    return {name: data for name, data in copies.items() if data}


def embedded(pictures: Iterable[str]) -> list[str]:
    """Markdown for each of those ids, in a journal or a card."""
    return [f"![](../{PICTURES}/{picture})" for picture in pictures]
