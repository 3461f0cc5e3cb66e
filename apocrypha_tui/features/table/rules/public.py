"""The players' view, built from a list of what is public.

A field that is added to the table, or to an entry, stays secret until it is named here or in the
game's `public_fields`.
"""

from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from apocrypha_tui.core.entry import Entry, Marked
from apocrypha_tui.core.holders import GearItem, Holder
from apocrypha_tui.core.model import CardId, FoeId, Json, replace
from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.core.table import Character
from apocrypha_tui.features.adversaries.rules.describing import seen_details
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.notebook.rules.hidden_again import Withheld
from apocrypha_tui.features.notebook.rules.links_in_sheets import PlayersProse
from apocrypha_tui.features.notebook.state import CardState
from apocrypha_tui.features.party.state import Group
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.story.rules.scenes import EditRecap
from apocrypha_tui.features.story.state import Lore
from apocrypha_tui.features.table.rules.descriptions import C, F, R, T
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.table.state import Journal, Table
from apocrypha_tui.features.tracks.rules.all_tracks import Tracks
from apocrypha_tui.features.tracks.state import Track

_Holder = TypeVar("_Holder", bound=Holder)
_TABLE = ("session", "call", "locked", "paused", "open_since")
_ENTRY = ("n", "at", "kind", "by", "sender", "text", "who", "amends", "highlights", "speaker")
_ROLL = (
    *("entry", "who", "name", "option", "using", "dice", "modifier", "difficulty", "total"),
    *("outcome", "held", "extra", "advantage"),
    *("bonus", "reason", "foe", "target", "harm", "spent", "marks", "ally", "final"),
)


class SeenFoe(NamedTuple):
    """An adversary as the players know it."""

    id: FoeId
    name: str
    description: str
    defeated: bool
    manner: str
    details: list[str]
    tracks: tuple[tuple[Track, int], ...] = ()
    """Its added tracks that are not hidden, each with its value."""


def _only(source: object, fields: tuple[str, ...]) -> Json:
    return {field: getattr(source, field) for field in fields}


def public_roll(roll: Roll | None, withheld: Withheld) -> Roll | None:
    if roll is None:
        return None
    move = roll.move and roll.move.numbering(withheld.tracks.has_lost)
    return Roll.model_validate(_only(roll, _ROLL) | {"move": move})


def public_table(game: Game[T, R, C, F], table: T, rules: R) -> T:
    """A table of the same type that holds no secret, and so no adversaries: see `public_foes`."""
    prose, tracks, withheld = PlayersProse(table), game.tracks(rules, table), Withheld.at(table)
    in_part = {
        "for_players": True,
        **tracks.as_players_have(table),
        "requests": tuple(
            replace(r, about=()) for r in table.requests if withheld.tracks.allows(r)
        ),
        "items": _public_items(table, prose),
        "groups": tuple(_public_group(group, prose, tracks) for group in table.groups),
        **{track.field: track.value(table) for track in tracks.of_table if track.field},
        "story": replace(table.story, recap=withheld.recap(table.story.recap)),
        # A clock's id is its first name, which it may have had only while it was hidden.
        "clocks": tuple(replace(c, stable_id="") for c in table.clocks if not c.hidden),
        "allies": tuple(
            _as_players_have(replace(ally, card=CardId("")), prose, tracks) for ally in table.allies
        ),
        "cards": tuple(_held_in_party(table)),
        "last_roll": public_roll(table.last_roll, withheld),
        "amendable": tuple(a._replace(roll=public_roll(a.roll, withheld)) for a in table.amendable),
        "characters": tuple(_public_sheet(who, prose, tracks) for who in table.characters),
    }
    return table.model_validate(_only(table, _TABLE + game.public_fields) | in_part)


def _held_in_party(table: Table) -> Iterator[CardState]:
    """The revealed cards in the party's gear, each with only its published name and its holder."""
    for card in table.cards:
        in_gear = card.revealed and card.holder and card.kind != "thread"
        if in_gear and (holder := table.holder_in_party(card)):
            shown = table.as_published(card)
            yield CardState(
                id=CardId(""), name=shown.name, kind=shown.kind, revealed=True,
                holder=holder, held_by=card.held_by, kept_by=card.kept_by,
            )  # fmt: skip


