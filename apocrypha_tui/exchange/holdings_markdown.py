"""A holder's added tracks, gear and moves as Markdown tables, written and read back."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from apocrypha_tui.core.grammar.numerals import plain_numerals
from apocrypha_tui.core.holders import AddedTrack, GearItem, Holder
from apocrypha_tui.core.model import Json
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import as_id, shorten
from apocrypha_tui.exchange.document import label
from apocrypha_tui.exchange.parsed_import import ParsedImport
from apocrypha_tui.exchange.prose import escaped
from apocrypha_tui.exchange.report import Fault, on_line
from apocrypha_tui.features.setting.state import Rules, name_from_id
from apocrypha_tui.features.tracks.rules.all_tracks import Tracks
from apocrypha_tui.features.tracks.state import Track
from apocrypha_tui.files import parse_toml
from apocrypha_tui.markdown.outline import Line

_SECTIONS = ("tracks", "gear", "inventory", "equipment", "moves")
_TRACKS = ("Track", "Value", "Definition")
_GEAR = ("Item", "Count", "About")
_MOVES = ("Move", "When")
_NUMBER = r"-?[0-9]{1,3}(?:,[0-9]{3}){1,2}|-?[0-9]{1,9}"
_VALUE = rf"(?i)(?P<value>{_NUMBER})(?: ?(?:/|of) ?(?P<max>{_NUMBER}))?(?P<hidden>,? hidden)?"


def holdings_sections(
    holder: Holder, tracks: Tracks, rules: Rules, level: int, *, for_players: bool
) -> Iterator[str]:
    """Those that have anything in them, under headings of that level."""
    own = () if for_players else holder.added_tracks
    tables = {
        "Tracks": tracks_table(holder, tracks.added_to(holder), own),
        "Gear": gear_table((item.name, item.count, item.about) for item in holder.items),
        "Moves": moves_table(holder, rules) if isinstance(holder, Character) else "",
    }
    return (f"{'#' * level} {title}\n\n{table}" for title, table in tables.items() if table)


def tracks_table(holder: Holder, tracks: Iterable[Track], own: Sequence[AddedTrack] = ()) -> str:
    """`own` is the definitions to write beside them, for an import to read."""
    defined = {each.id: _inline(_as_written(each)) for each in own}
    # In brackets, "hidden" would mark the row as a secret that an import leaves off the sheet.
    rows = [
        (t.name, t.figure(holder) + (" hidden" if t.hidden else ""), defined.pop(t.id, ""))
        for t in tracks
    ]
    rows += ((name_from_id(key), "", definition) for key, definition in defined.items())
    return _table(_TRACKS, rows)


def _as_written(track: AddedTrack) -> Json:
    """`changed` is one text, since `["hidden"]` would read as the mark of a secret."""
    changed = {"changed": " ".join(track.changed)} if track.changed else {}
    return {"id": track.id} | track.plain() | changed


def gear_table(gear: Iterable[tuple[str, int, str]]) -> str:
    """Each has a name, a count and what it is."""
    return _table(_GEAR, [(name, str(count), about) for name, count, about in gear])


def moves_table(who: Character, rules: Rules) -> str:
    """A move that the rules no longer have is written by its id."""
    moves = ((key, rules.moves.get(key)) for key in who.moves)
    rows = [
        (move.name or name_from_id(key), move.when) if move else (key, "") for key, move in moves
    ]
    return _table(_MOVES, rows)


def _table(columns: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """The third column is left out if it is empty."""
    count = len(columns) if any(row[-1] for row in rows) else 2
    head, *body = (f"| {' | '.join(map(escaped, row[:count]))} |" for row in (columns, *rows))
    return "\n".join([head, "|" + "---|" * count, *body]) if rows else ""


def _inline(fields: Json) -> str:
    """As TOML on one line: `id = "curse", max = 4`."""
    # Loaded on first use: few sheets have a track of their own.
    import tomlkit

    table = tomlkit.inline_table()
    table.update(fields)
    return table.as_string()[1:-1].strip()


@dataclass
class ReadHoldings:
    """What one sheet's tables give. Tracks and moves are by name, until an import finds them."""

    parsed: ParsedImport
    tracks: dict[str, int] = field(default_factory=dict)
    added_tracks: list[AddedTrack] = field(default_factory=list)
    items: list[GearItem] = field(default_factory=list)
    moves: list[str] = field(default_factory=list)
    implied: list[AddedTrack] = field(default_factory=list)
    """For each row with no definition, the track to add if the campaign has none of that name."""

    def take(self, heading: Line, lines: Sequence[Line], *, moves: bool = False) -> list[Line]:
        """Read a section's tables, if it and they are for these things. Returns its other lines."""
        if label(heading.text) not in _SECTIONS:
            return [*lines]
        rest: list[Line] = []
        titles: Sequence[str] = ()
        readers = {"track": self._track, "item": self._item} | (
            {"move": self._move} if moves else {}
        )
        for line in lines:
            if line.kind != "row" or not line.wraps:
                titles = line.cells if line.kind == "row" and _is_ours(line, readers) else ()
                rest += () if titles else [line]
            elif not titles:
                rest.append(line)
            elif line.cells[0]:
                with on_line(line.number):
                    readers[label(titles[0])](
                        line, dict(zip(titles[1:], line.cells[1:], strict=True))
                    )
        return rest

    def fields(self, name: str) -> Json:
        """For the sheet of that name."""
        self.parsed.implied_tracks[name] = self.implied
        found = {"tracks": self.tracks, "added_tracks": self.added_tracks, "items": self.items}
        return found | ({"moves": self.moves} if self.moves else {})

    def _track(self, line: Line, cells: dict[str, str]) -> None:
        name, value, typed = line.cells[0], _pop(cells, "value"), _pop(cells, "definition")
        for title in (title for title, cell in cells.items() if cell):
            self.parsed.warn(line.number, f'a track has no "{shorten(title)}", so that is skipped')
        if own := _definition(line, typed):
            self.added_tracks.append(own)
        if not value:
            return
        if not (found := re.fullmatch(_VALUE, plain_numerals(value))):
            raise Fault(line.number, f'write a track\'s value as 4 or 4/6, not "{shorten(value)}".')
        key = own.id if own else name
        if key in self.tracks:
            raise Fault(line.number, f"{shorten(name)} is given twice: keep one.")
        self.tracks[key] = held = _whole(found["value"])
        if not own:
            most = _whole(found["max"]) if found["max"] else None
            self.implied.append(
                AddedTrack(
                    id=as_id(name) or name, name=name, max=most, min=min(held, 0),
                    hidden=bool(found["hidden"]),
                )
            )  # fmt: skip

    def _item(self, line: Line, cells: dict[str, str]) -> None:
        """Any other column joins what it is."""
        count, about = _pop(cells, "count", "quantity", "qty") or "1", _pop(cells, "about")
        if not re.fullmatch(_NUMBER, number := plain_numerals(count).strip("x× ")):
            raise Fault(line.number, f'a count should be a whole number, not "{shorten(count)}".')
        others = (f"{title}: {cell}" for title, cell in cells.items() if cell)
        about = "\n".join(filter(None, (about, *others)))
        self.items.append(GearItem(name=line.cells[0], count=_whole(number), about=about))

    def _move(self, line: Line, cells: dict[str, str]) -> None:
        self.moves.append(line.cells[0])


def _is_ours(head: Line, firsts: Iterable[str]) -> bool:
    """Any other table stays among the sheet's notes."""
    first, *others = map(label, head.cells)
    needs = {"track": {"value"}, "item": {"count", "quantity", "qty"}, "move": {"when"}}
    fits = first in firsts and bool(needs[first].intersection(others))
    return fits and (first != "move" or others == ["when"])


def _pop(cells: dict[str, str], *labels: str) -> str:
    return next((cells.pop(title) for title in cells if label(title) in labels), "")


def _whole(number: str) -> int:
    return int(number.replace(",", ""))


def _definition(line: Line, typed: str) -> AddedTrack | None:
    if not typed:
        return None
    try:
        fields = parse_toml(f"track = {{{typed}}}", "the definition")["track"]
    except Refusal:
        raise Fault(line.number, 'write a definition as: id = "curse", max = 4') from None
    if isinstance(changed := fields.get("changed"), str):
        fields["changed"] = changed.split()
    return AddedTrack.model_validate(fields)
