"""How a correction or a late amendment has changed everyone's items."""

from apocrypha_tui.core.receipt import ReceiptWriter
from apocrypha_tui.core.text import identity, some
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.tracks.rules.owners import owner_name


def say_item_changes(receipt: ReceiptWriter, before: Table, after: Table) -> None:
    """Players are not told the name of what is gone, since the GM may be taking that back."""
    for owner, now in after.holders():
        was = before.holder(owner)
        if was is None or was.items == now.items:
            continue
        old, new = ({identity(item.name): item for item in each.items} for each in (was, now))
        changes, seen = [], []
        for key, item in (old | new).items():
            first, second = (items[key].count if key in items else 0 for items in (old, new))
            if first != second:
                changes.append(f"{item.name} {first:,}→{second:,}")
                seen += changes[-1:] if second else []
        gear = f"{owner_name(now)}'s gear"
        line, public = (
            f"{gear}: {some(each)}" if each else f"{gear} changes" for each in (changes, seen)
        )
        if owner.foe is None:
            receipt.say(line, players=public)
        else:
            receipt.say_to_gm(line)