def _public_items(holder: Holder, prose: PlayersProse) -> tuple[GearItem, ...]:
    """A description may link to a secret card."""
    return tuple(
        replace(item, about=about) if (about := prose.plain(item.about)) != item.about else item
        for item in holder.items
    )


def _as_players_have(holder: _Holder, prose: PlayersProse, tracks: Tracks) -> _Holder:
    if holder.items:
        holder = holder.model_copy(update={"items": _public_items(holder, prose)})
    if holder.tracks or holder.added_tracks or isinstance(holder, Group):
        return holder.model_copy(update=tracks.as_players_have(holder))
    return holder


def _public_group(group: Group, prose: PlayersProse, tracks: Tracks) -> Group:
    notes = "".join(prose.markdown(group.notes)) if group.notes else ""
    return replace(_as_players_have(group, prose, tracks), key="", notes=notes)


def _public_sheet(who: Character, prose: PlayersProse, tracks: Tracks) -> Character:
    held = {"added_tracks": who.added_tracks, "items": who.items}
    sheet = prose.in_parts(who.model_copy(update=dict.fromkeys(held, ()))).model_copy(update=held)
    sheet = _as_players_have(sheet, prose, tracks)
    return replace(sheet, notes="".join(prose.markdown(who.notes))) if who.notes else sheet


def public_lore(table: Table) -> Lore:
    """The premise and the history. They can be long, so `public_table` leaves them out."""
    lore, prose = table.lore or Lore(), PlayersProse(table)
    return Lore(premise=prose.markdown(*lore.premise), history=prose.markdown(*lore.history))


def public_foes(table: Table, rules: Rules | None = None) -> list[SeenFoe]:
    """With `rules`, they have their tracks, and details in the campaign's own terms."""
    prose = PlayersProse(table)
    tracks = Tracks.at((), rules, table).public if rules and table.foes else Tracks(())

    def seen(foe: Foe) -> SeenFoe:
        defeated = foe.status == "defeated"
        details = seen_details(foe, rules)
        description = prose.plain(foe.description)
        held = tuple((track, track.value(foe)) for track in tracks.of(foe)) if rules else ()
        return SeenFoe(foe.id, foe.name, description, defeated, foe.manner, details, held)

    return [seen(foe) for foe in table.foes if foe.status in ("in_play", "defeated")]


def is_public(entry: Entry, session: int, withheld: Withheld) -> bool:
    return bool(entry.public_lines) and not withheld.covers(session, entry)


def public_entry(entry: Entry, session: int, withheld: Withheld) -> Entry | None:
    if not is_public(entry, session, withheld):
        return None
    entry = withheld.with_published_name(entry)
    lines = withheld.lines_left(session, entry)
    roles = {line: entry.role_of(place) for place, line in enumerate(entry.lines)}
    marked = [
        Marked(line=at, role=role) for at, line in enumerate(lines) if (role := roles.get(line))
    ]
    in_part: Json = {"lines": lines, "marked": marked, "roll": public_roll(entry.roll, withheld)}
    if entry.pictures:
        in_part["pictures"] = withheld.pictures_left(session, entry)
    if entry.is_a(EditRecap):
        in_part["text"] = withheld.recap(entry.text)
    return Entry.model_validate(_only(entry, _ENTRY) | in_part)


def public_log(
    journal: Journal, today: Table | None = None, *, newest_first: bool = False
) -> Iterator[Entry]:
    """What is undone or retracted is left out, so either takes back a note meant to be secret.

    For an earlier session, give `today`, the latest table.
    """
    session, withheld = journal.opening.session, Withheld.at(today or journal.table)
    entries = journal.latest_first() if newest_first else reversed([*journal.latest_first()])
    return (public for entry in entries if (public := public_entry(entry, session, withheld)))
